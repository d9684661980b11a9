/* Making a scene from an install of Forza Horizon. */
#ifndef TEXSIM_IMPORT_FORZA_HORIZON_H
#define TEXSIM_IMPORT_FORZA_HORIZON_H

#include "texsim/error.h"
#include "texsim/monitor.h"

TEXSIM_BEGIN

typedef struct texsim_forza_import {
    const char *install; /* the game's folder, or the one that holds a track's archives */
    const char *out;     /* the scene's folder */
    const char *track;   /* "Brio" */
    const char *season;  /* "summer" */
    bool high_quality;   /* false; prefers .hqdxt and .hqbc3 layer files to .dxt */
    uint32_t threads;    /* 0: one a core */
} texsim_forza_import;

TEXSIM_API texsim_forza_import texsim_forza_import_default(void);

/* Writes the scene and the list of what is missing, and returns a summary for people; free it with
 * texsim_text_free. */
TEXSIM_API char *texsim_import_forza_horizon(const texsim_forza_import *options,
                                             const texsim_monitor *monitor, texsim_error *error);

TEXSIM_END
#endif
