/* What the files of the Kraken writer share. */
#ifndef SUPPORT_KRAKEN_WRITER_PARTS_H
#define SUPPORT_KRAKEN_WRITER_PARTS_H

#include "codec/kraken/bits.h"
#include "support/kraken_writer.h"

static inline void note_feature(kraken_writer *w, kraken_feature feature)
{
    w->features |= UINT64_C(1) << feature;
}

static inline bool one_in(kraken_writer *w, uint32_t chances)
{
    return random_below(&w->random, chances) == 0;
}

static inline byte_span span_part(byte_span bytes, size_t start, size_t size)
{
    return (byte_span){size ? bytes.data + start : NULL, size};
}

static inline bool is_one_value(byte_span bytes)
{
    return bytes.size > 0 && memcmp(bytes.data, bytes.data + 1, bytes.size - 1) == 0;
}

static inline void put_big_endian(buffer *out, uint64_t value, unsigned size)
{
    while (size-- > 0)
        buffer_u8(out, (uint8_t)(value >> (8 * size)));
}

/* Appends `from` and frees it. */
static inline void put_buffer(buffer *out, buffer *from)
{
    buffer_append(out, from->data, from->size);
    buffer_free(from);
}

/* Starts zeroed, or with `low_first` set. */
typedef struct bit_writer {
    bool low_first;
    size_t count;
    buffer bytes;
} bit_writer;

static inline void put_bits(bit_writer *b, uint64_t value, unsigned count)
{
    for (unsigned i = 0; i < count; i++, b->count++) {
        if (b->count % 8 == 0)
            buffer_u8(&b->bytes, 0);
        uint64_t bit = value >> (b->low_first ? i : count - 1 - i) & 1;
        size_t place = b->low_first ? b->count % 8 : 7 - b->count % 8;
        b->bytes.data[b->count / 8] |= (uint8_t)(bit << place);
    }
}

static inline void put_unary(bit_writer *b, unsigned zeros)
{
    put_bits(b, 1, zeros + 1);
}

/* All but the leading one. */
static inline void put_lead(bit_writer *b, uint64_t value)
{
    put_bits(b, value, word_log2(value));
}

/* Appends a two-ended region, and frees its front and back sequences. */
static inline void put_two_ended(buffer *out, bit_writer *front, bit_writer *back)
{
    put_buffer(out, &front->bytes);
    for (size_t i = back->bytes.size; i > 0; i--)
        buffer_u8(out, back->bytes.data[i - 1]);
    buffer_free(&back->bytes);
}

typedef enum array_header { ANY_HEADER, LONG_HEADER, NONZERO_HEADER } array_header;

/* `depth` is 1 for an array that is in no other. NONZERO_HEADER is for up to 4095 bytes. */
void put_array(kraken_writer *w, byte_span bytes, array_header header, int depth, buffer *out);

/* An array's payload; it stays empty if the coding cannot express these bytes. */
void put_huffman(kraken_writer *w, byte_span bytes, bool six_lanes, buffer *out);
void put_tans(kraken_writer *w, byte_span bytes, buffer *out);

#endif
