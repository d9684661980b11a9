/* Turning a glTF camera's animation into rows: one at each key, and more where the path bends. */
#include "base/error.h"
#include "base/geometry.h"
#include "base/monitor.h"
#include "trace/import/gltf_rig.h"
#include "trace/trace.h"

#include <stdlib.h>

#define LIMIT_GLTF_ROWS 4000000

/* A stretch is halved until a straight line is this close to it, or it is this short. */
#define TOLERANCE_METRES 1e-3
#define TOLERANCE_DEGREES 1e-2
#define SHORTEST_SECONDS (1.0 / 240)
#define MOST_HALVINGS 10

typedef struct sample {
    double time;
    texsim_camera camera;
} sample;

typedef struct sampling {
    gltf_rig rig;
    ARRAY(double) times; /* of all keys, sorted */
    texsim_trace *trace;
} sampling;

static texsim_vec3 point_of(gltf_value value)
{
    return (texsim_vec3){value.at[0], value.at[1], value.at[2]};
}

/* The quaternion need not be of unit length, as a cubic one is not. */
static texsim_vec3 rotate(texsim_vec3 point, gltf_value quaternion)
{
    texsim_vec3 axis = point_of(quaternion);
    double w = quaternion.at[3];
    double squared = axis.x * axis.x + axis.y * axis.y + axis.z * axis.z + w * w;
    texsim_vec3 swing = vec3_scale(vec3_cross(axis, point), squared > 0 ? 2 / squared : 0);
    return vec3_add(point, vec3_add(vec3_scale(swing, w), vec3_cross(axis, swing)));
}

static texsim_vec3 into_parent(const gltf_node *node, texsim_vec3 p, double time, bool before)
{
    const double *m = node->matrix; /* by columns */
    if (node->has_matrix)
        return (texsim_vec3){m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12],
                             m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                             m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]};
    texsim_vec3 scale = point_of(gltf_track_value(&node->tracks[GLTF_SCALE], time, before));
    p = (texsim_vec3){p.x * scale.x, p.y * scale.y, p.z * scale.z};
    p = rotate(p, gltf_track_value(&node->tracks[GLTF_ROTATION], time, before));
    return vec3_add(p, point_of(gltf_track_value(&node->tracks[GLTF_TRANSLATION], time, before)));
}

static sample sample_at(const gltf_rig *rig, double time, bool before)
{
    texsim_vec3 position = {0};
    for (size_t i = 0; i < rig->node_count; i++)
        position = into_parent(&rig->nodes[i], position, time, before);
    double fov_y = gltf_track_value(&rig->fov, time, before).at[0] / RADIANS_PER_DEGREE;
    return (sample){time, {position, fov_y}};
}

static bool is_close(texsim_camera a, texsim_camera b)
{
    return texsim_distance(a.position, b.position) <= TOLERANCE_METRES &&
           fabs(a.fov_y - b.fov_y) <= TOLERANCE_DEGREES;
}

/* The middle alone would pass an S-bend. */
static bool is_straight(const gltf_rig *rig, sample from, sample to)
{
    for (int quarter = 1; quarter < 4; quarter++) {
        double share = quarter / 4.0;
        sample real = sample_at(rig, from.time + (to.time - from.time) * share, false);
        if (!is_close(real.camera, camera_between(from.camera, to.camera, share)))
            return false;
    }
    return true;
}

static bool add_row(sampling *s, sample row, texsim_error *error)
{
    if (s->trace->row_count == LIMIT_GLTF_ROWS)
        return FAIL(error, TEXSIM_ERROR_LIMIT,
                    "the animation is past the limit of %d rows; export a part of it",
                    LIMIT_GLTF_ROWS);
    return texsim_trace_add_row(s->trace, row.time - s->times.items[0], row.camera, error);
}

/* Adds the rows that lie between the two, without either. */
static bool add_bend(sampling *s, sample from, sample to, int halvings, texsim_error *error)
{
    if (halvings == MOST_HALVINGS || to.time - from.time < 2 * SHORTEST_SECONDS ||
        is_straight(&s->rig, from, to))
        return true;
    sample middle = sample_at(&s->rig, (from.time + to.time) / 2, false);
    return add_bend(s, from, middle, halvings + 1, error) && add_row(s, middle, error) &&
           add_bend(s, middle, to, halvings + 1, error);
}

/* Where a track steps, the camera arrives at one place and then cuts to another. */
static bool add_stretch(sampling *s, double start, double end, texsim_error *error)
{
    sample from = sample_at(&s->rig, start, false);
    sample arrival = sample_at(&s->rig, end, true);
    sample to = sample_at(&s->rig, end, false);
    if (!add_bend(s, from, arrival, 0, error))
        return false;
    if (is_close(arrival.camera, to.camera))
        return add_row(s, to, error);
    bool held = is_close(s->trace->rows[s->trace->row_count - 1].camera, arrival.camera);
    return (held || add_row(s, arrival, error)) && add_row(s, to, error) &&
           texsim_trace_add_event(s->trace, TEXSIM_EVENT_CUT, 0, error);
}

/* A lone key holds its value at all times, so it marks none. */
static bool gather_times(sampling *s, const gltf_track *track, texsim_error *error)
{
    for (size_t key = 0; track->key_count > 1 && key < track->key_count; key++)
        if (!ARRAY_PUSH(&s->times, track->times[key], error))
            return false;
    return true;
}

static int compare_times(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

static bool add_rows(sampling *s, const texsim_monitor *monitor, texsim_error *error)
{
    bool ok = gather_times(s, &s->rig.fov, error);
    for (size_t node = 0; node < s->rig.node_count; node++)
        for (size_t i = 0; i < GLTF_NODE_TRACKS; i++)
            ok = ok && gather_times(s, &s->rig.nodes[node].tracks[i], error);
    if (!ok || (s->times.count == 0 && !ARRAY_PUSH(&s->times, 0.0, error)))
        return false;
    array_sort(s->times.items, s->times.count, sizeof(double), compare_times);

    const double *times = s->times.items;
    ok = add_row(s, sample_at(&s->rig, times[0], false), error);
    for (size_t i = 1; ok && i < s->times.count; i++)
        if (times[i] > times[i - 1])
            ok = monitor_progress(monitor, "sampling the camera", i, s->times.count, error) &&
                 add_stretch(s, times[i - 1], times[i], error);
    return ok;
}

bool camera_read_gltf(const camera_file *file, texsim_trace *trace, texsim_error *error)
{
    sampling *s = array_new(1, sizeof *s, error);
    if (!s)
        return false;
    s->trace = trace;
    gltf_file gltf = {0};
    bool ok = gltf_open(&gltf, file->path, file->bytes, error) &&
              gltf_rig_read(&s->rig, &gltf, file, error) && add_rows(s, file->monitor, error);
    for (size_t i = 0; ok && i < gltf.files_read.count; i++)
        ok = trace_add_source(trace, gltf.files_read.items[i], error);
    gltf_close(&gltf);
    free(s->times.items);
    free(s);
    return ok;
}
