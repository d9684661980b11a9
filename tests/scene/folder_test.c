/* Loading and saving a scene's folder. */
#include "base/array.h"
#include "base/random.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "support/warnings.h"
#include "texsim/scene.h"

#include <math.h>
#include <stdio.h>

#define BOX "instance,model,min_x,min_y,min_z,max_x,max_y,max_z"

FUZZ_TARGET(scene);

enum { MANIFEST, ASSETS, MODELS, DRAW_PARAMS, INSTANCES, FILE_COUNT };

static const char *const files[FILE_COUNT] = {"scene.json", "assets.csv", "models.csv",
                                              "draw_params.csv", "instances.csv"};

/* As texsim itself writes them. */
static const char manifest[] =
    "{\n  \"format\": 1,\n  \"game\": \"elden-ring\",\n  \"root\": \"../install\",\n  \"area\": "
    "60,\n"
    "  \"frame\": \"m10_00_00_00\",\n  \"to_world\": [\n    9701.669,\n    2.0,\n    -3.0\n  "
    "]\n}\n";
static const char assets[] =
    "asset,low_file,full_file,low_bytes,full_bytes,low_stored,full_stored,codec,low_codec,"
    "low_width,pin,low_offset,low_length,full_offset,full_length\n"
    "wall,pack,pack,100,1600,100,900,lz4,none,64,full,0,100,100,900\n"
    "'=moss,,,10,,0,,zstd,,,,,,,\n";
static const char models[] =
    "model,asset,texture,span\nhouse,wall,brick,2.5\nhouse,'=moss,,\nghost,,,\n";
static const char draw_params[] = "id,border,play,scale,draw_distance\n5,30,1,1,\n-2,0,0,0.5,120\n";
static const char instances[] =
    "instance,model,draw_param,min_x,min_y,min_z,max_x,max_y,max_z,x,y,z,range\n"
    "\"a, b\",house,-2,-1,0,0,1,2,3,0.1,0,0,384\n'#2,ghost,,0,0,0,0,0,0,,,,\n";

static const char *const sample[FILE_COUNT] = {manifest, assets, models, draw_params, instances};

/* The sample, with one file replaced. */
static const char *write_scene(size_t replaced, const char *text)
{
    scratch_write_text("install/pack", "");
    for (size_t i = 0; i < FILE_COUNT; i++)
        scratch_write_text(test_text("scene/%s", files[i]), i == replaced ? text : sample[i]);
    return scratch_path("scene");
}

static texsim_scene *load(const char *directory, const texsim_monitor *monitor)
{
    texsim_error error;
    texsim_scene *scene = texsim_scene_load(directory, NULL, monitor, &error);
    assert_ok(scene, &error);
    return scene;
}

TEST(reads_every_column_and_writes_it_back)
{
    texsim_scene *scene = load(write_scene(FILE_COUNT, NULL), NULL);
    assert_string_equal(scene->root, scratch_path("scene/../install"));
    assert_true(scene->placement.in_world && scene->placement.to_world.z == -3);
    const texsim_form *forms = scene->assets[0].forms;
    assert_true(forms[TEXSIM_FULL].codec == TEXSIM_CODEC_LZ4 && forms[TEXSIM_FULL].offset == 100);
    assert_true(forms[TEXSIM_LOW].codec == TEXSIM_CODEC_NONE && forms[TEXSIM_LOW].bytes == 100);
    assert_int_equal(scene->assets[0].pin, TEXSIM_PIN_FULL);
    assert_string_equal(scene->assets[1].name, "=moss");
    assert_int_equal(scene->models[1].slot_count, 0);
    assert_true(isinf(scene->draw_params[0].draw_distance));
    assert_int_equal(scene->instances[0].draw_param, 1);
    assert_true(isnan(scene->instances[1].origin.x) && isinf(scene->instances[1].range));

    texsim_error error;
    assert_ok(texsim_scene_save(scene, scratch_path("copy"), &error), &error);
    for (size_t i = 0; i < FILE_COUNT; i++)
        assert_string_equal(read_text(scratch_path(test_text("copy/%s", files[i]))), sample[i]);
    texsim_scene_free(scene);
}

