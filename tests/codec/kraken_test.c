/* Kraken and LZB16 on streams from the tests' own writer. */
#include "base/array.h"
#include "codec/kraken/kraken.h"
#include "support/damage.h"
#include "support/kraken_writer.h"
#include "support/sample_bytes.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

FUZZ_TARGET(kraken);

static packed_stream stream_of(const buffer *stored, size_t size)
{
    return (packed_stream){COMPRESSION_KRAKEN, buffer_span(stored), size, 0};
}

/* By the vector code and by its portable twin, into memory of the exact size. */
static void assert_decodes_to(const buffer *stored, byte_span content)
{
    texsim_error error;
    kraken_scratch *scratch = kraken_scratch_create(&error);
    assert_ok(scratch, &error);
    packed_stream stream = stream_of(stored, content.size);
    for (int twin = 0; twin < 2; twin++) {
        uint8_t *out = array_new(content.size, 1, &error);
        assert_ok(out && kraken_decode(scratch, &stream, out, content.size, &error), &error);
        assert_same_bytes(((byte_span){out, content.size}), content);
        free(out);
        kraken_scratch_force_portable(scratch);
    }
    free(scratch);
}

/* Empties `content`. */
static void round_trip(kraken_writer *w, buffer *content)
{
    buffer stored = {0};
    kraken_write(w, buffer_span(content), &stored);
    assert_decodes_to(&stored, buffer_span(content));
    buffer_free(&stored);
    buffer_free(content);
}

static void round_trip_small_streams(kraken_writer *w)
{
    buffer content = {0};
    for (uint64_t seed = 0; seed < 300; seed++) {
        sample_compressible(&content, seed, seed < 40 ? seed : 200 + seed * 37 % 4000);
        round_trip(w, &content);
    }
    for (size_t size = 300; size < 340; size++) {
        buffer_zeros(&content, size);
        round_trip(w, &content);
        sample_noise(&content, size, 2000);
        buffer_zeros(&content, size % 4 * 2000);
        round_trip(w, &content);
    }
}

static void round_trip_chunk_and_block_edges(kraken_writer *w)
{
    static const size_t sizes[] = {KRAKEN_CHUNK_SIZE, KRAKEN_CHUNK_SIZE + 1, KRAKEN_BLOCK_SIZE,
                                   KRAKEN_BLOCK_SIZE + 1, KRAKEN_BLOCK_SIZE + 5000};
    buffer content = {0};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        sample_compressible(&content, i, sizes[i]);
        round_trip(w, &content);
    }
    /* The window starts with a raw chunk, so the LZ chunk after it has no seed. */
    w->always_lz = true;
    sample_noise(&content, 1, KRAKEN_CHUNK_SIZE);
    sample_noise(&content, 1, 3000);
    round_trip(w, &content);
}

/* The same noise twice, over 8 MiB apart. */
static void round_trip_far_matches(kraken_writer *w)
{
    w->share_windows = true;
    for (int tries = 0; tries < 20 && !(w->features >> USED_FAR_DISTANCE & 1); tries++) {
        buffer content = {0};
        sample_noise(&content, 2, 500);
        buffer_zeros(&content, 33 * KRAKEN_BLOCK_SIZE - content.size);
        sample_noise(&content, 2, 500);
        round_trip(w, &content);
    }
}

TEST(every_feature_of_the_format_round_trips)
{
    kraken_writer w = {.random = {1}};
    round_trip_small_streams(&w);
    round_trip_chunk_and_block_edges(&w);
    round_trip_far_matches(&w);
    for (int feature = 0; feature < KRAKEN_FEATURE_COUNT; feature++)
        if (!(w.features >> feature & 1))
            fail_msg("no stream used feature %d", feature);
}

TEST(lzb16_round_trips)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        buffer content = {0}, stored = {0};
        sample_noise(&content, seed, 10 * seed);
        sample_compressible(&content, seed, 800);
        sample_noise(&content, seed, 10 * seed);
        lzb16_write(buffer_span(&content), &stored);
        assert_decodes_to(&stored, buffer_span(&content));
        buffer_free(&content);
        buffer_free(&stored);
    }
}

