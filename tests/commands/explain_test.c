/* Each reason that explain can give. */
#include "base/array.h"
#include "io/json.h"
#include "support/allocation.h"
#include "support/files.h"
#include "support/stage.h"
#include "support/test.h"
#include "texsim/explain.h"
#include "texsim/repackage.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct answer {
    const char *text, *json;
} answer;

static bool try_asking(const stage *s, texsim_question question, answer *out, texsim_error *error)
{
    texsim_setup setup = stage_setup(s);
    texsim_scene *scene = texsim_scene_repackage(s->scene, &s->options, error);
    setup.scene = scene;
    texsim_explanation *e = scene ? texsim_explain(&setup, s->trace, &question, error) : NULL;
    char *text = e ? texsim_explanation_text(e, error) : NULL;
    char *json = text ? texsim_explanation_json(e, error) : NULL;
    bool ok = json != NULL;
    if (ok && out)
        *out = (answer){test_text("%s", text), test_text("%s", json)};
    texsim_text_free(text);
    texsim_text_free(json);
    texsim_explanation_free(e);
    texsim_scene_free(scene);
    return ok;
}

static answer ask(const stage *s, texsim_question question)
{
    texsim_error error;
    answer out;
    assert_ok(try_asking(s, question, &out, &error), &error);
    return out;
}

static const char *expect(const stage *s, const char *instance, double at, const char *drawn,
                          const char *reason)
{
    texsim_error error;
    answer a = ask(s, (texsim_question){instance, .at = &at});
    json_t *root = json_parse(span_of_text(a.json), &error);
    json_t *first = json_array_get(json_object_get(root, "instances"), 0);
    assert_string_equal(json_string_value(json_object_get(first, "reason")), reason);
    assert_string_equal(json_string_value(json_object_get(first, "drawn")), drawn);
    json_decref(root);
    return a.text;
}

/* The camera stands still between the rows. */
static stage *eventful_walk(const char *game)
{
    stage *s = stage_open(game);
    uint32_t row = stage_row(s, 40, 5, 1, 200);
    uint32_t plain = stage_asset(s, 10, 100, TEXSIM_PIN_NONE);
    STAGE_INSTANCE(s, 0, row, plain);
    STAGE_INSTANCE(s, 0, row, stage_asset(s, 10, 100, TEXSIM_PIN_LOW));
    STAGE_INSTANCE(s, 0, TEXSIM_NONE, plain);
    STAGE_INSTANCE(s, 0, row, stage_asset(s, 10, 0, TEXSIM_PIN_NONE));
    stage_path(s, 0, 300, NULL);
    stage_path(s, 1, 100, "cut");
    stage_path(s, 2, 40, "cut");
    stage_path(s, 3, 28, "cut");
    stage_path(s, 4, 28, "load_begin");
    stage_path(s, 5, 28, "load_end");
    stage_path(s, 9, 28, "pressure=1");
    stage_path(s, 10, 5, "cut");
    stage_path(s, 11, 5, NULL);
    stage_set(s, "fps", "2");
    return s;
}

TEST(the_level_has_one_reason_at_each_time)
{
    stage *s = eventful_walk("elden-ring");
    assert_contains(expect(s, "i0", 0, "inactive", "inactive"),
                    "300 m away, and active within 200 m");
    assert_contains(expect(s, "i0", 1, "low", "too_far"), "It turns full at 3 s, 2 s later");
    assert_contains(expect(s, "i0", 2, "low", "in_band"), "from 35 to 45 m");
    assert_contains(expect(s, "i0", 3.5, "full", "near"), "full since 3 s");
    assert_contains(expect(s, "i0", 4, "low", "gated"), "gated by a map load");
    assert_contains(expect(s, "i0", 6.5, "low", "ramping"), "= 0.5 * (40 - 5) * 1 = 17.5 m");
    assert_contains(expect(s, "i0", 9, "low", "pressure"), "kA to 0.5");
    assert_contains(expect(s, "i1", 3, "low", "pinned"), "pinned low");
    assert_contains(expect(s, "i2", 3, "low", "unswitched"),
                    "it has no border, so it never switches (assumed).\nIt does not turn full");
    expect(s, "i3", 3, "low", "one_form");
}

