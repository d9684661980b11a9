/* Making a scene from an install of Sunset Overdrive. */
#ifndef TEXSIM_IMPORT_SUNSET_OVERDRIVE_H
#define TEXSIM_IMPORT_SUNSET_OVERDRIVE_H

#include "texsim/error.h"
#include "texsim/monitor.h"

TEXSIM_BEGIN

typedef struct texsim_sunset_import {
    const char *install; /* the game's folder */
    const char *out;     /* the scene's folder */
    /* Patterns, with * and ?, for a zone's path or name. With none, each hex of the open world
     * gives its main and its ground zone. */
    const char *const *zones;
    size_t zone_count;
    double range;      /* INFINITY; of every instance, which stands for its zone being loaded */
    bool skip_damaged; /* false: an asset that is not laid out as expected fails the import */
    uint32_t threads;  /* 0: one a core */
} texsim_sunset_import;

TEXSIM_API texsim_sunset_import texsim_sunset_import_default(void);

/* Writes the scene and the list of what is missing, and returns a summary for people; free it with
 * texsim_text_free. */
TEXSIM_API char *texsim_import_sunset_overdrive(const texsim_sunset_import *options,
                                                const texsim_monitor *monitor, texsim_error *error);

TEXSIM_END
#endif
