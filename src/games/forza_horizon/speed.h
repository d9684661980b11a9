/* The highest speeds, along X or Z, at which the ground keeps up with the camera. Each is NAN if
 * nothing bounds it. */
#ifndef GAMES_FORZA_HORIZON_SPEED_H
#define GAMES_FORZA_HORIZON_SPEED_H

#include "games/forza_horizon/cells.h"
#include "texsim/device.h"

double speed_of_tile_rate(double tiles_per_second);

/* A cell's width, over the time that the device takes for the costliest step of the scene from one
 * cell to the next. */
bool speed_of_device(const texsim_scene *scene, const cell_index *cells,
                     const texsim_device *device, double *speed, texsim_error *error);

#endif
