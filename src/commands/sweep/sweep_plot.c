/* The Pareto front of memory against blur, and its plot. */
#include "commands/sweep/sweep.h"

#include "base/array.h"
#include "base/sort.h"
#include "draw/chart.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 1400, HEIGHT = 900, POINT_RADIUS = 7 };

static int compare_points(const void *left, const void *right)
{
    const sweep_point *a = left;
    const sweep_point *b = right;
    if (a->memory != b->memory)
        return ORDER(a->memory, b->memory);
    return a->blur != b->blur ? ORDER(a->blur, b->blur) : ORDER(a->run, b->run);
}

const game_blur *results_game_blur(const sweep_grid *grid)
{
    for (const game_descriptor *const *game = game_registry; *game; game++) {
        const game_blur *blur = (*game)->report ? (*game)->report->blur : NULL;
        if (blur && grid_has(grid, blur->figure))
            return blur;
    }
    return NULL;
}

static double amount(const sweep_grid *grid, size_t run, const char *column)
{
    return fmax(grid_number(grid, run, column), 0);
}

/* A run that wants less, under pressure or within closer borders, waits less and looks worse. So
 * what it forgoes counts as blur too, unless the runs cover different times. */
static sweep_point point_of(const sweep_grid *grid, size_t run, double most_wanted)
{
    sweep_point p = {run, .memory = amount(grid, run, "peak_resident_bytes")};
    const game_blur *own = results_game_blur(grid);
    if (own) {
        p.blur = amount(grid, run, own->figure);
        return p;
    }
    if (!grid_has(grid, "from") && !grid_has(grid, "to"))
        p.forgone = most_wanted - amount(grid, run, "wanted_full_instance_seconds");
    p.blur = amount(grid, run, "blurry_instance_seconds") + p.forgone;
    return p;
}

sweep_point *results_points(const sweep_grid *grid, texsim_error *error)
{
    sweep_point *points = array_new(grid->run_count, sizeof *points, error);
    if (!points)
        return NULL;
    double most_wanted = 0;
    for (size_t run = 0; run < grid->run_count; run++)
        most_wanted = fmax(most_wanted, amount(grid, run, "wanted_full_instance_seconds"));
    for (size_t run = 0; run < grid->run_count; run++)
        points[run] = point_of(grid, run, most_wanted);
    array_sort(points, grid->run_count, sizeof *points, compare_points);

    const sweep_point *best = points;
    for (sweep_point *p = points; p < points + grid->run_count; p++) {
        p->is_on_front =
            p->blur < best->blur || (p->blur == best->blur && p->memory == best->memory);
        best = p->is_on_front ? p : best;
    }
    return points;
}

static void draw_points(const chart *plot, const sweep_point *points, size_t count)
{
    for (const sweep_point *p = points; p < points + count; p++)
        if (!p->is_on_front)
            chart_point(plot, p->memory, p->blur, POINT_RADIUS - 2, COLOUR_GREY);
    for (const sweep_point *p = points, *before = points; p < points + count; p++) {
        if (!p->is_on_front)
            continue;
        chart_line(plot, before->memory, before->blur, p->memory, p->blur, COLOUR_BLUE);
        chart_point(plot, p->memory, p->blur, POINT_RADIUS, COLOUR_BLUE);
        before = p;
    }
}

static bool label_points(chart *plot, const sweep_grid *grid, const sweep_point *points,
                         bool on_front, texsim_error *error)
{
    for (const sweep_point *p = points; p < points + grid->run_count; p++) {
        if (p->is_on_front != on_front)
            continue;
        buffer text = {0};
        results_write_settings(&text, grid, p->run);
        char *label = buffer_take_text(&text, error);
        if (!label)
            return false;
        chart_label(plot, p->memory, p->blur, on_front ? COLOUR_INK : COLOUR_GREY, label);
        free(label);
    }
    return true;
}

bool results_put_plot(const sweep_grid *grid, const sweep_point *points, output_set *set,
                      const char *name, texsim_error *error)
{
    canvas c;
    if (!canvas_create(&c, WIDTH, HEIGHT, error))
        return false;
    chart_axis memory = {"peak resident", TEXSIM_UNIT_BYTES,
                         .high = points[grid->run_count - 1].memory};
    const game_blur *own = results_game_blur(grid);
    chart_axis blur = {own ? own->axis : "blur, waited or forgone (instance-seconds)",
                       TEXSIM_UNIT_RATIO, .high = 0};
    for (size_t i = 0; i < grid->run_count; i++)
        blur.high = MAX(blur.high, points[i].blur);

    chart plot = chart_begin(&c, c.clip, "Memory against blur", memory, blur);
    chart_legend(&plot, CHART_KEY_POINT, COLOUR_BLUE, "on the Pareto front");
    chart_legend(&plot, CHART_KEY_POINT, COLOUR_GREY, "beaten by another run");
    draw_points(&plot, points, grid->run_count);
    bool ok = label_points(&plot, grid, points, true, error) &&
              (grid->run_count > MOST_LABELS || label_points(&plot, grid, points, false, error)) &&
              canvas_put(&c, set, name, error);
    canvas_free(&c);
    return ok;
}
