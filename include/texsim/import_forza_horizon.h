/* Making a scene from an install of Forza Horizon. */
#ifndef TEXSIM_IMPORT_FORZA_HORIZON_H
#define TEXSIM_IMPORT_FORZA_HORIZON_H

#include "texsim/error.h"
#include "texsim/monitor.h"

TEXSIM_BEGIN

/* Start from texsim_forza_import_default. */
typedef struct texsim_forza_import {
    /* The game's folder, or the one that holds a track's archives. Required. */
    const char *install;
    /* The folder to write the scene to. Required. */
    const char *out;
    /* The folder under media/Tracks. Default "Brio". */
    const char *track;
    /* The season whose splat maps are read. Default "summer". */
    const char *season;
    /* Prefer .hqdxt and .hqbc3 layer files to .dxt. Default false. */
    bool high_quality;
    /* Threads that read files. Default 0: one for each core. */
    uint32_t threads;
    TEXSIM_RESERVED(16);
} texsim_forza_import;

/* The defaults given above. */
TEXSIM_API texsim_forza_import texsim_forza_import_default(void);

/* Writes the scene and the list of what is missing, and returns a summary for people; free it with
 * texsim_text_free. */
TEXSIM_API char *texsim_import_forza_horizon(const texsim_forza_import *options,
                                             const texsim_monitor *monitor, texsim_error *error);

TEXSIM_END
#endif
