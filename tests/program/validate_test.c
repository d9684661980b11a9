/* texsim validate, and the demo's capture. */
#include "commands/demo/world.h"
#include "games/elden_ring/demo/demo.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"
#include "support/validating.h"

#include <stdlib.h>
#include <uv.h>

static const char *small_scene(const char *game)
{
    return write_scene_tables(
        game, (scene_tables){game, "asset,low_bytes,full_bytes\nwall,1,9\n",
                             "model,asset\nm,wall\n", "id,border,play\n1,20,1\n",
                             test_text(INSTANCE_COLUMNS "%s", instance_at("i", "m", "1", 5))});
}

static const char *half_right(void)
{
    return scratch_write_text("half.csv", CAMERA_COLUMNS "instance,asset,form\n"
                                                         "f,0,0,0,43,i,wall,full\n"
                                                         "f,0,0,0,43,i,wall,low\n");
}

TEST(the_least_agreement_sets_the_status)
{
    const char *scene = small_scene("elden-ring");
    assert_status(RUN_TEXSIM("validate", scene, half_right()), 0);
    assert_status(RUN_TEXSIM("validate", scene, half_right(), "--min-agreement", "0.5"), 0);
    program_result missed =
        RUN_TEXSIM("validate", scene, half_right(), "--min-agreement", "0.51", "--json");
    assert_status(missed, 1);
    assert_string_equal(json_at_path(missed.out, "too_low"), "1");
    assert_contains(missed.err, "below --min-agreement");
}

TEST(nothing_compared_is_never_a_pass)
{
    const char *empty = scratch_write_text("empty.csv", CAMERA_COLUMNS "instance,asset,form\n");
    program_result result = RUN_TEXSIM("validate", small_scene("elden-ring"), empty, "--fit",
                                       "--min-agreement", "0", "--out", scratch_path("none"));
    assert_status(result, 1);
    assert_contains(result.out, "nothing is validated");
}

TEST(bad_usage_names_the_fix)
{
    const char *scene = small_scene("elden-ring");
    program_result result = RUN_TEXSIM("validate", scene, half_right(), "--min-agreement", "90");
    assert_status(result, 2);
    assert_contains(result.err, "such as 0.9");
    result = RUN_TEXSIM("validate", scene, half_right(), "--fit", "--pressure", "1");
    assert_status(result, 2);
    assert_contains(result.err, "give one of them");
    assert_status(RUN_TEXSIM("validate", scene, half_right(), "--trace", scratch_path("absent")),
                  2);
    result = RUN_TEXSIM("validate", small_scene("forza-horizon"), half_right());
    assert_status(result, 2);
    assert_contains(result.err, "this scene is of forza-horizon");
}

static const char *write_demo_capture(void)
{
    texsim_error error;
    const char *path = scratch_path("world/capture.csv");
    assert_ok(demo_write("elden-ring", scratch_path("world"), NULL, &error), &error);
    texsim_scene *scene = texsim_scene_load(scratch_path("world/scene"), NULL, NULL, &error);
    texsim_trace *trace = texsim_trace_load(scratch_path("world/trace.csv"), NULL, &error);
    assert_ok(scene && trace && demo_write_capture(scene, trace, path, NULL, &error), &error);
    texsim_trace_free(trace);
    texsim_scene_free(scene);
    return path;
}

TEST(the_demo_capture_validates_with_and_without_its_trace)
{
    const char *capture = write_demo_capture(), *scene = scratch_path("world/scene");
    assert_contains(read_text(capture), "# SYNTHETIC");

    assert_int_equal(uv_os_setenv("XDG_CACHE_HOME", scratch_path("cache")), 0);
    program_result alone = RUN_TEXSIM("validate", scene, capture, "--fit", "--json");
    assert_status(alone, 0);
    assert_string_equal(json_at_path(alone.out, "offset"), "[-216,40,16]");
    assert_string_equal(json_at_path(alone.out, "unmatched"), "0");
    assert_string_equal(json_at_path(alone.out, "fit.step"), "0");
    assert_string_not_equal(json_at_path(alone.out, "in_band"), "0");
    assert_near(strtod(json_at_path(alone.out, "agreement"), NULL), 0.95, 0.02);

    program_result replayed =
        RUN_TEXSIM("validate", scene, capture, "--trace", scratch_path("world/trace.csv"),
                   "--cache", scratch_path("cache/texsim"), "--json");
    assert_status(replayed, 0);
    assert_string_equal(replayed.err, "");
    assert_string_equal(json_at_path(replayed.out, "in_band"), "0");
    assert_string_equal(json_at_path(replayed.out, "index.decoded_files"), "0");
    assert_near(strtod(json_at_path(replayed.out, "agreement"), NULL), 0.95, 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_agreement_sets_the_status),
        cmocka_unit_test(nothing_compared_is_never_a_pass),
        cmocka_unit_test(bad_usage_names_the_fix),
        cmocka_unit_test(the_demo_capture_validates_with_and_without_its_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
