/* The memory at every place: by hand, and against replays of seeded scenes. */
#include "commands/survey/survey.h"

#include "base/geometry.h"
#include "base/random.h"
#include "support/allocation.h"
#include "support/files.h"
#include "support/ground.h"
#include "support/random_stage.h"
#include "support/test.h"
#include "support/warnings.h"

#include <stdlib.h>

static survey *survey_of(const stage *s, double cell)
{
    texsim_error error;
    survey *result = survey_create(&(survey_setup){s->scene, &s->options, .cell = cell}, &error);
    assert_ok(result, &error);
    return result;
}

static void add_point(stage *s, texsim_vec3 at, uint32_t model, uint32_t row, double range)
{
    texsim_error error;
    texsim_instance instance = {
        test_text("p%u", s->scene->instance_count), model, row, {at, at}, at, range};
    assert_ok(texsim_scene_add_instance(s->scene, &instance, &error), &error);
}

static uint32_t add_model(stage *s, uint32_t asset)
{
    texsim_error error;
    texsim_model model = {test_text("m%u", s->scene->model_count), &(texsim_slot){.asset = asset},
                          asset != TEXSIM_NONE};
    assert_ok(texsim_scene_add_model(s->scene, &model, &error), &error);
    return s->scene->model_count - 1;
}

/* Ten places, 10 m apart. Only the first holds an instance with a texture: 1 byte low and 100
 * full. It is full below 20 m and low from 35 m, and active below 50 m and inactive from 60 m. */
static stage *open_row_of_places(void)
{
    stage *s = stage_open("elden-ring");
    add_point(s, (texsim_vec3){5, 5, 5}, add_model(s, stage_asset(s, 1, 100, TEXSIM_PIN_NONE)),
              stage_row(s, 27.5, 7.5, 1, 50), INFINITY);
    uint32_t bare = add_model(s, TEXSIM_NONE);
    for (int i = 1; i < 10; i++)
        add_point(s, (texsim_vec3){10 * i, 0, 9.9}, bare, TEXSIM_NONE, INFINITY);
    return s;
}

static const char *listed(const uint64_t *bytes, uint32_t count)
{
    const char *text = "";
    for (uint32_t i = 0; i < count; i++)
        text = test_text("%s%s%u", text, i ? " " : "", (unsigned)bytes[i]);
    return text;
}

static void assert_row(const stage *s, const char *bytes, const char *bounds)
{
    survey *result = survey_of(s, 10);
    assert_string_equal(listed(result->bytes, result->places.count), bytes);
    assert_string_equal(listed(result->bound_bytes, result->places.count), bounds);
    survey_free(result);
}

TEST(bytes_follow_the_inner_thresholds_and_bounds_the_outer)
{
    stage *s = open_row_of_places();
    assert_row(s, "101 101 101 101 101 0 0 0 0 0", "101 101 101 101 101 101 101 0 0 0");
    stage_set(s, "residency", "on-demand");
    assert_row(s, "101 101 1 1 1 0 0 0 0 0", "101 101 101 101 1 1 1 0 0 0");
    stage_set(s, "activation", "all");
    assert_row(s, "101 101 1 1 1 1 1 1 1 1", "101 101 101 101 1 1 1 1 1 1");
}

TEST(pressure_lowers_the_bytes_and_not_the_bound)
{
    stage *s = open_row_of_places();
    stage_set(s, "residency", "on-demand");
    stage_set(s, "pressure", "1");
    assert_row(s, "101 1 1 1 1 0 0 0 0 0", "101 101 101 101 1 1 1 0 0 0");
}

TEST(the_start_the_budget_and_the_window_play_no_part)
{
    stage *s = open_row_of_places();
    stage_set(s, "residency", "on-demand");
    stage_set(s, "start", "cold");
    stage_set(s, "budget", "50");
    stage_set(s, "from", "100");
    assert_row(s, "101 101 1 1 1 0 0 0 0 0", "101 101 101 101 1 1 1 0 0 0");
}

