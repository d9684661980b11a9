/* The splat shaders with a row of eight blocks in the lanes of a vector. Each lane does just what
 * shader_scalar.c does, under the same names; read that first. */
#include "games/forza_horizon/compositing/shader.h"

#if CPU_X86_64

#include <immintrin.h>

#define LANES CPU_AVX2 CPU_INLINE

enum { RED, GREEN, BLUE, CHANNELS };
enum { TEXELS = 16, CORNERS = 4 };

/* The compiler's vector types take C's operators, and a scalar operand stands for every lane. */
typedef __m256 floats;
typedef uint32_t words __attribute__((vector_size(32)));

typedef struct colour {
    floats of[CHANNELS];
} colour;

typedef struct endpoints {
    colour hi, lo;
} endpoints;

typedef struct source {
    words first, second, selectors;
} source;

typedef struct blocks {
    words colours, selectors;
} blocks;

/* Each layer's normalised share of the western and eastern corners along one line of the tile. */
typedef struct shares {
    floats of[SHADER_LAYERS][2];
} shares;

LANES floats all(float value)
{
    return _mm256_set1_ps(value);
}

LANES floats if_above(floats a, floats b, floats then, floats otherwise)
{
    return _mm256_blendv_ps(otherwise, then, _mm256_cmp_ps(a, b, _CMP_GT_OQ));
}

LANES floats to_floats(words value)
{
    return _mm256_cvtepi32_ps((__m256i)value);
}

LANES words round_ne(floats value)
{
    return (words)_mm256_cvtps_epi32(value);
}

LANES floats at_corner(const shader_corners grid, uint32_t y, uint32_t c)
{
    return _mm256_loadu_ps(&grid[y + (c >> 1)][c & 1]);
}

/* The layers */

LANES source fetch(const shader_tile *tile, uint32_t layer, uint32_t y)
{
    shader_source s[SHADER_BLOCKS];
    for (uint32_t x = 0; x < SHADER_BLOCKS; x++)
        s[x] = shader_fetch(&tile->layers[layer].texture, tile->block_x + x, tile->block_y + y);
#define EACH(f) \
    { \
        s[0].f, s[1].f, s[2].f, s[3].f, s[4].f, s[5].f, s[6].f, s[7].f \
    }
    return (source){EACH(first), EACH(second), EACH(selectors)};
#undef EACH
}

LANES floats byte_of(words palette_entry, uint32_t channel)
{
    return to_floats(palette_entry >> 8 * channel & 255);
}

/* A layer's blocks, ready to give their texels. */
typedef struct ramp {
    colour c0, d;
    words thirds;
} ramp;

LANES ramp ramp_of(source from)
{
    words s = from.selectors;
    ramp r = {.thirds = ((s >> 1 ^ s) & SHADER_LOW_BITS) | (s & SHADER_LOW_BITS) << 1};
    for (uint32_t c = 0; c < CHANNELS; c++) {
        r.c0.of[c] = byte_of(from.first, c) * SHADER_PER_BYTE;
        r.d.of[c] = byte_of(from.second, c) - byte_of(from.first, c);
    }
    return r;
}

LANES colour next_texel(ramp *r)
{
    /* The permutation reads only the low two bits of each lane. */
    const floats steps = (floats){0, 1, 2, 3, 0, 1, 2, 3} * SHADER_PER_BYTE_THIRD;
    floats t = _mm256_permutevar_ps(steps, (__m256i)r->thirds);
    r->thirds >>= 2;
    colour texel;
    for (uint32_t c = 0; c < CHANNELS; c++)
        texel.of[c] = t * r->d.of[c] + r->c0.of[c];
    return texel;
}

/* A line of corners is the north of one row of blocks and the south of the next, so it is blended
 * once for both. */
