/* Making a scene from an install of Sunset Overdrive. */
#ifndef TEXSIM_IMPORT_SUNSET_OVERDRIVE_H
#define TEXSIM_IMPORT_SUNSET_OVERDRIVE_H

#include "texsim/error.h"
#include "texsim/monitor.h"

TEXSIM_BEGIN

/* Start from texsim_sunset_import_default. */
typedef struct texsim_sunset_import {
    /* The game's folder. Required. */
    const char *install;
    /* The folder to write the scene to. Required. */
    const char *out;
    /* Patterns, with * and ?, for a zone's path or name. By default there are none, and each hex of
     * the open world gives its main zone and its ground zone. */
    const char *const *zones;
    /* The number of patterns. Default 0. */
    size_t zone_count;
    /* Metres within which an instance is active, which stands for its zone being loaded. Default
     * INFINITY. */
    double range;
    /* Leave out an asset that is not laid out as expected. Default false: it fails the import. */
    bool skip_damaged;
    /* Threads that read assets. Default 0: one for each core. */
    uint32_t threads;
    TEXSIM_RESERVED(16);
} texsim_sunset_import;

/* The defaults given above. */
TEXSIM_API texsim_sunset_import texsim_sunset_import_default(void);

/* Writes the scene and the list of what is missing, and returns a summary for people; free it with
 * texsim_text_free. */
TEXSIM_API char *texsim_import_sunset_overdrive(const texsim_sunset_import *options,
                                                const texsim_monitor *monitor, texsim_error *error);

TEXSIM_END
#endif
