/* The lane's scene, trace and policy. */
#include "support/lane.h"

#include "base/array.h"
#include "base/limits.h"
#include "support/test.h"

#include <math.h>

static void add_point(texsim_scene *scene, const char *name, const char *asset_name, double x)
{
    texsim_error error;
    uint32_t index = scene->asset_count;
    texsim_asset asset = {
        asset_name, .forms = {[TEXSIM_FULL] = {true, MIB, MIB / 2, .codec = TEXSIM_CODEC_ZSTD},
                              [TEXSIM_LOW] = {true, 1000, 500, .codec = TEXSIM_CODEC_ZSTD}}};
    texsim_model model = {asset_name, &(texsim_slot){.asset = index}, 1};
    texsim_vec3 at = {x, 0, 0};
    texsim_instance instance = {name, index, 0, {at, at}, at, INFINITY};
    assert_ok(texsim_scene_add_asset(scene, &asset, &error) &&
                  texsim_scene_add_model(scene, &model, &error) &&
                  texsim_scene_add_instance(scene, &instance, &error),
              &error);
}

static texsim_scene *lane_scene(void)
{
    texsim_error error;
    texsim_scene *scene = texsim_scene_create("elden-ring", ".", &error);
    assert_ok(scene, &error);
    assert_ok(
        texsim_scene_set_draw_param(scene, &(texsim_draw_param){7, 15, 0, 1, INFINITY}, &error),
        &error);
    add_point(scene, LANE_NEAR_INSTANCE, LANE_NEAR_ASSET, 50);
    add_point(scene, LANE_FAR_INSTANCE, "rock", 90);
    return scene;
}

static texsim_trace *lane_trace(void)
{
    const texsim_camera start = {{0, 0, 0}, 43}, end = {{100, 0, 0}, 43};
    texsim_error error;
    texsim_trace *trace = texsim_trace_create(&error);
    assert_ok(trace && texsim_trace_add_row(trace, 0, start, &error) &&
                  texsim_trace_add_row(trace, 10, end, &error) &&
                  texsim_trace_add_row(trace, 12, start, &error) &&
                  texsim_trace_add_event(trace, TEXSIM_EVENT_CUT, 0, &error),
              &error);
    return trace;
}

lane lane_create(void)
{
    lane l = {lane_scene(), lane_trace(), .options = texsim_options_default()};
    l.options.fps = 1;
    l.options.start = TEXSIM_START_WARM;
    l.options.residency = TEXSIM_RESIDENCY_ON_DEMAND;
    l.options.linger = 1;
    l.options.decode = TEXSIM_DECODE_NONE;
    l.options.device =
        (texsim_device){"slow", .access_latency = 0.75, .read_bytes_per_second = MIB, .workers = 2};
    for (size_t codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        l.options.device.decode_bytes_per_second[codec] = 4 * MIB;
    return l;
}

void lane_free(lane *l)
{
    texsim_summary_free(l->summary);
    texsim_trace_free(l->trace);
    texsim_scene_free(l->scene);
}

bool lane_replay(lane *l, const texsim_observer *observer, texsim_error *error)
{
    texsim_setup setup = {l->scene, &l->options, l->policy, observer, observer ? 1 : 0, NULL};
    texsim_summary_free(l->summary);
    l->summary = texsim_replay(&setup, l->trace, error);
    return l->summary != NULL;
}

static bool fill_columns(void *state, const texsim_frame *frame, bool measured, double *columns,
                         texsim_error *error)
{
    (void)state, (void)measured, (void)error;
    columns[0] = frame->time;
    columns[1] = frame->time < 1 ? NAN : 0.5;
    columns[2] = 4096;
    return true;
}

static bool add_figures(void *state, texsim_summary *summary, texsim_error *error)
{
    (void)state;
    const texsim_figure figures[] = {{"rings.0", TEXSIM_UNIT_COUNT, 1200},
                                     {"rings.1", TEXSIM_UNIT_COUNT, 34},
                                     {"speed.top", TEXSIM_UNIT_METRES_PER_SECOND, 56.5},
                                     {"measured.lane_seconds", TEXSIM_UNIT_SECONDS, 2}};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (!texsim_summary_add_figure(summary, figures[i], error))
            return false;
    return texsim_summary_add_note(summary, "A note of the policy's.", error);
}

static const char *const column_names[] = {"ring_0", "ring_1", "cache_bytes"};

const texsim_policy lane_policy = {.name = "lane",
                                   .columns = column_names,
                                   .column_count = COUNT_OF(column_names),
                                   .end_frame = fill_columns,
                                   .summarise = add_figures};
