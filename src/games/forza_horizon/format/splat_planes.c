/* Decodes the weights of a splat tile. */
#include "games/forza_horizon/format/splat_planes.h"

#include "base/array.h"
#include "games/forza_horizon/format/splat.h"

#include <string.h>

bool splat_take_block(reader *r, uint32_t channels, byte_span *block)
{
    reader ahead = *r;
    size_t size = SPLAT_BC1_BYTES;
    uint8_t first = reader_u8(&ahead);
    if (channels == 1) {
        size = SPLAT_SINGLE_BYTES;
    } else if (first == SPLAT_MARK_EMPTY) {
        reader_skip(r, 1);
        size = 0;
    } else if (first == SPLAT_MARK_ESCAPE) {
        uint8_t second = reader_u8(&ahead);
        if (second > SPLAT_MARK_SINGLES)
            return false;
        reader_skip(r, second == SPLAT_MARK_SINGLES ? 2 : 1);
        if (second == SPLAT_MARK_SINGLES)
            size = (size_t)SPLAT_PLANE_CHANNELS * SPLAT_SINGLE_BYTES;
    }
    *block = reader_take(r, size);
    return !r->failed;
}

static void select_values(float e0, float e1, bool has_four, uint32_t selectors, float *weights)
{
    const float values[4] = {e0, e1, has_four ? (2 * e0 + e1) / 3 : (e0 + e1) / 2,
                             has_four ? (e0 + 2 * e1) / 3 : 0};
    for (uint32_t k = 0; k < SPLAT_BLOCK_TEXELS; k++)
        weights[k] = values[selectors >> 2 * k & 3];
}

/* Assumed: selectors are in BC1's order, and give four values whichever endpoint is larger. */
static void decode_single(reader *r, float *weights)
{
    float e0 = (float)reader_u8(r) / 255;
    float e1 = (float)reader_u8(r) / 255;
    select_values(e0, e1, true, reader_u32(r), weights);
}

/* Assumed: BC1's three-colour mode applies, and a field is divided by its largest value. */
static void decode_bc1(reader *r, splat_block *decoded)
{
    static const uint32_t shifts[3] = {11, 5, 0}, largest[3] = {31, 63, 31};
    uint32_t c0 = reader_u16(r);
    uint32_t c1 = reader_u16(r);
    uint32_t selectors = reader_u32(r);
    for (uint32_t c = 0; c < 3; c++)
        select_values((float)(c0 >> shifts[c] & largest[c]) / (float)largest[c],
                      (float)(c1 >> shifts[c] & largest[c]) / (float)largest[c], c0 > c1, selectors,
                      decoded->weights[splat_position_of_colour(c)]);
}

void splat_decode_block(byte_span block, splat_block *decoded)
{
    reader r = reader_over(block);
    if (block.size == SPLAT_SINGLE_BYTES) {
        decode_single(&r, decoded->weights[0]);
    } else if (block.size == SPLAT_BC1_BYTES) {
        decode_bc1(&r, decoded);
    } else {
        for (uint32_t c = 0; c < SPLAT_PLANE_CHANNELS; c++)
            decode_single(&r, decoded->weights[splat_position_of_colour(c)]);
    }
}

static void decode_plane(reader *r, uint32_t channels, uint32_t side, float *weights)
{
    size_t area = (size_t)side * side;
    memset(weights, 0, channels * area * sizeof *weights); /* assumed of an empty block */
    for (uint32_t b = 0; b < area / SPLAT_BLOCK_TEXELS; b++) {
        byte_span block;
        if (!splat_take_block(r, channels, &block) || block.size == 0)
            continue;
        splat_block decoded = {0};
        splat_decode_block(block, &decoded);
        float *corner = weights + splat_block_corner(side, b);
        for (size_t c = 0; c < channels; c++)
            for (size_t row = 0; row < 4; row++)
                memcpy(corner + c * area + row * side, &decoded.weights[c][row * 4],
                       4 * sizeof *weights);
    }
}

/* The layer after the stored ones has what they leave of 1. */
static void imply_last(uint32_t stored, size_t area, float *weights)
{
    for (size_t i = 0; i < area; i++) {
        float rest = 1;
        for (uint32_t c = 0; c < stored; c++)
            rest -= weights[c * area + i];
        weights[stored * area + i] = MAX(rest, 0);
    }
}

void splat_tile_weights(const splat_tile *tile, float *weights)
{
    reader r = reader_over(tile->planes);
    size_t area = (size_t)tile->side * tile->side;
    uint32_t stored = splat_stored_channels(tile->layers.size);
    for (uint32_t first = 0; first < stored; first += SPLAT_PLANE_CHANNELS)
        decode_plane(&r, MIN(stored - first, SPLAT_PLANE_CHANNELS), tile->side,
                     weights + first * area);
    if (stored < tile->layers.size)
        imply_last(stored, area, weights);
}