TEST(fills_in_what_a_short_scene_leaves_out)
{
    scratch_write_text("short/scene.json", "{\"format\": 1, \"game\": \"elden-ring\"}");
    scratch_write_text("short/assets.csv", "asset,full_bytes\nA,7\nB,8\n");
    scratch_write_text("short/models.csv", "model,asset\nm,b\nn,a\nM,a\n");
    scratch_write_text("short/instances.csv", BOX "\ni,N,0,0,0,1,1,1\n");
    texsim_scene *scene = load(scratch_path("short"), NULL);
    assert_string_equal(scene->root, scene->directory);
    assert_int_equal(scene->placement.area, TEXSIM_NONE);
    assert_int_equal(scene->assets[0].forms[TEXSIM_LOW].stored, 7);
    assert_int_equal(scene->models[0].slot_count, 2);
    assert_int_equal(scene->models[0].slots[0].asset, 1);
    assert_int_equal(scene->instances[0].model, 1);
    texsim_scene_free(scene);

    texsim_error error;
    scene = texsim_scene_load(scratch_path("short"), "elsewhere", NULL, &error);
    assert_ok(scene, &error);
    assert_string_equal(scene->root, "elsewhere");
    texsim_scene_free(scene);
}

TEST(a_missing_asset_file_is_only_a_warning)
{
    warning_log log;
    const char *lacking = "asset,low_file,low_bytes\nwall,sub\\gone.tpf,\n=moss,,1\n";
    texsim_scene *scene = load(write_scene(ASSETS, lacking), warning_log_start(&log));
    assert_contains(log.text, "sub/gone.tpf");
    assert_int_equal(scene->asset_count, 2);
    texsim_scene_free(scene);
}

TEST(names_the_file_and_line_of_each_fault)
{
    const struct {
        size_t file;
        const char *text, *words;
    } cases[] = {
        {MANIFEST, "{\"format\": 2}", "scene.json: the scene is in format 2"},
        {MANIFEST, "{\"game\": \"g\"}", "the format is missing"},
        {MANIFEST, "{\"format\": 1}", "the game is not named"},
        {MANIFEST, "{\"format\": 1,\n", "scene.json:2: this is not valid JSON"},
        {MANIFEST, "{\"format\": 1, \"game\": \"g\", \"root\": 3}", "\"root\" is not text"},
        {MANIFEST, "{\"format\": 1, \"game\": \"g\", \"area\": -1}", "\"area\" is wrong"},
        {MANIFEST, "{\"format\": 1, \"game\": \"g\", \"to_world\": [1]}", "\"to_world\" is wrong"},
        {ASSETS, "asset,low_bytes\na,1\n\nA,2\n", "assets.csv:4: asset \"A\" is defined twice"},
        {ASSETS, "asset,low_bytes\na,\n", "assets.csv:2: asset \"a\" has no form"},
        {ASSETS, "asset,low_bytes\na,-1\n", "assets.csv:2: low_bytes \"-1\" is negative"},
        {ASSETS, "asset,low_bytes,full_stored\na,1,2\n", "full_stored \"2\" belongs to no form"},
        {ASSETS, "asset,low_bytes,low_offset\na,1,2\n", "an offset or length but no file"},
        {ASSETS, "asset,low_bytes,codec\na,1,zip\n", "codec \"zip\" is not known"},
        {MODELS, "model,asset\nm,floor\n", "models.csv:2: asset \"floor\" is not in assets.csv"},
        {MODELS, "model,asset,span\nm,wall,-2\n", "models.csv:2: span -2 is negative"},
        {MODELS, "model,asset,span\nm,wall,0\n", "span \"0\" covers nothing"},
        {DRAW_PARAMS, "id,border,play\n1,2,3\n01,2,3\n",
         "draw_params.csv:3: id \"01\" is defined twice"},
        {DRAW_PARAMS, "id,border,play\n1,-2,3\n", "draw_params.csv:2: border -2 is negative"},
        {DRAW_PARAMS, "id,border,play,draw_distance\n1,2,3,inf\n", "is not a finite number"},
        {INSTANCES, BOX "\ni,barn,0,0,0,1,1,1\n",
         "instances.csv:2: model \"barn\" is not in models.csv"},
        {INSTANCES, BOX ",draw_param\ni,house,0,0,0,1,1,1,5.0\nj,house,0,0,0,1,1,1,6\n",
         "instances.csv:3: draw_param \"6\" is not in draw_params.csv"},
        {INSTANCES, BOX "\ni,house,0,0,0,1,1,1\n#\nI,house,0,0,0,1,1,1\n",
         "instances.csv:4: instance \"I\" is defined twice, first on line 2"},
        {INSTANCES, BOX "\ni,house,0,2,0,1,1,1\n", "instances.csv:2: min_y 2 is above max_y 1"},
        {INSTANCES, BOX "\ni,house,0,0,0,1e10,1,1\n", "is past the limit"},
        {INSTANCES, BOX ",x,y,z\ni,house,0,0,0,1,1,1,1,,1\n", "instances.csv:2: y is empty"},
        {INSTANCES, BOX ",range\ni,house,0,0,0,1,1,1,-1\n", "range -1 is negative"},
    };
    texsim_error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(
            texsim_scene_load(write_scene(cases[i].file, cases[i].text), NULL, NULL, &error),
            &error, cases[i].words);
    assert_refused(texsim_scene_load(scratch_path("none"), NULL, NULL, &error), &error,
                   "no such folder");
    assert_refused(texsim_scene_load(scratch_path("install"), NULL, NULL, &error), &error,
                   "has no scene.json");
    assert_refused(texsim_scene_load(scratch_path("install/pack"), NULL, NULL, &error), &error,
                   "this is a file");
}

