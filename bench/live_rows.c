/* The model clock, with a profile calibrated here and now, against the live clock. */
#include "bench.h"

#include "commands/demo/world.h"
#include "io/file.h"
#include "loader/device.h"
#include "texsim/calibrate.h"
#include "texsim/sim.h"

#include <math.h>

typedef struct prediction {
    const texsim_scene *scene;
    const texsim_device *device;
    double decode_seconds; /* of every load that ended, the initial ones too */
} prediction;

static bool add_load(void *context, const texsim_load_record *load, texsim_error *error)
{
    (void)error;
    prediction *p = context;
    texsim_codec codec = p->scene->assets[load->asset].forms[load->form].codec;
    if (load->initial || !isnan(load->ended))
        p->decode_seconds += (double)load->bytes / device_decode_rate(p->device, codec);
    return true;
}

/* To a trace that runs `speed` times faster, the machine is that much slower. */
static texsim_device slowed(texsim_device device, double speed)
{
    device.access_latency *= speed;
    device.dispatch_latency *= speed;
    device.read_bytes_per_second /= speed;
    device.copy_bytes_per_second /= speed;
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        device.decode_bytes_per_second[codec] /= speed;
    return device;
}

static void report(bench *b, const char *name, const texsim_summary *model, double decode_seconds,
                   const texsim_summary *live)
{
    bench_row row = {.against = "live", .target = BENCH_WITHIN};
    row.what = bench_text(b, "%s: modelled bytes", name);
    row.unit = TEXSIM_UNIT_BYTES;
    row.figure = (double)model->decoded_bytes;
    row.baseline = (double)live->decoded_bytes;
    row.bound = 0.02;
    bench_report(b, row);

    row.what = bench_text(b, "%s: modelled decode time", name);
    row.unit = TEXSIM_UNIT_SECONDS;
    row.figure = decode_seconds;
    row.baseline = live->measured.decode_seconds;
    row.bound = 0.1;
    bench_report(b, row);

    row.what = bench_text(b, "%s: modelled median latency", name);
    row.figure = model->load_latency.p50;
    row.baseline = live->load_latency.p50;
    row.bound = 0.25;
    row.slack = 0.5e-3 * b->speed;
    bench_report(b, row);
}

static bool compare(bench *b, const char *name, const texsim_scene *scene,
                    const texsim_trace *trace, texsim_error *error)
{
    texsim_calibration calibration;
    if (!texsim_calibrate(scene, &(texsim_calibration_options){0}, NULL, &calibration, error))
        return false;
    texsim_options options = texsim_options_default();
    options.residency = TEXSIM_RESIDENCY_ON_DEMAND;
    texsim_options live_options = options;
    live_options.clock = TEXSIM_CLOCK_LIVE;
    live_options.speed = b->speed;
    options.decode = TEXSIM_DECODE_NONE;
    options.device = slowed(calibration.device, b->speed);

    prediction predicted = {scene, &calibration.device, 0};
    texsim_observer observer = {.context = &predicted, .on_load = add_load};
    texsim_setup modelled = {
        .scene = scene, .options = &options, .observers = &observer, .observer_count = 1};
    texsim_summary *live =
        texsim_replay(&(texsim_setup){.scene = scene, .options = &live_options}, trace, error);
    texsim_summary *model = live ? texsim_replay(&modelled, trace, error) : NULL;
    bool ok = model != NULL;
    if (ok)
        report(b, name, model, predicted.decode_seconds, live);
    texsim_summary_free(model);
    texsim_summary_free(live);
    return ok;
}

/* The whole path in `seconds`, a row a frame. Only the camera is hurried: frames and loads keep
 * their real pace, and the cores still rest between bursts. */
static texsim_trace *hurried(const texsim_trace *trace, double seconds, texsim_error *error)
{
    double fps = texsim_options_default().fps;
    double duration = trace->rows[trace->row_count - 1].time - trace->rows[0].time;
    texsim_frames *frames = texsim_frames_create(trace, fps * fmin(1, seconds / duration), error);
    texsim_trace *result = frames ? texsim_trace_create(error) : NULL;
    bool ok = result != NULL;
    texsim_frame frame;
    while (ok && texsim_frames_next(frames, &frame)) {
        ok = texsim_trace_add_row(result, (double)result->row_count / fps, frame.camera, error);
        for (size_t i = 0; ok && i < frame.event_count; i++)
            ok = texsim_trace_add_event(result, frame.events[i].kind, frame.events[i].step, error);
    }
    texsim_frames_free(frames);
    if (ok)
        return result;
    texsim_trace_free(result);
    return NULL;
}

static bool compare_files(bench *b, const char *name, const char *scene_path,
                          const char *trace_path, texsim_error *error)
{
    texsim_scene *scene = texsim_scene_load(scene_path, NULL, NULL, error);
    texsim_trace *trace = scene ? texsim_trace_load(trace_path, NULL, error) : NULL;
    texsim_trace *path = trace ? hurried(trace, b->live_seconds, error) : NULL;
    bool ok = path && compare(b, name, scene, path, error);
    texsim_trace_free(path);
    texsim_trace_free(trace);
    texsim_scene_free(scene);
    return ok;
}

BENCH_ROWS(live)
{
    static const char *const games[] = {"elden-ring", "sunset-overdrive", "forza-horizon"};
    const char *stormveil = bench_shared(b, "scenes/stormveil");
    if (stormveil &&
        !compare_files(b, "Stormveil", stormveil, bench_text(b, "%s/walk.csv", stormveil), error))
        return false;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const char *folder = bench_text(b, "%s/demo/%s", b->work, games[i]);
        if ((b->round == 0 && !demo_write(games[i], folder, NULL, error)) ||
            !compare_files(b, games[i], bench_text(b, "%s/scene", folder),
                           bench_text(b, "%s/trace.csv", folder), error))
            return false;
    }
    return true;
}
