/* Seeded numbers that are the same on every machine, and the mixing function behind them. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

/* The finaliser of SplitMix64: a bijection in which each bit affects all the others. */
static inline uint64_t random_mix(uint64_t x)
{
    x = (x ^ (x >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94D049BB133111EB);
    return x ^ (x >> 31);
}

/* Initialise it with the seed: {42}. */
typedef struct rng {
    uint64_t state;
} rng;

static inline uint64_t random_bits(rng *r)
{
    r->state += UINT64_C(0x9E3779B97F4A7C15);
    return random_mix(r->state);
}

static inline uint32_t random_below(rng *r, uint32_t bound)
{
    return (uint32_t)(((random_bits(r) >> 32) * bound) >> 32);
}

/* From `low` up to, but not including, `high`. */
static inline double random_between(rng *r, double low, double high)
{
    return low + (high - low) * ((double)(random_bits(r) >> 11) * 0x1p-53);
}

#endif
