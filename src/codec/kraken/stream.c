/* A stream's blocks, and each block's one or two chunks. */
#include "base/array.h"
#include "codec/kraken/array.h"
#include "codec/kraken/block.h"
#include "codec/kraken/lz.h"
#include "codec/kraken/lzb16.h"

#include <string.h>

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
