/* Finding instances by their origins, and each frame's offset from the scene. */
#include "base/geometry.h"
#include "base/monitor.h"
#include "base/random.h"
#include "base/sort.h"
#include "commands/validate/validation.h"

#include <math.h>
#include <stdlib.h>

/* Entries are sorted by the hash of the cubic metre that the origin is in. */
typedef struct origin_entry {
    uint64_t cell;
    uint32_t instance;
} origin_entry;

typedef struct search {
    texsim_vec3 point;
    const bound_texture *texture;
    uint32_t nearest;
    double error, next_error;
} search;

/* Rounding puts the walls of the cells away from the whole metres that designers like. */
static int64_t cell_along(double metres)
{
    return llround(metres);
}

static uint64_t cell_hash(int64_t x, int64_t y, int64_t z)
{
    return random_mix(random_mix(random_mix((uint64_t)x) + (uint64_t)y) + (uint64_t)z);
}

static int compare_entries(const void *left, const void *right)
{
    const origin_entry *a = left, *b = right;
    return a->cell != b->cell ? ORDER(a->cell, b->cell) : ORDER(a->instance, b->instance);
}

bool origin_map_build(origin_map *map, const texsim_scene *scene, texsim_error *error)
{
    map->scene = scene;
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        texsim_vec3 at = scene->instances[i].origin;
        if (isnan(at.x))
            continue;
        origin_entry entry = {cell_hash(cell_along(at.x), cell_along(at.y), cell_along(at.z)), i};
        if (!ARRAY_PUSH(&map->entries, entry, error))
            return false;
    }
    array_sort(map->entries.items, map->entries.count, sizeof(origin_entry), compare_entries);
    return true;
}

void origin_map_free(origin_map *map)
{
    free(map->entries.items);
}

static void search_cell(const origin_map *map, uint64_t cell, search *s)
{
    const origin_entry *entries = map->entries.items;
    origin_entry first = {cell, 0};
    for (size_t i =
             sorted_lower_bound(entries, map->entries.count, sizeof first, &first, compare_entries);
         i < map->entries.count && entries[i].cell == cell; i++) {
        const texsim_instance *instance = &map->scene->instances[entries[i].instance];
        double error = texsim_distance(instance->origin, s->point);
        if (error > ORIGIN_TOLERANCE ||
            (s->texture && !bound_texture_suits(s->texture, &map->scene->models[instance->model])))
            continue;
        s->next_error = MIN(s->next_error, MAX(error, s->error));
        if (error < s->error) {
            s->error = error;
            s->nearest = entries[i].instance;
        }
    }
}

origin_match origin_map_find(const origin_map *map, texsim_vec3 point, const bound_texture *texture)
{
    const double reach = ORIGIN_TOLERANCE;
    search s = {point, texture, TEXSIM_NONE, INFINITY, INFINITY};
    for (int64_t x = cell_along(point.x - reach); x <= cell_along(point.x + reach); x++)
        for (int64_t y = cell_along(point.y - reach); y <= cell_along(point.y + reach); y++)
            for (int64_t z = cell_along(point.z - reach); z <= cell_along(point.z + reach); z++)
                search_cell(map, cell_hash(x, y, z), &s);
    return (origin_match){s.nearest, s.error, s.next_error};
}

/* Solving for the offset. A shift by whole metres keeps the fractions of each coordinate. So a few
 * of a frame's origins each vote for the shift to every instance that has their fractions and their
 * texture, and the shifts with many votes are then tried on all of its origins. */

#define VOTERS 32
/* Fewer origins may match by chance, so they count only if they are half of the frame's. */
#define CONVINCING_MATCHES 3
/* A shift that another frame has shown is kept without a vote if this share of origins match. */
#define UNCONTESTED_SHARE 0.9
/* These bound the work for a scene that is one large regular grid, where all fractions agree. */
#define MOST_VOTES 1000000
#define MOST_TRIES 4000000

/* A distinct origin of a frame, and the rows that give it. */
typedef struct sighting {
    const capture_row *const *rows;
    size_t row_count;
} sighting;

typedef struct frame_sightings {
    uint32_t frame;
    const sighting *items;
    size_t count;
} frame_sightings;

typedef struct candidate {
    texsim_vec3 shift;
    size_t votes;
} candidate;

typedef struct solver {
    texsim_validation *v;
    const origin_map *map;
    ARRAY(const capture_row *) rows;
    ARRAY(sighting) sightings;
    ARRAY(frame_sightings) frames;
    ARRAY(candidate) candidates;
    size_t tries;
    bool gave_up;         /* a frame hit MOST_TRIES, so those with fewer origins are not tried */
    texsim_vec3 expected; /* wins a tie: no shift, until a frame has shown one */
    bool expected_was_seen;
} solver;

static int compare_points(texsim_vec3 a, texsim_vec3 b)
{
    return a.x != b.x ? ORDER(a.x, b.x) : a.y != b.y ? ORDER(a.y, b.y) : ORDER(a.z, b.z);
}

