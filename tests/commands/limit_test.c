/* The conditions of --fail-if. */
#include "base/array.h"
#include "support/files.h"
#include "support/test.h"
#include "texsim/limit.h"

#include <math.h>

static const texsim_figure earlier[] = {{"bytes", TEXSIM_UNIT_BYTES, 1024},
                                        {"wait", TEXSIM_UNIT_SECONDS, 0}};
static const texsim_figure later[] = {{"bytes", TEXSIM_UNIT_BYTES, 2048},
                                      {"wait", TEXSIM_UNIT_SECONDS, 0.05},
                                      {"rate", TEXSIM_UNIT_BYTES_PER_SECOND, 3e6},
                                      {"latency.p50", TEXSIM_UNIT_SECONDS, NAN}};

static bool judge(const char *condition, texsim_limit_result *result, texsim_error *error)
{
    return texsim_limit_judge(condition, (texsim_figures){later, COUNT_OF(later)},
                              &(texsim_figures){earlier, COUNT_OF(earlier)}, result, error);
}

TEST(conditions_are_judged_at_their_boundaries)
{
    static const struct {
        const char *condition;
        bool is_true;
    } cases[] = {
        {"bytes>2KiB", false},  {"bytes >= 2 KiB", true},  {"bytes>2KB", true},
        {"bytes<2048", false},  {"bytes<=2048", true},     {"bytes==2048", true},
        {"bytes!=2048", false}, {"wait>49ms", true},       {"wait>0.05s", false},
        {"rate>2MB/s", true},   {"latency.p50!=1", false}, {"bytes>+1KiB", false},
        {"bytes>+1023", true},  {"bytes>99%", true},       {"bytes>+100%", false},
        {"bytes<-1%", false},   {"wait>+1000%", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        texsim_error error;
        texsim_limit_result result;
        assert_ok(judge(cases[i].condition, &result, &error), &error);
        if (result.missed != cases[i].is_true)
            fail_msg("%s", result.text);
    }
}

TEST(a_wrong_condition_says_why)
{
    static const char *const cases[][2] = {
        {"bytes", "in quotes"},           {">1", "not a condition"},
        {"bytes=1", "not a condition"},   {"bytes>2 gigs", "not a condition"},
        {"peak_byte>1", "such as bytes"}, {"wait>1MiB", "does not suit wait"},
        {"bytes>5ms", "does not suit"},   {"rate>+1%", "no figure 'rate'"},
    };
    texsim_error error;
    texsim_limit_result result;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(judge(cases[i][0], &result, &error), &error, cases[i][1]);
    assert_refused(texsim_limit_check_form("bytes>+5%", false, &error), &error,
                   "needs texsim diff");
}

static texsim_limit_result judged(const char *condition, double mips, double stand_ins)
{
    texsim_error error;
    texsim_limit_result result;
    const texsim_figure figures[] = {{"mips_short.mean", TEXSIM_UNIT_RATIO, mips},
                                     {"mips_short.max", TEXSIM_UNIT_RATIO, 10 * mips},
                                     {"visible_switches", TEXSIM_UNIT_COUNT, mips},
                                     {"longest_settle_seconds", TEXSIM_UNIT_SECONDS, NAN},
                                     {"load_latency.p95", TEXSIM_UNIT_SECONDS, NAN},
                                     {"peak_resident_bytes", TEXSIM_UNIT_BYTES, 100},
                                     {"incomplete.stand_ins", TEXSIM_UNIT_COUNT, stand_ins}};
    const texsim_figure unmeasured = {"mips_short.mean", TEXSIM_UNIT_RATIO, NAN};
    assert_ok(texsim_limit_judge(condition, (texsim_figures){figures, COUNT_OF(figures)},
                                 &(texsim_figures){&unmeasured, 1}, &result, &error),
              &error);
    return result;
}

TEST(a_measure_alone_means_its_mean)
{
    assert_false(judged("mips_short>0.1", 0.05, 0).missed);
    assert_true(judged("mips_short>0.1", 0.2, 0).missed);
    assert_true(judged("mips_short.max>0.1", 0.05, 0).missed);
}

TEST(what_was_not_measured_never_reads_as_a_pass)
{
    static const char *const conditions[] = {"mips_short>0.1", "mips_short.max<9",
                                             "visible_switches>0", "longest_settle_seconds>2s"};
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        assert_true(judged(conditions[i], NAN, 0).missed);
    texsim_limit_result result = judged("mips_short>+0", 0, 0);
    assert_true(result.missed);
    assert_contains(result.text, "not measured in the first run");
    result = judged("load_latency.p95>1ms", 0, 0);
    assert_true(!result.missed && result.is_uncertain);
}

TEST(memory_of_an_incomplete_scene_is_at_least)
{
    assert_false(judged("peak_resident_bytes>200", 0, 0).is_uncertain);
    texsim_limit_result result = judged("peak_resident_bytes>200", 0, 1);
    assert_true(!result.missed && result.is_uncertain);
    assert_contains(result.text, "it is at least 100 B");
    result = judged("peak_resident_bytes>50", 0, 1);
    assert_true(result.missed && !result.is_uncertain);
}

/* The figure is 100, in a run that has one more figure. */
static texsim_limit_result judged_beside(const char *name, const char *other, double value)
{
    texsim_error error;
    texsim_limit_result result;
    const texsim_figure figures[] = {{name, TEXSIM_UNIT_BYTES, 100},
                                     {other, TEXSIM_UNIT_COUNT, value}};
    assert_ok(texsim_limit_judge(test_text("%s>200", name),
                                 (texsim_figures){figures, COUNT_OF(figures)}, NULL, &result,
                                 &error),
              &error);
    return result;
}

TEST(files_larger_than_the_scene_says_fail_a_limit_that_they_could_pass)
{
    assert_false(judged_beside("peak_resident_bytes", "measured.uncounted_bytes", 100).missed);
    texsim_limit_result result =
        judged_beside("peak_resident_bytes", "measured.uncounted_bytes", 101);
    assert_true(result.missed);
    assert_contains(result.text, "it is 100 B, but files are 101 B larger than the scene says");
}

TEST(a_figure_that_covers_too_little_gets_a_warning)
{
    static const char *const cases[][3] = {
        {"visible_switches", "slots", "slots have no size"},
        {"blurry_instance_seconds", "ka_below_1_seconds", "ask for less"},
        {"longest_settle_seconds", "refusals", "refused forms"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(judged_beside(cases[i][0], cases[i][1], 0).is_uncertain);
        texsim_limit_result result = judged_beside(cases[i][0], cases[i][1], 1);
        assert_true(!result.missed && result.is_uncertain);
        assert_contains(result.text, cases[i][2]);
    }
    assert_true(judged("mips_short>0.1", 0, 1).is_uncertain);
    assert_contains(judged_beside("peak_resident_bytes", "assets_met", 0).text, "used no texture");
    assert_false(judged_beside("peak_resident_bytes", "assets_met", 1).is_uncertain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conditions_are_judged_at_their_boundaries),
        cmocka_unit_test(a_wrong_condition_says_why),
        cmocka_unit_test(a_measure_alone_means_its_mean),
        cmocka_unit_test(what_was_not_measured_never_reads_as_a_pass),
        cmocka_unit_test(memory_of_an_incomplete_scene_is_at_least),
        cmocka_unit_test(files_larger_than_the_scene_says_fail_a_limit_that_they_could_pass),
        cmocka_unit_test(a_figure_that_covers_too_little_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
