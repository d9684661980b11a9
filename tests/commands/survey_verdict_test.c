/* The public survey: its verdict, its JSON and its files. */
#include "texsim/survey.h"

#include "support/allocation.h"
#include "support/files.h"
#include "support/random_stage.h"
#include "support/test.h"
#include "support/validating.h"
#include "support/warnings.h"
#include "texsim/repackage.h"

#include <stdlib.h>

typedef struct said {
    const char *text, *json;
} said;

static const char *kept(char *text, const texsim_error *error)
{
    assert_ok(text, error);
    const char *copy = test_text("%s", text);
    texsim_text_free(text);
    return copy;
}

static said survey_and_say(texsim_survey_setup setup, const char *directory)
{
    texsim_error error;
    texsim_survey *result = texsim_survey_create(&setup, &error);
    assert_ok(result, &error);
    assert_ok(!directory || texsim_survey_save(result, directory, NULL, &error), &error);
    said words = {kept(texsim_survey_text(result, &error), &error),
                  kept(texsim_survey_json(result, NULL, &error), &error)};
    texsim_survey_free(result);
    return words;
}

static said say(const stage *s)
{
    return survey_and_say((texsim_survey_setup){s->scene, .options = &s->options}, NULL);
}

/* Two places of 100 and 1,000 bytes. The first one's cube reaches an instance of the second. */
static stage *open_two_places(void)
{
    stage *s = stage_open("elden-ring");
    uint32_t row = stage_row(s, 20, 5, 1, 80);
    STAGE_INSTANCE(s, 9, row, stage_asset(s, 10, 90, TEXSIM_PIN_NONE));
    STAGE_INSTANCE(s, 105, row, stage_asset(s, 100, 900, TEXSIM_PIN_NONE));
    return s;
}

TEST(a_budget_is_exceeded_met_or_met_only_at_rest)
{
    stage *s = open_two_places();
    assert_json(say(s), "fits", "null");
    s->options.budget = 999;
    said words = say(s);
    assert_contains(words.text, "EXCEEDED in 1 of 2 places, by 1 B");
    assert_json(words, "fits", "false");
    assert_json(words, "peak_position", "[104,8,8]");
    assert_json(words, "settings.budget", "999");

    s->options.budget = 1000;
    words = say(s);
    assert_contains(words.text, "met at every place, with 0 B to spare. A moving camera may");
    assert_json(words, "places_over_budget", "0");
    assert_json(words, "bounds_over_budget", "2");
    assert_json(words, "fits", "true");
    s->options.budget = 1100;
    assert_contains(say(s).text, "with 100 B to spare.\n");
}

TEST(an_incomplete_scene_never_fits)
{
    stage *s = open_two_places();
    s->options.budget = 5000;
    texsim_scene_set_incomplete(s->scene, &(texsim_incomplete){.stand_ins = 3});
    said words = say(s);
    assert_contains(words.text, "INCOMPLETE");
    assert_contains(words.text, "Peak memory   at least 1000 B");
    assert_contains(words.text, "but the scene may not");
    assert_json(words, "fits", "null");
    assert_json(words, "memory_is_at_least", "true");
    assert_json(words, "incomplete.stand_ins", "3");
}

TEST(a_mod_that_no_place_needs_and_the_notes_are_shown)
{
    texsim_error error;
    stage *s = open_two_places();
    uint32_t unused = stage_asset(s, 2, 4, TEXSIM_PIN_NONE);
    assert_ok(texsim_scene_set_asset_mod(s->scene, unused, "pack", &error) &&
                  texsim_scene_add_note(s->scene, "Mind the \x1B[31m gap.", &error),
              &error);
    said words = say(s);
    assert_contains(words.text, "2 of the scene's 3 assets, and NONE of the 1 from mods");
    assert_contains(words.text, "Mind the \\x1B[31m gap.");
    assert_contains(words.text, "Assumed       activation, pressure (");
    assert_json(words, "assets_met", "2");
    assert_json(words, "mod_assets_met", "0");
}

