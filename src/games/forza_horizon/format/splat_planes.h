/* The planes of weight blocks in a splat tile, as the reader and the writer both see them. */
#ifndef GAMES_FORZA_HORIZON_FORMAT_SPLAT_PLANES_H
#define GAMES_FORZA_HORIZON_FORMAT_SPLAT_PLANES_H

#include "base/reader.h"

enum {
    SPLAT_PLANE_CHANNELS = 3,
    SPLAT_BLOCK_TEXELS = 16,
    SPLAT_SINGLE_BYTES = 6,
    SPLAT_BC1_BYTES = 8,
    /* The first byte of a block in a plane of several channels, and what may follow an escape. */
    SPLAT_MARK_EMPTY = 0,
    SPLAT_MARK_ESCAPE = 1,
    SPLAT_MARK_SINGLES = 2
};

/* A block's weights, by position in the plane. */
typedef struct splat_block {
    float weights[SPLAT_PLANE_CHANNELS][SPLAT_BLOCK_TEXELS];
} splat_block;

/* With one, two or four layers, the last one's weight is implied. */
static inline uint32_t splat_stored_channels(size_t layers)
{
    return (uint32_t)(layers <= 2 || layers == 4 ? layers - 1 : layers);
}

/* Green, red and blue hold a plane's first, second and third layer. Assumed: three single blocks
 * stand for red, green and blue in turn, and so follow the same rule. */
static inline uint32_t splat_position_of_colour(uint32_t red_green_or_blue)
{
    return red_green_or_blue == 2 ? 2 : 1 - red_green_or_blue;
}

/* Where a block's first texel lies in a square of weights. */
static inline size_t splat_block_corner(uint32_t side, uint32_t block)
{
    return (size_t)(block / (side / 4)) * 4 * side + block % (side / 4) * 4;
}

/* Takes one block of a plane, without its markers. Its size tells its form. */
bool splat_take_block(reader *r, uint32_t channels, byte_span *block);
/* Of a block that is not empty. */
void splat_decode_block(byte_span block, splat_block *decoded);

#endif
