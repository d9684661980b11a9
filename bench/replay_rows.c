/* A whole replay, against the rule alone applied to every instance every frame. */
#include "world.h"

#include "base/array.h"
#include "base/cpu.h"
#include "texsim/trace.h"

#include <math.h>
#include <stdlib.h>

/* Every frame of a scan costs the same, so the first stand for the hour. They take about as long as
 * the replay: a much shorter sample would be likelier to miss a shared machine's interference. */
#define SCANNED_FRAMES 1000

enum { MIN_X, MIN_Y, MIN_Z, MAX_X, MAX_Y, MAX_Z, LEAVE, ENTER, COLUMN_COUNT };

typedef struct scan {
    const texsim_trace *trace;
    size_t count;
    float *columns; /* COLUMN_COUNT runs of `count` */
    uint8_t *levels;
    uint64_t frames, switches;
} scan;

CPU_INLINE float gap(float min, float max, float point)
{
    float nearest = point > min ? point : min;
    nearest = nearest < max ? nearest : max;
    return nearest - point;
}

/* Written without branches, so that the compiler vectorises it. */
CPU_INLINE uint32_t scan_frame(const float *restrict c, uint8_t *restrict levels, size_t n,
                               const texsim_camera *camera)
{
    float x = (float)camera->position.x, y = (float)camera->position.y;
    float z = (float)camera->position.z, factor = (float)texsim_fov_factor(camera->fov_y);
    uint32_t switches = 0;
    for (size_t i = 0; i < n; i++) {
        float dx = gap(c[MIN_X * n + i], c[MAX_X * n + i], x);
        float dy = gap(c[MIN_Y * n + i], c[MAX_Y * n + i], y);
        float dz = gap(c[MIN_Z * n + i], c[MAX_Z * n + i], z);
        float d = sqrtf(dx * dx + dy * dy + dz * dz) * factor;
        uint8_t level = (uint8_t)((d >= c[LEAVE * n + i]) | (levels[i] & (d >= c[ENTER * n + i])));
        switches += level ^ levels[i];
        levels[i] = level;
    }
    return switches;
}

#if CPU_X86_64
CPU_AVX2 static uint32_t scan_frame_avx2(scan *s, const texsim_camera *camera)
{
    return scan_frame(s->columns, s->levels, s->count, camera);
}
#endif

static uint32_t scan_frame_best(scan *s, const texsim_camera *camera)
{
#if CPU_X86_64
    if (cpu_has_avx2())
        return scan_frame_avx2(s, camera);
#endif
    return scan_frame(s->columns, s->levels, s->count, camera);
}

static bool run_scan(void *context, texsim_error *error)
{
    scan *s = context;
    texsim_frames *frames = texsim_frames_create(s->trace, WORLD_FPS, error);
    if (!frames)
        return false;
    s->frames = texsim_frames_count(frames);
    texsim_frame frame;
    for (size_t i = 0; i < SCANNED_FRAMES && texsim_frames_next(frames, &frame); i++)
        s->switches += scan_frame_best(s, &frame.camera);
    texsim_frames_free(frames);
    return s->switches > 0 || FAIL(error, TEXSIM_ERROR_INPUT, "the scan switched nothing");
}

static bool fill_columns(scan *s, const texsim_scene *scene, texsim_error *error)
{
    s->count = scene->instance_count;
    s->columns = array_new(s->count * COLUMN_COUNT, sizeof *s->columns, error);
    s->levels = array_new(s->count, sizeof *s->levels, error);
    if (!s->columns || !s->levels)
        return false;
    for (size_t i = 0; i < s->count; i++) {
        const texsim_box *box = &scene->instances[i].box;
        const texsim_draw_param *row = &scene->draw_params[scene->instances[i].draw_param];
        double values[COLUMN_COUNT] = {box->min.x, box->min.y, box->min.z,
                                       box->max.x, box->max.y, box->max.z};
        values[LEAVE] = (row->border + row->play) * row->scale;
        values[ENTER] = (row->border - row->play) * row->scale;
        for (size_t column = 0; column < COLUMN_COUNT; column++)
            s->columns[column * s->count + i] = (float)values[column];
        s->levels[i] = TEXSIM_LOW;
    }
    return true;
}

static bool time_scan(bench *b, double *frame_seconds, uint64_t *frames, texsim_error *error)
{
    const char *directory = world_scene(b, "elden-ring", WORLD_INSTANCES, SIZES_NONE, error);
    const char *path = directory ? world_trace(b, PATH_STEADY, 1, error) : NULL;
    texsim_scene *scene = path ? texsim_scene_load(directory, NULL, NULL, error) : NULL;
    texsim_trace *trace = scene ? texsim_trace_load(path, NULL, error) : NULL;
    scan s = {.trace = trace};
    double seconds = 0;
    bool ok = trace && fill_columns(&s, scene, error) && bench_time(run_scan, &s, &seconds, error);
    *frame_seconds = seconds / SCANNED_FRAMES;
    *frames = s.frames;
    free(s.columns);
    free(s.levels);
    texsim_trace_free(trace);
    texsim_scene_free(scene);
    return ok;
}

BENCH_ROWS(replay)
{
    double frame_seconds;
    uint64_t frames;
    bench_usage usage;
    if (!time_scan(b, &frame_seconds, &frames, error) ||
        !world_replay(b, (world_run){0}, &usage, error))
        return false;
    bench_report(b, (bench_row){.what = "1,000,000 instances for an hour",
                                .unit = TEXSIM_UNIT_SECONDS,
                                .figure = usage.seconds,
                                .against = "a float scan",
                                .baseline = frame_seconds * (double)frames,
                                .target = BENCH_TIMES_FASTER,
                                .bound = 300});
    return true;
}
