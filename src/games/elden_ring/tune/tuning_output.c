/* A tuning as text for people, as JSON, and as the two files that Smithbox takes. */
#include "games/elden_ring/tune/tuning.h"

#include "games/elden_ring/draw_row.h"
#include "io/json.h"
#include "report/caveats.h"
#include "report/quantity.h"
#include "report/summary_json.h"
#include "table/csv.h"

#include <inttypes.h>
#include <math.h>

#define BORDER_FIELD "tex_lv01_BorderDist"

static const struct {
    const char *key, *words;
} outcomes[] = {[ROW_RAISED] = {"raised", "raised"},
                [ROW_LOWERED] = {"lowered", "lowered"},
                [ROW_WIDE_ENOUGH] = {"wide_enough", "wide enough"},
                [ROW_NEVER_SWITCHES] = {"never_switches", "left alone: never switches"},
                [ROW_ALWAYS_FULL] = {"always_full", "left alone: always full"},
                [ROW_NOT_MEASURED] = {"not_measured", "not measured: no texture sizes"},
                [ROW_WITHOUT_SCALE] = {"without_scale", "left alone: s is 0"}};

static const char *const mode_names[RESIDENCY_MODES] = {
    [TEXSIM_RESIDENCY_BOTH] = "both", [TEXSIM_RESIDENCY_ON_DEMAND] = "on-demand"};

static size_t count_changes(const tuning *t)
{
    size_t changes = 0;
    for (uint32_t i = 0; i < t->scene->draw_param_count; i++)
        changes += tuned_row_changes(&t->rows[i]);
    return changes;
}

static double visible_switches(const texsim_summary *summary)
{
    return summary->sharpness_unmeasured ? NAN : (double)summary->visible_switches;
}

/* Text. */

static void put_rows(const tuning *t, buffer *out)
{
    static const char layout[] = "%8s %10s %9s %6s %9s %8s %9s %8s  %s\n";
    buffer_printf(out, "%36s %18s %18s\n", "", "border B (m)", "full in time");
    buffer_printf(out, layout, "row", "instances", "measured", "P", "before", "after", "before",
                  "after", "outcome");
    for (uint32_t i = 0; i < t->scene->draw_param_count; i++) {
        const tuned_row *row = &t->rows[i];
        buffer_printf(
            out, layout, number_format((double)row->before.id).text, AS_COUNT(row->instances),
            AS_COUNT(row->measured), AS_TERM(row->before.play), AS_TERM(row->before.border),
            AS_TERM(row->after.border), row->measured ? AS_COUNT(row->sharp_before) : "-",
            row->measured ? AS_COUNT(row->sharp_after) : "-", outcomes[row->outcome].words);
    }
}

static void put_never_full(const tuning *t, buffer *out)
{
    const char *gap = "\n";
    for (uint32_t i = 0; i < t->scene->draw_param_count; i++) {
        const tuned_row *row = &t->rows[i];
        if (!draw_row_is_never_full(&row->before))
            continue;
        buffer_printf(out, "%sRow %" PRId64 " can never turn full, since %s%s.\n", gap,
                      row->before.id, row->before.scale == 0 ? "its s is 0" : "B <= P",
                      draw_row_is_never_full(&row->after) ? "" : "; the new border fixes that");
        gap = "";
    }
}

static void put_change(buffer *out, const char *name, texsim_unit unit, double before, double after)
{
    buffer_printf(out, "  %-18s %10s -> %s", name, quantity_format(before, unit).text,
                  quantity_format(after, unit).text);
    if (fabs(after - before) > 0)
        buffer_printf(out, " (%c%s)", after > before ? '+' : '-',
                      quantity_format(fabs(after - before), unit).text);
    buffer_text(out, "\n");
}

static void put_replays(const tuning *t, buffer *out)
{
    bool is_bound = texsim_incomplete_lowers_memory(&t->scene->incomplete);
    for (size_t mode = 0; mode < RESIDENCY_MODES; mode++) {
        const texsim_summary *before = t->before[mode], *after = t->after[mode];
        buffer_printf(out, "\nOn the trace, with --residency %s (%s):\n", mode_names[mode],
                      mode == TEXSIM_RESIDENCY_BOTH ? "the game's" : "a what-if");
        put_change(out, "Visible switches", TEXSIM_UNIT_COUNT, visible_switches(before),
                   visible_switches(after));
        put_change(out, "Mips short, mean", TEXSIM_UNIT_RATIO, before->mips_short.mean,
                   after->mips_short.mean);
        put_change(out, is_bound ? "Memory, at least" : "Peak memory", TEXSIM_UNIT_BYTES,
                   (double)before->peak_resident_bytes, (double)after->peak_resident_bytes);
    }
    if (visible_switches(t->after[TEXSIM_RESIDENCY_BOTH]) > 0)
        buffer_text(out, "\nNo border hides the switches that follow a map load, a cut or memory "
                         "pressure. The trace starts as after a load, unless you give --start "
                         "warm.\n");
}

