/* A whole sweep for people. */
#include "commands/sweep/sweep.h"

#include "base/array.h"
#include "base/sort.h"
#include "report/columns.h"
#include "report/quantity.h"

#include <math.h>
#include <string.h>

enum { MOST_ROWS = 40, MOST_VERDICTS = 12, SETTING_WIDTH = 10, FIGURE_WIDTH = 14 };

/* Each is shown if the sweep has it. */
static const struct {
    const char *column, *title;
    texsim_unit unit;
} shown[] = {
    {"peak_resident_bytes", "peak resident", TEXSIM_UNIT_BYTES},
    {"read_bytes", "read", TEXSIM_UNIT_BYTES},
    {"foresight_read_bytes", "with foresight", TEXSIM_UNIT_BYTES},
    {"refusals", "refusals", TEXSIM_UNIT_COUNT},
    {"highest_speed.sustained", "highest speed", TEXSIM_UNIT_METRES_PER_SECOND},
};

static bool is_budget(const sweep_grid *grid, size_t column)
{
    return strcmp(grid->columns[column], "budget") == 0;
}

static void write_value(buffer *out, const sweep_grid *grid, size_t run, size_t column)
{
    double budget = is_budget(grid, column) ? grid_number(grid, run, "budget") : NAN;
    buffer_escaped(out, isnan(budget) ? grid->rows[run][column] : number_format_bytes(budget).text);
}

static void write_settings(buffer *out, const sweep_grid *grid, size_t run, bool with_budget)
{
    const char *comma = "";
    for (size_t column = 1; column <= grid_varied_count(grid); column++) {
        if (!with_budget && is_budget(grid, column))
            continue;
        buffer_text(out, comma);
        buffer_escaped(out, grid->columns[column]);
        buffer_text(out, " ");
        write_value(out, grid, run, column);
        comma = ", ";
    }
}

void results_write_settings(buffer *out, const sweep_grid *grid, size_t run)
{
    write_settings(out, grid, run, true);
}

static void write_figure(buffer *out, const char *text)
{
    buffer_printf(out, " %*s", FIGURE_WIDTH, text);
}

/* With no point, the line of titles. */
static void write_line(buffer *out, const sweep_grid *grid, const sweep_point *point, bool forgoes)
{
    buffer_text(out, point && point->is_on_front ? "* " : "  ");
    for (size_t column = 1; column <= grid_varied_count(grid); column++) {
        size_t start = out->size;
        if (point)
            write_value(out, grid, point->run, column);
        else
            buffer_escaped(out, grid->columns[column]);
        cell_pad(out, start, MAX(strlen(grid->columns[column]), SETTING_WIDTH));
        buffer_text(out, " ");
    }
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        double value = point ? grid_number(grid, point->run, shown[i].column) : NAN;
        if (grid_has(grid, shown[i].column))
            write_figure(out, point ? quantity_format(value, shown[i].unit).text : shown[i].title);
    }
    const game_blur *own = results_game_blur(grid);
    const char *blur = own ? own->heading : "blur";
    write_figure(out, point ? AS_NUMBER(point->blur - point->forgone) : blur);
    if (forgoes)
        write_figure(out, point ? AS_NUMBER(point->forgone) : "forgone");
    buffer_text(out, "\n");
}

/* A short sweep is shown whole; of a long one, the front. */
static void write_rows(buffer *out, const sweep_grid *grid, const sweep_point *points, bool forgoes)
{
    size_t count = 0;
    for (size_t run = 0; run < grid->run_count && count < MOST_ROWS; run++) {
        if (points[run].is_on_front || grid->run_count <= MOST_ROWS) {
            write_line(out, grid, &points[run], forgoes);
            count++;
        }
    }
    if (count < grid->run_count)
        buffer_printf(out, "  and %s more in sweep.csv\n", AS_COUNT(grid->run_count - count));
}

static void write_table(buffer *out, const sweep_grid *grid, const sweep_point *points)
{
    bool forgoes = false;
    for (size_t i = 0; i < grid->run_count; i++)
        forgoes |= points[i].forgone > 0;
    write_line(out, grid, NULL, forgoes);
    write_rows(out, grid, points, forgoes);
    buffer_text(
        out,
        "\n* On the Pareto front: no run has less memory without more blur, or the reverse.\n");
    const game_blur *own = results_game_blur(grid);
    buffer_printf(out, "  %s\n",
                  own ? own->meaning
                      : "Blur is the instance-seconds spent at level 0 and not drawn full.");
    if (forgoes)
        buffer_text(out,
                    "  Forgone is how many fewer were at level 0 than in the run with most; the "
                    "front counts both.\n");
    if (grid_has(grid, "foresight_read_bytes"))
        buffer_text(
            out, "  Foresight is an evictor that knows the future: a baseline, not an optimum.\n");
}

static bool differ_only_in_budget(const sweep_grid *grid, size_t a, size_t b)
{
    for (size_t column = 1; column <= grid_varied_count(grid); column++)
        if (!is_budget(grid, column) && strcmp(grid->rows[a][column], grid->rows[b][column]) != 0)
            return false;
    return true;
}

/* Of the runs that differ from `first` only in their budget. */
static void write_verdict(buffer *out, const sweep_grid *grid, size_t first)
{
    double smallest = INFINITY;
    double needed = 0;
    for (size_t run = first; run < grid->run_count; run++) {
        if (!differ_only_in_budget(grid, first, run))
            continue;
        needed = fmax(needed, grid_number(grid, run, "peak_needed_bytes"));
        if (grid_number(grid, run, "refusals") == 0 &&
            grid_number(grid, run, "peak_over_budget_bytes") == 0)
            smallest = fmin(smallest, grid_number(grid, run, "budget"));
    }
    if (grid_varied_count(grid) > 1) {
        buffer_text(out, "With ");
        write_settings(out, grid, first, false);
        buffer_text(out, ":\n  ");
    }
    number_text peak = number_format_bytes(needed);
    if (grid_number(grid, first, "keeps_both") == 1)
        buffer_printf(out,
                      "Both forms must be resident, so no budget refuses anything; the peak needed "
                      "is %s. To let a budget act, use --residency on-demand.\n",
                      peak.text);
    else if (isfinite(smallest))
        buffer_printf(out,
                      "The smallest budget that refuses nothing is %s of those swept; the peak "
                      "needed is %s.\n",
                      number_format_bytes(smallest).text, peak.text);
    else
        buffer_printf(out, "No budget of those swept refuses nothing; that takes at least %s.\n",
                      peak.text);
}

static void write_verdicts(buffer *out, const sweep_grid *grid)
{
    const char *first_budget = grid_text(grid, 0, "budget");
    if (!first_budget[0])
        return;
    buffer_text(out, "\n");
    for (size_t run = 0, written = 0; run < grid->run_count && written < MOST_VERDICTS; run++) {
        if (strcmp(grid_text(grid, run, "budget"), first_budget) == 0) {
            write_verdict(out, grid, run);
            written++;
        }
    }
}

static int compare_runs(const void *a, const void *b)
{
    return ORDER(((const sweep_point *)a)->run, ((const sweep_point *)b)->run);
}

void results_write_text(buffer *out, const sweep_grid *grid, sweep_point *points)
{
    array_sort(points, grid->run_count, sizeof *points, compare_runs);
    write_table(out, grid, points);
    write_verdicts(out, grid);
}
