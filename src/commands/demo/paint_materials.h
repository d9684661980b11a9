/* What each material looks like at a point. */
#ifndef COMMANDS_DEMO_PAINT_MATERIALS_H
#define COMMANDS_DEMO_PAINT_MATERIALS_H

#include "commands/demo/paint.h"

typedef struct paint_colour {
    float r, g, b; /* 0 to 255 */
} paint_colour;

typedef struct paint_point {
    paint_colour colour;
    float height, gloss; /* 0 to 1 */
} paint_point;

/* `u` and `v` run from 0 up to 1. */
paint_point paint_material_at(paint_material material, uint64_t seed, float u, float v);

#endif
