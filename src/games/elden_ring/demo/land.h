/* Where everything stands in the Elden Ring demo: a village, woods and a castle on four tiles. */
#ifndef GAMES_ELDEN_RING_DEMO_LAND_H
#define GAMES_ELDEN_RING_DEMO_LAND_H

#include "base/array.h"
#include "games/elden_ring/demo/catalogue.h"
#include "games/elden_ring/format/map_id.h"

/* In the order of their names: the castle, the tile of far-visible things, and the small tiles. */
enum { DEMO_CASTLE_MAP, DEMO_FAR_MAP, DEMO_FIRST_SMALL_MAP, DEMO_MAP_COUNT = 6 };

typedef struct demo_map {
    map_id id;
    texsim_vec3 offset;    /* from its frame to the world's */
    ARRAY(msb_part) parts; /* whose `model` is a demo_model_id */
} demo_map;

/* Starts zeroed, and is freed whether or not it was made. */
typedef struct demo_land {
    demo_map maps[DEMO_MAP_COUNT];
    arena names;
} demo_land;

bool demo_land_make(demo_land *land, texsim_error *error);
void demo_land_free(demo_land *land);

/* The world's point on the ground, so many metres east and north of the land's corner. */
texsim_vec3 demo_land_ground(double east, double north);

#endif
