/* Each frame, moves the rings and writes the stale tiles whose files have arrived.
 *
 * The engine loads the files: a cell is an instance, its splat map and chain files are low forms,
 * and its top files are full forms, wanted at level 0. The model never looks inside a file, so it
 * is the same whether or not tiles are really composited. */
#include "base/array.h"
#include "base/error.h"
#include "base/monitor.h"
#include "base/number.h"
#include "games/forza_horizon/figures.h"
#include "games/forza_horizon/game.h"
#include "games/forza_horizon/snapshot.h"
#include "report/quantity.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* BC1 takes half a byte a texel, and a ring's second mip a quarter as much again. */
#define RING_COLOUR_BYTES (UINT64_C(1) * RING_TEXELS * RING_TEXELS / 2 * 5 / 4)
/* Assumed: top files are released this much farther away than where they were requested. */
#define TOP_FILE_PLAY_METRES 10.0
/* `--decode once` composites twice the initial tiles, which is enough to time the work. */
#define TILES_TO_TIME (UINT64_C(2) * RING_COUNT * RING_TILES * RING_TILES)

enum { TILES_WRITTEN, STALE_TILES, FINEST_RING, COLUMN_COUNT };
static const char *const column_names[COLUMN_COUNT] = {"tiles_written", "stale_tiles",
                                                       "finest_ring"};

/* Whether a cell's low or full forms are all resident, as found in one frame. */
typedef struct arrival {
    uint64_t frame; /* from 1 */
    bool is_complete;
} arrival;

typedef struct ground {
    texsim_policy_host host;
    texsim_rings *snapshot; /* NULL if none is wanted */
    cell_index cells;
    arrival (*arrivals)[2]; /* by instance and form */
    bool has_files;
    uint64_t frame; /* from 1 */
    ring rings[RING_COUNT];
    uint32_t stale;     /* tiles, after the last frame */
    compositor *pixels; /* NULL until first needed */
    clipmap_counters counters;
} ground;

static void destroy(void *state)
{
    ground *g = state;
    if (!g)
        return;
    compositor_free(g->pixels);
    free(g->arrivals);
    free(g->cells.cells);
    free(g);
}

static bool has_splat_files(const texsim_scene *scene, const cell_index *cells)
{
    for (uint32_t i = 0; i < cells->count; i++) {
        uint32_t splat = cells->cells[i].splat;
        if (splat != TEXSIM_NONE && scene->assets[splat].forms[TEXSIM_LOW].file)
            return true;
    }
    return false;
}

static void warn_of_short_range(const texsim_policy_host *host)
{
    double reach = ring_reach(RING_COUNT - 1);
    for (uint32_t i = 0; i < host->scene->instance_count; i++) {
        const texsim_instance *cell = &host->scene->instances[i];
        if (cell->range < reach && host->options->activation == TEXSIM_ACTIVATION_RANGE) {
            monitor_warn(host->monitor,
                         "cell \"%s\" has a range of %s m and the widest ring reaches %s m, so "
                         "some tiles will stay stale; raise the range",
                         cell->name, number_format(cell->range).text, number_format(reach).text);
            return;
        }
    }
}

static bool set_up(ground *g, texsim_error *error)
{
    const texsim_scene *scene = g->host.scene;
    if (g->snapshot && strcmp(scene->game, FORZA_HORIZON) != 0)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "only a " FORZA_HORIZON " scene has rings to draw, and this one is %s",
                    scene->game);
    if (!cell_index_build(scene, &g->cells, error))
        return false;
    g->has_files = has_splat_files(scene, &g->cells);
    if (g->snapshot && !g->has_files)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the rings cannot be drawn, since the scene names no splat map's file; use a "
                    "scene from the demo or from an import");
    for (uint32_t number = 0; number < RING_COUNT; number++)
        g->rings[number] = ring_empty(number);
    g->arrivals = array_new(scene->instance_count, sizeof *g->arrivals, error);
    return g->arrivals != NULL;
}

static void *create(void *context, const texsim_policy_host *host, texsim_error *error)
{
    ground *g = array_new(1, sizeof *g, error);
    if (!g)
        return NULL;
    g->host = *host;
    g->snapshot = context;
    if (!set_up(g, error)) {
        destroy(g);
        return NULL;
    }
    warn_of_short_range(host);
    host->reserve(host->engine, RING_COUNT * RING_COLOUR_BYTES);
    return g;
}

static texsim_thresholds thresholds(const void *state, const texsim_instance *instance,
                                    const texsim_use *use)
{
    (void)state, (void)instance, (void)use;
    double enter = ring_reach(LAYER_TOP_RECORDS - 1) + RING_LOOKAHEAD_METRES;
    return (texsim_thresholds){TEXSIM_SWITCHES, enter + TOP_FILE_PLAY_METRES, enter, 1};
}

static bool all_resident(const texsim_policy_host *host, const texsim_model *model,
                         texsim_level form)
{
    for (uint32_t i = 0; i < model->slot_count; i++) {
        uint32_t asset = model->slots[i].asset;
        const texsim_asset *row = &host->scene->assets[asset];
        bool is_used =
            row->forms[form].exists && (form == TEXSIM_LOW || row->pin != TEXSIM_PIN_LOW);
        if (is_used && !host->is_resident(host->engine, asset, form))
            return false;
    }
    return true;
}

static bool has_arrived(ground *g, const ground_cell *cell, texsim_level form)
{
    arrival *known = &g->arrivals[cell->instance][form];
    if (known->frame != g->frame)
        *known = (arrival){g->frame, all_resident(&g->host, cell->model, form)};
    return known->is_complete;
}

