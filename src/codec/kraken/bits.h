/* Words and bit sequences, and the small codes read from them.
 *
 * Reading never leaves the range: past its end come zeros. The position keeps counting, so one
 * check after a group of reads (bits_overran, bits_meet) finds any that went too far. */
#ifndef CODEC_KRAKEN_BITS_H
#define CODEC_KRAKEN_BITS_H

#include "base/bytes.h"
#include "base/cpu.h"

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Eight bytes at a time. Each of these is one instruction on common processors. */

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

/* Bit sequences. */

/* A peek gives at least this many bits, and zeros after the last that it gives. */
#define BITS_PEEKED 57

typedef struct bit_sequence {
    byte_span range;
    size_t position; /* in bits */
    bool backward;   /* the order of the bytes, not of the bits in each */
} bit_sequence;

static inline bit_sequence bits_forward(byte_span range)
{
    return (bit_sequence){range, 0, false};
}

static inline bit_sequence bits_backward(byte_span range)
{
    return (bit_sequence){range, 0, true};
}

static inline size_t bits_bytes_used(const bit_sequence *s)
{
    return (s->position + 7) / 8;
}

static inline bool bits_overran(const bit_sequence *s)
{
    return bits_bytes_used(s) > s->range.size;
}

/* Whether two sequences from opposite ends of one range have used each byte once. */
static inline bool bits_meet(const bit_sequence *front, const bit_sequence *back)
{
    return bits_bytes_used(front) + bits_bytes_used(back) == front->range.size;
}

/* The bytes after those that a forward sequence has used. It has not overrun. */
static inline byte_span bits_rest(const bit_sequence *s)
{
    assert(!s->backward && !bits_overran(s));
    size_t used = bits_bytes_used(s);
    return (byte_span){s->range.data + used, s->range.size - used};
}

/* The next eight bytes, the first of them lowest. */
static inline uint64_t bits_next_bytes(const bit_sequence *s)
{
    const uint8_t *data = s->range.data;
    size_t size = s->range.size, at = s->position / 8;
    if (CPU_LIKELY(at + WORD_BYTES <= size))
        return s->backward ? word_load_big(data + size - at - WORD_BYTES)
                           : word_load_little(data + at);
    uint64_t word = 0;
    for (size_t i = size; i > at; i--)
        word = word << 8 | data[s->backward ? size - i : i - 1];
    return word;
}

/* Low-first order, that of Huffman lanes and tANS data: the next bit is bit 0. */
static inline uint64_t bits_peek_low(const bit_sequence *s)
{
    return bits_next_bytes(s) >> (s->position % 8);
}

static inline uint32_t bits_read_low(bit_sequence *s, unsigned count)
{
    uint64_t bits = bits_peek_low(s);
    s->position += count;
    return (uint32_t)(bits & ((UINT64_C(1) << count) - 1));
}

/* High-first order, that of everything else: the next bit is bit 63. */
static inline uint64_t bits_peek(const bit_sequence *s)
{
    return word_swap(bits_next_bytes(s)) << (s->position % 8);
}

/* `count` is 0 to 32. */
static inline uint32_t bits_read(bit_sequence *s, unsigned count)
{
    uint64_t bits = bits_peek(s);
    s->position += count;
    return (uint32_t)(bits >> 32 >> (32 - count));
}

/* A field with an implied leading one. `count` is 0 to 31. */
static inline uint32_t bits_read_lead(bit_sequence *s, unsigned count)
{
    uint64_t bits = UINT64_C(1) << 63 | bits_peek(s) >> 1;
    s->position += count;
    return (uint32_t)(bits >> (63 - count));
}

/* The zeros before the next one. Stops at 56, which is past what any caller accepts. */
static inline unsigned bits_read_unary(bit_sequence *s)
{
    unsigned zeros = word_leading_zeros(bits_peek(s) | UINT64_C(1) << (64 - BITS_PEEKED));
    s->position += zeros + 1;
    return zeros;
}

/* Truncated binary, for a value below `bound`, which is at least 2. */
static inline uint32_t bits_read_below(bit_sequence *s, uint32_t bound)
{
    assert(bound >= 2);
    unsigned short_bits = word_log2(bound - 1);
    uint32_t short_codes = (UINT32_C(2) << short_bits) - bound;
    uint32_t value = bits_read(s, short_bits);
    return value < short_codes ? value : 2 * value + bits_read(s, 1) - short_codes;
}

/* 0, 1, 2, 3, 4 stand for 0, -1, 1, -2, 2. */
static inline int32_t bits_signed(uint32_t value)
{
    return (int32_t)(value >> 1) ^ -(int32_t)(value & 1);
}

#endif
