/* A whole sweep for people: its table, what it leaves out, and what to choose. */
#include "base/sort.h"
#include "base/text.h"
#include "commands/sweep/results.h"
#include "report/caveats.h"
#include "report/columns.h"
#include "report/quantity.h"

#include <math.h>
#include <string.h>

enum { MOST_ROWS = 40, MOST_VERDICTS = 12, MOST_FIGURES = 12, LEAST_WIDTH = 10 };

#define LOW_KA_FIGURE "ka_below_1_seconds"

/* Settings */

static void write_value(buffer *out, const sweep_grid *grid, size_t run, const char *option)
{
    double budget = strcmp(option, "budget") == 0 ? grid_number(grid, run, option) : NAN;
    buffer_escaped(out, isnan(budget) ? grid_text(grid, run, option) : AS_BYTES(budget));
}

void results_write_settings(buffer *out, const sweep_grid *grid, size_t run, const char *except)
{
    const char *comma = "";
    for (size_t i = 0; i < grid_varied_count(grid); i++) {
        const char *option = grid_varied(grid, i);
        if (except && strcmp(option, except) == 0)
            continue;
        buffer_text(out, comma);
        buffer_escaped(out, option);
        buffer_text(out, " ");
        write_value(out, grid, run, option);
        comma = ", ";
    }
}

/* The table */

typedef struct table_figure {
    const char *column; /* NULL for the point's `forgone` */
    const char *title;
    texsim_unit unit;
    bool adds_initial_load;
} table_figure;

typedef struct run_table {
    const sweep_results *results;
    sweep_point rows[MOST_ROWS];
    table_figure figures[MOST_FIGURES];
    size_t row_count, figure_count;
} run_table;

static bool is_ever_positive(const sweep_grid *grid, const char *column)
{
    for (size_t run = 0; run < grid->run_count; run++)
        if (grid_number(grid, run, column) > 0)
            return true;
    return false;
}

static void choose_figures(run_table *t)
{
    const sweep_results *r = t->results;
    table_figure blur = {r->measure.figure, r->measure.heading, TEXSIM_UNIT_RATIO, false};
    const struct {
        bool is_shown;
        table_figure figure;
    } all[] = {
        {true, {"peak_resident_bytes", "peak resident", TEXSIM_UNIT_BYTES, false}},
        {r->is_in_mips, blur},
        {true, {"read_bytes", "read in all", TEXSIM_UNIT_BYTES, true}},
        {grid_has(r->grid, BASELINE_COLUMN),
         {BASELINE_COLUMN, "baseline", TEXSIM_UNIT_BYTES, true}},
        {true, {"refusals", "refusals", TEXSIM_UNIT_COUNT, false}},
        {grid_has(r->grid, "highest_speed.sustained"),
         {"highest_speed.sustained", "highest speed", TEXSIM_UNIT_METRES_PER_SECOND, false}},
        {!r->is_in_mips, blur},
        {r->has_forgone, {NULL, "forgone", TEXSIM_UNIT_RATIO, false}},
        {is_ever_positive(r->grid, LOW_KA_FIGURE),
         {LOW_KA_FIGURE, "kA below 1", TEXSIM_UNIT_SECONDS, false}},
    };
    _Static_assert(COUNT_OF(all) <= MOST_FIGURES, "the table has room for every figure");
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].is_shown)
            t->figures[t->figure_count++] = all[i].figure;
}

static int compare_runs(const void *a, const void *b)
{
    return ORDER(((const sweep_point *)a)->run, ((const sweep_point *)b)->run);
}

/* A short sweep is shown whole. Of a long one, each curve gets an equal share of the rows for its
 * front, without the runs that tie. */
static void choose_rows(run_table *t)
{
    const sweep_results *r = t->results;
    size_t count = r->grid->run_count, share = MOST_ROWS / r->curves.count, taken = 0;
    for (const sweep_point *p = r->points; p < r->points + count; p++) {
        bool starts_curve = p == r->points || p[-1].curve != p->curve;
        bool is_new = starts_curve || p[-1].memory != p->memory;
        taken = starts_curve ? 0 : taken;
        if (count <= MOST_ROWS || (p->is_on_front && is_new && taken++ < share))
            t->rows[t->row_count++] = *p;
    }
    array_sort(t->rows, t->row_count, sizeof *t->rows, compare_runs);
}

