/* A comparison of two runs, for people and as JSON. */
#include "commands/diff/diff.h"
#include "io/json.h"
#include "report/caveats.h"
#include "report/columns.h"
#include "report/figures.h"
#include "report/quantity.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_ASSETS = 8, NAME_WIDTH = 36, VALUE_WIDTH = 13, CELL_SIZE = 64 };
#define LEAST_PERCENT 0.01
#define AT_LEAST "at least "

static const char *const side_names[2] = {"A", "B"};

static bool is_at_least(const texsim_run *run)
{
    return texsim_incomplete_lowers_memory(&run->incomplete);
}

/* 0 if the run lacks the figure. */
static double amount_in(const texsim_run *run, const char *name)
{
    const texsim_figure *figure = figures_find(texsim_run_figures(run), name);
    return figure ? fmin(fmax(figure->value, 0), 0x1p53) : 0;
}

/* Tables */

static int value_width(const comparison *c)
{
    return VALUE_WIDTH + (is_at_least(c->runs[0]) || is_at_least(c->runs[1]) ? 6 : 0);
}

static void write_heading(buffer *out, const comparison *c, const char *title)
{
    buffer_printf(out, "\n%-*s %*s %*s %*s\n", NAME_WIDTH, title, value_width(c), side_names[0],
                  value_width(c), side_names[1], VALUE_WIDTH, "change");
}

/* A per cent of what is printed as 0 would only puzzle. */
static double least_shown(texsim_unit unit)
{
    return unit == TEXSIM_UNIT_RATIO ? 0.0005 : DBL_MIN;
}

/* What a scene leaves out is missing from its totals, and not from any one asset. */
static void write_change(buffer *out, const comparison *c, change row, bool is_total)
{
    char cell[CELL_SIZE];
    row_begin(out, row.name, NAME_WIDTH);
    for (size_t side = 0; side < 2; side++) {
        bool is_bound = is_total && row.unit == TEXSIM_UNIT_BYTES && is_at_least(c->runs[side]);
        snprintf(cell, sizeof cell, "%s%s", is_bound ? AT_LEAST : "",
                 quantity_format(row.values[side], row.unit).text);
        buffer_printf(out, " %*s", value_width(c), row.is_absent[side] ? NOT_RECORDED : cell);
    }
    double step = row.values[1] - row.values[0], percent = 100 * fabs(step) / row.values[0];
    if (fabs(step) > 0) {
        snprintf(cell, sizeof cell, "%c%s", step > 0 ? '+' : '-',
                 quantity_format(fabs(step), row.unit).text);
        buffer_printf(out, " %*s", VALUE_WIDTH, cell);
        if (row.values[0] >= least_shown(row.unit) && percent >= LEAST_PERCENT)
            buffer_printf(out, "  %c%s %%", cell[0], AS_NUMBER(percent));
    }
    buffer_text(out, "\n");
}

static void write_settings(buffer *out, const comparison *c)
{
    if (c->settings.count > 0)
        buffer_text(out, "\nSettings that differ\n");
    for (size_t i = 0; i < c->settings.count; i++) {
        const setting_change *setting = &c->settings.items[i];
        row_begin(out, setting->name, NAME_WIDTH);
        buffer_text(out, " ");
        buffer_escaped(out, setting->values[0]);
        buffer_text(out, " -> ");
        buffer_escaped(out, setting->values[1]);
        buffer_text(out, "\n");
    }
}

static bool is_of_sharpness(const change *row)
{
    return text_matches("mips_*", row->name) || strcmp(row->name, "visible_switches") == 0;
}

static void write_sharpness(buffer *out, const comparison *c)
{
    bool has_heading = false;
    for (size_t i = 0; i < c->figures.count; i++) {
        const change *row = &c->figures.items[i];
        if (!is_of_sharpness(row) || (isnan(row->values[0]) && isnan(row->values[1])))
            continue;
        if (!has_heading)
            write_heading(out, c, "What the player sees (less is better)");
        has_heading = true;
        write_change(out, c, *row, true);
    }
}

