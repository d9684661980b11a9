/* Loading a scene from its folder, and saving it to one. */
#include "scene/folder.h"

#include "base/error.h"
#include "base/limits.h"
#include "io/file.h"
#include "io/path.h"
#include "scene/missing.h"
#include "scene/repackage.h"
#include "scene/store.h"
#include "scene/tables.h"
#include "table/csv.h"

#include <stdlib.h>

#define LIMIT_MANIFEST_BYTES (1 * MIB)

static const scene_table *const tables[] = {&scene_assets_table,    &scene_textures_table,
                                            &scene_models_table,    &scene_draw_params_table,
                                            &scene_instances_table, &scene_landmarks_table};

static bool check_folder(const char *directory, const char *manifest, texsim_error *error)
{
    file_kind kind = file_examine(directory).kind;
    if (kind != FILE_DIRECTORY)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, directory, 0,
                       "%s; a scene is a folder with " SCENE_MANIFEST " in it",
                       kind == FILE_ABSENT ? "there is no such folder" : "this is a file");
    return file_examine(manifest).kind != FILE_ABSENT ||
           FAIL_IN(error, TEXSIM_ERROR_INPUT, directory, 0,
                   "the folder has no " SCENE_MANIFEST
                   ", so it is not a scene; make one with texsim import");
}

static texsim_scene *read_manifest(const char *directory, const char *root, texsim_error *error)
{
    char *path = path_join(directory, SCENE_MANIFEST, error);
    buffer text = {0};
    texsim_scene *scene = NULL;
    if (path && check_folder(directory, path, error) && file_require_regular(path, error) &&
        file_read(path, LIMIT_MANIFEST_BYTES, &text, error) &&
        !(scene = scene_manifest_parse(buffer_span(&text), directory, root, error)))
        error_name_file(error, path);
    buffer_free(&text);
    free(path);
    return scene;
}

static bool read_table(texsim_scene *scene, const scene_table *kind, const texsim_monitor *monitor,
                       texsim_error *error)
{
    char *path = path_join(scene->directory, kind->file, error);
    bool ok = path && ((kind->optional && file_examine(path).kind == FILE_ABSENT) ||
                       (file_require_regular(path, error) &&
                        kind->read(scene, &(table_source){path, NULL, monitor}, error)));
    free(path);
    return ok;
}

texsim_scene *texsim_scene_load(const char *directory, const char *root,
                                const texsim_monitor *monitor, texsim_error *error)
{
    texsim_scene *scene = read_manifest(directory, root, error);
    bool ok = scene != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(tables); i++)
        ok = read_table(scene, tables[i], monitor, error);
    if (ok && (view_of(scene)->states_counts || missing_recover_counts(scene, monitor, error)))
        return scene;
    texsim_scene_free(scene);
    return NULL;
}

static bool write_table(const texsim_scene *scene, const scene_table *kind, output_set *set,
                        texsim_error *error)
{
    if (kind->is_empty && kind->is_empty(scene))
        return output_set_drop(set, kind->file, error);
    output_file *file = output_set_open(set, kind->file, error);
    buffer rows = {0};
    bool ok = file && kind->write(scene, &rows, file, error) && csv_flush(&rows, file, error);
    buffer_free(&rows);
    return ok;
}

bool scene_write(const texsim_scene *scene, const char *directory, output_set *set,
                 texsim_error *error)
{
    if (scene_is_repackaged(scene))
        return FAIL(error, TEXSIM_ERROR_USAGE, "a repackaged scene has no tables; save its source");
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        if (!write_table(scene, tables[i], set, error))
            return false;
    char *manifest = scene_manifest_text(scene, directory, error);
    bool ok = manifest && output_set_put(set, SCENE_MANIFEST, span_of_text(manifest), error);
    free(manifest);
    return ok;
}

bool texsim_scene_save(const texsim_scene *scene, const char *directory, texsim_error *error)
{
    output_set *set = output_set_create(directory, error);
    bool ok = set && scene_write(scene, directory, set, error) && output_set_commit(set, error);
    output_set_free(set);
    return ok;
}
