/* BC1 to BC5, which are made of two parts: a colour block and a block of one channel. */
#include "base/array.h"
#include "texture/blocks.h"

enum { PART_SIZE = 8, SIGNED_ZERO = 128 };

/* Mixes two 5:6:5 colours before widening them, so that there is only one rounding. */
static rgba mix_colours(uint32_t a, uint32_t b, uint32_t of_a, uint32_t of_b)
{
    uint32_t parts = of_a + of_b;
    return (rgba){pixel_level((a >> 11) * of_a + (b >> 11) * of_b, 31 * parts),
                  pixel_level((a >> 5 & 63) * of_a + (b >> 5 & 63) * of_b, 63 * parts),
                  pixel_level((a & 31) * of_a + (b & 31) * of_b, 31 * parts), 255};
}

static void decode_colours(const uint8_t *part, bool may_punch_through, rgba *texels)
{
    uint32_t a = (uint32_t)pixel_load(part, 2), b = (uint32_t)pixel_load(part + 2, 2);
    rgba palette[4] = {mix_colours(a, b, 1, 0), mix_colours(a, b, 0, 1)};
    if (may_punch_through && a <= b) {
        palette[2] = mix_colours(a, b, 1, 1); /* and the last stays transparent black */
    } else {
        palette[2] = mix_colours(a, b, 2, 1);
        palette[3] = mix_colours(a, b, 1, 2);
    }
    uint64_t indices = pixel_load(part + 4, 4);
    for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++, indices >>= 2)
        texels[i] = palette[indices & 3];
}

static void decode_channel(const uint8_t *part, bool is_signed, uint8_t levels[PIXEL_BLOCK_TEXELS])
{
    uint32_t a = part[0], b = part[1], top = 255;
    if (is_signed) {
        a ^= 0x80;
        b ^= 0x80;
    }
    uint32_t steps = a > b ? 7 : 5;
    if (is_signed) { /* -128 and -127 both mean -1 */
        a = MAX(a, 1) - 1;
        b = MAX(b, 1) - 1;
        top = 254;
    }
    uint8_t palette[8] = {pixel_level(a, top), pixel_level(b, top), [6] = 0, [7] = 255};
    for (uint32_t i = 1; i < steps; i++)
        palette[i + 1] = pixel_level(a * (steps - i) + b * i, top * steps);
    uint64_t indices = pixel_load(part + 2, 6);
    for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++, indices >>= 3)
        levels[i] = palette[indices & 7];
}

static void decode_grey(const uint8_t *block, bool is_signed, rgba *texels)
{
    uint8_t grey[PIXEL_BLOCK_TEXELS];
    decode_channel(block, is_signed, grey);
    for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++)
        texels[i] = (rgba){grey[i], grey[i], grey[i], 255};
}

static void decode_red_green(const uint8_t *block, bool is_signed, rgba *texels)
{
    uint8_t red[PIXEL_BLOCK_TEXELS], green[PIXEL_BLOCK_TEXELS];
    decode_channel(block, is_signed, red);
    decode_channel(block + PART_SIZE, is_signed, green);
    for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++)
        texels[i] = (rgba){red[i], green[i], is_signed ? SIGNED_ZERO : 0, 255};
}

static uint8_t divide_level(uint8_t level, uint8_t alpha)
{
    return alpha == 0 ? level : (uint8_t)MIN(255, level * 255 / alpha);
}

static void divide_by_alpha(rgba *texels)
{
    for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++) {
        rgba t = texels[i];
        texels[i] =
            (rgba){divide_level(t.r, t.a), divide_level(t.g, t.a), divide_level(t.b, t.a), t.a};
    }
}

void bc1_decode(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    decode_colours(block, true, texels);
}

void bc2_decode(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    decode_colours(block + PART_SIZE, false, texels);
    uint64_t alphas = pixel_load(block, PART_SIZE);
    for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++, alphas >>= 4)
        texels[i].a = pixel_level(alphas & 15, 15);
}

void bc2_decode_premultiplied(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    bc2_decode(block, texels);
    divide_by_alpha(texels);
}

void bc3_decode(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    uint8_t alphas[PIXEL_BLOCK_TEXELS];
    decode_channel(block, false, alphas);
    decode_colours(block + PART_SIZE, false, texels);
    for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++)
        texels[i].a = alphas[i];
}

void bc3_decode_premultiplied(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    bc3_decode(block, texels);
    divide_by_alpha(texels);
}

void bc3_decode_red_in_alpha(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    bc3_decode(block, texels);
    for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++)
        texels[i] = (rgba){texels[i].a, texels[i].g, texels[i].b, 255};
}

void bc4_decode(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    decode_grey(block, false, texels);
}

void bc4_decode_signed(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    decode_grey(block, true, texels);
}

void bc5_decode(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    decode_red_green(block, false, texels);
}

void bc5_decode_signed(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    decode_red_green(block, true, texels);
}
