/* texsim diff, sweep and --fail-if on real replays, end to end. */
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"
#include "support/validating.h"

#define SAMPLE source_path("traces/elden-ring/scene"), source_path("traces/elden-ring/trace.csv")

static const char *scene_lacking(const char *count)
{
    const char *scene = write_scene_tables(
        count, (scene_tables){"elden-ring", "asset,low_bytes,full_bytes\nwall,1,9\n",
                              "model,asset\nshop,wall\n", NULL,
                              test_text(INSTANCE_COLUMNS "%s", instance_at("a", "shop", "", 5))});
    scratch_write_text(
        test_text("%s/scene.json", count),
        test_text("{\"format\": 1, \"game\": \"elden-ring\", \"incomplete\": {\"%s\": 1}}", count));
    return scene;
}

static const char *standing_at(int x)
{
    return scratch_write_text(test_text("at-%d.csv", x), test_text("time,x,y,z\n0,%d,0,0\n", x));
}

TEST(a_gate_fails_on_files_that_were_not_counted)
{
    const char *limit = "peak_resident_bytes>1MiB";
    const char *a = scratch_path("a"), *b = scratch_path("b");
    program_result result = RUN_TEXSIM("replay", scene_lacking("stand_ins"), standing_at(0),
                                       "--fail-if", limit, "--out", a);
    assert_status(result, 0);
    assert_contains(result.err, "it is at least 10 B");

    const char *modded = scene_lacking("ignored_mod_files");
    assert_status(RUN_TEXSIM("replay", modded, standing_at(0), "--out", b), 0);
    result = RUN_TEXSIM("replay", modded, standing_at(0), "--fail-if", limit);
    assert_status(result, 1);
    assert_contains(result.err, "--allow-incomplete");
    assert_status(
        RUN_TEXSIM("replay", modded, standing_at(0), "--fail-if", limit, "--allow-incomplete"), 0);

    assert_status(RUN_TEXSIM("diff", a, b, "--fail-if", limit), 1);
    assert_status(RUN_TEXSIM("diff", b, a, "--fail-if", limit), 1);
    assert_status(RUN_TEXSIM("diff", a, b, "--fail-if", limit, "--allow-incomplete"), 0);
}

TEST(different_traces_and_unmeasured_sharpness_are_said)
{
    const char *scene = scene_lacking("stand_ins"), *a = scratch_path("here"),
               *b = scratch_path("there");
    assert_status(
        RUN_TEXSIM("replay", scene, standing_at(0), "--out", a, "--fail-if", "mips_short>9"), 1);
    assert_status(RUN_TEXSIM("replay", scene, standing_at(1), "--out", b), 0);
    program_result result = RUN_TEXSIM("diff", a, b, "--fail-if", "mips_short>9");
    assert_status(result, 1);
    assert_contains(result.err, "different traces");
    assert_contains(result.err, "sharpness was not measured");
    assert_string_equal(RUN_TEXSIM("diff", a, a).err, "");
}

TEST(a_starved_budget_is_blurrier_and_policies_compare)
{
    const char *ample = scratch_path("ample"), *starved = scratch_path("starved"),
               *mips = scratch_path("mips");
    assert_status(RUN_TEXSIM("replay", SAMPLE, "--fps", "4", "--out", ample), 0);
    assert_status(RUN_TEXSIM("replay", SAMPLE, "--fps", "4", "--residency", "on-demand", "--budget",
                             "3MiB", "--out", starved),
                  0);
    assert_status(RUN_TEXSIM("replay", SAMPLE, "--fps", "4", "--policy", "per-mip", "--out", mips),
                  0);

    program_result result = RUN_TEXSIM("diff", ample, starved, "--fail-if", "mips_short>+0");
    assert_status(result, 1);
    assert_contains(result.out, "the change in mips short");
    assert_status(RUN_TEXSIM("diff", starved, ample, "--fail-if", "mips_short>+0"), 0);
    result = RUN_TEXSIM("diff", ample, mips, "--fail-if", "peak_resident_bytes>+0");
    assert_status(result, 0);
    assert_contains(result.out, "elden-ring -> per-mip");
    assert_contains(result.out, "does not apply -> 64");
}

TEST(a_sweep_takes_a_policy_as_a_setting_of_every_run)
{
    program_result result = RUN_TEXSIM("sweep", SAMPLE, "--fps", "4", "--policy", "per-mip",
                                       "--vary", "tail=32,256", "--out", scratch_path("tails"));
    assert_status(result, 0);
    assert_string_equal(result.err, "");
    assert_contains(result.out, "repackaged for per-mip");
    assert_contains(result.out, "(tail 32).");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gate_fails_on_files_that_were_not_counted),
        cmocka_unit_test(different_traces_and_unmeasured_sharpness_are_said),
        cmocka_unit_test(a_starved_budget_is_blurrier_and_policies_compare),
        cmocka_unit_test(a_sweep_takes_a_policy_as_a_setting_of_every_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
