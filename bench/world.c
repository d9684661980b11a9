/* Seeded scenes of numbers alone, and paths through them at 10 m/s. */
#include "world.h"

#include "base/random.h"
#include "io/file.h"
#include "texsim/trace.h"
#include "texture/pixels.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SIDE 8000.0 /* metres, for WORLD_INSTANCES */
#define RANGE 384.0
#define ASSETS 8000
#define MODELS 5000
#define SLOTS 4
#define SPEED 10.0
#define CUT_EVERY 10 /* seconds */
#define SEED 1

/* The commonest draw parameters of Elden Ring's open world, with their shares of its placements in
 * thousandths. */
static const struct {
    double border, play, draw_distance;
    uint32_t share;
} row_mix[] = {
    {60, 1, 250, 277}, {2048, 1, 2048, 171}, {20, 1, 64, 170},  {20, 1, 128, 84},
    {40, 1, 256, 57},  {9999, 1, 2048, 38},  {50, 1, 256, 31},  {256, 1, 512, 25},
    {100, 1, 256, 24}, {65, 1, 512, 21},     {128, 1, 128, 15}, {512, 10, 9999, 8},
};

static uint32_t pick_row(rng *random)
{
    uint32_t total = 0, row = 0;
    for (size_t i = 0; i < COUNT_OF(row_mix); i++)
        total += row_mix[i].share;
    for (uint32_t pick = random_below(random, total); pick >= row_mix[row].share; row++)
        pick -= row_mix[row].share;
    return row;
}

static bool add_rows(texsim_scene *scene, texsim_error *error)
{
    for (uint32_t i = 0; i < COUNT_OF(row_mix); i++) {
        texsim_draw_param row = {i, row_mix[i].border, row_mix[i].play, 1,
                                 row_mix[i].draw_distance};
        if (!texsim_scene_set_draw_param(scene, &row, error))
            return false;
    }
    return true;
}

/* A byte a texel with mips, stored at two thirds of that. */
static texsim_form form_of_side(uint32_t side, texsim_codec codec)
{
    uint64_t bytes = (uint64_t)side * side * 4 / 3;
    return (texsim_form){.exists = true, .bytes = bytes, .stored = bytes * 2 / 3, .codec = codec};
}

static bool add_assets(texsim_scene *scene, rng *random, texsim_error *error)
{
    texsim_codec codec =
        strcmp(scene->game, "elden-ring") == 0 ? TEXSIM_CODEC_KRAKEN : TEXSIM_CODEC_LZ4;
    for (uint32_t i = 0; i < ASSETS; i++) {
        char name[32];
        snprintf(name, sizeof name, "aet%03u_%03u", i / 1000, i % 1000);
        uint32_t low_width = 128U << random_below(random, 3);
        texsim_asset asset = {.name = name, .low_width = low_width};
        asset.forms[TEXSIM_LOW] = form_of_side(low_width, codec);
        asset.forms[TEXSIM_FULL] = form_of_side(low_width * 4, codec);
        if (!texsim_scene_add_asset(scene, &asset, error))
            return false;
    }
    return true;
}

static bool add_textures(texsim_scene *scene, world_sizes sizes, texsim_error *error)
{
    for (uint32_t i = 0; sizes != SIZES_NONE && i < ASSETS; i++) {
        uint32_t side = sizes == SIZES_2048 ? 2048 : 4 * scene->assets[i].low_width;
        texsim_texture texture = {.asset = i,
                                  .forms = {{side, side, pixel_full_mip_count(side), "BC7"}}};
        if (!texsim_scene_add_texture(scene, &texture, error))
            return false;
    }
    return true;
}

static bool add_models(texsim_scene *scene, rng *random, texsim_error *error)
{
    for (uint32_t i = 0; i < MODELS; i++) {
        char name[32];
        snprintf(name, sizeof name, "AEG%03u_%03u", i / 1000, i % 1000);
        texsim_slot slots[SLOTS];
        for (size_t slot = 0; slot < SLOTS; slot++)
            slots[slot] = (texsim_slot){.asset = random_below(random, ASSETS)};
        if (!texsim_scene_add_model(scene, &(texsim_model){name, slots, SLOTS}, error))
            return false;
    }
    return true;
}

static double to_millimetre(double metres)
{
    return round(metres * 1000) / 1000;
}

/* From 1 to 16 m across, small ones being commoner. */
static texsim_box random_box(rng *random, double side)
{
    double x = random_between(random, 0, side);
    double y = random_between(random, 0, 10);
    double z = random_between(random, 0, side);
    double size = exp2(random_between(random, 0, 4));
    return (texsim_box){
        {to_millimetre(x), to_millimetre(y), to_millimetre(z)},
        {to_millimetre(x + size), to_millimetre(y + size), to_millimetre(z + size)}};
}

