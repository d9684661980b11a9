/* The places of a survey, in Z-order. */
#include "commands/survey/places.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/number.h"
#include "base/sort.h"
#include "texsim/survey.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define LIMIT_SMALLEST_CELL 0.01
#define LIMIT_LARGEST_CELL 100000.0
#define LIMIT_PLACES 4000000

bool texsim_survey_check_cell(double cell, texsim_error *error)
{
    return (cell >= LIMIT_SMALLEST_CELL && cell <= LIMIT_LARGEST_CELL) ||
           FAIL(error, TEXSIM_ERROR_USAGE, "--cell is %s; give %s to %s metres",
                number_format(cell).text, number_format(LIMIT_SMALLEST_CELL).text,
                number_format(LIMIT_LARGEST_CELL).text);
}

static cube cube_at(texsim_vec3 point, double cell)
{
    return (cube){{(int64_t)floor(point.x / cell), (int64_t)floor(point.y / cell),
                   (int64_t)floor(point.z / cell)}};
}

static uint64_t differing_bits(const cube *a, const cube *b, int axis)
{
    return (uint64_t)a->index[axis] ^ (uint64_t)b->index[axis];
}

static bool has_lower_top_bit(uint64_t a, uint64_t b)
{
    return a < b && a < (a ^ b);
}

/* Z-order is the order along the axis on which two cubes differ in the highest bit. */
static int deciding_axis(const cube *a, const cube *b)
{
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (has_lower_top_bit(differing_bits(a, b, axis), differing_bits(a, b, other)))
            axis = other;
    return axis;
}

static int compare_cubes(const void *left, const void *right)
{
    const cube *a = left, *b = right;
    int axis = deciding_axis(a, b);
    return ORDER(a->index[axis], b->index[axis]);
}

bool places_find(place_list *places, const texsim_scene *scene, double cell, texsim_error *error)
{
    *places = (place_list){.cell = cell};
    if (!texsim_survey_check_cell(cell, error))
        return false;
    cube *cubes = places->cubes = array_new(scene->instance_count, sizeof *cubes, error);
    if (!cubes)
        return false;
    for (uint32_t i = 0; i < scene->instance_count; i++)
        cubes[i] = cube_at(box_centre(&scene->instances[i].box), cell);
    array_sort(cubes, scene->instance_count, sizeof *cubes, compare_cubes);
    for (uint32_t i = 0; i < scene->instance_count; i++)
        if (i == 0 || compare_cubes(&cubes[places->count - 1], &cubes[i]) != 0)
            cubes[places->count++] = cubes[i];
    return places->count <= LIMIT_PLACES ||
           FAIL_IN(error, TEXSIM_ERROR_LIMIT, scene->directory, 0,
                   "the scene has %s places, past the limit of %s; give a larger --cell",
                   number_format_count(places->count).text, number_format_count(LIMIT_PLACES).text);
}

bool places_copy(place_list *places, const place_list *source, texsim_error *error)
{
    *places = *source;
    places->cubes = array_new(source->count, sizeof *places->cubes, error);
    if (places->cubes)
        memcpy(places->cubes, source->cubes, source->count * sizeof *places->cubes);
    return places->cubes != NULL;
}

void places_free(place_list *places)
{
    free(places->cubes);
}

static texsim_vec3 point_in(const cube *c, double share, double cell)
{
    return (texsim_vec3){((double)c->index[0] + share) * cell, ((double)c->index[1] + share) * cell,
                         ((double)c->index[2] + share) * cell};
}

texsim_vec3 places_position(const place_list *places, uint32_t place)
{
    assert(place < places->count);
    return point_in(&places->cubes[place], 0.5, places->cell);
}

uint32_t places_locate(const place_list *places, texsim_vec3 point)
{
    cube wanted = cube_at(point, places->cell);
    const cube *found =
        bsearch(&wanted, places->cubes, places->count, sizeof wanted, compare_cubes);
    return found ? (uint32_t)(found - places->cubes) : TEXSIM_NONE;
}

texsim_box places_box(const place_list *places, const cube ends[2], double share)
{
    return (texsim_box){point_in(&ends[0], share, places->cell),
                        point_in(&ends[1], share, places->cell)};
}

void places_span(const place_list *places, place_run run, cube ends[2])
{
    assert(run.first < run.end);
    ends[0] = ends[1] = places->cubes[run.first];
    for (const cube *c = places->cubes + run.first + 1; c < places->cubes + run.end; c++)
        for (int axis = 0; axis < 3; axis++) {
            ends[0].index[axis] = MIN(ends[0].index[axis], c->index[axis]);
            ends[1].index[axis] = MAX(ends[1].index[axis], c->index[axis]);
        }
}

texsim_box places_bounds(const place_list *places)
{
    cube ends[2];
    places_span(places, (place_run){0, places->count}, ends);
    return box_union(places_box(places, ends, 0), places_box(places, ends, 1));
}

uint32_t places_split(const place_list *places, place_run node)
{
    assert(node.end - node.first >= 2);
    const cube *first = &places->cubes[node.first], *last = &places->cubes[node.end - 1];
    int axis = deciding_axis(first, last);
    uint64_t across = differing_bits(first, last, axis);
    uint32_t split = node.first + 1;
    while (has_lower_top_bit(differing_bits(first, &places->cubes[split], axis), across))
        split++;
    return split;
}
