/* Arrays: their headers, the choice of a decoder, and the codings that need no entropy table. */
#include "codec/kraken/decoder.h"

#include "base/limits.h"

#include <string.h>

/* Run-length arrays: a script with data bytes at its front and operations at its back. */

#define SET_RUN_VALUE 0x01
#define FIRST_LONG_RUN 0x09
#define FIRST_LONG_PAIR 0x10
#define FIRST_SHORT_PAIR 0x30

/* Copy some data bytes, then repeat the run value. */
typedef struct operation {
    size_t copied, repeated;
} operation;

static operation one_byte_operation(size_t code)
{
    return (operation){15 - code % 16, code / 16};
}

static operation two_byte_operation(size_t code, size_t before)
{
    size_t word = code << 8 | before;
    if (code < FIRST_LONG_RUN)
        return (operation){64 * (word - 0x01FF), 0};
    if (code < FIRST_LONG_PAIR)
        return (operation){0, 128 * (word - 0x08FF)};
    return (operation){(word - 0x1000) % 64, (word - 0x1000) / 64};
}

static bool run_script(byte_span script, uint8_t *out, size_t size, texsim_error *error)
{
    size_t front = 0, back = script.size, written = 0;
    uint8_t run_value = 0;
    while (front < back) {
        uint8_t code = script.data[--back];
        bool is_one_byte = code == 0 || code >= FIRST_SHORT_PAIR;
        KRAKEN_REQUIRE(is_one_byte || front < back, error, "a run-length operation is cut short");
        if (code == SET_RUN_VALUE) {
            run_value = script.data[front++];
            continue;
        }
        operation op =
            is_one_byte ? one_byte_operation(code) : two_byte_operation(code, script.data[--back]);
        KRAKEN_REQUIRE(op.copied <= back - front && op.copied + op.repeated <= size - written,
                       error, "a run-length operation overruns its data or its array");
        memcpy(out + written, script.data + front, op.copied);
        memset(out + written + op.copied, run_value, op.repeated);
        front += op.copied;
        written += op.copied + op.repeated;
    }
    KRAKEN_REQUIRE(written == size, error, "a run-length script does not fill its array");
    return true;
}

/* The start of the script is an array itself, and the rest follows that as it is. */
static bool decode_script(kraken_scratch *scratch, const kraken_array *array, byte_span *script,
                          texsim_error *error)
{
    reader in = reader_over(array->payload);
    kraken_array start;
    /* No encoder writes a script that is longer than its output; this is ample. */
    if (!kraken_array_open(&in, 2 * array->size + 64, &start, error))
        return false;
    byte_span rest = kraken_take_rest(&in);
    uint8_t *bytes = kraken_scratch_take(scratch, start.size + rest.size, error);
    if (!bytes || !kraken_array_decode(scratch, &start, bytes, error))
        return false;
    memcpy(bytes + start.size, rest.data, rest.size);
    *script = (byte_span){bytes, start.size + rest.size};
    return true;
}

static bool kraken_decode_run_length(kraken_scratch *scratch, const kraken_array *array,
                                     uint8_t *out, texsim_error *error)
{
    byte_span payload = array->payload;
    KRAKEN_REQUIRE(payload.size > 0, error, "a run-length array is empty");
    if (payload.size == 1) {
        memset(out, payload.data[0], array->size);
        return true;
    }
    byte_span script = {payload.data + 1, payload.size - 1};
    if (payload.data[0] != 0 && !decode_script(scratch, array, &script, error))
        return false;
    return run_script(script, out, array->size, error);
}

/* Arrays made of arrays: joined end to end, or woven from segments of several sources. */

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
        KRAKEN_REQUIRE(source->data && length <= source->size, error,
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

static bool kraken_decode_composite(kraken_scratch *scratch, const kraken_array *array,
                                    uint8_t *out, texsim_error *error)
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

/* An array's header, and the choice of its decoder. */

static size_t field(uint64_t header, unsigned first_bit, unsigned bit_count)
{
    return (size_t)(header >> first_bit) & (((size_t)1 << bit_count) - 1);
}

bool kraken_array_open(reader *in, size_t limit, kraken_array *array, texsim_error *error)
{
    uint8_t first = kraken_peek(in);
    bool is_short = first >> 7;
    size_t coding = field(first, 4, 3), size, payload_size;
    KRAKEN_REQUIRE(coding < KRAKEN_CODING_COUNT, error, "an array has the unknown type %zu",
                   coding);
    if (coding == KRAKEN_STORED) {
        uint64_t header = kraken_read_header(in, is_short ? 2 : 3);
        KRAKEN_REQUIRE(field(header, 18, 2) == 0, error, "an array has reserved bits set");
        size = payload_size = field(header, 0, is_short ? 12 : 18);
    } else if (is_short) {
        uint64_t header = kraken_read_header(in, 3);
        payload_size = field(header, 0, 10);
        size = payload_size + field(header, 10, 10) + 1;
    } else {
        uint64_t header = kraken_read_header(in, 5);
        payload_size = field(header, 0, 18);
        size = field(header, 18, 18) + 1;
        KRAKEN_REQUIRE(payload_size < size, error, "a coded array is no smaller than its content");
    }
    *array = (kraken_array){(kraken_coding)coding, size, reader_take(in, payload_size)};
    KRAKEN_REQUIRE(!in->failed, error, "an array runs past the end of what holds it");
    KRAKEN_REQUIRE(size <= limit, error, "an array has %zu bytes where at most %zu fit", size,
                   limit);
    return true;
}

bool kraken_array_decode(kraken_scratch *scratch, const kraken_array *array, uint8_t *out,
                         texsim_error *error)
{
    static kraken_array_decoder *const decoders[KRAKEN_CODING_COUNT] = {
        [KRAKEN_TANS] = kraken_decode_tans,
        [KRAKEN_HUFFMAN_3] = kraken_decode_huffman,
        [KRAKEN_RUN_LENGTH] = kraken_decode_run_length,
        [KRAKEN_HUFFMAN_6] = kraken_decode_huffman,
        [KRAKEN_COMPOSITE] = kraken_decode_composite,
    };
    if (array->coding == KRAKEN_STORED) {
        memcpy(out, array->payload.data, array->size);
        return true;
    }
    if (scratch->depth == LIMIT_NESTING)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "arrays are nested past the limit of %d",
                    LIMIT_NESTING);
    size_t used = scratch->used;
    scratch->depth++;
    bool ok = decoders[array->coding](scratch, array, out, error);
    scratch->depth--;
    kraken_scratch_release(scratch, used);
    return ok;
}

bool kraken_array_read(kraken_scratch *scratch, reader *in, size_t limit, byte_span *bytes,
                       texsim_error *error)
{
    kraken_array array;
    if (!kraken_array_open(in, limit, &array, error))
        return false;
    if (array.coding == KRAKEN_STORED) {
        *bytes = array.payload;
        return true;
    }
    uint8_t *out = kraken_scratch_take(scratch, array.size, error);
    *bytes = (byte_span){out, array.size};
    return out && kraken_array_decode(scratch, &array, out, error);
}
