/* Encoding a picture as PNG. */
#include "draw/png.h"

#include "base/error.h"

#include <stb_image_write.h>

static void append_piece(void *png, void *piece, int size)
{
    buffer_append(png, piece, (size_t)size);
}

bool image_encode_png(const image *picture, buffer *png, texsim_error *error)
{
    if (!stbi_write_png_to_func(append_piece, png, (int)picture->width, (int)picture->height,
                                sizeof(rgba), picture->pixels, 0))
        return FAIL_MEMORY(error);
    return buffer_check(png, error);
}
