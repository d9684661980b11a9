/* Reading params from wherever the user keeps them, for an import or for a finished scene. */
#include "games/elden_ring/import/params.h"

#include "base/error.h"
#include "base/monitor.h"
#include "base/text.h"
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/import/game_file.h"
#include "games/elden_ring/import/importer.h"
#include "io/file.h"
#include "io/path.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_TEXTURE_SCALE_ROW 100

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

static bool overlay(game_params *params, param_table which, byte_span bytes, texsim_error *error)
{
    params->reads[which]++;
    return param_overlay(which, bytes, &params->tables[which], error);
}

static bool read_binder(game_params *params, byte_span bytes, texsim_error *error)
{
    binder archive = {0};
    buffer scratch = {0};
    bool seen[PARAM_TABLE_COUNT] = {0};
    bool ok = binder_parse(bytes, &archive, error);
    for (uint32_t i = 0; ok && i < archive.member_count; i++) {
        const binder_member *member = &archive.members[i];
        param_table which = param_table_of_file(member->name);
        byte_span content;
        if (which == PARAM_TABLE_COUNT || seen[which])
            continue;
        seen[which] = true;
        ok = binder_open_member(member, bytes, &scratch, &content, error);
        if (ok && !(ok = overlay(params, which, content, error)))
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
        return read_binder(params, bytes, error);
    param_table named = param_table_of_file(path);
    if (named != PARAM_TABLE_COUNT)
        return overlay(params, named, bytes, error);
    if (overlay(params, PARAM_DRAW, bytes, error))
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
    game_content content;
    bool ok = game_file_read(&r, path, GAME_FILE_WHOLE, &content, error) &&
              read_content(params, path, content.bytes, error);
    game_reader_free(&r);
    return ok || FAIL_FROM(error, path);
}

static bool is_table_file(const char *name, const char *extension)
{
    param_table which = param_table_of_file(name);
    return which != PARAM_TABLE_COUNT &&
           text_equal_folded(name + strlen(param_table_name(which)), extension);
}

bool game_params_read_folder(game_params *params, const char *path, texsim_error *error)
{
    /* Text comes last, since that is what people edit. */
    static const char *const extensions[] = {".param", ".param.xml", ".csv"};
    directory_listing listing = {0};
    bool ok = directory_list(path, &listing, error);
    for (size_t e = 0; e < COUNT_OF(extensions); e++) {
        for (size_t i = 0; ok && i < listing.entries.count; i++) {
            if (!is_table_file(listing.entries.items[i].name, extensions[e]))
                continue;
            char *file = path_join(path, listing.entries.items[i].name, error);
            ok = file && read_file(params, file, error);
            free(file);
        }
    }
    directory_listing_free(&listing);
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
    bool is_folder = file_examine(path).kind == FILE_DIRECTORY;
    if (!(is_folder ? game_params_read_folder(params, path, error)
                    : read_file(params, path, error)))
        return false;
    return total_reads(params) > before ||
           FAIL_IN(error, TEXSIM_ERROR_INPUT, path, 0,
                   "there is no PartsDrawParam or other table of use here; give the regulation-bin "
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

void game_params_warn_of_levels(const game_params *params, const texsim_monitor *monitor)
{
    const param_rows *scales = &params->tables[PARAM_SCALE];
    for (size_t i = 0; i < scales->count; i++) {
        if (scales->items[i].id >= FIRST_TEXTURE_SCALE_ROW && varies_by_level(&scales->items[i])) {
            monitor_warn(monitor,
                         "row %" PRId32
                         " of %s varies with the frame-rate balancer's level, which is not "
                         "modelled; Lv00 is taken",
                         scales->items[i].id, param_table_name(PARAM_SCALE));
            return;
        }
    }
}

/* An import's params: the install's, then each mod's, then those of the request. */

#define REGULATION_NAME "regulation.bin"

/* Sets `*encrypted` to a layer's regulation.bin if that is all it has, and it is encrypted. */
static bool read_layer_params(importer *im, uint32_t layer, const char **encrypted,
                              texsim_error *error)
{
    install_file folder, file;
    if (!install_find_in(im->game, layer, GAME_PARAM_FOLDER, &folder, error) ||
        !install_find_in(im->game, layer, REGULATION_NAME, &file, error))
        return false;
    if (folder.is_directory)
        return game_params_read_folder(&im->params, folder.path, error);
    if (!file.path)
        return true;
    if (!game_params_are_encrypted(file.path))
        return game_params_read(&im->params, file.path, error);
    *encrypted = file.path;
    if (layer != INSTALL_BASE && im->request->param_count == 0)
        monitor_warn(
            im->monitor,
            "%s is encrypted, so the mod's params are not applied; unpack it with WitchyBND",
            file.path);
    return true;
}

static void warn_if_absent(const importer *im, param_table which, const char *effect)
{
    if (im->params.reads[which] == 0)
        monitor_warn(im->monitor,
                     "there is no %s, so %s; unpack " REGULATION_NAME
                     " with WitchyBND, or give --params",
                     param_table_name(which), effect);
}

bool importer_gather_params(importer *im, texsim_error *error)
{
    const char *encrypted = NULL;
    for (uint32_t layer = 0; layer < install_layer_count(im->game); layer++)
        if (!read_layer_params(im, layer, &encrypted, error))
            return false;
    for (size_t i = 0; i < im->request->param_count; i++)
        if (!game_params_read(&im->params, im->request->params[i], error))
            return false;

    if (encrypted && im->params.reads[PARAM_DRAW] == 0)
        return game_params_refuse_encrypted(encrypted, error);
    warn_if_absent(im, PARAM_DRAW, "nothing will switch");
    if (im->params.reads[PARAM_DRAW] > 0)
        warn_if_absent(im, PARAM_GEOMETRY, "no asset will switch");
    game_params_warn_of_levels(&im->params, im->monitor);
    return true;
}

/* Edited rows, laid over a scene that is already imported. */

static bool overlay_rows(texsim_scene *scene, const game_params *params, const char *path,
                         const texsim_monitor *monitor, texsim_error *error)
{
    if (params->reads[PARAM_DRAW] == 0)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "this is not PartsDrawParam; other tables take a new import with --params");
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
    game_params_warn_of_levels(params, monitor);
    return true;
}

bool texsim_scene_overlay_draw_params(texsim_scene *scene, const char *path,
                                      const texsim_monitor *monitor, texsim_error *error)
{
    if (!scene || !path)
        return FAIL(error, TEXSIM_ERROR_USAGE, "draw parameters need a scene and a path");
    game_params params = {0};
    bool ok = game_params_read(&params, path, error) &&
              overlay_rows(scene, &params, path, monitor, error);
    game_params_free(&params);
    return ok || FAIL_FROM(error, path);
}
