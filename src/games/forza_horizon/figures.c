/* The clipmap's figures, assumptions and notes: the tiles that were written, and the highest speeds
 * along X or Z at which the ground keeps up with the camera. A speed that nothing limits is NAN. */
#include "games/forza_horizon/figures.h"

#include "base/array.h"
#include "loader/device_model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double speed_of_tile_rate(double tiles_per_second)
{
    return tiles_per_second > 0 ? tiles_per_second / ring_tiles_per_metre() : NAN;
}

/* Times steps between neighbouring cells, on a modelled device of its own. */
typedef struct drive {
    const texsim_scene *scene;
    const cell_index *cells;
    device_model *device;
    uint64_t *step_of_form; /* the last step that held or loaded it */
    uint64_t step;
    double now;
} drive;

static void take_forms(drive *d, grid_point place, texsim_level level, bool load)
{
    const ground_cell *cell = cell_index_find(d->cells, place);
    for (uint32_t i = 0; cell && i < cell->model->slot_count; i++) {
        uint32_t asset = cell->model->slots[i].asset;
        form_id form = form_id_of(asset, level);
        if (load && d->step_of_form[form] != d->step && d->scene->assets[asset].forms[level].exists)
            device_model_request(d->device, form, 0, d->now);
        d->step_of_form[form] = d->step;
    }
}

/* A drive through a cell needs its top files, and the other files of three cells abreast. */
static void take_needs(drive *d, grid_point place, grid_point way, bool load)
{
    take_forms(d, place, TEXSIM_FULL, load);
    for (int64_t side = -1; side <= 1; side++)
        take_forms(d, (grid_point){place.x + side * way.z, place.z + side * way.x}, TEXSIM_LOW,
                   load);
}

static double seconds_of_step(drive *d, grid_point from, grid_point way)
{
    grid_point to = {from.x + way.x, from.z + way.z};
    if (!cell_index_find(d->cells, to))
        return 0;
    d->step++;
    take_needs(d, from, way, false);
    take_needs(d, to, way, true);

    double start = d->now;
    device_model_dispatch(d->device, start);
    for (load_progress load; device_model_next(d->device, INFINITY, &load);)
        d->now = load.ended;
    return d->now - start;
}

/* A cell's width, over the longest time that the device takes for a step from one cell to the
 * next. */
static bool speed_of_device(const texsim_scene *scene, const cell_index *cells,
                            const texsim_device *device, double *speed, texsim_error *error)
{
    static const grid_point ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    *speed = NAN;
    if (device->instant)
        return true;
    drive d = {.scene = scene, .cells = cells};
    d.step_of_form = array_new(form_id_count(scene), sizeof *d.step_of_form, error);
    d.device = d.step_of_form ? device_model_create(scene, device, error) : NULL;
    bool ok = d.device != NULL;

    double longest = 0;
    for (uint32_t i = 0; ok && i < cells->count; i++)
        for (size_t way = 0; way < COUNT_OF(ways); way++)
            longest = fmax(longest, seconds_of_step(&d, cells->cells[i].place, ways[way]));
    if (longest > 0)
        *speed = SPLAT_CELL_METRES / longest;
    device_model_free(d.device);
    free(d.step_of_form);
    return ok;
}

void clipmap_count_frame(clipmap_counters *counters, const clipmap_frame *frame)
{
    for (uint32_t number = 0; number < RING_COUNT; number++)
        counters->written[number] += frame->written[number];
    counters->stale_frames += frame->stale > 0;
    counters->peak_written = MAX(counters->peak_written, frame->written_in_all);
    counters->peak_stale = MAX(counters->peak_stale, frame->stale);
    counters->worst_finest_ring = MAX(counters->worst_finest_ring, frame->finest_ring);
}

static bool add_figures(texsim_summary *summary, const texsim_figure *figures, size_t count,
                        texsim_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!texsim_summary_add_figure(summary, figures[i], error))
            return false;
    return true;
}

