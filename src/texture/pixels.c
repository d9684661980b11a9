/* The table of pixel formats, and decoding a surface by it. */
#include "base/array.h"
#include "base/error.h"
#include "texture/blocks.h"
#include "texture/half.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

/* Where a channel lies in a texel. Without bits it is absent. */
typedef struct channel {
    uint8_t first_bit, bits;
} channel;

typedef struct format_row {
    const char *name;
    uint8_t unit_size;
    channel r, g, b, a;
    bool floats;
    pixel_block_decoder *decode_block;
} format_row;

/* clang-format off */
#define BLOCKS(name, size, decoder) {name, size, .decode_block = (decoder)}
#define TEXELS(name, size, ...) {name, size, __VA_ARGS__, .floats = false}
#define FLOATS(name, size, ...) {name, size, __VA_ARGS__, .floats = true}
/* clang-format on */

static const format_row formats[PIXEL_UNKNOWN + 1] = {
    [PIXEL_BC1] = BLOCKS("BC1", 8, bc1_decode),
    [PIXEL_BC2] = BLOCKS("BC2", 16, bc2_decode),
    [PIXEL_BC2_PREMULTIPLIED] = BLOCKS("BC2 premultiplied", 16, bc2_decode_premultiplied),
    [PIXEL_BC3] = BLOCKS("BC3", 16, bc3_decode),
    [PIXEL_BC3_PREMULTIPLIED] = BLOCKS("BC3 premultiplied", 16, bc3_decode_premultiplied),
    [PIXEL_BC3_RED_IN_ALPHA] = BLOCKS("BC3 red in alpha", 16, bc3_decode_red_in_alpha),
    [PIXEL_BC4] = BLOCKS("BC4", 8, bc4_decode),
    [PIXEL_BC4_SIGNED] = BLOCKS("BC4 signed", 8, bc4_decode_signed),
    [PIXEL_BC5] = BLOCKS("BC5", 16, bc5_decode),
    [PIXEL_BC5_SIGNED] = BLOCKS("BC5 signed", 16, bc5_decode_signed),
    [PIXEL_BC6H] = BLOCKS("BC6H", 16, bc6h_decode),
    [PIXEL_BC6H_SIGNED] = BLOCKS("BC6H signed", 16, bc6h_decode_signed),
    [PIXEL_BC7] = BLOCKS("BC7", 16, bc7_decode),
    [PIXEL_RGBA8] = TEXELS("RGBA8", 4, {0, 8}, {8, 8}, {16, 8}, {24, 8}),
    [PIXEL_RGBX8] = TEXELS("RGBX8", 4, {0, 8}, {8, 8}, {16, 8}),
    [PIXEL_BGRA8] = TEXELS("BGRA8", 4, {16, 8}, {8, 8}, {0, 8}, {24, 8}),
    [PIXEL_BGRX8] = TEXELS("BGRX8", 4, {16, 8}, {8, 8}, {0, 8}),
    [PIXEL_RGB8] = TEXELS("RGB8", 3, {0, 8}, {8, 8}, {16, 8}),
    [PIXEL_BGR8] = TEXELS("BGR8", 3, {16, 8}, {8, 8}, {0, 8}),
    [PIXEL_RG8] = TEXELS("RG8", 2, {0, 8}, {8, 8}),
    [PIXEL_R8] = TEXELS("R8", 1, {0, 8}),
    [PIXEL_A8] = TEXELS("A8", 1, .a = {0, 8}),
    [PIXEL_B5G6R5] = TEXELS("B5G6R5", 2, {11, 5}, {5, 6}, {0, 5}),
    [PIXEL_B5G5R5A1] = TEXELS("B5G5R5A1", 2, {10, 5}, {5, 5}, {0, 5}, {15, 1}),
    [PIXEL_B4G4R4A4] = TEXELS("B4G4R4A4", 2, {8, 4}, {4, 4}, {0, 4}, {12, 4}),
    [PIXEL_RGB10A2] = TEXELS("RGB10A2", 4, {0, 10}, {10, 10}, {20, 10}, {30, 2}),
    [PIXEL_RGBA16] = TEXELS("RGBA16", 8, {0, 16}, {16, 16}, {32, 16}, {48, 16}),
    [PIXEL_RG16] = TEXELS("RG16", 4, {0, 16}, {16, 16}),
    [PIXEL_R16] = TEXELS("R16", 2, {0, 16}),
    [PIXEL_RGBA16_FLOAT] = FLOATS("RGBA16 float", 8, {0, 16}, {16, 16}, {32, 16}, {48, 16}),
    [PIXEL_RG16_FLOAT] = FLOATS("RG16 float", 4, {0, 16}, {16, 16}),
    [PIXEL_R16_FLOAT] = FLOATS("R16 float", 2, {0, 16}),
    [PIXEL_RGBA32_FLOAT] = FLOATS("RGBA32 float", 16, {0, 32}, {32, 32}, {64, 32}, {96, 32}),
    [PIXEL_R32_FLOAT] = FLOATS("R32 float", 4, {0, 32}),
    [PIXEL_UNKNOWN] = {.name = "unknown"},
};

