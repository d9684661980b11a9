/* What BC6H and BC7 share: a block's bits, its partitions into subsets, and its indices. */
#ifndef TEXTURE_PIXELS_BPTC_H
#define TEXTURE_PIXELS_BPTC_H

#include "texture/pixels_blocks.h"

#define BPTC_WEIGHT_ONE 64

/* The bits of a block that are still unread, lowest first. */
typedef struct bptc_bits {
    uint64_t low, high;
} bptc_bits;

static inline bptc_bits bptc_open(const uint8_t *block)
{
    return (bptc_bits){pixel_load(block, 8), pixel_load(block + 8, 8)};
}

/* From 0 to 31 bits. */
static inline uint32_t bptc_take(bptc_bits *bits, unsigned count)
{
    uint32_t value = (uint32_t)bits->low & ((1u << count) - 1);
    bits->low = bits->low >> count | bits->high << 1 << (63 - count);
    bits->high >>= count;
    return value;
}

typedef struct bptc_partition {
    unsigned subsets; /* 1 to 3 */
    unsigned shape;   /* below 64 */
} bptc_partition;

unsigned bptc_subset(bptc_partition partition, unsigned texel);

/* Reads sixteen indices of 2 to 4 bits, as weights of the second endpoint. */
void bptc_take_weights(bptc_bits *bits, bptc_partition partition, unsigned index_bits,
                       uint8_t weights[PIXEL_BLOCK_TEXELS]);

static inline int32_t bptc_mix(int32_t first, int32_t second, int32_t weight)
{
    return (first * (BPTC_WEIGHT_ONE - weight) + second * weight + BPTC_WEIGHT_ONE / 2) >> 6;
}

#endif
