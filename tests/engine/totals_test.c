/* The summary's figures. */
#include "support/files.h"
#include "support/stage.h"
#include "support/test.h"
#include "support/warnings.h"

#include <math.h>

/* Two houses 1 km apart, whose full forms take 1 s and 2 s to read. */
static stage *two_houses(void)
{
    stage *s = stage_open("elden-ring");
    uint32_t row = stage_row(s, 100, 0, 1, INFINITY);
    STAGE_INSTANCE(s, 0, row, stage_asset(s, 2, 2000, TEXSIM_PIN_NONE));
    STAGE_INSTANCE(s, 1000, row, stage_asset(s, 2, 4000, TEXSIM_PIN_NONE));
    stage_set(s, "residency", "on-demand");
    stage_set(s, "fps", "4");
    stage_set(s, "linger", "1");
    stage_set_read_rate(s, 1000.001);
    stage_path(s, 0, 500, NULL);
    stage_path(s, 2, 0, "cut");
    stage_path(s, 6, 1000, "cut");
    stage_path(s, 10, 1000, NULL);
    return s;
}

TEST(waits_are_summed_charged_and_ranked)
{
    const texsim_summary *summary = stage_finish(two_houses());
    assert_int_equal(summary->frames, 41);
    assert_near(summary->blurry_instance_seconds, 3, 1e-9);
    assert_near(summary->assets[0].blurry_instance_seconds, 1, 1e-9);
    assert_near(summary->assets[1].blurry_instance_seconds, 2, 1e-9);
    assert_int_equal(summary->worst_pop_in.instance, 1);
    assert_true(summary->worst_pop_in.time == 6 && summary->worst_pop_in.seconds == 2);

    const double settles[] = {0, 1, 2};
    assert_int_equal(summary->settle_count, 3);
    for (size_t i = 0; i < 3; i++)
        assert_true(summary->settles[i].seconds == settles[i]);
    assert_string_equal(summary->settles[2].after, "cut");
    assert_true(texsim_summary_find(summary, "longest_settle_seconds")->value == 2);
    assert_null(texsim_summary_find(summary, "happiness"));
}

TEST(a_settling_that_never_ends_counts_as_the_longest)
{
    stage *s = two_houses();
    stage_set_read_rate(s, 10);
    const texsim_summary *summary = stage_finish(s);
    assert_true(isnan(summary->settles[2].seconds));
    assert_true(summary->longest_settle_seconds == 4);
}

