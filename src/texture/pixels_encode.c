/* Encoding pictures: BC1 to BC5 through stb_dxt, and BC7 in its simplest mode. */
#include "texture/pixels_encode.h"

#include "base/array.h"
#include "base/error.h"

#include <stb_dxt.h>
#include <string.h>

enum { CHANNELS = 4, BC7_LAST_INDEX = 15 };

typedef uint8_t block_levels[PIXEL_BLOCK_TEXELS][CHANNELS];

/* The diagonal of the texels' bounding box that runs the way they do. */
static void fit_line(block_levels levels, int ends[2][CHANNELS])
{
    int widest = 0;
    for (int c = 0; c < CHANNELS; c++) {
        ends[0][c] = ends[1][c] = levels[0][c];
        for (int i = 1; i < PIXEL_BLOCK_TEXELS; i++) {
            ends[0][c] = MIN(ends[0][c], levels[i][c]);
            ends[1][c] = MAX(ends[1][c], levels[i][c]);
        }
        if (ends[1][c] - ends[0][c] > ends[1][widest] - ends[0][widest])
            widest = c;
    }
    for (int c = 0; c < CHANNELS; c++) {
        int low = ends[0][c], high = ends[1][c], covariance = 0;
        for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++)
            covariance += (2 * levels[i][c] - low - high) *
                          (2 * levels[i][widest] - ends[0][widest] - ends[1][widest]);
        if (covariance < 0) {
            ends[0][c] = high;
            ends[1][c] = low;
        }
    }
}

static void choose_indices(block_levels levels, int ends[2][CHANNELS],
                           int indices[PIXEL_BLOCK_TEXELS])
{
    int length = 0;
    for (int c = 0; c < CHANNELS; c++)
        length += (ends[1][c] - ends[0][c]) * (ends[1][c] - ends[0][c]);
    float scale = length ? BC7_LAST_INDEX / (float)length : 0;
    for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++) {
        int along = 0;
        for (int c = 0; c < CHANNELS; c++)
            along += (levels[i][c] - ends[0][c]) * (ends[1][c] - ends[0][c]);
        indices[i] = (int)((float)along * scale + 0.5f);
    }
}

/* Mode 6: one pair of endpoints, and indices of 4 bits. */
static void encode_bc7(block_levels levels, uint8_t *block)
{
    int ends[2][CHANNELS], indices[PIXEL_BLOCK_TEXELS];
    fit_line(levels, ends);
    choose_indices(levels, ends, indices);

    /* The first index is stored without its top bit, so it must lie in the line's first half. */
    int flip = indices[0] > BC7_LAST_INDEX / 2;
    const int *first = ends[flip], *second = ends[!flip];
    uint64_t words[2] = {1 << 6, 0};
    for (int c = 0; c < CHANNELS; c++)
        words[0] |= (uint64_t)(first[c] >> 1 | second[c] >> 1 << 7) << (7 + 14 * c);
    /* An endpoint has one low bit for all channels. Alpha's keeps opaque texels opaque. */
    words[0] |= (uint64_t)(first[3] & 1) << 63;
    words[1] |= (uint64_t)(second[3] & 1);
    for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++)
        words[1] |= (uint64_t)(flip ? BC7_LAST_INDEX - indices[i] : indices[i]) << MAX(1, 4 * i);
    for (int i = 0; i < 16; i++)
        block[i] = (uint8_t)(words[i / 8] >> (i % 8 * 8));
}

void pixel_encode_block(pixel_format format, const rgba texels[PIXEL_BLOCK_TEXELS], uint8_t *block)
{
    block_levels levels;
    memcpy(levels, texels, sizeof levels);
    if (format == PIXEL_BC7) {
        encode_bc7(levels, block);
    } else if (format == PIXEL_BC1 || format == PIXEL_BC3) {
        stb_compress_dxt_block(block, (const uint8_t *)levels, format == PIXEL_BC3, STB_DXT_NORMAL);
    } else {
        /* BC5 is two blocks of BC4. */
        for (int c = 0; c < (format == PIXEL_BC5 ? 2 : 1); c++) {
            uint8_t channel[PIXEL_BLOCK_TEXELS];
            for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++)
                channel[i] = levels[i][c];
            stb_compress_bc4_block(block + (size_t)c * pixel_unit_size(PIXEL_BC4), channel);
        }
    }
}

/* Past an edge, the edge repeats. */
static rgba texel_at(const image *picture, uint32_t x, uint32_t y)
{
    return *image_at(picture, MIN(x, picture->width - 1), MIN(y, picture->height - 1));
}

static void encode_blocks(pixel_format format, const image *picture, buffer *out)
{
    for (uint32_t y = 0; y < picture->height; y += PIXEL_BLOCK_SIDE) {
        for (uint32_t x = 0; x < picture->width; x += PIXEL_BLOCK_SIDE) {
            rgba texels[PIXEL_BLOCK_TEXELS];
            for (uint32_t i = 0; i < PIXEL_BLOCK_TEXELS; i++)
                texels[i] = texel_at(picture, x + i % PIXEL_BLOCK_SIDE, y + i / PIXEL_BLOCK_SIDE);
            uint8_t block[16];
            pixel_encode_block(format, texels, block);
            buffer_append(out, block, pixel_unit_size(format));
        }
    }
}

bool pixel_encode(pixel_format format, const image *picture, buffer *out, texsim_error *error)
{
    switch (format) {
    case PIXEL_RGBA8:
        buffer_append(out, picture->pixels,
                      (size_t)picture->width * picture->height * sizeof(rgba));
        break;
    case PIXEL_BC1:
    case PIXEL_BC3:
    case PIXEL_BC4:
    case PIXEL_BC5:
    case PIXEL_BC7:
        encode_blocks(format, picture, out);
        break;
    default:
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED, "there is no encoder for %s",
                    pixel_format_name(format));
    }
    return buffer_check(out, error);
}

bool pixel_encode_chain(pixel_format format, const image *picture, uint32_t mips, buffer *out,
                        texsim_error *error)
{
    if (!pixel_encode(format, picture, out, error))
        return false;
    image half = {0};
    bool ok = mips <= 1 || (pixel_halve(picture, &half, error) &&
                            pixel_encode_chain(format, &half, mips - 1, out, error));
    image_free(&half);
    return ok;
}

bool pixel_halve(const image *picture, image *half, texsim_error *error)
{
    if (!image_create(half, pixel_mip_side(picture->width, 1), pixel_mip_side(picture->height, 1),
                      error))
        return false;
    for (uint32_t y = 0; y < half->height; y++) {
        for (uint32_t x = 0; x < half->width; x++) {
            rgba a = texel_at(picture, 2 * x, 2 * y), b = texel_at(picture, 2 * x + 1, 2 * y);
            rgba c = texel_at(picture, 2 * x, 2 * y + 1);
            rgba d = texel_at(picture, 2 * x + 1, 2 * y + 1);
            *image_at(half, x, y) = (rgba){(uint8_t)((a.r + b.r + c.r + d.r + 2) / 4),
                                           (uint8_t)((a.g + b.g + c.g + d.g + 2) / 4),
                                           (uint8_t)((a.b + b.b + c.b + d.b + 2) / 4),
                                           (uint8_t)((a.a + b.a + c.a + d.a + 2) / 4)};
        }
    }
    return true;
}
