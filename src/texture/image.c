/* An RGBA picture. */
#include "texture/image.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool image_create(image *picture, uint32_t width, uint32_t height, texsim_error *error)
{
    *picture = (image){0};
    if ((uint64_t)width * height > LIMIT_DECODED_BYTES / sizeof(rgba))
        return FAIL(error, TEXSIM_ERROR_LIMIT,
                    "a picture of %u x %u is past the limit of 1 GiB; choose a smaller one", width,
                    height);
    rgba *pixels = array_new((size_t)width * height, sizeof *pixels, error);
    if (pixels)
        *picture = (image){width, height, pixels};
    return pixels != NULL;
}

void image_free(image *picture)
{
    free(picture->pixels);
    *picture = (image){0};
}

void image_paste(const image *picture, uint32_t x, uint32_t y, const image *piece)
{
    assert(x + piece->width <= picture->width && y + piece->height <= picture->height);
    for (uint32_t row = 0; row < piece->height; row++)
        memcpy(image_at(picture, x, y + row), image_at(piece, 0, row), piece->width * sizeof(rgba));
}
