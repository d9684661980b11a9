/* Each rule of Kraken and LZB16, on a stream spelt out to break it, beside one that keeps it. */
#include "base/array.h"
#include "base/limits.h"
#include "codec/kraken/decoder.h"
#include "support/kraken_writer_parts.h"
#include "support/sample_bytes.h"
#include "support/test.h"

#include <stdlib.h>

typedef struct example {
    const char *stored; /* see spell */
    size_t size;
    const char *content; /* its start, if the example is valid */
    const char *refusal;
} example;

/* Words are bytes in hexadecimal, or bits after a `%`; bytes start on a byte boundary. */
static buffer spell(const char *text)
{
    bit_writer b = {0};
    for (char *end; *text; text = end) {
        text += strspn(text, " ");
        bool is_bits = *text == '%';
        text += is_bits;
        unsigned long long value = strtoull(text, &end, is_bits ? 2 : 16);
        assert_true(end > text);
        if (!is_bits)
            b.count = 8 * b.bytes.size;
        put_bits(&b, value, (unsigned)(end - text) * (is_bits ? 1 : 4));
    }
    return b.bytes;
}

/* Frees `stored`. */
static void check_stream(const example *e, buffer *stored)
{
    decompressor d = {0};
    buffer out = {0};
    texsim_error error;
    packed_stream stream = {COMPRESSION_KRAKEN, buffer_span(stored), e->size, 0};
    bool ok = decompress_to_buffer(&d, &stream, &out, &error);
    if (e->refusal) {
        assert_refused(ok, &error, e->refusal);
    } else {
        assert_ok(ok, &error);
        assert_same_bytes(((byte_span){out.data, strlen(e->content)}), span_of_text(e->content));
    }
    decompressor_free(&d);
    buffer_free(&out);
    buffer_free(stored);
}

/* Each of these frees what it wraps. */
static buffer behind(uint64_t header, unsigned header_size, buffer payload)
{
    buffer whole = {0};
    put_big_endian(&whole, header, header_size);
    put_buffer(&whole, &payload);
    return whole;
}

static buffer as_block(buffer chunk)
{
    return behind(0x8C06000000 | (chunk.size - 1), 5, chunk);
}

static buffer as_array(kraken_coding coding, size_t size, buffer payload)
{
    return behind((uint64_t)coding << 36 | (uint64_t)(size - 1) << 18 | payload.size, 5, payload);
}

static void check_streams(const example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer stored = spell(examples[i].stored);
        check_stream(&examples[i], &stored);
    }
}

static void check_payloads(kraken_coding coding, const example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer stored = as_block(as_array(coding, examples[i].size, spell(examples[i].stored)));
        check_stream(&examples[i], &stored);
    }
}

TEST(blocks)
{
    static const example examples[] = {
        {"", 0, "", NULL},
        {"CC06 6162", 2, "ab", NULL},
        {"CC86 6162", 2, "ab", NULL},
        {"8C06 07FFFF 61", 3, "aaa", NULL},
        {"8C06 0C0001 6162", 2, "ab", NULL},
        {"8C86 000001 123456 6162", 2, "ab", NULL},
        {"CC06 6162 00", 2, NULL, "byte 4: the Kraken data is damaged: it goes on after"},
        {"CC06 61", 2, NULL, "ends inside a block"},
        {"8C06 07FFFF 61 8C", KRAKEN_BLOCK_SIZE + 1, NULL, "ends before its stated size"},
        {"4C06 6162", 2, NULL, "first block refers to earlier data"},
        {"DC06 6162", 2, NULL, "invalid header"},
        {"8C06 03FFFF 61", 2, NULL, "invalid quantum header"},
        {"8C06 100001 6162", 2, NULL, "invalid quantum header"},
        {"8C06 000002 616263", 2, NULL, "larger than its content"},
    };
    check_streams(examples, COUNT_OF(examples));
}

TEST(other_codecs_are_named_in_any_block)
{
    static const example examples[] = {
        {"8C05 00", 9, NULL, "LZNA"},
        {"CC0A 00", 1, NULL, "Mermaid or Selkie"},
        {"8C0B 00", 9, NULL, "BitKnit"},
        {"8C7F 00", 9, NULL, "codec 127 (unknown)"},
        {"8C06 07FFFF 61 8C0C", KRAKEN_BLOCK_SIZE + 1, NULL, "byte 6: Oodle codec 12 (Leviathan)"},
    };
    check_streams(examples, COUNT_OF(examples));
}