TEST(a_package_without_its_twin_says_which_is_missing)
{
    const char *const files[] = {"aet/a.tpf.dcx", "aet/b_L.tpf.dcx"};
    texsim_error error;
    stage *s = stage_open("elden-ring");
    uint32_t row = stage_row(s, 40, 5, 1, INFINITY);
    for (uint32_t i = 0; i < COUNT_OF(files); i++) {
        texsim_asset asset = {files[i], .forms[TEXSIM_LOW] = {true, 10, 10, .file = files[i]}};
        assert_ok(texsim_scene_add_asset(s->scene, &asset, &error), &error);
        STAGE_INSTANCE(s, 0, row, i);
    }
    stage_path(s, 0, 0, NULL);
    const char *text = expect(s, "i0", 0, "low", "one_form");
    assert_contains(text, "Why: the _l twin is missing, so the full package is drawn");
    assert_null(strstr(text, "no full form"));
    assert_contains(expect(s, "i1", 0, "low", "one_form"),
                    "the full package is missing: aet/b_L.tpf.dcx.\n");
}

TEST(the_end_of_a_trace_between_frames_is_its_last_frame)
{
    stage *s = eventful_walk("elden-ring");
    stage_path(s, 11.3, 5, NULL);
    assert_contains(expect(s, "i0", 11.3, "full", "near"), "at 11 s (frame 22)");
}

TEST(the_distance_given_is_one_that_can_be_reached)
{
    stage *s = stage_open("elden-ring");
    uint32_t asset = stage_asset(s, 10, 100, TEXSIM_PIN_NONE);
    STAGE_INSTANCE(s, 0, stage_row(s, 40, 5, 1, INFINITY), asset);
    STAGE_INSTANCE(s, 95, stage_row(s, 5, 12, 1, INFINITY), asset);
    stage_path(s, 0, 100, NULL);
    stage_set(s, "start", "cold");
    assert_contains(expect(s, "i0", 0, "low", "too_far"), "below 35 m once the ramp is over");
    assert_contains(expect(s, "i1", 0, "low", "in_band"), "no distance is near enough");
}

TEST(a_wanted_form_is_waiting_or_refused)
{
    stage *s = stage_open("elden-ring");
    uint32_t row = stage_row(s, 100, 0, 1, 150);
    for (int i = 1; i <= 4; i++)
        STAGE_INSTANCE(s, -10 * i, row, stage_asset(s, 20, 200, TEXSIM_PIN_NONE));
    stage_path(s, 0, 500, NULL);
    stage_path(s, 1, 0, "cut");
    stage_path(s, 9, 0, NULL);
    stage_set(s, "residency", "on-demand");
    stage_set(s, "budget", "680");
    stage_set(s, "pressure", "0");
    stage_set(s, "fps", "2");
    stage_set_read_rate(s, 100);
    assert_contains(expect(s, "i2", 1, "missing", "waiting"),
                    "behind 2 loads for the low form of a2");
    const char *text = expect(s, "i2", 1.5, "low", "waiting");
    assert_contains(text, "behind 2 loads for the full form of a2");
    assert_contains(text, "It turns full at 4.5 s");
    assert_contains(expect(s, "i2", 4, "low", "waiting"),
                    "a2 (1 slot): waiting, behind no other load, for the full form\n");
    assert_contains(expect(s, "i3", 8, "low", "refused"), "no room for the full form of a3");
}

TEST(a_level_for_each_asset_is_explained_by_its_threshold)
{
    stage *s = eventful_walk("sunset-overdrive");
    assert_contains(expect(s, "i0", 3, "low", "too_far"),
                    "256 texels over 2 m: full below T = 10.71 m");
    expect(s, "i0", 10, "full", "near");
    expect(s, "i1", 10, "low", "pinned");
    expect(s, "i3", 10, "low", "one_form");
}

static texsim_thresholds within_30_m(const void *state, const texsim_instance *instance,
                                     const texsim_use *use)
{
    (void)state, (void)use;
    texsim_switching switching =
        instance->draw_param == TEXSIM_NONE ? TEXSIM_STAYS_FULL : TEXSIM_SWITCHES;
    return (texsim_thresholds){switching, .leave = 20, .enter = 15, .scale = 2};
}

static void describe_reach(const void *state, const texsim_level_facts *facts, char *text,
                           size_t size)
{
    (void)state;
    (void)snprintf(text, size, "%s reaches %g m\n\x1B and no more", facts->instance->name,
                   facts->full_below);
}