TEST(a_place_is_the_centre_of_a_cube_that_holds_a_centre)
{
    stage *s = stage_open("elden-ring");
    uint32_t bare = add_model(s, TEXSIM_NONE);
    const texsim_vec3 points[] = {{0, 0, 0}, {15.9, 15.9, 15.9}, {16, 0, 0}, {-0.1, -16, -16.1}};
    const texsim_vec3 centres[] = {{8, 8, 8}, {8, 8, 8}, {24, 8, 8}, {-8, -8, -24}};
    for (size_t i = 0; i < COUNT_OF(points); i++)
        add_point(s, points[i], bare, TEXSIM_NONE, INFINITY);
    survey *result = survey_of(s, 0);
    assert_int_equal(result->places.count, 3);
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        texsim_vec3 at =
            places_position(&result->places, places_locate(&result->places, points[i]));
        assert_memory_equal(&at, &centres[i], sizeof at);
    }
    assert_int_equal(places_locate(&result->places, (texsim_vec3){0, 16, 0}), TEXSIM_NONE);
    survey_free(result);
}

/* Against replays */

static uint64_t replay_peak(const texsim_scene *scene, const texsim_options *options,
                            texsim_trace *trace)
{
    texsim_error error;
    texsim_summary *summary =
        texsim_replay(&(texsim_setup){scene, .options = options}, trace, &error);
    assert_ok(summary, &error);
    uint64_t peak = summary->peak_resident_bytes;
    texsim_summary_free(summary);
    texsim_trace_free(trace);
    return peak;
}

static void add_row(texsim_trace *trace, double time, texsim_vec3 position)
{
    texsim_error error;
    assert_ok(trace && texsim_trace_add_row(
                           trace, time, (texsim_camera){position, TEXSIM_REFERENCE_FOV}, &error),
              &error);
}

static uint64_t replay_at(const survey *result, texsim_options options, uint32_t place)
{
    texsim_error error;
    texsim_trace *trace = texsim_trace_create(&error);
    add_row(trace, 0, places_position(&result->places, place));
    options.start = TEXSIM_START_WARM;
    options.budget = TEXSIM_NO_BUDGET;
    options.decode = TEXSIM_DECODE_NONE;
    return replay_peak(result->scene, &options, trace);
}

static const char *pick(rng *r, const char *const words[4])
{
    return words[random_below(r, 4)];
}

#define PICK(r, ...) pick(r, (const char *const[]){__VA_ARGS__})

static survey *random_survey(uint64_t seed, rng *r, stage **s)
{
    *s = random_sized_stage(seed);
    stage_set(*s, "policy", PICK(r, "scene", "scene", "per-mip", "elden-ring"));
    stage_set(*s, "fov", PICK(r, "trace", "trace", "20", "97.3"));
    stage_set(*s, "pressure", PICK(r, "auto", "auto", "1", "4"));
    stage_set(*s, "border-scale", PICK(r, "1", "1", "0.37", "3"));
    stage_set(*s, "screen-height", PICK(r, "20", "200", "1080", "1080"));
    stage_set(*s, "alignment", PICK(r, "1", "1", "64", "4096"));
    const double cells[] = {0.3, 5, 16, 70};
    return survey_of(*s, cells[random_below(r, COUNT_OF(cells))]);
}

TEST(a_place_has_the_bytes_of_a_replay_there)
{
    size_t below_peak = 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        rng r = {seed};
        stage *s;
        survey *result = random_survey(seed, &r, &s);
        for (uint32_t place = 0; place < result->places.count; place += 1 + random_below(&r, 20)) {
            assert_int_equal(result->bytes[place], replay_at(result, s->options, place));
            assert_true(result->bytes[place] <= result->bound_bytes[place]);
            below_peak += result->bytes[place] < result->peak_bytes;
        }
        survey_free(result);
    }
    assert_true(below_peak > 500);
}

