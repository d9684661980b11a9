/* texsim check, on the demo's install and its flawed mod. */
#include "commands/demo/world.h"
#include "games/elden_ring/demo/demo.h"
#include "io/file.h"
#include "io/json.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

#include <string.h>

#define CHECK(...) RUN_TEXSIM("check", scratch_path("demo/install"), __VA_ARGS__)

static texsim_error error;

static int write_demo(void **state)
{
    (void)state;
    assert_ok(demo_write("elden-ring", scratch_path("demo"), NULL, &error) &&
                  demo_write_mod(scratch_path("hd-pack"), NULL, &error),
              &error);
    return 0;
}

static json_int_t figure(program_result result, const char *name)
{
    json_t *root = json_parse(span_of_text(result.out), &error);
    assert_ok(root, &error);
    assert_true(json_is_integer(json_object_get(root, name)));
    json_int_t value = json_integer_value(json_object_get(root, name));
    json_decref(root);
    return value;
}

TEST(the_verdict_names_places_mods_textures_and_fixes)
{
    const char *out = scratch_path("checked");
    program_result result = CHECK("--mod", scratch_path("hd-pack"), "--budget=18MiB", "--out", out);
    assert_status(result, 1);
    assert_int_equal(strncmp(result.out, "Does not fit", strlen("Does not fit")), 0);
    assert_contains(result.out, "near Village Well (m60)");
    assert_contains(result.out, "hd-pack +");
    assert_contains(result.out, "missing_twin: hd-pack/asset/aet/aet900/aet900_001.tpf.dcx");
    assert_contains(result.out, "Fix: Run `texsim fit`");
    assert_contains(result.err, "do not fit the budget, and the mods' files have errors");
    assert_contains(read_text(test_text("%s/findings.csv", out)),
                    "severity,kind,file,detail,fix,mod\nerror,missing_twin,");
    assert_contains(read_text(test_text("%s/maps.csv", out)), ",Castle Yard\nm60,");
    assert_true(file_examine(test_text("%s/worst-map.png", out)).size > 0);
}

TEST(its_peaks_are_those_of_an_import_and_a_survey)
{
    const char *mod = scratch_path("hd-pack"), *scene = scratch_path("scene");
    const char *install = scratch_path("demo/install");
    program_result checked = CHECK("--mod", mod, "--map", "m60_*", "--json");
    assert_status(RUN_TEXSIM("import", "elden-ring", install, "--map", "m60_*", "--out", scene), 0);
    assert_int_equal(figure(checked, "vanilla_peak_bytes"),
                     figure(RUN_TEXSIM("survey", scene, "--json"), "peak_bytes"));
    assert_status(
        RUN_TEXSIM("import", "elden-ring", install, "--map", "m60_*", "--mod", mod, "--out", scene),
        0);
    program_result surveyed = RUN_TEXSIM("survey", scene, "--json");
    assert_int_equal(figure(checked, "peak_bytes"), figure(surveyed, "peak_bytes"));
    assert_int_equal(figure(checked, "places"), figure(surveyed, "places"));
    assert_int_equal(figure(checked, "errors"), 1);
    assert_int_equal(figure(checked, "warnings"), 5);
}

TEST(the_status_is_1_for_an_error_or_a_place_over_the_budget)
{
    assert_status(CHECK("--map", "Castle Yard"), 0);
    assert_status(CHECK("--card", "1GiB", "--reserve", "1000MiB"), 0);
    assert_status(CHECK("--card", "1GiB", "--reserve", "1020MiB"), 1);
    const char *profile =
        scratch_write_text("my.me3", "profileVersion = \"v1\"\n[[packages]]\npath = \"hd-pack\"\n");
    assert_status(CHECK("--profile", profile, "--budget", "1GiB"), 1);
}

TEST(a_file_that_was_not_counted_fails_a_budget)
{
    const char *mod = scratch_path("astray");
    scratch_write_text("astray/asset/aet007_050.tpf.dcx", "");
    assert_status(CHECK("--mod", mod), 0);
    program_result result = CHECK("--mod", mod, "--budget", "1GiB");
    assert_status(result, 1);
    assert_contains(result.out, "Cannot tell");
    assert_status(CHECK("--mod", mod, "--budget", "1GiB", "--allow-incomplete"), 0);
}

TEST(a_budget_that_is_half_given_or_mistyped_is_refused)
{
    static const char *const cases[][3] = {{"--card=6GB", "--json", "--card needs --reserve"},
                                           {"--reserve=3GB", "--json", "--reserve needs --card"},
                                           {"--card=lots", "--reserve=1GB", "--card takes a size"},
                                           {"--budget=0", "--json", "above 0"},
                                           {"--card=6", "--reserve=3", "--card 6GiB"},
                                           {"--card=2GB", "--reserve=3GB", "less than the card"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        program_result result = CHECK(cases[i][0], cases[i][1]);
        assert_status(result, 2);
        assert_contains(result.err, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_verdict_names_places_mods_textures_and_fixes),
        cmocka_unit_test(its_peaks_are_those_of_an_import_and_a_survey),
        cmocka_unit_test(the_status_is_1_for_an_error_or_a_place_over_the_budget),
        cmocka_unit_test(a_file_that_was_not_counted_fails_a_budget),
        cmocka_unit_test(a_budget_that_is_half_given_or_mistyped_is_refused),
    };
    return cmocka_run_group_tests(tests, write_demo, NULL);
}
