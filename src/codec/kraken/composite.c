/* Arrays made of arrays: joined end to end, or woven from segments of several sources. */
#include "codec/kraken/array.h"
#include "codec/kraken/bits.h"

#define MIN_PAYLOAD 6
#define IS_MULTI_ARRAY 0x80
#define MAX_SOURCES 63
#define MAX_WIDTH 16
#define IS_PACKED 0x8000
#define LENGTH_BYTES_MASK 0x3FFF

static bool concatenate(kraken_scratch *scratch, reader *in, unsigned count, uint8_t *out,
                        size_t size, texsim_error *error)
{
    KRAKEN_REQUIRE(count >= 2, error, "a concatenation has fewer than two arrays");
    size_t written = 0;
    for (unsigned i = 0; i < count; i++) {
        kraken_array part;
        if (!kraken_array_open(in, size - written, &part, error) ||
            !kraken_array_decode(scratch, &part, out + written, error))
            return false;
        written += part.size;
    }
    KRAKEN_REQUIRE(written == size && reader_remaining(in) == 0, error,
                   "the parts of a concatenation do not add up to it");
    return true;
}

typedef struct multi_array {
    byte_span sources[1 + MAX_SOURCES]; /* what is left of each; empty at 0 and past the count */
    byte_span selectors;                /* one a segment, and a terminator */
    byte_span widths;                   /* of the segments' lengths, unless packed */
    bool packed;                        /* a selector has the width in its high half */
    byte_span length_bits;
} multi_array;

static bool read_sources(kraken_scratch *scratch, reader *in, unsigned count, size_t size,
                         multi_array *multi, texsim_error *error)
{
    KRAKEN_REQUIRE(count >= 2 && count <= MAX_SOURCES, error, "a multi-array has %u sources",
                   count);
    for (unsigned i = 1; i <= count; i++) {
        if (!kraken_array_read(scratch, in, size, &multi->sources[i], error))
            return false;
        size -= multi->sources[i].size;
    }
    KRAKEN_REQUIRE(size == 0, error, "the sources of a multi-array do not add up to it");
    return true;
}

static bool read_segments(kraken_scratch *scratch, reader *in, size_t size, multi_array *multi,
                          texsim_error *error)
{
    unsigned word = reader_u16(in);
    multi->packed = word & IS_PACKED;
    if (!kraken_array_read(scratch, in, size, &multi->selectors, error))
        return false;
    KRAKEN_REQUIRE(multi->selectors.size >= 2, error, "a multi-array has no segments");
    if (!multi->packed) {
        size_t count = multi->selectors.size - 1;
        if (!kraken_array_read(scratch, in, count, &multi->widths, error))
            return false;
        KRAKEN_REQUIRE(multi->widths.size == count, error, "a multi-array lacks some widths");
    }
    multi->length_bits = kraken_take_rest(in);
    KRAKEN_REQUIRE(multi->length_bits.size == (word & LENGTH_BYTES_MASK), error,
                   "the segment lengths of a multi-array do not end with it");
    return true;
}

/* The sources add up to `size`, so a segment that fits its source also fits `out`. */
static bool weave(multi_array *multi, uint8_t *out, size_t size, texsim_error *error)
{
    bit_sequence ends[2] = {bits_forward(multi->length_bits), bits_backward(multi->length_bits)};
    size_t count = multi->selectors.size - 1, written = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned selector = multi->selectors.data[i];
        unsigned number = multi->packed ? selector % 16 : selector;
        unsigned width = multi->packed ? selector / 16 : multi->widths.data[i];
        KRAKEN_REQUIRE(number <= MAX_SOURCES && width <= MAX_WIDTH, error,
                       "a segment of a multi-array has no such source or width");
        byte_span *source = &multi->sources[number];
        size_t length = bits_read_lead(&ends[i % 2], width);
        KRAKEN_REQUIRE(length <= source->size, error,
                       "a segment of a multi-array overruns its source");
        memcpy(out + written, source->data, length);
        *source = (byte_span){source->data + length, source->size - length};
        written += length;
    }
    unsigned terminator = multi->selectors.data[count];
    if (multi->packed) {
        bits_read(&ends[count % 2], terminator / 16);
        terminator %= 16;
    }
    KRAKEN_REQUIRE(terminator == 0 && written == size && bits_meet(&ends[0], &ends[1]), error,
                   "the segments of a multi-array do not end with it");
    return true;
}

bool kraken_decode_composite(kraken_scratch *scratch, const kraken_array *array, uint8_t *out,
                             texsim_error *error)
{
    KRAKEN_REQUIRE(array->payload.size >= MIN_PAYLOAD, error, "a composite array is too short");
    reader in = reader_over(array->payload);
    unsigned first = reader_u8(&in);
    if (!(first & IS_MULTI_ARRAY))
        return concatenate(scratch, &in, first, out, array->size, error);
    multi_array multi = {0};
    return read_sources(scratch, &in, first - IS_MULTI_ARRAY, array->size, &multi, error) &&
           read_segments(scratch, &in, array->size, &multi, error) &&
           weave(&multi, out, array->size, error);
}