TEST(chunks_and_array_headers)
{
    static const example examples[] = {
        {"8C06 000005 30018C0001 61", 100, "aaaa", NULL},
        {"8C06 000006 30018C0001 61 00", 100, NULL, "goes on after its chunks"},
        {"8C06 000005 30018C0001 61", 101, NULL, "does not fill its chunk"},
        {"8C06 000005 30018C0001 61", 99, NULL, "100 bytes where at most 99 fit"},
        {"8C06 000005 30018C0002 61", 100, NULL, "runs past the end of what holds it"},
        {"8C06 000005 3000000001 61", 100, NULL, "no smaller than its content"},
        {"8C06 000005 60018C0001 61", 100, NULL, "unknown type 6"},
        {"8C06 000003 040001 61", 100, NULL, "reserved bits"},
        {"8C06 000003 880002 61", 100, NULL, "runs past the end of its block"},
        {"8C06 000003 900001 61", 100, NULL, "chunk has an invalid header"},
        {"8C06 000003 880001 61", 100, NULL, "LZ chunk is too short"},
    };
    check_streams(examples, COUNT_OF(examples));
}

#define TWO_WORDS "%00 %00000010 %000 %01100001 %01100010 " /* a is 0 and b is 1 */

TEST(huffman)
{
    static const example examples[] = {
        {TWO_WORDS "0100 01 00 FF", 24, "bbaabaabaaba", NULL},
        {TWO_WORDS "0100 01 00 FF", 25, NULL, "lanes do not end with their symbols"},
        {TWO_WORDS "0100 01 00 00 FF", 24, NULL, "lanes do not end with their symbols"},
        {TWO_WORDS "0400 01 00 FF", 24, NULL, "lane runs past the end"},
        {"%00 %00000001 %01100001", 99, "aaa", NULL},
        {"%00 %00000001 %01100001 00", 99, NULL, "one symbol has lanes"},
        {"%00 %00000001", 99, NULL, "code runs past the end"},
        {"%00 %00000000 %000", 99, NULL, "do not add up"},
        {"%00 %00000010 %001 %01100001 %0 %01100010 %1", 99, NULL, "do not add up"},
        {"%00 %00000011 %000 %01100001 %01100010 %01100011", 99, NULL, "do not add up"},
        {"%00 %00000010 %000 %01100001 %01100001", 99, NULL, "symbol twice"},
        {"%00 %00000010 %101", 99, NULL, "lengths of 5 bits"},
        {"%00 %00000010 %100 %01100001 %1011", 99, NULL, "has 12 bits"},
        {"%11", 99, NULL, "unknown form"},
        {"%01 %00 %0 %000000001", 99, NULL, "span of a Huffman code is too long"},
        {"%01 %00 %0 %00000001 %00000010", 99, NULL, "passes symbol 255"},
        {"%01 %00 %1 %1 %0 %0000000000000001", 99, NULL, "has 0 bits"},
        {"%10 %00 %00000000", 99, NULL, "only one symbol"},
        {"%10 %00 %00000001 %01 %1 %1 %000000001", 99, NULL, "span of an alphabet is too long"},
        {"%10 %00 %00000001 %01 %1 %1 %00000001 %00000000", 99, NULL, "do not match its size"},
        {"%10 %00 %00000001 %10 %1 %1 %01 %1 %0 %0", 99, NULL, "do not match its size"},
    };
    check_payloads(KRAKEN_HUFFMAN_3, examples, COUNT_OF(examples));
}

#define PADDING " 0000000000000000"
#define EVEN_HALVES "%0 %00 %0 %000 %1000 %01100001 %10000000 %01100010 " /* a and b, 128 each */

TEST(tans)
{
    static const example examples[] = {
        /* State 0 is `a` and stays 0 on zeros; 15 steps take 10 bits from the front. */
        {EVEN_HALVES "0000000000 000000", 20, "aaaaaaaaaaaaaaa", NULL},
        {EVEN_HALVES "0000000000 00000000", 20, NULL, "does not end with its symbols"},
        {"00000000000000", 99, NULL, "too short"},
        {"%1" PADDING, 99, NULL, "reserved bit"},
        {"%0 %00 %0 %000 %1001" PADDING, 99, NULL, "weights of 9 bits"},
        {"%0 %00 %0 %000 %0001 %01100001 %0" PADDING, 99, NULL, "without weight"},
        {"%0 %00 %0 %000 %0001 %01100001 %1 %01100001" PADDING, 99, NULL, "not its heaviest"},
        {"%0 %00 %0 %000 %1000 %01100001 %10000001" PADDING, 99, NULL, "not its heaviest"},
        {"%0 %00 %1 %111 %00000001 %00 %0000000001 %1" PADDING, 99, NULL, "has 16 bits"},
        {"%0 %00 %1 %000 %00000001 %00 %1 %1" PADDING, 99, NULL, "do not add up"},
    };
    check_payloads(KRAKEN_TANS, examples, COUNT_OF(examples));
}