TEST(a_long_load_does_not_take_a_peak_past_the_device)
{
    const texsim_summary *summary = stage_finish(two_houses());
    assert_near(summary->peak_read_bytes_per_second, 1000, 0.01);
    assert_true(summary->peak_asked_read_bytes_per_second == 2000);

    stage *s = two_houses();
    stage_set_read_rate(s, 1e9);
    s->options.device.workers = 1;
    for (int codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        s->options.device.decode_bytes_per_second[codec] = 1500;
    summary = stage_finish(s);
    assert_true(summary->peak_read_bytes_per_second == 2000);
    assert_true(summary->peak_decode_bytes_per_second == 1500);
}

TEST(the_top_decode_speed_includes_copying)
{
    stage *s = two_houses();
    stage_set_read_rate(s, 1e9);
    s->options.device.workers = 1;
    s->options.device.decode_bytes_per_second[TEXSIM_CODEC_NONE] = 1500;
    s->options.device.copy_bytes_per_second = 3000;
    s->options.linger = 10;
    assert_true(stage_finish(s)->peak_decode_bytes_per_second == 1000);
}

TEST(a_starved_balancer_shows_as_time_with_ka_below_one)
{
    assert_true(stage_finish(two_houses())->ka_below_1_seconds == 0);
    stage *s = two_houses();
    stage_set(s, "budget", "100");
    /* It rises in the frame after the first that wants too much, and never has room to come down.
     */
    assert_near(stage_finish(s)->ka_below_1_seconds, 8, 1e-9);
}

TEST(a_settle_says_whether_forms_were_still_refused)
{
    stage *s = two_houses();
    stage_set(s, "budget", "3000");
    stage_set(s, "pressure", "0");
    const texsim_summary *summary = stage_finish(s);
    assert_true(summary->settles[1].refused_forms == 0 &&
                summary->settles[1].complete_seconds == 1);
    assert_true(summary->settles[2].seconds == 0 && isnan(summary->settles[2].complete_seconds));
    assert_int_equal(summary->settles[2].refused_forms, 1);
}

TEST(a_run_says_how_much_it_met_and_warns_of_a_mod_that_it_did_not)
{
    texsim_error error;
    warning_log log;
    stage *s = stage_open("elden-ring");
    s->monitor = warning_log_start(&log);
    uint32_t row = stage_row(s, 10, 0, 1, 50);
    static const char *const mods[] = {"near", "far", "far", NULL};
    for (uint32_t i = 0; i < 4; i++) {
        STAGE_INSTANCE(s, 1000.0 * i, row, stage_asset(s, 2, 20, TEXSIM_PIN_NONE));
        assert_ok(texsim_scene_set_asset_mod(s->scene, i, mods[i], &error), &error);
    }
    texsim_scene_set_incomplete(s->scene, &(texsim_incomplete){.stand_ins = 7});
    stage_set(s, "from", "1");
    stage_step(s, 0, 1000, NULL);
    stage_step(s, 1, 0, NULL);
    const texsim_summary *summary = stage_finish(s);
    assert_true(summary->asset_count == 4 && summary->assets_met == 1);
    assert_true(summary->mod_assets == 3 && summary->mod_assets_met == 1);
    assert_true(texsim_summary_find(summary, "incomplete.stand_ins")->value == 7);
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "used no file of the mod \"far\"");
    assert_contains(summary->notes[0], "\"far\", so this result says nothing about it");
    assert_true(summary_assumes(summary, "pressure"));
}

TEST(the_trace_has_a_hash_that_no_option_changes)
{
    const char *usual = test_text("%s", stage_finish(two_houses())->trace_hash);
    stage *s = two_houses();
    stage_set(s, "fps", "7");
    assert_string_equal(stage_finish(s)->trace_hash, usual);
    s = two_houses();
    stage_path(s, 11, 1000, NULL);
    assert_string_not_equal(stage_finish(s)->trace_hash, usual);
}

TEST(the_window_sets_the_span_of_the_peaks_and_a_burst_is_one_frame)
{
    stage *s = two_houses();
    stage_set(s, "window", "5");
    const texsim_summary *summary = stage_finish(s);
    assert_true(summary->peak_asked_read_bytes_per_second == 600);
    assert_true(summary->burst.read_bytes == 2000 && summary->burst.decoded_bytes == 4000);
    assert_true(summary->burst.time == 6);

    s = two_houses();
    stage_set(s, "window", "0.5");
    assert_true(stage_finish(s)->peak_asked_read_bytes_per_second == 4000);
}

TEST(alignment_rounds_up_each_texture_or_else_each_form_and_not_what_is_decoded)
{
    texsim_error error;
    stage *s = stage_open("elden-ring");
    /* In BC1 a texture of 64 takes 2,744 bytes, and its low form 184. The rest is headers. */
    uint32_t sized = stage_asset(s, 400, 5600, TEXSIM_PIN_NONE);
    STAGE_INSTANCE(s, 0, TEXSIM_NONE, sized, stage_asset(s, 10, 5000, TEXSIM_PIN_NONE));
    for (int i = 0; i < 2; i++) {
        texsim_texture texture = {sized, i ? "a" : "b", .forms = {{64, 64, 7, "BC1"}}};
        assert_ok(texsim_scene_add_texture(s->scene, &texture, &error), &error);
    }
    stage_set(s, "alignment", "4KiB");
    assert_int_equal(stage_step(s, 0, 0, NULL)->resident_bytes, (2 + 2 + 1 + 2) * 4096);
    assert_int_equal(stage_finish(s)->initial_load.decoded_bytes, 400 + 5600 + 10 + 5000);
    assert_refused(texsim_options_set(&s->options, "alignment", "0", &error), &error,
                   "a size from 1 B to 1 GiB");
}

