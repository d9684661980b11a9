/* Procedural textures for the demo. They tile, and a recipe always gives the same texels. */
#ifndef COMMANDS_DEMO_PAINT_H
#define COMMANDS_DEMO_PAINT_H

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

#endif
