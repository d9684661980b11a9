#include "report/timeline.h"

#include "support/test.h"

#include <math.h>

static const char *const columns[] = {"own"};
static const texsim_policy policy = {.columns = columns, .column_count = 1};

static timeline timeline_until(double end)
{
    const texsim_trace_row rows[] = {{.time = 0}, {.time = end}};
    return timeline_over(&(texsim_trace){.rows = rows, .row_count = 2});
}

static void add(timeline *t, texsim_frame_record record)
{
    const double none = NAN;
    texsim_error error;
    record.columns = record.columns ? record.columns : &none;
    assert_ok(timeline_add_frame(t, &policy, &record, &error), &error);
}

TEST(a_short_replay_has_a_moment_for_each_frame)
{
    timeline t = timeline_until(100);
    for (uint32_t frame = 0; frame <= 6000; frame++) {
        assert_int_equal(timeline_next_moment(&t, frame / 60.0), frame);
        add(&t, (texsim_frame_record){frame, {.time = frame / 60.0}, .drawn_full = frame});
    }
    assert_int_equal(timeline_find(&t, 50), 3000);
    assert_near(timeline_extent(&t, 3000, SERIES_DRAWN_FULL).high, 3000, 0);
    timeline_free(&t);
}

TEST(an_hour_keeps_a_peak_and_a_dip_of_one_frame)
{
    timeline t = timeline_until(3600);
    for (uint32_t frame = 0; frame <= 216000; frame++) {
        uint64_t bytes = frame == 123457 ? 9000 : frame == 54321 ? 3 : 500;
        add(&t, (texsim_frame_record){frame, {.time = frame / 60.0}, .resident_bytes = bytes});
    }
    assert_int_equal(t.moments.count, TIMELINE_MOMENTS);
    extent at_peak = timeline_extent(&t, timeline_find(&t, 123457 / 60.0), SERIES_RESIDENT_BYTES);
    assert_near(at_peak.low, 500, 0);
    assert_near(at_peak.high, 9000, 0);
    assert_near(timeline_range(&t, SERIES_RESIDENT_BYTES).low, 3, 0);
    timeline_free(&t);
}

TEST(without_a_trace_moments_double_and_keep_every_peak)
{
    const texsim_event cut = {.kind = TEXSIM_EVENT_CUT};
    timeline t = timeline_over(NULL);
    for (uint32_t frame = 0; frame < 40000; frame++) {
        add(&t, (texsim_frame_record){frame,
                                      {.time = 5 + frame, .events = &cut, frame == 1001},
                                      .resident_bytes = frame == 1001 ? 9000 : 500});
        if (timeline_is_full(&t))
            timeline_join_pairs(&t);
    }
    assert_int_equal(t.moments.count, 40000 / 8);
    assert_near(t.start, 5, 0);
    assert_near(t.end, 40004, 0);
    for (size_t i = 0; i < t.moments.count; i++) {
        assert_near(t.moments.items[i].start, 5 + 8 * (double)i, 0);
        assert_near(t.moments.items[i].end, 12 + 8 * (double)i, 0);
        assert_near(timeline_extent(&t, i, SERIES_RESIDENT_BYTES).high, i == 125 ? 9000 : 500, 0);
        assert_int_equal(t.moments.items[i].marks, i == 125 ? MARK_CUT | MARK_JUMP : 0);
    }
    timeline_free(&t);
}

TEST(rates_are_over_the_window)
{
    timeline t = timeline_until(10);
    timeline_set_window(&t, 0.25);
    for (uint32_t frame = 0; frame <= 600; frame++)
        add(&t, (texsim_frame_record){
                    frame, {.time = frame / 60.0}, .read_bytes = frame % 30 ? 0 : 100});
    assert_near(timeline_range(&t, SERIES_READ_RATE).high, 400, 0);
    assert_near(timeline_extent(&t, 20, SERIES_READ_RATE).high, 0, 0);
    timeline_free(&t);
}

TEST(frames_past_the_trace_join_the_last_moment)
{
    timeline t = timeline_until(1);
    for (uint32_t frame = 0; frame < 50; frame++)
        add(&t, (texsim_frame_record){frame, {.time = frame}, .ka = 1});
    assert_int_equal(t.moments.count, 2);
    timeline_free(&t);
}

TEST(a_rate_covers_a_second_or_the_whole_of_a_longer_frame)
{
    const double times[] = {0, 0.5, 1, 1.5, 5.5}, rates[] = {100, 200, 200, 200, 25};
    timeline t = timeline_until(10);
    for (uint32_t i = 0; i < COUNT_OF(times); i++) {
        add(&t, (texsim_frame_record){i, {.time = times[i]}, .read_bytes = 100});
        assert_near(timeline_extent(&t, i, SERIES_READ_RATE).high, rates[i], 0);
    }
    timeline_free(&t);
}

TEST(marks_follow_the_events_and_the_balancer)
{
    const texsim_event open = {.kind = TEXSIM_EVENT_MENU_OPEN}, cut = {.kind = TEXSIM_EVENT_CUT};
    const texsim_event close = {.kind = TEXSIM_EVENT_MENU_CLOSE};
    timeline t = timeline_until(10);
    add(&t, (texsim_frame_record){0, {.time = 0, .events = &open, 1}, .ka = 1});
    add(&t, (texsim_frame_record){1, {.time = 1, .events = &cut, 1}, .ka = 1});
    add(&t, (texsim_frame_record){2, {.time = 2, .events = &close, 1}, true, .ka = 1});
    add(&t, (texsim_frame_record){3, {.time = 3}, .ka = 0.5});
    assert_int_equal(t.moments.items[0].marks, MARK_MENU);
    assert_int_equal(t.moments.items[1].marks, MARK_MENU | MARK_CUT | MARK_JUMP);
    assert_int_equal(t.moments.items[2].marks, MARK_MAP_LOAD);
    assert_int_equal(t.moments.items[3].marks, MARK_PRESSURE);
    timeline_free(&t);
}

TEST(a_policy_column_may_be_empty_in_some_frames)
{
    const double value = 7;
    timeline t = timeline_until(10);
    add(&t, (texsim_frame_record){0, {.time = 0}, .ka = 1});
    add(&t, (texsim_frame_record){1, {.time = 1}, .columns = &value});
    assert_string_equal(t.columns[0], "own");
    assert_true(isnan(timeline_extent(&t, 0, SERIES_POLICY).high));
    assert_near(timeline_range(&t, SERIES_POLICY).low, 7, 0);
    timeline_free(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_replay_has_a_moment_for_each_frame),
        cmocka_unit_test(an_hour_keeps_a_peak_and_a_dip_of_one_frame),
        cmocka_unit_test(without_a_trace_moments_double_and_keep_every_peak),
        cmocka_unit_test(rates_are_over_the_window),
        cmocka_unit_test(frames_past_the_trace_join_the_last_moment),
        cmocka_unit_test(a_rate_covers_a_second_or_the_whole_of_a_longer_frame),
        cmocka_unit_test(marks_follow_the_events_and_the_balancer),
        cmocka_unit_test(a_policy_column_may_be_empty_in_some_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
