/* Activation, and event-driven selection against the scan. */
#include "base/array.h"
#include "base/random.h"
#include "support/files.h"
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

#define PICK(r, ...) \
    ((const double[]){__VA_ARGS__})[random_below(r, COUNT_OF(((const double[]){__VA_ARGS__})))]

static texsim_vec3 random_point(rng *r, double side)
{
    return (texsim_vec3){random_between(r, 0, side), random_between(r, 0, side / 10),
                         random_between(r, 0, side)};
}

static void add_random_models(stage *s, rng *r, uint32_t count)
{
    texsim_error error;
    for (uint32_t i = 0; i < count; i++)
        stage_asset(s, 2 + random_below(r, 100),
                    random_below(r, 6) ? 100 + random_below(r, 2000) : 0,
                    (texsim_pin)PICK(r, 0, 0, 0, 0, 0, 0, 1, 2));
    for (uint32_t i = 0; i < count; i++) {
        texsim_slot slots[4];
        texsim_model model = {test_text("m%u", i), slots, random_below(r, 5)};
        for (size_t slot = 0; slot < COUNT_OF(slots); slot++)
            slots[slot] = (texsim_slot){random_below(r, count), NULL, PICK(r, 0, 0.5, 4, 30)};
        assert_ok(texsim_scene_add_model(s->scene, &model, &error), &error);
    }
}

static void add_random_instances(stage *s, rng *r, double side)
{
    enum { ROWS = 12 };
    texsim_error error;
    for (int i = 0; i < ROWS; i++)
        stage_row(s, PICK(r, 0, 0.3, 8, 20, 40, 160, 9999, 1e9), PICK(r, 0, 1, 5, 25),
                  PICK(r, 1, 1, 0.5, 0), PICK(r, 0, 15, 64, 256, 9999, INFINITY));
    for (uint32_t i = 0, count = 1 + random_below(r, 300); i < count; i++) {
        texsim_vec3 low = random_point(r, side);
        texsim_vec3 size = random_point(r, PICK(r, 0, 4, 60));
        texsim_instance instance = {test_text("i%u", i),
                                    random_below(r, s->scene->model_count),
                                    random_below(r, 10) ? random_below(r, ROWS) : TEXSIM_NONE,
                                    {low, {low.x + size.x, low.y + size.y, low.z + size.z}},
                                    low,
                                    PICK(r, 50, 384, INFINITY)};
        assert_ok(texsim_scene_add_instance(s->scene, &instance, &error), &error);
    }
}

static void add_random_path(stage *s, rng *r, double side)
{
    static const char *const events[] = {
        "cut",       "cut",        "load_begin",          "load_end",   "load_end",
        "menu_open", "menu_close", "menu_close load_end", "pressure=0", "pressure=2"};
    enum { ALL_KINDS = COUNT_OF(events) };
    uint32_t event_kinds = (uint32_t)PICK(r, 2, 8, ALL_KINDS);
    texsim_vec3 *at = &s->camera.position;
    *at = random_point(r, side);
    double time = random_between(r, -5, 5);
    for (int row = 0; row < 30; row++) {
        const char *event = random_below(r, 4) ? NULL : events[random_below(r, event_kinds)];
        double stride = PICK(r, 0, 0.01, 3, 30, 200);
        at->z += random_between(r, -stride, stride);
        at->x += random_between(r, -stride, stride);
        if (event && random_below(r, 2))
            *at = random_point(r, side);
        if (random_below(r, 3) == 0)
            s->camera.fov_y = PICK(r, 2, 30, 43, 43.001, 70, 170);
        stage_path(s, time, at->x, event);
        time += PICK(r, 0, 0.1, 1, 2.5);
    }
}

static stage *random_stage(uint64_t seed)
{
    rng r = {seed};
    stage *s = stage_open(seed % 3 ? "elden-ring" : "sunset-overdrive");
    double side = PICK(&r, 50, 400, 2000);
    add_random_models(s, &r, 1 + random_below(&r, 40));
    add_random_instances(s, &r, side);
    add_random_path(s, &r, side);
    s->options.fps = PICK(&r, TEXSIM_FPS_TRACE, 7, 20);
    s->options.residency = (texsim_residency)random_below(&r, 2);
    s->options.start = (texsim_start)random_below(&r, 2);
    s->options.unswitched = (texsim_level)random_below(&r, 2);
    s->options.activation = random_below(&r, 6) ? TEXSIM_ACTIVATION_RANGE : TEXSIM_ACTIVATION_ALL;
    s->options.linger = PICK(&r, 0, 0.5, 5);
    s->options.budget = random_below(&r, 3) ? random_below(&r, 15000) : TEXSIM_NO_BUDGET;
    if (random_below(&r, 3))
        stage_set_read_rate(s, PICK(&r, 500, 20000));
    return s;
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
