/* LZB16's sequences: a token, literals, and a match. */
#include "codec/kraken/decoder.h"

#include "base/array.h"

#include <string.h>

#define MIN_MATCH 4
#define NIBBLE_ESCAPE 15
#define FIRST_TWO_BYTE_EXTENSION 192
#define FAR_ESCAPE 0x7F

typedef struct match {
    size_t length, distance;
} match;

/* A field at its greatest value goes on in one or two more bytes. */
static size_t extended(reader *in, size_t field, size_t greatest)
{
    if (field < greatest)
        return field;
    size_t first = reader_u8(in);
    if (first < FIRST_TWO_BYTE_EXTENSION)
        return field + first;
    return field + 256 * (first - FIRST_TWO_BYTE_EXTENSION) + reader_u8(in);
}

static match read_match(reader *in, size_t nibble)
{
    if (nibble < NIBBLE_ESCAPE)
        return (match){MIN_MATCH + nibble, reader_u16(in)};
    size_t more = reader_u8(in);
    if (more > FAR_ESCAPE)
        return (match){MIN_MATCH + extended(in, more / 8 % 16, NIBBLE_ESCAPE), more % 8};
    size_t distance = reader_u16(in);
    return (match){MIN_MATCH + NIBBLE_ESCAPE + extended(in, more, FAR_ESCAPE), distance};
}

bool lzb16_decode(byte_span payload, uint8_t *out, size_t size, texsim_error *error)
{
    reader in = reader_over(payload);
    size_t written = 0;
    while (written < size) {
        size_t token = reader_u8(&in), count = extended(&in, token % 16, NIBBLE_ESCAPE);
        /* The encoder often overstates the last run. */
        byte_span literals = reader_take(&in, MIN(count, size - written));
        KRAKEN_REQUIRE(!in.failed, error, "the LZB16 data ends before its output");
        memcpy(out + written, literals.data, literals.size);
        written += literals.size;
        if (written == size)
            break;
        match m = read_match(&in, token / 16);
        KRAKEN_REQUIRE(!in.failed, error, "the LZB16 data ends before its output");
        KRAKEN_REQUIRE(m.distance >= 1 && m.distance <= written && m.length <= size - written,
                       error, "an LZB16 match lies outside the output");
        for (size_t end = written + m.length; written < end; written++)
            out[written] = out[written - m.distance];
    }
    KRAKEN_REQUIRE(reader_remaining(&in) == 0, error, "the LZB16 data goes on after its output");
    return true;
}
