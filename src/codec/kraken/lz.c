/* The layout of an LZ chunk. */
#include "codec/kraken/lz.h"

#include "codec/kraken/array.h"

#include <string.h>

#define MIN_BODY 13
#define SEED_SIZE LZ_MIN_DISTANCE
/* A long array header starts below this, which leaves the values from it up for other uses. */
#define FIRST_MARKER 0x80
#define FIRST_INVALID_MARKER 0xC0

static bool read_distance_arrays(kraken_scratch *scratch, reader *in, lz_arrays *arrays,
                                 texsim_error *error)
{
    if (kraken_peek(in) >= FIRST_MARKER)
        arrays->scale = reader_u8(in) - FIRST_MARKER + 1u;
    if (!kraken_array_read(scratch, in, arrays->commands.size, &arrays->distance_codes, error))
        return false;
    if (arrays->scale < 2)
        return true;
    size_t count = arrays->distance_codes.size;
    if (!kraken_array_read(scratch, in, count, &arrays->remainders, error))
        return false;
    KRAKEN_REQUIRE(arrays->remainders.size == count, error, "some distances have no remainder");
    return true;
}

static bool read_arrays(kraken_scratch *scratch, reader *in, size_t chunk_size, lz_arrays *arrays,
                        texsim_error *error)
{
    uint8_t first = kraken_peek(in);
    KRAKEN_REQUIRE(first < FIRST_INVALID_MARKER, error, "the literals have an invalid header");
    if (first >= FIRST_MARKER)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "a chunk is in a variant of Kraken's layout that is not read");
    if (!kraken_array_read(scratch, in, chunk_size, &arrays->literals, error) ||
        !kraken_array_read(scratch, in, chunk_size, &arrays->commands, error) ||
        !read_distance_arrays(scratch, in, arrays, error) ||
        !kraken_array_read(scratch, in, chunk_size / 4, &arrays->length_codes, error))
        return false;
    arrays->side_bits = kraken_take_rest(in);
    return true;
}

bool lz_decode(kraken_scratch *scratch, byte_span body, bool delta, lz_output output,
               texsim_error *error)
{
    /* A body is smaller than its chunk, so the seed fits both. */
    KRAKEN_REQUIRE(body.size >= MIN_BODY, error, "an LZ chunk is too short");
    size_t chunk_size = (size_t)(output.end - output.start);
    reader in = reader_over(body);
    if (output.start == output.window) {
        memcpy(output.start, reader_take(&in, SEED_SIZE).data, SEED_SIZE);
        output.start += SEED_SIZE;
    }
    size_t used = scratch->used;
    lz_arrays arrays = {0};
    lz_lists lists;
    bool ok = read_arrays(scratch, &in, chunk_size, &arrays, error) &&
              lz_expand_lists(scratch, &arrays, &lists, error) &&
              lz_run_commands(scratch, &arrays, &lists, delta, output, error);
    kraken_scratch_release(scratch, used);
    return ok;
}
