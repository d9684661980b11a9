/* Any bytes as a surface: a format, a width and a height, then the pixels. */
#include "base/reader.h"
#include "support/damage.h"
#include "texture/pixels.h"

enum { LONGEST_SIDE = 24 };

FUZZ_TARGET(pixels);

FUZZ_TARGET(pixels)
{
    reader r = reader_over(input);
    pixel_format format = (pixel_format)(reader_u8(&r) % PIXEL_FORMAT_COUNT);
    uint32_t width = reader_u8(&r) % LONGEST_SIDE + 1u;
    uint32_t height = reader_u8(&r) % LONGEST_SIDE + 1u;
    image picture = {0};
    bool ok =
        pixel_decode(format, reader_take(&r, reader_remaining(&r)), width, height, &picture, error);
    image_free(&picture);
    return ok;
}
