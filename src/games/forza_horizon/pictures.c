/* Draws the rings, and the ground that the pixel shader makes of them. */
#include "games/forza_horizon/pictures.h"

#include "base/array.h"
#include "texture/pixels.h"

#include <math.h>
#include <string.h>

/* The pixel shader's 20. Assumed: it scales the margin in half widths of the ring. */
#define FADE_STEEPNESS 20.0

/* Along a pixel's side, where it covers many texels. */
enum { MOST_SAMPLES = 8 };

/* Reads one ring, and keeps the block that it decoded last. */
typedef struct texel_reader {
    const shader_output *tiles;
    const shader_block *block;
    rgba texels[PIXEL_BLOCK_TEXELS];
} texel_reader;

static void decode_block(shader_block block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    uint64_t word = block.colours | (uint64_t)block.selectors << 32;
    uint8_t bytes[8];
    for (uint32_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
    pixel_decode_block(PIXEL_BC1, bytes, texels);
}

static rgba read_texel(texel_reader *r, grid_point texel)
{
    uint32_t x = (uint32_t)texel.x % RING_TEXELS, z = (uint32_t)texel.z % RING_TEXELS;
    size_t slot = clipmap_slot((grid_point){x / RING_TILE_TEXELS, z / RING_TILE_TEXELS});
    const shader_block *block =
        &r->tiles[slot].blocks[z / 4 % SHADER_BLOCKS][x / 4 % SHADER_BLOCKS];
    if (block != r->block)
        decode_block(*block, r->texels);
    r->block = block;
    return r->texels[z % 4 * 4 + x % 4];
}

static grid_point first_texel(const ring *r)
{
    return (grid_point){r->corner.x * RING_TILE_TEXELS, r->corner.z * RING_TILE_TEXELS};
}

static void draw_tile(const shader_output *tile, uint32_t column, uint32_t row, image *picture)
{
    for (uint32_t i = 0; i < SHADER_BLOCKS * SHADER_BLOCKS; i++) {
        rgba texels[PIXEL_BLOCK_TEXELS];
        decode_block(tile->blocks[i / SHADER_BLOCKS][i % SHADER_BLOCKS], texels);
        uint32_t x = column * RING_TILE_TEXELS + i % SHADER_BLOCKS * 4;
        uint32_t z = row * RING_TILE_TEXELS + i / SHADER_BLOCKS * 4;
        for (uint32_t line = 0; line < 4; line++)
            memcpy(image_at(picture, x, RING_TEXELS - 1 - (z + line)), &texels[line * 4],
                   4 * sizeof *texels);
    }
}

bool clipmap_draw_ring(const clipmap *ground, uint32_t number, image *picture, texsim_error *error)
{
    if (!image_create(picture, RING_TEXELS, RING_TEXELS, error))
        return false;
    const ring *r = &ground->rings[number];
    for (uint32_t row = 0; row < RING_TILES; row++) {
        for (uint32_t column = 0; column < RING_TILES; column++) {
            size_t slot = clipmap_slot((grid_point){r->corner.x + column, r->corner.z + row});
            if (!tile_set_has(&r->stale, column, row))
                draw_tile(&ground->tiles[number][slot], column, row, picture);
        }
    }
    return true;
}

/* A square of the ground, in texels of ring 0. It never crosses a tile's edge. */
typedef struct pixel {
    grid_point corner;
    int64_t side;
} pixel;

typedef struct view {
    const clipmap *ground;
    texel_reader readers[RING_COUNT];
} view;

/* Its south-west texel in a ring, modulo the ring's width. */
static grid_point texel_of(pixel p, uint32_t number)
{
    return (grid_point){(int64_t)(((uint64_t)p.corner.x >> number) % RING_TEXELS),
                        (int64_t)(((uint64_t)p.corner.z >> number) % RING_TEXELS)};
}

/* The first ring from `number` on that has the pixel; RING_COUNT if none. Assumed: a coarser ring
 * stands in for a stale tile. */
static uint32_t ring_holding(const view *v, pixel p, uint32_t number)
{
    for (; number < RING_COUNT; number++) {
        grid_point tile = grid_square_of(p.corner, (int64_t)RING_TILE_TEXELS << number);
        if (ring_is_valid(&v->ground->rings[number], tile))
            break;
    }
    return number;
}

/* From 0 to 1 over the outer twentieth of the way from the ring's centre to its edge. */
static double fade_of(const ring *r, pixel p)
{
    double texel = (double)(1 << r->number), half = RING_TEXELS / 2.0;
    grid_point first = first_texel(r);
    double x = ((double)p.corner.x + (double)p.side / 2) / texel - (double)first.x;
    double z = ((double)p.corner.z + (double)p.side / 2) / texel - (double)first.z;
    double margin = half - MAX(fabs(x - half), fabs(z - half));
    return MIN(MAX(1 - FADE_STEEPNESS * margin / half, 0), 1);
}

/* Adds a share of the mean of the ring's texels in the pixel. */
static void add_colour(view *v, uint32_t number, pixel p, double share, double colour[3])
{
    int64_t texels = MAX(p.side >> number, 1), samples = MIN(texels, MOST_SAMPLES);
    int64_t step = texels / samples;
    grid_point first = texel_of(p, number);
    uint32_t sum[3] = {0};
    for (int64_t z = 0; z < samples; z++) {
        for (int64_t x = 0; x < samples; x++) {
            rgba texel = read_texel(&v->readers[number],
                                    (grid_point){first.x + x * step, first.z + z * step});
            sum[0] += texel.r;
            sum[1] += texel.g;
            sum[2] += texel.b;
        }
    }
    for (uint32_t c = 0; c < 3; c++)
        colour[c] += share * sum[c] / (double)(samples * samples);
}

/* The shader fades to a ring's second mip. Assumed: that shows what the next ring does. */
static rgba shade_pixel(view *v, pixel p)
{
    uint32_t number = ring_holding(v, p, 0);
    if (number == RING_COUNT)
        return (rgba){0};
    double fade = fade_of(&v->ground->rings[number], p), colour[3] = {0};
    uint32_t next = fade > 0 ? ring_holding(v, p, number + 1) : RING_COUNT;
    if (next < RING_COUNT)
        add_colour(v, next, p, fade, colour);
    add_colour(v, number, p, next < RING_COUNT ? 1 - fade : 1, colour);
    return (rgba){(uint8_t)lrint(colour[0]), (uint8_t)lrint(colour[1]), (uint8_t)lrint(colour[2]),
                  255};
}

bool clipmap_draw_ground(const clipmap *ground, uint32_t number, image *picture,
                         texsim_error *error)
{
    if (!image_create(picture, GROUND_PICTURE_SIDE, GROUND_PICTURE_SIDE, error))
        return false;
    view v = {.ground = ground};
    for (uint32_t i = 0; i < RING_COUNT; i++)
        v.readers[i].tiles = ground->tiles[i];
    int64_t texel = INT64_C(1) << number, side = texel * RING_TEXELS / GROUND_PICTURE_SIDE;
    grid_point first = first_texel(&ground->rings[number]);
    for (uint32_t z = 0; z < GROUND_PICTURE_SIDE; z++) {
        for (uint32_t x = 0; x < GROUND_PICTURE_SIDE; x++) {
            pixel p = {{first.x * texel + x * side, first.z * texel + z * side}, side};
            *image_at(picture, x, GROUND_PICTURE_SIDE - 1 - z) = shade_pixel(&v, p);
        }
    }
    return true;
}