static bool add_instances(texsim_scene *scene, uint32_t count, rng *random, texsim_error *error)
{
    double side = SIDE * sqrt((double)count / WORLD_INSTANCES);
    for (uint32_t i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "i%u", i);
        texsim_instance instance = {.name = name, .origin = {NAN, NAN, NAN}, .range = RANGE};
        instance.model = random_below(random, MODELS);
        instance.draw_param = pick_row(random);
        instance.box = random_box(random, side);
        if (!texsim_scene_add_instance(scene, &instance, error))
            return false;
    }
    return true;
}

const char *world_scene(bench *b, const char *game, uint32_t instances, world_sizes sizes,
                        texsim_error *error)
{
    const char *directory = bench_text(b, "%s/%s-%u-%d", b->work, game, instances, (int)sizes);
    if (file_examine(bench_text(b, "%s/scene.json", directory)).kind == FILE_REGULAR)
        return directory;
    rng random = {SEED};
    texsim_scene *scene = texsim_scene_create(game, NULL, error);
    bool ok = scene && add_rows(scene, error) && add_assets(scene, &random, error) &&
              add_textures(scene, sizes, error) && add_models(scene, &random, error) &&
              add_instances(scene, instances, &random, error) &&
              texsim_scene_save(scene, directory, error);
    texsim_scene_free(scene);
    return ok ? directory : NULL;
}

/* A second's travel on a wandering heading, turning for the middle when near an edge. */
static void wander(texsim_vec3 *position, double *heading, rng *random)
{
    double to_middle_x = SIDE / 2 - position->x, to_middle_z = SIDE / 2 - position->z;
    *heading += random_between(random, -0.2, 0.2);
    if (fmax(fabs(to_middle_x), fabs(to_middle_z)) > SIDE / 2 - RANGE)
        *heading = atan2(to_middle_z, to_middle_x);
    position->x = to_millimetre(position->x + SPEED * cos(*heading));
    position->z = to_millimetre(position->z + SPEED * sin(*heading));
}

static bool add_cut(texsim_trace *trace, double time, texsim_camera *camera, rng *random,
                    texsim_error *error)
{
    camera->position.x = round(random_between(random, RANGE, SIDE - RANGE));
    camera->position.z = round(random_between(random, RANGE, SIDE - RANGE));
    return texsim_trace_add_row(trace, time, *camera, error) &&
           texsim_trace_add_event(trace, TEXSIM_EVENT_CUT, 0, error);
}

/* A row a second. The field of view is interpolated, so a zooming path changes it every frame. */
static bool add_path(texsim_trace *trace, world_path path, uint32_t seconds, texsim_error *error)
{
    rng random = {SEED};
    texsim_camera camera = {{SIDE / 2, 2, SIDE / 2}, TEXSIM_REFERENCE_FOV};
    double heading = 0;
    for (uint32_t time = 0; time <= seconds; time++) {
        if (path == PATH_ZOOMING)
            camera.fov_y = to_millimetre(TEXSIM_REFERENCE_FOV + 10 * sin(time / 3.0));
        if (!texsim_trace_add_row(trace, time, camera, error))
            return false;
        bool cuts = path == PATH_CUTTING && time > 0 && time % CUT_EVERY == 0;
        if (cuts && !add_cut(trace, time, &camera, &random, error))
            return false;
        wander(&camera.position, &heading, &random);
    }
    return true;
}

const char *world_trace(bench *b, world_path path, uint32_t hours, texsim_error *error)
{
    static const char *const names[] = {"steady", "zooming", "cutting"};
    const char *file = bench_text(b, "%s/%s-%uh.csv", b->work, names[path], hours);
    if (file_examine(file).kind == FILE_REGULAR)
        return file;
    texsim_trace *trace = texsim_trace_create(error);
    bool ok = trace && add_path(trace, path, hours * 3600, error) &&
              texsim_trace_save(trace, file, error);
    texsim_trace_free(trace);
    return ok ? file : NULL;
}

bool world_replay(bench *b, world_run run, bench_usage *usage, texsim_error *error)
{
    const char *scene =
        world_scene(b, run.game ? run.game : "elden-ring",
                    run.instances ? run.instances : WORLD_INSTANCES, run.sizes, error);
    const char *trace = scene ? world_trace(b, run.path, MAX(run.hours, 1), error) : NULL;
    return trace && bench_texsim(b,
                                 BENCH_ARGUMENTS("replay", scene, trace, "--decode", "none",
                                                 "--json", run.flag, run.value),
                                 usage, error);
}
