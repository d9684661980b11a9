#include "texsim/report.h"

#include "io/file.h"
#include "io/json.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/lane.h"
#include "support/test.h"

#include <stb_image.h>
#include <string.h>

static const char *const outputs[] = {"frames.csv",       "switches.csv",  "loads.csv",
                                      "asset_totals.csv", "timeline.png",  "map.png",
                                      "report.html",      "perfetto.json", "draw_param_totals.csv"};

static texsim_report *replay_into(lane *l, const char *folder, bool perfetto, texsim_error *error)
{
    texsim_report_setup setup = {folder, l->scene, l->trace, folder, .perfetto = perfetto};
    texsim_report *report = texsim_report_create(&setup, error);
    texsim_observer observer = texsim_report_observer(report);
    if (report && lane_replay(l, &observer, error))
        return report;
    texsim_report_free(report);
    return NULL;
}

/* Frees the lane. */
static void write_report(lane l, const char *folder, bool perfetto)
{
    texsim_error error;
    texsim_report *report = replay_into(&l, scratch_path(folder), perfetto, &error);
    assert_ok(report && texsim_report_finish(report, l.summary, &error), &error);
    texsim_report_free(report);
    lane_free(&l);
}

static const char *output_path(const char *folder, const char *name)
{
    return scratch_path(test_text("%s/%s", folder, name));
}

/* Of the plain lane, whose report is written once. */
static const char *plain_output(const char *name)
{
    if (file_examine(scratch_path("plain")).kind == FILE_ABSENT)
        write_report(lane_create(), "plain", true);
    return output_path("plain", name);
}

TEST(frames_have_the_counters_of_each_frame)
{
    const char *text = read_text(plain_output("frames.csv"));
    assert_contains(text, "frame,time,active,wanted_full,drawn_full,drawn_low,missing,full_slots,"
                          "low_slots,wanted_bytes,resident_bytes,loading_bytes,read_bytes,"
                          "decoded_bytes,ka,kb,mips_short,mips_magnified,visible_switches\n"
                          "0,0,2,0,0,2,0,0,2,2000,2000,0,0,0,1,1,,,\n");
    assert_contains(text, "\n5,5,2,1,0,2,0,0,2,1050576,2000,1048576,0,0,1,1,,,\n"
                          "6,6,2,1,1,1,0,1,1,1050576,1050576,0,524288,1048576,1,1,,,\n");
}

TEST(switches_keep_their_names_as_text)
{
    assert_string_equal(read_text(plain_output("switches.csv")),
                        "frame,time,instance,asset,level\n"
                        "4,4," LANE_NEAR_INSTANCE ",,0\n"
                        "7,7," LANE_NEAR_INSTANCE ",,1\n"
                        "8,8,\"far, \"\"quoted\"\"\",,0\n"
                        "12,12,\"far, \"\"quoted\"\"\",,1\n");
}

TEST(loads_and_totals_do_not_become_formulas)
{
    const char *loads = read_text(plain_output("loads.csv"));
    assert_contains(
        loads, "asset,form,bytes,requested,started,ended,evicted,reason,initial,stored,read_ended\n"
               "'=1+1,full,1048576,4,4,5.5,8,linger,0,524288,5.25\n");
    assert_contains(loads, "\nrock,low,1000,0,0,0,,end,1,500,0\n");
    assert_string_equal(read_text(plain_output("asset_totals.csv")),
                        "asset,peak_resident_bytes,bytes_at_peak,read_bytes,decoded_bytes,loads,"
                        "reloads,blurry_instance_seconds,mips_short,visible_switches,met\n"
                        "'=1+1,1049576,1049576,524288,1048576,1,0,2,,,1\n"
                        "rock,1049576,1000,524288,1048576,1,0,2,,,1\n");
}

/* Each event of one kind as "name@seconds+seconds#track ", or for a counter "seconds=value ". */
static const char *list_events(const json_t *events, const char *phase, const char *counter)
{
    const char *list = "";
    for (size_t i = 0; i < json_array_size(events); i++) {
        const char *its_phase, *name;
        double start = 0, duration = 0, value = 0;
        int track = 0;
        assert_int_equal(json_unpack(json_array_get(events, i), "{ss ss s?F s?F s?i s?{s?F}}", "ph",
                                     &its_phase, "name", &name, "ts", &start, "dur", &duration,
                                     "tid", &track, "args", "value", &value),
                         0);
        if (strcmp(its_phase, phase) == 0 && !counter)
            list = test_text("%s%s@%g+%g#%d ", list, name, start / 1e6, duration / 1e6, track);
        else if (counter && strcmp(name, counter) == 0)
            list = test_text("%s%g=%g ", list, start / 1e6, value);
    }
    return list;
}

