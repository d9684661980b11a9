/* A path through a scene, for someone who has recorded none.
 *
 * The scene is cut into the smallest cells of which enough can be visited in the time, with a stop
 * in each. More stops are added where there are textures that no stop is near. Between stops the
 * camera takes the height of the instances that it passes, so that it keeps to the ground. It cuts
 * ahead where the way is empty, or too long for the time. A tour by landmarks has them as its
 * stops. */
#include "base/error.h"
#include "base/geometry.h"
#include "base/number.h"
#include "scene/landmarks.h"
#include "trace/import/readers.h"
#include "trace/trace.h"

#include <assert.h>
#include <stdlib.h>

/* A scene's instances sorted into square cells, seen from above, at any power-of-two size. */

typedef struct tour_grid {
    const texsim_scene *scene;
    struct grid_entry *entries; /* one an instance; the owner frees them */
} tour_grid;

/* A run of entries, which is empty past the last cell. */
typedef struct grid_cell {
    size_t first, count;
} grid_cell;

/* Metres along a cell's side. */

/* The occupied cell after `cell`; the first, after a zeroed one. */
/* The cell of a point within the scene's bounds; it may be empty. */

/* The centre of the cell's most central instance: a real place, where a mean could lie between two
 * floors. */

/* Instances in Z-order, in which every cell of every size is one run. */

#define SMALLEST_SIDE 8.0

typedef struct grid_entry {
    uint64_t code; /* the bits of the smallest cell's column and row, interleaved */
    uint32_t instance;
} grid_entry;

static uint64_t spread_bits(uint64_t x)
{
    x = (x | x << 16) & UINT64_C(0x0000FFFF0000FFFF);
    x = (x | x << 8) & UINT64_C(0x00FF00FF00FF00FF);
    x = (x | x << 4) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    x = (x | x << 2) & UINT64_C(0x3333333333333333);
    return (x | x << 1) & UINT64_C(0x5555555555555555);
}

static uint64_t code_of(const texsim_scene *scene, texsim_vec3 point)
{
    texsim_vec3 cells = vec3_scale(vec3_subtract(point, scene->bounds.min), 1 / SMALLEST_SIDE);
    return spread_bits((uint64_t)fmax(cells.x, 0)) | spread_bits((uint64_t)fmax(cells.z, 0)) << 1;
}

static int compare_entries(const void *a, const void *b)
{
    const grid_entry *first = a;
    const grid_entry *second = b;
    if (first->code != second->code)
        return first->code < second->code ? -1 : 1;
    return first->instance < second->instance ? -1 : 1;
}

static bool tour_grid_build(tour_grid *grid, const texsim_scene *scene, texsim_error *error)
{
    *grid = (tour_grid){scene, array_new(scene->instance_count, sizeof(grid_entry), error)};
    if (!grid->entries)
        return false;
    for (uint32_t i = 0; i < scene->instance_count; i++)
        grid->entries[i] = (grid_entry){code_of(scene, box_centre(&scene->instances[i].box)), i};
    array_sort(grid->entries, scene->instance_count, sizeof(grid_entry), compare_entries);
    return true;
}

static double tour_grid_side(unsigned level)
{
    return ldexp(SMALLEST_SIDE, (int)level);
}

