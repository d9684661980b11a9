/* Reading a saved run. */
#include "commands/diff/diff.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "io/file.h"
#include "io/path.h"
#include "report/summary_json.h"
#include "table/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of figures, settings and notes together. A comparison pairs each with all of the other run's. */
enum { MOST_ENTRIES = 4096 };

const cost_kind cost_kinds[COST_COUNT] = {
    [COST_MIPS] = {"mips_short", "mips short", TEXSIM_UNIT_RATIO, true},
    [COST_VISIBLE_SWITCHES] = {"visible_switches", "visible switches", TEXSIM_UNIT_COUNT, true},
    [COST_MEMORY] = {"bytes_at_peak", "memory at the peak", TEXSIM_UNIT_BYTES, false},
    [COST_READS] = {"read_bytes", "bytes read after the initial load", TEXSIM_UNIT_BYTES, false},
    [COST_BLUR] = {"blurry_instance_seconds", "blur", TEXSIM_UNIT_SECONDS, false},
};

/* A summary does not store units, since each figure's name ends in its own. */
static texsim_unit unit_of(const char *name)
{
    if (strstr(name, "bytes_per_"))
        return TEXSIM_UNIT_BYTES_PER_SECOND;
    if (strstr(name, "bytes"))
        return TEXSIM_UNIT_BYTES;
    if (strstr(name, "speed"))
        return TEXSIM_UNIT_METRES_PER_SECOND;
    if (strstr(name, "seconds") || strstr(name, "latency") || text_ends_with_folded(name, "_time"))
        return TEXSIM_UNIT_SECONDS;
    return TEXSIM_UNIT_COUNT;
}

static bool check_room(const texsim_run *run, texsim_error *error)
{
    return run->figures.count + run->settings.count + run->notes.count < MOST_ENTRIES ||
           FAIL(error, TEXSIM_ERROR_LIMIT,
                "it has more than %d values, too many for a summary; give a replay's summary.json",
                MOST_ENTRIES);
}

typedef bool leaf_reader(texsim_run *run, const char *name, json_t *value, texsim_error *error);

static bool read_figure(texsim_run *run, const char *name, json_t *value, texsim_error *error)
{
    if (!json_is_number(value) && !json_is_null(value))
        return true;
    texsim_figure figure = {name, unit_of(name),
                            json_is_null(value) ? NAN : json_number_value(value)};
    if (figure.unit == TEXSIM_UNIT_COUNT && json_is_real(value))
        figure.unit = TEXSIM_UNIT_RATIO;
    return ARRAY_PUSH(&run->figures, figure, error);
}

static bool read_setting(texsim_run *run, const char *name, json_t *value, texsim_error *error)
{
    number_text number = number_format(json_number_value(value));
    const char *text = json_is_string(value)   ? json_string_value(value)
                       : json_is_number(value) ? number.text
                       : json_is_true(value)   ? "yes"
                       : json_is_false(value)  ? "no"
                                               : "none";
    run_setting setting = {name, arena_text(&run->memory, text, error)};
    return setting.value && ARRAY_PUSH(&run->settings, setting, error);
}

/* Reads each value that holds no others, under its dotted name. */
static bool read_leaves(texsim_run *run, const char *name, json_t *value, int depth,
                        leaf_reader *read, texsim_error *error)
{
    if (!name)
        return false;
    if (depth > LIMIT_NESTING)
        return FAIL(error, TEXSIM_ERROR_LIMIT,
                    "it is nested too deeply for a summary; give a replay's summary.json");
    if (!json_is_object(value) && !json_is_array(value))
        return check_room(run, error) && read(run, name, value, error);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!read_leaves(run, arena_printf(&run->memory, error, "%.200s.%zu", name, i),
                         json_array_get(value, i), depth + 1, read, error))
            return false;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        const char *inner = arena_printf(&run->memory, error, "%.200s%s%s", name,
                                         name[0] ? "." : "", json_object_iter_key(at));
        if (!read_leaves(run, inner, json_object_iter_value(at), depth + 1, read, error))
            return false;
    }
    return true;
}

/* `*text` is NULL if the value is no string. */
static bool read_text(texsim_run *run, const json_t *value, const char **text, texsim_error *error)
{
    *text =
        json_is_string(value) ? arena_text(&run->memory, json_string_value(value), error) : NULL;
    return *text || !json_is_string(value);
}

static bool read_caveats(texsim_run *run, const json_t *summary, texsim_error *error)
{
    const json_t *notes = json_object_get(summary, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        const char *note;
        if (!check_room(run, error) || !read_text(run, json_array_get(notes, i), &note, error) ||
            (note && !ARRAY_PUSH(&run->notes, note, error)))
            return false;
    }
    return read_text(run, json_object_get(summary, "trace_hash"), &run->trace_hash, error) &&
           read_text(run, json_object_get(summary, "sharpness_unmeasured"),
                     &run->sharpness_unmeasured, error);
}

/* A measure of sharpness without samples is one null, where a replay's figures have three. */
static bool spell_out_null(json_t *summary, const char *measure, texsim_error *error)
{
    return !json_is_null(json_object_get(summary, measure)) ||
           json_object_set_new(summary, measure, json_pack("{sn sn sn}", "mean", "p95", "max")) ==
               0 ||
           FAIL_MEMORY(error);
}

