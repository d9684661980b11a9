/* Finds the cells among a scene's instances. */
#include "games/forza_horizon/cells.h"

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

/* Rings ignore height, so a cell's box reaches above and below any camera. */
#define CELL_HALF_HEIGHT 4096.0

texsim_instance cell_instance(const char *name, uint32_t model, grid_point place)
{
    double west = (double)place.x * SPLAT_CELL_METRES, south = (double)place.z * SPLAT_CELL_METRES;
    return (texsim_instance){
        .name = name,
        .model = model,
        .draw_param = TEXSIM_NONE,
        .box = {{west, -CELL_HALF_HEIGHT, south},
                {west + SPLAT_CELL_METRES, CELL_HALF_HEIGHT, south + SPLAT_CELL_METRES}},
        .origin = {west, 0, south},
        .range = ring_reach(RING_COUNT - 1) + RING_LOOKAHEAD_METRES};
}

static int compare_places(const void *left, const void *right)
{
    grid_point a = ((const ground_cell *)left)->place, b = ((const ground_cell *)right)->place;
    return a.z != b.z ? (a.z > b.z) - (a.z < b.z) : (a.x > b.x) - (a.x < b.x);
}

static bool index_along(double low, double high, int64_t *index)
{
    *index = (int64_t)(low / SPLAT_CELL_METRES);
    return fmod(low, SPLAT_CELL_METRES) == 0 && high - low == SPLAT_CELL_METRES;
}

static uint32_t find_splat(const texsim_scene *scene, const texsim_model *model)
{
    for (uint32_t i = 0; i < model->slot_count; i++)
        if (text_ends_with_folded(scene->assets[model->slots[i].asset].name, SPLAT_EXTENSION))
            return model->slots[i].asset;
    return TEXSIM_NONE;
}

static bool read_cell(const texsim_scene *scene, uint32_t row, ground_cell *cell,
                      texsim_error *error)
{
    const texsim_instance *instance = &scene->instances[row];
    const texsim_box *box = &instance->box;
    if (!index_along(box->min.x, box->max.x, &cell->place.x) ||
        !index_along(box->min.z, box->max.z, &cell->place.z))
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, scene->directory, 0,
                       "instance \"%s\" is not a cell; in instances.csv, give it a min_x and min_z "
                       "that are multiples of %d, and a max_x and max_z that much greater",
                       instance->name, SPLAT_CELL_METRES);
    cell->instance = row;
    cell->model = &scene->models[instance->model];
    cell->splat = find_splat(scene, cell->model);
    return true;
}

bool cell_index_build(const texsim_scene *scene, cell_index *index, texsim_error *error)
{
    ground_cell *cells = array_new(scene->instance_count, sizeof *cells, error);
    *index = (cell_index){cells, scene->instance_count};
    if (!cells)
        return false;
    for (uint32_t i = 0; i < index->count; i++)
        if (!read_cell(scene, i, &cells[i], error))
            return false;
    array_sort(cells, index->count, sizeof *cells, compare_places);
    for (uint32_t i = 1; i < index->count; i++) {
        uint32_t a = cells[i - 1].instance, b = cells[i].instance;
        if (grid_equal(cells[i - 1].place, cells[i].place))
            return FAIL_IN(error, TEXSIM_ERROR_INPUT, scene->directory, 0,
                           "instances \"%s\" and \"%s\" are the same cell; remove one from "
                           "instances.csv",
                           scene->instances[MIN(a, b)].name, scene->instances[MAX(a, b)].name);
    }
    return true;
}

const ground_cell *cell_index_find(const cell_index *index, grid_point place)
{
    return bsearch(&(ground_cell){.place = place}, index->cells, index->count, sizeof *index->cells,
                   compare_places);
}
