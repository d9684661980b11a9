/* The names of maps, and the arithmetic of the open world's grid. */
#include "games/elden_ring/format/map_id.h"

#include "base/text.h"

#include <stdio.h>

enum { TILE_LEVELS = 3, FIRST_LATER_ENDING = 10, SCENERY_ENDING = 99, FIRST_UNPLAYED_X = 70 };

bool map_id_parse(const char *text, map_id *map)
{
    uint8_t numbers[4];
    for (size_t i = 0; i < sizeof numbers; i++, text += 3) {
        if (text_fold(text[0]) != (i == 0 ? 'm' : '_') || !text_is_digit(text[1]) ||
            !text_is_digit(text[2]))
            return false;
        numbers[i] = (uint8_t)((text[1] - '0') * 10 + (text[2] - '0'));
    }
    if (*text)
        return false;
    *map = (map_id){numbers[0], numbers[1], numbers[2], numbers[3]};
    return true;
}

map_name map_id_name(map_id map)
{
    map_name name;
    snprintf(name.text, sizeof name.text, "m%02d_%02d_%02d_%02d", map.area, map.x, map.z,
             map.ending);
    return name;
}

bool map_id_equal(map_id a, map_id b)
{
    return a.area == b.area && a.x == b.x && a.z == b.z && a.ending == b.ending;
}

bool map_area_is_world(uint32_t area)
{
    return area == MAP_BASE_WORLD || area == MAP_EXPANSION_WORLD;
}

bool map_is_tile(map_id map)
{
    return map_area_is_world(map.area) && map_tile_level(map) < TILE_LEVELS;
}

bool map_is_alternate(map_id map)
{
    return map_is_tile(map) && map.ending >= FIRST_LATER_ENDING;
}

bool map_is_scenery(map_id map)
{
    return map.ending == SCENERY_ENDING;
}

bool map_is_unplayed(map_id map)
{
    if (map_is_scenery(map) || map_area_is_world(map.area))
        return map_is_scenery(map);
    return map.x >= FIRST_UNPLAYED_X ||
           (map.ending >= FIRST_LATER_ENDING && map.ending < FIRST_LATER_ENDING + TILE_LEVELS);
}

unsigned map_tile_level(map_id tile)
{
    return tile.ending % 10U;
}

double map_tile_side(map_id tile)
{
    return MAP_SMALLEST_TILE_SIDE * (1U << map_tile_level(tile));
}

bool map_world_offset(map_id map, texsim_vec3 *offset)
{
    if (map_is_tile(map)) {
        /* Positions in a tile count from its centre. */
        double side = map_tile_side(map);
        double to_centre = (side - MAP_SMALLEST_TILE_SIDE) / 2;
        *offset = (texsim_vec3){side * map.x + to_centre, 0, side * map.z + to_centre};
        return true;
    }
    if (map.area == MAP_BASE_WORLD && map.x == 0 && map.z == 0 && map_is_scenery(map)) {
        *offset = (texsim_vec3){10624, 0, 8576};
        return true;
    }
    return false;
}
