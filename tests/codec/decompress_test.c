/* The one entry point, over every method. */
#include "codec/compress.h"

#include "base/array.h"
#include "base/limits.h"
#include "support/damage.h"
#include "support/kraken_writer.h"
#include "support/sample_bytes.h"
#include "support/test.h"

static const compression methods[] = {COMPRESSION_NONE, COMPRESSION_KRAKEN,  COMPRESSION_ZSTD,
                                      COMPRESSION_ZLIB, COMPRESSION_DEFLATE, COMPRESSION_LZ4};

typedef struct fixture {
    decompressor d;
    buffer content, stored, out;
    texsim_error error;
} fixture;

static void fixture_free(fixture *f)
{
    decompressor_free(&f->d);
    buffer_free(&f->content);
    buffer_free(&f->stored);
    buffer_free(&f->out);
}

static packed_stream pack(fixture *f, compression method, int level)
{
    byte_span content = buffer_span(&f->content);
    f->stored.size = 0;
    if (method == COMPRESSION_KRAKEN)
        kraken_write(&(kraken_writer){.always_lz = true}, content, &f->stored);
    else
        assert_ok(compress_append(method, level, content, &f->stored, &f->error), &f->error);
    return (packed_stream){method, buffer_span(&f->stored), content.size, 0};
}

static void round_trip(fixture *f, compression method, int level)
{
    packed_stream stream = pack(f, method, level);
    assert_ok(decompress_to_buffer(&f->d, &stream, &f->out, &f->error), &f->error);
    assert_same_bytes(buffer_span(&f->out), buffer_span(&f->content));
}

TEST(every_method_round_trips)
{
    fixture f = {0};
    for (size_t size = 0; size < 40000; size = 1 + 30 * size) {
        f.content.size = 0;
        (size < 1000 ? sample_noise : sample_compressible)(&f.content, size, size);
        for (size_t i = 0; i < COUNT_OF(methods); i++) {
            round_trip(&f, methods[i], COMPRESS_FAST);
            round_trip(&f, methods[i], 9);
        }
    }
    fixture_free(&f);
}

TEST(the_most_compressible_content_passes_the_size_check)
{
    fixture f = {0};
    buffer_zeros(&f.content, 8 * MIB);
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        round_trip(&f, methods[i], 6);
    fixture_free(&f);
}

TEST(an_impossible_size_is_refused_before_memory_is_reserved)
{
    fixture f = {0};
    buffer_zeros(&f.stored, 100);
    size_t allocations = allocation_count();
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        packed_stream stream = {methods[i], buffer_span(&f.stored), 5 * MIB, 0};
        assert_refused(decompress_to_buffer(&f.d, &stream, &f.out, &f.error), &f.error,
                       "cannot hold the stated 5242880");
        stream.size = LIMIT_DECODED_BYTES + 1;
        assert_refused(decompress_to_buffer(&f.d, &stream, &f.out, &f.error), &f.error,
                       "past the limit of 1024 MiB");
        assert_int_equal(f.error.code, TEXSIM_ERROR_LIMIT);
    }
    assert_int_equal(allocation_count(), allocations);
    fixture_free(&f);
}

TEST(kraken_is_held_to_the_blocks_that_it_has)
{
    fixture f = {0};
    sample_noise(&f.content, 1, 30000);
    packed_stream stream = pack(&f, COMPRESSION_KRAKEN, 0);
    stream.size = 900 * MIB;
    assert_refused(decompress_to_buffer(&f.d, &stream, &f.out, &f.error), &f.error, "is damaged");
    assert_int_equal(f.out.capacity, 0);
    fixture_free(&f);
}

TEST(a_wrong_size_or_a_cut_stream_is_refused)
{
    fixture f = {0};
    sample_compressible(&f.content, 1, 3000);
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        packed_stream right = pack(&f, methods[i], COMPRESS_FAST);
        right.offset = 76;
        packed_stream wrong[] = {right, right, right};
        wrong[0].size--;
        wrong[1].size++;
        wrong[2].stored.size -= 2;
        for (size_t j = 0; j < COUNT_OF(wrong); j++) {
            assert_refused(decompress_to_buffer(&f.d, &wrong[j], &f.out, &f.error), &f.error,
                           "is damaged");
            assert_int_equal(f.error.offset, 76);
        }
    }
    fixture_free(&f);
}

TEST(a_warm_decompressor_allocates_nothing)
{
    fixture f = {0};
    sample_compressible(&f.content, 2, 3000);
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        packed_stream stream = pack(&f, methods[i], COMPRESS_FAST);
        assert_ok(decompress_to_buffer(&f.d, &stream, &f.out, &f.error), &f.error);
        decompressor warm = f.d;
        size_t allocations = allocation_count();
        assert_ok(decompress(&f.d, &stream, f.out.data, &f.error), &f.error);
        assert_int_equal(allocation_count(), allocations);
        assert_memory_equal(&f.d, &warm, sizeof warm);
    }
    fixture_free(&f);
}

TEST(a_stream_that_cannot_divide_comes_whole)
{
    fixture f = {0};
    buffer_zeros(&f.content, MIB);
    packed_stream rest = pack(&f, COMPRESSION_ZSTD, COMPRESS_FAST);
    packed_stream piece = decompress_split(&rest, 1);
    assert_int_equal(piece.size, MIB);
    assert_int_equal(piece.stored.size, f.stored.size);
    assert_int_equal(rest.size, 0);
    fixture_free(&f);
}

TEST(the_start_of_a_cut_lz4_block_is_decoded)
{
    fixture f = {0};
    sample_compressible(&f.content, 3, 9000);
    packed_stream stream = pack(&f, COMPRESSION_LZ4, COMPRESS_FAST);
    uint8_t start[100];
    size_t size = decompress_lz4_start((byte_span){stream.stored.data, 200}, start, sizeof start);
    assert_same_bytes(((byte_span){start, size}), ((byte_span){f.content.data, sizeof start}));
    assert_int_equal(decompress_lz4_start(span_of_text("\x01zzzzzzzz"), start, sizeof start), 0);
    fixture_free(&f);
}

TEST(kraken_is_not_written)
{
    texsim_error error;
    assert_refused(compress_append(COMPRESSION_KRAKEN, 1, span_of_text("a"), &(buffer){0}, &error),
                   &error, "not written");
}

TEST(codecs_are_named_as_tables_spell_them)
{
    static const char *const names[] = {"none", "kraken", "zstd", "deflate", "deflate", "lz4"};
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        assert_string_equal(texsim_codec_name(compression_codec(methods[i])), names[i]);
    assert_string_equal(texsim_codec_name(TEXSIM_CODEC_COUNT), "unknown");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_round_trips),
        cmocka_unit_test(the_most_compressible_content_passes_the_size_check),
        cmocka_unit_test(an_impossible_size_is_refused_before_memory_is_reserved),
        cmocka_unit_test(kraken_is_held_to_the_blocks_that_it_has),
        cmocka_unit_test(a_wrong_size_or_a_cut_stream_is_refused),
        cmocka_unit_test(a_warm_decompressor_allocates_nothing),
        cmocka_unit_test(a_stream_that_cannot_divide_comes_whole),
        cmocka_unit_test(the_start_of_a_cut_lz4_block_is_decoded),
        cmocka_unit_test(kraken_is_not_written),
        cmocka_unit_test(codecs_are_named_as_tables_spell_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
