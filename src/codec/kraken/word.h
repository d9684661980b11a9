/* Eight bytes at a time. Each of these is one instruction on common processors. */
#ifndef CODEC_KRAKEN_WORD_H
#define CODEC_KRAKEN_WORD_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define WORD_BYTES ((size_t)8)

static inline uint64_t word_load(const uint8_t *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

static inline void word_store(uint8_t *at, uint64_t word)
{
    memcpy(at, &word, sizeof word);
}

static inline uint64_t word_swap(uint64_t word)
{
#ifdef __GNUC__
    return __builtin_bswap64(word);
#else
    uint64_t swapped = 0;
    for (size_t i = 0; i < WORD_BYTES; i++, word >>= 8)
        swapped = swapped << 8 | (word & 0xFF);
    return swapped;
#endif
}

/* `word` is not 0. */
static inline unsigned word_leading_zeros(uint64_t word)
{
#ifdef __GNUC__
    return (unsigned)__builtin_clzll(word);
#else
    unsigned zeros = 0;
    for (; !(word >> 63); word <<= 1)
        zeros++;
    return zeros;
#endif
}

/* Rounded down; `word` is not 0. */
static inline unsigned word_log2(uint64_t word)
{
    return 63 - word_leading_zeros(word);
}

static inline uint64_t word_load_little(const uint8_t *at)
{
    const uint8_t one[WORD_BYTES] = {1};
    bool host_is_little = word_load(one) == 1;
    return host_is_little ? word_load(at) : word_swap(word_load(at));
}

static inline uint64_t word_load_big(const uint8_t *at)
{
    return word_swap(word_load_little(at));
}

#endif
