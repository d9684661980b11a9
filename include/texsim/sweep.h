/* Replaying one scene and trace under many settings. */
#ifndef TEXSIM_SWEEP_H
#define TEXSIM_SWEEP_H

#include "texsim/options.h"
#include "texsim/trace.h"

TEXSIM_BEGIN

typedef struct texsim_sweep_setup {
    const texsim_scene *scene;
    const texsim_trace *trace;
    const texsim_options *options; /* of every run, before its varied ones */
    /* Each is "OPTION=A,B,C", where an item may be a range: FROM..TO:STEP, or FROM..TO:xFACTOR.
     * They are crossed, and the last changes fastest. */
    const char *const *varied;
    size_t varied_count;
    const char *shard; /* "I/N" makes every Nth run alone; NULL for all */
    const char *directory;
    const texsim_monitor *monitor;
} texsim_sweep_setup;

/* Writes sweep.csv and sweep.png, and returns a summary for people, to free with texsim_text_free.
 * A shard adds a table of its own; sweep.csv then has the runs of the folder's shards so far. */
TEXSIM_API char *texsim_sweep(const texsim_sweep_setup *setup, texsim_error *error);

/* Does the same from the tables of all shards. A path is one such table, or a folder of them. */
TEXSIM_API char *texsim_sweep_merge(const char *const *paths, size_t path_count,
                                    const char *directory, texsim_error *error);

TEXSIM_END
#endif