/* Where d equals the threshold to the last bit, a division would sometimes round the other way. */
TEST(a_place_on_a_threshold_agrees_with_a_replay)
{
    size_t full = 0;
    for (int i = 0; i < 300; i++) {
        stage *s = stage_open("elden-ring");
        s->options.residency = TEXSIM_RESIDENCY_ON_DEMAND;
        s->options.fov = 20 + i * 0.37;
        double d = 30 * texsim_fov_factor(s->options.fov);
        uint32_t row = stage_row(s, i % 2 ? d : nextafter(d, INFINITY), 0, 1, INFINITY);
        add_point(s, (texsim_vec3){5, 5, 5}, add_model(s, stage_asset(s, 1, 100, TEXSIM_PIN_NONE)),
                  row, INFINITY);
        add_point(s, (texsim_vec3){35, 5, 5}, add_model(s, TEXSIM_NONE), row, INFINITY);
        survey *result = survey_of(s, 10);
        assert_int_equal(result->bytes[1], replay_at(result, s->options, 1));
        full += result->bytes[1] == 101;
        survey_free(result);
    }
    assert_int_equal(full, 150);
}

/* It is often on a face, an edge or a corner, where the bound is closest. */
static texsim_vec3 point_of_cube(rng *r, const place_list *places, uint32_t place)
{
    double at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = ((double)places->cubes[place].index[axis] +
                    clamp_between(random_between(r, -1, 2), 0, 1)) *
                   places->cell;
    return (texsim_vec3){at[0], at[1], at[2]};
}

/* The camera comes from some instance, and walks about the cube. Gives the most that it saw there.
 */
static uint64_t walk_in_cube(rng *r, const survey *result, texsim_options options, uint32_t place)
{
    texsim_error error;
    options.linger = 0;
    texsim_sim *sim =
        texsim_sim_create(&(texsim_setup){result->scene, .options = &options}, &error);
    assert_ok(sim, &error);
    uint64_t most = 0;
    for (int step = 0; step < 60; step++) {
        bool is_away = step % 10 < 2;
        const texsim_instance *visited =
            &result->scene->instances[random_below(r, result->scene->instance_count)];
        texsim_event eases = {TEXSIM_EVENT_PRESSURE, 0, step};
        texsim_frame frame = {
            step,
            {is_away ? visited->box.min : point_of_cube(r, &result->places, place),
             TEXSIM_REFERENCE_FOV},
            &eases,
            step == 30};
        assert_ok(texsim_sim_step(sim, &frame, &error), &error);
        if (!is_away)
            most = MAX(most, texsim_sim_counters(sim)->resident_bytes);
    }
    texsim_sim_free(sim);
    return most;
}

TEST(no_walk_in_a_cube_exceeds_its_bound)
{
    size_t above_bytes = 0, at_higher_bound = 0;
    for (uint64_t seed = 0; seed < 120; seed++) {
        rng r = {seed};
        stage *s;
        survey *result = random_survey(seed, &r, &s);
        for (int walk = 0; walk < 4; walk++) {
            uint32_t place = random_below(&r, result->places.count);
            uint64_t most = walk_in_cube(&r, result, s->options, place);
            assert_true(most <= result->bound_bytes[place]);
            above_bytes += most > result->bytes[place];
            at_higher_bound += most > result->bytes[place] && most == result->bound_bytes[place];
        }
        survey_free(result);
    }
    assert_true(above_bytes > 50 && at_higher_bound > 10);
}

TEST(memory_of_the_policy_itself_counts_at_every_place)
{
    texsim_error error;
    texsim_scene *scene = texsim_scene_load(ground_scene("ground"), NULL, NULL, &error);
    survey *result = scene ? survey_create(&(survey_setup){.scene = scene}, &error) : NULL;
    assert_ok(result, &error);
    assert_true(result->needs.fixed_bytes > 0 && result->places.count == 2);
    for (uint32_t place = 0; place < result->places.count; place++)
        assert_int_equal(result->bytes[place], replay_at(result, texsim_options_default(), place));
    survey_free(result);
    texsim_scene_free(scene);
}

