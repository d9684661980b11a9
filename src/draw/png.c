/* Encoding a picture as PNG. libdeflate does the work: stb's writer aborts or leaks when memory
 * runs out. */
#include "draw/png.h"

#include "base/error.h"
#include "codec/compress.h"

#include <libdeflate.h>
#include <string.h>

enum { PNG_LEVEL = 1 /* of libdeflate's 12 */, BIT_DEPTH = 8, COLOUR_RGBA = 6, FILTER_UP = 2 };

static void append_big_u32(buffer *out, uint32_t value)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        buffer_u8(out, (uint8_t)(value >> shift));
}

static void append_chunk(buffer *png, const char type[4], byte_span data)
{
    uint32_t crc = libdeflate_crc32(0, type, 4);
    append_big_u32(png, (uint32_t)data.size);
    buffer_append(png, type, 4);
    buffer_append(png, data.data, data.size);
    append_big_u32(png, data.size > 0 ? libdeflate_crc32(crc, data.data, data.size) : crc);
}

/* A pixel at a time. Setting each byte's top bit first keeps a borrow from crossing into the next.
 */
static void subtract_row(uint8_t *out, const uint8_t *row, const uint8_t *above, size_t size)
{
    const uint32_t tops = 0x80808080;
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t a, b;
        memcpy(&a, row + at, sizeof a);
        memcpy(&b, above + at, sizeof b);
        uint32_t difference = ((a | tops) - (b & ~tops)) ^ ((a ^ ~b) & tops);
        memcpy(out + at, &difference, sizeof difference);
    }
}

/* Each byte is stored as its difference from the one above. */
static bool filter_rows(const image *picture, buffer *rows, texsim_error *error)
{
    size_t stride = picture->width * sizeof(rgba);
    if (!buffer_resize(rows, (stride + 1) * picture->height, error))
        return false;
    const uint8_t *in = (const uint8_t *)picture->pixels;
    for (size_t y = 0; y < picture->height; y++) {
        uint8_t *out = rows->data + y * (stride + 1);
        *out++ = FILTER_UP;
        const uint8_t *row = in + y * stride;
        if (y == 0)
            memcpy(out, row, stride);
        else
            subtract_row(out, row, row - stride, stride);
    }
    return true;
}

bool image_encode_png(const image *picture, buffer *png, texsim_error *error)
{
    /* A chunk holds under 2 GiB, and a row can grow a little when it is compressed. */
    if (((uint64_t)picture->width * sizeof(rgba) + 1) * picture->height > INT32_MAX - INT32_MAX / 8)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "the picture is too large for a PNG file");
    buffer header = {0}, rows = {0}, compressed = {0};
    append_big_u32(&header, picture->width);
    append_big_u32(&header, picture->height);
    buffer_append(&header, (const uint8_t[]){BIT_DEPTH, COLOUR_RGBA, 0, 0, 0}, 5);
    bool ok = buffer_check(&header, error) && filter_rows(picture, &rows, error) &&
              compress_append(COMPRESSION_ZLIB, PNG_LEVEL, buffer_span(&rows), &compressed, error);
    if (ok) {
        buffer_text(png, "\x89PNG\r\n\x1a\n");
        append_chunk(png, "IHDR", buffer_span(&header));
        append_chunk(png, "IDAT", buffer_span(&compressed));
        append_chunk(png, "IEND", (byte_span){0});
    }
    buffer_free(&header);
    buffer_free(&rows);
    buffer_free(&compressed);
    return ok && buffer_check(png, error);
}