/* Where the world has no cell, a tile waits for nothing. */
static bool is_ready(ground *g, grid_point place, uint32_t number)
{
    const ground_cell *cell = cell_index_find(&g->cells, place);
    return !cell || (has_arrived(g, cell, TEXSIM_LOW) &&
                     (number >= LAYER_TOP_RECORDS || has_arrived(g, cell, TEXSIM_FULL)));
}

static tile_set tiles_ready_to_write(ground *g, const ring *r)
{
    int64_t side = ring_tiles_per_cell(r->number);
    grid_point opposite = {r->corner.x + RING_TILES - 1, r->corner.z + RING_TILES - 1};
    grid_point first = grid_square_of(r->corner, side), last = grid_square_of(opposite, side);
    tile_set ready = r->stale;
    for (grid_point cell = first; cell.z <= last.z; cell.z++)
        for (cell.x = first.x; cell.x <= last.x; cell.x++)
            if (!is_ready(g, cell, r->number))
                ring_remove_cell(r, cell, &ready);
    return ready;
}

static clipmap_frame update_rings(ground *g, texsim_vec3 camera, uint32_t allowance)
{
    clipmap_frame done = {0};
    for (uint32_t number = RING_COUNT; number-- > 0;) {
        ring *r = &g->rings[number];
        ring_move(r, ring_corner_for(number, camera));
        uint32_t stale = tile_set_count(&r->stale), left = allowance - done.written_in_all;
        if (stale > 0 && left > 0) {
            tile_set due = tiles_ready_to_write(g, r);
            uint32_t ready = tile_set_count(&due);
            if (ready > left)
                tile_set_keep_nearest(&due, left);
            tile_set_subtract(&r->stale, &due);
            done.written[number] = MIN(ready, left);
        }
        done.written_in_all += done.written[number];
        done.stale += stale - done.written[number];
    }
    done.finest_ring = ring_finest_valid(g->rings, camera);
    return done;
}

static bool wants_pixels(const ground *g)
{
    const texsim_options *options = g->host.options;
    if (!g->has_files || options->decode == TEXSIM_DECODE_NONE)
        return false;
    if (options->decode == TEXSIM_DECODE_ALL || options->clock == TEXSIM_CLOCK_LIVE)
        return true;
    return !g->pixels || compositor_work_done(g->pixels).tiles < TILES_TO_TIME;
}

static bool composite(ground *g, texsim_error *error)
{
    const texsim_policy_host *host = &g->host;
    if (!g->pixels)
        g->pixels = compositor_create(host->scene, &g->cells, host->options, host->monitor, error);
    return g->pixels && compositor_follow(g->pixels, g->rings, error);
}

static bool take_snapshot(ground *g, texsim_error *error)
{
    clipmap *copy = composite(g, error) ? array_new(1, sizeof *copy, error) : NULL;
    if (!copy)
        return false;
    memcpy(copy, compositor_clipmap(g->pixels), sizeof *copy);
    g->snapshot->ground = copy;
    g->snapshot->threads = g->host.options->threads;
    return true;
}

static bool end_frame(void *state, const texsim_frame *frame, bool measured, double *columns,
                      texsim_error *error)
{
    ground *g = state;
    bool is_initial = ++g->frame == 1;
    uint32_t limit = g->host.options->tiles_per_frame;
    clipmap_frame done =
        update_rings(g, frame->camera.position, is_initial || limit == 0 ? UINT32_MAX : limit);
    if (is_initial) {
        g->counters.initial_tiles = done.written_in_all;
        done = (clipmap_frame){.stale = done.stale, .finest_ring = done.finest_ring};
    }
    if (measured)
        clipmap_count_frame(&g->counters, &done);
    g->stale = done.stale;
    columns[TILES_WRITTEN] = done.written_in_all;
    columns[STALE_TILES] = done.stale;
    columns[FINEST_RING] = done.finest_ring;

    if (g->snapshot && !g->snapshot->ground &&
        frame->time >= g->snapshot->time - TEXSIM_TIME_EPSILON)
        return take_snapshot(g, error);
    return !wants_pixels(g) || composite(g, error);
}

static void describe(const void *state, const texsim_level_facts *facts, char *text, size_t size)
{
    (void)state;
    (void)snprintf(
        text, size,
        "the cell is %s m away; its top files are wanted below %s m and released from %s "
        "m (assumed)\n",
        AS_TERM(facts->d), AS_TERM(facts->full_below), AS_TERM(facts->low_from));
}

static bool is_settled(const void *state)
{
    const ground *g = state;
    return g->stale == 0;
}

static bool summarise(void *state, texsim_summary *summary, texsim_error *error)
{
    ground *g = state;
    /* The trace may end between two frames; the last one stays on screen until then. */
    if (g->snapshot && !g->snapshot->ground && !take_snapshot(g, error))
        return false;
    return clipmap_summarise(&g->counters, g->host.scene, &g->cells, g->pixels, summary, error);
}

const texsim_policy forza_horizon_policy = {.name = FORZA_HORIZON,
                                            .scope = TEXSIM_LEVEL_PER_INSTANCE,
                                            .columns = column_names,
                                            .column_count = COLUMN_COUNT,
                                            .create = create,
                                            .destroy = destroy,
                                            .thresholds = thresholds,
                                            .ignores_fov = true,
                                            .end_frame = end_frame,
                                            .summarise = summarise,
                                            .is_settled = is_settled,
                                            .describe = describe};
