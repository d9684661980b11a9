/* The JSON that Elden Ring's route tracker saves: the player's map and position over time. */
#include "base/error.h"
#include "base/geometry.h"
#include "base/monitor.h"
#include "games/elden_ring/format/map_id.h"
#include "games/elden_ring/game.h"
#include "io/json.h"
#include "trace/import/readers.h"
#include "trace/trace.h"

#include <inttypes.h>

#define LOADING_SCREEN UINT32_MAX /* as a packed map id */
#define BASE_GAME_AREA 60
#define UNDERGROUND_AREA 62 /* the tracker's name for what lies below area 60, on the same grid */
#define MILLISECONDS_PER_SECOND 1000

/* Metres a second over the ground (assumed): about three times a horse's gallop. */
#define FASTEST_TRAVEL 50.0

typedef struct route_point {
    double time;
    bool loading;
    map_id map;
    texsim_vec3 local;
    /* Where the map has a place in an open world, that world and the position in it. Where it has
     * none, the map's own area and `local` again. */
    uint32_t area;
    texsim_vec3 position;
} route_point;

typedef struct route_reading {
    const texsim_placement *placement; /* NULL if the route keeps its own frames */
    texsim_trace *trace;
    double first_milliseconds, last_time;
    route_point kept; /* the last point that became a row */
    bool load_pending;
    double load_time;
    size_t dropped;
    uint32_t other_area; /* the first that was dropped, or the last that the route left */
} route_reading;

static bool read_number(const json_t *point, const char *key, double *value, texsim_error *error)
{
    const json_t *number = json_object_get(point, key);
    *value = json_number_value(number);
    return json_is_number(number) ||
           FAIL(error, TEXSIM_ERROR_INPUT, "\"%s\" is missing or is not a number", key);
}

static bool read_map(const json_t *json, route_point *point, texsim_error *error)
{
    double number;
    if (!read_number(json, "map_id", &number, error))
        return false;
    if (number < -1 || number > UINT32_MAX)
        return FAIL(error, TEXSIM_ERROR_INPUT, "\"map_id\" is not a 32-bit number");
    uint32_t id = (uint32_t)(int64_t)number;
    point->loading = id == LOADING_SCREEN;
    point->map =
        (map_id){(uint8_t)(id >> 24), (uint8_t)(id >> 16), (uint8_t)(id >> 8), (uint8_t)id};
    return true;
}

/* A dungeon's place comes from the tracker, which repeats the local position when it knows none. */
static void place_in_world(const json_t *json, route_point *point)
{
    texsim_vec3 offset;
    texsim_vec3 global;
    point->area = point->map.area;
    point->position = point->local;
    if (map_world_offset(point->map, &offset)) {
        point->position = vec3_add(point->local, offset);
    } else if (json_unpack((json_t *)json, "{sFsFsF}", "global_x", &global.x, "global_y", &global.y,
                           "global_z", &global.z) == 0 &&
               texsim_distance(global, point->local) > 0) {
        double area =
            clamp_between(json_number_value(json_object_get(json, "global_map_id")), 0, UINT8_MAX);
        point->area = area == 0 || area == UNDERGROUND_AREA ? BASE_GAME_AREA : (uint8_t)area;
        point->position = global;
    }
}

static bool read_point(route_reading *reading, const json_t *json, size_t index, route_point *point,
                       texsim_error *error)
{
    double milliseconds;
    if (!read_number(json, "timestamp_ms", &milliseconds, error) || !read_map(json, point, error))
        return false;
    if (index == 0)
        reading->first_milliseconds = milliseconds;
    point->time = (milliseconds - reading->first_milliseconds) / MILLISECONDS_PER_SECOND;
    if (point->time < reading->last_time)
        return FAIL(error, TEXSIM_ERROR_INPUT, "\"timestamp_ms\" goes back; sort the points");
    reading->last_time = point->time;
    if (point->loading)
        return true;
    if (!read_number(json, "x", &point->local.x, error) ||
        !read_number(json, "y", &point->local.y, error) ||
        !read_number(json, "z", &point->local.z, error))
        return false;
    place_in_world(json, point);
    return true;
}

/* Maps that differ only in their ending share a frame. */
static bool share_frame(map_id a, map_id b)
{
    return a.area == b.area && a.x == b.x && a.z == b.z &&
           (!map_is_tile(a) || a.ending == b.ending);
}

/* False if the point has no place in the scene's frame. */
static bool bring_into_scene(const texsim_placement *placement, route_point *point)
{
    map_id frame;
    if (placement->frame && map_id_parse(placement->frame, &frame) &&
        share_frame(frame, point->map))
        point->position = point->local;
    else if (point->area == placement->area && map_area_is_world(point->area) &&
             (placement->in_world || !placement->frame))
        point->position = vec3_subtract(point->position, placement->to_world);
    else
        return false;
    return true;
}

