/* The Kraken writer's blocks and LZ chunks. */
#include "support/kraken_writer_parts.h"

#include "base/array.h"
#include "codec/kraken/kraken.h"
#include "games/elden_ring/format/dcx_write.h"
#include "support/test.h"

#include <stdlib.h>

enum { HASH_SIZE = 1 << 14, MIN_DISTANCE = 8, MIN_BODY = 13, FAR_BASE = 8322816 };

/* Positions are in `content`. */
typedef struct history {
    const uint8_t *content;
    size_t window;
    size_t *last_seen; /* by the hash of four bytes */
} history;

typedef struct lz_parts {
    bool delta;
    uint32_t scale;
    size_t recent[4]; /* the last is the new distance on offer */
    buffer literals, commands, distance_codes, remainders, length_codes;
    ARRAY(size_t) distance_bits, escapes; /* each under a leading one */
} lz_parts;

static void add_length(kraken_writer *w, lz_parts *lz, size_t value)
{
    buffer_u8(&lz->length_codes, (uint8_t)MIN(value - 3, 255));
    if (value >= 258) {
        note_feature(w, USED_LENGTH_ESCAPE);
        texsim_error error;
        assert_ok(ARRAY_PUSH(&lz->escapes, value - 258 + 64, &error), &error);
    }
}

static void add_distance(kraken_writer *w, lz_parts *lz, size_t distance)
{
    size_t code, lead;
    if (lz->scale > 0) {
        note_feature(w, lz->scale == 1 ? USED_UNSCALED_DISTANCE : USED_SCALED_DISTANCE);
        size_t steps = distance / lz->scale + 8, width = word_log2(steps) - 3;
        code = 8 * width + (steps >> width) - 8;
        lead = (size_t)1 << width | steps % ((size_t)1 << width);
        buffer_u8(&lz->remainders, (uint8_t)(distance % lz->scale));
    } else if (distance >= FAR_BASE + (1 << 16)) {
        note_feature(w, USED_FAR_DISTANCE);
        lead = distance - FAR_BASE;
        code = 0xF0 + word_log2(lead) - 16;
    } else {
        note_feature(w, USED_CLASSIC_DISTANCE);
        lead = (distance + 248) / 16;
        code = 16 * (word_log2(lead) - 4) + (distance + 248) % 16;
    }
    buffer_u8(&lz->distance_codes, (uint8_t)code);
    texsim_error error;
    assert_ok(ARRAY_PUSH(&lz->distance_bits, lead, &error), &error);
}

static void add_literals(lz_parts *lz, const uint8_t *content, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++)
        buffer_u8(&lz->literals,
                  (uint8_t)(content[i] - (lz->delta ? content[i - lz->recent[0]] : 0)));
}

static void add_command(kraken_writer *w, lz_parts *lz, size_t literals, size_t length,
                        size_t selector)
{
    size_t match_field = MIN(length - 2, 15), distance = lz->recent[selector];
    buffer_u8(&lz->commands, (uint8_t)(selector << 6 | match_field << 2 | MIN(literals, 3)));
    if (literals >= 3)
        add_length(w, lz, literals);
    if (match_field == 15)
        add_length(w, lz, length - 14);
    if (selector == 3)
        add_distance(w, lz, distance);
    else
        note_feature(w, (kraken_feature)(USED_RECENT_0 + selector));
    memmove(lz->recent + 1, lz->recent, selector * sizeof *lz->recent);
    lz->recent[0] = distance;
}

static size_t match_length(const history *h, size_t at, size_t end, size_t distance)
{
    if (distance < MIN_DISTANCE || distance > at - h->window)
        return 0;
    size_t length = 0;
    while (at + length < end && h->content[at + length] == h->content[at + length - distance])
        length++;
    return length;
}

static void parse(kraken_writer *w, history *h, size_t at, size_t end, lz_parts *lz)
{
    size_t literals_start = at;
    while (at + sizeof(uint32_t) <= end) {
        uint32_t next;
        memcpy(&next, h->content + at, sizeof next);
        size_t *seen = &h->last_seen[random_mix(next) % HASH_SIZE];
        lz->recent[3] = at - *seen;
        *seen = at;
        size_t selector = 0, longest = 0;
        for (size_t i = 0; i < COUNT_OF(lz->recent); i++) {
            size_t length = match_length(h, at, end, lz->recent[i]);
            if (length > longest)
                selector = i, longest = length;
        }
        if (longest < 2 || (longest < 4 && !one_in(w, 8))) {
            at++;
            continue;
        }
        add_literals(lz, h->content, literals_start, at);
        add_command(w, lz, at - literals_start, longest, selector);
        literals_start = at += longest;
    }
    add_literals(lz, h->content, literals_start, end);
}

static void put_side_bits(const lz_parts *lz, buffer *out)
{
    bit_writer ends[2] = {0};
    put_unary(&ends[1], word_log2(lz->escapes.count + 1));
    put_lead(&ends[1], lz->escapes.count + 1);
    for (size_t i = 0; i < lz->distance_bits.count; i++)
        put_lead(&ends[i % 2], lz->distance_bits.items[i]);
    for (size_t i = 0; i < lz->escapes.count; i++) {
        put_unary(&ends[i % 2], word_log2(lz->escapes.items[i]) - 6);
        put_lead(&ends[i % 2], lz->escapes.items[i]);
    }
    put_two_ended(out, &ends[0], &ends[1]);
}

