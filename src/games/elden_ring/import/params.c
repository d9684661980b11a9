/* Reading params from wherever the user keeps them, and laying them over a finished scene. */
#include "games/elden_ring/import/params.h"

#include "base/error.h"
#include "base/monitor.h"
#include "base/sort.h"
#include "base/text.h"
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/import/game_file.h"
#include "io/file.h"
#include "io/path.h"
#include "scene/builder.h"
#include "texsim/import_elden_ring.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_TEXTURE_SCALE_ROW 100
#define MANIFEST_START_BYTES 4096

void game_params_free(game_params *params)
{
    for (size_t i = 0; i < PARAM_TABLE_COUNT; i++)
        free(params->tables[i].items);
    *params = (game_params){0};
}

bool game_params_are_encrypted(const char *path)
{
    uint8_t magic[4];
    byte_span start = {magic, 0};
    texsim_error ignored; /* reading the file in earnest reports it */
    file_input file;
    if (!text_ends_with_folded(path, ".bin") || !file_open(&file, path, &ignored))
        return false;
    bool was_read = file_read_into(&file, 0, magic, sizeof magic, &start.size, &ignored);
    file_close(&file);
    return was_read && !dcx_recognise(start) && !binder_recognise(start);
}

bool game_params_refuse_encrypted(const char *path, texsim_error *error)
{
    return FAIL_IN(error, TEXSIM_ERROR_UNSUPPORTED, path, 0,
                   "this file is encrypted, and texsim holds no keys; unpack it with WitchyBND, "
                   "which leaves a regulation-bin folder, or export its tables with Smithbox");
}

/* The game's files are named from a folder for each game: N:\GR\ for Elden Ring. */
static bool check_origin(game_params *params, const char *path, const char *name,
                         texsim_error *error)
{
    if (!text_matches("?:\\*\\data\\*", name) && !text_matches("?:\\CL\\*", name))
        return true;
    const char *game = name + strlen("N:\\");
    int length = (int)strcspn(game, "\\");
    if (text_starts_with_folded(game, "CL\\"))
        snprintf(params->nightreign_file, sizeof params->nightreign_file, "%s", path);
    else if (!text_starts_with_folded(game, "GR\\") &&
             text_starts_with_folded(game + length, "\\data\\param"))
        return FAIL_IN(
            error, TEXSIM_ERROR_UNSUPPORTED, path, 0,
            "these are another game's params: they were made in %.*s, and Elden Ring's in N:\\GR",
            (int)(game - name) + length, name);
    return true;
}

bool game_params_check_game(const game_params *params, bool for_nightreign, texsim_error *error)
{
    return for_nightreign || !*params->nightreign_file ||
           FAIL_IN(error, TEXSIM_ERROR_UNSUPPORTED, params->nightreign_file, 0,
                   "these are another game's params: Nightreign's rows do not apply to Elden "
                   "Ring's maps");
}

static bool overlay(game_params *params, param_table which, const char *path, byte_span bytes,
                    texsim_error *error)
{
    params->reads[which]++;
    param_file file = {bytes, path, params->monitor};
    if (param_overlay(which, file, &params->tables[which], error))
        return true;
    /* The graces give only names, so no figure depends on them. */
    if (which != PARAM_GRACE || error->code == TEXSIM_ERROR_MEMORY)
        return false;
    monitor_warn(params->monitor, "%s: %s is skipped, so places may lack their names: %s", path,
                 param_table_name(which), error->message);
    return true;
}

static bool read_binder(game_params *params, const char *path, byte_span bytes, texsim_error *error)
{
    binder archive = {0};
    buffer scratch = {0};
    bool seen[PARAM_TABLE_COUNT] = {0};
    bool ok =
        binder_parse(bytes, &archive, error) &&
        (archive.member_count == 0 || check_origin(params, path, archive.members[0].name, error));
    for (uint32_t i = 0; ok && i < archive.member_count; i++) {
        const binder_member *member = &archive.members[i];
        param_table which = param_table_of_file(member->name);
        byte_span content;
        if (which == PARAM_TABLE_COUNT || seen[which])
            continue;
        seen[which] = true;
        ok = binder_open_member(member, bytes, &scratch, &content, error);
        if (ok && !(ok = overlay(params, which, path, content, error)))
            error_add_context(error, "member %s", path_name(member->name));
    }
    buffer_free(&scratch);
    binder_free(&archive);
    return ok;
}

