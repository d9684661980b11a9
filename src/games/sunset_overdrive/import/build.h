/* Turning what was read into a scene's rows. */
#ifndef GAMES_SUNSET_OVERDRIVE_IMPORT_BUILD_H
#define GAMES_SUNSET_OVERDRIVE_IMPORT_BUILD_H

#include "games/sunset_overdrive/import/catalogue.h"
#include "texsim/scene.h"

/* Models and assets come in the order of their first use. `*left_out` counts the instances whose
 * model is missing. */
bool build_sunset_scene(const catalogue *c, texsim_scene *scene, uint64_t *left_out,
                        texsim_error *error);

#endif
