/* Samples weights, heights and the modulate map for a tile, and chooses its layers. */
#include "games/forza_horizon/compositing/sampler.h"

#include "base/array.h"

#include <string.h>

/* The most texels that a tile's samples span: those of the widest ring in a fine splat tile. */
enum { SPAN = SPLAT_FINE_SIDE / 2 + 2 };

/* Bilinear sampling along one axis: each sample lies between two texels. */
typedef struct axis {
    uint32_t count;
    uint32_t first, last; /* of all the texels touched */
    uint32_t low[SHADER_TEXELS], high[SHADER_TEXELS];
    float fraction[SHADER_TEXELS];
} axis;

/* `position` is in texels from the first one's centre, and is clamped to the texture. */
static void axis_add(axis *a, float position, uint32_t side)
{
    float clamped = MIN(MAX(position, 0), (float)(side - 1));
    uint32_t i = a->count++;
    a->low[i] = (uint32_t)clamped;
    a->high[i] = MIN(a->low[i] + 1, side - 1);
    a->fraction[i] = clamped - (float)a->low[i];
    a->first = i == 0 ? a->low[i] : MIN(a->first, a->low[i]);
    a->last = i == 0 ? a->high[i] : MAX(a->last, a->high[i]);
}

/* Rows of floats. */
typedef struct plane {
    float *values;
    size_t stride;
} plane;

/* `patch` starts at the first texel that both axes touch. */
static void sample_grid(plane patch, const axis *x, const axis *y, plane out)
{
    float rows[SPAN][SHADER_TEXELS];
    for (uint32_t row = 0; row <= y->last - y->first; row++) {
        const float *texels = patch.values + row * patch.stride;
        for (uint32_t i = 0; i < x->count; i++) {
            float low = texels[x->low[i] - x->first], high = texels[x->high[i] - x->first];
            rows[row][i] = x->fraction[i] * (high - low) + low;
        }
    }
    for (uint32_t j = 0; j < y->count; j++) {
        const float *low = rows[y->low[j] - y->first], *high = rows[y->high[j] - y->first];
        float fraction = y->fraction[j], *line = out.values + j * out.stride;
        for (uint32_t i = 0; i < x->count; i++)
            line[i] = fraction * (high[i] - low[i]) + low[i];
    }
}

/* The modulate map */

/* The shader's inset puts the centres of the map's outer texels on the cell's edges. */
static float modulate_position(float within_cell)
{
    float u = within_cell * 0.9990234375F + 0.00048828125F;
    return u * SPLAT_MODULATE_SIDE - 0.5F;
}

/* `offsets` are ring texels from `texel`, and stay within its cell. */
static void modulate_axis(uint32_t number, int64_t texel, const uint32_t *offsets, uint32_t count,
                          bool is_north, axis *a)
{
    float scale = 1 / (float)(ring_tiles_per_cell(number) * RING_TILE_TEXELS);
    a->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        float f = scale * (float)(texel + offsets[i]);
        axis_add(a, modulate_position(is_north ? 1 - f : f), SPLAT_MODULATE_SIDE);
    }
}

/* Where there is no cell, the map is neutral. */
static void sample_modulate(const held_cell *cell, const axis *x, const axis *y, const plane out[3])
{
    float patch[3][SPAN][SPAN];
    for (uint32_t row = 0; row <= y->last - y->first; row++) {
        for (uint32_t i = 0; i <= x->last - x->first; i++) {
            const rgba *texel =
                cell ? image_at(&cell->modulate, x->first + i, y->first + row) : NULL;
            patch[0][row][i] = texel ? (float)texel->r * SHADER_PER_BYTE : SHADER_PIVOT;
            patch[1][row][i] = texel ? (float)texel->g * SHADER_PER_BYTE : SHADER_PIVOT;
            patch[2][row][i] = texel ? (float)texel->b * SHADER_PER_BYTE : SHADER_PIVOT;
        }
    }
    for (uint32_t c = 0; c < 3; c++)
        sample_grid((plane){patch[c][0], SPAN}, x, y, out[c]);
}

