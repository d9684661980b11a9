/* What the scene's reader needs of the builder, beyond the public functions. */
#ifndef SCENE_BUILDER_H
#define SCENE_BUILDER_H

#include "texsim/scene.h"

bool scene_set_directory(texsim_scene *scene, const char *directory, texsim_error *error);

/* Finds a row of draw parameters by its id in plain decimal, which spares parsing it. */
uint32_t scene_find_draw_param_text(const texsim_scene *scene, const char *id);

#endif
