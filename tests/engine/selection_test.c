/* Activation, and event-driven selection against the scan. */
#include "base/array.h"
#include "support/files.h"
#include "support/random_stage.h"
#include "support/stage.h"
#include "support/test.h"

#include <math.h>

TEST(active_strictly_within_range_and_inactive_from_ten_beyond)
{
    stage *s = stage_open("elden-ring");
    STAGE_INSTANCE(s, 0, stage_row(s, 500, 0, 1, 100), TEXSIM_NONE);
    assert_int_equal(stage_step(s, 0, 100, NULL)->active, 0);
    assert_int_equal(stage_step(s, 1, nextafter(100, 0), NULL)->active, 1);
    assert_int_equal(stage_level(s, 0), TEXSIM_FULL);
    assert_int_equal(stage_step(s, 2, nextafter(110, 0), NULL)->active, 1);
    assert_int_equal(stage_step(s, 3, 110, NULL)->active, 0);
    assert_int_equal(s->switch_count, 2);
    assert_int_equal(s->switches[1].level, TEXSIM_LOW);
}

TEST(activation_all_ignores_the_range)
{
    stage *s = stage_open("elden-ring");
    STAGE_INSTANCE(s, 0, stage_row(s, 5, 0, 1, 100), TEXSIM_NONE);
    stage_set(s, "activation", "all");
    assert_int_equal(stage_step(s, 0, 1e6, NULL)->active, 1);
}

TEST(an_empty_scene_replays)
{
    assert_int_equal(stage_step(stage_open("elden-ring"), 0, 0, NULL)->active, 0);
}

/* Counts everything again from the state of each instance and form. */
static bool recount(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                    texsim_error *error)
{
    (void)error;
    const stage *s = context;
    uint32_t looks[TEXSIM_LOOK_MISSING + 1] = {0};
    for (uint32_t i = 0; i < s->scene->instance_count; i++)
        looks[texsim_sim_instance(sim, i).look]++;
    assert_int_equal(record->active, s->scene->instance_count - looks[TEXSIM_LOOK_INACTIVE]);
    assert_int_equal(record->drawn_full, looks[TEXSIM_LOOK_FULL]);
    assert_int_equal(record->active, record->drawn_full + record->drawn_low + record->missing);

    bool on_demand = s->summary->options.residency == TEXSIM_RESIDENCY_ON_DEMAND;
    uint64_t committed = record->resident_bytes + record->loading_bytes;
    uint64_t wanted = 0, held = 0, optional = 0, lingering = 0, smallest_refused = UINT64_MAX;
    for (uint32_t form = 0; form < 2 * s->scene->asset_count; form++) {
        texsim_form_state now = texsim_sim_form(sim, form / 2, (texsim_level)(form % 2));
        uint64_t bytes = s->scene->assets[form / 2].forms[form % 2].bytes;
        bool may_refuse = on_demand && form % 2 == TEXSIM_FULL;
        wanted += now.wanted ? bytes : 0;
        if (now.stage >= TEXSIM_FORM_QUEUED) {
            held += bytes;
            optional += may_refuse || !now.needed ? bytes : 0;
            lingering += now.needed ? 0 : bytes;
        } else if (now.needed) {
            assert_true(may_refuse);
            smallest_refused = MIN(smallest_refused, bytes);
        }
    }
    assert_int_equal(record->wanted_bytes, wanted);
    assert_int_equal(committed, held);
    assert_true(committed <= s->options.budget || optional == 0);
    assert_true(smallest_refused == UINT64_MAX ||
                committed - lingering + smallest_refused > s->options.budget);
    return true;
}

TEST(event_driven_equals_scan_and_the_counters_add_up)
{
    uint64_t switches = 0, refusals = 0;
    for (uint64_t seed = 1; seed <= 240; seed++) {
        texsim_error error;
        stage *s = random_stage(seed);
        const texsim_summary *woken = stage_finish(s);

        s->options.selection = TEXSIM_SELECTION_SCAN;
        texsim_setup setup = stage_setup(s);
        setup.observers = &(texsim_observer){s, .on_frame = recount};
        setup.observer_count = 1;
        texsim_summary *scanned = texsim_replay(&setup, s->trace, &error);
        assert_ok(scanned, &error);
        assert_string_equal(test_text("seed %llu: %s", (unsigned long long)seed, woken->digest),
                            test_text("seed %llu: %s", (unsigned long long)seed, scanned->digest));
        assert_true(woken->blurry_instance_seconds == scanned->blurry_instance_seconds);
        assert_int_equal(woken->worst_pop_in.instance, scanned->worst_pop_in.instance);
        switches += woken->switches;
        refusals += woken->refusals;
        texsim_summary_free(scanned);
    }
    assert_true(switches > 20000 && refusals > 500); /* or the scenes would prove little */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(active_strictly_within_range_and_inactive_from_ten_beyond),
        cmocka_unit_test(activation_all_ignores_the_range),
        cmocka_unit_test(an_empty_scene_replays),
        cmocka_unit_test(event_driven_equals_scan_and_the_counters_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