/* Enough places for several jobs, on both sides of the origin. */
static stage *open_wide_world(void)
{
    rng r = {7};
    stage *s = stage_open("elden-ring");
    s->options.residency = TEXSIM_RESIDENCY_ON_DEMAND;
    uint32_t row = stage_row(s, 30, 5, 1, 90);
    for (uint32_t i = 0; i < 500; i++)
        add_model(s, stage_asset(s, 2 + i, 1000 + 7 * i, TEXSIM_PIN_NONE));
    for (int i = 0; i < 12000; i++)
        add_point(s,
                  (texsim_vec3){random_between(&r, -900, 900), random_between(&r, -20, 20),
                                random_between(&r, -900, 900)},
                  random_below(&r, 500), row, INFINITY);
    return s;
}

TEST(any_number_of_threads_gives_the_same)
{
    stage *s = open_wide_world();
    s->options.threads = 1;
    survey *alone = survey_of(s, 8);
    s->options.threads = 4;
    survey *shared = survey_of(s, 8);
    size_t size = alone->places.count * sizeof *alone->bytes;
    assert_true(alone->places.count > 10000);
    assert_memory_equal(alone->bytes, shared->bytes, size);
    assert_memory_equal(alone->bound_bytes, shared->bound_bytes, size);
    assert_memory_equal(alone->is_needed, shared->is_needed, alone->needs.form_count);
    for (uint32_t place = 0; place < shared->places.count; place += 601)
        assert_int_equal(shared->bytes[place], replay_at(shared, s->options, place));
    survey_free(alone);
    survey_free(shared);
}

/* Questions */

TEST(the_assets_at_a_place_and_the_places_of_a_form_add_up)
{
    texsim_error error;
    share_list shares = {0};
    for (uint64_t seed = 0; seed < 40; seed++) {
        rng r = {seed};
        stage *s;
        survey *result = random_survey(seed, &r, &s);
        run_list *runs = survey_places_by_form(result, &error);
        uint64_t *sums = array_new(result->places.count, sizeof *sums, &error);
        assert_ok(runs && sums, &error);
        for (uint32_t form = 0; form < result->needs.form_count; form++) {
            assert_int_equal(result->is_needed[form], runs[form].count > 0);
            for (size_t i = 0; i < runs[form].count; i++)
                for (uint32_t at = runs[form].items[i].first; at < runs[form].items[i].end; at++)
                    sums[at] += result->needs.form_bytes[form];
        }
        assert_memory_equal(sums, result->bytes, result->places.count * sizeof *sums);

        uint32_t place = random_below(&r, result->places.count);
        assert_ok(survey_assets_at(result, place, &shares, &error), &error);
        for (size_t i = 0; i < shares.count; i++) {
            const asset_share *share = &shares.items[i];
            assert_true(i == 0 || share->bytes <= share[-1].bytes);
            assert_true(result->scene->assets[share->asset].forms[TEXSIM_LOW].exists);
            sums[place] -= share->form_bytes[TEXSIM_LOW] + share->form_bytes[TEXSIM_FULL];
        }
        assert_int_equal(sums[place], 0);
        free(sums);
        survey_places_by_form_free(result, runs);
        survey_free(result);
    }
    free(shares.items);
}

TEST(the_worst_places_are_not_neighbours)
{
    stage *s = stage_open("elden-ring");
    uint32_t heavy = add_model(s, stage_asset(s, 900, 0, TEXSIM_PIN_NONE));
    uint32_t light = add_model(s, stage_asset(s, 20, 0, TEXSIM_PIN_NONE));
    for (int i = 0; i < 8; i++)
        add_point(s, (texsim_vec3){16 * (i % 2), 100 * i, 0}, heavy, TEXSIM_NONE, 30);
    add_point(s, (texsim_vec3){500, 0, 0}, light, TEXSIM_NONE, 30);
    add_point(s, (texsim_vec3){900, 0, 0}, add_model(s, TEXSIM_NONE), TEXSIM_NONE, 30);
    survey *result = survey_of(s, 16);
    uint32_t worst[5];
    assert_int_equal(survey_worst(result, NULL, worst, COUNT_OF(worst)), 2);
    assert_int_equal(result->bytes[worst[0]], 900);
    assert_int_equal(result->bytes[worst[1]], 20);
    assert_int_equal(survey_count_over(result, 20), 8);
    assert_int_equal(survey_count_over(result, 19), 9);
    survey_free(result);
}

