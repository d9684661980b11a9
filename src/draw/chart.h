/* A chart on a canvas: axes with round ticks and units, marks placed by value, and a legend.
 *
 *     chart plot = chart_begin(&c, c.clip, "Memory against blur", x_axis, y_axis);
 *     chart_point(&plot, x, y, 5, COLOUR_BLUE);
 *     chart_legend(&plot, CHART_KEY_POINT, COLOUR_BLUE, "a run");
 */
#ifndef DRAW_CHART_H
#define DRAW_CHART_H

#include "draw/canvas.h"
#include "texsim/summary.h"

typedef struct chart_axis {
    const char *title; /* the unit is added: "resident (MiB)"; may be NULL */
    texsim_unit unit;  /* metres are TEXSIM_UNIT_RATIO, with "(m)" in the title */
    double low, high;  /* of the data; the axis reaches to the round values outside them */
    bool exact;        /* it ends at `low` and `high` instead */
    bool reversed;     /* values grow leftwards or downwards */
    bool logarithmic;  /* ticks are powers of two; ignored unless 0 < low <= high */
} chart_axis;

#define MOST_LABELS 24

typedef struct chart {
    canvas page;     /* for the margins */
    canvas plot;     /* clipped to the area inside the axes */
    chart_axis x, y; /* with their ends as drawn */
    canvas_point next_key;
    canvas_rect labels[MOST_LABELS];
    size_t label_count;
} chart;

/* Draws the title, grid and axes in `frame`. The title and the legend share the top line, and the
 * title of the Y axis is under them. */
chart chart_begin(const canvas *c, canvas_rect frame, const char *title, chart_axis x,
                  chart_axis y);
/* A view from above that holds `area`: X and Z, with metres of the same length along both. */
chart chart_begin_map(const canvas *c, canvas_rect frame, const char *title, texsim_box area);
/* Only the title, for a legend that several charts share. */
chart chart_heading(const canvas *c, canvas_rect frame, const char *title);
/* The part of `frame` that will be inside the axes. */
canvas_rect chart_plot_area(canvas_rect frame);

canvas_point chart_place(const chart *ch, double x, double y);

void chart_line(const chart *ch, double x0, double y0, double x1, double y1, rgba colour);
void chart_dashes(const chart *ch, double x0, double y0, double x1, double y1, rgba colour);
/* Whole, even on an axis; left out if its centre is beyond one. */
void chart_point(const chart *ch, double x, double y, double radius, rgba colour);
/* Beside a point, on the side that has room; left out if it would cover an earlier one. */
void chart_label(chart *ch, double x, double y, rgba colour, const char *text);
/* Shades the full height between two values of X, at least a line wide. */
void chart_band(const chart *ch, double x0, double x1, rgba colour);

typedef enum chart_key {
    CHART_KEY_LINE,
    CHART_KEY_DASHES,
    CHART_KEY_POINT,
    CHART_KEY_RING,
    CHART_KEY_AREA
} chart_key;

/* Adds an entry after the last, going on to a second line when the first is full. */
void chart_legend(chart *ch, chart_key key, rgba colour, const char *text);

#endif