static void modulate_texels(const held_cell *cell, ring_tile tile, shader_tile *inputs)
{
    uint32_t columns[SHADER_TEXELS], rows[SHADER_TEXELS];
    for (uint32_t i = 0; i < SHADER_TEXELS; i++) {
        columns[shader_texel_column(i / 4, i % 4)] = i;
        rows[i] = i;
    }
    grid_point within = grid_within(tile.place, ring_tiles_per_cell(tile.ring));
    axis x, y;
    modulate_axis(tile.ring, within.x * RING_TILE_TEXELS, columns, SHADER_TEXELS, false, &x);
    modulate_axis(tile.ring, within.z * RING_TILE_TEXELS, rows, SHADER_TEXELS, true, &y);
    plane out[3];
    for (uint32_t c = 0; c < 3; c++)
        out[c] = (plane){inputs->modulate_texels[c][0], SHADER_TEXELS};
    sample_modulate(cell, &x, &y, out);
}

/* A tile's last line of corners is the first of its neighbour's, which may be in another cell.
 * `east` and `north` say which of the four tiles to take corners from. */
static void modulate_corners(const ground_files *from, ring_tile tile, uint32_t east,
                             uint32_t north, shader_tile *inputs)
{
    static const uint32_t offsets[SHADER_BLOCKS] = {0, 4, 8, 12, 16, 20, 24, 28};
    grid_point place = {tile.place.x + east, tile.place.z + north};
    int64_t side = ring_tiles_per_cell(tile.ring);
    grid_point within = grid_within(place, side);
    axis x, y;
    modulate_axis(tile.ring, within.x * RING_TILE_TEXELS, offsets, east ? 1 : SHADER_BLOCKS, false,
                  &x);
    modulate_axis(tile.ring, within.z * RING_TILE_TEXELS, offsets, north ? 1 : SHADER_BLOCKS, true,
                  &y);
    plane out[3];
    for (uint32_t c = 0; c < 3; c++)
        out[c] = (plane){&inputs->modulate_corners[c][north * SHADER_BLOCKS][east * SHADER_BLOCKS],
                         SHADER_CORNERS};
    sample_modulate(ground_files_cell(from, grid_square_of(place, side)), &x, &y, out);
}

/* Weights */

/* Assumed: weights sit at texel centres, and are filtered bilinearly within their splat tile. */
static void weight_axis(uint32_t number, int64_t tile_within, uint32_t side, axis *a)
{
    float texels_per_block =
        (float)side / (float)(ring_tiles_per_splat_tile(number) * SHADER_BLOCKS);
    a->count = 0;
    for (uint32_t i = 0; i < SHADER_CORNERS; i++)
        axis_add(a, (float)(tile_within * SHADER_BLOCKS + i) * texels_per_block - 0.5F, side);
}

static void sample_weights(sampler *s, const splat_tile *splat, ring_tile tile,
                           shader_corners weights[SPLAT_TILE_LAYERS])
{
    int64_t side = ring_tiles_per_splat_tile(tile.ring);
    grid_point place = grid_square_of(tile.place, side), within = grid_within(tile.place, side);
    if (!s->has_weights || !grid_equal(s->weights_place, place))
        splat_tile_weights(splat, s->weights);
    s->has_weights = true;
    s->weights_place = place;

    axis x, y;
    weight_axis(tile.ring, within.x, splat->side, &x);
    weight_axis(tile.ring, within.z, splat->side, &y);
    for (size_t i = 0; i < splat->layers.size; i++) {
        float *patch = s->weights + (i * splat->side + y.first) * splat->side + x.first;
        sample_grid((plane){patch, splat->side}, &x, &y, (plane){weights[i][0], SHADER_CORNERS});
    }
}

static float total_weight(shader_corners weights)
{
    float columns[SHADER_CORNERS] = {0}, total = 0;
    for (uint32_t y = 0; y < SHADER_CORNERS; y++)
        for (uint32_t x = 0; x < SHADER_CORNERS; x++)
            columns[x] += weights[y][x];
    for (uint32_t x = 0; x < SHADER_CORNERS; x++)
        total += columns[x];
    return total;
}

/* Assumed: of more than eight layers, those with most weight in the tile are drawn, in the order of
 * the list. Returns a bit for each that is left out. */
