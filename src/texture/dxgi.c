/* Direct3D's numbers for pixel formats. */
#include "texture/dxgi.h"

#include "base/array.h"
#include "base/error.h"

/* A typeless format is read as the linear one. */
static const struct {
    pixel_format format;
    uint8_t linear, srgb, typeless;
} codes[] = {
    {PIXEL_BC1, 71, 72, 70},      {PIXEL_BC2, 74, 75, 73},      {PIXEL_BC3, 77, 78, 76},
    {PIXEL_BC4, 80, 0, 79},       {PIXEL_BC4_SIGNED, 81, 0, 0}, {PIXEL_BC5, 83, 0, 82},
    {PIXEL_BC5_SIGNED, 84, 0, 0}, {PIXEL_BC6H, 95, 0, 94},      {PIXEL_BC6H_SIGNED, 96, 0, 0},
    {PIXEL_BC7, 98, 99, 97},      {PIXEL_RGBA8, 28, 29, 27},    {PIXEL_BGRA8, 87, 91, 90},
    {PIXEL_BGRX8, 88, 93, 92},    {PIXEL_RG8, 49, 0, 48},       {PIXEL_R8, 61, 0, 60},
    {PIXEL_A8, 65, 0, 0},         {PIXEL_B5G6R5, 85, 0, 0},     {PIXEL_B5G5R5A1, 86, 0, 0},
    {PIXEL_B4G4R4A4, 115, 0, 0},  {PIXEL_RGB10A2, 24, 0, 23},   {PIXEL_RGBA16, 11, 0, 0},
    {PIXEL_RG16, 35, 0, 0},       {PIXEL_R16, 56, 0, 0},        {PIXEL_RGBA16_FLOAT, 10, 0, 0},
    {PIXEL_RG16_FLOAT, 34, 0, 0}, {PIXEL_R16_FLOAT, 54, 0, 0},  {PIXEL_RGBA32_FLOAT, 2, 0, 0},
    {PIXEL_R32_FLOAT, 41, 0, 0},
};

bool dxgi_apply(uint32_t code, uint64_t offset, texture_info *texture, texsim_error *error)
{
    for (size_t i = 0; i < COUNT_OF(codes) && code != DXGI_UNKNOWN; i++) {
        if (code == codes[i].linear || code == codes[i].srgb || code == codes[i].typeless) {
            texture->format = codes[i].format;
            texture->srgb = code == codes[i].srgb;
            return true;
        }
    }
    return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, offset,
                   "DXGI format %u is not read; save the texture as BC1 to BC7 or RGBA8", code);
}

uint32_t dxgi_code(pixel_format format, bool srgb)
{
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (codes[i].format == format)
            return srgb && codes[i].srgb ? codes[i].srgb : codes[i].linear;
    return DXGI_UNKNOWN;
}