static bool read_content(game_params *params, const char *path, byte_span bytes,
                         texsim_error *error)
{
    if (binder_recognise(bytes))
        return read_binder(params, path, bytes, error);
    param_table named = param_table_of_file(path);
    if (named != PARAM_TABLE_COUNT)
        return overlay(params, named, path, bytes, error);
    if (overlay(params, PARAM_DRAW, path, bytes, error))
        return true;
    if (error->code == TEXSIM_ERROR_INPUT)
        error_add_context(error, "read as %s, since the file is named after no other table",
                          param_table_name(PARAM_DRAW));
    return false;
}

static bool read_file(game_params *params, const char *path, texsim_error *error)
{
    if (game_params_are_encrypted(path))
        return game_params_refuse_encrypted(path, error);
    game_reader r = {0};
    byte_span content;
    bool ok =
        game_file_read(&r, path, &content, error) && read_content(params, path, content, error);
    game_reader_free(&r);
    return ok || FAIL_FROM(error, path);
}

/* The list that WitchyBND or Yabber leaves in a folder has the root of the members' names. */
static bool read_manifest(game_params *params, const char *path, texsim_error *error)
{
    static const char tag[] = "<root>";
    buffer start = {0};
    bool ok = file_read_range(path, 0, MANIFEST_START_BYTES, &start, error);
    buffer_u8(&start, 0);
    ok = ok && buffer_check(&start, error);
    const char *root = ok ? strstr((const char *)start.data, tag) : NULL;
    ok = ok && (!root || check_origin(params, path, root + strlen(tag), error));
    buffer_free(&start);
    return ok;
}

/* Text comes last, and so wins, since that is what people edit. */
static const char *const table_extensions[] = {".param", ".param.xml", ".csv"};

/* An index into those, or their count for a file that is no table. */
static size_t form_of(const char *path)
{
    param_table which = param_table_of_file(path);
    if (which == PARAM_TABLE_COUNT)
        return COUNT_OF(table_extensions);
    const char *extension = path_name(path) + strlen(param_table_name(which));
    size_t form = 0;
    while (form < COUNT_OF(table_extensions) &&
           !text_equal_folded(extension, table_extensions[form]))
        form++;
    return form;
}

static size_t depth_of(const char *relative)
{
    size_t depth = 0;
    for (; *relative; relative++)
        depth += *relative == '/';
    return depth;
}

/* Within one form, a table nearer the top wins over what may be its backup. */
static int compare_table_files(const void *left, const void *right)
{
    const char *a = ((const install_file *)left)->relative,
               *b = ((const install_file *)right)->relative;
    if (form_of(a) != form_of(b))
        return ORDER(form_of(a), form_of(b));
    return depth_of(a) != depth_of(b) ? ORDER(depth_of(b), depth_of(a)) : strcmp(a, b);
}

static bool read_tables(game_params *params, const install_files *files, int64_t *newest,
                        texsim_error *error)
{
    const install_file *earlier[PARAM_TABLE_COUNT] = {0};
    for (size_t i = 0;
         i < files->count && form_of(files->items[i].path) < COUNT_OF(table_extensions); i++) {
        const install_file *file = &files->items[i];
        const install_file **last = &earlier[param_table_of_file(file->path)];
        if (*last && (depth_of((*last)->relative) > 0 || depth_of(file->relative) > 0))
            monitor_warn(params->monitor,
                         "%s and %s are the same table; where both give a value, the second wins",
                         (*last)->path, file->path);
        *last = file;
        if (param_table_of_file(file->path) != PARAM_GRACE)
            *newest = MAX(*newest, file_examine(file->path).modified);
        if (!read_file(params, file->path, error))
            return false;
    }
    return true;
}

bool game_params_read_folder(game_params *params, const char *path, int64_t *newest,
                             texsim_error *error)
{
    install *folder = install_open(path, NULL, 0, error);
    install_files files = {0};
    bool ok = folder && install_walk(folder, INSTALL_BASE, "", &files, error);
    for (size_t i = 0; ok && i < files.count; i++)
        if (text_matches("_*-bnd4.xml", files.items[i].relative))
            ok = read_manifest(params, files.items[i].path, error);
    array_sort(files.items, files.count, sizeof *files.items, compare_table_files);
    ok = ok && read_tables(params, &files, newest, error);
    free(files.items);
    install_free(folder);
    return ok;
}