static void put_caveats(const tuning *t, buffer *out)
{
    buffer_text(
        out, "\nSharpness is an assumed measure. The whole game shares these rows, and only this "
             "scene's instances were looked at.\n");
    size_t start = out->size;
    caveat_left_out(out, &t->scene->incomplete);
    if (out->size > start)
        buffer_text(out, "\n");
    for (size_t i = 0; i < t->scene->note_count; i++) {
        buffer_escaped(out, t->scene->notes[i]);
        buffer_text(out, "\n");
    }
}

char *tuning_text(const tuning *t, const char *directory, texsim_error *error)
{
    buffer out = {0};
    buffer_printf(&out,
                  "Borders at which %s %% of each row's measured instances turn full before a low "
                  "form is magnified, at %s lines:\n\n",
                  AS_TERM(t->share * 100), AS_COUNT(t->options.screen_height));
    put_rows(t, &out);
    put_never_full(t, &out);
    if (t->before[0])
        put_replays(t, &out);
    put_caveats(t, &out);
    buffer_text(&out, "\nWrote ");
    buffer_count(&out, count_changes(t), "changed row");
    buffer_text(&out, " to " TUNE_TABLE_NAME " and " TUNE_SCRIPT_NAME " in ");
    buffer_escaped(&out, directory);
    buffer_text(&out, count_changes(t) ? ". Try the table with --draw-params, and paste the script "
                                         "into Smithbox's mass edit.\n"
                                       : ".\n");
    return buffer_take_text(&out, error);
}

/* JSON. */

static json_t *row_json(const tuned_row *row)
{
    return json_pack(
        "{sI sI sI so so so so sI sI ss sb}", "id", (json_int_t)row->before.id, "instances",
        (json_int_t)row->instances, "measured", (json_int_t)row->measured, "play",
        json_quantity(row->before.play), "scale", json_quantity(row->before.scale), "border_before",
        json_quantity(row->before.border), "border_after", json_quantity(row->after.border),
        "full_in_time_before", (json_int_t)row->sharp_before, "full_in_time_after",
        (json_int_t)row->sharp_after, "outcome", outcomes[row->outcome].key, "never_full",
        draw_row_is_never_full(&row->before));
}

static json_t *replay_json(const texsim_summary *summary)
{
    return json_pack("{so so so}", "visible_switches", json_quantity(visible_switches(summary)),
                     "mean_mips_short", json_quantity(summary->mips_short.mean),
                     "peak_resident_bytes", json_count(summary->peak_resident_bytes));
}

char *tuning_json(const tuning *t, texsim_error *error)
{
    const texsim_scene *scene = t->scene;
    json_t *rows = json_array();
    json_t *replays = t->before[0] ? json_object() : json_null();
    for (uint32_t i = 0; i < scene->draw_param_count; i++)
        rows = json_appended(rows, row_json(&t->rows[i]));
    for (size_t mode = 0; t->before[0] && mode < RESIDENCY_MODES; mode++)
        replays = json_with(replays, mode_names[mode],
                            json_pack("{so so}", "before", replay_json(t->before[mode]), "after",
                                      replay_json(t->after[mode])));
    return json_take_text(json_pack("{si so so so so so so}", "format", 1, "screen_height",
                                    json_count(t->options.screen_height), "share",
                                    json_quantity(t->share), "rows", rows, "replays", replays,
                                    "incomplete", incomplete_json(&scene->incomplete), "notes",
                                    notes_json(scene->notes, scene->note_count)),
                          error);
}

/* Files. The table has one field, so that it cannot overwrite a row's name or its other fields. The
 * script has no comments, which some versions of Smithbox take for part of the next command. */

bool tuning_save(const tuning *t, const char *directory, texsim_error *error)
{
    buffer table = {0}, script = {0};
    csv_header(&table, "ID," BORDER_FIELD);
    for (uint32_t i = 0; i < t->scene->draw_param_count; i++) {
        const texsim_draw_param *row = &t->rows[i].after;
        if (!tuned_row_changes(&t->rows[i]))
            continue;
        csv_integer(&table, row->id);
        csv_number(&table, row->border);
        csv_end_row(&table);
        buffer_printf(&script, "param PartsDrawParam: id %" PRId64 ": " BORDER_FIELD ": = %s;\n",
                      row->id, number_format(row->border).text);
    }
    output_set *set = buffer_check(&table, error) && buffer_check(&script, error)
                          ? output_set_create(directory, error)
                          : NULL;
    bool ok = set && output_set_put(set, TUNE_SCRIPT_NAME, buffer_span(&script), error) &&
              output_set_put(set, TUNE_TABLE_NAME, buffer_span(&table), error) &&
              output_set_commit(set, error);
    output_set_free(set);
    buffer_free(&table);
    buffer_free(&script);
    return ok;
}
