/* A check of all the shared layouts, over a generated install that has a model for every name. */
#include "bench.h"

#include "base/limits.h"
#include "base/random.h"
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/format/dcx_write.h"
#include "games/elden_ring/format/flver.h"
#include "games/elden_ring/format/game_paths.h"
#include "games/elden_ring/format/tpf_write.h"
#include "io/file.h"
#include "io/install.h"
#include "io/json.h"
#include "io/output.h"
#include "texsim/scene.h"

#include <math.h>
#include <stdlib.h>

#define MOST_SECONDS 30
#define MOST_BYTES GIB

enum { PACKAGES = 8000, SHARED_PACKAGES = 200, MOST_MATERIALS = 4, TEXTURES_PER_PACKAGE = 2 };
enum { MODDED_ONE_IN = 8, TWIN_MIP = 2, LEAST_SIDE = 128, SIDES = 4 };

typedef struct generator {
    bench *b;
    output_set *game, *mod;
    rng random;
    uint32_t materials_used;
    buffer pixels; /* zeros, for every texture */
} generator;

static const char *package_name(generator *g, uint32_t index)
{
    return bench_text(g->b, "aet%03u_%03u", index / 1000, index % 1000);
}

/* Frees `content`. */
static bool put_wrapped(output_set *set, const char *path, bool written, buffer *content,
                        texsim_error *error)
{
    buffer file = {0};
    bool ok = written &&
              dcx_write(COMPRESSION_ZSTD, COMPRESS_FAST, buffer_span(content), &file, error) &&
              output_set_put(set, path, buffer_span(&file), error);
    buffer_free(&file);
    buffer_free(content);
    return ok;
}

static bool put_pair(generator *g, output_set *set, const char *name, uint32_t side,
                     texsim_error *error)
{
    texture_info full = {PIXEL_BC7, .width = side, .height = side, .depth = 1, .layers = 1};
    while (side >> full.mips)
        full.mips++;
    full.pixels = (byte_span){g->pixels.data, texture_size(&full)};
    bool ok = true;
    for (int is_twin = 0; ok && is_twin <= 1; is_twin++) {
        texture_info texture =
            is_twin ? texture_mip_range(&full, TWIN_MIP, full.mips - TWIN_MIP) : full;
        const char *ending = is_twin ? "_l" : "";
        tpf_source sources[TEXTURES_PER_PACKAGE] = {
            {bench_text(g->b, "%s_a%s", name, ending), texture},
            {bench_text(g->b, "%s_n%s", name, ending), texture}};
        buffer content = {0};
        ok =
            put_wrapped(set, game_package_path(name, is_twin).text,
                        tpf_write(sources, TEXTURES_PER_PACKAGE, &content, error), &content, error);
    }
    return ok;
}

/* Sides of 128 to 1024, which the mod doubles. */
static bool put_packages(generator *g, texsim_error *error)
{
    size_t largest = (size_t)LEAST_SIDE << SIDES;
    buffer_zeros(&g->pixels, 2 * largest * largest);
    bool ok = buffer_check(&g->pixels, error);
    for (uint32_t i = 0; ok && i < PACKAGES; i++) {
        uint32_t side = (uint32_t)LEAST_SIDE << random_below(&g->random, SIDES);
        const char *name = package_name(g, i);
        ok = put_pair(g, g->game, name, side, error) &&
             (i % MODDED_ONE_IN != 0 || put_pair(g, g->mod, name, 2 * side, error));
    }
    return ok;
}

/* One for each package. */
static bool put_materials(generator *g, texsim_error *error)
{
    buffer *members = array_new(PACKAGES, sizeof *members, error), content = {0};
    binder_entry *entries = array_new(PACKAGES, sizeof *entries, error);
    bool ok = members && entries;
    for (uint32_t i = 0; ok && i < PACKAGES; i++) {
        const char *name = package_name(g, i);
        material_sampler samplers[] = {{"AlbedoMap", bench_text(g->b, "%s_a.tif", name)},
                                       {"NormalMap", bench_text(g->b, "%s_n.tif", name)}};
        ok = matbin_write((sampler_list){samplers, COUNT_OF(samplers)}, &members[i], error);
        entries[i] = (binder_entry){bench_text(g->b, "%s.matbin", name), (int32_t)i,
                                    buffer_span(&members[i])};
    }
    ok = ok && binder_write(entries, PACKAGES, &content, error);
    for (uint32_t i = 0; members && i < PACKAGES; i++)
        buffer_free(&members[i]);
    free(members);
    free(entries);
    return put_wrapped(g->game, game_material_binder_path("allmaterial").text, ok, &content, error);
}

/* A cube of 1 to 32 m. A third of the materials are on a few packages that many models share, and
 * the others go round all the packages, so that each is read. */
static bool put_model(generator *g, const char *name, texsim_error *error)
{
    double half = exp2(random_between(&g->random, -1, 4)), spans[MOST_MATERIALS];
    flver_material materials[MOST_MATERIALS];
    flver model = {.box = {{-half, -half, -half}, {half, half, half}},
                   .materials = materials,
                   .material_count = 1 + random_below(&g->random, MOST_MATERIALS),
                   .spans = spans};
    for (uint32_t i = 0; i < model.material_count; i++) {
        uint32_t package = random_below(&g->random, 3) ? g->materials_used++ % PACKAGES
                                                       : random_below(&g->random, SHARED_PACKAGES);
        materials[i] =
            (flver_material){bench_text(g->b, "%s.matxml", package_name(g, package)), {NULL, 0}};
        spans[i] = half;
    }
    buffer member = {0}, content = {0};
    bool written =
        flver_write(&model, &member, error) &&
        binder_write(&(binder_entry){"model.flver", FLVER_MEMBER_ID, buffer_span(&member)}, 1,
                     &content, error);
    buffer_free(&member);
    return put_wrapped(g->game, game_model_path(name).text, written, &content, error);
}

