/* libuv's queue is first in, first out and shared by the whole process, so jobs do not go on it.
 * What goes on it is a runner for each worker, which takes jobs from our own queue and gives its
 * thread back once there is nothing left to do. So a worker goes from one job to the next without
 * waiting for the caller. */
#include "loader/pool.h"

#include "base/array.h"
#include "base/error.h"
#include "base/heap.h"
#include "base/monitor.h"
#include "loader/wall.h"

#include <assert.h>
#include <stdlib.h>
#include <uv.h>

#define NANOSECONDS_PER_MILLISECOND UINT64_C(1000000)
/* How long pool_drain gives libuv to start a runner, before it does the work itself. */
#define START_TIMEOUT_MILLISECONDS 5
/* libuv owns a finished runner until the loop next runs, so each worker has a spare. */
#define RUNNERS_PER_WORKER 2

/* The pieces of a job, on the stack of its pool_share. */
typedef struct shared_job {
    pool_piece *piece;
    void *context;
    size_t count, next, running;
    size_t failed; /* the lowest such index, or `count` */
    texsim_error *error;
} shared_job;

typedef struct pool_worker {
    bool taken;
    uint32_t job; /* TEXSIM_NONE while free or helping */
    bool cancelled;
    double urgency, started;
    shared_job *shared;
} pool_worker;

typedef struct pool_runner {
    uv_work_t request;
    pool *owner;
    bool queued; /* libuv owns the request */
} pool_runner;

struct pool {
    pool_work work;

    /* Used only by the calling thread. */
    uv_loop_t loop;
    pool_runner *runners;
    bool undispatched;

    /* Under the lock. */
    uv_mutex_t lock;
    uv_cond_t changed;
    heap queue, ended;
    uint64_t *repeats; /* by job: the runs owed beyond the one in the queue */
    pool_worker *workers;
    uint32_t runners_queued;  /* runners that have been queued and have not left */
    uint32_t runners_running; /* those of them that have a thread */
    uint32_t sleeping;        /* those of them that wait for a change */
    uint32_t running;         /* jobs */
    uint64_t bytes_running;
    uint64_t submitted, finished;
    double busy_since, busy_seconds;
};

void pool_lock(pool *p)
{
    uv_mutex_lock(&p->lock);
}

void pool_unlock(pool *p)
{
    uv_mutex_unlock(&p->lock);
}

/* From here to run_runner, the lock is held on entry and on return. */

static bool is_drained(const pool *p)
{
    return p->queue.count == 0 && p->running == 0;
}

static bool can_start_job(const pool *p)
{
    return p->queue.count > 0 &&
           (p->running == 0 ||
            p->bytes_running + p->work.bytes(p->work.context, p->queue.entries[0].id) <=
                p->work.bytes_in_flight);
}

static void run_job(pool *p, uint32_t worker)
{
    heap_entry first = heap_pop(&p->queue);
    if (p->repeats[first.id] > 0) {
        p->repeats[first.id]--;
        heap_push(&p->queue, first.id, first.key);
    }
    pool_worker *w = &p->workers[worker];
    *w = (pool_worker){
        .taken = true, .job = first.id, .urgency = first.key, .started = wall_seconds()};
    uint64_t bytes = p->work.bytes(p->work.context, first.id);
    p->bytes_running += bytes;
    if (p->running++ == 0)
        p->busy_since = w->started;

    pool_unlock(p);
    p->work.run(p->work.context, first.id, worker);
    pool_lock(p);

    p->work.end(p->work.context, first.id, worker, w->cancelled);
    if (!w->cancelled && !heap_contains(&p->ended, first.id))
        heap_push(&p->ended, first.id, 0);
    w->job = TEXSIM_NONE;
    p->finished++;
    assert(p->running > 0 && p->bytes_running >= bytes);
    p->bytes_running -= bytes;
    if (--p->running == 0)
        p->busy_seconds += wall_seconds() - p->busy_since;
}

static bool has_pieces_left(const pool_worker *owner)
{
    const shared_job *shared = owner->shared;
    return shared && shared->next < shared->failed && !owner->cancelled;
}

static void run_piece(pool *p, shared_job *shared, uint32_t worker)
{
    size_t index = shared->next++;
    shared->running++;
    texsim_error error;

    pool_unlock(p);
    bool ok = shared->piece(shared->context, index, worker, &error);
    pool_lock(p);

    if (!ok && index < shared->failed) {
        shared->failed = index;
        *shared->error = error;
    }
    if (--shared->running == 0)
        uv_cond_broadcast(&p->changed);
}