/* A short load can fall between two points and leave no loading screen. */
static bool is_jump(const route_reading *reading, const route_point *to)
{
    const route_point *from = &reading->kept;
    bool same_frame =
        reading->placement || (from->area == to->area &&
                               (map_area_is_world(to->area) || share_frame(from->map, to->map)));
    texsim_vec3 step = vec3_subtract(to->position, from->position);
    double seconds = to->time - from->time;
    return !same_frame || hypot(step.x, step.z) > FASTEST_TRAVEL * seconds ||
           vec3_length(step) > TRACE_FASTEST_SPEED * seconds;
}

static bool add_rows(route_reading *reading, const route_point *point, texsim_error *error)
{
    texsim_trace *trace = reading->trace;
    texsim_camera camera = {point->position, TEXSIM_REFERENCE_FOV};
    if (reading->load_pending)
        return texsim_trace_add_row(trace, reading->load_time, camera, error) &&
               texsim_trace_add_event(trace, TEXSIM_EVENT_LOAD_BEGIN, 0, error) &&
               texsim_trace_add_row(trace, point->time, camera, error) &&
               texsim_trace_add_event(trace, TEXSIM_EVENT_LOAD_END, 0, error);
    bool jumps = trace->row_count && is_jump(reading, point);
    return texsim_trace_add_row(trace, point->time, camera, error) &&
           (!jumps || texsim_trace_add_event(trace, TEXSIM_EVENT_CUT, 0, error));
}

/* The load's rows wait for the point where it ends. One that never ends is left out. */
static void begin_load(route_reading *reading, double time)
{
    if (!reading->load_pending)
        reading->load_time = time;
    reading->load_pending = true;
}

/* Time spent away from the scene becomes a load, as the player needs one to come back. */
static void drop(route_reading *reading, const route_point *point)
{
    if (reading->dropped++ == 0)
        reading->other_area = point->area;
    if (reading->trace->row_count)
        begin_load(reading, point->time);
    else
        reading->load_pending = false;
}

static bool follow(route_reading *reading, route_point *point, texsim_error *error)
{
    if (point->loading) {
        begin_load(reading, point->time);
    } else if (reading->placement && !bring_into_scene(reading->placement, point)) {
        drop(reading, point);
    } else {
        if (!reading->placement && reading->trace->row_count && point->area != reading->kept.area)
            reading->other_area = reading->kept.area;
        if (!add_rows(reading, point, error))
            return false;
        reading->load_pending = false;
        reading->kept = *point;
    }
    return true;
}

static bool report_areas(const route_reading *reading, const camera_file *file, size_t count,
                         texsim_error *error)
{
    if (reading->dropped && !reading->trace->row_count)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "the route never enters the scene, which is in area %" PRIu32
                    "; it starts in area %" PRIu32 ", so import a map of that area",
                    reading->placement->area, reading->other_area);
    if (reading->dropped)
        monitor_warn(
            file->monitor,
            "%s: %zu of the %zu points are dropped, being outside the scene's area %" PRIu32
            " or its frame (the first is in area %" PRIu32 ")",
            file->path, reading->dropped, count, reading->placement->area, reading->other_area);
    else if (reading->other_area != TEXSIM_NONE)
        monitor_warn(file->monitor,
                     "%s: the route spans areas %" PRIu32 " and %" PRIu32
                     ", whose coordinates overlap; import trace --scene keeps only the part in an "
                     "imported scene's area",
                     file->path, reading->other_area, reading->kept.area);
    return true;
}

static bool read_points(const camera_file *file, const json_t *points, texsim_trace *trace,
                        texsim_error *error)
{
    const texsim_scene *scene = file->options->scene;
    route_reading reading = {.trace = trace, .other_area = TEXSIM_NONE};
    if (!json_is_array(points))
        return FAIL(
            error, TEXSIM_ERROR_INPUT,
            "the JSON has no \"points\", so it is not a route; if it is glTF, give --format "
            "gltf");
    if (scene && scene->placement.area != TEXSIM_NONE)
        reading.placement = &scene->placement;
    else if (scene)
        monitor_warn(file->monitor,
                     "%s: the scene records no area, so the route keeps its open-world positions; "
                     "import trace --offset moves it",
                     file->path);
    for (size_t i = 0; i < json_array_size(points); i++) {
        route_point point = {0};
        if (!read_point(&reading, json_array_get(points, i), i, &point, error) ||
            !follow(&reading, &point, error)) {
            error_add_context(error, "points[%zu]", i);
            return false;
        }
    }
    return report_areas(&reading, file, json_array_size(points), error);
}

static bool read_route(const camera_file *file, texsim_trace *trace, texsim_error *error)
{
    json_t *route = json_parse_foreign(file->bytes, error);
    bool ok = route && read_points(file, json_object_get(route, "points"), trace, error);
    json_decref(route);
    return ok;
}

const camera_format elden_ring_route = {"an Elden Ring route", read_route, "x,y,z", 1};
