/* A simulation as an engine embeds it: its own policy, bad frames and failures. */
#include "support/allocation.h"
#include "support/stage.h"
#include "support/test.h"
#include "support/warnings.h"

#include <math.h>

static stage *one_house(void)
{
    stage *s = stage_open("elden-ring");
    STAGE_INSTANCE(s, 0, stage_row(s, 50, 5, 1, 100), stage_asset(s, 10, 100, TEXSIM_PIN_NONE));
    stage_path(s, 0, 150, NULL);
    stage_path(s, 2, 0, NULL);
    stage_path(s, 3, 500, "cut");
    return s;
}

/* Holds asset 1 on even seconds, and reports whether it is there. */
static void *create_holder(void *context, const texsim_policy_host *host, texsim_error *error)
{
    (void)context, (void)error;
    host->reserve(host->engine, 5);
    return (void *)host;
}

static bool hold_on_even_seconds(void *held, const texsim_frame *frame, texsim_factors *factors,
                                 texsim_error *error)
{
    (void)error;
    const texsim_policy_host *host = held;
    factors->ka = frame->time < 100 ? 1 : -1;
    if (fmod(frame->time, 2) == 0)
        host->hold(host->engine, 1, TEXSIM_FULL, 0.5);
    else
        host->release(host->engine, 1, TEXSIM_FULL);
    return true;
}

static bool report_presence(void *held, const texsim_frame *frame, bool measured, double *columns,
                            texsim_error *error)
{
    (void)frame, (void)measured, (void)error;
    const texsim_policy_host *host = held;
    columns[0] = host->is_resident(host->engine, 1, TEXSIM_FULL);
    return true;
}

TEST(a_policy_can_hold_forms_reserve_memory_and_add_columns)
{
    /* Static, since the stage's simulation outlives the test. */
    static const char *const columns[] = {"present"};
    static const texsim_policy holder = {"holder",
                                         .columns = columns,
                                         .column_count = 1,
                                         .create = create_holder,
                                         .begin_frame = hold_on_even_seconds,
                                         .end_frame = report_presence};
    stage *s = one_house();
    stage_asset(s, 1, 1000, TEXSIM_PIN_NONE);
    s->policy = &holder;
    stage_set(s, "linger", "0");
    assert_int_equal(stage_step(s, 0, 0, NULL)->resident_bytes, 1015);
    assert_true(texsim_sim_counters(s->sim)->columns[0] == 1);
    assert_int_equal(stage_step(s, 1, 0, NULL)->resident_bytes, 15);
    assert_true(texsim_sim_counters(s->sim)->columns[0] == 0);

    texsim_error error;
    texsim_frame late = {.time = 100, .camera = s->camera};
    assert_refused(texsim_sim_step(s->sim, &late, &error), &error, "factors must be finite");
    assert_refused(texsim_sim_step(s->sim, &late, &error), &error, "finished or failed");
    assert_refused(texsim_sim_finish(s->sim, &error), &error, "finished or failed");
}

TEST(a_model_that_no_instance_uses_is_named_in_a_note)
{
    texsim_error error;
    stage *s = one_house();
    stage_step(s, 0, 0, NULL);
    size_t usual_notes = stage_finish(s)->note_count;

    s = one_house();
    assert_ok(texsim_scene_add_model(s->scene, &(texsim_model){.name = "huose"}, &error), &error);
    stage_step(s, 0, 0, NULL);
    assert_int_equal(stage_finish(s)->note_count, usual_notes + 1);
    assert_contains(s->summary->notes[0], ": 1, the first being \"huose\"");
}

