/* A comparison's picture: stored size against decode speed, beside the time that each takes to
 * load. */
#include "commands/codecs/codecs.h"

#include "base/array.h"
#include "draw/chart.h"
#include "report/quantity.h"

#include <stdlib.h>

/* In pixels. */
enum { WIDTH = 1600, CHART_HEIGHT = 720, MARGIN = 24, FOOT_LINE = 34, GAP = 14 };
enum { POINT_RADIUS = 7, RING_RADIUS = 13, BAR_HEIGHT = 26, BAR_PITCH = 64, BAR_TEXT_ROOM = 280 };
/* These keep the points and their labels off the axes. */
#define SIZE_ROOM 1.02
#define RATE_ROOM 1.2

/* What is not compressed has no rate, and so no point. */
static chart begin_points(const canvas *page, const codec_comparison *c)
{
    chart_axis size = {.title = "stored size", .unit = TEXSIM_UNIT_BYTES, .low = INFINITY};
    chart_axis rate = {.title = "one thread decodes",
                       .unit = TEXSIM_UNIT_BYTES_PER_SECOND,
                       .low = NAN,
                       .logarithmic = true};
    for (const candidate *row = c->candidates; row < c->candidates + c->count; row++) {
        size.low = fmin(size.low, (double)row->stored_bytes / SIZE_ROOM);
        size.high = fmax(size.high, (double)row->stored_bytes * SIZE_ROOM);
        rate.low = fmin(rate.low, row->rate.median / RATE_ROOM);
        rate.high = fmax(rate.high, row->rate.median * RATE_ROOM);
    }
    rate.low = fmax(rate.low, 0);
    return chart_begin(page, (canvas_rect){0, 0, WIDTH / 2.0, CHART_HEIGHT},
                       "Size against decode speed", size, rate);
}

/* The best is labelled first, since a label that has no room is left out. */
static void draw_points(const canvas *page, const codec_comparison *c)
{
    chart plot = begin_points(page, c);
    for (size_t turn = 0; turn < c->count; turn++) {
        size_t i = (c->best + turn) % c->count;
        const candidate *row = &c->candidates[i];
        double size = (double)row->stored_bytes, rate = row->rate.median;
        if (isnan(rate))
            continue;
        chart_point(&plot, size, rate, POINT_RADIUS, palette_series(i));
        chart_label(&plot, size, rate, COLOUR_INK, i == SHIPPED ? "shipped" : row->name);
        if (i == c->best)
            canvas_ring(page, chart_place(&plot, size, rate), RING_RADIUS, 2, COLOUR_INK);
    }
}

static void draw_bars(const canvas *page, const codec_comparison *c)
{
    canvas_rect frame = {WIDTH / 2.0, 0, WIDTH, CHART_HEIGHT}, area = chart_plot_area(frame);
    chart_heading(page, frame, "Time to load every form, and stored size");
    double longest = 0, left = 0;
    for (const candidate *row = c->candidates; row < c->candidates + c->count; row++) {
        longest = fmax(longest, row->load_seconds);
        left = fmax(left, frame.left + MARGIN + canvas_text_width(row->name) + GAP);
    }
    double pitch = fmin(BAR_PITCH, (area.bottom - area.top) / (double)c->count);
    for (size_t i = 0; i < c->count; i++) {
        const candidate *row = &c->candidates[i];
        double y = area.top + pitch * ((double)i + 0.5);
        double right = left + (WIDTH - BAR_TEXT_ROOM - left) * row->load_seconds / longest;
        rgba ink = i == c->best ? COLOUR_INK : COLOUR_MUTED;
        canvas_text(page, (canvas_point){left - GAP, y}, CANVAS_RIGHT, ink, row->name);
        canvas_fill(page, (canvas_rect){left, y - BAR_HEIGHT / 2.0, right, y + BAR_HEIGHT / 2.0},
                    palette_series(i));
        canvas_text(page, (canvas_point){right + GAP, y}, CANVAS_LEFT, ink,
                    AS_SECONDS(row->load_seconds));
        canvas_text(page, (canvas_point){WIDTH - MARGIN, y}, CANVAS_RIGHT, ink,
                    AS_BYTES(row->stored_bytes));
    }
}

static void write_caveats(buffer *out, const codec_comparison *c)
{
    buffer_printf(out, "Rates are those of one %smachine. Times are modelled.",
                  c->disturbed ? "busy " : "");
    if (c->estimated_forms)
        buffer_printf(out, " The new sizes of %s of %s forms are estimated.",
                      AS_COUNT(c->estimated_forms), AS_COUNT(c->forms));
    if (texsim_incomplete_lowers_memory(&c->setup->scene->incomplete))
        buffer_text(out, " The scene is incomplete.");
}

/* The verdict and its caveats, so that the picture can be shared without the text. */
static bool draw_foot(const canvas *page, const codec_comparison *c, texsim_error *error)
{
    buffer verdict = {0}, caveats = {0};
    codecs_write_verdict(&verdict, c);
    write_caveats(&caveats, c);
    char *first = buffer_take_text(&verdict, error), *second = buffer_take_text(&caveats, error);
    bool ok = first && second;
    if (ok) {
        double y = CHART_HEIGHT + FOOT_LINE / 2.0;
        canvas_text(page, (canvas_point){MARGIN, y}, CANVAS_LEFT, COLOUR_INK, first);
        canvas_text(page, (canvas_point){MARGIN, y + FOOT_LINE}, CANVAS_LEFT, COLOUR_MUTED, second);
    }
    free(first);
    free(second);
    return ok;
}

bool codecs_put_plot(const codec_comparison *c, output_set *set, texsim_error *error)
{
    canvas page;
    if (!canvas_create(&page, WIDTH, CHART_HEIGHT + 2 * FOOT_LINE + GAP, error))
        return false;
    draw_points(&page, c);
    draw_bars(&page, c);
    bool ok = draw_foot(&page, c, error) && canvas_put(&page, set, "codecs.png", error);
    canvas_free(&page);
    return ok;
}
