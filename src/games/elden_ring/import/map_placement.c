/* Bringing the chosen maps into one coordinate frame. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/monitor.h"
#include "base/number.h"

#define MOST_LINKED 64       /* dungeons that are searched for one that has a place */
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

typedef struct visited_maps {
    map_id items[MOST_LINKED];
    size_t count;
} visited_maps;

/* False if the map was visited before. */
static bool visit(visited_maps *visited, map_id map)
{
    for (size_t i = 0; i < visited->count; i++)
        if (share_frame(visited->items[i], map))
            return false;
    if (visited->count == MOST_LINKED)
        return false;
    visited->items[visited->count++] = map;
    return true;
}

/* A row says that two maps share a point, so it places either by the other. The rows that have the
 * dungeon as their source come first. */
static world_place place_by_links(const param_rows *rows, map_id map, visited_maps *visited)
{
    static const struct {
        size_t own, other;
        double sign;
    } directions[] = {{CONVERSION_SOURCE_MAP, CONVERSION_TARGET_MAP, 1},
                      {CONVERSION_TARGET_MAP, CONVERSION_SOURCE_MAP, -1}};
    world_place place = {.area = map.area};
    if (map_area_is_world(map.area)) {
        place.known = map_world_offset(map, &place.offset);
        return place;
    }
    if (!visit(visited, map))
        return (world_place){.area = TEXSIM_NONE};
    place = place_by_tile(rows, map);
    for (size_t d = 0; d < COUNT_OF(directions); d++) {
        for (size_t i = 0; !place.known && i < rows->count; i++) {
            const param_row *row = &rows->items[i];
            if (!is_usable(row) || !share_frame(map_at(row, directions[d].own), map))
                continue;
            place = place_by_links(rows, map_at(row, directions[d].other), visited);
            place.offset = vec3_add(place.offset, vec3_scale(shift_of(row), directions[d].sign));
        }
    }
    return place.known ? place : (world_place){.area = TEXSIM_NONE};
}

static world_place place_of(const importer *im, map_id map)
{
    visited_maps visited = {0};
    world_place place = place_by_links(&im->source->params.tables[PARAM_CONVERSION], map, &visited);
    place.offset = vec3_rounded(place.offset, MILLIONTHS);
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
    im->skipped_maps.unplaced++;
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
                "import them as two scenes, with --area %u and with --area %u",
                map_id_name(first->map).text, first->area, map_id_name(map).text, area, first->area,
                area);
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
            monitor_warn(im->source->monitor,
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
    for (size_t i = 1; i < kept; i++)
        im->has_several_frames |= !share_frame(im->maps.items[0].id, im->maps.items[i].id);
    texsim_placement placement = {.area = first.area == TEXSIM_NONE ? MAP_BASE_WORLD : first.area,
                                  .frame = "world",
                                  .in_world = true};
    return texsim_scene_set_placement(im->scene, &placement, error);
}

/* Drops the maps that patterns matched in the world that was not asked for. */
static bool keep_one_world(importer *im, texsim_error *error)
{
    uint32_t wanted = im->request->area;
    size_t kept = 0;
    for (size_t i = 0; i < im->maps.count; i++) {
        const import_map *map = &im->maps.items[i];
        uint32_t area = place_of(im, map->id).area;
        if (area == wanted || area == TEXSIM_NONE)
            im->maps.items[kept++] = *map;
        else if (map->named)
            return FAIL(error, TEXSIM_ERROR_USAGE, "%s is in area %u, not in area %u",
                        map_id_name(map->id).text, area, wanted);
    }
    im->skipped_maps.other_world = im->maps.count - kept;
    im->maps.count = kept;
    return kept > 0 || FAIL(error, TEXSIM_ERROR_USAGE, "none of these maps is in area %u", wanted);
}

bool importer_place_maps(importer *im, texsim_error *error)
{
    if (im->request->area != 0 && !keep_one_world(im, error))
        return false;
    map_id first = im->maps.items[0].id;
    texsim_vec3 offset;
    bool needs_world = im->request->world || map_world_offset(first, &offset);
    for (size_t i = 1; i < im->maps.count; i++)
        needs_world |= !share_frame(first, im->maps.items[i].id);
    return check_places(im, error) && (needs_world ? move_to_world : keep_own_frame)(im, error);
}
