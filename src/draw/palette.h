/* The colours of every picture. The hues are Okabe and Ito's, which stay apart under each common
 * kind of colour blindness. page/report.css has the same ones. */
#ifndef DRAW_PALETTE_H
#define DRAW_PALETTE_H

#include "texture/image.h"

#define COLOUR_BLUE ((rgba){0, 114, 178, 255})
#define COLOUR_ORANGE ((rgba){230, 159, 0, 255})
#define COLOUR_GREEN ((rgba){0, 158, 115, 255})
#define COLOUR_VERMILION ((rgba){213, 94, 0, 255})
#define COLOUR_SKY ((rgba){86, 180, 233, 255})
#define COLOUR_PURPLE ((rgba){204, 121, 167, 255})

#define COLOUR_PAPER ((rgba){255, 255, 255, 255})
#define COLOUR_GRID ((rgba){228, 231, 235, 255})
#define COLOUR_FAINT ((rgba){214, 219, 224, 255})
#define COLOUR_GREY ((rgba){140, 150, 161, 255})
#define COLOUR_MUTED ((rgba){91, 101, 112, 255})
#define COLOUR_INK ((rgba){27, 33, 40, 255})

/* For series with no meaning of their own; the colours repeat after seven. */
static inline rgba palette_series(size_t index)
{
    const rgba colours[] = {COLOUR_BLUE, COLOUR_ORANGE, COLOUR_GREEN, COLOUR_VERMILION,
                            COLOUR_SKY,  COLOUR_PURPLE, COLOUR_INK};
    return colours[index % (sizeof colours / sizeof colours[0])];
}

static inline rgba palette_faded(rgba colour, double opacity)
{
    colour.a = (uint8_t)(colour.a * opacity);
    return colour;
}

#endif
