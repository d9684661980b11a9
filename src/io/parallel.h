/* Running independent jobs on libuv's pool, and waiting for them. */
#ifndef IO_PARALLEL_H
#define IO_PARALLEL_H

#include "texsim/error.h"
#include "texsim/monitor.h"

typedef struct parallel_work {
    const char *task; /* for the progress line */
    size_t count;
    uint32_t threads; /* 0: one a core */
    void *context;
    /* `worker` is below parallel_threads(threads), and no two jobs have it at once: it indexes
     * scratch memory. Worker 0 is the calling thread. */
    bool (*job)(void *context, size_t index, uint32_t worker, texsim_error *error);
} parallel_work;

uint32_t parallel_threads(uint32_t threads);

/* Stops at a failure, and reports that of the lowest index. The caller takes jobs too, so a job may
 * itself call this. */
bool parallel_run(const parallel_work *work, const texsim_monitor *monitor, texsim_error *error);

#endif
