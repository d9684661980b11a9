/* texsim import gltf, and the comparison of policies that follows it. */
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

static void assert_compares(const char *scene, const char *trace)
{
    program_result result = RUN_TEXSIM(
        "sweep", scene, trace, "--vary", "policy=elden-ring,sunset-overdrive,per-mip", "--vary",
        "budget=1MiB..4MiB:x2", "--fps", "10", "--out", scratch_path("compare"));
    assert_status(result, 0);
    assert_contains(read_text(scratch_path("compare/sweep.csv")), ",per-mip,");
    assert_contains(result.out, "sunset-overdrive");
}

TEST(a_real_level_is_compared_along_a_tour)
{
    const char *scene = scratch_path("castle"), *tour = scratch_path("tour.csv");
    program_result result =
        RUN_TEXSIM("import", "gltf", shared_path("real/gltf/castle/castle.gltf"), "--out", scene);
    assert_status(result, 0);
    assert_contains(result.out, "49 instances");
    assert_contains(result.out, "11 images, 2.42 MiB with all mips");
    assert_string_equal(result.err, "");
    assert_status(RUN_TEXSIM("import", "trace", "--tour", scene, "--out", tour), 0);
    assert_compares(scene, tour);
}

TEST(a_real_level_is_its_own_trace)
{
    const char *level = shared_path("real/gltf/VC.glb"), *scene = scratch_path("city");
    assert_contains(RUN_TEXSIM("import", "gltf", level, "--out", scene).out,
                    "it can be the trace too");
    assert_compares(scene, level);
}

TEST(bad_options_and_files_are_refused)
{
    const char *level = scratch_write_text("empty.gltf", "{\"asset\":{\"version\":\"2.0\"}}"),
               *out = scratch_path("none");
    program_result result = RUN_TEXSIM("import", "gltf", level, "--out", out, "--scale", "0");
    assert_status(result, 2);
    assert_contains(result.err, "--scale must be above 0");
    result = RUN_TEXSIM("import", "gltf", level, "--out", out);
    assert_status(result, 2);
    assert_contains(result.err, "empty.gltf: the file has no default scene");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_real_level_is_compared_along_a_tour),
        cmocka_unit_test(a_real_level_is_its_own_trace),
        cmocka_unit_test(bad_options_and_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
