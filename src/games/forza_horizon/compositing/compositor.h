/* Keeps the rings' real pixels, by running tile jobs on the pool. */
#ifndef GAMES_FORZA_HORIZON_COMPOSITING_COMPOSITOR_H
#define GAMES_FORZA_HORIZON_COMPOSITING_COMPOSITOR_H

#include "games/forza_horizon/cells.h"
#include "games/forza_horizon/compositing/shader.h"

/* The rings and their colour. A tile keeps its place in memory while its ring moves over it. */
typedef struct clipmap {
    ring rings[RING_COUNT];
    shader_output tiles[RING_COUNT][RING_TILES * RING_TILES];
} clipmap;

static inline size_t clipmap_slot(grid_point tile)
{
    return (size_t)((uint64_t)tile.z % RING_TILES * RING_TILES + (uint64_t)tile.x % RING_TILES);
}

typedef struct compositor compositor;

typedef struct compositor_totals {
    uint64_t tiles; /* not counting the blank ones, where there is no cell */
    double seconds; /* on the wall clock, without reading the files */
} compositor_totals;

/* The arguments must outlive the compositor. */
compositor *compositor_create(const texsim_scene *scene, const cell_index *cells,
                              const texsim_options *options, const texsim_monitor *monitor,
                              texsim_error *error);
void compositor_free(compositor *c);

/* Moves its rings to where the modelled ones are, and composites each tile that is valid there and
 * not here. It catches up on any frames that it was not given. */
bool compositor_follow(compositor *c, const ring modelled[RING_COUNT], texsim_error *error);

const clipmap *compositor_clipmap(const compositor *c);
compositor_totals compositor_work_done(const compositor *c);

#endif
