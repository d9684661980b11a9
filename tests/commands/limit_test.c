/* The conditions of --fail-if. */
#include "base/array.h"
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
        {"bytes", "in quotes"},
        {">1", "not a condition"},
        {"bytes=1", "not a condition"},
        {"bytes>2 gigs", "not a condition"},
        {"byte>1", "there are bytes, wait"},
        {"wait>1MiB", "does not suit wait"},
        {"bytes>5ms", "does not suit"},
        {"rate>+1%", "no figure 'rate'"},
    };
    texsim_error error;
    texsim_limit_result result;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(judge(cases[i][0], &result, &error), &error, cases[i][1]);
    assert_refused(texsim_limit_check_form("bytes>+5%", false, &error), &error,
                   "needs texsim diff");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conditions_are_judged_at_their_boundaries),
        cmocka_unit_test(a_wrong_condition_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
