/* The decoder of each block format, behind pixel_decode_block. */
#ifndef TEXTURE_BLOCKS_H
#define TEXTURE_BLOCKS_H

#include "texture/pixels.h"

#include <math.h>

typedef void pixel_block_decoder(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS]);

pixel_block_decoder bc1_decode, bc2_decode, bc2_decode_premultiplied, bc3_decode,
    bc3_decode_premultiplied, bc3_decode_red_in_alpha, bc4_decode, bc4_decode_signed, bc5_decode,
    bc5_decode_signed, bc6h_decode, bc6h_decode_signed, bc7_decode;

/* A little-endian number of up to 8 bytes. */
static inline uint64_t pixel_load(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << (8 * i);
    return value;
}

/* The level from 0 to 255 that is nearest to `part` / `whole`. */
static inline uint8_t pixel_level(uint32_t part, uint32_t whole)
{
    return (uint8_t)((part * 255 + whole / 2) / whole);
}

/* What is no number is 0. */
static inline uint8_t pixel_level_of_float(float value)
{
    return value >= 1 ? 255 : value > 0 ? (uint8_t)lroundf(value * 255) : 0;
}

#endif
