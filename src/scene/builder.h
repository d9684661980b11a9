/* What the scene's reader needs of the builder, beyond the public functions. */
#ifndef SCENE_BUILDER_H
#define SCENE_BUILDER_H

#include "texsim/scene.h"

bool scene_has_span_scales(const texsim_scene *scene);

bool scene_set_draw_params_file(texsim_scene *scene, const char *path, texsim_error *error);
bool scene_set_directory(texsim_scene *scene, const char *directory, texsim_error *error);

/* Finds a row of draw parameters by its id in plain decimal, which spares parsing it. */
uint32_t scene_find_draw_param_text(const texsim_scene *scene, const char *id);

/* For a table of instances: append many, then index those, which is much faster than one by
 * one. Indexing fails on a name that is used twice, and gives the two rows. */
bool scene_append_instance(texsim_scene *scene, const texsim_instance *instance,
                           texsim_error *error);
bool scene_index_instances(texsim_scene *scene, uint32_t twins[2], texsim_error *error);

/* The rules that each row must meet. Messages use the tables' column names. */

#define LIMIT_FORM_OFFSET (UINT64_C(1) << 50) /* a pebibyte */

bool scene_check_index(const char *kind, uint32_t index, uint32_t count, texsim_error *error);
bool scene_check_name(const char *kind, const char *name, texsim_error *error);
bool scene_check_asset(const texsim_asset *asset, texsim_error *error);
bool scene_check_slot(const texsim_scene *scene, const texsim_slot *slot, texsim_error *error);
bool scene_check_draw_param(const texsim_draw_param *row, texsim_error *error);
bool scene_check_instance(const texsim_scene *scene, const texsim_instance *instance,
                          texsim_error *error);

/* Makes a form numbers alone, stored under another codec and at another size. */
void scene_set_form_storage(texsim_scene *scene, uint32_t asset, texsim_level level,
                            texsim_codec codec, uint64_t stored);

#endif