TEST(run_length)
{
    static const example examples[] = {
        {"00 61 62 FE 01", 16, "baaaaaaaaaaaaaaa", NULL},
        {"8002 61 62 FE 01", 16, "baaaaaaaaaaaaaaa", NULL},
        {"00 61 62 FE 01", 17, NULL, "does not fill its array"},
        {"00 61 62 FE 01", 15, NULL, "overruns"},
        {"00 61 FE 01", 16, NULL, "overruns"},
        {"00 01", 16, NULL, "cut short"},
        {"00 09", 16, NULL, "cut short"},
        {"B18001 00", 16, NULL, "98 bytes where at most 96 fit"},
        {"", 16, NULL, "is empty"},
    };
    check_payloads(KRAKEN_RUN_LENGTH, examples, COUNT_OF(examples));
}

#define SOURCES "82 8002 6162 B0F801 63 " /* "ab", and 64 times "c" */

TEST(composites)
{
    static const example examples[] = {
        {"02 8002 6162 B0F801 63", 66, "abcc", NULL},
        {"02 8002 6162 B0F801 63", 67, NULL, "do not add up"},
        {"02 8002 6162 B0F801 63 00", 66, NULL, "do not add up"},
        {"01 8002 6162 B0F801 63", 66, NULL, "fewer than two"},
        {"02 8000 8000", 66, NULL, "too short"},
        {SOURCES "0180 8004 01620100 00", 66, "accc", NULL},
        {SOURCES "0100 8004 01020100 8003 000600 00", 66, "accc", NULL},
        {SOURCES "0180 8004 01620100 00", 67, NULL, "sources of a multi-array do not add up"},
        {SOURCES "0280 8004 01620100 00", 66, NULL, "lengths of a multi-array do not end"},
        {SOURCES "0280 8004 01620100 0000", 66, NULL, "segments of a multi-array do not end"},
        {SOURCES "0180 8004 01620101 00", 66, NULL, "segments of a multi-array do not end"},
        {SOURCES "0180 8003 016200 00", 66, NULL, "segments of a multi-array do not end"},
        {SOURCES "0180 8004 01620100 04", 66, NULL, "overruns its source"},
        {SOURCES "0180 8004 01620300 00", 66, NULL, "overruns its source"},
        {SOURCES "0080 8001 00", 66, NULL, "no segments"},
        {SOURCES "0100 8004 01020100 8002 0006 00", 66, NULL, "lacks some widths"},
        {SOURCES "0100 8004 01020100 8003 001100 00", 66, NULL, "no such source or width"},
        {SOURCES "0100 8004 01400100 8003 000600 00", 66, NULL, "no such source or width"},
        {"C2 8002 6162 B0F801 63", 66, NULL, "has 66 sources"},
    };
    check_payloads(KRAKEN_COMPOSITE, examples, COUNT_OF(examples));
}

/* Concatenations, each of the next and an empty array, round a run. */
static buffer nest(int depth, size_t size)
{
    buffer array = as_array(KRAKEN_RUN_LENGTH, size, spell("61"));
    while (--depth > 0)
        array = as_array(KRAKEN_COMPOSITE, size, behind(0x028000, 3, array));
    return array;
}

TEST(nesting_is_limited)
{
    buffer deepest = as_block(nest(LIMIT_NESTING, 999));
    check_stream(&(example){.size = 999, .content = "aaa"}, &deepest);
    buffer too_deep = as_block(nest(LIMIT_NESTING + 1, 999));
    check_stream(&(example){.size = 999, .refusal = "nested past the limit of 8"}, &too_deep);
}

/* Multi-arrays as large as can be, each holding its sources and selectors while the next, which is
 * its widths, is decoded. */
TEST(working_memory_is_limited)
{
    size_t size = KRAKEN_BLOCK_SIZE - LIMIT_NESTING;
    buffer array = nest(1, size);
    for (int depth = 2; depth < LIMIT_NESTING; depth++) {
        buffer payload = behind(0x828000, 3, nest(1, ++size));
        buffer selectors = behind(0, 2, nest(1, size));
        put_buffer(&payload, &selectors);
        put_buffer(&payload, &array);
        array = as_array(KRAKEN_COMPOSITE, size, payload);
    }
    buffer stored = as_block(as_array(KRAKEN_RUN_LENGTH, KRAKEN_CHUNK_SIZE, array));
    check_stream(&(example){.size = KRAKEN_CHUNK_SIZE, .refusal = "working memory"}, &stored);
}

/* After the seed "abcdefgh": literals, commands, distances, lengths and side bits. The command FD
 * is one literal, and a match of a listed length at a listed distance. */
