/* A game that is nothing but a descriptor and a line in the registry works with every command. */
#include "base/array.h"
#include "engine/options.h"
#include "io/file.h"
#include "scene/game.h"
#include "support/files.h"
#include "support/test.h"
#include "texsim/explain.h"
#include "texsim/report.h"
#include "texsim/sweep.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The rule: full within the option `reach`, and low again a metre further. */

static void *create(void *context, const texsim_policy_host *host, texsim_error *error)
{
    (void)context;
    double *reach = array_new(1, sizeof *reach, error);
    if (reach)
        *reach = options_value(host->options, "reach");
    return reach;
}

static texsim_thresholds thresholds(const void *state, const texsim_instance *instance,
                                    const texsim_use *use)
{
    (void)instance, (void)use;
    const double *reach = state;
    return (texsim_thresholds){TEXSIM_SWITCHES, .leave = *reach + 1, .enter = *reach, .scale = 1};
}

static void describe(const void *state, const texsim_level_facts *facts, char *text, size_t size)
{
    (void)state;
    snprintf(text, size, "a toy is sharp within arm's reach, %g m\n", facts->full_below);
}

static bool summarise(void *state, texsim_summary *summary, texsim_error *error)
{
    texsim_figure arms = {"arms", TEXSIM_UNIT_COUNT, *(const double *)state / 5};
    return texsim_summary_add_figure(summary, arms, error);
}

static const texsim_policy toy_policy = {.name = "toy",
                                         .create = create,
                                         .destroy = free,
                                         .thresholds = thresholds,
                                         .describe = describe,
                                         .summarise = summarise};

static const option_row toy_option = {
    {"reach", "METRES", "how far a toy is sharp", "toy", .modelled = true},
    OPTION_NUMBER,
    0,
    1000,
    .initial = 10};

static const game_descriptor toy_game = {
    .name = "toy", .policy = &toy_policy, .options = &(const option_table){&toy_option, 1}};

/* The linker takes this in place of the library's own. */
const game_descriptor *const game_registry[] = {&toy_game, NULL};

static texsim_scene *scene;
static texsim_trace *trace;

/* The camera walks up to a block from 30 m away, at 1 m/s. */
static int load(void **state)
{
    (void)state;
    texsim_error error;
    scratch_write_text("toy/scene.json", "{\"format\": 1, \"game\": \"Toy\"}");
    scratch_write_text("toy/assets.csv", "asset,low_bytes,full_bytes\npaint,100,4000\n");
    scratch_write_text("toy/models.csv", "model,asset\nblock,paint\n");
    scratch_write_text(
        "toy/instances.csv",
        "instance,model,min_x,min_y,min_z,max_x,max_y,max_z\nred,block,-1,0,0,0,1,1\n");
    scene = texsim_scene_load(scratch_path("toy"), NULL, NULL, &error);
    trace = texsim_trace_load(
        scratch_write_text("walk.csv", "time,x,y,z\n0,30,0,0\n15,15,0,0\n25,5,0,0\n"), NULL,
        &error);
    return scene && trace ? 0 : -1;
}

static int unload(void **state)
{
    (void)state;
    texsim_trace_free(trace);
    texsim_scene_free(scene);
    return 0;
}

TEST(it_replays_and_is_reported)
{
    texsim_error error;
    texsim_report_setup outputs = {
        .directory = scratch_path("run"), .scene = scene, .trace = trace};
    texsim_report *report = texsim_report_create(&outputs, &error);
    assert_ok(report, &error);
    texsim_observer observer = texsim_report_observer(report);
    texsim_setup setup = {.scene = scene, .observers = &observer, .observer_count = 1};
    texsim_summary *summary = texsim_replay(&setup, trace, &error);
    assert_ok(summary && texsim_report_finish(report, summary, &error), &error);
    assert_int_equal(summary->peak_resident_bytes, 4100);
    texsim_summary_free(summary);
    texsim_report_free(report);

    const char *json = read_text(scratch_path("run/summary.json"));
    assert_contains(json, "\"game\": \"toy\"");
    assert_contains(json, "\"reach\": 10");
    assert_contains(json, "\"arms\": 2");
    assert_contains(read_text(scratch_path("run/switches.csv")), "1201,20.016667,red,,0");
    assert_contains(read_text(scratch_path("run/report.html")), "how far a toy is sharp");
    assert_true(file_examine(scratch_path("run/map.png")).size > 0);
}

TEST(it_is_explained_in_its_own_words)
{
    texsim_error error;
    texsim_options options = texsim_options_default();
    assert_ok(texsim_options_set(&options, "reach", "7", &error), &error);
    assert_refused(texsim_options_set(&options, "reach", "-1", &error), &error, "from 0 to 1000");
    texsim_setup setup = {.scene = scene, .options = &options};
    texsim_question question = {.instance = "red", .at = &(double){10}};
    texsim_explanation *explanation = texsim_explain(&setup, trace, &question, &error);
    char *text = explanation ? texsim_explanation_text(explanation, &error) : NULL;
    assert_ok(text, &error);
    assert_contains(text, "too far: d is 20 m, and it turns full below 7 m");
    assert_contains(text, "a toy is sharp within arm's reach, 7 m");
    assert_null(strstr(text, "(B - P)"));
    texsim_text_free(text);
    texsim_explanation_free(explanation);
}

TEST(its_own_option_is_swept)
{
    texsim_error error;
    texsim_sweep_setup setup = {.scene = scene,
                                .trace = trace,
                                .varied = (const char *const[]){"reach=2,20"},
                                .varied_count = 1,
                                .directory = scratch_path("sweep")};
    char *text = texsim_sweep(&setup, &error);
    assert_ok(text, &error);
    texsim_text_free(text);
    const char *table = read_text(scratch_path("sweep/sweep.csv"));
    assert_contains(table, "run,reach,frames,switches,");
    assert_contains(table, "\n1,2,1501,0,");
    assert_contains(table, "\n2,20,1501,1,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_replays_and_is_reported),
        cmocka_unit_test(it_is_explained_in_its_own_words),
        cmocka_unit_test(its_own_option_is_swept),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
