/* The splat shaders, one block at a time. Every bracket is the shaders' own: a change of order
 * changes bits. Texel k of a block is at x = k & 3, y = k >> 2, and so is corner c in halves. */
#include "games/forza_horizon/compositing/shader.h"

#include "base/array.h"

#include <math.h>

enum { RED, GREEN, BLUE, CHANNELS };
enum { TEXELS = 16, CORNERS = 4 };

typedef struct colour {
    float of[CHANNELS];
} colour;

/* One thread of the shader, which writes the block at (x, y) of the tile. */
typedef struct thread {
    const shader_tile *tile;
    uint32_t x, y;
} thread;

static float at_corner(thread t, const shader_corners grid, uint32_t c)
{
    return grid[t.y + (c >> 1)][t.x + (c & 1)];
}

static float between_corners(const float value[CORNERS], float fx, float fy)
{
    float south = fx * (value[1] - value[0]) + value[0];
    float north = fx * (value[3] - value[2]) + value[2];
    return fy * (north - south) + south;
}

/* The layers */

static shader_source fetch(thread t, uint32_t layer)
{
    return shader_fetch(&t.tile->layers[layer].texture, t.tile->block_x + t.x,
                        t.tile->block_y + t.y);
}

static float byte_of(uint32_t palette_entry, uint32_t channel)
{
    return (float)(palette_entry >> 8 * channel & 255);
}

/* BC1's selectors 0, 1, 2 and 3 lie 0, 3, 1 and 2 thirds of the way between the endpoints. */
static uint32_t thirds_of_selectors(uint32_t s)
{
    return ((s >> 1 ^ s) & SHADER_LOW_BITS) | (s & SHADER_LOW_BITS) << 1;
}

static uint32_t selectors_of_thirds(uint32_t t)
{
    return (t >> 1 & SHADER_LOW_BITS) | ((t >> 1 ^ t) & SHADER_LOW_BITS) << 1;
}

static void layer_texels(shader_source source, colour texels[TEXELS])
{
    uint32_t thirds = thirds_of_selectors(source.selectors);
    for (uint32_t c = 0; c < CHANNELS; c++) {
        float c0 = byte_of(source.first, c) * SHADER_PER_BYTE;
        float d = byte_of(source.second, c) - byte_of(source.first, c);
        for (uint32_t k = 0; k < TEXELS; k++)
            texels[k].of[c] = ((float)(thirds >> 2 * k & 3) * SHADER_PER_BYTE_THIRD) * d + c0;
    }
}

/* Each layer's share b of corner c. Its height lifts a layer, and sharpness cuts off those left
 * far below the highest. Returns their sum. */
static float blend_heights(thread t, uint32_t c, float b[SHADER_LAYERS])
{
    const shader_layer *layers = t.tile->layers;
    uint32_t count = t.tile->layer_count;
    float k = t.tile->sharpness, w[SHADER_LAYERS], h[SHADER_LAYERS];

    w[0] = MAX(at_corner(t, layers[0].weights, c), SHADER_LEAST_WEIGHT);
    float largest = w[0], total = w[0], scaled = layers[0].weight_scale * w[0];
    for (uint32_t i = 1; i < count; i++) {
        w[i] = at_corner(t, layers[i].weights, c);
        largest = MAX(largest, w[i]);
        total = total + w[i];
        scaled = layers[i].weight_scale * w[i] + scaled;
    }
    float height_scale = ((scaled * largest) / total) * k;

    float highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        h[i] = at_corner(t, layers[i].heights, c) * height_scale + w[i];
        highest = MAX(highest, h[i]);
    }
    float threshold = highest - (1 - k) * largest;

    float sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        b[i] = MAX(h[i] - threshold, 0);
        sum = b[i] + sum;
    }
    return sum;
}

static void blend_layers(thread t, colour texels[TEXELS])
{
    float b[CORNERS][SHADER_LAYERS], sum[CORNERS];
    for (uint32_t c = 0; c < CORNERS; c++)
        sum[c] = blend_heights(t, c, b[c]);

    for (uint32_t i = 0; i < t.tile->layer_count; i++) {
        if (i > 0 && ((b[1][i] + b[0][i]) + b[2][i]) + b[3][i] == 0)
            continue;
        float normalised[CORNERS];
        for (uint32_t c = 0; c < CORNERS; c++)
            normalised[c] = (1 / sum[c]) * b[c][i];
        colour layer[TEXELS];
        layer_texels(fetch(t, i), layer);
        for (uint32_t k = 0; k < TEXELS; k++) {
            float wt = between_corners(normalised, ((float)(k & 3) + 0.5F) * 0.25F,
                                       ((float)(k >> 2) + 0.5F) * 0.25F);
            for (uint32_t c = 0; c < CHANNELS; c++)
                texels[k].of[c] = wt * layer[k].of[c] + texels[k].of[c];
        }
    }
}

