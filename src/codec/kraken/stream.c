/* A stream's blocks and chunks, and the working memory that decodes them. */
#include "codec/kraken/decoder.h"

#include "base/array.h"
#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

/* The decoder's working memory: one allocation, used as a stack. */

/* An LZ chunk can need 1.2 MiB, and each level of nested arrays in it 0.4 MiB. Pages that a stream
 * does not reach are never touched. */
#define CAPACITY ((size_t)3 * 1024 * 1024)

/* AddressSanitizer is told which parts are taken, so that it sees one overrun into the next. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#include <assert.h>
#include <sanitizer/asan_interface.h>
#endif
#endif
#ifndef ASAN_POISON_MEMORY_REGION
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

kraken_scratch *kraken_scratch_create(texsim_error *error)
{
    kraken_scratch *scratch = malloc(sizeof *scratch + CAPACITY);
    if (!scratch) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *scratch = (kraken_scratch){.avx2 = cpu_has_avx2()};
    ASAN_POISON_MEMORY_REGION(scratch->memory, CAPACITY);
    return scratch;
}

void kraken_scratch_force_portable(kraken_scratch *scratch)
{
    scratch->avx2 = false;
}

void *kraken_scratch_take(kraken_scratch *scratch, size_t size, texsim_error *error)
{
    /* Each part starts a cache line, at least one line after the part before. */
    size_t gap = 2 * CPU_CACHE_LINE - (uintptr_t)(scratch->memory + scratch->used) % CPU_CACHE_LINE;
    if (gap + size > CAPACITY - scratch->used) {
        texsim_fail(error, TEXSIM_ERROR_LIMIT,
                    "nested arrays need more than the limit of %zu KiB of working memory",
                    CAPACITY / 1024);
        return NULL;
    }
    uint8_t *taken = scratch->memory + scratch->used + gap;
    scratch->used += gap + size;
    ASAN_UNPOISON_MEMORY_REGION(taken, size);
    return taken;
}

void kraken_scratch_release(kraken_scratch *scratch, size_t used)
{
    assert(used <= scratch->used);
    ASAN_POISON_MEMORY_REGION(scratch->memory + used, scratch->used - used);
    scratch->used = used;
}

/* The headers of a block, which give its extent without decoding it. */

typedef enum block_form { BLOCK_RAW, BLOCK_FILL, BLOCK_CHUNKS, BLOCK_LZB16 } block_form;

typedef struct kraken_block {
    block_form form;
    bool restart; /* nothing from here on refers to earlier blocks */
    size_t size;  /* decoded */
    byte_span payload;
} kraken_block;

/* Takes from `in` the block that starts at `position` of a stream that decodes to `total`. */

#define RESTART 0x8000
#define RAW 0x4000
#define SIGNATURE_MASK 0x3F00
#define SIGNATURE 0x0C00
#define CHECKSUMMED 0x0080
#define CODEC_MASK 0x007F

#define FILL_QUANTUM 0x07FFFF
#define QUANTUM_SIZE_MASK 0x03FFFF
#define QUANTUM_RESERVED 0xF00000
#define CHECKSUM_BYTES 3

enum { LZB16 = 2, LZNA = 5, KRAKEN = 6, MERMAID = 10, BITKNIT = 11, LEVIATHAN = 12 };

static bool refuse_codec(unsigned codec, texsim_error *error)
{
    static const char *const names[CODEC_MASK + 1] = {
        [LZNA] = "LZNA",
        [MERMAID] = "Mermaid or Selkie",
        [BITKNIT] = "BitKnit",
        [LEVIATHAN] = "Leviathan",
    };
    return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                "Oodle codec %u (%s) is not read; repack the file with Kraken, zstd or deflate",
                codec, names[codec] ? names[codec] : "unknown");
}

static bool open_kraken_quantum(reader *in, bool checksummed, kraken_block *block,
                                texsim_error *error)
{
    uint64_t header = kraken_read_header(in, 3);
    if (header == FILL_QUANTUM) {
        block->form = BLOCK_FILL;
        block->payload = reader_take(in, 1);
        return true;
    }
    size_t size = (header & QUANTUM_SIZE_MASK) + 1;
    KRAKEN_REQUIRE(!(header & QUANTUM_RESERVED) && size < KRAKEN_BLOCK_SIZE, error,
                   "a block has an invalid quantum header");
    KRAKEN_REQUIRE(size <= block->size, error, "a block is larger than its content");
    /* The algorithm is not published, so the checksum cannot be verified. */
    if (checksummed)
        reader_skip(in, CHECKSUM_BYTES);
    block->form = size == block->size ? BLOCK_RAW : BLOCK_CHUNKS;
    block->payload = reader_take(in, size);
    return true;
}

static bool open_lzb16_quantum(reader *in, bool checksummed, kraken_block *block,
                               texsim_error *error)
{
    if (block->size > LZB16_MAX_SIZE || checksummed)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "LZB16 is read only up to %d bytes and without checksums; repack the file with "
                    "Kraken, zstd or deflate",
                    LZB16_MAX_SIZE);
    size_t size = (size_t)kraken_read_header(in, 2) + 1;
    KRAKEN_REQUIRE(size < block->size, error, "an LZB16 block is no smaller than its content");
    block->form = BLOCK_LZB16;
    block->payload = reader_take(in, size);
    return true;
}