LANES void blend_heights(const shader_tile *tile, uint32_t y, uint32_t side, shares *line)
{
    const shader_layer *layers = tile->layers;
    uint32_t count = tile->layer_count;
    float k = tile->sharpness;
    floats w[SHADER_LAYERS], h[SHADER_LAYERS];

    w[0] = _mm256_max_ps(at_corner(layers[0].weights, y, side), all(SHADER_LEAST_WEIGHT));
    floats largest = w[0], total = w[0], scaled = layers[0].weight_scale * w[0];
    for (uint32_t i = 1; i < count; i++) {
        w[i] = at_corner(layers[i].weights, y, side);
        largest = _mm256_max_ps(largest, w[i]);
        total = total + w[i];
        scaled = layers[i].weight_scale * w[i] + scaled;
    }
    floats height_scale = ((scaled * largest) / total) * k;

    floats highest = all(0);
    for (uint32_t i = 0; i < count; i++) {
        h[i] = at_corner(layers[i].heights, y, side) * height_scale + w[i];
        highest = _mm256_max_ps(highest, h[i]);
    }
    floats threshold = highest - (1 - k) * largest;

    floats sum = all(0);
    for (uint32_t i = 0; i < count; i++) {
        line->of[i][side] = _mm256_max_ps(h[i] - threshold, all(0));
        sum = line->of[i][side] + sum;
    }
    floats per_sum = 1.0F / sum;
    for (uint32_t i = 0; i < count; i++)
        line->of[i][side] = per_sum * line->of[i][side];
}

CPU_AVX2 static void blend_line(const shader_tile *tile, uint32_t y, shares *line)
{
    blend_heights(tile, y, 0, line);
    blend_heights(tile, y, 1, line);
}

/* The southern edge's value at four places along it, and the rise from there to the northern. */
typedef struct slope {
    floats south[4], rise[4];
} slope;

LANES slope slope_of(const floats south[2], const floats north[2], const float fx[4])
{
    slope s;
    for (uint32_t x = 0; x < 4; x++) {
        s.south[x] = fx[x] * (south[1] - south[0]) + south[0];
        s.rise[x] = (fx[x] * (north[1] - north[0]) + north[0]) - s.south[x];
    }
    return s;
}

/* A lane in which the shader would skip a layer adds exactly 0, so only whole rows are skipped. */
LANES void blend_layers(const shader_tile *tile, uint32_t y, const shares *south,
                        const shares *north, colour texels[TEXELS])
{
    static const float centres[4] = {0.125F, 0.375F, 0.625F, 0.875F};
    bool is_first = true;
    for (uint32_t i = 0; i < tile->layer_count; i++) {
        floats any = (south->of[i][0] + south->of[i][1]) + (north->of[i][0] + north->of[i][1]);
        if (_mm256_testz_si256((__m256i)any, (__m256i)any))
            continue;
        slope share = slope_of(south->of[i], north->of[i], centres);
        ramp layer = ramp_of(fetch(tile, i, y));
        for (uint32_t k = 0; k < TEXELS; k++) {
            floats wt = centres[k >> 2] * share.rise[k & 3] + share.south[k & 3];
            colour texel = next_texel(&layer);
            for (uint32_t c = 0; c < CHANNELS; c++)
                texels[k].of[c] = is_first ? wt * texel.of[c] : wt * texel.of[c] + texels[k].of[c];
        }
        is_first = false;
    }
}

/* The modulate map */

LANES floats overlay(floats a, floats m)
{
    return if_above(a, all(SHADER_PIVOT), 1.0F - ((1.0F - a) * SHADER_K1) * (1.0F - m),
                    (a * SHADER_K2) * m);
}

LANES floats overlay_map_first(floats a, floats m)
{
    return if_above(a, all(SHADER_PIVOT), 1.0F - ((1.0F - m) * SHADER_K1) * (1.0F - a),
                    (m * SHADER_K2) * a);
}

LANES floats overlay_single(floats a, floats m, uint32_t channel)
{
    return if_above(a, all(SHADER_PIVOT), 1.0F - ((1.0F - m) * SHADER_K1) * (1.0F - a),
                    channel == RED ? (a * SHADER_K2) * m : (m * SHADER_K2) * a);
}

LANES floats overlay_byte(floats byte, floats m)
{
    return if_above(byte * SHADER_PER_BYTE, all(SHADER_PIVOT),
                    1.0F - (1.0F - m) * (SHADER_K1 - byte * SHADER_K1_PER_BYTE),
                    (m * SHADER_K2_PER_BYTE) * byte);
}

