/* Sunset Overdrive's rule for HD streams. */
#include "support/stage.h"
#include "support/test.h"
#include "support/warnings.h"

#include <math.h>

/* 1080 * 2 m / (2 * tan(21.5) * 256) */
#define T 10.7099208

TEST(hd_is_wanted_below_t_and_kept_to_a_tenth_beyond)
{
    stage *s = stage_open("sunset-overdrive");
    STAGE_INSTANCE(s, 0, TEXSIM_NONE, stage_asset(s, 10, 100, TEXSIM_PIN_NONE));
    assert_int_equal(stage_step(s, 0, 20, NULL)->resident_bytes, 10);
    texsim_thresholds limits = texsim_sim_use(s->sim, 0, 0).thresholds;
    assert_near(limits.enter, T, 1e-6);
    assert_true(limits.leave == 1.1 * limits.enter);

    assert_int_equal(stage_step(s, 1, limits.enter, NULL)->wanted_full, 0);
    assert_int_equal(stage_step(s, 2, nextafter(limits.enter, 0), NULL)->resident_bytes, 110);
    assert_int_equal(
        stage_step(s, 3, nextafter(limits.leave, 0), "load_begin pressure=4")->wanted_full, 1);
    assert_int_equal(stage_step(s, 4, limits.leave, NULL)->wanted_full, 0);
}

TEST(each_pair_has_its_own_level_from_its_largest_span)
{
    texsim_error error;
    stage *s = stage_open("sunset-overdrive");
    uint32_t wall = stage_asset(s, 10, 100, TEXSIM_PIN_NONE);
    uint32_t sign = stage_asset(s, 10, 100, TEXSIM_PIN_NONE);
    uint32_t sd_only = stage_asset(s, 10, 0, TEXSIM_PIN_NONE);
    texsim_slot slots[] = {
        {sign, .span = 1}, {wall, .span = 1}, {wall, .span = 8}, {sd_only, .span = 99}};
    texsim_instance shop = {"shop", 0, TEXSIM_NONE, {{-2, -1, -1}, {0, 1, 1}}, {0, 0, 0}, INFINITY};
    assert_ok(texsim_scene_add_model(s->scene, &(texsim_model){"shop", slots, 4}, &error), &error);
    assert_ok(texsim_scene_add_instance(s->scene, &shop, &error), &error);
    stage_set(s, "screen-height", "2160");

    const texsim_frame_record *counters = stage_step(s, 0, 8 * T - 0.01, NULL);
    assert_int_equal(counters->full_slots, 2);
    assert_int_equal(counters->low_slots, 2);
    assert_int_equal(counters->drawn_full, 1);
    stage_step(s, 1, T - 0.01, NULL);
    stage_step(s, 2, 500, NULL);
    const uint32_t order[] = {wall, sign, wall, sign};
    assert_int_equal(s->switch_count, 4);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(s->switches[i].asset, order[i]);
}

TEST(a_pinned_pair_still_has_a_level)
{
    stage *s = stage_open("sunset-overdrive");
    STAGE_INSTANCE(s, 0, TEXSIM_NONE, stage_asset(s, 10, 100, TEXSIM_PIN_LOW));
    const texsim_frame_record *counters = stage_step(s, 0, 1, NULL);
    assert_int_equal(s->switch_count, 1);
    assert_int_equal(counters->resident_bytes, 10);
    assert_int_equal(counters->low_slots, 1);
}

TEST(an_option_of_another_game_gets_a_warning)
{
    warning_log log;
    stage *s = stage_open("sunset-overdrive");
    STAGE_INSTANCE(s, 0, TEXSIM_NONE, stage_asset(s, 10, 100, TEXSIM_PIN_NONE));
    s->monitor = warning_log_start(&log);
    stage_set(s, "residency", "both");
    assert_int_equal(stage_step(s, 0, 99, NULL)->resident_bytes, 10);
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "--residency is an option of elden-ring");
    stage_finish(s);
}

TEST(a_speed_without_the_live_clock_gets_a_warning)
{
    warning_log log;
    stage *s = stage_open("sunset-overdrive");
    s->monitor = warning_log_start(&log);
    stage_set(s, "speed", "10");
    stage_step(s, 0, 0, NULL);
    assert_contains(log.text, "--speed does nothing without --clock live");
    stage_finish(s);
}

TEST(an_hd_stream_needs_a_low_width)
{
    texsim_error error;
    stage *s = stage_open("sunset-overdrive");
    texsim_asset asset = {"brick", .forms = {{true, .bytes = 100}, {true, .bytes = 10}}};
    assert_ok(texsim_scene_add_asset(s->scene, &asset, &error), &error);
    texsim_setup setup = stage_setup(s);
    assert_refused(texsim_sim_create(&setup, &error), &error,
                   "'brick' has an HD stream and no low_width");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hd_is_wanted_below_t_and_kept_to_a_tenth_beyond),
        cmocka_unit_test(each_pair_has_its_own_level_from_its_largest_span),
        cmocka_unit_test(a_pinned_pair_still_has_a_level),
        cmocka_unit_test(an_option_of_another_game_gets_a_warning),
        cmocka_unit_test(a_speed_without_the_live_clock_gets_a_warning),
        cmocka_unit_test(an_hd_stream_needs_a_low_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
