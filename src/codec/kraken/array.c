/* An array's header, and the choice of its decoder. */
#include "codec/kraken/array.h"

#include "base/limits.h"

#include <string.h>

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
