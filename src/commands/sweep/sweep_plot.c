/* A sweep's picture: memory against blur, with one curve for each policy and screen. */
#include "commands/sweep/results.h"
#include "draw/chart.h"
#include "report/quantity.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1400, CHART_HEIGHT = 800, POINT_RADIUS = 7, RING_RADIUS = 13, LABEL_SIZE = 160 };
/* More curves do not fit the legend's line, and are known by their labels. */
enum { MOST_IN_LEGEND = 3 };
/* The answers under the chart, in pixels. */
enum { ANSWER_LINE = 34, ANSWER_LEFT = 110, ANSWER_GAP = 40 };
/* Memory that spans this factor gets a logarithmic axis. */
#define WIDE_RANGE 8.0
/* These leave room for a label above the highest point, and beside the last one. */
#define ROOM_ABOVE 1.05
#define ROOM_BESIDE 1.2

static bool compares_curves(const sweep_results *r)
{
    return r->curves.items[0].name[0] != '\0';
}

static const sweep_point *points_end(const sweep_results *r)
{
    return r->points + r->grid->run_count;
}

static void draw_beaten(const chart *plot, const sweep_results *r)
{
    for (const sweep_point *p = r->points; p < points_end(r); p++)
        if (!p->is_on_front)
            chart_point(plot, p->memory, p->blur, POINT_RADIUS - 2,
                        compares_curves(r) ? palette_faded(palette_series(p->curve), 0.35)
                                           : COLOUR_GREY);
}

static void draw_fronts(const chart *plot, const sweep_results *r)
{
    for (const sweep_point *p = r->points, *before = p; p < points_end(r); p++) {
        if (!p->is_on_front)
            continue;
        rgba colour = palette_series(p->curve);
        if (before->curve == p->curve)
            chart_line(plot, before->memory, before->blur, p->memory, p->blur, colour);
        /* Each curve's points are smaller than the last one's, so that none hides another. */
        double larger = compares_curves(r) ? 2 - 2.0 * (double)MIN(p->curve, 3) : 0;
        chart_point(plot, p->memory, p->blur, POINT_RADIUS + larger, colour);
        before = p;
    }
}

static bool label_runs(chart *plot, const sweep_results *r, bool on_front, texsim_error *error)
{
    for (const sweep_point *p = r->points; p < points_end(r); p++) {
        if (p->is_on_front != on_front)
            continue;
        buffer text = {0};
        results_write_settings(&text, r->grid, p->run, NULL);
        char *label = buffer_take_text(&text, error);
        if (!label)
            return false;
        chart_label(plot, p->memory, p->blur, on_front ? COLOUR_INK : COLOUR_GREY, label);
        free(label);
    }
    return true;
}

static bool covers_any(const canvas_rect *taken, size_t count, canvas_rect box)
{
    for (const canvas_rect *other = taken; other < taken + count; other++)
        if (box.left < other->right && other->left < box.right && box.top < other->bottom &&
            other->top < box.bottom)
            return true;
    return false;
}

/* Fronts fall to the right, so the space left of a curve's first point is the emptiest. Unlike a
 * run's label, a curve's is never left out: it moves towards the middle until it is clear. */
static void label_curves(const chart *plot, const sweep_results *r)
{
    canvas_rect area = plot->plot.clip, taken[MOST_CURVES];
    for (const sweep_point *p = r->points; p < points_end(r); p++) {
        if (p > r->points && p[-1].curve == p->curve)
            continue;
        const char *name = r->curves.items[p->curve].name;
        canvas_point at = chart_place(plot, p->memory, p->blur);
        double width = canvas_text_width(name), gap = RING_RADIUS + POINT_RADIUS;
        double half = CANVAS_LINE_HEIGHT / 2,
               step = 2 * at.y > area.top + area.bottom ? -half : half;
        at.x += at.x - gap - width > area.left ? -gap - width : gap;
        at.y = MIN(at.y, area.bottom - half);
        for (;; at.y += step) {
            taken[p->curve] = (canvas_rect){at.x, at.y - half, at.x + width, at.y + half};
            if (!covers_any(taken, p->curve, taken[p->curve]))
                break;
        }
        canvas_text(&plot->page, at, CANVAS_LEFT, palette_series(p->curve), name);
    }
}

static void describe_answer(char text[LABEL_SIZE], const sweep_results *r, const sweep_curve *curve)
{
    const sweep_point *p = curve->cheapest;
    if (!p) {
        (void)snprintf(text, LABEL_SIZE, "never; at best %s mips short",
                       AS_NUMBER(curve->sharpest->blur));
        return;
    }
    (void)snprintf(text, LABEL_SIZE, "%s%s, and reads %s%s%s", r->at_least, AS_BYTES(p->memory),
                   r->at_least, AS_BYTES(results_read_in_all(r->grid, p->run, "read_bytes")),
                   grid_number(r->grid, p->run, "keeps_both") == 1 ? " (both forms resident)" : "");
}

