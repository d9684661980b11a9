/* The table of options. */
#include "support/test.h"
#include "texsim/options.h"

#include <math.h>

TEST(every_default_is_shown_as_it_would_be_typed)
{
    texsim_error error;
    texsim_options defaults = texsim_options_default();
    texsim_options retyped = {0};
    for (size_t i = 0; i < texsim_option_count(); i++)
        assert_ok(texsim_options_set(&retyped, texsim_option_at(i)->name,
                                     texsim_options_get(&defaults, i).text, &error),
                  &error);
    for (size_t i = 0; i < texsim_option_count(); i++)
        assert_string_equal(texsim_options_get(&retyped, i).text,
                            texsim_options_get(&defaults, i).text);
    assert_true(retyped.budget == TEXSIM_NO_BUDGET && retyped.pressure == TEXSIM_PRESSURE_AUTO);
    assert_ok(texsim_options_check(&retyped, &error), &error);
}

TEST(values_reach_their_fields)
{
    texsim_error error;
    texsim_options o = texsim_options_default();
    assert_ok(texsim_options_set(&o, "budget", "1.5GiB", &error) &&
                  texsim_options_set(&o, "screen_height", "720", &error) &&
                  texsim_options_set(&o, "residency", "On-Demand", &error) &&
                  texsim_options_set(&o, "fps", "trace", &error),
              &error);
    assert_int_equal(o.budget, 1610612736);
    assert_int_equal(o.screen_height, 720);
    assert_int_equal(o.residency, TEXSIM_RESIDENCY_ON_DEMAND);
    assert_true(o.fps == 0);
    assert_true(texsim_options_get(&o, texsim_option_find("budget")).number == 1610612736);
    assert_true(isnan(texsim_options_get(&o, texsim_option_find("fps")).number));
}

TEST(a_wrong_name_or_value_gets_the_valid_ones)
{
    static const char *const cases[][3] = {
        {"clock", "wall", "one of model|live"},
        {"budget", "512M", "512MiB or 2GB, or none"},
        {"budget", "-1", "a size"},
        {"fps", "0", "from 0.001 to 100000, or trace"},
        {"fps", "nan", "a number"},
        {"pressure", "5", "whole number from 0 to 4"},
        {"threads", "1.5", "whole number"},
        {"linger", "2,5", "a number from 0"},
        {"lingr", "1", "budget, linger, clock"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        texsim_error error;
        texsim_options o = texsim_options_default();
        assert_refused(texsim_options_set(&o, cases[i][0], cases[i][1], &error), &error,
                       cases[i][2]);
    }
}

TEST(fields_set_directly_are_checked_too)
{
    texsim_error error;
    texsim_options o = texsim_options_default();
    o.pressure = 9;
    assert_refused(texsim_options_check(&o, &error), &error, "--pressure cannot be '9'");
    o = texsim_options_default();
    o.from = 2;
    o.to = 1;
    assert_refused(texsim_options_check(&o, &error), &error, "--from 2 is after --to 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_default_is_shown_as_it_would_be_typed),
        cmocka_unit_test(values_reach_their_fields),
        cmocka_unit_test(a_wrong_name_or_value_gets_the_valid_ones),
        cmocka_unit_test(fields_set_directly_are_checked_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
