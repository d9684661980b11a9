#include "texsim/report.h"

#include "base/limits.h"
#include "io/json.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/lane.h"
#include "support/test.h"

#include <string.h>

static void replay(lane *l)
{
    texsim_error error;
    assert_ok(lane_replay(l, NULL, &error), &error);
}

/* Replays the lane and frees it. */
static const char *text_of(lane l)
{
    texsim_error error;
    replay(&l);
    char *text = texsim_summary_text(l.summary, l.scene, &error);
    assert_ok(text, &error);
    const char *kept = test_text("%s", text);
    texsim_text_free(text);
    lane_free(&l);
    return kept;
}

static json_t *json_of(lane l)
{
    texsim_error error;
    replay(&l);
    char *text = texsim_summary_json(l.summary, l.scene, "texsim replay", &error);
    assert_ok(text, &error);
    json_t *json = json_parse(span_of_text(text), &error);
    assert_ok(json, &error);
    texsim_text_free(text);
    lane_free(&l);
    return json;
}

static void assert_member(const json_t *object, const char *key, const char *expected)
{
    char text[1024] = "";
    json_dumpb(json_object_get(object, key), text, sizeof text - 1, JSON_COMPACT | JSON_ENCODE_ANY);
    assert_string_equal(text, expected);
}

TEST(the_text_sets_each_peak_beside_its_limit)
{
    const char *text = text_of(lane_create());
    assert_contains(text, "2 assets, 2 instances; 13 frames from 0 s to 12 s; 4 switches\n");
    assert_contains(text, "Peak memory   2 MiB          1 MiB          1 MiB          none\n");
    assert_contains(text, "Read          1000 B        1 MiB         1 MiB         512 KiB/s     "
                          "512 KiB/s     1 MiB/s\n");
    assert_contains(text, "Decode        1.95 KiB      2 MiB         2 MiB         1 MiB/s       "
                          "1 MiB/s       8 MiB/s\n");
    assert_contains(text, "Blur          4 instance-seconds");
    assert_contains(text, "not all of the game's");
    assert_contains(text, "Assumed       activation, linger");
}

TEST(the_top_speeds_count_parallel_reads_and_the_copy)
{
    lane l = lane_create();
    l.options.device.reads_at_once = 2;
    l.options.device.copy_bytes_per_second = 12 * MIB;
    const char *text = text_of(l);
    assert_contains(text, " 2 MiB/s\nDecode ");
    assert_contains(text, " 6 MiB/s\nLargest burst");
}

TEST(the_largest_burst_stands_beside_the_peaks)
{
    lane l = lane_create();
    l.options.window = 4;
    const char *text = text_of(l);
    assert_contains(text, "1 MiB         128 KiB/s     128 KiB/s     1 MiB/s\n");
    assert_contains(
        text, "Largest burst Peaks are over 4 s. The most that one frame asked for is 512 KiB");
}

/* The lane asks for half of the top speed, whatever the access latency. */
TEST(the_device_is_judged_by_its_latency)
{
    assert_contains(text_of(lane_create()), "The device FELL BEHIND");
    lane quick = lane_create();
    quick.options.device = texsim_device_default();
    assert_contains(text_of(quick), "The device kept up");
    lane instant = lane_create();
    instant.options.device.instant = true;
    assert_null(strstr(text_of(instant), "The device"));
}

TEST(a_name_cannot_drive_the_terminal)
{
    const char *text = text_of(lane_create());
    assert_contains(text, "Worst pop-in  2 s from 4 s, on </script><b>near\\x1B[31m\n");
    assert_null(strchr(text, '\x1B'));
}

