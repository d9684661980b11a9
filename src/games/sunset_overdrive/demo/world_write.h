/* Writing zones, models and materials, for the demo and the tests. Each appends one LZ4 asset. */
#ifndef GAMES_SUNSET_OVERDRIVE_DEMO_WORLD_WRITE_H
#define GAMES_SUNSET_OVERDRIVE_DEMO_WORLD_WRITE_H

#include "games/sunset_overdrive/format/material.h"
#include "games/sunset_overdrive/format/zone.h"

bool sunset_zone_write(const sunset_zone *zone, buffer *out, texsim_error *error);

/* One without a template's path is written as a template. */
bool sunset_material_write(const sunset_material *material, buffer *out, texsim_error *error);

/* A mesh in the shape of a box, within 127 m of its model's origin. */
typedef struct sunset_cuboid {
    const char *material;
    float min[3], max[3];
    float span; /* the metres that one unit of UV covers */
} sunset_cuboid;

bool sunset_model_write(const sunset_cuboid *meshes, uint32_t count, buffer *out,
                        texsim_error *error);

#endif