TEST(a_bad_frame_is_refused_and_changes_nothing)
{
    texsim_error error;
    stage *s = one_house();
    stage_step(s, 5, 0, NULL);
    texsim_event step_9 = {TEXSIM_EVENT_PRESSURE, 9, 6};
    const struct {
        texsim_frame frame;
        const char *words;
    } cases[] = {
        {{4, .camera = s->camera}, "never decrease"},
        {{6, .camera = {.fov_y = 180}}, "field of view"},
        {{6, .camera = {{NAN, 0, 0}, 43}}, "the camera"},
        {{6, s->camera, &step_9, 1}, "pressure step"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        assert_refused(texsim_sim_step(s->sim, &cases[i].frame, &error), &error, cases[i].words);
    assert_int_equal(stage_step(s, 6, 0, NULL)->frame, 1);
}

static bool refuse_switch(void *context, const texsim_switch_record *record, texsim_error *error)
{
    (void)context;
    return texsim_fail(error, TEXSIM_ERROR_IO, "no room for instance %u", record->instance);
}

TEST(an_observer_or_the_monitor_can_stop_a_replay)
{
    texsim_error error;
    stage *s = one_house();
    texsim_setup setup = stage_setup(s);
    setup.observers = &(texsim_observer){.on_switch = refuse_switch};
    setup.observer_count = 1;
    assert_refused(texsim_replay(&setup, s->trace, &error), &error, "no room for instance 0");

    warning_log log;
    setup.monitor = warning_log_start(&log);
    log.cancelled = true;
    assert_refused(texsim_replay(&setup, s->trace, &error), &error, "interrupted");
    assert_refused(texsim_policy_find("doom", &error), &error, "elden-ring, sunset-overdrive");
}

static bool replay_stage(void *context, texsim_error *error)
{
    const stage *s = context;
    texsim_setup setup = stage_setup(s);
    texsim_summary *summary = texsim_replay(&setup, s->trace, error);
    bool ok = summary != NULL;
    texsim_summary_free(summary);
    return ok;
}

TEST(every_allocation_may_fail)
{
    stage *s = one_house();
    stage_set(s, "device", "hdd");
    stage_set(s, "budget", "50");
    sweep_allocations(replay_stage, s);
    stage_set(s, "selection", "scan");
    sweep_allocations(replay_stage, s);
}

TEST(an_index_that_the_scene_lacks_gets_a_warning)
{
    warning_log log;
    stage *s = stage_open("elden-ring");
    s->monitor = warning_log_start(&log);
    STAGE_INSTANCE(s, 0, stage_row(s, 10, 1, 1, INFINITY), stage_asset(s, 2, 20, TEXSIM_PIN_NONE));
    stage_step(s, 0, 0, NULL);
    assert_int_equal(log.count, 0);

    assert_int_equal(texsim_sim_instance(s->sim, TEXSIM_NONE).look, TEXSIM_LOOK_INACTIVE);
    assert_contains(log.text, "texsim_sim_instance was given TEXSIM_NONE as its instance");
    assert_int_equal(texsim_sim_use(s->sim, TEXSIM_NONE, 0).use.asset, TEXSIM_NONE);
    assert_int_equal(texsim_sim_use(s->sim, 0, 1).use.asset, TEXSIM_NONE);
    assert_contains(log.text, "texsim_sim_use was given use 1, and there are only 1");
    assert_int_equal(texsim_sim_form(s->sim, TEXSIM_NONE, TEXSIM_LOW).stage, TEXSIM_FORM_ABSENT);
    assert_int_equal(texsim_sim_form(s->sim, 0, (texsim_level)2).stage, TEXSIM_FORM_ABSENT);
    assert_int_equal(log.count, 5);
    assert_null(texsim_option_at(TEXSIM_NONE));
    assert_string_equal(texsim_options_get(&s->options, TEXSIM_NONE).text, "");
    assert_string_equal(texsim_look_name((texsim_look)TEXSIM_NONE), "unknown");
}

static void *misuse_host(void *context, const texsim_policy_host *host, texsim_error *error)
{
    (void)error;
    host->hold(host->engine, TEXSIM_NONE, TEXSIM_FULL, 0);
    host->release(host->engine, TEXSIM_NONE, TEXSIM_FULL);
    assert_false(host->is_resident(host->engine, TEXSIM_NONE, TEXSIM_FULL));
    return context;
}

static texsim_thresholds given_thresholds(const void *state, const texsim_instance *instance,
                                          const texsim_use *use)
{
    (void)instance, (void)use;
    return *(const texsim_thresholds *)state;
}

/* Steps two instances under the policy, and gives the warnings. */
static const warning_log *warnings_of(texsim_policy policy, double draw_distance)
{
    static warning_log log;
    static texsim_policy kept;
    stage *s = stage_open("my-game");
    kept = policy;
    s->policy = &kept;
    s->monitor = warning_log_start(&log);
    uint32_t row = stage_row(s, 0, 0, 1, draw_distance);
    uint32_t asset = stage_asset(s, 2, 20, TEXSIM_PIN_NONE);
    STAGE_INSTANCE(s, 0, row, asset);
    STAGE_INSTANCE(s, 5, row, asset);
    stage_step(s, 0, 0, NULL);
    return &log;
}

TEST(a_slip_in_a_callers_policy_or_scene_gets_one_warning)
{
    static texsim_thresholds limits = {TEXSIM_SWITCHES, .leave = 12, .enter = 10, .scale = 1};
    texsim_policy policy = {.context = &limits, .thresholds = given_thresholds};
    assert_int_equal(warnings_of(policy, INFINITY)->count, 0);
    assert_contains(warnings_of(policy, 0)->text, "\"i0\" has a draw_distance of 0");

    policy.create = misuse_host;
    assert_int_equal(warnings_of(policy, INFINITY)->count, 3);
    policy.create = NULL;

    limits.scale = 0;
    assert_int_equal(warnings_of(policy, INFINITY)->count, 1);
    assert_contains(warnings_of(policy, INFINITY)->text, "a threshold scale of 0");
    limits = (texsim_thresholds){TEXSIM_SWITCHES, .leave = 10, .enter = 12, .scale = 1};
    assert_contains(warnings_of(policy, INFINITY)->text, "`enter` above `leave`");
}

TEST(a_range_left_at_zero_gets_a_warning)
{
    texsim_error error;
    warning_log log;
    stage *s = stage_open("elden-ring");
    s->monitor = warning_log_start(&log);
    STAGE_INSTANCE(s, 0, TEXSIM_NONE, stage_asset(s, 2, 20, TEXSIM_PIN_NONE));
    texsim_instance forgotten = {.name = "forgotten", .draw_param = TEXSIM_NONE};
    assert_ok(texsim_scene_add_instance(s->scene, &forgotten, &error), &error);
    assert_int_equal(stage_step(s, 0, 0, NULL)->active, 1);
    assert_contains(log.text, "\"forgotten\" has a range of 0, so it is never active");
    assert_refused(texsim_sim_create(&(texsim_setup){0}, &error), &error, "needs a scene");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_policy_can_hold_forms_reserve_memory_and_add_columns),
        cmocka_unit_test(a_model_that_no_instance_uses_is_named_in_a_note),
        cmocka_unit_test(a_bad_frame_is_refused_and_changes_nothing),
        cmocka_unit_test(an_observer_or_the_monitor_can_stop_a_replay),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(an_index_that_the_scene_lacks_gets_a_warning),
        cmocka_unit_test(a_slip_in_a_callers_policy_or_scene_gets_one_warning),
        cmocka_unit_test(a_range_left_at_zero_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
