/* Origins sorted by the hash of the cubic metre that they are in. */
#include "commands/validate/origins.h"

#include "base/random.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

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
