/* What is wanted, kept, evicted and refused. */
#include "support/stage.h"
#include "support/test.h"

#include <math.h>

/* Houses at these places, each with an asset of its own that turns full within 100 m. */
static stage *street(const char *budget, size_t count, const double *places,
                     const uint64_t *full_bytes)
{
    stage *s = stage_open("elden-ring");
    uint32_t row = stage_row(s, 100, 0, 1, INFINITY);
    for (size_t i = 0; i < count; i++)
        STAGE_INSTANCE(s, places[i], row, stage_asset(s, 2, full_bytes[i], TEXSIM_PIN_NONE));
    stage_set(s, "residency", "on-demand");
    stage_set(s, "pressure", "0");
    stage_set(s, "budget", budget);
    return s;
}

TEST(a_shared_form_counts_once_and_pins_ignore_the_level)
{
    for (int both = 0; both < 2; both++) {
        stage *s = stage_open("elden-ring");
        uint32_t row = stage_row(s, 10, 0, 1, INFINITY);
        uint32_t shared = stage_asset(s, 1, 10, TEXSIM_PIN_NONE);
        uint32_t always = stage_asset(s, 100, 1000, TEXSIM_PIN_FULL);
        uint32_t never = stage_asset(s, 10000, 100000, TEXSIM_PIN_LOW);
        uint32_t lone = stage_asset(s, 0, 1000000, TEXSIM_PIN_FULL);
        STAGE_INSTANCE(s, 0, row, shared, shared, never, lone);
        STAGE_INSTANCE(s, 0, row, shared);
        STAGE_INSTANCE(s, -50, row, shared, always);
        stage_set(s, "residency", both ? "both" : "on-demand");

        const texsim_frame_record *counters = stage_step(s, 0, 0, NULL);
        assert_int_equal(counters->wanted_bytes, 1011111);
        assert_int_equal(counters->resident_bytes, both ? 1111111 : 1011111);
        assert_int_equal(counters->full_slots, 4);
        assert_int_equal(counters->low_slots, 3);
        assert_int_equal(counters->drawn_full, 2);
        assert_int_equal(counters->drawn_low, 1);
    }
}

TEST(the_initial_load_is_apart_from_every_other_figure)
{
    stage *s = street("none", 2, (double[]){0, 500}, (uint64_t[]){100, 1000});
    stage_set_read_rate(s, 1000);
    const texsim_frame_record *counters = stage_step(s, 0, 0, NULL);
    assert_int_equal(counters->resident_bytes, 104);
    assert_int_equal(counters->read_bytes + counters->decoded_bytes + counters->asked_read_bytes,
                     0);
    stage_step(s, 1, 500, NULL);
    stage_step(s, 2, 500, NULL);
    const texsim_summary *summary = stage_finish(s);
    assert_int_equal(summary->initial_load.decoded_bytes, 104);
    assert_int_equal(summary->initial_load.read_bytes, 52);
    assert_int_equal(summary->decoded_bytes, 1000);
    assert_int_equal(summary->loads, 1);
    assert_near(summary->load_latency.p50, 0.5, 1e-6);
}

TEST(a_form_lingers_for_exactly_its_time)
{
    stage *s = street("none", 1, (double[]){0}, (uint64_t[]){100});
    stage_step(s, 0, 0, NULL);
    stage_step(s, 1, 200, NULL);
    stage_step(s, 2, 0, NULL);
    assert_int_equal(stage_step(s, 3, 200, NULL)->wanted_bytes, 2);
    assert_int_equal(stage_step(s, 7.99, 200, NULL)->resident_bytes, 102);
    assert_int_equal(stage_step(s, 8, 200, NULL)->resident_bytes, 2);
    assert_int_equal(s->load_count, 1);
    assert_int_equal(s->loads[0].reason, TEXSIM_LOAD_LINGER);
    assert_true(s->loads[0].evicted == 8);
    stage_step(s, 9, 0, NULL);
    assert_int_equal(stage_finish(s)->reloads, 1);
}

