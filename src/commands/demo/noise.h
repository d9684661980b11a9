/* Noise that repeats over the unit square, so that what is painted with it tiles. */
#ifndef COMMANDS_DEMO_NOISE_H
#define COMMANDS_DEMO_NOISE_H

#include "base/random.h"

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
