/* Gathers what the shaders are given for a tile: the work of the game's CPU code and of the GPU's
 * samplers, none of which is documented but the modulate map's coordinates. */
#ifndef GAMES_FORZA_HORIZON_COMPOSITING_SAMPLER_H
#define GAMES_FORZA_HORIZON_COMPOSITING_SAMPLER_H

#include "games/forza_horizon/compositing/ground_files.h"
#include "games/forza_horizon/compositing/shader.h"

typedef struct ring_tile {
    uint32_t ring;
    grid_point place;
} ring_tile;

/* One thread's memory. Starts zeroed. It keeps the last splat tile that it decoded, so give it
 * neighbours in turn. */
typedef struct sampler {
    shader_tile tile;
    bool has_weights;
    grid_point weights_place;
    float weights[SPLAT_TILE_LAYERS * SPLAT_FINE_SIDE * SPLAT_FINE_SIDE];
} sampler;

static inline int64_t ring_tiles_per_splat_tile(uint32_t number)
{
    return ring_tiles_per_cell(number) / SPLAT_TILES;
}

/* The result lasts until the next call, and is NULL where there is no cell. */
const shader_tile *sampler_prepare(sampler *s, const ground_files *from,
                                   const texsim_options *options, ring_tile tile);

#endif
