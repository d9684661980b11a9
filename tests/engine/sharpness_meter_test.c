/* Sharpness: cases worked out by hand, and the whole measure against a naive one. */
#include "base/array.h"
#include "base/geometry.h"
#include "support/files.h"
#include "support/random_stage.h"
#include "support/test.h"
#include "texsim/repackage.h"

#include <math.h>
#include <string.h>

/* The screen has this many pixels for a metre at 1 m. */
#define PIXELS (1080 / (2 * tan(21.5 * RADIANS_PER_DEGREE)))

/* The d at which the screen shows so many texels over the 2 m of a stage's cube. */
static double d_showing(double texels)
{
    return 2 * PIXELS / texels;
}

/* One cube with a 1,024 texture, whose low form has 256. */
static stage *one_cube(double border)
{
    stage *s = stage_open("elden-ring");
    STAGE_INSTANCE(s, 0, stage_row(s, border, 0, 1, INFINITY),
                   stage_asset(s, 2, 20, TEXSIM_PIN_NONE));
    stage_texture(s, 0, 1024);
    return s;
}

static void assert_mips(const texsim_frame_record *frame, double mips_short, double magnified)
{
    assert_near(frame->mips_short, mips_short, 1e-9);
    assert_near(frame->mips_magnified, magnified, 1e-9);
}

TEST(a_low_form_is_short_of_the_screen_up_to_the_full_size)
{
    stage *s = one_cube(0);
    assert_mips(stage_step(s, 0, d_showing(128), NULL), 0, 0);
    assert_mips(stage_step(s, 1, d_showing(512), NULL), 1, 1);
    assert_mips(stage_step(s, 2, d_showing(2048), NULL), 2, 3);
    assert_mips(stage_step(s, 3, 0, NULL), 2, log2(2 * PIXELS / 256));

    const texsim_summary *summary = stage_finish(s);
    assert_near(summary->mips_short.mean, 1.25, 1e-9);
    assert_near(summary->mips_short.max, 2, 1e-9);
    assert_near(summary->assets[0].mips_short, 1.25, 1e-9);
    assert_null(summary->sharpness_unmeasured);
    assert_true(summary_assumes(summary, "sharpness"));
}

TEST(a_full_form_is_never_short_and_may_be_magnified)
{
    stage *s = one_cube(100);
    assert_mips(stage_step(s, 0, d_showing(2048), NULL), 0, 1);
    texsim_slot_state slot = texsim_sim_slot(s->sim, 0, 0);
    assert_near(slot.drawn_size, 1024, 1e-9);
    assert_near(slot.screen_size, 2048, 1e-9);
    assert_near(slot.low_enough_from, d_showing(256), 1e-9);
}

TEST(instances_are_weighted_by_their_share_of_the_screen)
{
    stage *s = one_cube(0);
    STAGE_INSTANCE(s, -d_showing(512), TEXSIM_NONE, 0);
    /* The second is twice as far: it is sharp, and has a quarter of the weight. */
    assert_mips(stage_step(s, 0, d_showing(512), NULL), 0.8, 0.8);
}

TEST(a_sample_is_held_for_a_quarter_second_and_map_loads_do_not_count)
{
    stage *s = one_cube(0);
    assert_mips(stage_step(s, 10, d_showing(512), NULL), 1, 1);
    assert_mips(stage_step(s, 10.2, d_showing(1024), NULL), 1, 1);
    assert_mips(stage_step(s, 10.3, d_showing(1024), "load_begin"), 2, 2);
    assert_mips(stage_step(s, 10.45, d_showing(128), "load_end"), 2, 2);
    assert_mips(stage_step(s, 10.5, d_showing(128), NULL), 0, 0);
    assert_near(stage_finish(s)->mips_short.mean, 0.5, 1e-9);
}

static const texsim_summary *walk_across(double border)
{
    stage *s = one_cube(border);
    stage_step(s, 0, border + 0.001, NULL);
    stage_step(s, 1, border - 0.001, NULL);
    return stage_finish(s);
}

TEST(a_switch_is_visible_from_half_a_mip)
{
    double half_a_mip = d_showing(256 * sqrt(2));
    const texsim_summary *summary = walk_across(half_a_mip - 0.01);
    assert_int_equal(summary->visible_switches, 1);
    assert_int_equal(summary->assets[0].visible_switches, 1);
    assert_int_equal(summary->draw_params[0].instances, 1);
    assert_int_equal(summary->draw_params[0].switches, 1);
    assert_int_equal(summary->draw_params[0].visible_switches, 1);
    assert_near(summary->draw_params[0].invisible_from, half_a_mip, 1e-6);

    summary = walk_across(half_a_mip + 0.01);
    assert_int_equal(summary->switches, 1);
    assert_int_equal(summary->visible_switches, 0);
}

