/* Per-mip streaming: what it wants, and the order in which mips come and go. */
#include "base/array.h"
#include "base/geometry.h"
#include "scene/repackage.h"
#include "support/files.h"
#include "support/random_stage.h"
#include "support/test.h"
#include "texture/pixels.h"

#include <math.h>
#include <string.h>

#define VIEW_HEIGHT (2 * tan(21.5 * RADIANS_PER_DEGREE))
/* BC1 mips of a square texture, in bytes. The tail is those from 64 down. */
enum { TAIL = 2744, MIP_128 = 8192, MIP_256 = 32768, MIP_512 = 131072 };

/* The stage then holds the repackaged scene. The source lasts until the next call. */
static const texsim_scene *repackage(stage *s)
{
    static texsim_scene *source;
    texsim_error error;
    texsim_scene_free(source);
    source = s->scene;
    stage_set(s, "policy", "per-mip");
    s->scene = texsim_scene_repackage(source, &s->options, &error);
    assert_ok(s->scene, &error);
    return source;
}

/* 2 m cubes that end at these places, each with a 512 texture of its own. */
static stage *cubes(double first, double second)
{
    stage *s = stage_open("per-mip");
    for (uint32_t i = 0; i < 2; i++) {
        STAGE_INSTANCE(s, i ? second : first, TEXSIM_NONE,
                       stage_asset(s, 1000, 0, TEXSIM_PIN_NONE));
        stage_texture(s, i, 512);
    }
    return s;
}

/* The d within which a mip of that side is magnified on a cube. */
static double within(double side)
{
    return 1080 * 2 / (VIEW_HEIGHT * side);
}

TEST(a_mip_is_wanted_where_the_one_below_is_magnified_until_a_tenth_further)
{
    stage *s = cubes(0, -1e4);
    repackage(s);
    assert_int_equal(stage_step(s, 0, within(64) * 1.001, NULL)->wanted_bytes, 2 * TAIL);
    assert_int_equal(stage_step(s, 1, within(64) * 0.999, NULL)->wanted_bytes, 2 * TAIL + MIP_128);
    const texsim_frame_record *frame = stage_step(s, 2, within(256) * 0.999, NULL);
    assert_int_equal(frame->resident_bytes, 2 * TAIL + MIP_128 + MIP_256 + MIP_512);
    assert_int_equal(frame->full_slots, 1);
    assert_int_equal(frame->low_slots, 1);
    assert_int_equal(stage_step(s, 3, within(256) * 1.099, NULL)->wanted_bytes,
                     frame->resident_bytes);
    assert_int_equal(stage_step(s, 4, within(256) * 1.101, NULL)->wanted_bytes,
                     2 * TAIL + MIP_128 + MIP_256);
    assert_int_equal(stage_finish(s)->asset_count, 2);
}

TEST(the_bias_and_the_tail_move_the_rule)
{
    stage *s = cubes(0, -1e4);
    stage_set(s, "mip-bias", "1");
    stage_set(s, "tail", "128");
    repackage(s);
    assert_int_equal(stage_step(s, 0, within(256) * 1.001, NULL)->wanted_bytes,
                     2 * (TAIL + MIP_128));
    assert_int_equal(stage_step(s, 1, within(256) * 0.999, NULL)->wanted_bytes,
                     2 * (TAIL + MIP_128) + MIP_256);
}

TEST(a_slot_draws_mips_that_another_instance_wanted)
{
    stage *s = cubes(0, -1e4);
    STAGE_INSTANCE(s, -500, TEXSIM_NONE, 0);
    repackage(s);
    stage_step(s, 0, 1, NULL);
    assert_int_equal(stage_level(s, 2), TEXSIM_LOW);
    assert_near(texsim_sim_slot(s->sim, 2, 0).drawn_size, 512, 1e-9);
}

