/* The Kraken writer's arrays: headers, run-length scripts and composites. */
#include "support/kraken_writer_parts.h"

#include "base/array.h"

enum { STORED, TANS, HUFFMAN_3, RUN_LENGTH, HUFFMAN_6, COMPOSITE, CODINGS };
enum { MAX_DEPTH = 3, MAX_SHORT_STORED = 4095, MAX_SOURCES = 5 };

/* `operations` is in the order of their running, which is the reverse of the script's. */
static void put_run(kraken_writer *w, buffer *operations, size_t copied, size_t repeated)
{
    enum { MOST_UNITS = 0x700 };
    for (size_t units; (units = MIN(copied / 64, MOST_UNITS)) > 0; copied -= 64 * units) {
        note_feature(w, USED_LONG_COPY);
        put_big_endian(operations, 0x01FF + units, 2);
    }
    size_t first = repeated % 128;
    if (copied <= 15 && first <= 15 && (first >= 3 || (copied == 15 && first == 0)))
        buffer_u8(operations, (uint8_t)(first * 16 + 15 - copied));
    else
        put_big_endian(operations, 0x1000 + first * 64 + copied, 2);
    if (repeated >= 128) {
        note_feature(w, USED_LONG_RUN);
        put_big_endian(operations, 0x08FF + repeated / 128, 2);
    }
}

static size_t run_at(byte_span bytes, size_t start)
{
    size_t end = start;
    while (end < bytes.size && bytes.data[end] == bytes.data[start])
        end++;
    return end - start;
}

static buffer make_script(kraken_writer *w, byte_span bytes)
{
    buffer script = {0}, operations = {0};
    uint8_t value = 0;
    for (size_t at = 0; at < bytes.size;) {
        size_t start = at;
        while (at < bytes.size && run_at(bytes, at) < 4)
            at++;
        size_t repeated = run_at(bytes, at);
        if (repeated > 0 && bytes.data[at] != value) {
            value = bytes.data[at];
            buffer_u8(&operations, 1);
            buffer_u8(&script, value);
        }
        buffer_append(&script, bytes.data + start, at - start);
        put_run(w, &operations, at - start, repeated);
        at += repeated;
    }
    put_two_ended(&script, &(bit_writer){0}, &(bit_writer){.bytes = operations});
    return script;
}

static void put_run_length(kraken_writer *w, byte_span bytes, int depth, buffer *out)
{
    if (is_one_value(bytes) && one_in(w, 2)) {
        note_feature(w, USED_RUN_FILL);
        buffer_u8(out, bytes.data[0]);
        return;
    }
    buffer script = make_script(w, bytes);
    size_t nested = 0;
    if (one_in(w, 2)) {
        note_feature(w, USED_NESTED_SCRIPT);
        nested = MIN(script.size - random_below(&w->random, 2), MAX_SHORT_STORED);
        put_array(w, span_part(buffer_span(&script), 0, nested), NONZERO_HEADER, depth + 1, out);
    } else {
        buffer_u8(out, 0);
    }
    buffer_append(out, script.data + nested, script.size - nested);
    buffer_free(&script);
}

static void put_concatenation(kraken_writer *w, byte_span bytes, int depth, buffer *out)
{
    note_feature(w, USED_CONCATENATION);
    size_t count = 2 + random_below(&w->random, 3);
    buffer_u8(out, (uint8_t)count);
    for (size_t i = 0; i < count; i++) {
        size_t start = bytes.size * i / count, end = bytes.size * (i + 1) / count;
        put_array(w, span_part(bytes, start, end - start), ANY_HEADER, depth + 1, out);
    }
}

static void put_owned_array(kraken_writer *w, buffer *bytes, int depth, buffer *out)
{
    put_array(w, buffer_span(bytes), ANY_HEADER, depth, out);
    buffer_free(bytes);
}