/* The modulate map. Its overlay is one formula, which the shaders multiply out in three orders. */

static float overlay(float a, float m)
{
    return a > SHADER_PIVOT ? 1 - ((1 - a) * SHADER_K1) * (1 - m) : (a * SHADER_K2) * m;
}

static float overlay_map_first(float a, float m)
{
    return a > SHADER_PIVOT ? 1 - ((1 - m) * SHADER_K1) * (1 - a) : (m * SHADER_K2) * a;
}

/* Mode 1 of the single-layer shader. */
static float overlay_single(float a, float m, uint32_t channel)
{
    return channel == RED && a <= SHADER_PIVOT ? overlay(a, m) : overlay_map_first(a, m);
}

static float overlay_byte(float byte, float m)
{
    return byte * SHADER_PER_BYTE > SHADER_PIVOT
               ? 1 - (1 - m) * (SHADER_K1 - byte * SHADER_K1_PER_BYTE)
               : (m * SHADER_K2_PER_BYTE) * byte;
}

static float modulate_of_block(thread t, uint32_t channel)
{
    return at_corner(t, t.tile->modulate_corners[channel], 0);
}

static void modulate_by_texel(thread t, colour texels[TEXELS])
{
    for (uint32_t c = 0; c < CHANNELS; c++) {
        for (uint32_t k = 0; k < TEXELS; k++) {
            float a = texels[k].of[c];
            float m =
                t.tile->modulate_texels[c][4 * t.y + (k >> 2)][shader_texel_column(t.x, k & 3)];
            texels[k].of[c] = t.tile->layer_count == 1 ? overlay_single(a, m, c) : overlay(a, m);
        }
    }
}

static void modulate_by_corners(thread t, colour texels[TEXELS])
{
    for (uint32_t c = 0; c < CHANNELS; c++) {
        float m[CORNERS];
        for (uint32_t corner = 0; corner < CORNERS; corner++)
            m[corner] = at_corner(t, t.tile->modulate_corners[c], corner);
        for (uint32_t k = 0; k < TEXELS; k++)
            texels[k].of[c] =
                overlay(texels[k].of[c], between_corners(m, (float)(k & 3) * SHADER_THIRD,
                                                         (float)(k >> 2) * SHADER_THIRD));
    }
}

/* The BC1 encoder */

typedef struct endpoints {
    colour hi, lo;
} endpoints;

static endpoints bounding_box(const colour texels[TEXELS])
{
    endpoints box = {texels[0], texels[0]};
    for (uint32_t k = 1; k < TEXELS; k++) {
        for (uint32_t c = 0; c < CHANNELS; c++) {
            box.hi.of[c] = MAX(box.hi.of[c], texels[k].of[c]);
            box.lo.of[c] = MIN(box.lo.of[c], texels[k].of[c]);
        }
    }
    return box;
}

/* Where green or blue falls as red rises, the texels lie along another diagonal of the box. */
static void choose_diagonal(const colour texels[TEXELS], endpoints *box)
{
    float red_centre = (box->hi.of[RED] + box->lo.of[RED]) * 0.5F;
    for (uint32_t c = GREEN; c <= BLUE; c++) {
        float hi = box->hi.of[c], lo = box->lo.of[c], centre = (hi + lo) * 0.5F, covariance = 0;
        for (uint32_t k = 0; k < TEXELS; k++)
            covariance = (texels[k].of[RED] - red_centre) * (texels[k].of[c] - centre) + covariance;
        box->hi.of[c] = covariance < 0 ? lo : hi;
        box->lo.of[c] = covariance < 0 ? hi : lo;
    }
}

static endpoints choose_endpoints(const colour texels[TEXELS], bool check_diagonal)
{
    endpoints ends = bounding_box(texels);
    if (check_diagonal)
        choose_diagonal(texels, &ends);
    for (uint32_t c = 0; c < CHANNELS; c++) {
        float inset = (ends.hi.of[c] - ends.lo.of[c]) * SHADER_INSET;
        ends.hi.of[c] = ends.hi.of[c] - inset;
        ends.lo.of[c] = ends.lo.of[c] + inset;
    }
    return ends;
}