/* An import with stand-ins lists the names. */
static bool put_models(generator *g, const char *real, texsim_error *error)
{
    const char *path = bench_text(g->b, "%s/all-layouts", g->b->work);
    bench_usage unused;
    if (!bench_texsim(g->b,
                      BENCH_ARGUMENTS("import", "elden-ring", real, "--map", "m*", "--stand-in",
                                      "--out", path),
                      &unused, error))
        return false;
    texsim_scene *scene = texsim_scene_load(path, NULL, NULL, error);
    bool ok = scene != NULL;
    for (uint32_t i = 0; ok && i < scene->model_count; i++)
        ok = put_model(g, scene->models[i].name, error);
    texsim_scene_free(scene);
    return ok;
}

static bool copy_real_files(generator *g, const char *real, texsim_error *error)
{
    static const char *const folders[] = {GAME_LAYOUT_FOLDER, GAME_PARAM_FOLDER, "msg"};
    install *source = install_open(real, NULL, 0, error);
    install_files files = {0};
    buffer bytes = {0};
    bool ok = source != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(folders); i++)
        ok = install_walk(source, INSTALL_BASE, folders[i], &files, error);
    for (size_t i = 0; ok && i < files.count; i++)
        ok = file_read(files.items[i].path, LIMIT_DECODED_BYTES, &bytes, error) &&
             output_set_put(g->game, files.items[i].relative, buffer_span(&bytes), error);
    buffer_free(&bytes);
    free(files.items);
    install_free(source);
    return ok;
}

static bool generate(bench *b, const char *real, const char *game, const char *mod,
                     texsim_error *error)
{
    generator g = {b, output_set_create(game, error), .random = {15}};
    g.mod = g.game ? output_set_create(mod, error) : NULL;
    bool ok = g.mod && copy_real_files(&g, real, error) && put_models(&g, real, error) &&
              put_materials(&g, error) && put_packages(&g, error) &&
              output_set_commit(g.mod, error) && output_set_commit(g.game, error);
    output_set_free(g.game);
    output_set_free(g.mod);
    buffer_free(&g.pixels);
    return ok;
}

/* A check that skipped files would be quick for the wrong reason. */
static bool confirm_all_was_read(bench *b, texsim_error *error)
{
    json_t *result = json_read(bench_output(b), error);
    if (!result)
        return false;
    json_t *named = json_object_get(json_object_get(result, "incomplete"), "named_packages");
    bool ok = json_is_false(json_object_get(result, "memory_is_at_least")) &&
              json_integer_value(named) == PACKAGES;
    json_decref(result);
    return ok || FAIL(error, TEXSIM_ERROR_INPUT, "the check did not read the whole install");
}

/* To a budget halfway between the two peaks of the check that has just run. */
static bool time_fit(bench *b, const char *game, const char *mod, double check_seconds,
                     texsim_error *error)
{
    json_t *checked = json_read(bench_output(b), error);
    if (!checked)
        return false;
    double budget = (json_number_value(json_object_get(checked, "peak_bytes")) +
                     json_number_value(json_object_get(checked, "vanilla_peak_bytes"))) /
                    2;
    json_decref(checked);
    bench_usage usage;
    if (!bench_texsim(b,
                      BENCH_ARGUMENTS("fit", game, "--mod", mod, "--budget",
                                      bench_text(b, "%.0f", budget), "--dry-run"),
                      &usage, error))
        return false;
    bench_report(b, (bench_row){.what = "fit the same mod, as a dry run",
                                .unit = TEXSIM_UNIT_SECONDS,
                                .figure = usage.seconds,
                                .against = "check",
                                .baseline = check_seconds});
    return true;
}

BENCH_ROWS(check)
{
    const char *real = bench_shared(b, "real/elden-ring");
    if (!real)
        return true;
    const char *game = bench_text(b, "%s/whole-game", b->work);
    const char *mod = bench_text(b, "%s/whole-game-mod", b->work);
    const char *out = bench_text(b, "%s/checked", b->work);
    bench_usage usage;
    if ((b->round == 0 && !generate(b, real, game, mod, error)) ||
        !bench_texsim(b, BENCH_ARGUMENTS("check", game, "--mod", mod, "--out", out, "--json"),
                      &usage, error) ||
        !confirm_all_was_read(b, error))
        return false;
    bench_report(b, (bench_row){.what = "check every layout, 8,000 pairs and a mod of 1,000",
                                .unit = TEXSIM_UNIT_SECONDS,
                                .figure = usage.seconds,
                                .target = BENCH_UNDER,
                                .bound = MOST_SECONDS});
    bench_report(b, (bench_row){.what = "the same, peak memory",
                                .unit = TEXSIM_UNIT_BYTES,
                                .figure = usage.peak_bytes,
                                .target = BENCH_UNDER,
                                .bound = MOST_BYTES});
    return time_fit(b, game, mod, usage.seconds, error);
}
