/* The files of a scene's folder: its tables, each read after those that it refers to, and
 * scene.json. */
#ifndef SCENE_TABLES_H
#define SCENE_TABLES_H

#include "io/output.h"
#include "table/table.h"
#include "texsim/scene.h"

typedef struct scene_table {
    const char *file;
    bool optional;
    /* If present: whether the scene has no rows for it, so that the file is left out. */
    bool (*is_empty)(const texsim_scene *scene);
    /* Adds the file's rows to the scene. */
    bool (*read)(texsim_scene *scene, const table_source *source, texsim_error *error);
    /* Appends the header and rows to `rows`, spilling them into the file as it goes. */
    bool (*write)(const texsim_scene *scene, buffer *rows, output_file *file, texsim_error *error);
} scene_table;

extern const scene_table scene_assets_table, scene_textures_table, scene_models_table,
    scene_draw_params_table, scene_instances_table, scene_landmarks_table;

#define SCENE_MANIFEST "scene.json"

/* An empty scene that has what the manifest of `directory` says. `root` overrides it unless NULL.
 */
texsim_scene *scene_manifest_parse(byte_span text, const char *directory, const char *root,
                                   texsim_error *error);

/* The manifest for a folder that exists. The caller frees it. */
char *scene_manifest_text(const texsim_scene *scene, const char *directory, texsim_error *error);

#endif
