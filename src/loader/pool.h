/* Numbered jobs on libuv's threads, most urgent first, with the work in flight bounded.
 *
 *     submit -> queued -> running -> ended -> take        (cancel leaves any of the three)
 *
 * One thread, the caller, makes every call but pool_share. Only pool_create allocates. */
#ifndef LOADER_POOL_H
#define LOADER_POOL_H

#include "texsim/error.h"
#include "texsim/monitor.h"

typedef struct pool pool;

/* `worker` is below `workers`, and no two threads have it at once: it indexes scratch memory. */
typedef struct pool_work {
    size_t job_count;
    uint32_t workers;
    uint64_t bytes_in_flight; /* a job that would exceed it waits, unless it would run alone */
    void *context;
    uint64_t (*bytes)(void *context, uint32_t job);
    void (*run)(void *context, uint32_t job, uint32_t worker);
    /* Follows `run` under the pool's lock, so what it publishes cannot race with a cancel. */
    void (*end)(void *context, uint32_t job, uint32_t worker, bool cancelled);
} pool_work;

pool *pool_create(const pool_work *work, texsim_error *error);
/* Drops what is queued, and waits for what is running. */
void pool_free(pool *p);

/* A smaller urgency starts sooner. A job that is already queued runs once more. */
void pool_submit(pool *p, uint32_t job, double urgency);
void pool_set_urgency(pool *p, uint32_t job, double urgency);
void pool_cancel(pool *p, uint32_t job);
/* Starts threads on the submitted jobs. It returns at once if none is new. */
void pool_dispatch(pool *p);

/* The jobs that have ended, oldest first; false if there are no more. */
bool pool_take(pool *p, uint32_t *job);

/* Waits until nothing is queued or running. If libuv has no thread to spare, as when the caller is
 * itself on one, the caller does the work. */
bool pool_drain(pool *p, const char *task, const texsim_monitor *monitor, texsim_error *error);

typedef struct pool_status {
    uint32_t worker; /* TEXSIM_NONE unless it is running */
    double started;  /* by wall_seconds, if it is running */
    bool ended;      /* and not yet taken */
} pool_status;

pool_status pool_status_of(pool *p, uint32_t job);
/* Of a queued job: those running or before it. Otherwise 0. */
uint32_t pool_jobs_ahead(pool *p, uint32_t job);
/* The time for which any job was running. */
double pool_busy_seconds(pool *p);

/* For reading what `end` publishes. No other call may come between the two. */
void pool_lock(pool *p);
void pool_unlock(pool *p);

typedef bool pool_piece(void *context, size_t index, uint32_t worker, texsim_error *error);

/* For a job's `run`: does `count` pieces, with help from idle workers. A helper looks for a job of
 * its own after each piece. Reports the failure of the lowest index, and stops early if the job is
 * cancelled. */
bool pool_share(pool *p, uint32_t worker, size_t count, pool_piece *piece, void *context,
                texsim_error *error);

#endif
