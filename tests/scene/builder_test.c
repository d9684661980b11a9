/* Building a scene in memory. */
#include "support/test.h"
#include "texsim/scene.h"

#include <math.h>

static const texsim_instance rock = {
    .name = "Rock", .draw_param = TEXSIM_NONE, .box = {{1, 2, 3}, {4, 5, 6}}, .range = INFINITY};

static texsim_scene *scene_with_model(void)
{
    texsim_error error;
    texsim_scene *scene = texsim_scene_create("elden-ring", NULL, &error);
    assert_ok(scene, &error);
    texsim_asset lone = {.name = "stone", .forms[TEXSIM_FULL].bytes = 64};
    assert_ok(texsim_scene_add_asset(scene, &lone, &error), &error);
    texsim_slot slot = {.texture = ""};
    assert_ok(texsim_scene_add_model(scene, &(texsim_model){"m", &slot, 1}, &error), &error);
    return scene;
}

TEST(keeps_rows_and_finds_them)
{
    texsim_error error;
    texsim_scene *scene = scene_with_model();
    assert_int_equal(scene->assets[0].forms[TEXSIM_LOW].bytes, 64);
    assert_false(scene->assets[0].forms[TEXSIM_FULL].exists);
    assert_null(scene->models[0].slots[0].texture);

    char name[] = "Tree";
    texsim_instance tree = rock;
    tree.name = name;
    tree.box.max.y = 50;
    assert_ok(texsim_scene_add_instance(scene, &rock, &error), &error);
    assert_ok(texsim_scene_add_instance(scene, &tree, &error), &error);
    name[0] = 'x';
    assert_int_equal(texsim_scene_find_instance(scene, "TREE"), 1);
    assert_int_equal(texsim_scene_find_asset(scene, "m"), TEXSIM_NONE);
    assert_true(scene->bounds.min.x == 1 && scene->bounds.max.y == 50);

    assert_ok(texsim_scene_set_draw_param(scene, &(texsim_draw_param){-7, 30, 1, 1, 9}, &error),
              &error);
    assert_ok(texsim_scene_set_draw_param(scene, &(texsim_draw_param){-7, 45, 1, 1, 9}, &error),
              &error);
    assert_int_equal(scene->draw_param_count, 1);
    assert_near(scene->draw_params[texsim_scene_find_draw_param(scene, -7)].border, 45, 0);
    texsim_scene_free(scene);
}

TEST(a_refused_instance_leaves_the_scene_as_it_was)
{
    texsim_error error;
    texsim_scene *scene = scene_with_model();
    texsim_instance bad[] = {rock, rock, rock, rock, rock, rock};
    const char *const words[] = {
        "has no name",   "model 1 is not in the scene", "draw parameter 0 is not",
        "is not finite", "origin is incomplete",        "range is not finite"};
    bad[0].name = NULL;
    bad[1].model = 1;
    bad[2].draw_param = 0;
    bad[3].box.min.z = NAN;
    bad[4].origin.y = NAN;
    bad[5].range = NAN;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_refused(texsim_scene_add_instance(scene, &bad[i], &error), &error, words[i]);
    assert_ok(texsim_scene_add_instance(scene, &rock, &error), &error);
    assert_refused(texsim_scene_add_instance(scene, &rock, &error), &error, "defined twice");
    assert_int_equal(scene->instance_count, 1);
    texsim_scene_free(scene);
}

TEST(refuses_assets_and_models_that_no_table_could_hold)
{
    texsim_error error;
    texsim_scene *scene = scene_with_model();
    const struct {
        texsim_asset asset;
        const char *words;
    } cases[] = {
        {{.name = "a", .forms = {{.bytes = UINT64_MAX}}}, "past the limit of 64 GiB"},
        {{.name = "a", .forms = {{.file = "f", .offset = UINT64_MAX}}}, "past any file's end"},
        {{.name = "a", .forms = {{.bytes = 1, .codec = TEXSIM_CODEC_COUNT}}}, "unknown codec"},
        {{.name = "a", .forms = {{.bytes = 1}}, .low_width = 1U << 20}, "low_width"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(texsim_scene_add_asset(scene, &cases[i].asset, &error), &error,
                       cases[i].words);
    texsim_slot stray = {.asset = 1};
    assert_refused(texsim_scene_add_model(scene, &(texsim_model){"n", &stray, 1}, &error), &error,
                   "asset 1 is not in the scene");
    assert_refused(texsim_scene_create("", NULL, &error), &error, "name of its game");
    texsim_scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_rows_and_finds_them),
        cmocka_unit_test(a_refused_instance_leaves_the_scene_as_it_was),
        cmocka_unit_test(refuses_assets_and_models_that_no_table_could_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