static bool kraken_block_open(reader *in, uint64_t position, uint64_t total, kraken_block *block,
                              texsim_error *error)
{
    unsigned header = (unsigned)kraken_read_header(in, 2), codec = header & CODEC_MASK;
    KRAKEN_REQUIRE(!in->failed, error, "it ends before its stated size");
    KRAKEN_REQUIRE((header & SIGNATURE_MASK) == SIGNATURE, error, "a block has an invalid header");
    if (codec != KRAKEN && codec != LZB16)
        return refuse_codec(codec, error);
    *block = (kraken_block){.form = BLOCK_RAW,
                            .restart = header & RESTART,
                            .size = (size_t)MIN(total - position, KRAKEN_BLOCK_SIZE)};
    KRAKEN_REQUIRE(block->restart || position > 0, error, "the first block refers to earlier data");
    if (header & RAW)
        block->payload = reader_take(in, block->size);
    else if (!(codec == KRAKEN ? open_kraken_quantum : open_lzb16_quantum)(in, header & CHECKSUMMED,
                                                                           block, error))
        return false;
    KRAKEN_REQUIRE(!in->failed, error, "it ends inside a block");
    return true;
}

/* A stream's blocks, and each block's one or two chunks. */

#define HAS_CHUNK_HEADER 0x80
#define CHUNK_SIZE_BITS 19

enum { MODE_DELTA, MODE_PLAIN };

static bool decode_chunk(kraken_scratch *scratch, reader *in, lz_output output, texsim_error *error)
{
    size_t size = (size_t)(output.end - output.start);
    if (!(kraken_peek(in) & HAS_CHUNK_HEADER)) {
        kraken_array array;
        if (!kraken_array_open(in, size, &array, error))
            return false;
        KRAKEN_REQUIRE(array.size == size, error, "an array does not fill its chunk");
        return kraken_array_decode(scratch, &array, output.start, error);
    }
    uint64_t header = kraken_read_header(in, 3);
    uint64_t mode = (header >> CHUNK_SIZE_BITS) % 16;
    byte_span body = reader_take(in, header % (1 << CHUNK_SIZE_BITS));
    KRAKEN_REQUIRE(!in->failed, error, "a chunk runs past the end of its block");
    if (body.size == size && mode == 0) {
        memcpy(output.start, body.data, size);
        return true;
    }
    KRAKEN_REQUIRE(body.size < size && mode <= MODE_PLAIN, error, "a chunk has an invalid header");
    return lz_decode(scratch, body, mode == MODE_DELTA, output, error);
}

/* `output` is the whole block, or its first chunk alone. */
static bool decode_block(kraken_scratch *scratch, const kraken_block *block, lz_output output,
                         texsim_error *error)
{
    assert(block->payload.data);
    size_t size = (size_t)(output.end - output.start);
    switch (block->form) {
    case BLOCK_RAW:
        memcpy(output.start, block->payload.data, size);
        return true;
    case BLOCK_FILL:
        memset(output.start, block->payload.data[0], size);
        return true;
    case BLOCK_LZB16:
        return lzb16_decode(block->payload, output.start, size, error);
    case BLOCK_CHUNKS:
        break;
    }
    reader in = reader_over(block->payload);
    for (size_t at = 0; at < size; at += KRAKEN_CHUNK_SIZE) {
        size_t end = MIN(at + KRAKEN_CHUNK_SIZE, size);
        lz_output chunk = {output.window, output.start + at, output.start + end};
        if (!decode_chunk(scratch, &in, chunk, error))
            return false;
    }
    KRAKEN_REQUIRE(size < block->size || reader_remaining(&in) == 0, error,
                   "a block goes on after its chunks");
    return true;
}

/* Passes on a failure, placing it at the block that starts at `at`. */
static bool fail_at(const packed_stream *stream, size_t at, texsim_error *error)
{
    if (error->code == TEXSIM_ERROR_INPUT)
        texsim_fail(error, error->code, "the Kraken data is damaged: %s; get a fresh copy",
                    error->message);
    error->offset = (int64_t)(stream->offset + at);
    return false;
}

bool kraken_check_blocks(const packed_stream *stream, size_t size, texsim_error *error)
{
    reader in = reader_over(stream->stored);
    for (size_t position = 0; position < size; position += KRAKEN_BLOCK_SIZE) {
        size_t at = in.position;
        kraken_block block;
        if (!kraken_block_open(&in, position, stream->size, &block, error))
            return fail_at(stream, at, error);
    }
    return true;
}

bool kraken_decode(kraken_scratch *scratch, const packed_stream *stream, uint8_t *out, size_t size,
                   texsim_error *error)
{
    assert(size == stream->size || size % KRAKEN_CHUNK_SIZE == 0);
    reader in = reader_over(stream->stored);
    const uint8_t *window = out;
    for (size_t position = 0; position < size; position += KRAKEN_BLOCK_SIZE) {
        size_t at = in.position;
        kraken_block block;
        if (!kraken_block_open(&in, position, stream->size, &block, error))
            return fail_at(stream, at, error);
        uint8_t *start = out + position;
        if (block.restart)
            window = start;
        lz_output output = {window, start, start + MIN(block.size, size - position)};
        if (!decode_block(scratch, &block, output, error))
            return fail_at(stream, at, error);
    }
    if (size == stream->size && reader_remaining(&in) > 0) {
        texsim_fail(error, TEXSIM_ERROR_INPUT, "it goes on after its stated size");
        return fail_at(stream, in.position, error);
    }
    return true;
}

packed_stream kraken_first_piece(const packed_stream *stream, uint64_t at_least)
{
    reader in = reader_over(stream->stored);
    for (uint64_t position = 0; position < stream->size; position += KRAKEN_BLOCK_SIZE) {
        byte_span before = {stream->stored.data, in.position};
        kraken_block block;
        texsim_error left_for_the_decoder;
        if (!kraken_block_open(&in, position, stream->size, &block, &left_for_the_decoder))
            break;
        if (block.restart && position > 0 && position >= at_least)
            return (packed_stream){stream->method, before, position, stream->offset};
    }
    return *stream;
}
