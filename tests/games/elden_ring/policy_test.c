/* Elden Ring's switch, at each boundary of its rule. */
#include "support/files.h"
#include "support/stage.h"
#include "support/test.h"

#include <math.h>

static stage *one_instance(double border, double play, double scale)
{
    stage *s = stage_open("elden-ring");
    STAGE_INSTANCE(s, 0, stage_row(s, border, play, scale, INFINITY),
                   stage_asset(s, 10, 100, TEXSIM_PIN_NONE));
    return s;
}

static texsim_level level_after(stage *s, double time, double distance, const char *events)
{
    stage_step(s, time, distance, events);
    return stage_level(s, 0);
}

TEST(turns_full_strictly_below_and_low_from_its_threshold)
{
    stage *s = one_instance(40, 5, 2);
    assert_int_equal(level_after(s, 0, 70, NULL), TEXSIM_LOW);
    assert_int_equal(level_after(s, 1, nextafter(70, 0), NULL), TEXSIM_FULL);
    assert_int_equal(level_after(s, 2, nextafter(90, 0), NULL), TEXSIM_FULL);
    assert_int_equal(level_after(s, 3, 90, NULL), TEXSIM_LOW);
    assert_int_equal(level_after(s, 4, 80, NULL), TEXSIM_LOW);
    assert_int_equal(s->switch_count, 2);
    assert_int_equal(s->switches[0].frame, 1);
    assert_int_equal(s->switches[0].asset, TEXSIM_NONE);
}

TEST(the_field_of_view_scales_the_distance)
{
    /* tan(45) / tan(21.5) = 2.53865, so the border of 100 is reached at 39.391 m. */
    stage *s = one_instance(100, 0, 1);
    s->camera.fov_y = 90;
    assert_int_equal(level_after(s, 0, 39.40, NULL), TEXSIM_LOW);
    assert_int_equal(level_after(s, 1, 39.39, NULL), TEXSIM_FULL);

    s = one_instance(100, 0, 1);
    stage_set(s, "fov", "90");
    assert_int_equal(level_after(s, 0, 39.40, NULL), TEXSIM_LOW);
}

TEST(border_scale_multiplies_both_thresholds)
{
    stage *s = one_instance(40, 5, 1);
    stage_set(s, "border-scale", "2");
    assert_int_equal(level_after(s, 0, 69.9, NULL), TEXSIM_FULL);
    assert_int_equal(level_after(s, 1, 89.9, NULL), TEXSIM_FULL);
    assert_int_equal(level_after(s, 2, 90, NULL), TEXSIM_LOW);
}

TEST(each_pressure_step_has_its_ka)
{
    const double ka[] = {1, 0.5, 0.25, 0.1, 0};
    for (int step = 0; step <= TEXSIM_MAX_PRESSURE; step++) {
        stage *s = one_instance(90, 10, 1);
        assert_int_equal(level_after(s, 0, 0, NULL), TEXSIM_FULL);
        const char *event = test_text("pressure=%d", step);
        assert_int_equal(level_after(s, 1, nextafter(100 * ka[step], 0), event),
                         step < 4 ? TEXSIM_FULL : TEXSIM_LOW);
        assert_true(texsim_sim_counters(s->sim)->ka == ka[step]);
        assert_int_equal(level_after(s, 2, 100 * ka[step], NULL), TEXSIM_LOW);
        assert_int_equal(level_after(s, 3, 80 * ka[step], NULL), TEXSIM_LOW);
        assert_int_equal(level_after(s, 4, nextafter(80 * ka[step], 0), NULL),
                         step < 4 ? TEXSIM_FULL : TEXSIM_LOW);
    }
}

TEST(the_ramp_is_0_on_its_first_frame_and_ka_on_its_last)
{
    stage *s = one_instance(40, 10, 1);
    stage_set(s, "start", "cold");
    stage_set(s, "pressure", "1");
    assert_true(stage_step(s, 10, -1, NULL)->kb == 0);
    assert_int_equal(stage_level(s, 0), TEXSIM_LOW); /* even inside the box: 0 < 0 is false */
    assert_true(stage_step(s, 11.5, 7.5, NULL)->kb == 0.25);
    assert_int_equal(stage_level(s, 0), TEXSIM_LOW);
    assert_true(stage_step(s, 12.99, 14.99, NULL)->kb < 0.5);
    assert_int_equal(stage_level(s, 0), TEXSIM_LOW);
    assert_true(stage_step(s, 13, 14.99, NULL)->kb == 0.5);
    assert_int_equal(stage_level(s, 0), TEXSIM_FULL);
    assert_true(stage_step(s, 99, 14.99, NULL)->kb == 0.5);
}

TEST(the_ramp_starts_at_the_time_of_its_row)
{
    stage *s = one_instance(40, 10, 1);
    stage_path(s, 0, 50, "load_begin");
    stage_path(s, 0.25, 15, "load_end");
    stage_path(s, 5, 15, NULL);
    stage_set(s, "fps", "1");
    /* kB * 30 m passes 15 m at 1.75 s, so on the frame at 2 s; from the frame at 1 s it would be 3.
     */
    stage_set(s, "to", "2");
    assert_int_equal(stage_finish(s)->switches, 1);
}