TEST(under_a_budget_the_least_needed_mip_goes_first_and_alone)
{
    stage *s = cubes(0, 40);
    s->options.budget = 2 * (TAIL + MIP_128 + MIP_256) + MIP_512;
    s->options.linger = 100;
    repackage(s);
    stage_step(s, 0, 1, NULL);
    assert_int_equal(stage_step(s, 1, 37, NULL)->resident_bytes, s->options.budget);
    assert_int_equal(s->load_count, 1);
    assert_string_equal(s->scene->assets[s->loads[0].asset].name, "a0@512x512");
    assert_near(texsim_sim_slot(s->sim, 0, 0).drawn_size, 256, 1e-9);
}

TEST(a_scene_must_be_repackaged_first_and_then_takes_no_other_policy)
{
    texsim_error error;
    stage *s = cubes(0, 40);
    texsim_setup setup = stage_setup(s);
    assert_refused(texsim_sim_create(&setup, &error), &error, "texsim_scene_repackage");
    repackage(s);
    setup = stage_setup(s);
    setup.policy = &(texsim_policy){0};
    assert_refused(texsim_sim_create(&setup, &error), &error, "packaged for per-mip alone");
}

/* The rule as the manual states it, on the source scene. */

enum { MOST_INSTANCES = 300, MOST_SLOTS = 4, MOST_ASSETS = 40, MOST_MIPS = 16 };

typedef struct naive {
    const texsim_scene *source;
    double screen_height;
    bool wants[MOST_INSTANCES][MOST_SLOTS][MOST_MIPS];
} naive;

static double side_of(uint32_t side, uint32_t mip)
{
    return MAX(side >> mip, 1);
}

static void step_slot(naive *n, uint32_t i, uint32_t k, double d,
                      bool wanted[MOST_ASSETS][MOST_MIPS])
{
    const texsim_instance *row = &n->source->instances[i];
    const texsim_slot *slot = &n->source->models[row->model].slots[k];
    uint32_t texture = texsim_scene_find_texture(n->source, slot);
    wanted[slot->asset][MOST_MIPS - 1] = true; /* it is in use */
    if (texture == TEXSIM_NONE)
        return;
    texsim_texture_form form = n->source->textures[texture].forms[TEXSIM_FULL];
    texsim_vec3 box = vec3_subtract(row->box.max, row->box.min);
    double span = slot->span > 0 ? slot->span * texsim_scene_span_scale(n->source, i)
                                 : fmax(fmax(box.x, box.y), box.z);
    for (uint32_t mip = 0; mip < form.mips; mip++) {
        double below = sqrt(side_of(form.width, mip + 1) * side_of(form.height, mip + 1));
        double threshold = n->screen_height * span / (VIEW_HEIGHT * below);
        bool *wants = &n->wants[i][k][mip];
        *wants = d < threshold * (*wants ? 1.1 : 1);
        wanted[slot->asset][mip] |=
            *wants || side_of(form.width, mip) <= 64 || mip == form.mips - 1;
    }
}

static uint64_t bytes_wanted_of(const naive *n, uint32_t asset, const bool wanted[MOST_MIPS])
{
    uint32_t texture = texsim_scene_find_texture(n->source, &(texsim_slot){.asset = asset});
    if (texture == TEXSIM_NONE)
        return wanted[MOST_MIPS - 1] ? n->source->assets[asset].forms[TEXSIM_LOW].bytes : 0;
    texsim_texture_form form = n->source->textures[texture].forms[TEXSIM_FULL];
    pixel_format format = strcmp(form.format, "BC1") == 0 ? PIXEL_BC1 : PIXEL_RGBA8;
    uint64_t bytes = 0;
    for (uint32_t mip = 0; mip < form.mips; mip++)
        if (wanted[mip])
            bytes += pixel_surface_size(format, pixel_mip_side(form.width, mip),
                                        pixel_mip_side(form.height, mip));
    return bytes;
}