/* The replay is a plain one: a cold start, the default device, and a linger. */
TEST(a_replay_of_the_worst_places_has_their_bytes)
{
    texsim_error error;
    size_t later_visits = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        stage *s = random_sized_stage(seed);
        s->options.start = TEXSIM_START_COLD;
        s->options.budget = TEXSIM_NO_BUDGET;
        s->options.fps = 4;
        stage_set(s, "device", "nvme");
        stage_set(s, "policy", seed % 4 == 1 ? "per-mip" : "scene");
        said words = survey_and_say((texsim_survey_setup){s->scene, .options = &s->options},
                                    scratch_path("seeded"));
        texsim_trace *trace = texsim_trace_load(scratch_path("seeded/worst.csv"), NULL, &error);
        texsim_scene *scene = texsim_scene_repackage(s->scene, &s->options, &error);
        assert_ok(trace && scene, &error);
        for (size_t visit = 0; visit <= trace->row_count / 2; visit++) {
            bool is_whole = visit == 0;
            const char *at = test_text("worst.%zu", is_whole ? 0 : visit - 1);
            if (!is_whole)
                s->options.from = s->options.to =
                    strtod(json_at_path(words.json, test_text("%s.time", at)), NULL);
            texsim_summary *summary =
                texsim_replay(&(texsim_setup){scene, .options = &s->options}, trace, &error);
            assert_ok(summary, &error);
            assert_json(words, test_text("%s.bytes", at),
                        test_text("%zu", (size_t)summary->peak_resident_bytes));
            later_visits += visit > 1;
            texsim_summary_free(summary);
        }
        texsim_trace_free(trace);
        texsim_scene_free(scene);
    }
    assert_true(later_visits > 20);
}

TEST(a_place_is_read_by_its_index)
{
    texsim_error error;
    texsim_place place;
    const texsim_scene *scene = open_two_places()->scene;
    texsim_survey *result = texsim_survey_create(&(texsim_survey_setup){.scene = scene}, &error);
    assert_ok(result && texsim_survey_place(result, result->peak_place, &place, &error), &error);
    assert_true(place.position.x == 104 && place.bytes == 1000 && place.bound_bytes == 1100);
    assert_refused(texsim_survey_place(result, 2, &place, &error), &error, "below 2");
    assert_refused(texsim_survey_save(result, NULL, NULL, &error), &error, "give a folder");
    texsim_survey_free(result);
}

TEST(misuse_and_a_scene_without_places_are_refused)
{
    texsim_error error;
    texsim_survey_setup setup = {0};
    assert_refused(texsim_survey_create(NULL, &error), &error, "needs a setup");
    assert_refused(texsim_survey_create(&setup, &error), &error, "with a scene");
    assert_refused(texsim_survey_text(NULL, &error), &error, "give a survey");
    assert_refused(texsim_survey_json(NULL, NULL, &error), &error, "give a survey");
    setup.scene = stage_open("elden-ring")->scene;
    assert_refused(texsim_survey_create(&setup, &error), &error, "no places to survey");
}

TEST(an_option_of_another_game_is_warned_of_once)
{
    warning_log log;
    stage *s = open_two_places();
    stage_set(s, "tail", "32");
    survey_and_say(
        (texsim_survey_setup){s->scene, s->scene, &s->options, .monitor = warning_log_start(&log)},
        NULL);
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "--tail");
}

static bool survey_and_print(void *scene, texsim_error *error)
{
    texsim_survey *result =
        texsim_survey_create(&(texsim_survey_setup){scene, .against = scene}, error);
    char *text = result ? texsim_survey_text(result, error) : NULL;
    bool ok = text != NULL;
    texsim_text_free(text);
    texsim_survey_free(result);
    return ok;
}

typedef struct saving {
    const texsim_survey *result;
    const char *directory;
} saving;

static bool save(void *context, texsim_error *error)
{
    const saving *job = context;
    return texsim_survey_save(job->result, job->directory, "texsim survey", error);
}

TEST(every_allocation_can_fail)
{
    texsim_error error;
    texsim_scene *scene = open_two_places()->scene;
    sweep_allocations(survey_and_print, scene);
    texsim_survey *result = texsim_survey_create(&(texsim_survey_setup){.scene = scene}, &error);
    assert_ok(result, &error);
    sweep_allocations(save, &(saving){result, scratch_path("swept")});
    texsim_survey_free(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_budget_is_exceeded_met_or_met_only_at_rest),
        cmocka_unit_test(an_incomplete_scene_never_fits),
        cmocka_unit_test(a_mod_that_no_place_needs_and_the_notes_are_shown),
        cmocka_unit_test(a_replay_of_the_worst_places_has_their_bytes),
        cmocka_unit_test(a_place_is_read_by_its_index),
        cmocka_unit_test(misuse_and_a_scene_without_places_are_refused),
        cmocka_unit_test(an_option_of_another_game_is_warned_of_once),
        cmocka_unit_test(every_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
