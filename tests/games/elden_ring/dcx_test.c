/* DCX, on files that the suite writes. */
#include "games/elden_ring/format/dcx.h"

#include "base/array.h"
#include "base/limits.h"
#include "games/elden_ring/format/dcx_write.h"
#include "support/damage.h"
#include "support/kraken_writer.h"
#include "support/sample_bytes.h"
#include "support/test.h"

#include <string.h>

FUZZ_TARGET(dcx);

enum { SIZE_AT = 0x1C, CODEC_AT = 0x28, LAST_SECTION_SIZE_AT = 0x48, EDGE_RECORDS_AT = 0x70 };
enum { KRAK, ZSTD, DFLT, EDGE, KINDS };
#define EDGE_CHUNK (64 * KIB)

/* A last chunk of under 100 bytes is stored. */
static void write_edge(byte_span content, buffer *file)
{
    texsim_error error;
    uint32_t count = (uint32_t)((content.size + EDGE_CHUNK - 1) / EDGE_CHUNK);
    uint32_t last = (uint32_t)(content.size - (count - 1) * EDGE_CHUNK);
    buffer directory = {.big_endian = true}, chunks = {0};
    buffer_text(&directory, "EgdT");
    uint32_t words[] = {0x10100, 0x24, 16, EDGE_CHUNK, last, 0x24 + 16 * count, count, 0x100000};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        buffer_u32(&directory, words[i]);
    for (size_t at = 0; at < content.size; at += EDGE_CHUNK) {
        byte_span chunk = {content.data + at, MIN(EDGE_CHUNK, content.size - at)};
        compression method = chunk.size < 100 ? COMPRESSION_NONE : COMPRESSION_DEFLATE;
        buffer_align(&chunks, 16);
        size_t start = chunks.size;
        assert_ok(compress_append(method, COMPRESS_FAST, chunk, &chunks, &error), &error);
        buffer_u64(&directory, start);
        buffer_u32(&directory, (uint32_t)(chunks.size - start));
        buffer_u32(&directory, method == COMPRESSION_DEFLATE);
    }
    packed_stream payload = {COMPRESSION_ZLIB, buffer_span(&chunks), content.size, 0};
    assert_ok(dcx_wrap(&payload, file, &error), &error);
    memcpy(file->data + CODEC_AT, (char[]){'E', 'D', 'G', 'E'}, 4);
    buffer_patch_u32(file, LAST_SECTION_SIZE_AT, 8 + (uint32_t)directory.size);
    file->size = DCX_HEADER_SIZE;
    buffer_append(file, directory.data, directory.size);
    buffer_append(file, chunks.data, chunks.size);
    buffer_free(&directory);
    buffer_free(&chunks);
}

static buffer wrap(int kind, byte_span content)
{
    buffer file = {.big_endian = true};
    texsim_error error;
    compression method = kind == ZSTD ? COMPRESSION_ZSTD : COMPRESSION_ZLIB;
    if (kind == KRAK)
        kraken_write_dcx(content, &file);
    else if (kind == EDGE)
        write_edge(content, &file);
    else
        assert_ok(dcx_write(method, COMPRESS_FAST, content, &file, &error), &error);
    return file;
}

static buffer sample(size_t size)
{
    buffer content = {0};
    sample_compressible(&content, 4, size);
    return content;
}

static buffer sample_file(int kind, size_t size)
{
    buffer content = sample(size), file = wrap(kind, buffer_span(&content));
    buffer_free(&content);
    return file;
}

static void assert_prefix(const buffer *file, uint64_t wanted, byte_span expected)
{
    decompressor d = {0};
    buffer storage = {0};
    byte_span content;
    texsim_error error;
    assert_ok(dcx_decode_prefix(&d, buffer_span(file), wanted, &storage, &content, &error), &error);
    assert_same_bytes(content, expected);
    decompressor_free(&d);
    buffer_free(&storage);
}

/* Frees the file. */
static void assert_file_refused(buffer *file, const char *words)
{
    texsim_error error;
    assert_refused(fuzz_dcx(buffer_span(file), &error), &error, words);
    buffer_free(file);
}

TEST(every_kind_gives_its_header_its_content_and_a_prefix)
{
    static const struct {
        const char *tag;
        texsim_codec codec;
        size_t prefix;
    } expected[KINDS] = {{"KRAK", TEXSIM_CODEC_KRAKEN, 128 * KIB},
                         {"ZSTD", TEXSIM_CODEC_ZSTD, 256 * KIB + 50},
                         {"DFLT", TEXSIM_CODEC_DEFLATE, 256 * KIB + 50},
                         {"EDGE", TEXSIM_CODEC_DEFLATE, 64 * KIB}};
    buffer content = sample(256 * KIB + 50);
    for (int kind = 0; kind < KINDS; kind++) {
        buffer file = wrap(kind, buffer_span(&content));
        dcx_header header;
        texsim_error error;
        byte_span start = {file.data, DCX_HEADER_SIZE};
        assert_ok(dcx_read_header(start, file.size, &header, &error), &error);
        assert_string_equal(header.tag, expected[kind].tag);
        assert_int_equal(header.codec, expected[kind].codec);
        assert_int_equal(header.size, content.size);
        assert_prefix(&file, UINT64_MAX, buffer_span(&content));
        assert_prefix(&file, 1000, (byte_span){content.data, expected[kind].prefix});
        buffer_free(&file);
    }
    buffer_free(&content);
}

