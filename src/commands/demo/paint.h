/* Procedural textures for the demo. They tile, and a recipe always gives the same texels. */
#ifndef COMMANDS_DEMO_PAINT_H
#define COMMANDS_DEMO_PAINT_H

#include "base/random.h"
#include "texsim/scene.h"
#include "texture/texture.h"

typedef enum paint_material {
    PAINT_STONE, /* coursed masonry */
    PAINT_COBBLES,
    PAINT_BRICK,
    PAINT_PLASTER,
    PAINT_CONCRETE,
    PAINT_FACADE, /* a wall with windows */
    PAINT_ROOF,
    PAINT_WOOD, /* planks */
    PAINT_BARK,
    PAINT_METAL,
    PAINT_ASPHALT,
    PAINT_ROCK,
    PAINT_DIRT,
    PAINT_SAND,
    PAINT_GRASS,
    PAINT_LEAVES,
    PAINT_MATERIAL_COUNT
} paint_material;

/* The maps of one material and seed line up with each other. */
typedef enum paint_map { PAINT_ALBEDO, PAINT_NORMAL, PAINT_GLOSS } paint_map;

typedef struct paint_recipe {
    paint_material material;
    paint_map map;
    uint64_t seed; /* varies the pattern and the tint */
    uint32_t side; /* a power of two; another size shows the same pattern */
} paint_recipe;

/* Creates `picture`. */
bool paint_image(const paint_recipe *recipe, image *picture, texsim_error *error);

/* A whole mip chain in a format that pixel_encode takes. It replaces the content of `pixels`, which
 * `texture` points into; texture_mip_range cuts a low form from it. Allow 0.1 s for a side of 1024,
 * and paint on the pool. */
bool paint_texture(const paint_recipe *recipe, pixel_format format, buffer *pixels,
                   texture_info *texture, texsim_error *error);

/* The size of what paint_texture makes. */
texsim_texture_form paint_shape(uint32_t side, pixel_format format);

typedef struct paint_colour {
    float r, g, b; /* 0 to 255 */
} paint_colour;

typedef struct paint_point {
    paint_colour colour;
    float height, gloss; /* 0 to 1 */
} paint_point;

/* `u` and `v` run from 0 up to 1. */
paint_point paint_material_at(paint_material material, uint64_t seed, float u, float v);

/* Noise that repeats over the unit square, so that what is painted with it tiles. */

/* `u` and `v` run from 0 up to 1. Counts of cells are powers of two. Values run from 0 to 1. */

/* A value for each cell of a grid. */
static inline float noise_cell(uint64_t seed, uint32_t column, uint32_t row)
{
    return (float)(int32_t)(random_mix(seed + ((uint64_t)row << 32 | column)) >> 40) * 0x1p-24f;
}

/* The cells' values, blended. */
float noise_smooth(uint64_t seed, float u, float v, uint32_t columns, uint32_t rows);

/* Three such layers, each four times finer and weaker than the last. */
float noise_rough(uint64_t seed, float u, float v, uint32_t columns, uint32_t rows);

/* One of the irregular patches that cover the square. */
typedef struct noise_patch {
    float value;
    float edge; /* how far inside it the point is, in cells */
} noise_patch;

noise_patch noise_patches(uint64_t seed, float u, float v, uint32_t cells);

#endif
