/* scene.json: the format's version, the game, the root and the placement. */
#ifndef SCENE_MANIFEST_H
#define SCENE_MANIFEST_H

#include "base/bytes.h"
#include "texsim/scene.h"

#define SCENE_MANIFEST "scene.json"

/* An empty scene that has what the manifest of `directory` says. `root` overrides it unless NULL.
 */
texsim_scene *scene_manifest_parse(byte_span text, const char *directory, const char *root,
                                   texsim_error *error);

/* The manifest for a folder that exists. The caller frees it. */
char *scene_manifest_text(const texsim_scene *scene, const char *directory, texsim_error *error);

#endif
