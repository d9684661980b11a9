/* The pictures' one font, DejaVu Sans, at its one size. */
#ifndef DRAW_FONT_H
#define DRAW_FONT_H

#include <stdint.h>

#define FONT_GLYPH_SIDE 64 /* pixels; a larger glyph is cut */

/* The bytes of the TrueType file, from cmake/Font.cmake. */
extern const unsigned char font_file[];

typedef struct glyph {
    /* Pixels from the start of the line, and from the middle of its capitals. */
    int left, top;
    int width, height;
    uint8_t coverage[FONT_GLYPH_SIDE][FONT_GLYPH_SIDE];
} glyph;

typedef void glyph_painter(void *context, const glyph *g);

/* Lays out a line of UTF-8, and returns its width in pixels. `paint` may be NULL, to measure. A
 * character that the font lacks is a question mark. */
double font_set_line(const char *text, glyph_painter *paint, void *context);

#endif
