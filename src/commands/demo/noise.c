/* Noise that repeats over the unit square. */
#include "commands/demo/noise.h"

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