static uint64_t lightest_layers(shader_corners weights[SPLAT_TILE_LAYERS], size_t count)
{
    if (count <= SHADER_LAYERS)
        return 0;
    float totals[SPLAT_TILE_LAYERS];
    for (size_t i = 0; i < count; i++)
        totals[i] = total_weight(weights[i]);
    uint64_t left_out = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t ahead = 0;
        for (size_t j = 0; j < count; j++)
            ahead += totals[j] > totals[i] || (totals[j] == totals[i] && j < i);
        left_out |= (uint64_t)(ahead >= SHADER_LAYERS) << i;
    }
    return left_out;
}

/* Layers */

/* Assumed: record k feeds ring k. A layer that the scene lacks is magenta. */
static shader_texture diffuse_texture(const ground_files *from, uint32_t asset, uint32_t number)
{
    static const uint32_t magenta[1] = {0xFF00FF};
    static const uint8_t zeros[4] = {0};
    held_record found = ground_files_record(from, asset, number);
    if (!found.record || found.file->kind == LAYER_HEIGHT)
        return (shader_texture){magenta, zeros, zeros, 1};
    return (shader_texture){found.file->palette, found.record->selectors.data,
                            found.record->indices.data, found.record->width / 4};
}

/* Assumed: a block's height is that of its first texel, and ring 0 reads record 1, since record 0
 * is not decoded. A layer without heights lies at 0. */
static void sample_heights(const ground_files *from, uint32_t asset, uint32_t number,
                           const shader_tile *inputs, shader_corners heights)
{
    held_record found = ground_files_record(from, asset, MAX(number, 1));
    if (!found.record || found.file->kind != LAYER_HEIGHT) {
        memset(heights, 0, sizeof(shader_corners));
        return;
    }
    uint32_t step = number == 0 ? 2 : 4, wrap = found.record->width - 1;
    for (uint32_t y = 0; y < SHADER_CORNERS; y++) {
        const uint8_t *row = found.record->heights.data +
                             (size_t)((inputs->block_y + y) * step & wrap) * found.record->width;
        for (uint32_t x = 0; x < SHADER_CORNERS; x++)
            heights[y][x] = (float)row[(inputs->block_x + x) * step & wrap] * SHADER_PER_BYTE;
    }
}

static void choose_layers(sampler *s, const ground_files *from, const held_cell *cell,
                          ring_tile tile)
{
    grid_point place =
        grid_within(grid_square_of(tile.place, ring_tiles_per_splat_tile(tile.ring)), SPLAT_TILES);
    const splat_tile *splat = splat_tile_at(&cell->map, (uint32_t)place.x, (uint32_t)place.z);
    bool is_blended = splat->layers.size > 1;
    shader_corners weights[SPLAT_TILE_LAYERS];
    if (is_blended)
        sample_weights(s, splat, tile, weights);
    uint64_t left_out = lightest_layers(weights, splat->layers.size);

    s->tile.layer_count = 0;
    for (size_t i = 0; i < splat->layers.size; i++) {
        if (left_out >> i & 1)
            continue;
        uint8_t index = splat->layers.data[i];
        shader_layer *layer = &s->tile.layers[s->tile.layer_count++];
        layer->texture = diffuse_texture(from, cell->diffuse[index], tile.ring);
        layer->weight_scale = 1; /* assumed */
        if (is_blended) {
            memcpy(layer->weights, weights[i], sizeof layer->weights);
            sample_heights(from, cell->height[index], tile.ring, &s->tile, layer->heights);
        }
    }
}

const shader_tile *sampler_prepare(sampler *s, const ground_files *from,
                                   const texsim_options *options, ring_tile tile)
{
    const held_cell *cell =
        ground_files_cell(from, grid_square_of(tile.place, ring_tiles_per_cell(tile.ring)));
    if (!cell)
        return NULL;
    shader_tile *inputs = &s->tile;
    inputs->block_x = (uint32_t)(tile.place.x * SHADER_BLOCKS);
    inputs->block_y = (uint32_t)(tile.place.z * SHADER_BLOCKS);
    inputs->sharpness = (float)options->sharpness;
    inputs->mode = options->modulate;
    inputs->check_diagonal = options->diagonal_check == TEXSIM_DIAGONAL_ON;
    choose_layers(s, from, cell, tile);
    if (inputs->mode == TEXSIM_MODULATE_TEXEL)
        modulate_texels(cell, tile, inputs);
    else
        for (uint32_t part = 0; part < 4; part++)
            modulate_corners(from, tile, part & 1, part >> 1, inputs);
    return inputs;
}
