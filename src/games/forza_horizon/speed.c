/* Times each step between neighbouring cells on a modelled device of its own. */
#include "games/forza_horizon/speed.h"

#include "base/array.h"
#include "loader/device_model.h"

#include <math.h>
#include <stdlib.h>

double speed_of_tile_rate(double tiles_per_second)
{
    return tiles_per_second > 0 ? tiles_per_second / ring_tiles_per_metre() : NAN;
}

typedef struct trial {
    const texsim_scene *scene;
    const cell_index *cells;
    device_model *device;
    uint64_t *step_of_form; /* the last step that held or loaded it */
    uint64_t step;
    double now;
} trial;

static void take_forms(trial *t, grid_point place, texsim_level level, bool load)
{
    const ground_cell *cell = cell_index_find(t->cells, place);
    for (uint32_t i = 0; cell && i < cell->model->slot_count; i++) {
        uint32_t asset = cell->model->slots[i].asset;
        form_id form = form_id_of(asset, level);
        if (load && t->step_of_form[form] != t->step && t->scene->assets[asset].forms[level].exists)
            device_model_request(t->device, form, 0);
        t->step_of_form[form] = t->step;
    }
}

/* A drive through a cell needs its top files, and the other files of three cells abreast. */
static void take_needs(trial *t, grid_point place, grid_point way, bool load)
{
    take_forms(t, place, TEXSIM_FULL, load);
    for (int64_t side = -1; side <= 1; side++)
        take_forms(t, (grid_point){place.x + side * way.z, place.z + side * way.x}, TEXSIM_LOW,
                   load);
}

static double seconds_of_step(trial *t, grid_point from, grid_point way)
{
    grid_point to = {from.x + way.x, from.z + way.z};
    if (!cell_index_find(t->cells, to))
        return 0;
    t->step++;
    take_needs(t, from, way, false);
    take_needs(t, to, way, true);

    double start = t->now;
    device_model_dispatch(t->device, start);
    for (load_progress load; device_model_next(t->device, INFINITY, &load);)
        t->now = load.ended;
    return t->now - start;
}

bool speed_of_device(const texsim_scene *scene, const cell_index *cells,
                     const texsim_device *device, double *speed, texsim_error *error)
{
    static const grid_point ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    *speed = NAN;
    if (device->instant)
        return true;
    trial t = {.scene = scene, .cells = cells};
    t.step_of_form = array_new(form_id_count(scene), sizeof *t.step_of_form, error);
    t.device = t.step_of_form ? device_model_create(scene, device, error) : NULL;
    bool ok = t.device != NULL;

    double longest = 0;
    for (uint32_t i = 0; ok && i < cells->count; i++)
        for (size_t way = 0; way < COUNT_OF(ways); way++)
            longest = fmax(longest, seconds_of_step(&t, cells->cells[i].place, ways[way]));
    if (longest > 0)
        *speed = SPLAT_CELL_METRES / longest;
    device_model_free(t.device);
    free(t.step_of_form);
    return ok;
}
