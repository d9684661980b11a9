/* Anti-aliased drawing on an opaque picture, in pixels from its top left corner.
 *
 * Any coordinates are safe: shapes are clipped, and one with a coordinate that is not finite is
 * left out. A colour's alpha is its opacity. */
#ifndef DRAW_CANVAS_H
#define DRAW_CANVAS_H

#include "draw/palette.h"
#include "io/output.h"

/* The distance between lines of text. */
#define CANVAS_LINE_HEIGHT 26.0

typedef struct canvas_point {
    double x, y;
} canvas_point;

typedef struct canvas_rect {
    double left, top, right, bottom;
} canvas_rect;

typedef struct canvas {
    image picture;
    canvas_rect clip; /* at first, the whole picture */
} canvas;

typedef enum canvas_align { CANVAS_LEFT, CANVAS_CENTRE, CANVAS_RIGHT } canvas_align;

/* Filled with COLOUR_PAPER. Text suits a width of 1,200 to 1,800 pixels. */
bool canvas_create(canvas *c, uint32_t width, uint32_t height, texsim_error *error);
void canvas_free(canvas *c);
/* Adds the picture to a set of outputs as a PNG. */
bool canvas_put(const canvas *c, output_set *set, const char *name, texsim_error *error);

/* A copy that draws on the same pixels, only within `clip`. It is not freed. */
canvas canvas_within(const canvas *c, canvas_rect clip);

void canvas_fill(const canvas *c, canvas_rect rect, rgba colour);
void canvas_line(const canvas *c, canvas_point from, canvas_point to, double width, rgba colour);
void canvas_dashes(const canvas *c, canvas_point from, canvas_point to, double width, rgba colour);
void canvas_disc(const canvas *c, canvas_point centre, double radius, rgba colour);
void canvas_ring(const canvas *c, canvas_point centre, double radius, double width, rgba colour);

/* One line, with its middle at the height of `at`. A character that the font lacks is '?'. */
void canvas_text(const canvas *c, canvas_point at, canvas_align align, rgba colour,
                 const char *text);
double canvas_text_width(const char *text);

#endif