const char *pixel_format_name(pixel_format format)
{
    return formats[format].name;
}

bool pixel_format_is_blocks(pixel_format format)
{
    return formats[format].decode_block != NULL;
}

size_t pixel_unit_size(pixel_format format)
{
    return formats[format].unit_size;
}

uint32_t pixel_full_mip_count(uint32_t side)
{
    uint32_t count = 1;
    while (side >>= 1)
        count++;
    return count;
}

uint64_t pixel_surface_size(pixel_format format, uint32_t width, uint32_t height)
{
    uint64_t side = pixel_format_is_blocks(format) ? PIXEL_BLOCK_SIDE : 1;
    return (width + side - 1) / side * ((height + side - 1) / side) * pixel_unit_size(format);
}

void pixel_decode_block(pixel_format format, const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    assert(pixel_format_is_blocks(format));
    formats[format].decode_block(block, texels);
}

static void decode_blocks(const format_row *format, const uint8_t *block, const image *picture)
{
    for (uint32_t y = 0; y < picture->height; y += PIXEL_BLOCK_SIDE) {
        for (uint32_t x = 0; x < picture->width; x += PIXEL_BLOCK_SIDE) {
            rgba texels[PIXEL_BLOCK_TEXELS];
            format->decode_block(block, texels);
            block += format->unit_size;
            uint32_t columns = MIN(PIXEL_BLOCK_SIDE, picture->width - x);
            for (uint32_t row = 0; row < MIN(PIXEL_BLOCK_SIDE, picture->height - y); row++)
                memcpy(image_at(picture, x, y + row), &texels[row * PIXEL_BLOCK_SIDE],
                       columns * sizeof(rgba));
        }
    }
}

static uint8_t decode_channel(const format_row *format, channel place, const uint8_t *texel,
                              uint8_t if_absent)
{
    if (place.bits == 0)
        return if_absent;
    unsigned shift = place.first_bit % 8u;
    uint64_t bytes = pixel_load(texel + place.first_bit / 8, (shift + place.bits + 7) / 8);
    uint32_t top = (uint32_t)((UINT64_C(1) << place.bits) - 1);
    uint32_t value = (uint32_t)(bytes >> shift) & top;
    if (!format->floats)
        return pixel_level(value, top);
    if (place.bits == 16)
        return pixel_level_of_float(half_to_float((uint16_t)value));
    float number;
    memcpy(&number, &value, sizeof number);
    return pixel_level_of_float(number);
}

static void decode_texels(const format_row *format, const uint8_t *texel, const image *picture)
{
    size_t count = (size_t)picture->width * picture->height;
    for (size_t i = 0; i < count; i++, texel += format->unit_size) {
        uint8_t red = decode_channel(format, format->r, texel, 0);
        uint8_t grey = format->g.bits ? 0 : red;
        picture->pixels[i] = (rgba){red, decode_channel(format, format->g, texel, grey),
                                    decode_channel(format, format->b, texel, grey),
                                    decode_channel(format, format->a, texel, 255)};
    }
}

bool pixel_decode(pixel_format format, byte_span surface, uint32_t width, uint32_t height,
                  image *picture, texsim_error *error)
{
    if (format == PIXEL_UNKNOWN)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED, "the texture's format is not decoded");
    uint64_t size = pixel_surface_size(format, width, height);
    if (surface.size < size)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "%u x %u texels of %s take %" PRIu64 " bytes, and there are only %zu", width,
                    height, pixel_format_name(format), size, surface.size);
    if (!image_create(picture, width, height, error))
        return false;
    if (pixel_format_is_blocks(format))
        decode_blocks(&formats[format], surface.data, picture);
    else
        decode_texels(&formats[format], surface.data, picture);
    return true;
}