/* The caveats say what the `incomplete` counts mean. */
static void write_figures(buffer *out, const comparison *c)
{
    write_heading(out, c, "Figures");
    for (size_t i = 0; i < c->figures.count; i++) {
        const change *row = &c->figures.items[i];
        if (!is_of_sharpness(row) && !text_matches("measured.*", row->name) &&
            !text_matches("incomplete.*", row->name))
            write_change(out, c, *row, true);
    }
}

static void write_assets(buffer *out, const comparison *c, asset_cost cost)
{
    const change_list *changes = &c->assets[cost];
    if (changes->count > 0)
        buffer_printf(out, "\nAssets that explain the change in %s\n", cost_kinds[cost].title);
    char name[CELL_SIZE];
    change rest = {.name = name, .unit = cost_kinds[cost].unit};
    for (size_t i = 0; i < changes->count; i++) {
        if (i < MOST_ASSETS) {
            write_change(out, c, changes->items[i], false);
        } else {
            rest.values[0] += changes->items[i].values[0];
            rest.values[1] += changes->items[i].values[1];
        }
    }
    if (changes->count > MOST_ASSETS) {
        snprintf(name, sizeof name, "(%s more)", AS_COUNT(changes->count - MOST_ASSETS));
        write_change(out, c, rest, false);
    }
}

/* Caveats */

static void end_sentence(buffer *out)
{
    if (out->size > 0 && out->data[out->size - 1] != '\n')
        buffer_text(out, "\n");
}

/* One line for each thing that qualifies the run's figures. */
static void list_caveats(buffer *lines, const texsim_run *run)
{
    if (!run->records_incomplete)
        buffer_text(lines, "The trace, any --draw-params, sharpness and what the scene leaves out "
                           "were " NOT_RECORDED ". Replay to get them.\n");
    caveat_left_out(lines, &run->incomplete);
    end_sentence(lines);
    texsim_summary facts = {.asset_count = (uint64_t)amount_in(run, "assets"),
                            .assets_met = (uint64_t)amount_in(run, "assets_met"),
                            .mod_assets = (uint64_t)amount_in(run, "mod_assets"),
                            .mod_assets_met = (uint64_t)amount_in(run, "mod_assets_met")};
    if (facts.assets_met < facts.asset_count)
        caveat_coverage(lines, &facts);
    end_sentence(lines);
    if (amount_in(run, "ka_below_1_seconds") > 0)
        buffer_printf(lines,
                      "kA was below 1 for %s. Fewer full forms were asked for then, so less "
                      "waiting does not mean a sharper picture.\n",
                      AS_SECONDS(amount_in(run, "ka_below_1_seconds")));
    if (run->sharpness_unmeasured) {
        buffer_text(lines, "Sharpness was not measured: ");
        buffer_escaped(lines, run->sharpness_unmeasured);
        buffer_text(lines, ".\n");
    }
    for (size_t i = 0; i < run->notes.count; i++) {
        buffer_escaped(lines, run->notes.items[i]);
        buffer_text(lines, "\n");
    }
    buffer_u8(lines, 0);
}

static size_t line_size(const char *line)
{
    return strcspn(line, "\n") + 1;
}

static bool has_line(const char *lines, const char *line)
{
    while (*lines && strncmp(lines, line, line_size(line)) != 0)
        lines += line_size(lines);
    return *lines != '\0';
}

/* What holds for both runs is said once. */
static void write_caveats(buffer *out, const comparison *c)
{
    buffer lines[2] = {{0}, {0}};
    for (size_t side = 0; side < 2; side++) {
        list_caveats(&lines[side], c->runs[side]);
        out->failed |= lines[side].failed;
    }
    const char *gap = "\n";
    for (size_t side = 0; !out->failed && side < 2; side++) {
        for (const char *line = (const char *)lines[side].data; *line; line += line_size(line)) {
            bool is_shared = has_line((const char *)lines[1 - side].data, line);
            if (is_shared && side == 1)
                continue;
            buffer_printf(out, "%sIn %s: %.*s", gap, is_shared ? "both" : side_names[side],
                          (int)line_size(line), line);
            gap = "";
        }
    }
    buffer_free(&lines[0]);
    buffer_free(&lines[1]);
}

static bool have_same_records(const comparison *c)
{
    return strcmp(c->runs[0]->digest, c->runs[1]->digest) == 0;
}