static bool read_figures(texsim_run *run, json_t *summary, texsim_error *error)
{
    static const char *const not_figures[] = {"format",       "command",    "settings",
                                              "assumed",      "settles",    "notes",
                                              "worst_pop_in", "trace_hash", "sharpness_unmeasured"};
    for (size_t i = 0; i < COUNT_OF(not_figures); i++)
        json_object_del(summary, not_figures[i]);
    if (!spell_out_null(summary, "mips_short", error) ||
        !spell_out_null(summary, "mips_magnified", error) ||
        !read_leaves(run, "", summary, 0, read_figure, error))
        return false;
    run->records_incomplete = texsim_figures_incomplete(texsim_run_figures(run), &run->incomplete);
    return true;
}

static bool read_summary(texsim_run *run, json_t *summary, texsim_error *error)
{
    json_int_t format = json_integer_value(json_object_get(summary, "format"));
    const char *digest = json_string_value(json_object_get(summary, "digest"));
    json_t *settings = json_object_get(summary, "settings");
    if (format > SUMMARY_FORMAT)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED, "a newer texsim wrote this; use that one");
    if (format != SUMMARY_FORMAT || !digest || !json_is_object(settings))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "this is not a replay's summary; name the folder that replay --out wrote");

    run->path = "";
    run->digest = arena_text(&run->memory, digest, error);
    if (!run->digest || !read_setting(run, "game", json_object_get(summary, "game"), error) ||
        !read_leaves(run, "", settings, 0, read_setting, error))
        return false;
    run->game = run->settings.items[0].value;
    return read_caveats(run, summary, error) && read_figures(run, summary, error);
}

/* The name is the column after the costs. */
static bool read_asset(void *context, table *t, texsim_error *error)
{
    texsim_run *run = context;
    run_asset asset = {0};
    if (!table_name(t, COST_COUNT, &asset.name, error))
        return false;
    for (size_t cost = 0; cost < COST_COUNT; cost++) {
        bool is_lacking = cost_kinds[cost].is_optional && !table_text(t, cost)[0];
        run->lacks_cost[cost] |= is_lacking;
        if (!is_lacking && !table_number(t, cost, &asset.costs[cost], error))
            return false;
    }
    uint32_t index = (uint32_t)run->assets.count;
    uint32_t held;
    asset.name = arena_text(&run->memory, asset.name, error);
    if (!asset.name || !name_map_add(&run->asset_names, asset.name, index, &held, error))
        return false;
    if (held != index)
        return TABLE_FAIL(t, COST_COUNT, error, "is there twice; remove one row");
    return ARRAY_PUSH(&run->assets, asset, error);
}

static bool load_assets(texsim_run *run, texsim_error *error)
{
    const char *path = arena_printf(&run->memory, error, "%s/asset_totals.csv", run->path);
    if (!path)
        return false;
    run->has_assets = file_examine(path).kind != FILE_ABSENT;
    table_column columns[COST_COUNT + 1] = {[COST_COUNT] = {"asset", .required = true}};
    for (size_t cost = 0; cost < COST_COUNT; cost++)
        columns[cost] =
            (table_column){cost_kinds[cost].column, .required = !cost_kinds[cost].is_optional};
    table_format format = {columns, COUNT_OF(columns), .row = read_asset};
    return !run->has_assets ||
           (file_require_regular(path, error) && table_read(path, &format, run, NULL, error));
}

texsim_run *run_parse(byte_span text, texsim_error *error)
{
    json_t *summary = json_parse(text, error);
    texsim_run *run = summary ? array_new(1, sizeof *run, error) : NULL;
    if (run && !read_summary(run, summary, error)) {
        texsim_run_free(run);
        run = NULL;
    }
    json_decref(summary);
    return run;
}

static texsim_run *load_summary(const char *path, texsim_error *error)
{
    buffer text = {0};
    texsim_run *run = file_read(path, LIMIT_TEXT_BYTES, &text, error)
                          ? run_parse(buffer_span(&text), error)
                          : NULL;
    buffer_free(&text);
    if (!run)
        error_name_file(error, path);
    return run;
}

texsim_run *texsim_run_load(const char *path, texsim_error *error)
{
    if (!path) {
        (void)texsim_fail(error, TEXSIM_ERROR_USAGE, "a run is read from a folder; name one");
        return NULL;
    }
    bool is_folder = file_examine(path).kind == FILE_DIRECTORY;
    char *summary = is_folder ? path_join(path, "summary.json", error) : text_copy(path, error);
    texsim_run *run = summary && (!is_folder || file_require_regular(summary, error))
                          ? load_summary(summary, error)
                          : NULL;
    free(summary);
    if (!run)
        return NULL;
    run->path = arena_text(&run->memory, path, error);
    if (run->path && (!is_folder || load_assets(run, error)))
        return run;
    texsim_run_free(run);
    return NULL;
}

void texsim_run_free(texsim_run *run)
{
    if (!run)
        return;
    free(run->figures.items);
    free(run->settings.items);
    free(run->notes.items);
    free(run->assets.items);
    name_map_free(&run->asset_names);
    arena_free(&run->memory);
    free(run);
}

texsim_figures texsim_run_figures(const texsim_run *run)
{
    return run ? (texsim_figures){run->figures.items, run->figures.count} : (texsim_figures){0};
}
