/* A glTF camera with the nodes that carry it, and all that animates them. */
#ifndef TRACE_IMPORT_GLTF_RIG_H
#define TRACE_IMPORT_GLTF_RIG_H

#include "io/gltf.h"
#include "trace/import/readers.h"

#define QUATERNION_WIDTH 4

typedef struct gltf_value {
    double at[QUATERNION_WIDTH];
} gltf_value;

typedef enum gltf_interpolation { GLTF_LINEAR, GLTF_STEP, GLTF_CUBICSPLINE } gltf_interpolation;

/* One property of a node or a camera over time. */
typedef struct gltf_track {
    size_t width;    /* 1, 3, or 4 for a rotation */
    gltf_value rest; /* what it holds when it has no keys */
    gltf_interpolation interpolation;
    const double *times, *values;
    size_t key_count;
} gltf_track;

/* Gives keys to a track whose width is set. `numbers_read` counts them, for the limit. */
bool gltf_track_read(gltf_track *track, gltf_file *gltf, const json_t *sampler,
                     size_t *numbers_read, texsim_error *error);

/* With `before`, the value just before `time`, which differs where the track steps. */
gltf_value gltf_track_value(const gltf_track *track, double time, bool before);

#define LIMIT_GLTF_DEPTH 64 /* of a camera below the scene's root */
#define MATRIX_SIZE 16

enum { GLTF_TRANSLATION, GLTF_ROTATION, GLTF_SCALE, GLTF_NODE_TRACKS };

typedef struct gltf_node {
    bool has_matrix; /* in place of the tracks */
    double matrix[MATRIX_SIZE];
    gltf_track tracks[GLTF_NODE_TRACKS];
} gltf_node;

typedef struct gltf_rig {
    gltf_node nodes[LIMIT_GLTF_DEPTH]; /* from the camera's own, up */
    size_t node_count;
    gltf_track fov; /* radians */
} gltf_rig;

/* Fills a zeroed rig for the camera that the options name, or for the first that is animated. It
 * lasts until the file is closed. */
bool gltf_rig_read(gltf_rig *rig, gltf_file *gltf, const camera_file *file, texsim_error *error);

/* 0 too if the animations are damaged. */
bool gltf_count_moving_cameras(gltf_file *gltf, size_t *count, texsim_error *error);

#endif
