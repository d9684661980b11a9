/* The names of maps, mAA_XX_ZZ_DD, and where the open world's tiles lie. */
#ifndef GAMES_ELDEN_RING_FORMAT_MAP_ID_H
#define GAMES_ELDEN_RING_FORMAT_MAP_ID_H

#include "texsim/geometry.h"

#define MAP_SMALLEST_TILE_SIDE 256.0

enum { MAP_BASE_WORLD = 60, MAP_EXPANSION_WORLD = 61 };

/* The four numbers of the name, read as decimal. */
typedef struct map_id {
    uint8_t area, x, z, ending;
} map_id;

typedef struct map_name {
    char text[sizeof "m255_255_255_255"];
} map_name;

/* Takes the whole of `text`, in any letter case. */
bool map_id_parse(const char *text, map_id *map);
map_name map_id_name(map_id map);
bool map_id_equal(map_id a, map_id b);

/* Areas 60 and 61 are grids, each a world of its own whose coordinates overlap the other's. */
bool map_area_is_world(uint32_t area);

bool map_is_tile(map_id map);
/* A second version of a tile (_10, _11, _12), never loaded together with the first. */
bool map_is_alternate(map_id map);
/* Far scenery (_99), which shares the frame of the map with the same first three numbers. */
bool map_is_scenery(map_id map);
/* Far scenery, a later state of a dungeon (_10 to _12), or a map for the endings or of no
 * known use (XX from 70): none is a place of its own in ordinary play. */
bool map_is_unplayed(map_id map);

/* Of a tile: 0, 1 or 2, and the metres along its side. */
unsigned map_tile_level(map_id tile);
double map_tile_side(map_id tile);

/* What to add to a position in the map to get one in its area's world, whose origin is the centre
 * of tile 00_00_00. False where the name alone does not say, as for every dungeon. */
bool map_world_offset(map_id map, texsim_vec3 *offset);

#endif