TEST(an_embedders_policy_is_explained_in_its_own_terms)
{
    texsim_policy policy = {.name = "reach", .thresholds = within_30_m};
    stage *s = eventful_walk("elden-ring");
    s->policy = &policy;
    for (policy.scope = 0; policy.scope <= TEXSIM_LEVEL_PER_ASSET; policy.scope++) {
        const char *text = expect(s, "i0", 1, "low", "too_far");
        assert_contains(text, "  under reach:\n");
        assert_contains(text, "turns full when d <  kB * enter * scale = 1 * 15 * 2 = 30 m\n");
        assert_contains(text, "turns low  when d >= kA * leave * scale = 1 * 20 * 2 = 40 m\n");
        assert_null(strstr(text, "B - P"));
        assert_contains(expect(s, "i2", 1, "full", "unswitched"),
                        "the policy keeps it full at every distance");
    }
    policy = (texsim_policy){"reach", .thresholds = within_30_m, .describe = describe_reach};
    assert_contains(expect(s, "i0", 1, "low", "too_far"),
                    "\n  i0 reaches 30 m\n  \\x1B and no more\n");
}

static bool explain_in_frame(void *context, const texsim_sim *sim,
                             const texsim_frame_record *record, texsim_error *error)
{
    (void)record;
    texsim_explanation *e = texsim_explain_now(sim, &(texsim_question){.instance = "i0"}, error);
    *(int *)context += e != NULL;
    texsim_explanation_free(e);
    return e != NULL;
}

TEST(a_running_simulation_explains_its_last_frame)
{
    texsim_error error;
    int answers = 0;
    texsim_observer observer = {&answers, .on_frame = explain_in_frame};
    texsim_setup setup = stage_setup(eventful_walk("elden-ring"));
    setup.observers = &observer;
    setup.observer_count = 1;
    texsim_sim *sim = texsim_sim_create(&setup, &error);
    texsim_question question = {.instance = "i0"};
    assert_refused(texsim_explain_now(sim, &question, &error), &error, "is not running");
    assert_ok(texsim_sim_step(sim, &(texsim_frame){7, .camera = {{100, 0, 0}, 43}}, &error),
              &error);
    assert_int_equal(answers, 1);

    texsim_explanation *e = texsim_explain_now(sim, &question, &error);
    assert_ok(e, &error);
    question.at = &(double){7};
    assert_refused(texsim_explain_now(sim, &question, &error), &error, "only its last frame");
    assert_refused(texsim_explain_now(NULL, &question, &error), &error, "needs a simulation");
    texsim_sim_free(sim);

    char *text = texsim_explanation_text(e, &error);
    assert_contains(text, "i0 at 7 s (frame 0) is low.\nWhy: too far: d is 100 m, and it turns "
                          "full below 35 m.\nSharpness was not measured: the scene has no");
    texsim_text_free(text);
    texsim_explanation_free(e);
}

/* The screen could show 2,742 / d of the cube's 1,024 texels. */
static stage *sized_walk(const char *policy)
{
    texsim_error error;
    stage *s = stage_open("elden-ring");
    STAGE_INSTANCE(s, 0, stage_row(s, 5, 1, 1, 500), stage_asset(s, 10, 100, TEXSIM_PIN_NONE));
    texsim_texture texture = {0, "albedo", .forms[TEXSIM_FULL] = {1024, 1024, 11, "BC7"}};
    assert_ok(texsim_scene_add_texture(s->scene, &texture, &error), &error);
    stage_path(s, 0, 100, NULL);
    stage_path(s, 1, 20, NULL);
    stage_path(s, 2, 5, NULL);
    stage_set(s, "fps", "trace");
    stage_set(s, "policy", policy);
    return s;
}

TEST(texels_drawn_are_set_against_those_that_the_screen_could_show)
{
    stage *s = sized_walk("elden-ring");
    answer a = ask(s, (texsim_question){"i0", .at = &(double){2}});
    assert_contains(a.text,
                    "albedo draws 256 of its 1,024 texels a side, and the screen could show "
                    "548: 1.1 mips short\n");
    assert_contains(a.text, "Its low forms are enough from d = 10.7 m");
    assert_contains(a.json, "\"drawn_size\": 256,");
    assert_contains(a.json, "\"screen_size\": 548.3");
    assert_contains(a.json, "\"low_enough_from\": 10.7");
    a = ask(s, (texsim_question){.instance = "i0"});
    assert_contains(a.text, "Its low forms are enough from d = 10.7 m");
    assert_contains(a.json, "\"mips_short\": null");
    assert_contains(expect(sized_walk("sunset-overdrive"), "i0", 2, "full", "near"),
                    "draws 1,024 of its 1,024 texels a side, and the screen could show 548\n");
}