static double mean_with(const char *option, const char *value)
{
    stage *s = one_cube(5);
    stage_set(s, "residency", "on-demand");
    stage_set(s, option, value);
    stage_path(s, 0, 20, NULL);
    stage_path(s, 20, 0, NULL);
    return stage_finish(s)->mips_short.mean;
}

TEST(a_starved_budget_is_worse_and_a_wider_border_better)
{
    double usual = mean_with("border-scale", "1");
    assert_true(mean_with("budget", "10") > usual);
    assert_true(mean_with("border-scale", "1.5") < usual);
    assert_true(mean_with("border-scale", "3") == 0);
}

TEST(a_scene_without_sizes_says_why_nothing_was_measured)
{
    stage *s = stage_open("elden-ring");
    STAGE_INSTANCE(s, 0, TEXSIM_NONE, stage_asset(s, 2, 20, TEXSIM_PIN_NONE));
    assert_true(isnan(stage_step(s, 0, 1, NULL)->mips_short));
    const texsim_summary *summary = stage_finish(s);
    assert_contains(summary->sharpness_unmeasured, "textures.csv");
    assert_true(isnan(texsim_summary_find(summary, "mips_short.mean")->value));
    assert_true(isnan(texsim_summary_find(summary, "visible_switches")->value));
}

/* The measure as the manual states it, from the public state of every instance. */

enum { MOST_INSTANCES = 300, MOST_SLOTS = 4 };

typedef struct naive {
    const texsim_scene *scene;
    double screen_height, start_time, next_sample;
    double drawn[MOST_INSTANCES][MOST_SLOTS]; /* in the frame before */
    bool was_active[MOST_INSTANCES];
    double mips_short, mips_magnified;
    uint64_t visible_switches;
} naive;

static double size_of(texsim_texture_form form)
{
    return sqrt((double)form.width * form.height);
}

static double drawn_size(const naive *n, const texsim_sim *sim, uint32_t instance,
                         const texsim_texture *texture)
{
    uint32_t use = 0;
    while (texsim_sim_use(sim, instance, use).use.asset != texture->asset)
        use++;
    texsim_look look = texsim_sim_use(sim, instance, use).look;
    texsim_texture_form full = texture->forms[TEXSIM_FULL], low = texture->forms[TEXSIM_LOW];
    if (look == TEXSIM_LOOK_MISSING)
        return 1;
    if (!n->scene->assets[texture->asset].forms[TEXSIM_FULL].exists)
        return size_of(full);
    if (strcmp(n->scene->game, "per-mip") != 0)
        return size_of(look == TEXSIM_LOOK_FULL ? full : low);
    uint32_t top = full.mips - low.mips;
    for (uint32_t asset = texture->asset;
         top > 0 && texsim_sim_form(sim, asset, TEXSIM_FULL).stage == TEXSIM_FORM_RESIDENT; asset++)
        top--;
    return sqrt((double)MAX(full.width >> top, 1) * MAX(full.height >> top, 1));
}

static double shortfall(double wanted, double drawn)
{
    return fmax(0, log2(wanted / drawn));
}

/* Adds the instance to the sums of weight, mips short and mips magnified. */
static bool add_instance(naive *n, const texsim_sim *sim, uint32_t i, double sums[3])
{
    const texsim_instance *row = &n->scene->instances[i];
    const texsim_model *model = &n->scene->models[row->model];
    texsim_vec3 side = vec3_subtract(row->box.max, row->box.min);
    double longest = fmax(fmax(side.x, side.y), side.z);
    double second = side.x + side.y + side.z - longest - fmin(fmin(side.x, side.y), side.z);
    double pixels = PIXELS / 1080 * n->screen_height / fmax(texsim_sim_instance(sim, i).d, 1);
    double sized = 0, mips_short = 0, magnified = 0;
    bool is_visible = false;
    for (uint32_t k = 0; k < model->slot_count; k++) {
        const texsim_slot *slot = &model->slots[k];
        uint32_t texture = texsim_scene_find_texture(n->scene, slot);
        if (texture == TEXSIM_NONE)
            continue;
        double span = slot->span > 0 ? slot->span * texsim_scene_span_scale(n->scene, i) : longest;
        double drawn = drawn_size(n, sim, i, &n->scene->textures[texture]);
        double possible =
            fmin(pixels * span, size_of(n->scene->textures[texture].forms[TEXSIM_FULL]));
        sized++;
        mips_short += shortfall(possible, drawn);
        magnified += shortfall(pixels * span, drawn);
        is_visible |= n->was_active[i] && fabs(shortfall(possible, drawn) -
                                               shortfall(possible, n->drawn[i][k])) >= 0.5 - 1e-9;
        n->drawn[i][k] = drawn;
        assert_near(texsim_sim_slot(sim, i, k).mips_short, shortfall(possible, drawn), 1e-9);
    }
    double weight = fmin(1, longest * second * pow(pixels / n->screen_height, 2));
    if (sized > 0) {
        sums[0] += weight;
        sums[1] += weight * mips_short / sized;
        sums[2] += weight * magnified / sized;
    }
    return is_visible;
}