static bool compare(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                    texsim_error *error)
{
    (void)error;
    naive *n = context;
    bool wanted[MOST_ASSETS][MOST_MIPS] = {{false}};
    for (uint32_t i = 0; i < n->source->instance_count; i++) {
        texsim_instance_state state = texsim_sim_instance(sim, i);
        uint32_t slot_count = n->source->models[n->source->instances[i].model].slot_count;
        if (state.look == TEXSIM_LOOK_INACTIVE)
            memset(n->wants[i], 0, sizeof n->wants[i]);
        for (uint32_t k = 0; state.look != TEXSIM_LOOK_INACTIVE && k < slot_count; k++)
            step_slot(n, i, k, state.d, wanted);
    }
    uint64_t bytes = 0;
    for (uint32_t asset = 0; asset < n->source->asset_count; asset++)
        bytes += bytes_wanted_of(n, asset, wanted[asset]);
    assert_int_equal(record->wanted_bytes, bytes);
    assert_false(record->mips_short > 1e-12);
    assert_int_equal(record->blurry, 0);
    return true;
}

static texsim_summary *replay(const stage *s, texsim_observer observer)
{
    texsim_error error;
    texsim_setup setup = stage_setup(s);
    setup.observers = &observer;
    setup.observer_count = 1;
    texsim_summary *summary = texsim_replay(&setup, s->trace, &error);
    assert_ok(summary, &error);
    return summary;
}

TEST(with_an_instant_device_and_no_budget_it_wants_the_naive_bytes_and_is_never_short)
{
    static naive n;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        stage *s = random_sized_stage(seed);
        stage_set(s, "device", "instant");
        stage_set(s, "budget", "none");
        n = (naive){.source = repackage(s), .screen_height = s->options.screen_height};
        texsim_summary_free(replay(s, (texsim_observer){&n, .on_frame = compare}));
    }
}

static texsim_form_stage stage_below(const texsim_sim *sim, const stage *s, uint32_t asset)
{
    bool is_first = scene_chain_place(s->scene, asset) == 1;
    return texsim_sim_form(sim, is_first ? asset : asset - 1, is_first ? TEXSIM_LOW : TEXSIM_FULL)
        .stage;
}

static bool check_chains(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                         texsim_error *error)
{
    (void)error;
    const stage *s = context;
    uint64_t streamed = 0;
    for (uint32_t asset = 0; asset < s->scene->asset_count; asset++) {
        if (isnan(texsim_sim_form(sim, asset, TEXSIM_FULL).requested))
            continue;
        assert_int_equal(stage_below(sim, s, asset), TEXSIM_FORM_RESIDENT);
        streamed++;
    }
    assert_true(record->resident_bytes + record->loading_bytes <= s->options.budget || !streamed);
    return true;
}

TEST(no_mip_is_loading_or_resident_without_those_below_and_events_equal_the_scan)
{
    uint64_t refusals = 0, evictions = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        stage *s = random_sized_stage(seed);
        stage_set(s, "budget", "none");
        if (!s->options.device.instant) {
            stage_set_read_rate(s, seed % 3 ? 2e7 : 3e5);
            s->options.device.workers = 1 + (uint32_t)seed % 4;
        }
        repackage(s);
        s->options.budget = stage_finish(s)->peak_wanted_bytes * (1 + seed % 7) / 8;
        texsim_summary *woken = replay(s, (texsim_observer){s, .on_frame = check_chains});
        s->options.selection = TEXSIM_SELECTION_SCAN;
        texsim_summary *scanned = replay(s, (texsim_observer){0});
        assert_string_equal(woken->digest, scanned->digest);
        refusals += woken->refusals;
        evictions += woken->evictions;
        texsim_summary_free(woken);
        texsim_summary_free(scanned);
    }
    assert_true(refusals > 1000 && evictions > 1000); /* or the scenes would prove little */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mip_is_wanted_where_the_one_below_is_magnified_until_a_tenth_further),
        cmocka_unit_test(the_bias_and_the_tail_move_the_rule),
        cmocka_unit_test(a_slot_draws_mips_that_another_instance_wanted),
        cmocka_unit_test(under_a_budget_the_least_needed_mip_goes_first_and_alone),
        cmocka_unit_test(a_scene_must_be_repackaged_first_and_then_takes_no_other_policy),
        cmocka_unit_test(
            with_an_instant_device_and_no_budget_it_wants_the_naive_bytes_and_is_never_short),
        cmocka_unit_test(
            no_mip_is_loading_or_resident_without_those_below_and_events_equal_the_scan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