static size_t setting_width(const run_table *t, const char *option)
{
    size_t width = MAX(strlen(option), LEAST_WIDTH);
    for (size_t i = 0; i < t->row_count; i++)
        width = MAX(width, strlen(grid_text(t->results->grid, t->rows[i].run, option)));
    return width;
}

static number_text figure_text(const sweep_grid *grid, const sweep_point *p, table_figure figure)
{
    double value = !figure.column             ? p->forgone
                   : figure.adds_initial_load ? results_read_in_all(grid, p->run, figure.column)
                                              : grid_number(grid, p->run, figure.column);
    return quantity_format(value, figure.unit);
}

/* With no point, the line of titles. */
static void write_line(buffer *out, const run_table *t, const sweep_point *point)
{
    const sweep_grid *grid = t->results->grid;
    buffer_text(out, point && point->is_on_front ? "* " : "  ");
    for (size_t i = 0; i < grid_varied_count(grid); i++) {
        const char *option = grid_varied(grid, i);
        size_t start = out->size;
        if (point)
            write_value(out, grid, point->run, option);
        else
            buffer_escaped(out, option);
        cell_pad(out, start, setting_width(t, option));
        buffer_text(out, " ");
    }
    for (const table_figure *f = t->figures; f < t->figures + t->figure_count; f++)
        buffer_printf(out, "  %*s", (int)MAX(strlen(f->title), LEAST_WIDTH),
                      point ? figure_text(grid, point, *f).text : f->title);
    buffer_text(out, "\n");
}

static void write_table(buffer *out, const sweep_results *r)
{
    run_table t = {.results = r};
    choose_figures(&t);
    choose_rows(&t);
    write_line(out, &t, NULL);
    for (size_t i = 0; i < t.row_count; i++)
        write_line(out, &t, &t.rows[i]);
    if (t.row_count < r->grid->run_count)
        buffer_printf(out, "  and %s more in sweep.csv\n",
                      AS_COUNT(r->grid->run_count - t.row_count));
}

static const char *curve_words(const sweep_results *r)
{
    bool by_screen = results_choose_runs(r) && grid_has(r->grid, "screen-height");
    if (r->curves.count == 1)
        return "";
    if (!grid_has(r->grid, "policy"))
        return " on its screen";
    return by_screen ? " of its policy and screen" : " of its policy";
}

static void write_key(buffer *out, const sweep_results *r)
{
    buffer_printf(out,
                  "\n* On the Pareto front: no run%s has less memory without more blur, or the "
                  "reverse.\n  %s\n",
                  curve_words(r), r->measure.meaning);
    if (r->has_forgone)
        buffer_text(out, "  Forgone is the time at level 0 (sharp) that a run lacks, compared with "
                         "the run that has most.\n  The front counts both.\n");
    buffer_text(out, "  Read in all includes the initial load.\n");
    if (grid_has(r->grid, BASELINE_COLUMN))
        buffer_text(out, "  The baseline is what a cache that knows the future would read "
                         "(Belady's rule).\n");
    if (is_ever_positive(r->grid, LOW_KA_FIGURE))
        buffer_text(out, "  While kA is below 1, memory pressure shortens the switch distances, so "
                         "the rule asks for less.\n");
}

/* The smallest budget */

static bool differ_only_in_budget(const sweep_grid *grid, size_t a, size_t b)
{
    for (size_t i = 0; i < grid_varied_count(grid); i++) {
        const char *option = grid_varied(grid, i);
        if (strcmp(option, "budget") != 0 &&
            strcmp(grid_text(grid, a, option), grid_text(grid, b, option)) != 0)
            return false;
    }
    return true;
}

/* Of the runs that differ only in their budget. */
typedef struct budget_finding {
    double needed;
    double low_ka_seconds; /* the least of any run, which more budget did not remove */
    double smallest;       /* under which no load is refused; INFINITY if none does */
} budget_finding;

static double low_ka_seconds(const sweep_grid *grid, size_t run)
{
    return fmax(grid_number(grid, run, LOW_KA_FIGURE), 0);
}

