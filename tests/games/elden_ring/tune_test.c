/* Tuning borders, on a scene whose answers are worked out by hand. */
#include "texsim/tune.h"

#include "base/array.h"
#include "io/json.h"
#include "support/allocation.h"
#include "support/files.h"
#include "support/test.h"

#include <math.h>

static texsim_error error;
static texsim_scene *scene;

enum { ROCK, FLAT, PINNED, BARE };

/* At 1,080 lines a low form of 256 texels is magnified within 5.355 m for each metre of span. */
static void add_model(const char *name, uint32_t low_side, texsim_pin pin)
{
    texsim_asset asset = {.name = name, .forms = {{.bytes = 1000}, {.bytes = 100}}, .pin = pin};
    texsim_texture texture = {.asset = scene->asset_count,
                              .forms = {{1024, 1024, 11, "BC1"}, {low_side, low_side, 1, "BC1"}}};
    texsim_slot slots[] = {{texture.asset, NULL, 1}, {texture.asset, NULL, 0.5}};
    assert_ok(texsim_scene_add_asset(scene, &asset, &error) &&
                  (low_side == 0 || texsim_scene_add_texture(scene, &texture, &error)) &&
                  texsim_scene_add_model(scene, &(texsim_model){name, slots, 2}, &error),
              &error);
}

static void add_instance(int64_t row, uint32_t model, double span_scale)
{
    uint32_t index = scene->instance_count;
    texsim_instance instance = {.name = test_text("%u", index),
                                .model = model,
                                .draw_param = texsim_scene_find_draw_param(scene, row),
                                .box = {{0, 0, 0}, {2, 2, 2}},
                                .range = INFINITY};
    assert_ok(texsim_scene_add_instance(scene, &instance, &error) &&
                  texsim_scene_set_span_scale(scene, index, span_scale, &error),
              &error);
}

static int build_scene(void **state)
{
    (void)state;
    static const texsim_draw_param rows[] = {{1, 20, 1, 1, INFINITY},  {2, 200, 5, 0.5, INFINITY},
                                             {3, 0, 1, 1, INFINITY},   {4, 9999, 0, 1, INFINITY},
                                             {5, 0.1, 1, 1, INFINITY}, {6, 3, 1, 1, INFINITY},
                                             {7, 0.1, 1, 1, INFINITY}};
    scene = texsim_scene_create("elden-ring", NULL, &error);
    assert_ok(scene, &error);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_ok(texsim_scene_set_draw_param(scene, &rows[i], &error), &error);
    add_model("rock", 256, TEXSIM_PIN_NONE);
    add_model("flat", 1024, TEXSIM_PIN_NONE);
    add_model("pinned", 256, TEXSIM_PIN_LOW);
    add_model("bare", 0, TEXSIM_PIN_NONE);
    for (int scale = 10; scale >= 1; scale--) {
        add_instance(1, ROCK, scale);
        add_instance(1, BARE, 1);
    }
    for (int64_t row = 2; row <= 5; row++)
        add_instance(row, ROCK, 2);
    add_instance(6, FLAT, 100);
    add_instance(6, PINNED, 100);
    add_instance(7, BARE, 1);
    return 0;
}

static int free_scene(void **state)
{
    (void)state;
    texsim_scene_free(scene);
    return 0;
}

static const char *try_tune(texsim_tune_setup setup)
{
    setup.scene = setup.scene ? setup.scene : scene;
    char *text = texsim_tune(&setup, scratch_path("tuned"), NULL, &error);
    const char *kept = text ? test_text("%s", text) : NULL;
    texsim_text_free(text);
    return kept;
}

static const char *tune(texsim_tune_setup setup, const char *rows)
{
    const char *text = try_tune(setup);
    assert_ok(text, &error);
    assert_string_equal(read_text(scratch_path("tuned/PartsDrawParam.csv")),
                        test_text("ID,tex_lv01_BorderDist\n%s", rows));
    return text;
}

TEST(proposes_the_least_border_for_the_share)
{
    /* Nine of row 1's ten measured instances need 9 x 5.355 m, and P is 1. */
    const char *text = tune((texsim_tune_setup){0}, "1,49.2\n5,11.8\n");
    assert_string_equal(read_text(scratch_path("tuned/mass-edit.txt")),
                        "param PartsDrawParam: id 1: tex_lv01_BorderDist: = 49.2;\n"
                        "param PartsDrawParam: id 5: tex_lv01_BorderDist: = 11.8;\n");
    assert_contains(text, "10      1        20     49.2         3        9  raised");
    assert_contains(text, "Row 5 can never turn full, since B <= P; the new border fixes that.");
    assert_contains(text, "Row 7 can never turn full, since B <= P.");
    assert_contains(text, "not measured");

    tune((texsim_tune_setup){.share = 1}, "1,54.6\n5,11.8\n");
    tune((texsim_tune_setup){.share = 0.3}, "5,11.8\n");
    texsim_options options = texsim_options_default();
    options.screen_height = 2160;
    tune((texsim_tune_setup){.options = &options}, "1,97.4\n5,22.5\n");
}

TEST(lowers_a_border_only_when_asked)
{
    /* Row 2 needs 10.71 m at s = 0.5. Row 6 gains nothing by turning full. */
    tune((texsim_tune_setup){.may_lower = true, .share = 0.3}, "1,17.1\n2,26.5\n5,11.8\n6,2\n");
}

TEST(gives_json)
{
    json_t *result = json_parse(
        span_of_text(tune((texsim_tune_setup){.json = true}, "1,49.2\n5,11.8\n")), &error);
    assert_ok(result, &error);
    const json_t *row = json_array_get(json_object_get(result, "rows"), 0);
    assert_near(json_number_value(json_object_get(row, "border_after")), 49.2, 0);
    assert_string_equal(json_string_value(json_object_get(row, "outcome")), "raised");
    assert_true(json_is_null(json_object_get(result, "replays")));
    json_decref(result);
}

TEST(refuses_what_it_cannot_tune)
{
    assert_refused(try_tune((texsim_tune_setup){.share = 90}), &error, "at most 1");
    assert_refused(texsim_tune(NULL, "x", NULL, &error), &error, "needs a scene");
    static const char *const cases[][2] = {{"elden-ring", "textures.csv"},
                                           {"sunset-overdrive", "only an Elden Ring scene"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        texsim_scene *empty = texsim_scene_create(cases[i][0], NULL, &error);
        assert_refused(try_tune((texsim_tune_setup){.scene = empty}), &error, cases[i][1]);
        texsim_scene_free(empty);
    }
}

static bool tune_once(void *directory, texsim_error *failure)
{
    char *text = texsim_tune(&(texsim_tune_setup){.scene = scene}, directory, NULL, failure);
    bool ok = text != NULL;
    texsim_text_free(text);
    return ok;
}

TEST(reports_each_allocation_that_fails)
{
    sweep_allocations(tune_once, (void *)scratch_path("swept"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proposes_the_least_border_for_the_share),
        cmocka_unit_test(lowers_a_border_only_when_asked),
        cmocka_unit_test(gives_json),
        cmocka_unit_test(refuses_what_it_cannot_tune),
        cmocka_unit_test(reports_each_allocation_that_fails),
    };
    return cmocka_run_group_tests(tests, build_scene, free_scene);
}