static size_t total_reads(const game_params *params)
{
    size_t total = 0;
    for (size_t i = 0; i < PARAM_TABLE_COUNT; i++)
        total += params->reads[i];
    return total;
}

bool game_params_read(game_params *params, const char *path, texsim_error *error)
{
    size_t before = total_reads(params);
    int64_t newest = 0;
    bool is_folder = file_examine(path).kind == FILE_DIRECTORY;
    if (!(is_folder ? game_params_read_folder(params, path, &newest, error)
                    : read_file(params, path, error)))
        return false;
    return total_reads(params) > before ||
           FAIL_IN(error, TEXSIM_ERROR_INPUT, path, 0,
                   "there is no PartsDrawParam or other useful table here; give the regulation-bin "
                   "folder that WitchyBND makes of regulation.bin, or an exported table");
}

static void take_if_given(double value, double *field)
{
    if (!isnan(value))
        *field = value;
}

void game_params_fill_row(const game_params *params, const param_row *source,
                          texsim_draw_param *row)
{
    take_if_given(source->values[DRAW_BORDER], &row->border);
    take_if_given(source->values[DRAW_PLAY], &row->play);
    take_if_given(source->values[DRAW_DISTANCE], &row->draw_distance);
    double lod_type = source->values[DRAW_LOD_TYPE];
    if (isnan(lod_type))
        return;
    const param_row *scales =
        param_find(&params->tables[PARAM_SCALE], FIRST_TEXTURE_SCALE_ROW + (int64_t)lod_type);
    if (scales)
        take_if_given(scales->values[0], &row->scale);
}

static bool varies_by_level(const param_row *scales)
{
    for (size_t level = 1; level < SCALE_LEVEL_COUNT; level++)
        if (islessgreater(scales->values[level], scales->values[0]))
            return true;
    return false;
}

const param_row *game_params_varying_scale(const game_params *params)
{
    const param_rows *scales = &params->tables[PARAM_SCALE];
    for (size_t i = 0; i < scales->count; i++)
        if (scales->items[i].id >= FIRST_TEXTURE_SCALE_ROW && varies_by_level(&scales->items[i]))
            return &scales->items[i];
    return NULL;
}

/* Edited rows, laid over a scene that is already imported. */

static bool overlay_rows(texsim_scene *scene, const game_params *params, const char *path,
                         const texsim_monitor *monitor, texsim_error *error)
{
    if (params->reads[PARAM_DRAW] == 0)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "this is not PartsDrawParam; other tables need a new import with --params");
    size_t overlaid = 0;
    for (uint32_t i = 0; i < scene->draw_param_count; i++) {
        texsim_draw_param row = scene->draw_params[i];
        const param_row *source = param_find(&params->tables[PARAM_DRAW], row.id);
        if (!source)
            continue;
        game_params_fill_row(params, source, &row);
        if (!texsim_scene_set_draw_param(scene, &row, error)) {
            error_add_context(error, "row %" PRId64, row.id);
            return false;
        }
        overlaid++;
    }
    if (overlaid == 0)
        monitor_warn(monitor, "%s has none of the scene's draw rows, so it changes nothing", path);
    const param_row *varying = game_params_varying_scale(params);
    if (varying)
        monitor_warn(monitor, VARYING_SCALE_MESSAGE, varying->id);
    return scene_set_draw_params_file(scene, path, error);
}

static bool is_nightreign(const texsim_scene *scene)
{
    for (uint32_t i = 0; i < scene->note_count; i++)
        if (strcmp(scene->notes[i], NIGHTREIGN_NOTE) == 0)
            return true;
    return false;
}

bool texsim_scene_overlay_draw_params(texsim_scene *scene, const char *path,
                                      const texsim_monitor *monitor, texsim_error *error)
{
    if (!scene || !path)
        return FAIL(error, TEXSIM_ERROR_USAGE, "draw parameters need a scene and a path");
    game_params params = {.monitor = monitor};
    bool ok = game_params_read(&params, path, error) &&
              game_params_check_game(&params, is_nightreign(scene), error) &&
              overlay_rows(scene, &params, path, monitor, error);
    game_params_free(&params);
    return ok || FAIL_FROM(error, path);
}
