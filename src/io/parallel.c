/* Running independent jobs on libuv's pool, and waiting for them. */
#include "io/parallel.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/monitor.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

#define NO_FAILURE SIZE_MAX

typedef struct job_queue {
    const parallel_work *work;
    atomic_size_t next;
    atomic_bool stopped;
} job_queue;

typedef struct worker {
    uv_work_t request;
    job_queue *queue;
    const texsim_monitor *monitor; /* on the calling thread alone */
    uint32_t number;
    size_t failed_index;
    texsim_error error;
} worker;

uint32_t texsim_core_count(void)
{
#if UV_VERSION_HEX >= 0x012C00
    return uv_available_parallelism();
#else
    /* Ubuntu 22.04's libuv is older than that call. */
    uv_cpu_info_t *cores;
    int count;
    if (uv_cpu_info(&cores, &count) < 0)
        return 1;
    uv_free_cpu_info(cores, count);
    return (uint32_t)MAX(count, 1);
#endif
}

uint32_t parallel_threads(uint32_t threads)
{
    return MIN(threads ? threads : texsim_core_count(), LIMIT_THREADS);
}

/* Indices are handed out in order and a job once taken is run, so every job below a failed one
 * runs: the lowest failure is the same whatever the timing. */
static void take_jobs(uv_work_t *request)
{
    worker *self = request->data;
    const parallel_work *work = self->queue->work;
    while (!atomic_load(&self->queue->stopped)) {
        size_t index = atomic_fetch_add(&self->queue->next, 1);
        if (index >= work->count)
            return;
        if (!monitor_progress(self->monitor, work->task, index, work->count, &self->error) ||
            !work->job(work->context, index, self->number, &self->error)) {
            self->failed_index = index;
            atomic_store(&self->queue->stopped, true);
        }
    }
}

static bool run_workers(worker *workers, uint32_t count, texsim_error *error)
{
    if (count == 1) {
        take_jobs(&workers[0].request);
        return true;
    }
    uv_loop_t loop;
    int status = uv_loop_init(&loop);
    if (status < 0)
        return FAIL_IO(error, NULL, "start the thread pool", status);
    for (uint32_t i = 1; i < count; i++)
        uv_queue_work(&loop, &workers[i].request, take_jobs, NULL);
    take_jobs(&workers[0].request);

    /* A worker that a busy pool has not started would find nothing left: do not wait for it. */
    for (uint32_t i = 1; i < count; i++)
        uv_cancel((uv_req_t *)&workers[i].request);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return true;
}

bool parallel_run(const parallel_work *work, const texsim_monitor *monitor, texsim_error *error)
{
    if (work->count == 0)
        return true;
    uint32_t count = (uint32_t)MIN(parallel_threads(work->threads), work->count);
    worker *workers = array_new(count, sizeof *workers, error);
    if (!workers)
        return false;
    job_queue queue = {.work = work};
    for (uint32_t i = 0; i < count; i++)
        workers[i] = (worker){.request.data = &workers[i],
                              .queue = &queue,
                              .number = i,
                              .monitor = i == 0 ? monitor : NULL,
                              .failed_index = NO_FAILURE};

    bool ok = run_workers(workers, count, error);
    size_t lowest = NO_FAILURE;
    for (uint32_t i = 0; i < count; i++) {
        if (workers[i].failed_index < lowest) {
            lowest = workers[i].failed_index;
            *error = workers[i].error;
            ok = false;
        }
    }
    free(workers);
    return ok;
}

struct background {
    uv_loop_t loop;
    uv_work_t request;
    background_job *job;
    void *context;
    bool succeeded;
    texsim_error error;
};

static void run_job(uv_work_t *request)
{
    background *work = request->data;
    work->succeeded = work->job(work->context, &work->error);
}

background *background_start(background_job *job, void *context, texsim_error *error)
{
    background *work = array_new(1, sizeof *work, error);
    if (!work)
        return NULL;
    int status = uv_loop_init(&work->loop);
    if (status < 0) {
        free(work);
        (void)FAIL_IO(error, NULL, "start the thread pool", status);
        return NULL;
    }
    work->job = job;
    work->context = context;
    work->request.data = work;
    uv_queue_work(&work->loop, &work->request, run_job, NULL);
    return work;
}

bool background_finish(background *work, texsim_error *error)
{
    if (!work)
        return true;
    if (uv_cancel((uv_req_t *)&work->request) == 0)
        run_job(&work->request);
    uv_run(&work->loop, UV_RUN_DEFAULT);
    uv_loop_close(&work->loop);
    bool succeeded = work->succeeded;
    if (!succeeded)
        *error = work->error;
    free(work);
    return succeeded;
}
