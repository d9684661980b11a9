/* Reading params from wherever the user keeps them, and following a draw row to its scale. */
#include "games/elden_ring/import/params.h"

#include "base/error.h"
#include "base/monitor.h"
#include "base/text.h"
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/import/game_file.h"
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
