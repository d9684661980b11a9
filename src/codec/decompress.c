/* One entry point over our Kraken decoder and the libraries' decoders. */
#include "codec/decompress.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/reader.h"
#include "codec/kraken/kraken.h"

#include <assert.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <lz4.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#define WRONG_SIZE "it does not decode to its stated size"

static const struct {
    const char *name;
    texsim_codec codec;
    uint64_t most_per_byte; /* that one stored byte can decode to */
} methods[] = {
    [COMPRESSION_NONE] = {"uncompressed", TEXSIM_CODEC_NONE, 1},
    [COMPRESSION_KRAKEN] = {"Kraken", TEXSIM_CODEC_KRAKEN,
                            KRAKEN_BLOCK_SIZE / KRAKEN_FILL_BLOCK_BYTES + 1},
    /* A full block of one value takes four bytes. */
    [COMPRESSION_ZSTD] = {"zstd", TEXSIM_CODEC_ZSTD, ZSTD_BLOCKSIZE_MAX / 4},
    /* A match of 258 bytes takes two bits. */
    [COMPRESSION_ZLIB] = {"zlib", TEXSIM_CODEC_DEFLATE, 258 * 4},
    [COMPRESSION_DEFLATE] = {"deflate", TEXSIM_CODEC_DEFLATE, 258 * 4},
    [COMPRESSION_LZ4] = {"LZ4", TEXSIM_CODEC_LZ4, 255},
};

texsim_codec compression_codec(compression method)
{
    return methods[method].codec;
}

void decompressor_free(decompressor *d)
{
    free(d->kraken);
    ZSTD_freeDCtx(d->zstd);
    libdeflate_free_decompressor(d->deflate);
    *d = (decompressor){0};
}

bool decompress_check_size(compression method, uint64_t stored_size, uint64_t size, uint64_t offset,
                           texsim_error *error)
{
    if (MAX(stored_size, size) > LIMIT_DECODED_BYTES)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, offset,
                       "a size of %" PRIu64 " bytes is past the limit of %" PRIu64
                       " MiB for one file",
                       MAX(stored_size, size), LIMIT_DECODED_BYTES / MIB);
    REQUIRE(size <= stored_size * methods[method].most_per_byte, error, offset,
            "%" PRIu64 " bytes of %s data cannot hold the stated %" PRIu64
            "; the file is damaged, so get a fresh copy",
            stored_size, methods[method].name, size);
    return true;
}

static bool damaged(const packed_stream *stream, const char *cause, texsim_error *error)
{
    return FAIL_AT(error, TEXSIM_ERROR_INPUT, stream->offset,
                   "the %s data is damaged: %s; get a fresh copy", methods[stream->method].name,
                   cause);
}

static bool decode_stored(const packed_stream *stream, uint8_t *out, size_t size,
                          texsim_error *error)
{
    if (stream->stored.size != stream->size)
        return damaged(stream, "it is not of its stated size", error);
    if (size > 0)
        memcpy(out, stream->stored.data, size);
    return true;
}

static bool decode_kraken(decompressor *d, const packed_stream *stream, uint8_t *out, size_t size,
                          texsim_error *error)
{
    if (!d->kraken)
        d->kraken = kraken_scratch_create(error);
    return d->kraken && kraken_decode(d->kraken, stream, out, size, error);
}

/* In one call the output is the window, so the 64 MiB that the game's frames declare costs
 * nothing. */
static bool decode_zstd(decompressor *d, const packed_stream *stream, uint8_t *out, size_t size,
                        texsim_error *error)
{
    if (!d->zstd)
        d->zstd = ZSTD_createDCtx();
    if (!d->zstd)
        return FAIL_MEMORY(error);
    size_t got = ZSTD_decompressDCtx(d->zstd, out, size, stream->stored.data, stream->stored.size);
    if (ZSTD_isError(got))
        return damaged(stream, ZSTD_getErrorName(got), error);
    return got == size || damaged(stream, WRONG_SIZE, error);
}

static bool prepare_deflate(decompressor *d, texsim_error *error)
{
    if (!d->deflate)
        d->deflate = libdeflate_alloc_decompressor();
    return d->deflate || FAIL_MEMORY(error);
}

static bool check_deflate(enum libdeflate_result result, const packed_stream *stream,
                          texsim_error *error)
{
    if (result == LIBDEFLATE_BAD_DATA)
        return damaged(stream, "it is invalid or cut short", error);
    return result == LIBDEFLATE_SUCCESS || damaged(stream, WRONG_SIZE, error);
}

static bool decode_deflate(decompressor *d, const packed_stream *stream, uint8_t *out, size_t size,
                           texsim_error *error)
{
    return prepare_deflate(d, error) &&
           check_deflate(libdeflate_deflate_decompress(d->deflate, stream->stored.data,
                                                       stream->stored.size, out, size, NULL),
                         stream, error);
}

static bool decode_zlib(decompressor *d, const packed_stream *stream, uint8_t *out, size_t size,
                        texsim_error *error)
{
    if (!prepare_deflate(d, error))
        return false;
    reader in = reader_over(stream->stored);
    size_t written = 0;
    do {
        reader ahead = in;
        byte_span rest = reader_take(&ahead, reader_remaining(&in));
        size_t used, got;
        if (!check_deflate(libdeflate_zlib_decompress_ex(d->deflate, rest.data, rest.size,
                                                         out + written, size - written, &used,
                                                         &got),
                           stream, error))
            return false;
        reader_skip(&in, used);
        written += got;
    } while (written < size && reader_remaining(&in) > 0);
    return written == size || damaged(stream, WRONG_SIZE, error);
}

