#include "draw/chart.h"

#include "base/array.h"
#include "base/limits.h"
#include "support/test.h"

#include <float.h>
#include <math.h>

/* A chart with the same axis both ways; only its geometry outlives the call. */
static chart chart_of(chart_axis axis)
{
    canvas c;
    texsim_error error;
    assert_ok(canvas_create(&c, 800, 400, &error), &error);
    chart ch = chart_begin(&c, c.clip, "title", axis, axis);
    canvas_free(&c);
    return ch;
}

TEST(an_axis_reaches_to_round_values)
{
    chart ch = chart_of((chart_axis){"ratio", TEXSIM_UNIT_RATIO, 0.13, 0.87, .exact = false});
    assert_near(ch.x.low, 0, 1e-12);
    assert_near(ch.x.high, 1, 1e-12);
}

TEST(bytes_are_round_in_their_own_unit)
{
    chart ch = chart_of((chart_axis){NULL, TEXSIM_UNIT_BYTES, 0, 437.0 * MIB, .exact = false});
    assert_near(ch.y.high, 500.0 * MIB, 0);
}

TEST(a_logarithmic_axis_gives_each_doubling_the_same_room)
{
    chart ch =
        chart_of((chart_axis){NULL, TEXSIM_UNIT_BYTES, 5.0 * MIB, 60.0 * MIB, .logarithmic = true});
    assert_near(ch.x.low, 4.0 * MIB, 0);
    assert_near(ch.x.high, 64.0 * MIB, 0);
    assert_near(chart_place(&ch, 16.0 * MIB, 1).x, (ch.plot.clip.left + ch.plot.clip.right) / 2,
                1e-9);
    assert_false(
        chart_of((chart_axis){NULL, TEXSIM_UNIT_BYTES, 0, 9, .logarithmic = true}).x.logarithmic);
}

TEST(an_exact_axis_spans_the_plot_and_may_run_backwards)
{
    chart ch = chart_of((chart_axis){"time", TEXSIM_UNIT_SECONDS, 3, 17, .exact = true});
    assert_near(chart_place(&ch, 3, 3).x, ch.plot.clip.left, 1e-9);
    assert_near(chart_place(&ch, 17, 17).y, ch.plot.clip.top, 1e-9);
    ch = chart_of((chart_axis){"time", TEXSIM_UNIT_SECONDS, 3, 17, true, .reversed = true});
    assert_near(chart_place(&ch, 3, 3).x, ch.plot.clip.right, 1e-9);
}

TEST(data_without_a_usable_range_still_gets_an_axis)
{
    const double ranges[][2] = {{0, 0},        {5, 5},           {2, 1},      {NAN, 1},
                                {0, INFINITY}, {1e12, 1e12 + 1}, {0, 1e-300}, {-DBL_MAX, DBL_MAX}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        chart ch = chart_of(
            (chart_axis){NULL, TEXSIM_UNIT_COUNT, ranges[i][0], ranges[i][1], .exact = false});
        assert_true(ch.x.low < ch.x.high);
        assert_true(isfinite(chart_place(&ch, ch.x.low, ch.y.high).y));
    }
}

TEST(a_point_on_an_axis_is_whole_and_one_beyond_it_is_left_out)
{
    canvas c;
    texsim_error error;
    assert_ok(canvas_create(&c, 800, 400, &error), &error);
    chart_axis axis = {NULL, TEXSIM_UNIT_RATIO, 0, 100, .exact = true};
    chart ch = chart_begin(&c, c.clip, "", axis, axis);
    chart_point(&ch, 100, 50, 6, COLOUR_BLUE);
    chart_point(&ch, 101, 20, 6, COLOUR_BLUE);
    canvas_point on = chart_place(&ch, 100, 50), beyond = chart_place(&ch, 101, 20);
    assert_int_equal(image_at(&c.picture, (uint32_t)on.x + 3, (uint32_t)on.y)->r, COLOUR_BLUE.r);
    assert_int_equal(image_at(&c.picture, (uint32_t)beyond.x, (uint32_t)beyond.y)->r, 255);
    canvas_free(&c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_axis_reaches_to_round_values),
        cmocka_unit_test(bytes_are_round_in_their_own_unit),
        cmocka_unit_test(a_logarithmic_axis_gives_each_doubling_the_same_room),
        cmocka_unit_test(an_exact_axis_spans_the_plot_and_may_run_backwards),
        cmocka_unit_test(data_without_a_usable_range_still_gets_an_axis),
        cmocka_unit_test(a_point_on_an_axis_is_whole_and_one_beyond_it_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
