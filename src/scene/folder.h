/* Saving a scene together with other files. */
#ifndef SCENE_FOLDER_H
#define SCENE_FOLDER_H

#include "io/output.h"
#include "texsim/scene.h"

/* Adds the scene's files to a set that was created for `directory`. Call it last before the
 * commit, so that scene.json is the file that marks the set as complete. */
bool scene_write(const texsim_scene *scene, const char *directory, output_set *set,
                 texsim_error *error);

#endif