static bool decode_lz4(const packed_stream *stream, uint8_t *out, size_t size, texsim_error *error)
{
    _Static_assert(LIMIT_DECODED_BYTES <= INT32_MAX, "LZ4 takes its sizes as int");
    int got = LZ4_decompress_safe((const char *)stream->stored.data, (char *)out,
                                  (int)stream->stored.size, (int)size);
    if (got < 0)
        return damaged(stream, "it is invalid, cut short or longer than stated", error);
    return (size_t)got == size || damaged(stream, WRONG_SIZE, error);
}

size_t decompress_lz4_start(byte_span start, uint8_t *out, size_t room)
{
    int most = (int)MIN(room, LIMIT_DECODED_BYTES);
    int got = LZ4_decompress_safe_partial((const char *)start.data, (char *)out,
                                          (int)MIN(start.size, LIMIT_DECODED_BYTES), most, most);
    return got < 0 ? 0 : (size_t)got;
}

/* The least that the method can stop at, to give `wanted` bytes. */
static size_t stopping_size(const packed_stream *stream, uint64_t wanted)
{
    if (stream->method != COMPRESSION_KRAKEN || wanted >= stream->size)
        return (size_t)stream->size;
    uint64_t chunks = (wanted + KRAKEN_CHUNK_SIZE - 1) / KRAKEN_CHUNK_SIZE;
    return (size_t)MIN(chunks * KRAKEN_CHUNK_SIZE, stream->size);
}

/* `size` is a stopping size. */
static bool decode(decompressor *d, const packed_stream *stream, uint8_t *out, size_t size,
                   texsim_error *error)
{
    switch (stream->method) {
    case COMPRESSION_KRAKEN:
        return decode_kraken(d, stream, out, size, error);
    case COMPRESSION_ZSTD:
        return decode_zstd(d, stream, out, size, error);
    case COMPRESSION_ZLIB:
        return decode_zlib(d, stream, out, size, error);
    case COMPRESSION_DEFLATE:
        return decode_deflate(d, stream, out, size, error);
    case COMPRESSION_LZ4:
        return decode_lz4(stream, out, size, error);
    case COMPRESSION_NONE:
        break;
    }
    return decode_stored(stream, out, size, error);
}

static bool check_stream(const packed_stream *stream, texsim_error *error)
{
    return decompress_check_size(stream->method, stream->stored.size, stream->size, stream->offset,
                                 error);
}

bool decompress(decompressor *d, const packed_stream *stream, uint8_t *out, texsim_error *error)
{
    return check_stream(stream, error) && decode(d, stream, out, (size_t)stream->size, error);
}

bool decompress_to_buffer(decompressor *d, const packed_stream *stream, buffer *out,
                          texsim_error *error)
{
    return decompress_prefix(d, stream, stream->size, out, error);
}

bool decompress_prefix(decompressor *d, const packed_stream *stream, uint64_t wanted, buffer *out,
                       texsim_error *error)
{
    if (!check_stream(stream, error))
        return false;
    size_t size = stopping_size(stream, wanted);
    /* Kraken can expand so far that its ratio rules out little, but its headers are exact. */
    if (stream->method == COMPRESSION_KRAKEN && !kraken_check_blocks(stream, size, error))
        return false;
    return buffer_resize(out, size, error) && decode(d, stream, out->data, size, error);
}

/* Deflate, with no preset dictionary, and check bits that make it a multiple of 31. */
static bool is_zlib_header(uint16_t header)
{
    return (header & 0x8F20) == 0x0800 && header % 31 == 0;
}

bool decompress_zlib_leniently(decompressor *d, const packed_stream *stream, buffer *out,
                               texsim_error *error)
{
    assert(stream->method == COMPRESSION_ZLIB);
    reader in = reader_over(stream->stored);
    in.big_endian = true;
    if (!check_stream(stream, error) || !prepare_deflate(d, error) ||
        !buffer_resize(out, (size_t)stream->size, error))
        return false;
    if (!is_zlib_header(reader_u16(&in)))
        return damaged(stream, "its header is invalid", error);
    reader ahead = in;
    byte_span body = reader_take(&ahead, reader_remaining(&in));
    size_t used;
    if (!check_deflate(libdeflate_deflate_decompress_ex(d->deflate, body.data, body.size, out->data,
                                                        out->size, &used, NULL),
                       stream, error))
        return false;
    reader_skip(&in, used);
    if (reader_remaining(&in) == 0) {
        d->lacked_checksum = true;
        return true;
    }
    return (reader_u32(&in) == libdeflate_adler32(1, out->data, out->size) && !in.failed) ||
           damaged(stream, "its checksum is wrong", error);
}

packed_stream decompress_split(packed_stream *rest, uint64_t at_least)
{
    packed_stream piece =
        rest->method == COMPRESSION_KRAKEN ? kraken_first_piece(rest, at_least) : *rest;
    if (piece.stored.size > 0)
        rest->stored.data += piece.stored.size;
    rest->stored.size -= piece.stored.size;
    rest->offset += piece.stored.size;
    rest->size -= piece.size;
    return piece;
}

const char *texsim_codec_name(texsim_codec codec)
{
    static const char *const names[TEXSIM_CODEC_COUNT] = {
        [TEXSIM_CODEC_NONE] = "none", [TEXSIM_CODEC_KRAKEN] = "kraken",
        [TEXSIM_CODEC_ZSTD] = "zstd", [TEXSIM_CODEC_DEFLATE] = "deflate",
        [TEXSIM_CODEC_LZ4] = "lz4",
    };
    return (unsigned)codec < TEXSIM_CODEC_COUNT ? names[codec] : "unknown";
}
