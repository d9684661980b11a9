/* Which forms are the same stored bytes, so that a file is decoded, and blamed, once. */
#ifndef LOADER_SOURCES_H
#define LOADER_SOURCES_H

#include "loader/loader.h"

/* For each form, the first that has the same range of the same file, or TEXSIM_NONE if it has no
 * file. The caller frees the array. */
form_id *sources_find(const texsim_scene *scene, texsim_error *error);

#endif