/* Two full blocks, the second a fill, and part of a third. */
static void write_three_blocks(bool share_windows, buffer *content, buffer *stored)
{
    sample_compressible(content, 5, 9000);
    buffer_zeros(content, 2 * KRAKEN_BLOCK_SIZE - content->size);
    sample_compressible(content, 5, 9000);
    kraken_writer w = {.random = {3}, .share_windows = share_windows, .always_lz = true};
    kraken_write(&w, buffer_span(content), stored);
}

TEST(a_stream_splits_into_pieces_that_decode_alone)
{
    buffer content = {0}, stored = {0}, out = {0};
    write_three_blocks(false, &content, &stored);
    packed_stream rest = stream_of(&stored, content.size);
    decompressor d = {0};
    texsim_error error;
    for (size_t at = 0; at < content.size; at += KRAKEN_BLOCK_SIZE) {
        packed_stream piece = decompress_split(&rest, 0);
        assert_ptr_equal(piece.stored.data, stored.data + piece.offset);
        assert_ok(decompress_to_buffer(&d, &piece, &out, &error), &error);
        byte_span expected = {content.data + at, MIN(KRAKEN_BLOCK_SIZE, content.size - at)};
        assert_same_bytes(buffer_span(&out), expected);
    }
    assert_int_equal(rest.size + rest.stored.size, 0);

    rest = stream_of(&stored, content.size);
    assert_int_equal(decompress_split(&rest, KRAKEN_BLOCK_SIZE + 1).size, 2 * KRAKEN_BLOCK_SIZE);
    decompressor_free(&d);
    buffer_free(&content);
    buffer_free(&stored);
    buffer_free(&out);
}

TEST(blocks_that_share_a_window_stay_together)
{
    buffer content = {0}, stored = {0};
    write_three_blocks(true, &content, &stored);
    packed_stream rest = stream_of(&stored, content.size);
    assert_int_equal(decompress_split(&rest, 1).size, content.size);
    assert_decodes_to(&stored, buffer_span(&content));
    buffer_free(&content);
    buffer_free(&stored);
}

TEST(a_prefix_stops_at_a_chunk_and_reads_no_further)
{
    buffer content = {0}, stored = {0}, out = {0};
    write_three_blocks(false, &content, &stored);
    stored.size--;
    packed_stream stream = stream_of(&stored, content.size);
    decompressor d = {0};
    texsim_error error;
    for (size_t end = KRAKEN_CHUNK_SIZE; end < content.size; end += KRAKEN_CHUNK_SIZE) {
        assert_ok(decompress_prefix(&d, &stream, end - 5, &out, &error), &error);
        assert_same_bytes(buffer_span(&out), ((byte_span){content.data, end}));
    }
    assert_refused(decompress_prefix(&d, &stream, 2 * KRAKEN_BLOCK_SIZE + 1, &out, &error), &error,
                   "ends inside a block");
    decompressor_free(&d);
    buffer_free(&content);
    buffer_free(&stored);
    buffer_free(&out);
}

TEST(damage_is_survived)
{
    kraken_writer w = {.random = {2}};
    for (uint64_t seed = 0; seed < 10; seed++) {
        buffer content = {0}, sample = {0};
        sample_compressible(&content, seed, 700);
        buffer_u32(&sample, (uint32_t)content.size);
        if (seed == 0)
            lzb16_write(buffer_span(&content), &sample);
        else
            kraken_write(&w, buffer_span(&content), &sample);
        sweep_damage(kraken, buffer_span(&sample), CUTS_ARE_REFUSED);
        buffer_free(&content);
        buffer_free(&sample);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_feature_of_the_format_round_trips),
        cmocka_unit_test(lzb16_round_trips),
        cmocka_unit_test(a_stream_splits_into_pieces_that_decode_alone),
        cmocka_unit_test(blocks_that_share_a_window_stay_together),
        cmocka_unit_test(a_prefix_stops_at_a_chunk_and_reads_no_further),
        cmocka_unit_test(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