static texsim_vec3 random_point(rng *r, double low, double high)
{
    return (texsim_vec3){random_between(r, low, high), random_between(r, low, high) / 1e7,
                         (float)random_between(r, low, high)};
}

TEST(numbers_come_back_exactly)
{
    texsim_error error;
    texsim_scene *scene = load(write_scene(INSTANCES, BOX), NULL);
    rng r = {3};
    texsim_placement placement = {.in_world = true, .to_world = random_point(&r, 0, 1e4)};
    assert_ok(texsim_scene_set_placement(scene, &placement, &error), &error);
    for (int i = 0; i < 1000; i++) {
        texsim_instance instance = {.name = test_text("i%d", i)};
        instance.box.min = random_point(&r, -1e4, 0);
        instance.box.max = random_point(&r, 0, 1e4);
        instance.origin = random_point(&r, -1, 1);
        instance.range = random_between(&r, 0, 1e30);
        assert_ok(texsim_scene_add_instance(scene, &instance, &error), &error);
    }
    assert_ok(texsim_scene_save(scene, scratch_path("exact"), &error), &error);
    texsim_scene *copy = load(scratch_path("exact"), NULL);
    assert_int_equal(copy->instance_count, scene->instance_count);
    assert_memory_equal(&copy->placement.to_world, &placement.to_world, sizeof(texsim_vec3));
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        const texsim_instance *saved = &scene->instances[i];
        assert_memory_equal(&copy->instances[i].box, &saved->box, sizeof saved->box);
        assert_memory_equal(&copy->instances[i].origin, &saved->origin, sizeof saved->origin);
        assert_true(copy->instances[i].range == saved->range);
    }
    texsim_scene_free(scene);
    texsim_scene_free(copy);
}

TEST(saves_a_scene_whose_files_are_elsewhere)
{
    texsim_error error;
    texsim_scene *scene =
        texsim_scene_load(write_scene(FILE_COUNT, NULL), scratch_path("unplugged"), NULL, &error);
    assert_ok(scene && texsim_scene_save(scene, scratch_path("away"), &error), &error);
    texsim_scene *copy = load(scratch_path("away"), NULL);
    assert_string_equal(copy->root, scratch_path("unplugged"));
    texsim_scene_free(scene);
    texsim_scene_free(copy);
}

static bool load_and_save(void *context, texsim_error *error)
{
    const char *const *paths = context;
    texsim_scene *scene = texsim_scene_load(paths[0], NULL, NULL, error);
    bool ok = scene && texsim_scene_save(scene, paths[1], error);
    texsim_scene_free(scene);
    return ok;
}

TEST(survives_damage_and_failed_allocations)
{
    const char *paths[] = {write_scene(FILE_COUNT, NULL), scratch_path("swept")};
    sweep_allocations(load_and_save, paths);
    const char *joined =
        test_text("%s\f%s\f%s\f%s\f%s", manifest, assets, models, draw_params, instances);
    sweep_damage(scene, span_of_text(joined), CUTS_MAY_PASS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_column_and_writes_it_back),
        cmocka_unit_test(fills_in_what_a_short_scene_leaves_out),
        cmocka_unit_test(a_missing_asset_file_is_only_a_warning),
        cmocka_unit_test(names_the_file_and_line_of_each_fault),
        cmocka_unit_test(numbers_come_back_exactly),
        cmocka_unit_test(saves_a_scene_whose_files_are_elsewhere),
        cmocka_unit_test(survives_damage_and_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