static uint32_t answers_height(const sweep_results *r)
{
    return results_choose_runs(r) ? (uint32_t)(r->curves.count + 2) * ANSWER_LINE : 0;
}

/* The closing sentence of the text, so that the picture can be shared without it. */
static void draw_answers(const canvas *c, const sweep_results *r)
{
    char text[LABEL_SIZE];
    double y = CHART_HEIGHT + 0.75 * ANSWER_LINE, text_left = ANSWER_LEFT + 2.0 * RING_RADIUS;
    (void)snprintf(text, sizeof text, "The least memory that stays within %s mips on average",
                   AS_NUMBER(SHARP_MIPS));
    canvas_ring(c, (canvas_point){ANSWER_LEFT, y}, RING_RADIUS, 2, COLOUR_INK);
    canvas_text(c, (canvas_point){text_left, y}, CANVAS_LEFT, COLOUR_INK, text);
    double column = text_left;
    for (size_t i = 0; compares_curves(r) && i < r->curves.count; i++)
        column = fmax(column, text_left + canvas_text_width(r->curves.items[i].name) + ANSWER_GAP);
    for (size_t i = 0; i < r->curves.count; i++) {
        y += ANSWER_LINE;
        canvas_disc(c, (canvas_point){ANSWER_LEFT, y}, POINT_RADIUS, palette_series(i));
        canvas_text(c, (canvas_point){text_left, y}, CANVAS_LEFT, COLOUR_INK,
                    r->curves.items[i].name);
        describe_answer(text, r, &r->curves.items[i]);
        canvas_text(c, (canvas_point){column, y}, CANVAS_LEFT, COLOUR_MUTED, text);
    }
}

static void draw_target(chart *plot, const sweep_results *r)
{
    char text[LABEL_SIZE];
    chart_dashes(plot, plot->x.low, SHARP_MIPS, plot->x.high, SHARP_MIPS, COLOUR_GREY);
    for (size_t i = 0; i < r->curves.count; i++) {
        const sweep_point *p = r->curves.items[i].cheapest;
        if (p)
            canvas_ring(&plot->page, chart_place(plot, p->memory, p->blur), RING_RADIUS, 2,
                        COLOUR_INK);
    }
    (void)snprintf(text, sizeof text, "%s mips", AS_NUMBER(SHARP_MIPS));
    chart_legend(plot, CHART_KEY_DASHES, COLOUR_GREY, text);
}

static void draw_legend(chart *plot, const sweep_results *r)
{
    if (compares_curves(r)) {
        for (size_t i = 0; r->curves.count <= MOST_IN_LEGEND && i < r->curves.count; i++)
            chart_legend(plot, CHART_KEY_LINE, palette_series(i), r->curves.items[i].name);
        return;
    }
    chart_legend(plot, CHART_KEY_POINT, palette_series(0), "on the Pareto front");
    chart_legend(plot, CHART_KEY_POINT, COLOUR_GREY, "worse than another run");
}

static chart begin_chart(const canvas *c, const sweep_results *r)
{
    chart_axis memory = {.unit = TEXSIM_UNIT_BYTES};
    chart_axis blur = {.title = r->measure.axis,
                       .unit = TEXSIM_UNIT_RATIO,
                       .high = r->is_in_mips ? 1.5 * SHARP_MIPS : 0};
    double least = INFINITY;
    for (const sweep_point *p = r->points; p < points_end(r); p++) {
        least = MIN(least, p->memory);
        memory.high = MAX(memory.high, p->memory);
        blur.high = MAX(blur.high, ROOM_ABOVE * p->blur);
    }
    memory.logarithmic = least > 0 && memory.high >= WIDE_RANGE * least;
    memory.low = memory.logarithmic ? least : 0;
    memory.high *= memory.logarithmic ? 1 : ROOM_BESIDE;
    memory.title = r->at_least[0] ? "peak resident memory, at least: the scene is incomplete"
                                  : "peak resident memory";
    return chart_begin(c, (canvas_rect){0, 0, WIDTH, CHART_HEIGHT}, "Memory against blur", memory,
                       blur);
}

bool results_put_plot(const sweep_results *r, output_set *set, const char *name,
                      texsim_error *error)
{
    canvas c;
    if (!canvas_create(&c, WIDTH, CHART_HEIGHT + answers_height(r), error))
        return false;
    chart plot = begin_chart(&c, r);
    draw_legend(&plot, r);
    if (results_choose_runs(r)) {
        draw_target(&plot, r);
        draw_answers(&c, r);
    }
    draw_beaten(&plot, r);
    draw_fronts(&plot, r);
    bool ok = true;
    if (compares_curves(r))
        label_curves(&plot, r);
    else
        ok = label_runs(&plot, r, true, error) &&
             (r->grid->run_count > MOST_LABELS || label_runs(&plot, r, false, error));
    ok = ok && canvas_put(&c, set, name, error);
    canvas_free(&c);
    return ok;
}
