/* A scene's instances sorted into square cells, seen from above, at any power-of-two size. */
#ifndef TRACE_IMPORT_TOUR_GRID_H
#define TRACE_IMPORT_TOUR_GRID_H

#include "texsim/scene.h"

typedef struct tour_grid {
    const texsim_scene *scene;
    struct grid_entry *entries; /* one an instance; the owner frees them */
} tour_grid;

/* A run of entries, which is empty past the last cell. */
typedef struct grid_cell {
    size_t first, count;
} grid_cell;

bool tour_grid_build(tour_grid *grid, const texsim_scene *scene, texsim_error *error);

/* Metres along a cell's side. */
double tour_grid_side(unsigned level);

/* The occupied cell after `cell`; the first, after a zeroed one. */
grid_cell tour_grid_next(const tour_grid *grid, unsigned level, grid_cell cell);
/* The cell of a point within the scene's bounds; it may be empty. */
grid_cell tour_grid_find(const tour_grid *grid, unsigned level, texsim_vec3 point);

/* The centre of the cell's most central instance: a real place, where a mean could lie between two
 * floors. */
texsim_vec3 tour_grid_landmark(const tour_grid *grid, grid_cell cell);

#endif
