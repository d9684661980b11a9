/* The Pareto front of memory against blur, and its plot. */
#include "analysis/sweep/results.h"

#include "base/array.h"
#include "report/chart.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 1400, HEIGHT = 900, POINT_RADIUS = 7 };

static int compare_points(const void *left, const void *right)
{
    const sweep_point *a = left;
    const sweep_point *b = right;
    if (a->memory != b->memory)
        return a->memory < b->memory ? -1 : 1;
    if (a->blur != b->blur)
        return a->blur < b->blur ? -1 : 1;
    return (a->run > b->run) - (a->run < b->run);
}

sweep_point *results_points(const sweep_grid *grid, texsim_error *error)
{
    sweep_point *points = array_new(grid->run_count, sizeof *points, error);
    if (!points)
        return NULL;
    for (size_t run = 0; run < grid->run_count; run++)
        points[run] =
            (sweep_point){run, fmax(grid_number(grid, run, "peak_resident_bytes"), 0),
                          fmax(grid_number(grid, run, "blurry_instance_seconds"), 0), false};
    array_sort(points, grid->run_count, sizeof *points, compare_points);

    const sweep_point *best = points;
    for (sweep_point *p = points; p < points + grid->run_count; p++) {
        p->is_on_front =
            p->blur < best->blur || (p->blur == best->blur && p->memory == best->memory);
        best = p->is_on_front ? p : best;
    }
    return points;
}

static bool label_point(const chart *plot, const sweep_grid *grid, const sweep_point *p,
                        texsim_error *error)
{
    buffer text = {0};
    results_write_settings(&text, grid, p->run);
    char *label = buffer_take_text(&text, error);
    if (!label)
        return false;
    chart_label(plot, p->memory, p->blur, COLOUR_INK, label);
    free(label);
    return true;
}

static bool draw_front(const chart *plot, const sweep_grid *grid, const sweep_point *points,
                       texsim_error *error)
{
    const sweep_point *before = NULL;
    double labelled_at = -INFINITY;
    for (const sweep_point *p = points; p < points + grid->run_count; p++) {
        if (!p->is_on_front)
            continue;
        if (before)
            chart_line(plot, before->memory, before->blur, p->memory, p->blur, COLOUR_BLUE);
        chart_point(plot, p->memory, p->blur, POINT_RADIUS, COLOUR_BLUE);
        before = p;

        /* The front only falls, so labels that are a line apart in height cannot overlap. */
        double height = chart_place(plot, p->memory, p->blur).y;
        if (height < labelled_at + CANVAS_LINE_HEIGHT)
            continue;
        labelled_at = height;
        if (!label_point(plot, grid, p, error))
            return false;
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
    chart_axis blur = {"blur (instance-seconds)", TEXSIM_UNIT_RATIO, .high = 0};
    for (size_t i = 0; i < grid->run_count; i++)
        blur.high = MAX(blur.high, points[i].blur);

    chart plot = chart_begin(&c, c.clip, "Memory against blur", memory, blur);
    chart_legend(&plot, CHART_KEY_POINT, COLOUR_BLUE, "on the Pareto front");
    chart_legend(&plot, CHART_KEY_POINT, COLOUR_GREY, "beaten by another run");
    for (size_t i = 0; i < grid->run_count; i++)
        if (!points[i].is_on_front)
            chart_point(&plot, points[i].memory, points[i].blur, POINT_RADIUS - 2, COLOUR_GREY);
    bool ok = draw_front(&plot, grid, points, error) && canvas_put(&c, set, name, error);
    canvas_free(&c);
    return ok;
}
