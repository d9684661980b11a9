/* The real content of the cells round the camera and of their layers, for compositing.
 *
 * It is read straight from the scene's files, apart from the modelled loads. A file that cannot be
 * used gets a warning and is then taken as absent. */
#ifndef GAMES_FORZA_HORIZON_COMPOSITING_GROUND_FILES_H
#define GAMES_FORZA_HORIZON_COMPOSITING_GROUND_FILES_H

#include "games/forza_horizon/cells.h"

typedef struct ground_files ground_files;

/* One of a texture's seven records. Both are NULL if the scene lacks it. */
typedef struct held_record {
    const layer_file *file;
    const layer_record *record;
} held_record;

typedef struct held_cell {
    splat_map map;
    image modulate;
    /* The assets of the layers that a tile's index byte can reach, or TEXSIM_NONE. */
    uint32_t diffuse[UINT8_MAX + 1], height[UINT8_MAX + 1];
} held_cell;

/* The arguments must outlive the result. Height files are read only `with_heights`. */
ground_files *ground_files_create(const texsim_scene *scene, const cell_index *cells,
                                  bool with_heights, const texsim_monitor *monitor,
                                  texsim_error *error);
void ground_files_free(ground_files *s);

/* Reads a cell unless it is held. As in the game, cells wrap on a grid of 4 x 4, so it may take the
 * place of another. */
bool ground_files_load(ground_files *s, grid_point place, texsim_error *error);

/* These are safe on any thread while nothing loads. */

/* NULL if the cell is not held, or is absent. */
const held_cell *ground_files_cell(const ground_files *s, grid_point place);
held_record ground_files_record(const ground_files *s, uint32_t asset, uint32_t number);

#endif
