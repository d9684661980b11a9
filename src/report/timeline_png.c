/* timeline.png: the charts over time, one under another. */
#include "draw/chart.h"
#include "draw/png.h"
#include "report/quantity.h"
#include "report/writers.h"

#include <math.h>
#include <stdio.h>

#define WIDTH 1600
#define PANEL_HEIGHT 290
#define HEADING_HEIGHT 52

typedef struct mark_style {
    mark kind;
    const char *label;
    rgba colour;
    bool lasts;
} mark_style;

#define MARK_STYLE_COUNT 4

static mark_style mark_style_at(size_t index)
{
    const mark_style styles[MARK_STYLE_COUNT] = {
        {MARK_MAP_LOAD, "map load", palette_faded(COLOUR_GREY, 0.35), true},
        {MARK_MENU, "menu", palette_faded(COLOUR_SKY, 0.3), true},
        {MARK_CUT, "cut", COLOUR_GREEN, false},
        {MARK_PRESSURE, "pressure step", COLOUR_PURPLE, false},
    };
    return styles[index];
}

static void draw_marks(const chart *ch, const timeline *t, mark_style style)
{
    const moment *moments = t->moments.items;
    size_t last = t->moments.count - 1;
    for (size_t i = 0; i <= last; i++) {
        if (!(moments[i].marks & style.kind))
            continue;
        double from = moments[i].start;
        while (style.lasts && i < last && moments[i].marks & style.kind)
            i++;
        if (style.kind == MARK_PRESSURE)
            chart_dashes(ch, from, ch->y.low, from, ch->y.high, style.colour);
        else
            chart_band(ch, from, moments[i].start, style.colour);
    }
}

/* As steps, since a counter holds its value until the next frame. */
static void draw_line(const chart *ch, const timeline *t, const panel_line *line)
{
    double time = t->moments.items[0].start, held = NAN;
    for (size_t i = 0; i < t->moments.count; i++) {
        extent now = timeline_extent(t, i, line->series);
        double next = t->moments.items[i].start;
        if (now.low == held && now.high == held && i + 1 < t->moments.count)
            continue;
        chart_line(ch, time, held, next, held, line->colour);
        if (!isnan(now.low))
            chart_line(ch, next, fmin(now.low, held), next, fmax(now.high, held), line->colour);
        time = next;
        held = now.high;
    }
}

static void label_line(chart *ch, const timeline *t, const panel *p, const panel_line *line)
{
    char text[128];
    double high = timeline_range(t, line->series).high;
    if (high > ch->y.high)
        (void)snprintf(text, sizeof text, "%s: up to %s, off the chart", line->label,
                       quantity_format(high, p->unit).text);
    else if (p->none_at > 0 && high >= p->none_at)
        (void)snprintf(text, sizeof text, "%s; %s is none", line->label, AS_NUMBER(p->none_at));
    else
        (void)snprintf(text, sizeof text, "%s", line->label);
    if (*text)
        chart_legend(ch, CHART_KEY_LINE, line->colour, text);
}

static void draw_limit(chart *ch, const panel_limit *limit, texsim_unit unit)
{
    char text[96];
    (void)snprintf(text, sizeof text, "%s %s", limit->label,
                   quantity_format(limit->value, unit).text);
    chart_dashes(ch, ch->x.low, limit->value, ch->x.high, limit->value, limit->colour);
    chart_legend(ch, CHART_KEY_DASHES, limit->colour, text);
}

static void fade_unmeasured(const chart *ch, const timeline *t, const texsim_options *options)
{
    rgba veil = palette_faded(COLOUR_PAPER, 0.7);
    if (options->from > t->start)
        chart_band(ch, t->start, options->from, veil);
    if (options->to < t->end)
        chart_band(ch, options->to, t->end, veil);
}

static void draw_panel(const canvas *c, canvas_rect frame, const results *r, const panel *p)
{
    const timeline *t = r->timeline;
    chart_axis x = {"time", TEXSIM_UNIT_SECONDS, t->start, t->end, .exact = true};
    chart_axis y = {NULL, p->unit, p->range.low, p->range.high, .exact = false};
    chart ch = chart_begin(c, frame, p->title, x, y);
    for (size_t i = 0; i < MARK_STYLE_COUNT; i++)
        draw_marks(&ch, t, mark_style_at(i));
    for (size_t i = 0; i < p->line_count; i++) {
        draw_line(&ch, t, &p->lines[i]);
        label_line(&ch, t, p, &p->lines[i]);
    }
    for (size_t i = 0; i < p->limit_count; i++)
        draw_limit(&ch, &p->limits[i], p->unit);
    fade_unmeasured(&ch, t, &r->summary->options);
}

static void draw_heading(const canvas *c, const results *r)
{
    unsigned marks = 0;
    for (size_t i = 0; i < r->timeline->moments.count; i++)
        marks |= r->timeline->moments.items[i].marks;
    chart heading = chart_heading(c, c->clip, r->summary->game);
    for (size_t i = 0; i < MARK_STYLE_COUNT; i++) {
        mark_style style = mark_style_at(i);
        chart_key line = style.kind == MARK_PRESSURE ? CHART_KEY_DASHES : CHART_KEY_LINE;
        if (marks & style.kind)
            chart_legend(&heading, style.lasts ? CHART_KEY_AREA : line, style.colour, style.label);
    }
    canvas_fill(c, (canvas_rect){0, HEADING_HEIGHT - 8, WIDTH, HEADING_HEIGHT - 7}, COLOUR_GREY);
}

bool timeline_png_make(const results *r, buffer *file, texsim_error *error)
{
    panel_list panels;
    panels_choose(r, &panels);
    canvas c;
    if (!canvas_create(&c, WIDTH, HEADING_HEIGHT + (uint32_t)panels.count * PANEL_HEIGHT, error))
        return false;
    draw_heading(&c, r);
    for (size_t i = 0; i < panels.count; i++) {
        double top = HEADING_HEIGHT + (double)i * PANEL_HEIGHT;
        draw_panel(&c, (canvas_rect){0, top, WIDTH, top + PANEL_HEIGHT}, r, &panels.items[i]);
    }
    bool ok = image_encode_png(&c.picture, file, error);
    canvas_free(&c);
    return ok;
}