static int compare_rows(const void *left, const void *right)
{
    const capture_row *a = *(const capture_row *const *)left;
    const capture_row *b = *(const capture_row *const *)right;
    return a->frame != b->frame ? ORDER(a->frame, b->frame) : compare_points(a->origin, b->origin);
}

static int compare_shifts(const void *a, const void *b)
{
    return compare_points(((const candidate *)a)->shift, ((const candidate *)b)->shift);
}

static int most_votes_first(const void *left, const void *right)
{
    const candidate *a = left, *b = right;
    return a->votes != b->votes ? ORDER(b->votes, a->votes) : compare_shifts(a, b);
}

static int most_sightings_first(const void *left, const void *right)
{
    const frame_sightings *a = left, *b = right;
    return a->count != b->count ? ORDER(b->count, a->count) : ORDER(a->frame, b->frame);
}

static uint32_t named_instance(const solver *s, const capture_row *row)
{
    return s->v->slots[row - s->v->capture->rows.items].instance;
}

static bool gather_sightings(solver *s, texsim_error *error)
{
    const texsim_capture *capture = s->v->capture;
    for (size_t i = 0; i < capture->rows.count; i++) {
        const capture_row *row = &capture->rows.items[i];
        bool known = s->v->textures[row->texture].asset_count > 0;
        if (known && !isnan(row->origin.x) && !ARRAY_PUSH(&s->rows, row, error))
            return false;
    }
    array_sort(s->rows.items, s->rows.count, sizeof *s->rows.items, compare_rows);
    for (size_t first = 0, end = 0; first < s->rows.count; first = end) {
        while (end < s->rows.count && compare_rows(&s->rows.items[first], &s->rows.items[end]) == 0)
            end++;
        if (!ARRAY_PUSH(&s->sightings, ((sighting){&s->rows.items[first], end - first}), error))
            return false;
    }
    return true;
}

/* The frames that show most come first, so that they can settle the ties of the others. */
static bool gather_frames(solver *s, texsim_error *error)
{
    const sighting *all = s->sightings.items;
    for (size_t first = 0, end = 0; first < s->sightings.count; first = end) {
        uint32_t frame = all[first].rows[0]->frame;
        while (end < s->sightings.count && all[end].rows[0]->frame == frame)
            end++;
        if (!ARRAY_PUSH(&s->frames, ((frame_sightings){frame, &all[first], end - first}), error))
            return false;
    }
    array_sort(s->frames.items, s->frames.count, sizeof *s->frames.items, most_sightings_first);
    return true;
}

/* How far the sighting is from an instance that it could be; INFINITY if it is near none. */
static double sighting_error(const solver *s, sighting seen, texsim_vec3 shift)
{
    texsim_vec3 point = vec3_subtract(seen.rows[0]->origin, shift);
    for (size_t i = 0; i < seen.row_count; i++) {
        uint32_t named = named_instance(s, seen.rows[i]);
        double error =
            named != TEXSIM_NONE
                ? texsim_distance(point, s->v->scene->instances[named].origin)
                : origin_map_find(s->map, point, &s->v->textures[seen.rows[i]->texture]).error;
        if (error <= ORIGIN_TOLERANCE)
            return error;
    }
    return INFINITY;
}

/* Gives up once `to_reach` matches are out of reach. */
static frame_offset try_shift(solver *s, frame_sightings frame, texsim_vec3 shift, size_t to_reach)
{
    frame_offset fit = {OFFSET_SOLVED, shift, .origins = frame.count};
    for (size_t i = 0; i < frame.count && fit.matched + (frame.count - i) >= to_reach; i++) {
        double error = sighting_error(s, frame.items[i], shift);
        s->tries++;
        if (isfinite(error)) {
            fit.matched++;
            fit.worst_error = MAX(fit.worst_error, error);
        }
    }
    return fit;
}

static bool could_be(const solver *s, sighting seen, uint32_t instance)
{
    const texsim_model *model = &s->v->scene->models[s->v->scene->instances[instance].model];
    for (size_t i = 0; i < seen.row_count; i++) {
        uint32_t named = named_instance(s, seen.rows[i]);
        if (named != TEXSIM_NONE
                ? named == instance
                : bound_texture_suits(&s->v->textures[seen.rows[i]->texture], model))
            return true;
    }
    return false;
}

static bool is_whole(double metres)
{
    return fabs(metres - round(metres)) <= ORIGIN_TOLERANCE;
}

/* Adding 0 turns -0 into 0. */
static texsim_vec3 whole_metres(texsim_vec3 v)
{
    return (texsim_vec3){round(v.x) + 0.0, round(v.y) + 0.0, round(v.z) + 0.0};
}

static void merge_candidates(solver *s, size_t from, bool add_votes)
{
    if (from == s->candidates.count)
        return;
    candidate *all = s->candidates.items;
    array_sort(all + from, s->candidates.count - from, sizeof *all, compare_shifts);
    size_t last = from;
    for (size_t i = from + 1; i < s->candidates.count; i++)
        if (compare_shifts(&all[last], &all[i]) != 0)
            all[++last] = all[i];
        else if (add_votes)
            all[last].votes += all[i].votes;
    s->candidates.count = last + 1;
}