static void put_multi_array(kraken_writer *w, byte_span bytes, int depth, buffer *out)
{
    bool packed = one_in(w, 2);
    note_feature(w, packed ? USED_PACKED_MULTI_ARRAY : USED_MULTI_ARRAY);
    uint32_t count = 2 + random_below(&w->random, MAX_SOURCES - 1);
    buffer sources[MAX_SOURCES] = {0}, selectors = {0}, widths = {0};
    bit_writer ends[2] = {0};
    for (size_t at = 0, length; at < bytes.size; at += length) {
        length = 1 + random_below(&w->random, (uint32_t)bytes.size / 4 + 1);
        length = MIN(length, bytes.size - at);
        unsigned source = random_below(&w->random, count), width = word_log2(length);
        buffer_append(&sources[source], bytes.data + at, length);
        put_lead(&ends[selectors.size % 2], length);
        buffer_u8(&selectors, (uint8_t)(source + 1 + (packed ? 16 * width : 0)));
        if (!packed)
            buffer_u8(&widths, (uint8_t)width);
    }
    unsigned last_width = packed ? random_below(&w->random, 16) : 0;
    put_bits(&ends[selectors.size % 2], 0, last_width);
    buffer_u8(&selectors, (uint8_t)(16 * last_width));

    buffer_u8(out, (uint8_t)(0x80 | count));
    for (uint32_t i = 0; i < count; i++)
        put_owned_array(w, &sources[i], depth + 1, out);
    buffer_u16(out, (uint16_t)((packed ? 0x8000 : 0) + ends[0].bytes.size + ends[1].bytes.size));
    put_owned_array(w, &selectors, depth + 1, out);
    if (!packed)
        put_owned_array(w, &widths, depth + 1, out);
    put_two_ended(out, &ends[0], &ends[1]);
}

static buffer make_payload(kraken_writer *w, unsigned coding, byte_span bytes, int depth)
{
    buffer payload = {0};
    if (coding == TANS)
        put_tans(w, bytes, &payload);
    else if (coding == HUFFMAN_3 || coding == HUFFMAN_6)
        put_huffman(w, bytes, coding == HUFFMAN_6, &payload);
    else if (coding == RUN_LENGTH && depth < MAX_DEPTH)
        put_run_length(w, bytes, depth, &payload);
    else if (coding == COMPOSITE && depth < MAX_DEPTH)
        (one_in(w, 3) ? put_concatenation : put_multi_array)(w, bytes, depth, &payload);
    return payload;
}

static void put_stored(kraken_writer *w, byte_span bytes, bool prefer_short, buffer *out)
{
    bool is_short = prefer_short && bytes.size <= MAX_SHORT_STORED;
    if (is_short)
        note_feature(w, USED_SHORT_STORED_HEADER);
    put_big_endian(out, is_short ? 0x8000 | bytes.size : bytes.size, is_short ? 2 : 3);
    buffer_append(out, bytes.data, bytes.size);
}

void put_array(kraken_writer *w, byte_span bytes, array_header header, int depth, buffer *out)
{
    bool prefer_short = header == NONZERO_HEADER || (header == ANY_HEADER && one_in(w, 2));
    uint64_t coding = bytes.size ? random_below(&w->random, CODINGS) : STORED;
    uint64_t features = w->features;
    buffer payload = make_payload(w, (unsigned)coding, bytes, depth);
    if (payload.size == 0 || payload.size >= bytes.size) {
        w->features = features;
        buffer_free(&payload);
        put_stored(w, bytes, prefer_short, out);
        return;
    }
    size_t saved = bytes.size - payload.size - 1;
    if (prefer_short && payload.size < 1024 && saved < 1024) {
        note_feature(w, USED_SHORT_CODED_HEADER);
        put_big_endian(out, (8 | coding) << 20 | saved << 10 | payload.size, 3);
    } else {
        put_big_endian(out, coding << 36 | (uint64_t)(bytes.size - 1) << 18 | payload.size, 5);
    }
    put_buffer(out, &payload);
}
