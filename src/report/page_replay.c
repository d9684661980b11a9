/* The page's figures, settings, charts and tables. */
#include "base/geometry.h"
#include "engine/capacity.h"
#include "io/json.h"
#include "report/caveats.h"
#include "report/figures.h"
#include "report/game_report.h"
#include "report/quantity.h"
#include "report/rank.h"
#include "report/summary_json.h"
#include "report/writers.h"
#include "scene/repackage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ASSETS_PER_MEASURE 500
#define MOST_SETTLES 500
#define MOST_DRAW_ROWS 2000

static const char *unit_name(texsim_unit unit)
{
    static const char *const names[] = {
        [TEXSIM_UNIT_COUNT] = "count",
        [TEXSIM_UNIT_BYTES] = "bytes",
        [TEXSIM_UNIT_BYTES_PER_SECOND] = "rate",
        [TEXSIM_UNIT_SECONDS] = "seconds",
        [TEXSIM_UNIT_METRES_PER_SECOND] = "speed",
        [TEXSIM_UNIT_RATIO] = "number",
    };
    return names[unit];
}

/* Without what differs between runs, so that the page is as repeatable as the tables, and without
 * the settles, which have no bound. */
static json_t *repeatable_summary(const results *r)
{
    json_t *summary = summary_json(r->summary, r->scene, NULL);
    json_object_del(summary, "command");
    json_object_del(summary, "measured");
    json_object_del(summary, "settles");
    return summary;
}

static json_t *capacity_json(const results *r)
{
    capacity limits = capacity_of(r->summary, r->scene);
    return json_pack("{so so so}", "budget", json_quantity(limits.budget_bytes), "read",
                     json_quantity(limits.read_bytes_per_second), "decode",
                     json_quantity(limits.decode_bytes_per_second));
}

static json_t *options_json(const texsim_summary *summary, const texsim_scene *scene)
{
    json_t *list = json_array();
    for (size_t i = 0; i < texsim_option_count(); i++) {
        const texsim_option *option = texsim_option_at(i);
        if (!summary_lists_option(option, summary->game))
            continue;
        json_t *value = json_user_text(texsim_options_get(&summary->options, i).text);
        list = json_appended(list, json_pack("{ss so ss ss sb}", "name", option->name, "value",
                                             value, "kind", option->value, "help", option->help,
                                             "assumed", option->assumed));
    }
    if (scene->draw_params_file)
        list = json_appended(list, json_pack("{ss so ss sb}", "name", "draw-params", "value",
                                             page_name(scene->draw_params_file), "help",
                                             "rows that replace the scene's", "assumed", false));
    return list;
}

static json_t *with_flag(json_t *list, const char *name, const char *value)
{
    return value ? json_appended(list, json_pack("[so]", name, json_user_text(value))) : list;
}

/* Each as [name, value]: what repeats this result on a command line. Options are in their own order
 * and spelling, so that equal runs give equal pages. */
static json_t *flags_json(const results *r)
{
    texsim_options defaults = texsim_options_default();
    json_t *list = with_flag(json_array(), "root", r->setup->root_path);
    list = with_flag(list, "draw-params", r->scene->draw_params_file);
    for (size_t i = 0; i < texsim_option_count(); i++) {
        const texsim_option *option = texsim_option_at(i);
        texsim_option_value used = texsim_options_get(&r->summary->options, i);
        bool is_device = r->setup->device_path && strcmp(option->name, "device") == 0;
        const char *value = is_device ? r->setup->device_path : used.text;
        if (summary_lists_option(option, r->summary->game) &&
            strcmp(value, texsim_options_get(&defaults, i).text) != 0)
            list = with_flag(list, option->name, value);
    }
    return list;
}

static json_t *run_json(const results *r)
{
    return json_pack("{so so so}", "scene", json_user_text(r->setup->scene_path), "trace",
                     json_user_text(r->setup->trace_path), "flags", flags_json(r));
}

static json_t *words_json(game_words words)
{
    return json_pack("{ss ss ss ss}", "instance", words.instance, "low", words.low, "full",
                     words.full, "meaning", words.meaning);
}

static json_t *squares_json(const game_square *squares)
{
    json_t *list = json_array();
    for (const game_square *s = squares; s && s->label; s++)
        list = json_appended(
            list, json_pack("{ss sf sf}", "label", s->label, "side", s->side, "step", s->step));
    return list;
}

