/* Bringing the chosen maps into one coordinate frame. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/monitor.h"
#include "base/number.h"

#define LONGEST_CHAIN 8      /* of dungeons that are placed by one another */
#define AGREEMENT_METRES 1.0 /* between two rows for one dungeon */

static const missing_kind unplaced_map = {"map with no place in the world",
                                          "maps with no place in the world",
                                          "left out; --place gives one"};

typedef struct world_place {
    bool known;
    uint32_t area; /* TEXSIM_NONE for a dungeon that only the user has placed */
    texsim_vec3 offset;
    double disagreement; /* between the params' rows, in metres */
} world_place;

/* A dungeon shares its frame with its far scenery. */
static bool share_frame(map_id a, map_id b)
{
    return a.area == b.area && a.x == b.x && a.z == b.z &&
           (a.ending == b.ending || !map_area_is_world(a.area));
}

static bool is_usable(const param_row *row)
{
    for (size_t i = 0; i <= CONVERSION_IS_BASE; i++)
        if (isnan(row->values[i]))
            return false;
    return row->values[CONVERSION_IS_BASE] != 0;
}

static map_id map_at(const param_row *row, size_t field)
{
    const double *numbers = &row->values[field];
    return (map_id){(uint8_t)numbers[0], (uint8_t)numbers[1], (uint8_t)numbers[2], 0};
}

