/* Pixel formats: their names and sizes, and decoding them to 8-bit RGBA. */
#ifndef TEXTURE_PIXELS_H
#define TEXTURE_PIXELS_H

#include "texture/image.h"

/* Channels are named from the lowest bit up. Whether colours are sRGB is not part of a format. */
typedef enum pixel_format {
    PIXEL_BC1,
    PIXEL_BC2,
    PIXEL_BC2_PREMULTIPLIED,
    PIXEL_BC3,
    PIXEL_BC3_PREMULTIPLIED,
    PIXEL_BC4,
    PIXEL_BC4_SIGNED,
    PIXEL_BC5,
    PIXEL_BC5_SIGNED,
    PIXEL_BC6H,
    PIXEL_BC6H_SIGNED,
    PIXEL_BC7,
    PIXEL_BC3_RED_IN_ALPHA,
    PIXEL_RGBA8,
    PIXEL_RGBX8,
    PIXEL_BGRA8,
    PIXEL_BGRX8,
    PIXEL_RGB8,
    PIXEL_BGR8,
    PIXEL_RG8,
    PIXEL_R8,
    PIXEL_A8,
    PIXEL_B5G6R5,
    PIXEL_B5G5R5A1,
    PIXEL_B4G4R4A4,
    PIXEL_RGB10A2,
    PIXEL_RGBA16,
    PIXEL_RG16,
    PIXEL_R16,
    PIXEL_RGBA16_FLOAT,
    PIXEL_RG16_FLOAT,
    PIXEL_R16_FLOAT,
    PIXEL_RGBA32_FLOAT,
    PIXEL_R32_FLOAT,
    PIXEL_FORMAT_COUNT,
    /* Any other format. It has no size here, and is not decoded. */
    PIXEL_UNKNOWN = PIXEL_FORMAT_COUNT
} pixel_format;

#define PIXEL_BLOCK_SIDE 4
#define PIXEL_BLOCK_TEXELS 16

/* "BC1", "RGBA8". */
const char *pixel_format_name(pixel_format format);
bool pixel_format_is_blocks(pixel_format format);
/* Of a 4 x 4 block, or of a texel. */
size_t pixel_unit_size(pixel_format format);

static inline uint32_t pixel_mip_side(uint32_t side, uint32_t mip)
{
    return mip < 32 && side >> mip > 0 ? side >> mip : 1;
}

/* How many mips lead from this side down to 1. */
uint32_t pixel_full_mip_count(uint32_t side);

/* A part of a block takes a whole one. */
uint64_t pixel_surface_size(pixel_format format, uint32_t width, uint32_t height);

/* Every bit pattern decodes. A lone red channel is grey; an absent blue is 0 (signed: 128); signed
 * values map -1..1 to 0..255; floats are clamped to 0..1; premultiplied colours are divided out. */

/* One block of a block format, row by row. */
void pixel_decode_block(pixel_format format, const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS]);

/* Creates `picture`. Fails if `surface` is shorter than its size. */
bool pixel_decode(pixel_format format, byte_span surface, uint32_t width, uint32_t height,
                  image *picture, texsim_error *error);

#endif