/* A budget that only avoids refusals by lowering kA is too small as well. */
static budget_finding find_budget(const sweep_grid *grid, size_t first)
{
    budget_finding found = {.low_ka_seconds = INFINITY, .smallest = INFINITY};
    for (size_t run = first; run < grid->run_count; run++) {
        if (!differ_only_in_budget(grid, first, run))
            continue;
        found.needed = fmax(found.needed, grid_number(grid, run, "peak_needed_bytes"));
        found.low_ka_seconds = fmin(found.low_ka_seconds, low_ka_seconds(grid, run));
    }
    for (size_t run = first; run < grid->run_count; run++)
        if (differ_only_in_budget(grid, first, run) && grid_number(grid, run, "refusals") == 0 &&
            grid_number(grid, run, "peak_over_budget_bytes") == 0 &&
            low_ka_seconds(grid, run) == found.low_ka_seconds)
            found.smallest = fmin(found.smallest, grid_number(grid, run, "budget"));
    return found;
}

static void write_budget_verdict(buffer *out, const sweep_results *r, size_t first)
{
    budget_finding found = find_budget(r->grid, first);
    if (grid_varied_count(r->grid) > 1) {
        buffer_text(out, "With ");
        results_write_settings(out, r->grid, first, "budget");
        buffer_text(out, ":\n  ");
    }
    if (grid_number(r->grid, first, "keeps_both") == 1) {
        buffer_printf(out,
                      "Both forms stay resident under any budget; the peak need is %s%s. To "
                      "let a budget act, use --residency on-demand.\n",
                      r->at_least, AS_BYTES(found.needed));
        return;
    }
    if (!isfinite(found.smallest)) {
        buffer_printf(out, "Every budget tried was too small. The scene needs at least %s.\n",
                      AS_BYTES(found.needed));
        return;
    }
    buffer_printf(out,
                  "The smallest budget tried that is large enough for every load is %s%s. The peak "
                  "need is %s%s.",
                  r->at_least, AS_BYTES(found.smallest), r->at_least, AS_BYTES(found.needed));
    if (found.low_ka_seconds > 0)
        buffer_printf(out, " Even then, kA is below 1 for %s.", AS_SECONDS(found.low_ka_seconds));
    buffer_text(out, "\n");
}

static void write_budget_verdicts(buffer *out, const sweep_results *r)
{
    const char *first_budget = grid_text(r->grid, 0, "budget");
    if (!first_budget[0])
        return;
    buffer_text(out, "\n");
    size_t count = 0;
    for (size_t run = 0; run < r->grid->run_count; run++)
        if (strcmp(grid_text(r->grid, run, "budget"), first_budget) == 0 && count++ < MOST_VERDICTS)
            write_budget_verdict(out, r, run);
    if (count > MOST_VERDICTS)
        buffer_printf(out, "For %s more settings, see sweep.csv.\n",
                      AS_COUNT(count - MOST_VERDICTS));
}

/* The least memory that looks sharp */

static void write_cost(buffer *out, const sweep_results *r, const sweep_point *p)
{
    buffer_printf(out, "%s%s of memory and reads %s%s", r->at_least, AS_BYTES(p->memory),
                  r->at_least, AS_BYTES(results_read_in_all(r->grid, p->run, "read_bytes")));
    bool ignores_budget = grid_number(r->grid, p->run, "keeps_both") == 1;
    if (ignores_budget)
        buffer_text(out, ", keeping both forms resident under any budget");
    size_t idle =
        (size_t)grid_has(r->grid, "policy") + (ignores_budget && grid_has(r->grid, "budget"));
    if (grid_varied_count(r->grid) > idle) {
        buffer_text(out, " (");
        results_write_settings(out, r->grid, p->run, "policy");
        buffer_text(out, ")");
    }
}

/* What to sweep next, where the runs that were made did not find the least memory. */
static const char *advice_for(const sweep_results *r, const sweep_curve *curve)
{
    const sweep_grid *grid = r->grid;
    const sweep_point *p = curve->cheapest ? curve->cheapest : curve->sharpest;
    if (!curve->cheapest && grid_number(grid, p->run, "refusals") > 0)
        return " Try larger budgets.";
    if (!curve->cheapest)
        return low_ka_seconds(grid, p->run) > 0
                   ? ""
                   : " Try a larger --border-scale, or a faster --device.";
    bool is_least = p == r->points || p[-1].curve != p->curve;
    bool budget_can_act = grid_has(grid, "budget") &&
                          grid_number(grid, p->run, "keeps_both") == 0 &&
                          grid_number(grid, p->run, "peak_over_budget_bytes") == 0;
    return is_least && budget_can_act ? " Try smaller budgets too." : "";
}