static void assert_same(double actual, double expected)
{
    assert_near(isnan(actual) ? -1 : actual, isnan(expected) ? -1 : expected, 1e-9);
}

static bool compare(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                    texsim_error *error)
{
    (void)error;
    naive *n = context;
    double sums[3] = {0};
    uint32_t visible = 0;
    for (uint32_t i = 0; i < n->scene->instance_count; i++) {
        bool is_active = texsim_sim_instance(sim, i).look != TEXSIM_LOOK_INACTIVE;
        visible += is_active && add_instance(n, sim, i, sums) && !record->in_map_load;
        n->was_active[i] = is_active;
    }
    n->start_time = record->frame == 0 ? record->input.time : n->start_time;
    while (record->input.time >= n->start_time + n->next_sample - TEXSIM_TIME_EPSILON) {
        n->next_sample += 0.25;
        n->mips_short = sums[0] > 0 ? sums[1] / sums[0] : NAN;
        n->mips_magnified = sums[0] > 0 ? sums[2] / sums[0] : NAN;
    }
    assert_same(record->mips_short, n->mips_short);
    assert_same(record->mips_magnified, n->mips_magnified);
    assert_int_equal(record->visible_switches, visible);
    n->visible_switches += visible;
    return true;
}

TEST(the_measure_equals_a_naive_one_under_every_policy_and_selection)
{
    static naive n;
    static const char *const policies[] = {"scene", "per-mip", "sunset-overdrive", "elden-ring"};
    uint64_t visible_switches = 0;
    for (uint64_t seed = 1; seed <= 48; seed++) {
        texsim_error error;
        stage *s = random_sized_stage(seed);
        stage_set(s, "policy", policies[seed % COUNT_OF(policies)]);
        stage_set(s, "mip-bias", seed % 8 == 1 ? "1.5" : "0");
        s->options.budget = seed % 5 ? TEXSIM_NO_BUDGET : 2000000;
        if (seed % COUNT_OF(policies) && !s->options.device.instant)
            stage_set_read_rate(s, 5e6);
        texsim_scene *scene = texsim_scene_repackage(s->scene, &s->options, &error);
        assert_ok(scene, &error);
        n = (naive){.scene = scene, .screen_height = s->options.screen_height};
        texsim_observer observer = {&n, .on_frame = compare};
        texsim_setup setup = {scene, &s->options, .observers = &observer, .observer_count = 1};
        texsim_summary *woken = texsim_replay(&setup, s->trace, &error);
        s->options.selection = TEXSIM_SELECTION_SCAN;
        setup.observer_count = 0;
        texsim_summary *scanned = woken ? texsim_replay(&setup, s->trace, &error) : NULL;
        assert_ok(scanned, &error);

        assert_int_equal(woken->visible_switches, n.visible_switches);
        assert_int_equal(scanned->visible_switches, n.visible_switches);
        assert_string_equal(
            test_text("%a %a", woken->mips_short.mean, woken->mips_magnified.p95),
            test_text("%a %a", scanned->mips_short.mean, scanned->mips_magnified.p95));
        double by_asset = 0;
        for (uint32_t i = 0; i < scene->asset_count; i++)
            by_asset += woken->assets[i].mips_short;
        assert_near(by_asset, fmax(woken->mips_short.mean, 0), 1e-9);
        visible_switches += n.visible_switches;
        texsim_summary_free(woken);
        texsim_summary_free(scanned);
        texsim_scene_free(scene);
    }
    assert_true(visible_switches > 1000); /* or the scenes would prove little */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_low_form_is_short_of_the_screen_up_to_the_full_size),
        cmocka_unit_test(a_full_form_is_never_short_and_may_be_magnified),
        cmocka_unit_test(instances_are_weighted_by_their_share_of_the_screen),
        cmocka_unit_test(a_sample_is_held_for_a_quarter_second_and_map_loads_do_not_count),
        cmocka_unit_test(a_switch_is_visible_from_half_a_mip),
        cmocka_unit_test(a_starved_budget_is_worse_and_a_wider_border_better),
        cmocka_unit_test(a_scene_without_sizes_says_why_nothing_was_measured),
        cmocka_unit_test(the_measure_equals_a_naive_one_under_every_policy_and_selection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