/* NULL if no job has a piece to give. */
static shared_job *most_urgent_shared_job(const pool *p)
{
    const pool_worker *best = NULL;
    for (uint32_t i = 0; i < p->work.workers; i++)
        if (has_pieces_left(&p->workers[i]) && (!best || p->workers[i].urgency < best->urgency))
            best = &p->workers[i];
    return best ? best->shared : NULL;
}

/* Does one job, or else one piece of another's. False if neither can start. */
static bool run_something(pool *p)
{
    uint32_t worker = 0;
    while (worker < p->work.workers && p->workers[worker].taken)
        worker++;
    if (worker == p->work.workers)
        return false;
    if (can_start_job(p)) {
        run_job(p, worker);
    } else {
        shared_job *shared = most_urgent_shared_job(p);
        if (!shared)
            return false;
        p->workers[worker].taken = true;
        run_piece(p, shared, worker);
    }
    p->workers[worker].taken = false;
    if (p->sleeping > 0 || is_drained(p))
        uv_cond_broadcast(&p->changed);
    return true;
}

/* A runner with nothing to start stays while any job runs, since that job may yet share. */
static void run_runner(uv_work_t *request)
{
    pool *p = ((pool_runner *)request)->owner;
    pool_lock(p);
    p->runners_running++;
    while (!is_drained(p)) {
        if (!run_something(p)) {
            p->sleeping++;
            uv_cond_wait(&p->changed, &p->lock);
            p->sleeping--;
        }
    }
    p->runners_running--;
    p->runners_queued--;
    pool_unlock(p);
}

bool pool_share(pool *p, uint32_t worker, size_t count, pool_piece *piece, void *context,
                texsim_error *error)
{
    shared_job shared = {
        .piece = piece, .context = context, .count = count, .failed = count, .error = error};
    pool_worker *owner = &p->workers[worker];
    pool_lock(p);
    assert(owner->taken && !owner->shared);
    owner->shared = &shared;
    if (p->sleeping > 0)
        uv_cond_broadcast(&p->changed);
    while (has_pieces_left(owner))
        run_piece(p, &shared, worker);
    owner->shared = NULL;
    while (shared.running > 0)
        uv_cond_wait(&p->changed, &p->lock);
    pool_unlock(p);
    if (shared.failed < count)
        return false;
    return shared.next == count || FAIL(error, TEXSIM_ERROR_CANCELLED, "interrupted");
}

static void on_runner_returned(uv_work_t *request, int status)
{
    (void)status;
    ((pool_runner *)request)->queued = false;
}

static size_t runner_count(const pool *p)
{
    return (size_t)p->work.workers * RUNNERS_PER_WORKER;
}

/* If libuv owns every runner, at least half have finished, so the loop soon returns one. */
static void queue_runner(pool *p)
{
    for (;; uv_run(&p->loop, UV_RUN_ONCE)) {
        for (size_t i = 0; i < runner_count(p); i++) {
            pool_runner *runner = &p->runners[i];
            if (!runner->queued) {
                runner->owner = p;
                runner->queued = true;
                uv_queue_work(&p->loop, &runner->request, run_runner, on_runner_returned);
                return;
            }
        }
    }
}

void pool_dispatch(pool *p)
{
    if (!p->undispatched)
        return;
    p->undispatched = false;
    pool_lock(p);
    uint32_t lacking = is_drained(p) ? 0 : p->work.workers - p->runners_queued;
    p->runners_queued += lacking;
    if (p->sleeping > 0)
        uv_cond_broadcast(&p->changed);
    pool_unlock(p);
    for (uint32_t i = 0; i < lacking; i++)
        queue_runner(p);
}

void pool_submit(pool *p, uint32_t job, double urgency)
{
    assert(job < p->work.job_count);
    pool_lock(p);
    if (heap_contains(&p->queue, job))
        p->repeats[job]++;
    else
        heap_push(&p->queue, job, urgency);
    p->submitted++;
    pool_unlock(p);
    p->undispatched = true;
}

void pool_set_urgency(pool *p, uint32_t job, double urgency)
{
    pool_lock(p);
    heap_set_key(&p->queue, job, urgency);
    pool_unlock(p);
}

void pool_cancel(pool *p, uint32_t job)
{
    pool_lock(p);
    p->submitted -= heap_contains(&p->queue, job) + p->repeats[job];
    p->repeats[job] = 0;
    heap_remove(&p->queue, job);
    heap_remove(&p->ended, job);
    for (uint32_t i = 0; i < p->work.workers; i++)
        p->workers[i].cancelled |= p->workers[i].job == job;
    pool_unlock(p);
}