TEST(lz_chunks)
{
    static const example examples[] = {
        {"000001 78 8001 FD 000001 01 8001 53 00 80", 109, "abcdefghxabcdefghxa", NULL},
        {"000001 78 8001 FD 80 8001 08 8001 53 00 80", 109, "abcdefghxbcdefghxb", NULL},
        {"000001 78 8001 FD 81 8001 04 8001 01 8001 53 80", 109, "abcdefghxabcdefghxa", NULL},
        {"000001 78 8001 FD 000001 02 8001 53 00 80", 109, NULL, "reaches before the start"},
        {"000001 78 8001 FD 000001 01 8001 53 00 80", 108, NULL, "overruns"},
        {"000000 8001 FD 000001 01 8001 53 00 80", 109, NULL, "overruns"},
        {"000001 78 8001 FD 000001 01 8001 53 00 80", 110, NULL, "last literals"},
        {"000001 78 8001 3D 000001 01 8001 53 00 80", 109, NULL, "as many lengths and distances"},
        {"000001 78 8001 FF 000001 01 8001 53 00 80", 109, NULL, "as many lengths and distances"},
        {"000001 78 8001 FD 000001 01 8001 53 0000 80", 109, NULL, "side bits do not end"},
        {"000001 78 8001 FD 80 8001 07 8001 53 80", 109, NULL, "distance is out of range"},
        {"000001 78 8001 FD 80 8001 D8 8001 53 80", 109, NULL, "distance is out of range"},
        {"000001 78 8001 FD 000001 FF 8001 53 FFFFFFFF 80", 109, NULL, "distance is out of range"},
        {"000001 78 8001 FD FF 8001 D0 8001 00 8001 53 80", 109, NULL, "distance is out of range"},
        {"000001 78 8001 FD 81 8001 04 8000 8001 53 80", 109, NULL, "no remainder"},
        {"000001 78 8001 3D 000000 8001 FF 82 40", 282, "abcdefghxb", NULL},
        {"000001 78 8001 3D 000000 8001 FF 82 80", 282, NULL, "1 long lengths where it states 0"},
        {"000001 78 8001 3D 000000 8001 FF 0004 40", 282, NULL, "length is too long"},
        {"000001 78 8001 3D 000000 8001 FF 20 00", 282, NULL, "too many long lengths"},
        {"8001 78 8001 3D 000000", 109, NULL, "variant of Kraken's layout"},
        {"C001 78 8001 3D 000000", 109, NULL, "literals have an invalid header"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        buffer body = behind(0x6162636465666768, 8, spell(examples[i].stored));
        buffer stored = as_block(behind(0x880000 | body.size, 3, body));
        check_stream(&examples[i], &stored);
    }
}

TEST(a_match_cannot_reach_past_a_restart)
{
    /* The same match, in a block that continues the window and in one that restarts it. */
    static const example examples[] = {
        {"8C06 07FFFF 61 0C06 000012 880010 000001 78 8001 FD 000001 02 8001 53 00 80",
         KRAKEN_BLOCK_SIZE + 101, "aaa", NULL},
        {"8C06 07FFFF 61 8C06 00001A 880018 6162636465666768 000001 78 8001 FD 000001 02 8001 53 "
         "00 80",
         KRAKEN_BLOCK_SIZE + 109, NULL, "reaches before the start"},
    };
    check_streams(examples, COUNT_OF(examples));
}

TEST(lzb16)
{
    static const example examples[] = {
        {"8C02 0006 62 6162 0200 01 63", 13, "ababababababc", NULL},
        {"8C02 0006 62 6162 0200 02 63", 13, "ababababababc", NULL}, /* an overstated last run */
        {"8C02 0006 62 6162 0200 02 63", 14, NULL, "ends before its output"},
        {"8C02 0003 62 6162 02", 12, NULL, "ends before its output"},
        {"8C02 0006 62 6162 0200 01 63", 12, NULL, "goes on after its output"},
        {"8C02 0004 62 6162 0200", 11, NULL, "outside the output"},
        {"8C02 0004 62 6162 0300", 12, NULL, "outside the output"},
        {"8C02 0004 62 6162 0000", 12, NULL, "outside the output"},
        {"8C02 0004 62 6162 0200", 5, NULL, "no smaller than its content"},
        {"8C02 0004 62 6162 0200", 16385, NULL, "only up to 16384 bytes"},
        {"8C82 0004 62 6162 0200", 12, NULL, "without checksums"},
    };
    check_streams(examples, COUNT_OF(examples));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks),
        cmocka_unit_test(other_codecs_are_named_in_any_block),
        cmocka_unit_test(chunks_and_array_headers),
        cmocka_unit_test(huffman),
        cmocka_unit_test(tans),
        cmocka_unit_test(run_length),
        cmocka_unit_test(composites),
        cmocka_unit_test(nesting_is_limited),
        cmocka_unit_test(working_memory_is_limited),
        cmocka_unit_test(lz_chunks),
        cmocka_unit_test(a_match_cannot_reach_past_a_restart),
        cmocka_unit_test(lzb16),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