/* (a - from) . (b - from) */
static float dot_from(colour from, colour a, colour b)
{
    float dot = 0;
    for (uint32_t c = 0; c < CHANNELS; c++)
        dot = (a.of[c] - from.of[c]) * (b.of[c] - from.of[c]) + dot;
    return dot;
}

static uint32_t choose_selectors(const colour texels[TEXELS], endpoints ends)
{
    float length_squared = dot_from(ends.hi, ends.lo, ends.lo);
    uint32_t thirds = 0;
    for (uint32_t k = 0; k < TEXELS; k++) {
        float index = (3 * dot_from(ends.hi, texels[k], ends.lo)) / length_squared;
        index = MAX(index, 0); /* which also turns a flat block's 0 / 0 into 0 */
        thirds |= (uint32_t)lrintf(MIN(index, 3)) << 2 * k;
    }
    return selectors_of_thirds(thirds);
}

/* lrintf rounds halves to even, as the shaders' round_ne does. */
static uint32_t to_565(colour v)
{
    return (uint32_t)(lrintf(v.of[RED] * 31) << 11 | lrintf(v.of[GREEN] * 63) << 5 |
                      lrintf(v.of[BLUE] * 31));
}

static shader_block encode(const colour texels[TEXELS], bool check_diagonal)
{
    endpoints ends = choose_endpoints(texels, check_diagonal);
    uint32_t c0 = to_565(ends.hi), c1 = to_565(ends.lo);
    return (shader_block){c0 | c1 << 16, c1 >= c0 ? 0 : choose_selectors(texels, ends)};
}

/* Mode 0 modulates a block's endpoints, which may then be in the wrong order for four colours. */

static shader_block in_four_colour_order(endpoints ends, uint32_t selectors)
{
    uint32_t c0 = to_565(ends.hi), c1 = to_565(ends.lo);
    if (c0 < c1)
        return (shader_block){c1 | c0 << 16, selectors ^ SHADER_LOW_BITS};
    return (shader_block){c0 | c1 << 16, c0 == c1 ? 0 : selectors};
}

static shader_block modulate_palette_block(thread t)
{
    shader_source source = fetch(t, 0);
    endpoints ends;
    for (uint32_t c = 0; c < CHANNELS; c++) {
        ends.hi.of[c] = overlay_byte(byte_of(source.first, c), modulate_of_block(t, c));
        ends.lo.of[c] = overlay_byte(byte_of(source.second, c), modulate_of_block(t, c));
    }
    return in_four_colour_order(ends, source.selectors);
}

static shader_block modulate_encoded_block(thread t, const colour texels[TEXELS])
{
    endpoints ends = choose_endpoints(texels, t.tile->check_diagonal);
    uint32_t selectors = choose_selectors(texels, ends);
    for (uint32_t c = 0; c < CHANNELS; c++) {
        ends.hi.of[c] = overlay_map_first(ends.hi.of[c], modulate_of_block(t, c));
        ends.lo.of[c] = overlay_map_first(ends.lo.of[c], modulate_of_block(t, c));
    }
    return in_four_colour_order(ends, selectors);
}

static shader_block run_thread(thread t)
{
    const shader_tile *tile = t.tile;
    if (tile->layer_count == 1 && tile->mode == TEXSIM_MODULATE_BLOCK)
        return modulate_palette_block(t);

    colour texels[TEXELS] = {0};
    if (tile->layer_count == 1)
        layer_texels(fetch(t, 0), texels);
    else
        blend_layers(t, texels);

    if (tile->mode == TEXSIM_MODULATE_BLOCK)
        return modulate_encoded_block(t, texels);
    if (tile->mode == TEXSIM_MODULATE_TEXEL)
        modulate_by_texel(t, texels);
    else
        modulate_by_corners(t, texels);
    return encode(texels, tile->check_diagonal);
}

void shader_run_scalar(const shader_tile *tile, shader_output *output)
{
    for (uint32_t y = 0; y < SHADER_BLOCKS; y++)
        for (uint32_t x = 0; x < SHADER_BLOCKS; x++)
            output->blocks[y][x] = run_thread((thread){tile, x, y});
}