TEST(a_load_and_the_menu_must_both_have_ended)
{
    stage *s = one_instance(40, 5, 1);
    assert_int_equal(level_after(s, 0, 1, NULL), TEXSIM_FULL);
    assert_int_equal(level_after(s, 1, 1, "menu_open"), TEXSIM_LOW);
    assert_int_equal(level_after(s, 2, 1, "load_begin"), TEXSIM_LOW);
    assert_true(stage_step(s, 3, 1, "menu_close")->kb == 0);
    assert_true(stage_step(s, 10, 1, "load_end")->kb == 0);
    assert_true(stage_step(s, 11.5, 1, "load_end menu_close")->kb == 0.5);
    assert_int_equal(stage_level(s, 0), TEXSIM_FULL);
    assert_true(summary_assumes(stage_finish(s), "gate"));
}

TEST(a_load_within_one_frame_still_resets_the_levels)
{
    stage *s = one_instance(40, 5, 1);
    assert_int_equal(level_after(s, 0, 30, NULL), TEXSIM_FULL);
    assert_int_equal(level_after(s, 1, 30, "load_begin load_end"), TEXSIM_LOW);
}

TEST(without_a_border_it_never_switches)
{
    for (int has_row = 0; has_row < 2; has_row++) {
        for (int full = 0; full < 2; full++) {
            stage *s = stage_open("elden-ring");
            STAGE_INSTANCE(s, 0, has_row ? stage_row(s, 0, 5, 1, INFINITY) : TEXSIM_NONE,
                           TEXSIM_NONE);
            stage_set(s, "unswitched", full ? "full" : "low");
            texsim_level level = full ? TEXSIM_FULL : TEXSIM_LOW;
            assert_int_equal(level_after(s, 0, -1, NULL), level);
            assert_int_equal(level_after(s, 1, 5000, "load_begin pressure=4"), level);
            assert_true(summary_assumes(stage_finish(s), "unswitched"));
        }
    }
}

TEST(a_play_beyond_the_border_never_turns_full)
{
    assert_int_equal(level_after(one_instance(5, 8, 1), 0, -1, NULL), TEXSIM_LOW);
    assert_int_equal(level_after(one_instance(5, 5, 1), 0, -1, NULL), TEXSIM_LOW);
    assert_int_equal(level_after(one_instance(5, 4.999, 1), 0, -1, NULL), TEXSIM_FULL);
}

static stage *row_of_houses(const char *residency)
{
    stage *s = stage_open("elden-ring");
    uint32_t row = stage_row(s, 100, 2, 1, INFINITY);
    for (int i = 1; i <= 9; i++)
        STAGE_INSTANCE(s, -10 * i, row, stage_asset(s, 1, 100, TEXSIM_PIN_NONE));
    stage_set(s, "residency", residency);
    stage_set(s, "budget", "350");
    return s;
}

TEST(the_balancer_finds_a_step_and_stays_on_it)
{
    stage *s = row_of_houses("on-demand");
    for (int frame = 0; frame < 600; frame++) {
        const texsim_frame_record *counters = stage_step(s, frame / 10.0, 0, NULL);
        if (frame >= 2)
            assert_true(counters->ka == 0.25 && counters->wanted_bytes == 209);
    }
    /* With the houses far behind there is room, and it comes down a step at a time. */
    assert_true(stage_step(s, 61, 500, NULL)->ka == 0.25);
    assert_true(stage_step(s, 62, 500, NULL)->ka == 0.5);
    assert_true(stage_step(s, 66, 500, NULL)->ka == 0.5);
    assert_true(stage_step(s, 67, 500, NULL)->ka == 1);
    assert_true(summary_assumes(stage_finish(s), "balancer"));
}

TEST(there_is_no_balancer_with_a_step_given_or_with_both_forms)
{
    stage *s = row_of_houses("on-demand");
    stage_path(s, 0, 0, NULL);
    stage_path(s, 5, 0, "pressure=0");
    assert_int_equal(stage_finish(s)->switches, 9);
    assert_false(summary_assumes(s->summary, "balancer"));

    s = row_of_houses("both");
    stage_step(s, 0, 0, NULL);
    assert_true(stage_step(s, 1, 0, NULL)->ka == 1);
    assert_int_equal(stage_finish(s)->peak_over_budget_bytes, 909 - 350);
    assert_contains(s->summary->notes[0], "exceed the budget");
    assert_contains(s->summary->notes[1], "pressure frees nothing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_full_strictly_below_and_low_from_its_threshold),
        cmocka_unit_test(the_field_of_view_scales_the_distance),
        cmocka_unit_test(border_scale_multiplies_both_thresholds),
        cmocka_unit_test(each_pressure_step_has_its_ka),
        cmocka_unit_test(the_ramp_is_0_on_its_first_frame_and_ka_on_its_last),
        cmocka_unit_test(the_ramp_starts_at_the_time_of_its_row),
        cmocka_unit_test(a_load_and_the_menu_must_both_have_ended),
        cmocka_unit_test(a_load_within_one_frame_still_resets_the_levels),
        cmocka_unit_test(without_a_border_it_never_switches),
        cmocka_unit_test(a_play_beyond_the_border_never_turns_full),
        cmocka_unit_test(the_balancer_finds_a_step_and_stays_on_it),
        cmocka_unit_test(there_is_no_balancer_with_a_step_given_or_with_both_forms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