static size_t entries_below(const tour_grid *grid, uint64_t code)
{
    size_t low = 0;
    for (size_t high = grid->scene->instance_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (grid->entries[middle].code < code)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static grid_cell cell_around(const tour_grid *grid, unsigned level, uint64_t code)
{
    uint64_t codes = UINT64_C(1) << 2 * level;
    uint64_t lowest = code - code % codes;
    size_t first = entries_below(grid, lowest);
    return (grid_cell){first, entries_below(grid, lowest + codes) - first};
}

static grid_cell tour_grid_next(const tour_grid *grid, unsigned level, grid_cell cell)
{
    size_t next = cell.first + cell.count;
    return next < grid->scene->instance_count ? cell_around(grid, level, grid->entries[next].code)
                                              : (grid_cell){next, 0};
}

static grid_cell tour_grid_find(const tour_grid *grid, unsigned level, texsim_vec3 point)
{
    return cell_around(grid, level, code_of(grid->scene, point));
}

static texsim_vec3 centre_of(const tour_grid *grid, size_t entry)
{
    return box_centre(&grid->scene->instances[grid->entries[entry].instance].box);
}

static texsim_vec3 tour_grid_landmark(const tour_grid *grid, grid_cell cell)
{
    assert(cell.count > 0);
    texsim_vec3 sum = {0};
    for (size_t i = 0; i < cell.count; i++)
        sum = vec3_add(sum, centre_of(grid, cell.first + i));
    texsim_vec3 mean = vec3_scale(sum, 1 / (double)cell.count);
    texsim_vec3 best = centre_of(grid, cell.first);
    for (size_t i = 1; i < cell.count; i++) {
        texsim_vec3 centre = centre_of(grid, cell.first + i);
        if (texsim_distance(centre, mean) < texsim_distance(best, mean))
            best = centre;
    }
    return best;
}

/* The tour. */

#define LIMIT_TOUR_SECONDS 604800.0 /* a week */

#define PLANNED_SECONDS 450.0 /* of a tour whose duration is not given; detours add to it */
#define LONGEST_PASS_SECONDS 600.0
#define RUNNING_SPEED 5.0
#define RIDING_SPEED 10.0
#define RIDING_WIDTH 1500.0 /* of a scene that is crossed on horseback */
#define EYE_HEIGHT 1.7
#define LEAST_COVERAGE 0.8 /* the share of the instances that the visited cells must hold */
#define DETOUR 1.15        /* the way from one stop to the next, in cell sides */

enum {
    FEWEST_STOPS = 4,
    MOST_CELLS = 2048,
    UNTANGLING_PASSES = 4,
    SPARSENESS = 10, /* a cell with this many times fewer instances than the mean is an outlier */
    STEP_LEVEL = 2,  /* of the cells that the camera steps through between stops */
};
#define WALK_SHORTENING 0.9
#define MOD_WEIGHT 1e6
#define LONGEST_EMPTY_METRES \
    100.0                     /* a way with no instance beside it for longer than this is cut */
#define SECONDS_PER_STOP 30.0 /* a scene too large to walk gets a stop for each such stretch */
#define SECONDS_PER_TEXTURE_STOP 10.0 /* likewise, at most, for the stops at textures */
#define STRAIGHT_SHARE 0.9 /* of the time, when ways are shortened; slopes take the rest */
#define CUT_PAUSE_SECONDS 3.0
/* A scene smaller than this is entered from this far off, or nothing would ever switch. */
#define APPROACH_METRES 60.0

typedef struct tour {
    texsim_tour options;
    tour_grid grid;
    unsigned level;
    ARRAY(grid_cell) cells;
    ARRAY(texsim_vec3) stops;
    double longest_walk; /* metres towards one stop; the rest of the way is cut */
    texsim_trace *trace;
    double time;
    texsim_vec3 position;
} tour;

/* The cells of the tour's level, or none if there are too many. */
static bool list_cells(tour *t, texsim_error *error)
{
    t->cells.count = 0;
    for (grid_cell cell = {0}; (cell = tour_grid_next(&t->grid, t->level, cell)).count;) {
        if (t->cells.count == MOST_CELLS) {
            t->cells.count = 0;
            break;
        }
        if (!ARRAY_PUSH(&t->cells, cell, error))
            return false;
    }
    return true;
}

static int fullest_first(const void *a, const void *b)
{
    const grid_cell *first = a;
    const grid_cell *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return first->first < second->first ? -1 : 1;
}

/* Keeps the fullest cells that can be visited in the time, and returns their share of the
 * instances. */
static double keep_fullest(tour *t, double seconds)
{
    size_t instances = t->grid.scene->instance_count;
    size_t cells = t->cells.count;
    double room = fmax(fmax(FEWEST_STOPS, seconds / SECONDS_PER_STOP),
                       seconds * t->options.speed / (DETOUR * tour_grid_side(t->level)));
    size_t covered = 0;
    array_sort(t->cells.items, cells, sizeof(grid_cell), fullest_first);
    t->cells.count = 0;
    while (t->cells.count < cells && (double)t->cells.count + 1 <= room &&
           t->cells.items[t->cells.count].count * SPARSENESS * cells >= instances)
        covered += t->cells.items[t->cells.count++].count;
    return (double)covered / (double)instances;
}

static bool find_stops(tour *t, double seconds, texsim_error *error)
{
    /* It ends at the latest when one cell holds the whole scene. */
    for (t->level = 0;; t->level++) {
        if (!list_cells(t, error))
            return false;
        if (keep_fullest(t, seconds) >= LEAST_COVERAGE)
            break;
    }
    for (size_t i = 0; i < t->cells.count; i++)
        if (!ARRAY_PUSH(&t->stops, tour_grid_landmark(&t->grid, t->cells.items[i]), error))
            return false;
    return true;
}

/* Stops at textures. Most instances may have none, and one asset may be in one place only. */

typedef struct texture_search {
    const tour_grid *grid;
    bool *met;         /* by asset: some stop is near an instance that uses it */
    uint64_t *counted; /* by asset: the last count that included it */
    uint64_t count;
} texture_search;

/* The bytes of an instance's assets that are neither met nor in the present count. A mod's assets
 * are what its user came to see, so they count for far more. */
static double count_unmet(texture_search *search, size_t entry)
{
    const texsim_scene *scene = search->grid->scene;
    const texsim_model *model =
        &scene->models[scene->instances[search->grid->entries[entry].instance].model];
    double bytes = 0;
    for (uint32_t i = 0; i < model->slot_count; i++) {
        uint32_t asset = model->slots[i].asset;
        if (search->met[asset] || search->counted[asset] == search->count)
            continue;
        search->counted[asset] = search->count;
        const texsim_form *forms = scene->assets[asset].forms;
        double weight = texsim_scene_asset_mod(scene, asset) ? MOD_WEIGHT : 1;
        bytes += weight * (1 + (double)(forms[TEXSIM_FULL].bytes + forms[TEXSIM_LOW].bytes));
    }
    return bytes;
}

/* `*best` gets the instance that adds most to the sum. */
static double unmet_in(texture_search *search, grid_cell cell, size_t *best)
{
    double sum = 0, most = 0;
    search->count++;
    *best = cell.first;
    for (size_t entry = cell.first; entry < cell.first + cell.count; entry++) {
        double bytes = count_unmet(search, entry);
        sum += bytes;
        if (bytes > most) {
            most = bytes;
            *best = entry;
        }
    }
    return sum;
}

/* A cell has no top or bottom, so what is on a distant floor is not met. */
static void meet_near(texture_search *search, texsim_vec3 stop)
{
    const texsim_scene *scene = search->grid->scene;
    grid_cell cell = tour_grid_find(search->grid, STEP_LEVEL, stop);
    for (size_t entry = cell.first; entry < cell.first + cell.count; entry++) {
        const texsim_instance *instance = &scene->instances[search->grid->entries[entry].instance];
        const texsim_model *model = &scene->models[instance->model];
        if (box_distance(&instance->box, stop) <= tour_grid_side(STEP_LEVEL))
            for (uint32_t i = 0; i < model->slot_count; i++)
                search->met[model->slots[i].asset] = true;
    }
}

/* Adds a stop in each cell that has `least` unmet bytes or more, while there is room. `*most` gets
 * a bound on what any cell still has. */
static bool add_stops_above(tour *t, texture_search *search, double least, size_t room,
                            double *most, texsim_error *error)
{
    *most = 0;
    for (grid_cell cell = {0}; (cell = tour_grid_next(&t->grid, STEP_LEVEL, cell)).count;) {
        size_t best;
        double bytes;
        while ((bytes = unmet_in(search, cell, &best)) >= least && t->stops.count < room) {
            texsim_vec3 stop = centre_of(&t->grid, best);
            meet_near(search, stop);
            if (!ARRAY_PUSH(&t->stops, stop, error))
                return false;
        }
        *most = MAX(*most, bytes);
    }
    return true;
}

/* The cells with most unmet bytes come first, to within a factor of two. */
static bool add_texture_stops(tour *t, double seconds, texsim_error *error)
{
    uint32_t assets = t->grid.scene->asset_count;
    texture_search search = {.grid = &t->grid,
                             .met = array_new(assets, sizeof(bool), error),
                             .counted = array_new(assets, sizeof(uint64_t), error)};
    bool ok = search.met && search.counted;
    for (size_t i = 0; ok && i < t->stops.count; i++)
        meet_near(&search, t->stops.items[i]);
    size_t room = t->stops.count + (size_t)fmin(seconds / SECONDS_PER_TEXTURE_STOP, MOST_CELLS);
    for (double most = INFINITY; ok && most > 0 && t->stops.count < room;)
        ok = add_stops_above(t, &search, most / 2, room, &most, error);
    free(search.met);
    free(search.counted);
    return ok;
}

/* The order of the stops, and the way between them. */

static void swap(texsim_vec3 *a, texsim_vec3 *b)
{
    texsim_vec3 held = *a;
    *a = *b;
    *b = held;
}

/* Always on to the nearest that is left. */
static void order_stops(texsim_vec3 *stops, size_t count)
{
    for (size_t next = 1; next < count; next++)
        for (size_t i = next + 1; i < count; i++)
            if (texsim_distance(stops[next - 1], stops[i]) <
                texsim_distance(stops[next - 1], stops[next]))
                swap(&stops[next], &stops[i]);
}

/* What turning round the stops from `first` to `last` takes off the way. */
static double gain_of_reversing(const texsim_vec3 *stops, size_t count, size_t first, size_t last)
{
    double gain = 0;
    if (first > 0)
        gain += texsim_distance(stops[first - 1], stops[first]) -
                texsim_distance(stops[first - 1], stops[last]);
    if (last + 1 < count)
        gain += texsim_distance(stops[last], stops[last + 1]) -
                texsim_distance(stops[first], stops[last + 1]);
    return gain;
}

/* Takes out crossings, and the long ways back to stops that were passed by. */
static void untangle_stops(texsim_vec3 *stops, size_t count)
{
    for (int pass = 0; pass < UNTANGLING_PASSES; pass++)
        for (size_t first = 0; first < count; first++)
            for (size_t last = first + 1; last < count; last++)
                if (gain_of_reversing(stops, count, first, last) > 0)
                    for (size_t i = 0; first + i < last - i; i++)
                        swap(&stops[first + i], &stops[last - i]);
}

static bool add_approach(tour *t, texsim_error *error)
{
    texsim_vec3 *stops = t->stops.items;
    for (size_t i = 1; i < t->stops.count; i++)
        if (texsim_distance(stops[0], stops[i]) >= APPROACH_METRES)
            return true;
    texsim_vec3 outside = {stops[0].x, stops[0].y, stops[0].z - APPROACH_METRES};
    if (!ARRAY_PUSH(&t->stops, outside, error))
        return false;
    for (size_t i = t->stops.count - 1; i > 0; i--)
        swap(&t->stops.items[i], &t->stops.items[i - 1]);
    return true;
}

static bool is_over(const tour *t)
{
    return t->time >= t->options.duration;
}

/* Goes there in `seconds`, or as far as the tour's time allows. */
static bool go(tour *t, texsim_vec3 to, double seconds, texsim_error *error)
{
    double left = t->options.duration - t->time;
    t->position = seconds > left ? vec3_between(t->position, to, left / seconds) : to;
    t->time = seconds > left ? t->options.duration : t->time + seconds;
    texsim_camera camera = {vec3_add(t->position, (texsim_vec3){0, EYE_HEIGHT, 0}),
                            t->options.fov_y};
    return texsim_trace_add_row(t->trace, rounded_to(t->time, MILLIONTHS), camera_rounded(camera),
                                error);
}

static bool walk_to(tour *t, texsim_vec3 to, texsim_error *error)
{
    double metres = texsim_distance(t->position, to);
    return is_over(t) || metres == 0 || go(t, to, metres / t->options.speed, error);
}

static bool cut_to(tour *t, texsim_vec3 to, texsim_error *error)
{
    if (t->options.duration - t->time <= CUT_PAUSE_SECONDS)
        return go(t, t->position, CUT_PAUSE_SECONDS, error);
    return go(t, to, CUT_PAUSE_SECONDS, error) &&
           texsim_trace_add_event(t->trace, TEXSIM_EVENT_CUT, 0, error);
}

/* How far the straight way to a stop can be walked: up to its first long stretch with no instance
 * beside it, and no farther than the time allows. */
static double walkable_metres(const tour *t, texsim_vec3 stop)
{
    double stride = tour_grid_side(STEP_LEVEL), metres = texsim_distance(t->position, stop);
    double most = fmin(metres, t->longest_walk), last_occupied = 0;
    for (size_t step = 1; (double)step * stride < most; step++) {
        double along = (double)step * stride;
        if (tour_grid_find(&t->grid, STEP_LEVEL, vec3_between(t->position, stop, along / metres))
                .count)
            last_occupied = along;
        else if (along - last_occupied > LONGEST_EMPTY_METRES)
            return last_occupied;
    }
    return most < metres ? last_occupied : metres;
}

static bool travel_to(tour *t, texsim_vec3 stop, texsim_error *error)
{
    texsim_vec3 start = t->position;
    double stride = tour_grid_side(STEP_LEVEL), metres = texsim_distance(start, stop);
    double walked = walkable_metres(t, stop);
    bool arrives = walked == metres;
    double last = arrives ? metres - stride : walked;
    for (size_t step = 1; (double)step * stride <= last && !is_over(t); step++) {
        texsim_vec3 point = vec3_between(start, stop, (double)step * stride / metres);
        grid_cell cell = tour_grid_find(&t->grid, STEP_LEVEL, point);
        if (!cell.count)
            continue;
        point.y = tour_grid_landmark(&t->grid, cell).y;
        /* A perch far above or below would take the time of many steps. */
        bool in_reach = fabs(point.y - t->position.y) <=
                        hypot(point.x - t->position.x, point.z - t->position.z);
        if (in_reach && !walk_to(t, point, error))
            return false;
    }
    return is_over(t) || (arrives ? walk_to : cut_to)(t, stop, error);
}

/* Of one pass along straight ways. */
static double pass_seconds(const tour *t)
{
    tour trial = *t;
    double seconds = 0;
    for (size_t i = 1; i < t->stops.count; i++) {
        trial.position = t->stops.items[i - 1];
        double walked = walkable_metres(&trial, t->stops.items[i]);
        seconds += walked / t->options.speed;
        seconds +=
            walked < texsim_distance(trial.position, t->stops.items[i]) ? CUT_PAUSE_SECONDS : 0;
    }
    return seconds;
}

/* Shortens the longest walks until every stop is reached in time. */
static void fit_walks(tour *t)
{
    t->longest_walk = t->options.duration * t->options.speed;
    while (t->longest_walk > tour_grid_side(STEP_LEVEL) &&
           pass_seconds(t) > STRAIGHT_SHARE * t->options.duration)
        t->longest_walk *= WALK_SHORTENING;
}

/* With time to spare, it turns round at either end. */
static bool travel(tour *t, bool once, texsim_error *error)
{
    size_t last = t->stops.count - 1;
    t->position = t->stops.items[0];
    if (!go(t, t->position, 0, error))
        return false;
    for (size_t leg = 1; last > 0 && !is_over(t) && (leg <= last || !once); leg++) {
        size_t place = leg % (2 * last);
        if (!travel_to(t, t->stops.items[place <= last ? place : 2 * last - place], error))
            return false;
    }
    return true;
}

static bool check(const texsim_scene *scene, const texsim_tour *options, texsim_error *error)
{
    if (!scene)
        return FAIL(error, TEXSIM_ERROR_USAGE, "the scene to tour is NULL");
    if (!scene->instance_count)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, scene->directory, 0,
                       "the scene has no instances, so there is nothing to tour");
    if (!(options->duration >= 0 && options->duration <= LIMIT_TOUR_SECONDS))
        return FAIL(error, TEXSIM_ERROR_LIMIT, "--duration must be above 0 and at most %s seconds",
                    number_format(LIMIT_TOUR_SECONDS).text);
    if (!(options->speed >= 0 && options->speed <= TRACE_FASTEST_SPEED))
        return FAIL(error, TEXSIM_ERROR_USAGE, "--speed must be above 0 and at most %s m/s",
                    number_format(TRACE_FASTEST_SPEED).text);
    return true;
}

static texsim_tour with_defaults(const texsim_scene *scene, texsim_tour options)
{
    texsim_vec3 size = vec3_subtract(scene->bounds.max, scene->bounds.min);
    if (options.duration == 0)
        options.duration = options.via ? LIMIT_TOUR_SECONDS : LONGEST_PASS_SECONDS;
    if (options.speed == 0)
        options.speed = fmax(size.x, size.z) > RIDING_WIDTH ? RIDING_SPEED : RUNNING_SPEED;
    if (options.fov_y == 0)
        options.fov_y = TEXSIM_REFERENCE_FOV;
    return options;
}

static bool plan_via(tour *t, texsim_error *error)
{
    landmark_route route = {0};
    bool ok = scene_route_via(t->grid.scene, t->options.via, &route, error);
    for (size_t i = 0; ok && i < route.count; i++)
        ok = ARRAY_PUSH(&t->stops, route.items[i]->position, error);
    free(route.items);
    if (!ok || (t->stops.count == 1 && !add_approach(t, error)))
        return false;
    fit_walks(t);
    return true;
}

static bool plan(tour *t, double seconds, texsim_error *error)
{
    if (t->options.via)
        return plan_via(t, error);
    if (!find_stops(t, seconds, error) || !add_texture_stops(t, seconds, error))
        return false;
    order_stops(t->stops.items, t->stops.count);
    untangle_stops(t->stops.items, t->stops.count);
    if (!add_approach(t, error))
        return false;
    fit_walks(t);
    return true;
}

texsim_trace *texsim_tour_create(const texsim_scene *scene, const texsim_tour *options,
                                 texsim_error *error)
{
    texsim_tour given = options ? *options : (texsim_tour){0};
    if (!check(scene, &given, error))
        return NULL;
    bool once = given.duration == 0;
    tour t = {.options = with_defaults(scene, given), .trace = texsim_trace_create(error)};
    bool ok = t.trace && tour_grid_build(&t.grid, scene, error) &&
              plan(&t, once ? PLANNED_SECONDS : given.duration, error) && travel(&t, once, error);
    free(t.grid.entries);
    free(t.cells.items);
    free(t.stops.items);
    if (!ok)
        texsim_trace_free(t.trace);
    return ok ? t.trace : NULL;
}
