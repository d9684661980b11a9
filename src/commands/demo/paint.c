/* Noise, and turning a material into the texels of one of its maps. */
#include "commands/demo/paint.h"

#include "base/array.h"
#include "texture/pixels_encode.h"

#include <math.h>

static float blend(float a, float b, float share)
{
    return a + (b - a) * share * share * (3 - 2 * share);
}

float noise_smooth(uint64_t seed, float u, float v, uint32_t columns, uint32_t rows)
{
    float x = u * (float)columns, y = v * (float)rows;
    uint32_t left = (uint32_t)x, right = (left + 1) & (columns - 1);
    uint32_t top = (uint32_t)y, bottom = (top + 1) & (rows - 1);
    x -= (float)left;
    y -= (float)top;
    return blend(blend(noise_cell(seed, left, top), noise_cell(seed, right, top), x),
                 blend(noise_cell(seed, left, bottom), noise_cell(seed, right, bottom), x), y);
}

float noise_rough(uint64_t seed, float u, float v, uint32_t columns, uint32_t rows)
{
    return 0.5f * noise_smooth(seed, u, v, columns, rows) +
           0.3f * noise_smooth(~seed, u, v, columns * 4, rows * 4) +
           0.2f * noise_smooth(seed * 3, u, v, columns * 16, rows * 16);
}

/* Each cell holds one point, and a patch is all that is nearest to it. */
noise_patch noise_patches(uint64_t seed, float u, float v, uint32_t cells)
{
    float x = u * (float)cells, y = v * (float)cells, nearest = INFINITY, second = INFINITY;
    uint64_t nearest_bits = 0;
    for (int row = (int)y - 1; row <= (int)y + 1; row++) {
        for (int column = (int)x - 1; column <= (int)x + 1; column++) {
            uint32_t cell =
                ((uint32_t)row & (cells - 1)) * cells + ((uint32_t)column & (cells - 1));
            uint64_t bits = random_mix(seed + cell);
            float dx = (float)column + (float)(uint8_t)bits / 320 + 0.1f - x;
            float dy = (float)row + (float)(uint8_t)(bits >> 8) / 320 + 0.1f - y;
            float square = dx * dx + dy * dy, farther = square > nearest ? square : nearest;
            second = farther < second ? farther : second;
            nearest_bits = square < nearest ? bits : nearest_bits;
            nearest = square < nearest ? square : nearest;
        }
    }
    return (noise_patch){(float)(uint16_t)(nearest_bits >> 16) / 65536,
                         (sqrtf(second) - sqrtf(nearest)) / 2};
}

/* How far a seed moves each channel, and a material's relief as a share of its side. */
#define TINT_RANGE 0.14f
#define RELIEF 0.008f

static uint8_t level(float value)
{
    return (uint8_t)(MIN(value, 255) + 0.5f);
}

/* For a normal map, alpha holds the height until the slopes are known. */
static rgba texel_of(paint_point point, paint_map map, paint_colour tint)
{
    if (map == PAINT_NORMAL)
        return (rgba){.a = level(point.height * 255)};
    if (map == PAINT_GLOSS) {
        uint8_t grey = level(point.gloss * 200 + point.height * 55);
        return (rgba){grey, grey, grey, 255};
    }
    return (rgba){level(point.colour.r * tint.r), level(point.colour.g * tint.g),
                  level(point.colour.b * tint.b), 255};
}

static float height_at(const image *picture, uint32_t x, uint32_t y)
{
    return (float)image_at(picture, x & (picture->width - 1), y & (picture->height - 1))->a / 255;
}

static void heights_to_normals(const image *picture)
{
    float steepness = RELIEF * (float)picture->width / 2;
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            float dx = (height_at(picture, x - 1, y) - height_at(picture, x + 1, y)) * steepness;
            float dy = (height_at(picture, x, y - 1) - height_at(picture, x, y + 1)) * steepness;
            float scale = 127 / sqrtf(dx * dx + dy * dy + 1);
            rgba *texel = image_at(picture, x, y);
            *texel = (rgba){level(128 + dx * scale), level(128 + dy * scale), level(128 + scale),
                            texel->a};
        }
    }
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        picture->pixels[i].a = 255;
}

static float tint_factor(uint64_t seed, uint32_t channel)
{
    return 1 + (noise_cell(~seed, channel, 0) - 0.5f) * TINT_RANGE;
}

bool paint_image(const paint_recipe *recipe, image *picture, texsim_error *error)
{
    if (!image_create(picture, recipe->side, recipe->side, error))
        return false;
    uint64_t seed = random_mix(recipe->seed * PAINT_MATERIAL_COUNT + recipe->material + 1);
    /* Green follows the others, since a tint towards green or magenta looks like a fault. */
    float red = tint_factor(seed, 0), blue = tint_factor(seed, 1);
    paint_colour tint = {red, (red + blue) / 2, blue};
    float step = 1 / (float)recipe->side;
    for (uint32_t y = 0; y < recipe->side; y++) {
        for (uint32_t x = 0; x < recipe->side; x++) {
            paint_point point = paint_material_at(recipe->material, seed, ((float)x + 0.5f) * step,
                                                  ((float)y + 0.5f) * step);
            *image_at(picture, x, y) = texel_of(point, recipe->map, tint);
        }
    }
    if (recipe->map == PAINT_NORMAL)
        heights_to_normals(picture);
    return true;
}

bool paint_texture(const paint_recipe *recipe, pixel_format format, buffer *pixels,
                   texture_info *texture, texsim_error *error)
{
    image picture = {0};
    uint32_t mips = pixel_full_mip_count(recipe->side);
    pixels->size = 0;
    bool ok = paint_image(recipe, &picture, error) &&
              pixel_encode_chain(format, &picture, mips, pixels, error);
    image_free(&picture);
    *texture = (texture_info){.format = format,
                              .srgb = recipe->map == PAINT_ALBEDO,
                              .width = recipe->side,
                              .height = recipe->side,
                              .depth = 1,
                              .layers = 1,
                              .mips = mips,
                              .pixels = buffer_span(pixels)};
    return ok;
}

texsim_texture_form paint_shape(uint32_t side, pixel_format format)
{
    return (texsim_texture_form){side, side, pixel_full_mip_count(side), pixel_format_name(format)};
}
