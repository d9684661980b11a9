/* A glTF camera with the nodes that carry it, and all that animates them. */
#ifndef TRACE_IMPORT_GLTF_RIG_H
#define TRACE_IMPORT_GLTF_RIG_H

#include "trace/import/gltf_track.h"
#include "trace/import/readers.h"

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

#endif
