/* Solving for the whole metres by which each frame's coordinates are shifted from the scene's. */
#ifndef COMMANDS_VALIDATE_OFFSET_H
#define COMMANDS_VALIDATE_OFFSET_H

#include "commands/validate/origins.h"

/* Fills the validation's offsets. Its textures must be named, and its slots hold the instances that
 * rows name. If the setup has an offset, this only measures how well it fits. */
bool offset_solve(texsim_validation *v, const origin_map *map, const texsim_validate_setup *setup,
                  texsim_error *error);

#endif