static bool add_tiles(const clipmap_counters *counters, texsim_summary *summary,
                      texsim_error *error)
{
    for (uint32_t number = 0; number < RING_COUNT; number++) {
        char name[32];
        snprintf(name, sizeof name, "tiles_written.%u", number);
        texsim_figure written = {name, TEXSIM_UNIT_COUNT, (double)counters->written[number]};
        if (!texsim_summary_add_figure(summary, written, error))
            return false;
    }
    const texsim_figure figures[] = {
        {"initial_tiles", TEXSIM_UNIT_COUNT, counters->initial_tiles},
        {"peak_tiles_per_frame", TEXSIM_UNIT_COUNT, counters->peak_written},
        {"peak_stale_tiles", TEXSIM_UNIT_COUNT, counters->peak_stale},
        {"stale_frames", TEXSIM_UNIT_COUNT, (double)counters->stale_frames},
        {"worst_finest_ring", TEXSIM_UNIT_COUNT, counters->worst_finest_ring}};
    return add_figures(summary, figures, COUNT_OF(figures), error);
}

/* 0 if the trace's own rows span no time. */
static double frame_rate(const texsim_summary *summary)
{
    if (summary->options.fps != TEXSIM_FPS_TRACE)
        return summary->options.fps;
    double seconds = summary->end_time - summary->start_time;
    return seconds > 0 ? (double)(summary->frames - 1) / seconds : 0;
}

static bool add_speeds(const texsim_scene *scene, const cell_index *cells, texsim_summary *summary,
                       texsim_error *error)
{
    double device,
        tiles = speed_of_tile_rate(summary->options.tiles_per_frame * frame_rate(summary));
    if (!speed_of_device(scene, cells, &summary->options.device, &device, error))
        return false;
    const texsim_figure figures[] = {
        {"highest_speed.device", TEXSIM_UNIT_METRES_PER_SECOND, device},
        {"highest_speed.tile_limit", TEXSIM_UNIT_METRES_PER_SECOND, tiles},
        {"highest_speed.sustained", TEXSIM_UNIT_METRES_PER_SECOND, fmin(device, tiles)}};
    return add_figures(summary, figures, COUNT_OF(figures), error);
}

static bool add_measured(const compositor *pixels, texsim_summary *summary, texsim_error *error)
{
    compositor_totals done = pixels ? compositor_work_done(pixels) : (compositor_totals){0};
    double rate = done.tiles > 0 ? (double)done.tiles / done.seconds : NAN;
    const texsim_figure figures[] = {
        {"measured.composited_tiles", TEXSIM_UNIT_COUNT, (double)done.tiles},
        {"measured.composite_seconds", TEXSIM_UNIT_SECONDS, done.seconds},
        {"measured.highest_composite_speed", TEXSIM_UNIT_METRES_PER_SECOND,
         speed_of_tile_rate(rate)}};
    return add_figures(summary, figures, COUNT_OF(figures), error);
}

static bool add_assumptions(texsim_summary *summary, texsim_error *error)
{
    char limit[48] = "", order[192];
    if (summary->options.tiles_per_frame)
        (void)snprintf(limit, sizeof limit, ", at most %u a frame",
                       summary->options.tiles_per_frame);
    (void)snprintf(order, sizeof order,
                   "tiles that enter a ring are written coarse ring first and nearest first, once "
                   "all the files of their cell have arrived%s",
                   limit);
    const texsim_assumption assumed[] = {
        {"ring-size", "ring 0 has 256 texels per metre and each further ring half as many; each is "
                      "centred on the camera to the nearest tile"},
        {"tiles-per-frame", order},
        {"top-files", "rings 0 and 1 need the top files of a cell's layers, which are asked for "
                      "80 m before ring 1 can reach the cell"},
        {"modulate", "all rings share one modulate mode, diagonal check and sharpness, which "
                     "change only the composited pixels"}};
    for (size_t i = 0; i < COUNT_OF(assumed); i++)
        if (!texsim_summary_add_assumption(summary, assumed[i].name, assumed[i].text, error))
            return false;
    return true;
}

bool clipmap_summarise(const clipmap_counters *counters, const texsim_scene *scene,
                       const cell_index *cells, const compositor *pixels, texsim_summary *summary,
                       texsim_error *error)
{
    if (summary->sharpness_unmeasured)
        summary->sharpness_unmeasured = "the ground is drawn from rings, so its blur shows as "
                                        "stale tiles and in the finest ring";
    return add_tiles(counters, summary, error) && add_speeds(scene, cells, summary, error) &&
           add_measured(pixels, summary, error) && add_assumptions(summary, error) &&
           texsim_summary_add_note(summary,
                                   "Memory includes 17.5 MiB for the colour of the seven rings, "
                                   "and not their other channels, whose sizes are not known.",
                                   error) &&
           texsim_summary_add_note(summary,
                                   "Normal files and height record 0 are counted in bytes and "
                                   "never decoded, since nobody has published their layout.",
                                   error);
}
