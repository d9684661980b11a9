/* texsim fit, on the demo's install and its flawed mod. */
#include "commands/demo/world.h"
#include "games/elden_ring/demo/demo.h"
#include "io/file.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

#include <string.h>

#define ON_DEMO(command, ...) \
    RUN_TEXSIM(command, scratch_path("demo/install"), "--profile", scratch_path("my.me3"), \
               __VA_ARGS__)

static texsim_error error;

static int write_demo(void **state)
{
    (void)state;
    assert_ok(demo_write("elden-ring", scratch_path("demo"), NULL, &error) &&
                  demo_write_mod(scratch_path("hd-pack"), NULL, &error),
              &error);
    scratch_write_text("my.me3", "profileVersion = \"v1\"\n[[packages]]\npath = \"hd-pack\"\n");
    return 0;
}

TEST(the_flawed_mod_fails_a_check_and_passes_it_after_a_fit)
{
    const char *lite = scratch_path("lite");
    assert_status(ON_DEMO("check", "--budget", "18MiB"), 1);
    program_result result = ON_DEMO("fit", "--card", "20MiB", "--reserve", "2MiB", "--out", lite);
    assert_status(result, 0);
    assert_int_equal(strncmp(result.out, "Fits", strlen("Fits")), 0);
    assert_contains(result.out, "minus your reserve of 2 MiB");
    assert_contains(read_text(test_text("%s/changes.csv", lite)), ",near Village Well (m60)\n");
    assert_status(ON_DEMO("check", "--mod", lite, "--budget", "18MiB"), 0);

    /* One thread writes the same files, whose checksums the record has. */
    const char *files = strstr(read_text(test_text("%s/fit.json", lite)), "\"files\"");
    result = ON_DEMO("fit", "--budget", "18MiB", "--out", lite, "--threads", "1", "--json");
    assert_status(result, 0);
    assert_present(files);
    assert_contains(result.out, files);
}

TEST(a_budget_that_cannot_be_met_is_status_1)
{
    program_result result = ON_DEMO("fit", "--budget", "1MiB", "--dry-run");
    assert_status(result, 1);
    assert_contains(result.out, "--below-unmodded");
    assert_contains(result.out, "AET900_001_n_l: missing twin made");
    assert_contains(result.err, "cannot be met");
}

TEST(a_file_that_was_not_counted_leaves_the_budget_unmet)
{
    scratch_write_text("torn/asset/aet/aet110/aet110_002.tpf.dcx", "rubbish");
#define WITH_TORN "--mod", scratch_path("torn"), "--budget", "1GiB", "--dry-run"
    program_result result = ON_DEMO("fit", WITH_TORN);
    assert_status(result, 1);
    assert_int_equal(strncmp(result.out, "Cannot tell", strlen("Cannot tell")), 0);
    assert_contains(result.out, "still have 1 error");
    assert_status(ON_DEMO("fit", WITH_TORN, "--allow-incomplete"), 0);
}

TEST(refuses_bad_usage_before_it_writes)
{
    static const char *const cases[][3] = {{"hd-pack", "1080", "is an input"},
                                           {"hd-pack/lite", "1080", "is an input"},
                                           {"demo/install/lite", "1080", "is an input"},
                                           {"demo/scene", "1080", "fit did not write"},
                                           {"unmade", "0", "screen-height"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *out = scratch_path(cases[i][0]);
        program_result result = ON_DEMO("fit", "--out", out, "--screen-height", cases[i][1]);
        assert_status(result, 2);
        assert_contains(result.err, cases[i][2]);
        assert_int_equal(file_examine(test_text("%s/changes.csv", out)).kind, FILE_ABSENT);
    }
    assert_contains(ON_DEMO("fit", "--budget", "1GiB").err, "needs --out");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flawed_mod_fails_a_check_and_passes_it_after_a_fit),
        cmocka_unit_test(a_budget_that_cannot_be_met_is_status_1),
        cmocka_unit_test(a_file_that_was_not_counted_leaves_the_budget_unmet),
        cmocka_unit_test(refuses_bad_usage_before_it_writes),
    };
    return cmocka_run_group_tests(tests, write_demo, NULL);
}
