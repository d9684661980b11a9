/* texsim tune, and inspect of what it writes, on a real catacomb. */
#include "io/json.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

static texsim_error error;

/* `path` is keys, ending with NULL. */
static double number_in(program_result run, const char *const *path)
{
    assert_status(run, 0);
    json_t *root = json_parse(span_of_text(run.out), &error);
    assert_ok(root, &error);
    const json_t *value = root;
    for (; *path; path++)
        value = json_object_get(value, *path);
    assert_true(json_is_number(value));
    double number = json_number_value(value);
    json_decref(root);
    return number;
}

#define NUMBER_IN(run, ...) number_in(run, (const char *const[]){__VA_ARGS__, NULL})

TEST(a_tuned_catacomb_has_no_visible_switches)
{
    const char *scene = scratch_path("catacomb"), *out = scratch_path("tuned");
    const char *table = scratch_path("tuned/PartsDrawParam.csv");
    const char *walk =
        scratch_write_text("walk.csv", "time,x,y,z\n0,20,942,370\n300,20,942,70\n600,20,942,370\n");
    assert_status(RUN_TEXSIM("import", "elden-ring", shared_path("real/elden-ring"), "--map",
                             "m30_13_00_00", "--out", scene),
                  0);
#define REPLAY(...) \
    RUN_TEXSIM("replay", scene, walk, "--screen-height", "4320", "--json", __VA_ARGS__)
    program_result before = REPLAY("--residency", "both");
    assert_true(NUMBER_IN(before, "visible_switches") > 0);

    program_result tuned = RUN_TEXSIM("tune", scene, "--screen-height", "4320", "--share", "1",
                                      "--out", out, "--trace", walk, "--json");
    assert_near(NUMBER_IN(tuned, "replays", "both", "before", "visible_switches"),
                NUMBER_IN(before, "visible_switches"), 0);
    assert_near(NUMBER_IN(tuned, "replays", "on-demand", "after", "visible_switches"), 0, 0);
    /* The normal map's 128 texels cover 1.542 m, and so are magnified within 66.05 m. P is 5. */
    assert_string_equal(read_text(table), "ID,tex_lv01_BorderDist\n2106,71.1\n");

    program_result after = REPLAY("--draw-params", table);
    assert_true(NUMBER_IN(after, "switches") > 0);
    assert_near(NUMBER_IN(after, "visible_switches"), 0, 0);
    assert_true(NUMBER_IN(after, "mips_short", "mean") < NUMBER_IN(before, "mips_short", "mean"));
    program_result starved = REPLAY("--residency", "on-demand", "--budget", "1MiB");
    assert_true(NUMBER_IN(starved, "mips_short", "mean") > NUMBER_IN(before, "mips_short", "mean"));

    program_result text =
        RUN_TEXSIM("tune", scene, "--screen-height", "4320", "--out", out, "--trace", walk);
    assert_status(text, 0);
    assert_contains(text.out, "--residency on-demand");
    assert_contains(text.out, "Memory, at least");
    assert_contains(text.out, "161 missing models");
    program_result again = RUN_TEXSIM("tune", scene, "--draw-params", table, "--out", out);
    assert_status(again, 2);
    assert_contains(again.err, "this is an input");
}

TEST(refuses_a_share_that_is_none)
{
    program_result run = RUN_TEXSIM("tune", "scene", "--share", "0", "--out", scratch_path("none"));
    assert_status(run, 2);
    assert_contains(run.err, "--share must be above 0");
}

TEST(inspect_shows_each_rows_switch_distances)
{
    const char *edit = scratch_write_text(
        "edit.csv", "ID,tex_lv01_BorderDist,tex_lv01_PlayDist\n54,20,1.5\n55,0.1,1\n56,0,1\n");
    program_result run = RUN_TEXSIM("inspect", edit, "--json");
    assert_status(run, 0);
    assert_contains(run.out, "\"full_within\": 18.5");
    assert_contains(run.out, "\"low_from\": 21.5");
    assert_contains(run.out, "never turns full");
    assert_contains(run.out, "never switches");

    const char *real = shared_path("real/elden-ring/regulation-bin/PartsDrawParam.param");
    run = RUN_TEXSIM("inspect", scratch_write("renamed.bin", read_bytes(real)));
    assert_status(run, 0);
    assert_contains(run.out, "always full");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tuned_catacomb_has_no_visible_switches),
        cmocka_unit_test(refuses_a_share_that_is_none),
        cmocka_unit_test(inspect_shows_each_rows_switch_distances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