bool pool_take(pool *p, uint32_t *job)
{
    pool_lock(p);
    bool any = p->ended.count > 0;
    if (any)
        *job = heap_pop(&p->ended).id;
    pool_unlock(p);
    return any;
}

pool_status pool_status_of(pool *p, uint32_t job)
{
    pool_status status = {.worker = TEXSIM_NONE};
    pool_lock(p);
    status.ended = heap_contains(&p->ended, job);
    for (uint32_t i = 0; i < p->work.workers; i++)
        if (p->workers[i].job == job && !p->workers[i].cancelled)
            status = (pool_status){.worker = i, .started = p->workers[i].started};
    pool_unlock(p);
    return status;
}

uint32_t pool_jobs_ahead(pool *p, uint32_t job)
{
    pool_lock(p);
    uint32_t ahead = heap_contains(&p->queue, job) ? p->running + heap_rank(&p->queue, job) : 0;
    pool_unlock(p);
    return ahead;
}

double pool_busy_seconds(pool *p)
{
    pool_lock(p);
    double seconds = p->busy_seconds;
    pool_unlock(p);
    return seconds;
}

static void wait_for_change(pool *p, uint64_t milliseconds)
{
    uv_cond_timedwait(&p->changed, &p->lock, milliseconds * NANOSECONDS_PER_MILLISECOND);
}

bool pool_drain(pool *p, const char *task, const texsim_monitor *monitor, texsim_error *error)
{
    pool_dispatch(p);
    bool ok = true;
    pool_lock(p);
    if (!is_drained(p) && p->runners_running == 0)
        wait_for_change(p, START_TIMEOUT_MILLISECONDS);
    while (ok && !is_drained(p)) {
        if (p->runners_running > 0 || !run_something(p))
            wait_for_change(p, WALL_POLL_MILLISECONDS);
        uint64_t done = p->finished, total = p->submitted;
        pool_unlock(p);
        ok = monitor_progress(monitor, task, done, total, error);
        pool_lock(p);
    }
    pool_unlock(p);
    return ok;
}

static void free_memory(pool *p)
{
    heap_free(&p->queue);
    heap_free(&p->ended);
    free(p->repeats);
    free(p->workers);
    free(p->runners);
    free(p);
}

static bool create_memory(pool *p, texsim_error *error)
{
    p->repeats = array_new(p->work.job_count, sizeof *p->repeats, error);
    p->workers = array_new(p->work.workers, sizeof *p->workers, error);
    p->runners = array_new(runner_count(p), sizeof *p->runners, error);
    return p->repeats && p->workers && p->runners &&
           heap_create(&p->queue, p->work.job_count, error) &&
           heap_create(&p->ended, p->work.job_count, error);
}

static bool create_handles(pool *p, texsim_error *error)
{
    int status = uv_mutex_init(&p->lock);
    if (status == 0) {
        status = uv_cond_init(&p->changed);
        if (status == 0) {
            status = uv_loop_init(&p->loop);
            if (status == 0)
                return true;
            uv_cond_destroy(&p->changed);
        }
        uv_mutex_destroy(&p->lock);
    }
    return FAIL(error, TEXSIM_ERROR_IO, "cannot start the decoding threads: %s",
                uv_strerror(status));
}

pool *pool_create(const pool_work *work, texsim_error *error)
{
    pool *p = array_new(1, sizeof *p, error);
    if (!p)
        return NULL;
    p->work = *work;
    if (!create_memory(p, error) || !create_handles(p, error)) {
        free_memory(p);
        return NULL;
    }
    for (uint32_t i = 0; i < work->workers; i++)
        p->workers[i].job = TEXSIM_NONE;
    return p;
}

void pool_free(pool *p)
{
    if (!p)
        return;
    pool_lock(p);
    while (p->queue.count > 0)
        heap_pop(&p->queue);
    for (uint32_t i = 0; i < p->work.workers; i++)
        p->workers[i].cancelled = true;
    pool_unlock(p);
    /* A runner that has no thread yet may never get one, if ours is the last that libuv has. */
    for (size_t i = 0; i < runner_count(p); i++)
        if (p->runners[i].queued)
            uv_cancel((uv_req_t *)&p->runners[i].request);
    uv_run(&p->loop, UV_RUN_DEFAULT);
    uv_loop_close(&p->loop);
    uv_cond_destroy(&p->changed);
    uv_mutex_destroy(&p->lock);
    free_memory(p);
}
