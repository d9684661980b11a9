/* Encoding a picture as PNG. stb filters the rows and writes the chunks. libdeflate compresses
 * them, since stb's own compressor is slow and aborts when memory runs out. */
#include "draw/png.h"

#include "base/error.h"
#include "codec/compress.h"

#include <limits.h>

#define PNG_LEVEL 4 /* of libdeflate's 12 */

/* stb frees the result, and takes NULL for a lack of memory. */
static unsigned char *compress_rows(const unsigned char *rows, int size, int *compressed_size,
                                    int quality)
{
    (void)quality;
    buffer out = {0};
    texsim_error ignored;
    if (!compress_append(COMPRESSION_ZLIB, PNG_LEVEL, (byte_span){rows, (size_t)size}, &out,
                         &ignored))
        buffer_free(&out);
    *compressed_size = (int)out.size;
    return out.data;
}

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBIW_ZLIB_COMPRESS compress_rows
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

static void append_piece(void *png, void *piece, int size)
{
    buffer_append(png, piece, (size_t)size);
}

bool image_encode_png(const image *picture, buffer *png, texsim_error *error)
{
    /* stb counts bytes in an int, and a row can grow a little when it is compressed. */
    if (((uint64_t)picture->width * sizeof(rgba) + 1) * picture->height > INT_MAX - INT_MAX / 8)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "the picture is too large for a PNG file");
    if (!stbi_write_png_to_func(append_piece, png, (int)picture->width, (int)picture->height,
                                sizeof(rgba), picture->pixels, 0))
        return FAIL_MEMORY(error);
    return buffer_check(png, error);
}
