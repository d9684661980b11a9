/* Runs the tile jobs. */
#include "games/forza_horizon/compositing/compositor.h"

#include "base/array.h"
#include "games/forza_horizon/compositing/sampler.h"
#include "io/parallel.h"
#include "loader/wall.h"

#include <stdlib.h>

enum { TILES_PER_JOB = 32 };

/* Dark grey, in both endpoints. */
#define BLANK_COLOURS UINT32_C(0x39E739E7)

typedef struct worker {
    sampler memory;
    uint64_t tiles;
} worker;

struct compositor {
    const texsim_options *options;
    shader_function *shade;
    ground_files *files;
    worker *workers;
    uint32_t worker_count;
    double seconds;
    size_t due_count;
    ring_tile due[RING_COUNT * RING_TILES * RING_TILES];
    clipmap ground;
};

compositor *compositor_create(const texsim_scene *scene, const cell_index *cells,
                              const texsim_options *options, const texsim_monitor *monitor,
                              texsim_error *error)
{
    compositor *c = array_new(1, sizeof *c, error);
    if (!c)
        return NULL;
    c->options = options;
    c->shade = shader_choose();
    for (uint32_t number = 0; number < RING_COUNT; number++)
        c->ground.rings[number] = ring_empty(number);
    c->worker_count = parallel_threads(options->threads);
    c->workers = array_new(c->worker_count, sizeof *c->workers, error);
    if (c->workers)
        c->files = ground_files_create(scene, cells, options->sharpness > 0, monitor, error);
    if (!c->files) {
        compositor_free(c);
        return NULL;
    }
    return c;
}

void compositor_free(compositor *c)
{
    if (!c)
        return;
    ground_files_free(c->files);
    free(c->workers);
    free(c);
}

/* Where the splat tile ends that holds a window's column or row. */
static int64_t end_of_splat_tile(const ring *r, int64_t corner, int64_t index)
{
    int64_t side = ring_tiles_per_splat_tile(r->number);
    return MIN((grid_floor_divide(corner + index, side) + 1) * side - corner, RING_TILES);
}

/* One splat tile after another, so that a worker seldom decodes the same weights twice. */
static void list_tiles(compositor *c, const ring *r, const tile_set *due)
{
    for (int64_t south = 0, north; south < RING_TILES; south = north) {
        north = end_of_splat_tile(r, r->corner.z, south);
        for (int64_t west = 0, east; west < RING_TILES; west = east) {
            east = end_of_splat_tile(r, r->corner.x, west);
            for (int64_t row = south; row < north; row++)
                for (int64_t column = west; column < east && due->rows[row] >> column; column++)
                    if (tile_set_has(due, column, row))
                        c->due[c->due_count++] =
                            (ring_tile){r->number, {r->corner.x + column, r->corner.z + row}};
        }
    }
}

static void composite(compositor *c, ring_tile tile, worker *self)
{
    shader_output *output = &c->ground.tiles[tile.ring][clipmap_slot(tile.place)];
    const shader_tile *inputs = sampler_prepare(&self->memory, c->files, c->options, tile);
    if (inputs) {
        c->shade(inputs, output);
        self->tiles++;
        return;
    }
    for (uint32_t y = 0; y < SHADER_BLOCKS; y++)
        for (uint32_t x = 0; x < SHADER_BLOCKS; x++)
            output->blocks[y][x] = (shader_block){BLANK_COLOURS, 0};
}

static bool run_job(void *context, size_t index, uint32_t worker_number, texsim_error *error)
{
    (void)error;
    compositor *c = context;
    size_t end = MIN((index + 1) * TILES_PER_JOB, c->due_count);
    for (size_t i = index * TILES_PER_JOB; i < end; i++)
        composite(c, c->due[i], &c->workers[worker_number]);
    return true;
}

/* The widest ring is as wide as a cell, so four cells hold every tile and every corner. */
static bool load_cells(compositor *c, texsim_error *error)
{
    const ring *widest = &c->ground.rings[RING_COUNT - 1];
    grid_point first = grid_square_of(widest->corner, ring_tiles_per_cell(widest->number));
    for (int64_t i = 0; i < 4; i++)
        if (!ground_files_load(c->files, (grid_point){first.x + i % 2, first.z + i / 2}, error))
            return false;
    return true;
}

bool compositor_follow(compositor *c, const ring modelled[RING_COUNT], texsim_error *error)
{
    c->due_count = 0;
    for (uint32_t number = RING_COUNT; number-- > 0;) {
        ring *r = &c->ground.rings[number];
        ring_move(r, modelled[number].corner);
        tile_set due = r->stale;
        tile_set_subtract(&due, &modelled[number].stale);
        list_tiles(c, r, &due);
        r->stale = modelled[number].stale;
    }
    if (c->due_count == 0)
        return true;
    if (!load_cells(c, error))
        return false;

    parallel_work work = {.count = (c->due_count + TILES_PER_JOB - 1) / TILES_PER_JOB,
                          .threads = c->worker_count,
                          .context = c,
                          .job = run_job};
    double start = wall_seconds();
    bool ok = parallel_run(&work, NULL, error);
    c->seconds += wall_seconds() - start;
    return ok;
}

const clipmap *compositor_clipmap(const compositor *c)
{
    return &c->ground;
}

compositor_totals compositor_work_done(const compositor *c)
{
    compositor_totals totals = {.seconds = c->seconds};
    for (uint32_t i = 0; i < c->worker_count; i++)
        totals.tiles += c->workers[i].tiles;
    return totals;
}