TEST(the_trace_file_has_loads_on_workers_and_counters_as_they_change)
{
    texsim_error error;
    json_t *json = json_read(plain_output("perfetto.json"), &error);
    assert_ok(json, &error);
    const json_t *events = json_object_get(json, "traceEvents");
    assert_contains(list_events(events, "X", NULL),
                    "=1+1@4+1.5#2 read@4+1.25#2 decode@5.25+0.25#2 rock@8+1.5#");
    assert_string_equal(list_events(events, "i", NULL), "cut@12+0#1 ");
    assert_string_equal(list_events(events, "C", "drawn_full"), "0=0 6=1 7=0 10=1 12=0 ");
    assert_contains(read_text(plain_output("perfetto.json")), "\"worker 0\"");
    json_decref(json);
}

static size_t count_pixels(const char *path, uint8_t red, uint8_t green, uint8_t blue)
{
    byte_span png = read_bytes(path);
    int width, height, channels;
    uint8_t *pixels = stbi_load_from_memory(png.data, (int)png.size, &width, &height, &channels, 3);
    assert_present(pixels);
    size_t count = 0;
    for (const uint8_t *p = pixels; p < pixels + (size_t)width * (size_t)height * 3; p += 3)
        count += p[0] == red && p[1] == green && p[2] == blue;
    stbi_image_free(pixels);
    return count;
}

TEST(the_pictures_have_more_in_them_than_their_legends)
{
    assert_true(count_pixels(plain_output("timeline.png"), 0, 114, 178) > 2000);
    assert_true(count_pixels(plain_output("map.png"), 0, 158, 115) > 500);
}

TEST(another_run_gives_the_same_bytes)
{
    lane l = lane_create();
    l.options.selection = TEXSIM_SELECTION_SCAN;
    l.options.threads = 3;
    write_report(l, "again", true);
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        byte_span first = read_bytes(plain_output(outputs[i]));
        byte_span second = read_bytes(output_path("again", outputs[i]));
        assert_int_equal(first.size, second.size);
        assert_memory_equal(first.data, second.data, first.size);
    }
}

TEST(a_new_result_replaces_the_whole_of_the_old)
{
    lane l = lane_create();
    l.policy = &lane_policy;
    scratch_write_text("own/perfetto.json", "stale");
    write_report(l, "own", false);
    assert_int_equal(file_examine(scratch_path("own/perfetto.json")).kind, FILE_ABSENT);
    assert_contains(read_text(scratch_path("own/frames.csv")),
                    "ka,kb,ring_0,ring_1,cache_bytes,mips_short,mips_magnified,visible_switches\n"
                    "0,0,2,0,0,2,0,0,2,2000,2000,0,0,0,1,1,0,,4096,,,\n");
    const char *page = read_text(scratch_path("own/report.html"));
    assert_contains(page, "{\"title\":\"ring\",\"help\":null,\"unit\":\"count\",");
    assert_contains(page, "{\"title\":\"cache_bytes\",\"help\":null,\"unit\":\"bytes\",");
    assert_contains(page, "[\"speed.top\",\"56.5 m/s\"]");
    assert_null(strstr(page, "lane_seconds"));
}

TEST(a_report_serves_one_replay)
{
    texsim_error error;
    lane l = lane_create();
    texsim_report *report = replay_into(&l, scratch_path("once"), false, &error);
    assert_ok(report && texsim_report_finish(report, l.summary, &error), &error);
    assert_refused(texsim_report_finish(report, l.summary, &error), &error, "already finished");
    texsim_report_free(report);
    lane_free(&l);
}

/* The camera goes to and fro past the lane's instances, for three times what the timeline holds. */
TEST(a_camera_that_is_stepped_by_hand_has_a_report)
{
    texsim_error error;
    lane l = lane_create();
    texsim_report_setup where = {scratch_path("stepped"), l.scene, .perfetto = true};
    texsim_report *report = texsim_report_create(&where, &error);
    texsim_observer observer = texsim_report_observer(report);
    texsim_setup setup = {l.scene, &l.options, .observers = &observer, .observer_count = 1};
    texsim_sim *sim = report ? texsim_sim_create(&setup, &error) : NULL;
    assert_ok(sim, &error);
    for (int i = 0; i < 25000; i++) {
        texsim_frame frame = {.time = 100 + i, .camera = {{i % 1000, 0, 0}, 43}};
        assert_ok(texsim_sim_step(sim, &frame, &error), &error);
    }
    l.summary = texsim_sim_finish(sim, &error);
    assert_ok(l.summary && texsim_report_finish(report, l.summary, &error), &error);

    const char *page = read_text(scratch_path("stepped/report.html"));
    assert_contains(page, "\"moments\":[[100,103,3,0,0,0],[104,107,7,0,0,0],");
    assert_contains(page, "[25096,25099,999,0,0,0]]");
    /* The near instance waits in frames 24,036 and 24,037, and is low again from 24,065. */
    assert_contains(page, test_text("[%d,%d,", (6016 << 3 | TEXSIM_LOOK_LOW) << 3 | TEXSIM_LOOK_LOW,
                                    (6009 << 3 | TEXSIM_LOOK_WAITING) << 3 | TEXSIM_LOOK_FULL));
    assert_contains(read_text(scratch_path("stepped/frames.csv")), "\n24999,25099,");
    assert_contains(read_text(scratch_path("stepped/perfetto.json")), "\"ts\":36000000,");
    texsim_sim_free(sim);
    texsim_report_free(report);
    lane_free(&l);
}

