/* Making a scene from a level in glTF 2.0. The scene's game is "per-mip". */
#ifndef TEXSIM_IMPORT_GLTF_H
#define TEXSIM_IMPORT_GLTF_H

#include "texsim/error.h"
#include "texsim/monitor.h"

TEXSIM_BEGIN

/* Start from {0}: a 0 or NULL stands for the default. */
typedef struct texsim_gltf_import {
    /* The .gltf or .glb file. Required. */
    const char *file;
    /* The folder to write the scene to. Required. */
    const char *out;
    /* The pixel format, as `inspect` prints it, in which PNG, JPEG, WebP and Basis images count.
     * Default "BC7". */
    const char *format;
    /* Metres in one unit of the file. Default 1. */
    double scale;
    /* Metres within which an instance is active. Default: it always is. */
    double range;
    TEXSIM_RESERVED(16);
} texsim_gltf_import;

/* Writes the scene, and returns a summary for people; free it with texsim_text_free. `monitor` may
 * be NULL. */
TEXSIM_API char *texsim_import_gltf(const texsim_gltf_import *options,
                                    const texsim_monitor *monitor, texsim_error *error);

TEXSIM_END
#endif