static texsim_vec3 shift_of(const param_row *row)
{
    const double *from = &row->values[CONVERSION_SOURCE_POINT];
    const double *to = &row->values[CONVERSION_TARGET_POINT];
    return (texsim_vec3){to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

static bool leads_from(const param_row *row, map_id map)
{
    return is_usable(row) && share_frame(map_at(row, CONVERSION_SOURCE_MAP), map);
}

/* Uses the first row whose destination is a tile. */
static world_place place_by_tile(const param_rows *rows, map_id dungeon)
{
    world_place place = {.area = TEXSIM_NONE};
    for (size_t i = 0; i < rows->count; i++) {
        const param_row *row = &rows->items[i];
        texsim_vec3 tile;
        if (!leads_from(row, dungeon) ||
            !map_world_offset(map_at(row, CONVERSION_TARGET_MAP), &tile))
            continue;
        texsim_vec3 offset = vec3_add(tile, shift_of(row));
        if (!place.known)
            place = (world_place){true, map_at(row, CONVERSION_TARGET_MAP).area, offset, 0};
        place.disagreement = fmax(place.disagreement, texsim_distance(place.offset, offset));
    }
    return place;
}

static world_place place_by_params(const param_rows *rows, map_id dungeon)
{
    texsim_vec3 shift = {0, 0, 0};
    for (size_t step = 0; step < LONGEST_CHAIN; step++) {
        world_place place = place_by_tile(rows, dungeon);
        place.offset = vec3_rounded(vec3_add(place.offset, shift), MILLIONTHS);
        if (place.known)
            return place;
        size_t link = 0;
        while (link < rows->count && !leads_from(&rows->items[link], dungeon))
            link++;
        if (link == rows->count)
            break;
        shift = vec3_add(shift, shift_of(&rows->items[link]));
        dungeon = map_at(&rows->items[link], CONVERSION_TARGET_MAP);
    }
    return (world_place){.area = TEXSIM_NONE};
}

static world_place place_of(const importer *im, map_id map)
{
    world_place place = {.area = map.area};
    if (map_area_is_world(map.area))
        place.known = map_world_offset(map, &place.offset);
    else
        place = place_by_params(&im->params.tables[PARAM_CONVERSION], map);
    for (size_t i = 0; i < im->request->place_count; i++) {
        map_id placed;
        if (map_id_parse(im->request->places[i].map, &placed) && share_frame(placed, map))
            place = (world_place){true, place.area, im->request->places[i].offset, 0};
    }
    return place;
}

static bool check_places(const importer *im, texsim_error *error)
{
    for (size_t i = 0; i < im->request->place_count; i++) {
        const texsim_map_place *place = &im->request->places[i];
        map_id placed;
        bool is_name = map_id_parse(place->map, &placed), is_chosen = false;
        for (size_t m = 0; is_name && m < im->maps.count; m++)
            is_chosen |= share_frame(placed, im->maps.items[m].id);
        if (!is_chosen)
            return FAIL(error, TEXSIM_ERROR_USAGE,
                        "a place is given for \"%s\", which is not among the chosen maps",
                        place->map);
        if (!geometry_check_point(place->offset, "a map's place", error))
            return false;
    }
    return true;
}

static bool keep_own_frame(importer *im, texsim_error *error)
{
    map_id map = im->maps.items[0].id;
    map_name name = map_id_name(map);
    world_place place = place_of(im, map);
    uint32_t world = place.area == TEXSIM_NONE ? MAP_BASE_WORLD : place.area;
    texsim_placement placement = {place.known ? world : map.area, name.text, place.known,
                                  place.offset};
    return texsim_scene_set_placement(im->scene, &placement, error);
}

static bool leave_unplaced(importer *im, const import_map *map, texsim_error *error)
{
    map_name name = map_id_name(map->id);
    if (!map->named)
        return missing_add(&im->missing, &unplaced_map, name.text, NULL, error);
    return FAIL(error, TEXSIM_ERROR_USAGE,
                "no row of %s puts %s in the open world; import it alone, or give --place %s=X,Y,Z",
                param_table_name(PARAM_CONVERSION), name.text, name.text);
}

/* The area of a scene, and the first map that is in it. */
typedef struct scene_area {
    uint32_t area;
    map_id map;
} scene_area;

static bool check_same_area(scene_area *first, uint32_t area, map_id map, texsim_error *error)
{
    if (first->area == TEXSIM_NONE)
        *first = (scene_area){area, map};
    return area == TEXSIM_NONE || area == first->area ||
           FAIL(error, TEXSIM_ERROR_USAGE,
                "%s is in area %u and %s in area %u, separate worlds whose coordinates overlap; "
                "import them as two scenes",
                map_id_name(first->map).text, first->area, map_id_name(map).text, area);
}

static bool move_to_world(importer *im, texsim_error *error)
{
    scene_area first = {.area = TEXSIM_NONE};
    size_t kept = 0;
    for (size_t i = 0; i < im->maps.count; i++) {
        import_map map = im->maps.items[i];
        world_place place = place_of(im, map.id);
        if (!check_same_area(&first, place.area, map.id, error) ||
            (!place.known && !leave_unplaced(im, &map, error)))
            return false;
        if (place.disagreement > AGREEMENT_METRES)
            monitor_warn(im->monitor,
                         "the params put %s in places up to %s m apart; the first is taken, and "
                         "--place gives another",
                         map_id_name(map.id).text,
                         number_format_rounded(place.disagreement, 1).text);
        map.offset = place.offset;
        if (place.known)
            im->maps.items[kept++] = map;
    }
    im->maps.count = kept;
    if (kept == 0)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "no row of %s puts any of these maps in the open world; import each alone, or "
                    "give --place MAP=X,Y,Z",
                    param_table_name(PARAM_CONVERSION));
    texsim_placement placement = {.area = first.area == TEXSIM_NONE ? MAP_BASE_WORLD : first.area,
                                  .frame = "world",
                                  .in_world = true};
    return texsim_scene_set_placement(im->scene, &placement, error);
}

bool importer_place_maps(importer *im, texsim_error *error)
{
    map_id first = im->maps.items[0].id;
    texsim_vec3 offset;
    bool needs_world = im->request->world || map_world_offset(first, &offset);
    for (size_t i = 1; i < im->maps.count; i++)
        needs_world |= !share_frame(first, im->maps.items[i].id);
    return check_places(im, error) && (needs_world ? move_to_world : keep_own_frame)(im, error);
}