static bool cast_votes(solver *s, sighting voter, texsim_error *error)
{
    const texsim_scene *scene = s->v->scene;
    size_t first = s->candidates.count;
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        texsim_vec3 shift = vec3_subtract(voter.rows[0]->origin, scene->instances[i].origin);
        if (is_whole(shift.x) && is_whole(shift.z) && is_whole(shift.y) && could_be(s, voter, i) &&
            !ARRAY_PUSH(&s->candidates, ((candidate){whole_metres(shift), 1}), error))
            return false;
    }
    merge_candidates(s, first, false); /* instances that share an origin get one vote */
    return true;
}

static bool hold_vote(solver *s, frame_sightings frame, texsim_error *error)
{
    size_t voters = MIN(frame.count, VOTERS);
    s->candidates.count = 0;
    for (size_t i = 0; i < voters && s->candidates.count < MOST_VOTES; i++)
        if (!cast_votes(s, frame.items[i * frame.count / voters], error))
            return false;
    merge_candidates(s, 0, true);
    array_sort(s->candidates.items, s->candidates.count, sizeof(candidate), most_votes_first);
    return true;
}

static bool is_convincing(const solver *s, frame_offset fit)
{
    return fit.matched >= CONVINCING_MATCHES ||
           (!s->expected_was_seen && 2 * fit.matched >= fit.origins);
}

/* The shift that matches most, if one does better than `expected`. */
static frame_offset elect(solver *s, frame_sightings frame, frame_offset expected)
{
    const candidate *all = s->candidates.items;
    frame_offset best = expected;
    size_t to_reach = expected.matched + 1;
    s->tries = 0;
    for (size_t i = 0; i < s->candidates.count && 2 * all[i].votes >= all[0].votes; i++) {
        if (s->tries > MOST_TRIES) {
            s->gave_up = all[i].votes == all[0].votes;
            break;
        }
        frame_offset fit = try_shift(s, frame, all[i].shift, to_reach);
        if (fit.matched < to_reach || !is_convincing(s, fit))
            continue;
        if (fit.matched == best.matched)
            fit.source = OFFSET_AMBIGUOUS;
        best = fit;
        to_reach = fit.matched + (fit.source == OFFSET_AMBIGUOUS);
    }
    return best;
}

static bool solve_frame(solver *s, frame_sightings frame, texsim_error *error)
{
    frame_offset fit = try_shift(s, frame, s->expected, 0);
    double share = s->expected_was_seen ? UNCONTESTED_SHARE : 1;
    bool contested = (double)fit.matched < share * (double)fit.origins;
    if (contested && !s->gave_up) {
        if (!hold_vote(s, frame, error))
            return false;
        fit = elect(s, frame, fit);
    }
    if (contested && s->gave_up)
        fit.source = OFFSET_AMBIGUOUS;
    if (fit.source == OFFSET_SOLVED && fit.matched == 0)
        fit.source = OFFSET_NOT_FOUND;
    if (fit.source == OFFSET_SOLVED) {
        s->expected = fit.metres;
        s->expected_was_seen = true;
    } else {
        fit.metres = (texsim_vec3){0, 0, 0};
    }
    s->v->offsets[frame.frame] = fit;
    return true;
}

static bool solve_frames(solver *s, const texsim_monitor *monitor, texsim_error *error)
{
    size_t early = 0; /* frames that came before any had shown a shift */
    for (size_t i = 0; i < s->frames.count; i++) {
        if (!monitor_progress(monitor, "matching origins", i, s->frames.count, error) ||
            !solve_frame(s, s->frames.items[i], error))
            return false;
        early += !s->expected_was_seen;
    }
    for (size_t i = 0; s->expected_was_seen && i < early; i++)
        if (!solve_frame(s, s->frames.items[i], error))
            return false;
    return true;
}

static void measure_given(solver *s, texsim_vec3 given)
{
    for (size_t i = 0; i < s->frames.count; i++)
        s->v->offsets[s->frames.items[i].frame] = try_shift(s, s->frames.items[i], given, 0);
    for (size_t i = 0; i < s->v->capture->frames.count; i++) {
        s->v->offsets[i].source = OFFSET_GIVEN;
        s->v->offsets[i].metres = given;
    }
}

bool offset_solve(texsim_validation *v, const origin_map *map, const texsim_validate_setup *setup,
                  texsim_error *error)
{
    const texsim_vec3 *given = setup->offset;
    solver s = {.v = v, .map = map};
    bool ok = gather_sightings(&s, error) && gather_frames(&s, error);
    if (ok && given)
        measure_given(&s, *given);
    ok = ok && (given || solve_frames(&s, setup->monitor, error));
    free(s.rows.items);
    free(s.sightings.items);
    free(s.frames.items);
    free(s.candidates.items);
    return ok;
}