TEST(the_peak_is_broken_down_by_asset)
{
    const texsim_summary *summary = stage_finish(two_houses());
    assert_int_equal(summary->peak_resident_bytes, 4004);
    assert_true(summary->peak_resident_time == 8);
    assert_int_equal(summary->peak_in_use_bytes, 6004);
    assert_int_equal(summary->assets[0].bytes_at_peak, 2);
    assert_int_equal(summary->assets[0].peak_resident_bytes, 2002);
    assert_int_equal(summary->assets[1].bytes_at_peak, 4002);
}

TEST(a_window_limits_the_figures_and_not_the_digest)
{
    texsim_summary whole = *stage_finish(two_houses());
    stage *s = two_houses();
    stage_set(s, "from", "2.5");
    stage_set(s, "to", "5");
    const texsim_summary *part = stage_finish(s);
    assert_int_equal(part->frames, 11);
    assert_int_equal(part->switches, 0);
    assert_int_equal(part->read_bytes, 1000);
    assert_int_equal(part->peak_resident_bytes, 2004);
    assert_near(part->blurry_instance_seconds, 0.5, 1e-9);
    assert_true(part->worst_pop_in.time == 2.5);
    assert_string_equal(part->digest, whole.digest);
}

TEST(a_window_without_frames_is_refused)
{
    texsim_error error;
    stage *s = two_houses();
    stage_set(s, "from", "11");
    texsim_setup setup = stage_setup(s);
    assert_refused(texsim_replay(&setup, s->trace, &error), &error, "runs from 0 to 10 s");
}

TEST(rates_cover_one_second_and_asking_leaves_out_map_loads)
{
    stage *s = stage_open("elden-ring");
    uint32_t row = stage_row(s, 0, 0, 1, 20);
    const uint64_t sizes[] = {100, 200, 400, 10000};
    for (size_t i = 0; i < 4; i++)
        STAGE_INSTANCE(s, 100.0 * (double)(i + 1), row,
                       stage_asset(s, sizes[i], 0, TEXSIM_PIN_NONE));
    stage_step(s, 0, 0, NULL);
    stage_step(s, 1, 100, NULL);
    stage_step(s, 1.5, 200, NULL);
    stage_step(s, 2, 300, NULL);
    stage_step(s, 2.5, 300, NULL);
    stage_step(s, 3, 400, "load_begin");
    stage_step(s, 4, 400, "load_end");
    const texsim_summary *summary = stage_finish(s);
    assert_true(summary->peak_asked_decode_bytes_per_second == 600);
    assert_true(summary->peak_asked_read_bytes_per_second == 300);
    assert_true(summary->peak_decode_bytes_per_second == 10000);
    assert_string_equal(summary->settles[1].after, "load");
    assert_true(isnan(summary->settles[1].seconds)); /* the ramp had not ended */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_are_summed_charged_and_ranked),
        cmocka_unit_test(a_settling_that_never_ends_counts_as_the_longest),
        cmocka_unit_test(a_long_load_does_not_take_a_peak_past_the_device),
        cmocka_unit_test(the_top_decode_speed_includes_copying),
        cmocka_unit_test(a_starved_balancer_shows_as_time_with_ka_below_one),
        cmocka_unit_test(a_settle_says_whether_forms_were_still_refused),
        cmocka_unit_test(a_run_says_how_much_it_met_and_warns_of_a_mod_that_it_did_not),
        cmocka_unit_test(the_trace_has_a_hash_that_no_option_changes),
        cmocka_unit_test(the_window_sets_the_span_of_the_peaks_and_a_burst_is_one_frame),
        cmocka_unit_test(
            alignment_rounds_up_each_texture_or_else_each_form_and_not_what_is_decoded),
        cmocka_unit_test(the_peak_is_broken_down_by_asset),
        cmocka_unit_test(a_window_limits_the_figures_and_not_the_digest),
        cmocka_unit_test(a_window_without_frames_is_refused),
        cmocka_unit_test(rates_cover_one_second_and_asking_leaves_out_map_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