TEST(a_file_without_a_wrapper_is_its_own_content)
{
    byte_span file = span_of_text("DCX is only a word here"), content;
    dcx_header header;
    texsim_error error;
    assert_ok(dcx_read_header(file, 5000, &header, &error), &error);
    assert_null(header.tag);
    assert_int_equal(header.codec, TEXSIM_CODEC_NONE);
    assert_int_equal(header.size, 5000);
    assert_ok(dcx_decode(&(decompressor){0}, file, &(buffer){0}, &content, &error), &error);
    assert_ptr_equal(content.data, file.data);
    assert_int_equal(content.size, file.size);
}

TEST(empty_content_is_allowed)
{
    for (int kind = 0; kind < KINDS; kind++) {
        buffer file = wrap(kind, (byte_span){0});
        assert_prefix(&file, UINT64_MAX, (byte_span){0});
        buffer_free(&file);
    }
}

static void wrap_again(int kind, buffer *file)
{
    buffer outer = wrap(kind, buffer_span(file));
    buffer_free(file);
    *file = outer;
}

TEST(wrappers_nest_up_to_the_limit)
{
    buffer content = sample(500), file = sample(500);
    for (int depth = 0; depth < LIMIT_NESTING; depth++)
        wrap_again(depth % KINDS, &file);
    assert_prefix(&file, UINT64_MAX, buffer_span(&content));
    wrap_again(ZSTD, &file);
    assert_file_refused(&file, "nested past the limit of 8");
    buffer_free(&content);
}

TEST(a_prefix_comes_from_the_innermost_wrapper)
{
    buffer content = {0};
    sample_noise(&content, 1, 3 * EDGE_CHUNK);
    buffer file = wrap(EDGE, buffer_span(&content));
    wrap_again(EDGE, &file);
    assert_prefix(&file, 0, (byte_span){content.data, EDGE_CHUNK});
    buffer_free(&content);
    buffer_free(&file);
}

TEST(damage_in_an_inner_wrapper_says_so)
{
    buffer file = sample_file(ZSTD, 500);
    file.size = 90;
    wrap_again(DFLT, &file);
    assert_file_refused(&file, "in DCX wrapper 2, counted from the outside: the file is cut short");
}

TEST(a_wrong_word_is_refused_with_its_place)
{
    static const struct {
        int kind;
        uint32_t at, value;
        const char *words;
    } changes[] = {
        {KRAK, 0, 0x44435000, "DCP wrapper of console files"},
        {KRAK, 0x18, 0, "lacks its DCS, DCP or DCA section"},
        {KRAK, LAST_SECTION_SIZE_AT, 4, "lacks its DCS, DCP or DCA section"},
        {KRAK, LAST_SECTION_SIZE_AT, UINT32_MAX, "cut short"},
        {KRAK, CODEC_AT, 0x4C5A4D41, "byte 40: the DCX codec \"LZMA\" is not read"},
        {KRAK, SIZE_AT, UINT32_MAX, "byte 28: a size of 4294967295 bytes is past the limit"},
        {KRAK, SIZE_AT, 900000000, "cannot hold the stated 900000000"},
        {ZSTD, SIZE_AT, 900000000, "cannot hold the stated 900000000"},
        {DFLT, SIZE_AT, 501, "byte 76: the zlib data is damaged"},
        {EDGE, DCX_HEADER_SIZE, 0, "chunk directory is invalid"},
        {EDGE, SIZE_AT, EDGE_CHUNK + 1, "chunks do not add up"},
        {EDGE, EDGE_RECORDS_AT + 4, 1, "byte 112: an EDGE chunk lies outside the payload"},
        {EDGE, EDGE_RECORDS_AT + 12, 0, "uncompressed data cannot hold the stated 500"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        buffer file = sample_file(changes[i].kind, 500);
        buffer_patch_u32(&file, changes[i].at, changes[i].value);
        assert_file_refused(&file, changes[i].words);
    }
}

static bool write_file(void *content, texsim_error *error)
{
    buffer file = {0};
    bool ok = dcx_write(COMPRESSION_ZSTD, COMPRESS_FAST, buffer_span(content), &file, error);
    assert_true(!ok || (file.size % 16 == 0 && !file.big_endian));
    buffer_free(&file);
    return ok;
}

TEST(writing_pads_the_file_and_reports_failures)
{
    buffer content = sample(500), file = {0};
    sweep_allocations(write_file, &content);
    texsim_error error;
    assert_refused(dcx_write(COMPRESSION_LZ4, 1, buffer_span(&content), &file, &error), &error,
                   "only Kraken, zstd or zlib");
    buffer_free(&content);
}

TEST(damage_is_survived)
{
    for (int kind = 0; kind <= KINDS; kind++) {
        buffer file = sample_file(kind == KINDS ? DFLT : kind, 300);
        if (kind == KINDS)
            wrap_again(EDGE, &file);
        /* A cut in the magic leaves a file without a wrapper, and one in the padding is harmless.
         */
        sweep_damage(dcx, buffer_span(&file), CUTS_MAY_PASS);
        file.size -= 16;
        assert_file_refused(&file, "the file is cut short");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_gives_its_header_its_content_and_a_prefix),
        cmocka_unit_test(a_file_without_a_wrapper_is_its_own_content),
        cmocka_unit_test(empty_content_is_allowed),
        cmocka_unit_test(wrappers_nest_up_to_the_limit),
        cmocka_unit_test(a_prefix_comes_from_the_innermost_wrapper),
        cmocka_unit_test(damage_in_an_inner_wrapper_says_so),
        cmocka_unit_test(a_wrong_word_is_refused_with_its_place),
        cmocka_unit_test(writing_pads_the_file_and_reports_failures),
        cmocka_unit_test(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