TEST(the_text_says_how_the_budget_fared)
{
    const struct {
        uint64_t budget;
        const char *verdict;
    } cases[] = {{8 * MIB, "8 MiB, met\n"},
                 {4096, "4 KiB, met by refusing 2 loads\n"},
                 {1500, "EXCEEDED by 500 B\n"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        lane l = lane_create();
        l.options.budget = cases[i].budget;
        l.options.pressure = 0;
        assert_contains(text_of(l), cases[i].verdict);
    }
}

TEST(many_cuts_are_counted_and_not_listed)
{
    texsim_error error;
    lane l = lane_create();
    for (int cut = 0; cut < 10; cut++)
        assert_ok(texsim_trace_add_row(l.trace, 20 + cut, l.trace->rows[0].camera, &error) &&
                      texsim_trace_add_event(l.trace, TEXSIM_EVENT_CUT, 0, &error),
                  &error);
    assert_contains(text_of(l), "longest 0 s, over 12 starts, loads and cuts; 0 unfinished\n");
}

TEST(failed_files_stand_out)
{
    texsim_error error;
    lane l = lane_create();
    replay(&l);
    l.summary->measured.failed_files = 3;
    l.summary->measured.wrong_size_forms = 2;
    char *text = texsim_summary_text(l.summary, l.scene, &error);
    assert_contains(
        text, "Real decodes  none; FAILED files: 3; forms whose size in the scene is WRONG: 2\n");
    texsim_text_free(text);
    lane_free(&l);
}

TEST(no_budget_is_met_by_a_run_that_counted_too_little)
{
    const struct {
        uint64_t uncounted_bytes;
        bool met_none;
        const char *verdict;
    } cases[] = {{128, false, "4 MiB, met\n"},
                 {4 << 20, false, "4 MiB, CANNOT TELL: some files are larger"},
                 {0, true, "4 MiB, CANNOT TELL: the path used no texture"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        texsim_error error;
        lane l = lane_create();
        l.options.budget = 4 << 20;
        replay(&l);
        l.summary->measured.uncounted_bytes = cases[i].uncounted_bytes;
        l.summary->assets_met *= !cases[i].met_none;
        char *text = texsim_summary_text(l.summary, l.scene, &error);
        assert_contains(text, cases[i].verdict);
        texsim_text_free(text);
        lane_free(&l);
    }
}

TEST(a_policy_adds_its_own_figures_and_notes)
{
    lane l = lane_create();
    l.policy = &lane_policy;
    const char *text = text_of(l);
    assert_contains(text, "Policy        rings: 1,200 | 34\n              speed.top: 56.5 m/s\n");
    assert_contains(text, "A note of the policy's.\n");

    l = lane_create();
    l.policy = &lane_policy;
    json_t *json = json_of(l);
    assert_member(json, "rings", "[1200,34]");
    assert_member(json_object_get(json, "measured"), "lane_seconds", "2");
    assert_member(json, "speed", "{\"top\":56.5}");
    assert_member(json, "notes", "[\"A note of the policy's.\"]");
    assert_member(json, "worst_pop_in",
                  "{\"instance\":null,\"time\":null,\"seconds\":0,\"position\":null}");
    json_decref(json);
}

TEST(the_json_nests_figures_by_their_names)
{
    json_t *json = json_of(lane_create());
    assert_member(json, "format", "1");
    assert_member(json, "command", "\"texsim replay\"");
    assert_member(json, "frames", "13");
    assert_member(json, "peak_wanted_bytes", "1050576");
    assert_member(json, "initial_load", "{\"read_bytes\":1000,\"decoded_bytes\":2000}");
    assert_member(json_object_get(json, "load_latency"), "max", "1.5");
    assert_member(json_object_get(json, "measured"), "decoded_bytes", "0");
    assert_member(json_object_get(json, "worst_pop_in"), "position", "[50,0,0]");
    assert_member(json, "settles",
                  "[{\"after\":\"start\",\"time\":0,\"seconds\":0,\"refused_forms\":0,"
                  "\"complete_seconds\":0},"
                  "{\"after\":\"cut\",\"time\":12,\"seconds\":0,\"refused_forms\":0,"
                  "\"complete_seconds\":0}]");
    assert_int_equal(json_string_length(json_object_get(json, "digest")), 16);
    assert_int_equal(json_string_length(json_object_get(json, "trace_hash")), 16);
    json_decref(json);
}

TEST(settings_are_the_modelled_options_of_the_game)
{
    json_t *json = json_of(lane_create());
    const json_t *settings = json_object_get(json, "settings");
    assert_member(settings, "border_scale", "1");
    assert_member(settings, "residency", "\"on-demand\"");
    assert_member(settings, "device", "\"slow\"");
    assert_member(json_object_get(settings, "device_profile"), "access_latency", "0.75");
    assert_member(settings, "screen_height", "1080");
    assert_null(json_object_get(settings, "tiles_per_frame"));
    assert_null(json_object_get(settings, "draw_params"));
    assert_null(json_object_get(settings, "threads"));
    assert_null(json_object_get(settings, "selection"));
    assert_null(json_object_get(settings, "decode"));
    json_decref(json);
}

static bool make_both(void *context, texsim_error *error)
{
    const lane *l = context;
    char *text = texsim_summary_text(l->summary, l->scene, error);
    char *json = text ? texsim_summary_json(l->summary, l->scene, "caf\xE9", error) : NULL;
    bool ok = json != NULL;
    texsim_text_free(text);
    texsim_text_free(json);
    return ok;
}

TEST(every_failed_allocation_is_reported)
{
    lane l = lane_create();
    replay(&l);
    sweep_allocations(make_both, &l);
    lane_free(&l);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_text_sets_each_peak_beside_its_limit),
        cmocka_unit_test(the_top_speeds_count_parallel_reads_and_the_copy),
        cmocka_unit_test(the_largest_burst_stands_beside_the_peaks),
        cmocka_unit_test(the_device_is_judged_by_its_latency),
        cmocka_unit_test(a_name_cannot_drive_the_terminal),
        cmocka_unit_test(the_text_says_how_the_budget_fared),
        cmocka_unit_test(many_cuts_are_counted_and_not_listed),
        cmocka_unit_test(failed_files_stand_out),
        cmocka_unit_test(no_budget_is_met_by_a_run_that_counted_too_little),
        cmocka_unit_test(a_policy_adds_its_own_figures_and_notes),
        cmocka_unit_test(the_json_nests_figures_by_their_names),
        cmocka_unit_test(settings_are_the_modelled_options_of_the_game),
        cmocka_unit_test(every_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
