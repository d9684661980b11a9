/* The cells of a scene. A cell is an instance whose box is one square of the 512 m grid, and whose
 * model lists its splat map and its layers' files. */
#ifndef GAMES_FORZA_HORIZON_CELLS_H
#define GAMES_FORZA_HORIZON_CELLS_H

#include "games/forza_horizon/game.h"
#include "games/forza_horizon/ring.h"

typedef struct ground_cell {
    grid_point place;
    uint32_t instance;
    const texsim_model *model;
    uint32_t splat; /* the asset whose name ends in SPLAT_EXTENSION, or TEXSIM_NONE */
} ground_cell;

/* Borrows from its scene. The owner frees `cells`, whether or not cell_index_build succeeded. */
typedef struct cell_index {
    ground_cell *cells; /* sorted by place */
    uint32_t count;
} cell_index;

bool cell_index_build(const texsim_scene *scene, cell_index *index, texsim_error *error);
/* NULL where the world has no ground. */
const ground_cell *cell_index_find(const cell_index *index, grid_point place);

/* The instance that stands for a cell. It is active wherever the widest ring could soon reach it.
 */
texsim_instance cell_instance(const char *name, uint32_t model, grid_point place);

#endif