static void write_choice(buffer *out, const sweep_results *r, const sweep_curve *curve)
{
    buffer_text(out, "  ");
    buffer_escaped(out, curve->name[0] ? curve->name : "the scene");
    if (curve->cheapest)
        buffer_text(out, " takes ");
    else
        buffer_printf(out, " never does; at best it is %s mips short, where it takes ",
                      AS_NUMBER(curve->sharpest->blur));
    write_cost(out, r, curve->cheapest ? curve->cheapest : curve->sharpest);
    buffer_printf(out, ".%s\n", advice_for(r, curve));
}

static void write_choices(buffer *out, const sweep_results *r)
{
    buffer_printf(
        out, "\nThe least memory that stays within %s mips on average, and what is read with it:\n",
        AS_NUMBER(SHARP_MIPS));
    for (size_t i = 0; i < r->curves.count; i++)
        write_choice(out, r, &r->curves.items[i]);
}

/* "What drive do I need?", for a sweep of one of the device's rates alone. */
static void write_lowest_rate(buffer *out, const sweep_results *r)
{
    const char *key = grid_varied_count(r->grid) == 1 ? grid_varied(r->grid, 0) : "";
    if (!text_matches("device.*bytes_per_second*", key))
        return;
    double lowest = INFINITY;
    for (size_t i = 0; i < r->grid->run_count; i++)
        if (r->points[i].blur <= SHARP_MIPS)
            lowest = fmin(lowest, grid_number(r->grid, r->points[i].run, key));
    if (!isfinite(lowest))
        return;
    buffer_text(out, "The lowest ");
    buffer_escaped(out, key);
    buffer_printf(out, " tried that stays within %s mips on average is %s%s.\n",
                  AS_NUMBER(SHARP_MIPS), r->at_least, AS_RATE(lowest));
}

/* What the runs leave out */

/* Of the run that met most. */
static void write_coverage(buffer *out, const sweep_grid *grid)
{
    size_t best = 0;
    double most = 0;
    for (size_t run = 0; run < grid->run_count; run++) {
        double share = grid_number(grid, run, "assets_met") / grid_number(grid, run, "assets");
        best = share > most ? run : best;
        most = fmax(most, share);
    }
    texsim_summary met = {.asset_count = grid_count(grid, best, "assets"),
                          .assets_met = grid_count(grid, best, "assets_met"),
                          .mod_assets = grid_count(grid, best, "mod_assets"),
                          .mod_assets_met = grid_count(grid, best, "mod_assets_met")};
    if (met.assets_met < met.asset_count)
        caveat_coverage(out, &met);
}

static void end_sentence(buffer *out)
{
    if (out->size > 0 && out->data[out->size - 1] != '\n')
        buffer_text(out, "\n");
}

static void write_caveats(buffer *out, const sweep_results *r)
{
    size_t start = out->size;
    buffer_text(out, "\n");
    if (!r->records_incomplete)
        buffer_text(out, "What the scene leaves out was not recorded in these runs.\n");
    caveat_left_out(out, &r->incomplete);
    end_sentence(out);
    write_coverage(out, r->grid);
    end_sentence(out);
    uint64_t sized = grid_count(r->grid, 0, "sized_slots"), slots = grid_count(r->grid, 0, "slots");
    if (r->is_in_mips && sized < slots)
        buffer_printf(out, "Sharpness covers only the %s of %s texture slots that have a size.\n",
                      AS_COUNT(sized), AS_COUNT(slots));
    for (size_t i = 0; i < r->notes.count; i++) {
        buffer_escaped(out, r->notes.items[i]);
        buffer_text(out, "\n");
    }
    if (out->size == start + 1)
        out->size = start;
}

void results_write_text(buffer *out, const sweep_results *results, const char *directory)
{
    write_table(out, results);
    write_key(out, results);
    buffer_printf(out,
                  "  All figures of the %zu runs are in sweep.csv, and the plot is sweep.png, in ",
                  results->grid->run_count);
    buffer_escaped(out, directory);
    buffer_text(out, "\n");
    write_caveats(out, results);
    write_budget_verdicts(out, results);
    if (results_choose_runs(results)) {
        write_choices(out, results);
        write_lowest_rate(out, results);
    } else if (results->mixes_screens) {
        buffer_printf(
            out,
            "\nMips short cannot be compared between different screens. For the least memory that "
            "looks sharp, sweep at most %d pairs of policy and screen height.\n",
            MOST_CURVES);
    }
}