static bool stands_for_none(const texsim_summary *summary, const texsim_figure *figure)
{
    for (const game_chart *own = game_report_of(summary)->charts; own && own->column; own++)
        if (own->figure && strcmp(own->figure, figure->name) == 0)
            return figure->value == own->none_at;
    return false;
}

/* Each as [name, text]. */
static json_t *policy_figures_json(const texsim_summary *summary)
{
    json_t *list = json_array();
    for (size_t i = summary->first_policy_figure; i < summary->figure_count; i++) {
        const texsim_figure *figure = &summary->figures[i];
        number_text text =
            quantity_format(stands_for_none(summary, figure) ? NAN : figure->value, figure->unit);
        if (!figure_is_measured(figure) && isfinite(figure->value))
            list = json_appended(list, json_pack("[os]", page_name(figure->name), text.text));
    }
    return list;
}

/* Each as [text before, figure, unit, text after]. */
static json_t *sentences_json(const game_blur *blur, const texsim_summary *summary)
{
    json_t *list = json_array();
    for (size_t i = 0; i < GAME_BLUR_DETAILS && blur->details[i].figure; i++) {
        const figure_sentence *sentence = &blur->details[i];
        const texsim_figure *figure = texsim_summary_find(summary, sentence->figure);
        if (figure && isfinite(figure->value))
            list = json_appended(list, json_pack("[ssss]", sentence->before, figure->name,
                                                 unit_name(figure->unit), sentence->after));
    }
    return list;
}

static json_t *with_own_blur(json_t *data, const results *r)
{
    const game_blur *blur = game_blur_of(r->scene);
    if (!blur || !texsim_summary_find(r->summary, blur->figure))
        return data;
    return json_with(data, "ownBlur",
                     json_pack("{ss ss ss ss ss ss so}", "figure", blur->figure, "outOf",
                               blur->out_of, "ifNone", blur->if_none, "ifSome", blur->if_some,
                               "noun", blur->noun, "title", blur->title, "details",
                               sentences_json(blur, r->summary)));
}

static json_t *time_json(double time)
{
    return json_quantity(rounded_to(time, MILLIONTHS));
}

/* Each as [start, end, x, y, z, marks]. */
static json_t *moments_json(const timeline *t)
{
    json_t *list = json_array();
    for (const moment *m = t->moments.items; m < t->moments.items + t->moments.count; m++) {
        list = json_appended(list, json_pack("[oooooi]", time_json(m->start), time_json(m->end),
                                             page_metres(m->camera.position.x),
                                             page_metres(m->camera.position.y),
                                             page_metres(m->camera.position.z), (int)m->marks));
    }
    return list;
}

/* Each as [moment, kA, kB, field of view, gate], for the moments in which one of them changes. */
static json_t *factors_json(const timeline *t)
{
    json_t *list = json_array();
    for (size_t i = 0; i < t->moments.count; i++) {
        const moment *m = &t->moments.items[i];
        if (i && m->ka == m[-1].ka && m->kb == m[-1].kb && m->camera.fov_y == m[-1].camera.fov_y &&
            m->gate == m[-1].gate)
            continue;
        list = json_appended(list, json_pack("[Ioooi]", (json_int_t)i, json_quantity(m->ka),
                                             json_quantity(m->kb), json_quantity(m->camera.fov_y),
                                             (int)m->gate));
    }
    return list;
}

static json_t *colour_json(rgba colour)
{
    return json_sprintf("#%02x%02x%02x", colour.r, colour.g, colour.b);
}

/* A moment's value is a number, or [low, high] where its frames differ. */
static json_t *line_json(const timeline *t, const panel_line *line)
{
    json_t *values = json_array();
    for (size_t i = 0; i < t->moments.count; i++) {
        extent e = timeline_extent(t, i, line->series);
        json_t *high = json_quantity(e.high);
        values = json_appended(
            values, e.low < e.high ? json_pack("[oo]", json_quantity(e.low), high) : high);
    }
    return json_pack("{so sb so so}", "label", page_name(line->label), "isContext",
                     line->is_context, "colour", colour_json(line->colour), "values", values);
}

