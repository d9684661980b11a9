/* Writing LZB16, by searching every distance. */
#include "support/kraken_writer_parts.h"

#include "base/array.h"
#include "support/test.h"

enum { MIN_MATCH = 4, NIBBLE_ESCAPE = 15, FAR_ESCAPE = 127, MAX_NEAR = 7, ONE_BYTE_VALUES = 192 };

typedef struct match {
    size_t length, distance;
} match;

static match longest_match(byte_span content, size_t at)
{
    match best = {0};
    for (size_t distance = 1; distance <= at; distance++) {
        size_t end = at;
        while (end < content.size && content.data[end] == content.data[end - distance])
            end++;
        if (end - at > best.length)
            best = (match){end - at, distance};
    }
    return best;
}

static void put_extension(buffer *out, size_t value, size_t greatest)
{
    if (value < greatest)
        return;
    value -= greatest;
    if (value < ONE_BYTE_VALUES)
        buffer_u8(out, (uint8_t)value);
    else
        put_big_endian(out, ONE_BYTE_VALUES * 256 + value, 2);
}

static void put_literals(buffer *out, size_t match_nibble, byte_span literals)
{
    buffer_u8(out, (uint8_t)(match_nibble << 4 | MIN(literals.size, NIBBLE_ESCAPE)));
    put_extension(out, literals.size, NIBBLE_ESCAPE);
    buffer_append(out, literals.data, literals.size);
}

static void put_sequence(buffer *out, byte_span literals, match m)
{
    size_t extra = m.length - MIN_MATCH;
    bool is_near = m.distance <= MAX_NEAR;
    put_literals(out, is_near ? NIBBLE_ESCAPE : MIN(extra, NIBBLE_ESCAPE), literals);
    if (is_near) {
        buffer_u8(out, (uint8_t)(0x80 | MIN(extra, NIBBLE_ESCAPE) << 3 | m.distance));
        put_extension(out, extra, NIBBLE_ESCAPE);
        return;
    }
    if (extra >= NIBBLE_ESCAPE)
        buffer_u8(out, (uint8_t)MIN(extra - NIBBLE_ESCAPE, FAR_ESCAPE));
    buffer_u16(out, (uint16_t)m.distance);
    put_extension(out, extra, NIBBLE_ESCAPE + FAR_ESCAPE);
}

void lzb16_write(byte_span content, buffer *out)
{
    buffer payload = {0};
    size_t done = 0;
    for (size_t at = 0; at < content.size;) {
        match m = longest_match(content, at);
        if (m.length < MIN_MATCH) {
            at++;
            continue;
        }
        put_sequence(&payload, span_part(content, done, at - done), m);
        done = at += m.length;
    }
    if (done < content.size)
        put_literals(&payload, 0, span_part(content, done, content.size - done));
    assert_true(payload.size < content.size);
    put_big_endian(out, 0x8C02, 2);
    put_big_endian(out, payload.size - 1, 2);
    put_buffer(out, &payload);
}
