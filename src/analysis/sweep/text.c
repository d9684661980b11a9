/* A whole sweep for people. */
#include "analysis/sweep/results.h"

#include "base/array.h"
#include "report/quantity.h"

#include <math.h>
#include <string.h>

enum { MOST_ROWS = 40, MOST_VERDICTS = 12, SETTING_WIDTH = 12, FIGURE_WIDTH = 14 };

static const struct {
    const char *column, *title;
    texsim_unit unit;
} shown[] = {
    {"peak_resident_bytes", "peak resident", TEXSIM_UNIT_BYTES},
    {"blurry_instance_seconds", "blur", TEXSIM_UNIT_SECONDS},
    {"read_bytes", "read", TEXSIM_UNIT_BYTES},
    /* The rest are for a sweep with a budget. */
    {"foresight_read_bytes", "with foresight", TEXSIM_UNIT_BYTES},
    {"refusals", "refusals", TEXSIM_UNIT_COUNT},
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

static bool has_budget(const sweep_grid *grid)
{
    return !isnan(grid_number(grid, 0, "foresight_read_bytes"));
}

/* With no point, the line of titles. */
static void write_line(buffer *out, const sweep_grid *grid, const sweep_point *point)
{
    buffer_text(out, point && point->is_on_front ? "* " : "  ");
    for (size_t column = 1; column <= grid_varied_count(grid); column++) {
        size_t end = out->size + MAX(strlen(grid->columns[column]), SETTING_WIDTH);
        if (point)
            write_value(out, grid, point->run, column);
        else
            buffer_escaped(out, grid->columns[column]);
        buffer_printf(out, "%*s ", out->size < end ? (int)(end - out->size) : 0, "");
    }
    for (size_t i = 0; i < COUNT_OF(shown) - (has_budget(grid) ? 0 : 2); i++) {
        double value = point ? grid_number(grid, point->run, shown[i].column) : NAN;
        buffer_printf(out, " %*s", FIGURE_WIDTH,
                      point ? quantity_format(value, shown[i].unit).text : shown[i].title);
    }
    buffer_text(out, "\n");
}

static void write_table(buffer *out, const sweep_grid *grid, const sweep_point *points)
{
    write_line(out, grid, NULL);
    size_t written = 0;
    for (size_t i = 0; i < grid->run_count && written < MOST_ROWS; i++) {
        if (points[i].is_on_front || grid->run_count <= MOST_ROWS) {
            write_line(out, grid, &points[i]);
            written++;
        }
    }
    if (written < grid->run_count)
        buffer_printf(out, "  and %zu more in sweep.csv\n", grid->run_count - written);
    buffer_text(
        out, "\n* On the Pareto front: no run has less memory without more blur, or the reverse.\n"
             "  Blur is the instance-seconds spent at level 0 and not drawn full.\n");
    if (has_budget(grid))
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

void results_write_text(buffer *out, const sweep_grid *grid, const sweep_point *points)
{
    write_table(out, grid, points);
    write_verdicts(out, grid);
}