TEST(need_is_judged_after_all_steps)
{
    stage *s = stage_open("elden-ring");
    uint32_t row = stage_row(s, 10, 0, 1, 20);
    uint32_t asset = stage_asset(s, 1, 10, TEXSIM_PIN_NONE);
    STAGE_INSTANCE(s, 0, row, asset);
    STAGE_INSTANCE(s, 500, row, asset);
    stage_set(s, "linger", "0");
    stage_step(s, 0, 0, NULL);
    assert_int_equal(stage_step(s, 1, 500, "cut")->read_bytes, 0);
    assert_int_equal(s->load_count, 0);
}

TEST(the_budget_takes_the_form_unneeded_for_longest)
{
    stage *s = street("206", 3, (double[]){1000, 0, 2000}, (uint64_t[]){100, 100, 100});
    stage_step(s, 0, 1000, NULL);
    stage_step(s, 1, 0, NULL);
    assert_int_equal(stage_step(s, 2, 2000, NULL)->resident_bytes, 206);
    assert_int_equal(s->load_count, 1);
    assert_int_equal(s->loads[0].asset, 0);
    assert_int_equal(s->loads[0].reason, TEXSIM_LOAD_BUDGET);
}

TEST(the_most_urgent_are_served_and_a_misfit_blocks_no_other)
{
    stage *s = street("158", 4, (double[]){-40, -10, -20, -30}, (uint64_t[]){50, 100, 100, 50});
    const texsim_frame_record *counters = stage_step(s, 0, 0, NULL);
    const texsim_form_stage expected[] = {TEXSIM_FORM_REFUSED, TEXSIM_FORM_RESIDENT,
                                          TEXSIM_FORM_REFUSED, TEXSIM_FORM_RESIDENT};
    for (uint32_t asset = 0; asset < 4; asset++)
        assert_int_equal(stage_full_form(s, asset), expected[asset]);
    assert_int_equal(counters->refused_forms, 2);
    assert_int_equal(counters->blurry, 2);
    assert_int_equal(stage_finish(s)->refusals, 2);
}

TEST(a_form_yields_only_to_one_of_under_half_its_value)
{
    /* The boxes face each other 75 m apart. */
    stage *s = street("104", 2, (double[]){0, 77}, (uint64_t[]){100, 100});
    stage_step(s, 0, 10, NULL);
    stage_step(s, 1, 50, NULL);
    assert_int_equal(stage_full_form(s, 1), TEXSIM_FORM_REFUSED);
    stage_step(s, 1.2, 51, NULL); /* urgency is not taken again until 0.25 s have passed */
    assert_int_equal(stage_full_form(s, 1), TEXSIM_FORM_REFUSED);
    stage_step(s, 1.25, 51, NULL);
    assert_int_equal(stage_full_form(s, 0), TEXSIM_FORM_REFUSED);
    assert_int_equal(stage_full_form(s, 1), TEXSIM_FORM_RESIDENT);
    assert_int_equal(s->loads[0].reason, TEXSIM_LOAD_YIELD);
}

TEST(nothing_yields_to_a_form_that_would_still_not_fit)
{
    stage *s = street("104", 2, (double[]){0, 77}, (uint64_t[]){100, 101});
    stage_step(s, 0, 10, NULL);
    stage_step(s, 1, 74, NULL);
    assert_int_equal(stage_full_form(s, 0), TEXSIM_FORM_RESIDENT);
}

TEST(a_form_that_would_fit_again_is_not_dropped_and_reread)
{
    stage *s = street("116", 3, (double[]){-5, 0, 77}, (uint64_t[]){10, 100, 100});
    stage_step(s, 0, 10, NULL);
    assert_int_equal(stage_step(s, 1, 74, NULL)->decoded_bytes, 100);
    assert_int_equal(s->load_count, 1);
    assert_int_equal(s->loads[0].asset, 1);
    assert_int_equal(stage_finish(s)->reloads, 0);
}

TEST(a_low_form_is_never_refused_and_pushes_out_full_ones)
{
    stage *s = street("150", 1, (double[]){0}, (uint64_t[]){100});
    STAGE_INSTANCE(s, 60, stage_row(s, 0, 0, 1, 30), stage_asset(s, 200, 0, TEXSIM_PIN_NONE));
    assert_int_equal(stage_step(s, 0, 0, NULL)->resident_bytes, 102);
    assert_int_equal(stage_step(s, 1, 50, NULL)->resident_bytes, 202);
    assert_int_equal(stage_step(s, 2, 0, NULL)->resident_bytes, 102);
    assert_int_equal(stage_finish(s)->peak_over_budget_bytes, 52);
}