TEST(another_scene_is_surveyed_at_the_same_places)
{
    texsim_error error;
    stage *s = open_row_of_places();
    survey *both = survey_of(s, 10);
    s->options.residency = TEXSIM_RESIDENCY_ON_DEMAND;
    survey_setup setup = {s->scene, &s->options, .places = &both->places, .skips_bound = true};
    survey *lean = survey_create(&setup, &error);
    assert_ok(lean, &error);
    assert_null(lean->bound_bytes);
    assert_string_equal(listed(lean->bytes, lean->places.count), "101 101 1 1 1 0 0 0 0 0");
    uint32_t worst[2];
    assert_int_equal(survey_worst(both, lean, worst, 2), 1);
    assert_int_equal(worst[0], 2);
    assert_int_equal(survey_worst(lean, both, worst, 2), 0);
    survey_free(both);
    survey_free(lean);
}

TEST(an_empty_scene_has_no_places)
{
    survey *result = survey_of(stage_open("elden-ring"), 16);
    uint32_t worst;
    assert_int_equal(result->places.count, 0);
    assert_int_equal(survey_worst(result, NULL, &worst, 1), 0);
    survey_free(result);
}

TEST(a_bad_cell_and_a_cancelled_survey_are_refused)
{
    texsim_error error;
    survey_setup setup = {.scene = open_row_of_places()->scene};
    const double cells[] = {-1, 0.001, 1e6, NAN};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        setup.cell = cells[i];
        assert_refused(survey_create(&setup, &error), &error, "give 0.01 to 100000 metres");
    }
    warning_log log;
    setup = (survey_setup){setup.scene, .monitor = warning_log_start(&log)};
    log.cancelled = true;
    assert_null(survey_create(&setup, &error));
    assert_int_equal(error.code, TEXSIM_ERROR_CANCELLED);
}

static bool survey_and_ask(void *context, texsim_error *error)
{
    const stage *s = context;
    survey *result = survey_create(&(survey_setup){s->scene, .options = &s->options}, error);
    run_list *runs = result ? survey_places_by_form(result, error) : NULL;
    share_list shares = {0};
    bool ok = runs && survey_assets_at(result, 0, &shares, error);
    free(shares.items);
    survey_places_by_form_free(result, runs);
    survey_free(result);
    return ok;
}

TEST(every_allocation_can_fail)
{
    stage *s = open_row_of_places();
    stage_texture(s, 0, 256);
    stage_set(s, "policy", "per-mip");
    sweep_allocations(survey_and_ask, s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_follow_the_inner_thresholds_and_bounds_the_outer),
        cmocka_unit_test(pressure_lowers_the_bytes_and_not_the_bound),
        cmocka_unit_test(the_start_the_budget_and_the_window_play_no_part),
        cmocka_unit_test(a_place_is_the_centre_of_a_cube_that_holds_a_centre),
        cmocka_unit_test(a_place_has_the_bytes_of_a_replay_there),
        cmocka_unit_test(a_place_on_a_threshold_agrees_with_a_replay),
        cmocka_unit_test(no_walk_in_a_cube_exceeds_its_bound),
        cmocka_unit_test(memory_of_the_policy_itself_counts_at_every_place),
        cmocka_unit_test(any_number_of_threads_gives_the_same),
        cmocka_unit_test(the_assets_at_a_place_and_the_places_of_a_form_add_up),
        cmocka_unit_test(the_worst_places_are_not_neighbours),
        cmocka_unit_test(another_scene_is_surveyed_at_the_same_places),
        cmocka_unit_test(an_empty_scene_has_no_places),
        cmocka_unit_test(a_bad_cell_and_a_cancelled_survey_are_refused),
        cmocka_unit_test(every_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
