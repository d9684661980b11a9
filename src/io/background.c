/* One job on libuv's pool, while the caller goes on. */
#include "io/background.h"

#include "base/array.h"
#include "base/error.h"

#include <stdlib.h>
#include <uv.h>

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