TEST(streamed_mips_are_explained_as_one_texture)
{
    stage *s = sized_walk("per-mip");
    assert_contains(expect(s, "i0", 0, "low", "too_far"), "too far for the 128x128 mip of a0: ");
    const char *text = expect(s, "i0", 1, "full", "near");
    assert_contains(text,
                    "  full     a0 (1 slot): near enough for the 256x256 mip: d is 20 m, and it "
                    "is wanted below 21.42 m\n           the mip below has 128 texels");
    assert_null(strstr(text, "@"));
    assert_contains(ask(s, (texsim_question){.instance = "i0"}).text,
                    "2  full      near enough for the 1024x1024 mip");
    stage_set(s, "budget", "400KiB");
    assert_contains(expect(s, "i0", 2, "low", "refused"), "no room for the 1024x1024 mip of a0.");
}

TEST(an_answer_says_what_the_scene_leaves_out)
{
    stage *s = sized_walk("elden-ring");
    texsim_scene_set_incomplete(s->scene, &(texsim_incomplete){.missing_models = 2});
    answer a = ask(s, (texsim_question){.instance = "i0"});
    assert_contains(a.text, "Incomplete: the scene has 2 missing models.");
    assert_contains(a.json, "\"missing_models\": 2");
}

TEST(the_history_has_a_line_for_each_change)
{
    answer a = ask(eventful_walk("elden-ring"), (texsim_question){.instance = "I0"});
    assert_contains(a.text, "         4  low       gated by a map load: switching is off\n         "
                            "5  low       still ramping");
    assert_contains(a.json, "\"history\"");
}

TEST(instances_are_chosen_by_pattern_or_by_place)
{
    texsim_error error;
    stage *s = stage_open("elden-ring");
    for (int i = 0; i < 25; i++)
        STAGE_INSTANCE(s, 10 * i, TEXSIM_NONE, TEXSIM_NONE);
    stage_path(s, 0, 0, NULL);
    texsim_vec3 point = {71, 0, 0};
    assert_contains(ask(s, (texsim_question){.instance = "*"}).text, "first 20 of 25");
    assert_contains(ask(s, (texsim_question){"*", .limit = 3}).text, "first 3 of 25");
    assert_contains(ask(s, (texsim_question){"*", .limit = 25}).json, "\"i24\"");
    assert_contains(ask(s, (texsim_question){.near = &point}).text, "i7\n");
    assert_contains(ask(s, (texsim_question){"i1?", .near = &point}).text, "i10\n");
    assert_refused(try_asking(s, (texsim_question){.instance = "gate"}, NULL, &error), &error,
                   "no instance is named 'gate'");
    assert_refused(try_asking(s, (texsim_question){"i1", .at = &(double){1}}, NULL, &error), &error,
                   "no frame at 1 s");
    assert_refused(try_asking(s, (texsim_question){"i1", .at = &(double){-1}}, NULL, &error),
                   &error, "no frame at -1 s");
}

static bool ask_both_ways(void *context, texsim_error *error)
{
    return try_asking(context, (texsim_question){"i0", .at = &(double){4}}, NULL, error) &&
           try_asking(context, (texsim_question){.instance = "i0"}, NULL, error);
}

TEST(every_allocation_may_fail)
{
    sweep_allocations(ask_both_ways, eventful_walk("elden-ring"));
    stage *s = sized_walk("per-mip");
    stage_path(s, 4, 5, NULL);
    sweep_allocations(ask_both_ways, s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_level_has_one_reason_at_each_time),
        cmocka_unit_test(a_package_without_its_twin_says_which_is_missing),
        cmocka_unit_test(the_end_of_a_trace_between_frames_is_its_last_frame),
        cmocka_unit_test(the_distance_given_is_one_that_can_be_reached),
        cmocka_unit_test(a_wanted_form_is_waiting_or_refused),
        cmocka_unit_test(a_level_for_each_asset_is_explained_by_its_threshold),
        cmocka_unit_test(an_embedders_policy_is_explained_in_its_own_terms),
        cmocka_unit_test(a_running_simulation_explains_its_last_frame),
        cmocka_unit_test(texels_drawn_are_set_against_those_that_the_screen_could_show),
        cmocka_unit_test(streamed_mips_are_explained_as_one_texture),
        cmocka_unit_test(an_answer_says_what_the_scene_leaves_out),
        cmocka_unit_test(the_history_has_a_line_for_each_change),
        cmocka_unit_test(instances_are_chosen_by_pattern_or_by_place),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