static json_t *panel_json(const timeline *t, const panel *p)
{
    json_t *lines = json_array(), *limits = json_array();
    for (size_t i = 0; i < p->line_count; i++)
        lines = json_appended(lines, line_json(t, &p->lines[i]));
    for (const panel_limit *limit = p->limits; limit < p->limits + p->limit_count; limit++)
        limits = json_appended(limits, json_pack("{ss so so}", "label", limit->label, "colour",
                                                 colour_json(limit->colour), "value",
                                                 json_quantity(limit->value)));
    return json_pack("{so ss? ss so so so}", "title", page_name(p->title), "help", p->help, "unit",
                     unit_name(p->unit), "noneAt", json_quantity(p->none_at > 0 ? p->none_at : NAN),
                     "lines", lines, "limits", limits);
}

static json_t *panels_json(const results *r)
{
    panel_list panels;
    panels_choose(r, &panels);
    json_t *list = json_array();
    for (size_t i = 0; i < panels.count; i++)
        list = json_appended(list, panel_json(r->timeline, &panels.items[i]));
    return list;
}

typedef enum asset_measure {
    MEASURE_MEMORY,
    MEASURE_AT_PEAK,
    MEASURE_READ,
    MEASURE_LOADS,
    MEASURE_RELOADS,
    MEASURE_BLUR,
    MEASURE_MIPS_SHORT,
    MEASURE_VISIBLE_SWITCHES,
    MEASURE_COUNT
} asset_measure;

typedef struct asset_column {
    const results *results;
    asset_measure measure;
} asset_column;

static double asset_cost(const void *context, size_t index)
{
    const asset_column *column = context;
    const results *r = column->results;
    if (scene_chain_place(r->scene, (uint32_t)index) > 1)
        return 0;
    texsim_asset_totals sum = asset_totals_with_mips(r->summary, r->scene, (uint32_t)index);
    const texsim_asset_totals *totals = &sum;
    const double costs[MEASURE_COUNT] = {
        [MEASURE_MEMORY] = (double)totals->peak_resident_bytes,
        [MEASURE_AT_PEAK] = (double)totals->bytes_at_peak,
        [MEASURE_READ] = (double)totals->read_bytes,
        [MEASURE_LOADS] = (double)totals->loads,
        [MEASURE_RELOADS] = (double)totals->reloads,
        [MEASURE_BLUR] = totals->blurry_instance_seconds,
        [MEASURE_MIPS_SHORT] = fmax(totals->mips_short, 0), /* not NAN */
        [MEASURE_VISIBLE_SWITCHES] = (double)totals->visible_switches,
    };
    return costs[column->measure];
}

static json_t *asset_json(const results *r, size_t index)
{
    json_t *row = json_pack("[Io]", (json_int_t)index, page_name(r->scene->assets[index].name));
    for (asset_column c = {r, 0}; c.measure < MEASURE_COUNT; c.measure++)
        row = json_appended(row, json_quantity(asset_cost(&c, index)));
    return row;
}

static bool choose_costliest(const results *r, bool *chosen)
{
    texsim_error unused;
    size_t count = r->scene->asset_count;
    for (asset_column c = {r, 0}; c.measure < MEASURE_COUNT; c.measure++) {
        ranked *order = rank_top(asset_cost, &c, count, ASSETS_PER_MEASURE, &unused);
        if (!order)
            return false;
        for (size_t i = 0; i < MIN(count, ASSETS_PER_MEASURE) && order[i].score > 0; i++)
            chosen[order[i].index] = true;
        free(order);
    }
    return true;
}

/* The costliest by every measure, so that the top of the table is right however it is sorted. */
static json_t *assets_json(const results *r)
{
    texsim_error unused;
    bool *chosen = array_new(r->scene->asset_count, sizeof *chosen, &unused);
    json_t *list = chosen && choose_costliest(r, chosen) ? json_array() : NULL;
    for (size_t i = 0; list && i < r->scene->asset_count; i++)
        if (chosen[i])
            list = json_appended(list, asset_json(r, i));
    free(chosen);
    return list;
}

/* Visible switches first, and then any switches. Negative for a row without instances. */
static double draw_row_cost(const void *context, size_t index)
{
    const texsim_summary *summary = context;
    const texsim_draw_param_totals *row = &summary->draw_params[index];
    if (!row->instances)
        return -1;
    return (double)row->visible_switches + (double)row->switches / (double)(summary->switches + 1);
}