LANES void modulate_by_texel(const shader_tile *tile, uint32_t y, colour texels[TEXELS])
{
    for (uint32_t k = 0; k < TEXELS; k++) {
        for (uint32_t c = 0; c < CHANNELS; c++) {
            floats a = texels[k].of[c];
            floats m = _mm256_loadu_ps(
                &tile->modulate_texels[c][4 * y + (k >> 2)][shader_texel_column(0, k & 3)]);
            texels[k].of[c] = tile->layer_count == 1 ? overlay_single(a, m, c) : overlay(a, m);
        }
    }
}

LANES void modulate_by_corners(const shader_tile *tile, uint32_t y, colour texels[TEXELS])
{
    static const float thirds[4] = {0, SHADER_THIRD, 2 * SHADER_THIRD, 3 * SHADER_THIRD};
    for (uint32_t c = 0; c < CHANNELS; c++) {
        floats corners[CORNERS];
        for (uint32_t corner = 0; corner < CORNERS; corner++)
            corners[corner] = at_corner(tile->modulate_corners[c], y, corner);
        slope m = slope_of(&corners[0], &corners[2], thirds);
        for (uint32_t k = 0; k < TEXELS; k++)
            texels[k].of[c] =
                overlay(texels[k].of[c], thirds[k >> 2] * m.rise[k & 3] + m.south[k & 3]);
    }
}

/* The BC1 encoder */

LANES endpoints bounding_box(const colour texels[TEXELS])
{
    endpoints box = {texels[0], texels[0]};
    for (uint32_t k = 1; k < TEXELS; k++) {
        for (uint32_t c = 0; c < CHANNELS; c++) {
            box.hi.of[c] = _mm256_max_ps(box.hi.of[c], texels[k].of[c]);
            box.lo.of[c] = _mm256_min_ps(box.lo.of[c], texels[k].of[c]);
        }
    }
    return box;
}

LANES void choose_diagonal(const colour texels[TEXELS], endpoints *box)
{
    colour centre, covariance = {0};
    for (uint32_t c = 0; c < CHANNELS; c++)
        centre.of[c] = (box->hi.of[c] + box->lo.of[c]) * 0.5F;
    for (uint32_t k = 0; k < TEXELS; k++)
        for (uint32_t c = GREEN; c <= BLUE; c++)
            covariance.of[c] =
                (texels[k].of[RED] - centre.of[RED]) * (texels[k].of[c] - centre.of[c]) +
                covariance.of[c];
    for (uint32_t c = GREEN; c <= BLUE; c++) {
        floats hi = box->hi.of[c], lo = box->lo.of[c];
        box->hi.of[c] = if_above(all(0), covariance.of[c], lo, hi);
        box->lo.of[c] = if_above(all(0), covariance.of[c], hi, lo);
    }
}

LANES endpoints choose_endpoints(const colour texels[TEXELS], bool check_diagonal)
{
    endpoints ends = bounding_box(texels);
    if (check_diagonal)
        choose_diagonal(texels, &ends);
    for (uint32_t c = 0; c < CHANNELS; c++) {
        floats inset = (ends.hi.of[c] - ends.lo.of[c]) * SHADER_INSET;
        ends.hi.of[c] = ends.hi.of[c] - inset;
        ends.lo.of[c] = ends.lo.of[c] + inset;
    }
    return ends;
}

LANES floats dot_from(const colour *from, const colour *a, const colour *b)
{
    floats dot = (a->of[RED] - from->of[RED]) * (b->of[RED] - from->of[RED]);
    for (uint32_t c = GREEN; c <= BLUE; c++)
        dot = (a->of[c] - from->of[c]) * (b->of[c] - from->of[c]) + dot;
    return dot;
}

LANES words choose_selectors(const colour texels[TEXELS], const endpoints *ends)
{
    floats length_squared = dot_from(&ends->hi, &ends->lo, &ends->lo);
    words t = {0};
    for (uint32_t k = TEXELS; k-- > 0;) {
        floats index = (3.0F * dot_from(&ends->hi, &texels[k], &ends->lo)) / length_squared;
        t = t << 2 | round_ne(_mm256_min_ps(_mm256_max_ps(index, all(0)), all(3)));
    }
    return (t >> 1 & SHADER_LOW_BITS) | ((t >> 1 ^ t) & SHADER_LOW_BITS) << 1;
}

