/* Running independent jobs on libuv's pool, and waiting for them. */
#ifndef IO_PARALLEL_H
#define IO_PARALLEL_H

#include "texsim/error.h"
#include "texsim/monitor.h"

typedef struct parallel_work {
    const char *task; /* for the progress line */
    size_t count;
    uint32_t threads; /* 0: one for each core */
    void *context;
    /* `worker` is below parallel_threads(threads), and no two jobs have it at once: it indexes
     * scratch memory. Worker 0 is the calling thread. */
    bool (*job)(void *context, size_t index, uint32_t worker, texsim_error *error);
} parallel_work;

uint32_t parallel_threads(uint32_t threads);

/* Stops at a failure, and reports that of the lowest index. The caller takes jobs too, so a job may
 * itself call this. */
bool parallel_run(const parallel_work *work, const texsim_monitor *monitor, texsim_error *error);

/* One job that runs on the pool while the caller goes on. */
typedef struct background background;
typedef bool background_job(void *context, texsim_error *error);

background *background_start(background_job *job, void *context, texsim_error *error);

/* Waits for the job, frees it and gives its result; NULL is no job. The caller runs one that the
 * pool has not started, so this may be called on the pool too. */
bool background_finish(background *work, texsim_error *error);

#endif