/* Each as [id, border, instances, switches, visible switches, border at which none is]. */
static json_t *draw_rows_json(const results *r)
{
    texsim_error unused;
    size_t count = game_uses_borders(r->summary) ? r->scene->draw_param_count : 0;
    ranked *order = rank_by(draw_row_cost, r->summary, count, &unused);
    json_t *list = order ? json_array() : NULL;
    for (size_t i = 0; list && i < MIN(count, MOST_DRAW_ROWS) && order[i].score >= 0; i++) {
        uint32_t index = (uint32_t)order[i].index;
        const texsim_draw_param *row = &r->scene->draw_params[index];
        const texsim_draw_param_totals *totals = &r->summary->draw_params[index];
        list = json_appended(
            list, json_pack("[Iooooo]", (json_int_t)row->id, json_quantity(row->border),
                            json_count(totals->instances), json_count(totals->switches),
                            json_quantity(draw_row_visible_switches(r->summary, index)),
                            json_quantity(game_invisible_border(r->summary, r->scene, index))));
    }
    free(order);
    return list;
}

static double settle_slowness(const void *context, size_t index)
{
    const texsim_settle *settles = context;
    return isnan(settles[index].seconds) ? INFINITY : settles[index].seconds;
}

static json_t *settles_json(const texsim_summary *summary)
{
    texsim_error unused;
    ranked *order = rank_by(settle_slowness, summary->settles, summary->settle_count, &unused);
    json_t *list = order ? json_array() : NULL;
    for (size_t i = 0; list && i < MIN(summary->settle_count, MOST_SETTLES); i++)
        list = json_appended(list, settle_json(&summary->settles[order[i].index]));
    free(order);
    return list;
}

/* Takes the text, and leaves its buffer empty. */
static json_t *with_caveat(json_t *caveats, const char *key, buffer *text)
{
    texsim_error unused;
    char *sentences = buffer_take_text(text, &unused);
    caveats = json_with(caveats, key, sentences ? json_user_text(sentences) : NULL);
    free(sentences);
    return caveats;
}

/* Each is empty if there is nothing to say. */
static json_t *caveats_json(const results *r)
{
    buffer text = {0};
    json_t *caveats = json_pack("{ss}", "memory", MEMORY_COVERS);
    caveat_left_out(&text, &r->summary->incomplete);
    caveats = with_caveat(caveats, "leftOut", &text);
    caveat_coverage(&text, r->summary);
    caveats = with_caveat(caveats, "coverage", &text);
    caveat_lingering(&text, r->summary);
    caveats = with_caveat(caveats, "lingering", &text);
    caveat_pressure(&text, r->summary);
    caveats = with_caveat(caveats, "pressure", &text);
    caveat_settles(&text, r->summary, r->scene);
    caveats = with_caveat(caveats, "settles", &text);
    caveat_device(&text, r->summary);
    caveats = with_caveat(caveats, "device", &text);
    caveat_sharpness(&text, r->summary);
    return with_caveat(caveats, "sharpness", &text);
}

void page_append_replay(const results *r, buffer *out)
{
    json_t *data = json_pack("{ss so sI sI sI}", "version", TEXSIM_VERSION, "caveats",
                             caveats_json(r), "assetCount", (json_int_t)r->summary->asset_count,
                             "instanceCount", (json_int_t)r->scene->instance_count, "settleCount",
                             (json_int_t)r->summary->settle_count);
    data = json_with(data, "failedFiles", json_count(r->summary->measured.failed_files));
    data = json_with(data, "budgetDoubt", json_user_text(budget_doubt(r->summary)));
    data = json_with(data, "wrongSizes", json_count(r->summary->measured.wrong_size_forms));
    data = json_with(data, "pace", json_integer(device_pace_of(r->summary)));
    data = json_with(data, "summary", repeatable_summary(r));
    data = json_with(data, "capacity", capacity_json(r));
    data = json_with(data, "options", options_json(r->summary, r->scene));
    data = json_with(data, "policyFigures", policy_figures_json(r->summary));
    data = json_with(data, "moments", moments_json(r->timeline));
    data = json_with(data, "factors", factors_json(r->timeline));
    data = json_with(data, "run", run_json(r));
    data = json_with(data, "words", words_json(game_words_of(r->summary)));
    data = json_with(data, "squares", squares_json(game_report_of(r->summary)->squares));
    data = json_with(data, "limitReach", json_real(LIMIT_REACH));
    data = json_with(data, "panels", panels_json(r));
    data = json_with(data, "assets", assets_json(r));
    data = json_with(data, "drawRows", draw_rows_json(r));
    data = json_with(data, "settles", settles_json(r->summary));
    json_take_compact(with_own_blur(data, r), out);
}
