/* Replaying one scene and trace under many settings. */
#ifndef TEXSIM_SWEEP_H
#define TEXSIM_SWEEP_H

#include "texsim/policy.h"

TEXSIM_BEGIN

/* What to sweep. Start it from {0}: the scene, the trace and the directory are required. */
typedef struct texsim_sweep_setup {
    /* The scene that every run replays. */
    const texsim_scene *scene;
    /* The path that every run follows. */
    const texsim_trace *trace;
    /* The settings of every run, before its varied ones. Default: texsim_options_default(). */
    const texsim_options *options;
    /* Each is "OPTION=A,B,C", where an item may be a range: FROM..TO:STEP, or FROM..TO:xFACTOR.
     * They are crossed, and the last changes fastest. */
    const char *const *varied;
    /* The length of `varied`. With 0 there is one run. */
    size_t varied_count;
    /* "I/N" makes only the Ith of every N runs. Default: all runs. */
    const char *shard;
    /* The folder for the results, which is made if necessary. */
    const char *directory;
    /* Receives progress and warnings, on the calling thread only. Default: none. */
    const texsim_monitor *monitor;
    /* The rule of every run. The scene may then be of any game. Default: that of its game.
     *
     * Runs are made at the same time, so its functions are called from several threads. Each run
     * calls `create` for a state of its own, but all share `context`: treat that as read-only, or
     * lock it, or set the option `threads` to 1. */
    const texsim_policy *policy;
    TEXSIM_RESERVED(16);
} texsim_sweep_setup;

/* Writes sweep.csv and sweep.png, and returns a summary for people, to free with texsim_text_free.
 * A shard adds a table of its own; sweep.csv then has the runs of the folder's shards so far. */
TEXSIM_API char *texsim_sweep(const texsim_sweep_setup *setup, texsim_error *error);

/* Does the same from the tables of all shards. A path is one such table, or a folder of them. */
TEXSIM_API char *texsim_sweep_merge(const char *const *paths, size_t path_count,
                                    const char *directory, texsim_error *error);

TEXSIM_END
#endif
