/* One property of a glTF node or camera over time. */
#ifndef TRACE_IMPORT_GLTF_TRACK_H
#define TRACE_IMPORT_GLTF_TRACK_H

#include "trace/import/gltf_file.h"

#define QUATERNION_WIDTH 4

typedef struct gltf_value {
    double at[QUATERNION_WIDTH];
} gltf_value;

typedef enum gltf_interpolation { GLTF_LINEAR, GLTF_STEP, GLTF_CUBICSPLINE } gltf_interpolation;

typedef struct gltf_track {
    size_t width;    /* 1, 3, or 4 for a rotation */
    gltf_value rest; /* what it holds when it has no keys */
    gltf_interpolation interpolation;
    const double *times, *values;
    size_t key_count;
} gltf_track;

/* Gives keys to a track whose width is set. */
bool gltf_track_read(gltf_track *track, gltf_file *gltf, const json_t *sampler,
                     texsim_error *error);

/* With `before`, the value just before `time`, which differs where the track steps. */
gltf_value gltf_track_value(const gltf_track *track, double time, bool before);

#endif
