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
    kraken_scratch_force_portable(scratch);
    do {
        packed_stream piece = decompress_split(&rest, 1);
        if (!kraken_decode(scratch, &piece, out, (size_t)piece.size, &error))
            return false;
        out += piece.size;
    } while (rest.size > 0);
    return true;
}

FUZZ_TARGET(kraken)
{
    reader r = reader_over(input);
    size_t size = reader_u32(&r) % (MOST_BYTES + 1);
    packed_stream stream = {COMPRESSION_KRAKEN, reader_take(&r, reader_remaining(&r)), size, 0};
    if (!reader_check(&r, "the size", error))
        return false;

    kraken_scratch *scratch = kraken_scratch_create(error);
    uint8_t *whole = array_new(size, 1, error), *pieces = array_new(size, 1, error);
    bool ok = scratch && whole && pieces;
    if (ok) {
        ok = kraken_decode(scratch, &stream, whole, size, error);
        if (decode_pieces(scratch, stream, pieces) != ok ||
            (ok && memcmp(whole, pieces, size) != 0))
            abort();
    }
    free(scratch);
    free(whole);
    free(pieces);
    return ok;
}
