/* Starting libuv's thread pool. libuv sizes it once, from the environment, and aborts if it cannot
 * create a thread. So the same threads are tried first, where a failure can be reported. */
#include "program.h"

#include <stdio.h>
#include <uv.h>

enum { LARGEST_POOL = 1024 }; /* libuv's own limit */

static void do_nothing(void *context)
{
    (void)context;
}

static void work_on_nothing(uv_work_t *request)
{
    (void)request;
}

/* A thread that has ended keeps its stack until it is joined. */
static uint32_t count_possible(uint32_t wanted)
{
    uv_thread_t threads[LARGEST_POOL];
    uint32_t count = 0;
    while (count < wanted && uv_thread_create(&threads[count], do_nothing, NULL) == 0)
        count++;
    for (uint32_t i = 0; i < count; i++)
        uv_thread_join(&threads[i]);
    return count;
}

bool threads_start(cli *invocation)
{
    uint32_t asked = invocation->options.threads;
    uint32_t count = asked ? asked : texsim_core_count();
    count = count < LARGEST_POOL ? count : LARGEST_POOL;

    uv_loop_t loop;
    int status = uv_loop_init(&loop);
    if (status < 0)
        return texsim_fail(invocation->error, TEXSIM_ERROR_IO, "cannot start the threads: %s",
                           uv_strerror(status));
    uint32_t possible = count_possible(count);
    if (possible < count && !asked && possible > 1) {
        /* Half, which leaves memory for the work. */
        count = invocation->options.threads = possible / 2;
        invocation->monitor->warn(invocation->monitor->context,
                                  "memory is low, so there are fewer threads than cores");
    }
    if (count <= possible) {
        /* At once, before other allocations take the room. */
        char size[16];
        uv_work_t request;
        snprintf(size, sizeof size, "%u", count);
        uv_os_setenv("UV_THREADPOOL_SIZE", size);
        uv_queue_work(&loop, &request, work_on_nothing, NULL);
        uv_run(&loop, UV_RUN_DEFAULT);
    }
    uv_loop_close(&loop);
    return count <= possible ||
           texsim_fail(invocation->error, TEXSIM_ERROR_MEMORY,
                       "out of memory: only %u of %u threads could start; give a smaller --threads",
                       possible, count);
}
