/* A Kraken or LZB16 stream, after its decoded size in four little-endian bytes. */
#include "base/array.h"
#include "base/error.h"
#include "base/reader.h"
#include "codec/kraken/kraken.h"
#include "support/damage.h"

#include <stdlib.h>
#include <string.h>

/* Enough for matches across blocks; more would only be slower. */
#define MOST_BYTES (3 * KRAKEN_BLOCK_SIZE)

FUZZ_TARGET(kraken);

/* The other way to the same bytes: the portable code, a piece at a time. */
static bool decode_pieces(kraken_scratch *scratch, packed_stream rest, uint8_t *out)
{
    texsim_error error;
    do {
        packed_stream piece = decompress_split(&rest, 1);
        if (!kraken_decode(scratch, &piece, out, (size_t)piece.size, &error))
            return false;
        out += piece.size;
    } while (rest.size > 0);
    return true;
}

/* Kept from one input to the next, as a worker's are; making them would take most of the time. */
static kraken_scratch *native, *portable;

static bool make_scratch(texsim_error *error)
{
    if (!native)
        native = kraken_scratch_create(error);
    if (!portable && (portable = kraken_scratch_create(error)) != NULL)
        kraken_scratch_force_portable(portable);
    return native && portable;
}

FUZZ_TARGET(kraken)
{
    reader r = reader_over(input);
    size_t size = reader_u32(&r) % (MOST_BYTES + 1);
    packed_stream stream = {COMPRESSION_KRAKEN, reader_take(&r, reader_remaining(&r)), size, 0};
    if (!reader_check(&r, "the size", error) || !make_scratch(error))
        return false;

    uint8_t *whole = array_new(size, 1, error), *pieces = array_new(size, 1, error);
    bool ok = whole && pieces;
    if (ok) {
        ok = kraken_decode(native, &stream, whole, size, error);
        if (decode_pieces(portable, stream, pieces) != ok ||
            (ok && memcmp(whole, pieces, size) != 0))
            abort();
    }
    free(whole);
    free(pieces);
    return ok;
}
