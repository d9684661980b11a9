/* Recovering the pressure step from a capture. */
#include "base/array.h"
#include "base/random.h"
#include "support/files.h"
#include "support/test.h"
#include "support/validating.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BY_NAME CAMERA_COLUMNS "instance,asset,form\n"
#define INSTANCES 300
#define SLOTS 3
#define SPACING 0.2
#define FLIPPED_PERCENT 7
#define SEEDS 10

static const double ka[] = {1, 0.5, 0.25, 0.1, 0};
static const texsim_validate_setup fit = {.fit = true};
static const char *scene;

static double border_of(int instance)
{
    return instance % 2 ? 40 : 20;
}

static int write_scene(void **state)
{
    (void)state;
    const char *rows = INSTANCE_COLUMNS;
    for (int i = 0; i < INSTANCES; i++)
        rows = test_text("%s%s", rows,
                         instance_at(test_text("i%d", i), "m", i % 2 ? "40" : "20", i * SPACING));
    scene = write_scene_tables(
        "scene", (scene_tables){"elden-ring", "asset,low_bytes,full_bytes\na,1,9\n",
                                "model,asset\nm,a\n", "id,border,play\n20,20,1\n40,40,1\n", rows});
    return 0;
}

/* Instances from `first` on, as the game would draw them at that step, with some slots flipped. */
static const char *frame_at(const char *name, int step, int first, rng *r)
{
    buffer rows = {0};
    for (int i = first; i < INSTANCES; i++) {
        double history = random_between(r, -1, 1);
        bool full = i * SPACING < ka[step] * (border_of(i) + history);
        for (int slot = 0; slot < SLOTS; slot++)
            buffer_printf(&rows, "%s,0,0,0,43,i%d,a,%s\n", name, i,
                          full != (random_below(r, 100) < FLIPPED_PERCENT) ? "full" : "low");
    }
    const char *text = test_text("%.*s", (int)rows.size, (const char *)rows.data);
    buffer_free(&rows);
    return text;
}

TEST(each_planted_step_is_recovered)
{
    for (int step = 0; step <= TEXSIM_MAX_PRESSURE; step++) {
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            const char *rows = frame_at("f", step, 0, &(rng){seed});
            validated v = validate_table(scene, test_text(BY_NAME "%s", rows), fit);
            assert_json(v, "fit.step", test_text("%d", step));
            assert_json(v, "fit.decisive", "true");
            assert_json(v, "pressure", test_text("%d", step));
            assert_near(strtod(json_at_path(v.json, "agreement"), NULL), 0.93, 0.04);
            assert_contains(v.text, step == 0 ? "not low because of memory pressure"
                                              : "Memory pressure explains");
        }
    }
}

TEST(steps_that_predict_alike_are_not_told_apart)
{
    /* Nothing is nearer than 12 m, where steps 2 to 4 all predict the low form. */
    validated v =
        validate_table(scene, test_text(BY_NAME "%s", frame_at("f", 4, 60, &(rng){1})), fit);
    assert_json(v, "fit.step", "2");
    assert_json(v, "fit.decisive", "false");
    assert_contains(v.text, "no drawn instance distinguishes it from step 3");
}

TEST(the_slots_of_one_instance_are_one_vote)
{
    const char *rows = BY_NAME;
    for (int i = 0; i < 20; i++)
        rows = test_text("%sf,0,0,0,43,i80,a,full\n", rows);
    validated v = validate_table(scene, rows, fit);
    assert_json(v, "fit.instances_for", "1");
    assert_json(v, "fit.decisive", "false");
}

TEST(each_frame_is_also_fitted_alone)
{
    rng r = {2};
    const char *calm = frame_at("calm", 0, 0, &r);
    validated v =
        validate_table(scene, test_text(BY_NAME "%s%s", calm, frame_at("tight", 3, 0, &r)), fit);
    assert_json(v, "frames.0.best_step", "0");
    assert_json(v, "frames.1.best_step", "3");
    assert_contains(v.text, "fits step");
}

TEST(nothing_compared_fits_no_step)
{
    validated v = validate_table(scene, BY_NAME "f,0,0,0,43,nobody,a,full\n", fit);
    assert_json(v, "fit.step", "null");
    assert_null(strstr(v.text, "fits best"));
}

TEST(a_frame_that_fits_every_step_does_not_dissent)
{
    const char *tight = frame_at("tight", 3, 0, &(rng){2});
    validated v =
        validate_table(scene, test_text(BY_NAME "%sfar,9000,0,0,43,i80,a,low\n", tight), fit);
    assert_json(v, "frames.1.best_step", "3");
    assert_null(strstr(v.text, "fits step"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_planted_step_is_recovered),
        cmocka_unit_test(steps_that_predict_alike_are_not_told_apart),
        cmocka_unit_test(the_slots_of_one_instance_are_one_vote),
        cmocka_unit_test(each_frame_is_also_fitted_alone),
        cmocka_unit_test(nothing_compared_fits_no_step),
        cmocka_unit_test(a_frame_that_fits_every_step_does_not_dissent),
    };
    return cmocka_run_group_tests(tests, write_scene, NULL);
}