static void write_comparison(buffer *out, const comparison *c)
{
    for (size_t side = 0; side < 2; side++) {
        buffer_printf(out, "%s: ", side_names[side]);
        buffer_escaped(out, c->runs[side]->path);
        buffer_text(out, "\n");
    }
    if (have_same_records(c))
        buffer_text(out, "The two runs have the same records.\n");
    if (texsim_runs_differ_in_trace(c->runs[0], c->runs[1]))
        buffer_text(out, "The two runs followed different traces, so a change may come from the "
                         "path and not from the scene or the settings.\n");
    write_settings(out, c);
    write_sharpness(out, c);
    write_assets(out, c, COST_MIPS);
    write_assets(out, c, COST_VISIBLE_SWITCHES);
    write_figures(out, c);
    for (asset_cost cost = COST_MEMORY; cost < COST_COUNT; cost++)
        write_assets(out, c, cost);
    write_caveats(out, c);
    if (!c->runs[0]->has_assets || !c->runs[1]->has_assets)
        buffer_text(out,
                    "\nTo see the assets behind a change, compare two folders of replay --out.\n");
}

char *texsim_diff_text(const texsim_run *a, const texsim_run *b, texsim_error *error)
{
    comparison c;
    buffer out = {0};
    bool ok = comparison_make(&c, a, b, error);
    if (ok)
        write_comparison(&out, &c);
    comparison_free(&c);
    return ok ? buffer_take_text(&out, error) : NULL;
}

/* JSON */

static json_t *change_json(const change *row)
{
    return json_pack("{so so so}", "a", json_quantity(row->values[0]), "b",
                     json_quantity(row->values[1]), "change",
                     json_quantity(row->values[1] - row->values[0]));
}

static json_t *assets_json(const change_list *changes)
{
    json_t *assets = json_array();
    for (size_t i = 0; i < changes->count; i++)
        assets = json_appended(assets, json_with(change_json(&changes->items[i]), "asset",
                                                 json_user_text(changes->items[i].name)));
    return assets;
}

static json_t *caveats_json(const texsim_run *run)
{
    buffer lines = {0};
    list_caveats(&lines, run);
    json_t *caveats = lines.failed ? NULL : json_array();
    for (const char *line = (const char *)lines.data; caveats && *line; line += line_size(line))
        caveats = json_appended(caveats, json_stringn(line, line_size(line) - 1));
    buffer_free(&lines);
    return caveats;
}

static json_t *at_least_json(const texsim_run *run)
{
    return run->records_incomplete ? json_boolean(is_at_least(run)) : json_null();
}

static json_t *comparison_json(const comparison *c)
{
    const texsim_run *a = c->runs[0], *b = c->runs[1];
    json_t *settings = json_object(), *figures = json_object(), *assets = json_object();
    for (size_t i = 0; i < c->settings.count; i++) {
        const setting_change *setting = &c->settings.items[i];
        settings =
            json_with(settings, setting->name,
                      json_pack("{ss ss}", "a", setting->values[0], "b", setting->values[1]));
    }
    for (size_t i = 0; i < c->figures.count; i++)
        figures = json_with(figures, c->figures.items[i].name, change_json(&c->figures.items[i]));
    for (asset_cost cost = 0; cost < COST_COUNT; cost++)
        assets = json_with(assets, cost_kinds[cost].column, assets_json(&c->assets[cost]));

    json_t *all = json_pack("{si so so sb so so so}", "format", 1, "a", json_user_text(a->path),
                            "b", json_user_text(b->path), "same_records", have_same_records(c),
                            "settings", settings, "figures", figures, "assets", assets);
    all =
        json_with(all, "same_trace",
                  a->trace_hash && b->trace_hash ? json_boolean(!texsim_runs_differ_in_trace(a, b))
                                                 : json_null());
    all = json_with(all, "memory_is_at_least",
                    json_pack("{so so}", "a", at_least_json(a), "b", at_least_json(b)));
    return json_with(all, "caveats",
                     json_pack("{so so}", "a", caveats_json(a), "b", caveats_json(b)));
}

char *texsim_diff_json(const texsim_run *a, const texsim_run *b, texsim_error *error)
{
    comparison c;
    char *text =
        comparison_make(&c, a, b, error) ? json_take_text(comparison_json(&c), error) : NULL;
    comparison_free(&c);
    return text;
}