LANES words to_565(const colour *v)
{
    return round_ne(v->of[RED] * 31.0F) << 11 | round_ne(v->of[GREEN] * 63.0F) << 5 |
           round_ne(v->of[BLUE] * 31.0F);
}

LANES blocks encode(const colour texels[TEXELS], bool check_diagonal)
{
    endpoints ends = choose_endpoints(texels, check_diagonal);
    words c0 = to_565(&ends.hi), c1 = to_565(&ends.lo);
    return (blocks){c0 | c1 << 16, choose_selectors(texels, &ends) & (words)(c1 < c0)};
}

/* Mode 0 */

LANES blocks in_four_colour_order(const endpoints *ends, words selectors)
{
    words c0 = to_565(&ends->hi), c1 = to_565(&ends->lo);
    words swapped = (words)(c0 < c1), exchange = (c0 ^ c1) & swapped;
    return (blocks){(c0 ^ exchange) | (c1 ^ exchange) << 16,
                    (selectors ^ (swapped & SHADER_LOW_BITS)) & (words)(c0 != c1)};
}

LANES blocks modulate_palette_blocks(const shader_tile *tile, uint32_t y)
{
    source from = fetch(tile, 0, y);
    endpoints ends;
    for (uint32_t c = 0; c < CHANNELS; c++) {
        floats m = at_corner(tile->modulate_corners[c], y, 0);
        ends.hi.of[c] = overlay_byte(byte_of(from.first, c), m);
        ends.lo.of[c] = overlay_byte(byte_of(from.second, c), m);
    }
    return in_four_colour_order(&ends, from.selectors);
}

LANES blocks modulate_encoded_blocks(const shader_tile *tile, uint32_t y,
                                     const colour texels[TEXELS])
{
    endpoints ends = choose_endpoints(texels, tile->check_diagonal);
    words selectors = choose_selectors(texels, &ends);
    for (uint32_t c = 0; c < CHANNELS; c++) {
        floats m = at_corner(tile->modulate_corners[c], y, 0);
        ends.hi.of[c] = overlay_map_first(ends.hi.of[c], m);
        ends.lo.of[c] = overlay_map_first(ends.lo.of[c], m);
    }
    return in_four_colour_order(&ends, selectors);
}

/* `lines` holds the shares of line y at its parity, and gains those of line y + 1. */
LANES blocks run_row(const shader_tile *tile, uint32_t y, shares lines[2])
{
    if (tile->layer_count == 1 && tile->mode == TEXSIM_MODULATE_BLOCK)
        return modulate_palette_blocks(tile, y);

    colour texels[TEXELS];
    if (tile->layer_count == 1) {
        ramp layer = ramp_of(fetch(tile, 0, y));
        for (uint32_t k = 0; k < TEXELS; k++)
            texels[k] = next_texel(&layer);
    } else {
        blend_line(tile, y + 1, &lines[(y + 1) % 2]);
        blend_layers(tile, y, &lines[y % 2], &lines[(y + 1) % 2], texels);
    }

    if (tile->mode == TEXSIM_MODULATE_BLOCK)
        return modulate_encoded_blocks(tile, y, texels);
    if (tile->mode == TEXSIM_MODULATE_TEXEL)
        modulate_by_texel(tile, y, texels);
    else
        modulate_by_corners(tile, y, texels);
    return encode(texels, tile->check_diagonal);
}

CPU_AVX2 void shader_run_avx2(const shader_tile *tile, shader_output *output)
{
    shares lines[2];
    if (tile->layer_count > 1)
        blend_line(tile, 0, &lines[0]);
    for (uint32_t y = 0; y < SHADER_BLOCKS; y++) {
        blocks row = run_row(tile, y, lines);
        for (uint32_t x = 0; x < SHADER_BLOCKS; x++)
            output->blocks[y][x] = (shader_block){row.colours[x], row.selectors[x]};
    }
}

#endif
