/* Forza Horizon's vector shaders against their scalar twin, on the tiles of the demo's ground. */
#include "bench.h"

#include "commands/demo/world.h"
#include "games/forza_horizon/compositing/sampler.h"
#include "io/file.h"

#include <stdlib.h>
#include <string.h>

/* Every eighth tile each way of every ring, round the place where four cells and the road meet. */
enum { STRIDE = 8, SIDE = RING_TILES / STRIDE, TILES = RING_COUNT * SIDE * SIDE, REPEATS = 10 };

typedef struct workload {
    sampler memory;
    shader_tile tiles[TILES];
    shader_output outputs[TILES], scalar_outputs[TILES];
    shader_function *shade;
} workload;

static bool shade_all(void *context, texsim_error *error)
{
    (void)error;
    workload *w = context;
    for (size_t i = 0; i < (size_t)REPEATS * TILES; i++)
        w->shade(&w->tiles[i % TILES], &w->outputs[i % TILES]);
    return true;
}

static bool gather(workload *w, const ground_files *files, const texsim_options *options,
                   texsim_error *error)
{
    for (uint32_t i = 0; i < TILES; i++) {
        int64_t x = i % SIDE, z = i / SIDE % SIDE;
        ring_tile tile = {i / (SIDE * SIDE),
                          {x * STRIDE - RING_TILES / 2, z * STRIDE - RING_TILES / 2}};
        const shader_tile *inputs = sampler_prepare(&w->memory, files, options, tile);
        if (!inputs)
            return FAIL(error, TEXSIM_ERROR_INPUT,
                        "the demo's ground has a hole; remove its folder");
        w->tiles[i] = *inputs;
    }
    return true;
}

static bool compare(bench *b, workload *w, texsim_modulate mode, texsim_error *error)
{
    double scalar, vector;
    w->shade = shader_run_scalar;
    if (!bench_time(shade_all, w, &scalar, error))
        return false;
    memcpy(w->scalar_outputs, w->outputs, sizeof w->outputs);
    w->shade = shader_choose();
    if (!bench_time(shade_all, w, &vector, error))
        return false;
    if (memcmp(w->scalar_outputs, w->outputs, sizeof w->outputs) != 0)
        return FAIL(error, TEXSIM_ERROR_INPUT, "the shaders disagree in mode %d", (int)mode);
    bool has_vectors = w->shade != shader_run_scalar;
    bench_report(b,
                 (bench_row){.what = bench_text(b, "%d tiles, modulate mode %d%s", REPEATS * TILES,
                                                (int)mode, has_vectors ? "" : " (no AVX2)"),
                             .unit = TEXSIM_UNIT_SECONDS,
                             .figure = vector,
                             .against = "the scalar shaders",
                             .baseline = scalar,
                             .target = has_vectors ? BENCH_TIMES_FASTER : BENCH_REPORTED,
                             .bound = 4});
    return true;
}

static bool compare_modes(bench *b, ground_files *files, texsim_error *error)
{
    workload *w = array_new(1, sizeof *w, error);
    bool ok = w != NULL;
    for (int64_t i = 0; ok && i < 4; i++)
        ok = ground_files_load(files, (grid_point){i % 2 - 1, i / 2 - 1}, error);
    texsim_options options = texsim_options_default();
    for (options.modulate = 0; ok && options.modulate <= TEXSIM_MODULATE_CORNERS;
         options.modulate++)
        ok = gather(w, files, &options, error) && compare(b, w, options.modulate, error);
    free(w);
    return ok;
}

BENCH_ROWS(composite)
{
    const char *folder = bench_text(b, "%s/forza-horizon", b->work);
    if (file_examine(bench_text(b, "%s/trace.csv", folder)).kind == FILE_ABSENT &&
        !demo_write("forza-horizon", folder, NULL, error))
        return false;
    texsim_scene *scene = texsim_scene_load(bench_text(b, "%s/scene", folder), NULL, NULL, error);
    cell_index cells = {0};
    ground_files *files = scene && cell_index_build(scene, &cells, error)
                              ? ground_files_create(scene, &cells, false, NULL, error)
                              : NULL;
    bool ok = files && compare_modes(b, files, error);
    ground_files_free(files);
    free(cells.cells);
    texsim_scene_free(scene);
    return ok;
}
