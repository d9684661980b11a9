/* The rules that each row of a scene must meet. Messages use the tables' column names. */
#ifndef SCENE_CHECK_H
#define SCENE_CHECK_H

#include "texsim/scene.h"

#define LIMIT_FORM_OFFSET (UINT64_C(1) << 50) /* a pebibyte */

bool scene_check_name(const char *kind, const char *name, texsim_error *error);
bool scene_check_asset(const texsim_asset *asset, texsim_error *error);
bool scene_check_slot(const texsim_scene *scene, const texsim_slot *slot, texsim_error *error);
bool scene_check_draw_param(const texsim_draw_param *row, texsim_error *error);
bool scene_check_instance(const texsim_scene *scene, const texsim_instance *instance,
                          texsim_error *error);

#endif
