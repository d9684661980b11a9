/* Writing the Elden Ring demo as an unpacked install. */
#ifndef GAMES_ELDEN_RING_DEMO_GAME_FILES_H
#define GAMES_ELDEN_RING_DEMO_GAME_FILES_H

#include "games/elden_ring/demo/land.h"
#include "io/output.h"

/* The maps, models, materials and params. */
bool demo_put_elden_ring_tables(const demo_land *land, output_set *set, texsim_error *error);

/* Every package and its twin. `assets` gets their forms, whose paths are kept in `names`. */
bool demo_put_elden_ring_packages(output_set *set, texsim_asset assets[DEMO_PACKAGE_COUNT],
                                  arena *names, const texsim_monitor *monitor, texsim_error *error);

#endif