TEST(a_queued_load_is_cancelled_and_a_started_one_ends)
{
    stage *s = street("none", 2, (double[]){-20, -10}, (uint64_t[]){200, 200});
    stage_set_read_rate(s, 100);
    stage_set(s, "linger", "0");
    stage_step(s, 0, 500, NULL);
    assert_int_equal(stage_step(s, 1, 0, NULL)->loading_bytes, 400);
    assert_int_equal(stage_full_form(s, 1), TEXSIM_FORM_LOADING);
    assert_int_equal(stage_full_form(s, 0), TEXSIM_FORM_QUEUED);
    assert_int_equal(texsim_sim_form(s->sim, 0, TEXSIM_FULL).loads_ahead, 1);

    assert_int_equal(stage_step(s, 1.5, 500, NULL)->loading_bytes, 200);
    assert_int_equal(s->loads[0].reason, TEXSIM_LOAD_CANCELLED);
    assert_true(isnan(s->loads[0].started) && isnan(s->loads[0].ended) &&
                isnan(s->loads[0].evicted));
    assert_int_equal(stage_step(s, 2.5, 500, NULL)->read_bytes, 100);
    assert_int_equal(s->loads[1].reason, TEXSIM_LOAD_LINGER);
    assert_int_equal(stage_finish(s)->cancelled_loads, 1);
}

TEST(an_instance_is_missing_then_low_then_full)
{
    stage *s = stage_open("elden-ring");
    STAGE_INSTANCE(s, 0, stage_row(s, 50, 0, 1, 100), stage_asset(s, 100, 200, TEXSIM_PIN_NONE),
                   stage_asset(s, 100, 200, TEXSIM_PIN_NONE));
    stage_set_read_rate(s, 100);
    stage_step(s, 0, 500, NULL);
    const struct {
        double time;
        texsim_look look;
        uint64_t full_slots, low_slots;
    } steps[] = {{1, TEXSIM_LOOK_MISSING, 0, 0},
                 {1.6, TEXSIM_LOOK_MISSING, 0, 0},
                 {2.1, TEXSIM_LOOK_WAITING, 0, 2},
                 {3.1, TEXSIM_LOOK_WAITING, 0, 2},
                 {4.1, TEXSIM_LOOK_FULL, 2, 0}};
    for (size_t i = 0; i < 5; i++) {
        const texsim_frame_record *counters = stage_step(s, steps[i].time, 0, NULL);
        assert_int_equal(texsim_sim_instance(s->sim, 0).look, steps[i].look);
        assert_int_equal(counters->full_slots, steps[i].full_slots);
        assert_int_equal(counters->low_slots, steps[i].low_slots);
    }
    assert_near(stage_finish(s)->missing_instance_seconds, 1.1, 1e-9);
    assert_near(s->summary->blurry_instance_seconds, 3.1, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_form_counts_once_and_pins_ignore_the_level),
        cmocka_unit_test(the_initial_load_is_apart_from_every_other_figure),
        cmocka_unit_test(a_form_lingers_for_exactly_its_time),
        cmocka_unit_test(need_is_judged_after_all_steps),
        cmocka_unit_test(the_budget_takes_the_form_unneeded_for_longest),
        cmocka_unit_test(the_most_urgent_are_served_and_a_misfit_blocks_no_other),
        cmocka_unit_test(a_form_yields_only_to_one_of_under_half_its_value),
        cmocka_unit_test(nothing_yields_to_a_form_that_would_still_not_fit),
        cmocka_unit_test(a_form_that_would_fit_again_is_not_dropped_and_reread),
        cmocka_unit_test(a_low_form_is_never_refused_and_pushes_out_full_ones),
        cmocka_unit_test(a_queued_load_is_cancelled_and_a_started_one_ends),
        cmocka_unit_test(an_instance_is_missing_then_low_then_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