static buffer make_lz_body(kraken_writer *w, history *h, size_t start, size_t end, bool delta)
{
    note_feature(w, delta ? USED_DELTA_LITERALS : USED_PLAIN_LITERALS);
    lz_parts lz = {.delta = delta, .recent = {MIN_DISTANCE, MIN_DISTANCE, MIN_DISTANCE}};
    lz.scale = one_in(w, 3) ? 2 + random_below(&w->random, 127) : one_in(w, 2);
    buffer body = {0};
    size_t seed = start == h->window ? MIN(MIN_DISTANCE, end - start) : 0;
    buffer_append(&body, h->content + start, seed);
    parse(w, h, start + seed, end, &lz);

    put_array(w, buffer_span(&lz.literals), LONG_HEADER, 1, &body);
    put_array(w, buffer_span(&lz.commands), ANY_HEADER, 1, &body);
    if (lz.scale > 0)
        buffer_u8(&body, (uint8_t)(127 + lz.scale));
    put_array(w, buffer_span(&lz.distance_codes), lz.scale ? ANY_HEADER : LONG_HEADER, 1, &body);
    if (lz.scale > 1)
        put_array(w, buffer_span(&lz.remainders), ANY_HEADER, 1, &body);
    put_array(w, buffer_span(&lz.length_codes), ANY_HEADER, 1, &body);
    put_side_bits(&lz, &body);

    buffer *arrays[] = {&lz.literals, &lz.commands, &lz.distance_codes, &lz.remainders,
                        &lz.length_codes};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        buffer_free(arrays[i]);
    free(lz.distance_bits.items);
    free(lz.escapes.items);
    return body;
}

static void put_chunk(kraken_writer *w, history *h, size_t start, size_t end, buffer *out)
{
    byte_span chunk = {h->content + start, end - start};
    if (!w->always_lz && one_in(w, 3)) {
        note_feature(w, USED_ARRAY_CHUNK);
        put_array(w, chunk, LONG_HEADER, 1, out);
        return;
    }
    uint64_t features = w->features;
    bool delta = one_in(w, 2);
    buffer body = make_lz_body(w, h, start, end, delta);
    if (body.size >= MIN_BODY && body.size < chunk.size) {
        put_big_endian(out, (delta ? 0x800000 : 0x880000) | body.size, 3);
        put_buffer(out, &body);
        return;
    }
    w->features = features;
    note_feature(w, USED_RAW_CHUNK);
    buffer_free(&body);
    put_big_endian(out, 0x800000 | chunk.size, 3);
    buffer_append(out, chunk.data, chunk.size);
}

static void put_block(kraken_writer *w, history *h, size_t start, size_t end, buffer *out)
{
    enum { RESTART = 0x8000, RAW = 0x4000, CHECKSUMMED = 0x0080, KRAKEN = 0x0C06 };
    byte_span block = {h->content + start, end - start};
    uint64_t header = KRAKEN | (start == h->window ? RESTART : 0), features = w->features;
    if (is_one_value(block) && (block.size == KRAKEN_BLOCK_SIZE || one_in(w, 4))) {
        note_feature(w, USED_FILL_QUANTUM);
        put_big_endian(out, header << 32 | 0x07FFFF00 | block.data[0], 6);
        return;
    }
    buffer payload = {0};
    for (size_t at = start; at < end; at += KRAKEN_CHUNK_SIZE)
        put_chunk(w, h, at, MIN(at + KRAKEN_CHUNK_SIZE, end), &payload);
    if (payload.size >= block.size) {
        w->features = features;
        payload.size = 0;
        buffer_append(&payload, block.data, block.size);
        header |= block.size == KRAKEN_BLOCK_SIZE || one_in(w, 2) ? RAW : 0;
        note_feature(w, header & RAW ? USED_RAW_BLOCK : USED_RAW_QUANTUM);
    }
    header |= one_in(w, 8) ? CHECKSUMMED : 0;
    put_big_endian(out, header, 2);
    if (!(header & RAW))
        put_big_endian(out, payload.size - 1, 3);
    if (!(header & RAW) && (header & CHECKSUMMED)) {
        note_feature(w, USED_CHECKSUM);
        put_big_endian(out, random_bits(&w->random), 3);
    }
    put_buffer(out, &payload);
}

void kraken_write(kraken_writer *w, byte_span content, buffer *out)
{
    history h = {content.data, 0, calloc(HASH_SIZE, sizeof *h.last_seen)};
    assert_present(h.last_seen);
    for (size_t at = 0; at < content.size; at += KRAKEN_BLOCK_SIZE) {
        if (!w->share_windows)
            h.window = at;
        else if (at > 0)
            note_feature(w, USED_SHARED_WINDOW);
        put_block(w, &h, at, MIN(at + KRAKEN_BLOCK_SIZE, content.size), out);
    }
    free(h.last_seen);
}

void kraken_write_dcx(byte_span content, buffer *out)
{
    buffer stream = {0};
    kraken_write(&(kraken_writer){.random = {content.size}, .always_lz = true}, content, &stream);
    packed_stream payload = {COMPRESSION_KRAKEN, buffer_span(&stream), content.size, 0};
    texsim_error error;
    assert_ok(dcx_wrap(&payload, out, &error), &error);
    buffer_free(&stream);
}
