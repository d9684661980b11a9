/* The libraries' encoders behind one call. */
#include "codec/compress.h"

#include "base/error.h"

#include <libdeflate.h>
#include <lz4.h>
#include <lz4hc.h>
#include <zstd.h>

/* Each encoder has room for its worst case, and returns 0 if it ran out of memory. */

static size_t encode_zstd(int level, byte_span bytes, uint8_t *out, size_t room)
{
    size_t size = ZSTD_compress(out, room, bytes.data, bytes.size, level);
    return ZSTD_isError(size) ? 0 : size;
}

static size_t encode_deflate(bool zlib, int level, byte_span bytes, uint8_t *out, size_t room)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    if (!compressor)
        return 0;
    size_t size = (zlib ? libdeflate_zlib_compress : libdeflate_deflate_compress)(
        compressor, bytes.data, bytes.size, out, room);
    libdeflate_free_compressor(compressor);
    return size;
}

static size_t encode_lz4(int level, byte_span bytes, uint8_t *out, size_t room)
{
    const char *in = (const char *)bytes.data;
    return (size_t)(level < LZ4HC_CLEVEL_MIN
                        ? LZ4_compress_default(in, (char *)out, (int)bytes.size, (int)room)
                        : LZ4_compress_HC(in, (char *)out, (int)bytes.size, (int)room, level));
}

static size_t worst_size(compression method, size_t size)
{
    if (method == COMPRESSION_ZSTD)
        return ZSTD_compressBound(size);
    if (method == COMPRESSION_LZ4)
        return (size_t)LZ4_compressBound((int)size);
    return libdeflate_zlib_compress_bound(NULL, size);
}

static size_t encode(compression method, int level, byte_span bytes, uint8_t *out, size_t room)
{
    if (method == COMPRESSION_ZSTD)
        return encode_zstd(level, bytes, out, room);
    if (method == COMPRESSION_LZ4)
        return encode_lz4(level, bytes, out, room);
    return encode_deflate(method == COMPRESSION_ZLIB, level, bytes, out, room);
}

bool compress_append(compression method, int level, byte_span bytes, buffer *out,
                     texsim_error *error)
{
    if (method == COMPRESSION_KRAKEN)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED, "Kraken is read but not written");
    if (!decompress_check_size(COMPRESSION_NONE, bytes.size, bytes.size, 0, error))
        return false;
    if (method == COMPRESSION_NONE) {
        buffer_append(out, bytes.data, bytes.size);
        return buffer_check(out, error);
    }
    size_t start = out->size, room = worst_size(method, bytes.size);
    if (!buffer_check(out, error) || !buffer_resize(out, start + room, error))
        return false;
    size_t size = encode(method, level, bytes, out->data + start, room);
    out->size = start + size;
    return size > 0 || FAIL_MEMORY(error);
}
