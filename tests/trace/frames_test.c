/* Sampling a trace into frames. */
#include "base/bytes.h"
#include "base/number.h"
#include "support/files.h"
#include "support/test.h"
#include "texsim/trace.h"

static texsim_trace *load(const char *rows)
{
    texsim_error error;
    const char *path = scratch_write_text("t.csv", test_text("y,z,time,x,fov_y,event\n%s", rows));
    texsim_trace *trace = texsim_trace_load(path, NULL, &error);
    assert_ok(trace, &error);
    return trace;
}

/* Each frame as its x, then "/fov" unless that is 43, then "+event" for each. */
static const char *frames_of(const char *rows, double fps)
{
    texsim_error error;
    texsim_trace *trace = load(rows);
    texsim_frames *frames = texsim_frames_create(trace, fps, &error);
    assert_ok(frames, &error);
    buffer out = {0};
    uint64_t count = 0;
    for (texsim_frame frame; texsim_frames_next(frames, &frame); count++) {
        double time = fps > 0 ? trace->rows[0].time + (double)count / fps : trace->rows[count].time;
        assert_near(frame.time, time, 0);
        buffer_printf(&out, "%s%s", count ? " " : "",
                      number_format_rounded(frame.camera.position.x, 9).text);
        if (frame.camera.fov_y != TEXSIM_REFERENCE_FOV)
            buffer_printf(&out, "/%s", number_format(frame.camera.fov_y).text);
        for (size_t i = 0; i < frame.event_count; i++)
            buffer_printf(&out, "+%s", texsim_event_name(frame.events[i].kind));
    }
    assert_int_equal(count, texsim_frames_count(frames));
    const char *text = test_text("%.*s", (int)out.size, (char *)out.data);
    buffer_free(&out);
    texsim_frames_free(frames);
    texsim_trace_free(trace);
    return text;
}

#define ROW(cells) "0,0," cells "\n"

TEST(interpolates_up_to_the_last_row)
{
    assert_string_equal(frames_of(ROW("5,0") ROW("6,4,47") ROW("6.6,4"), 2), "0 2/45 4/47 4/47");
    assert_string_equal(frames_of(ROW("5,7"), 60), "7");
}

TEST(times_within_a_microsecond_are_equal)
{
    assert_string_equal(frames_of(ROW("0,0") ROW("0.9999995,9"), 1), "0 9");
    assert_string_equal(frames_of(ROW("0,0") ROW("0.999998,9"), 1), "0");
    assert_string_equal(frames_of(ROW("0,0") ROW("1.0000005,9,,cut") ROW("2,0"), 1), "0 9+cut 0");
    assert_string_equal(frames_of(ROW("0,0") ROW("1.000002,9,,cut") ROW("2,9"), 1), "0 0 9+cut");
}

TEST(the_last_of_equal_rows_gives_the_camera)
{
    assert_string_equal(
        frames_of(ROW("0,0") ROW("1,2,,menu_open") ROW("0.9999999,8,,cut") ROW("2,6"), 2),
        "0 1 8+menu_open+cut 7 6");
}

TEST(a_cut_holds_and_then_jumps)
{
    assert_string_equal(frames_of(ROW("0,0") ROW("1.25,9,,cut") ROW("2.25,13"), 2),
                        "0 0 0 10+cut 12");
}

TEST(during_a_load_the_camera_is_at_its_end)
{
    const char *rows = ROW("0,0") ROW("1,3,,load_begin") ROW("2,5,99,pressure=1 load_begin")
        ROW("3,70,50,load_end") ROW("4,72");
    assert_string_equal(
        frames_of(rows, 2),
        "0 0 70/50+load_begin 70/50 70/50+pressure+load_begin 70/50 70/50+load_end 71/50 72/50");
    assert_string_equal(frames_of(ROW("0,0") ROW("1,3,,load_begin") ROW("2,5"), 1),
                        "0 3+load_begin 3");
    assert_string_equal(frames_of(ROW("0,0") ROW("1,2,,load_end"), 2), "0 1 2+load_end");
    assert_string_equal(
        frames_of(ROW("0,0,,load_begin") ROW("1,1,,load_end load_begin") ROW("2,2,,load_end"), 1),
        "1+load_begin 2+load_end+load_begin 2+load_end");
}

TEST(with_fps_trace_each_row_is_a_frame_with_its_own_events)
{
    const char *rows =
        ROW("0,0") ROW("1,1") ROW("1,2,,cut") ROW("7,3,,load_begin") ROW("9,4,,load_end");
    assert_string_equal(frames_of(rows, TEXSIM_FPS_TRACE), "0 1 2+cut 4+load_begin 4+load_end");
}

TEST(refuses_what_it_cannot_sample)
{
    texsim_error error;
    texsim_trace *trace = load(ROW("0,0") ROW("1e9,0"));
    assert_refused(texsim_frames_create(trace, 60, &error), &error,
                   "past the limit of 250,000,000 frames");
    assert_int_equal(error.code, TEXSIM_ERROR_LIMIT);
    assert_refused(texsim_frames_create(trace, -1, &error), &error, "must be above 0");
    texsim_trace_free(trace);

    trace = texsim_trace_create(&error);
    assert_ok(trace, &error);
    assert_refused(texsim_frames_create(trace, 60, &error), &error, "has no rows");
    assert_refused(texsim_trace_add_event(trace, TEXSIM_EVENT_CUT, 0, &error), &error,
                   "needs a row");
    assert_ok(texsim_trace_add_row(trace, 0, (texsim_camera){.fov_y = 1}, &error), &error);
    assert_refused(texsim_trace_add_event(trace, TEXSIM_EVENT_PRESSURE, 5, &error), &error,
                   "0 to 4");
    texsim_trace_free(trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interpolates_up_to_the_last_row),
        cmocka_unit_test(times_within_a_microsecond_are_equal),
        cmocka_unit_test(the_last_of_equal_rows_gives_the_camera),
        cmocka_unit_test(a_cut_holds_and_then_jumps),
        cmocka_unit_test(during_a_load_the_camera_is_at_its_end),
        cmocka_unit_test(with_fps_trace_each_row_is_a_frame_with_its_own_events),
        cmocka_unit_test(refuses_what_it_cannot_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