typedef struct abandoned_run {
    lane *lane;
    const char *folder;
} abandoned_run;

static bool replay_and_abandon(void *context, texsim_error *error)
{
    abandoned_run *run = context;
    texsim_report *report = replay_into(run->lane, run->folder, true, error);
    bool ok = report != NULL;
    texsim_report_free(report);
    return ok;
}

TEST(a_run_that_does_not_finish_leaves_the_folder_as_it_was)
{
    texsim_error error;
    lane l = lane_create();
    scratch_write_text("kept/frames.csv", "earlier");
    abandoned_run run = {&l, scratch_path("kept")};
    sweep_allocations(replay_and_abandon, &run);

    directory_listing listing = {0};
    assert_ok(directory_list(run.folder, &listing, &error), &error);
    assert_int_equal(listing.entries.count, 1);
    assert_string_equal(read_text(scratch_path("kept/frames.csv")), "earlier");
    directory_listing_free(&listing);
    lane_free(&l);
}

static const char *page_of(lane l, texsim_report_setup setup)
{
    texsim_error error;
    setup.directory = scratch_path("named");
    setup.scene = l.scene;
    texsim_report *report = texsim_report_create(&setup, &error);
    texsim_observer observer = texsim_report_observer(report);
    assert_ok(report && lane_replay(&l, &observer, &error) &&
                  texsim_report_finish(report, l.summary, &error),
              &error);
    texsim_report_free(report);
    lane_free(&l);
    return read_text(scratch_path("named/report.html"));
}

TEST(the_page_keeps_the_options_that_the_result_depends_on_and_no_others)
{
    texsim_report_setup setup = {.scene_path = "<lane>", .device_path = "slow.json"};
    const char *page = page_of(lane_create(), setup);
    assert_contains(
        page, "\"run\":{\"scene\":\"\\u003clane>\",\"trace\":null,\"flags\":[[\"fps\",\"1\"],");
    assert_contains(page, "[\"device\",\"slow.json\"]");
    lane other = lane_create();
    other.options.threads = 3;
    other.options.selection = TEXSIM_SELECTION_SCAN;
    assert_true(strcmp(page_of(other, setup), page) == 0);
}

TEST(the_page_claims_no_thresholds_for_a_callers_policy)
{
    lane own = lane_create();
    own.policy = &lane_policy;
    assert_contains(page_of(own, (texsim_report_setup){0}), "\"withoutRow\":null");
    assert_contains(page_of(lane_create(), (texsim_report_setup){0}), "\"withoutRow\":[1,0,0]");
}

TEST(a_report_that_was_not_fed_is_refused)
{
    texsim_error error;
    lane l = lane_create();
    texsim_report_setup setup = {scratch_path("unfed"), .trace = l.trace};
    assert_refused(texsim_report_create(NULL, &error), &error, "needs a setup");
    assert_refused(texsim_report_create(&setup, &error), &error, "needs a directory and a scene");
    setup.scene = l.scene;
    texsim_report *report = texsim_report_create(&setup, &error);
    assert_ok(report && lane_replay(&l, NULL, &error), &error);
    assert_refused(texsim_report_finish(report, l.summary, &error), &error, "saw no frame");
    assert_refused(texsim_report_finish(report, NULL, &error), &error, "replay's summary");
    assert_refused(texsim_summary_text(l.summary, NULL, &error), &error, "and the scene");
    assert_refused(texsim_summary_json(NULL, l.scene, NULL, &error), &error, "give a summary");
    texsim_report_free(report);
    lane_free(&l);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_have_the_counters_of_each_frame),
        cmocka_unit_test(switches_keep_their_names_as_text),
        cmocka_unit_test(loads_and_totals_do_not_become_formulas),
        cmocka_unit_test(the_trace_file_has_loads_on_workers_and_counters_as_they_change),
        cmocka_unit_test(the_pictures_have_more_in_them_than_their_legends),
        cmocka_unit_test(another_run_gives_the_same_bytes),
        cmocka_unit_test(a_new_result_replaces_the_whole_of_the_old),
        cmocka_unit_test(a_report_serves_one_replay),
        cmocka_unit_test(a_camera_that_is_stepped_by_hand_has_a_report),
        cmocka_unit_test(a_run_that_does_not_finish_leaves_the_folder_as_it_was),
        cmocka_unit_test(the_page_keeps_the_options_that_the_result_depends_on_and_no_others),
        cmocka_unit_test(the_page_claims_no_thresholds_for_a_callers_policy),
        cmocka_unit_test(a_report_that_was_not_fed_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
