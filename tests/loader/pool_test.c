/* The pool's order, bounds, cancellation and sharing. Jobs meet at semaphores, not by timing. */
#include "base/array.h"
#include "base/error.h"
#include "io/parallel.h"
#include "loader/pool.h"
#include "support/test.h"

#include <stdatomic.h>
#include <uv.h>

#define JOBS 64
#define PIECES 40
#define GATES 3
#define LIBUV_THREADS 4 /* as main sets it */

enum { GATED_JOB = JOBS - 1, SHARING_JOB = JOBS - 2 };

typedef struct rig {
    pool *pool;
    uint64_t job_bytes;
    uv_sem_t entered, gates[GATES];
    atomic_uint running, most_running, pieces_run;
    size_t gated_pieces;  /* the first so many each wait at the gate of their number */
    size_t failing_piece; /* it and those after it fail; 0 for none */
    bool shared_ok;
    texsim_error shared_error;
    uint32_t ends, cancelled_ends;
} rig;

static void wait_at_gate(rig *r, size_t gate)
{
    uv_sem_post(&r->entered);
    uv_sem_wait(&r->gates[gate]);
}

static bool run_piece(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    rig *r = context;
    if (index < r->gated_pieces)
        wait_at_gate(r, index);
    r->pieces_run++;
    return !r->failing_piece || index < r->failing_piece ||
           FAIL(error, TEXSIM_ERROR_INPUT, "piece %zu", index);
}

static uint64_t job_bytes(void *context, uint32_t job)
{
    (void)job;
    return ((rig *)context)->job_bytes;
}

static void run_job(void *context, uint32_t job, uint32_t worker)
{
    rig *r = context;
    unsigned running = ++r->running, most = r->most_running;
    while (running > most && !atomic_compare_exchange_weak(&r->most_running, &most, running))
        continue;
    if (job == GATED_JOB)
        wait_at_gate(r, 0);
    else if (job == SHARING_JOB)
        r->shared_ok = pool_share(r->pool, worker, PIECES, run_piece, r, &r->shared_error);
    else if (r->job_bytes > 0)
        uv_sleep(1); /* gives others the chance to overlap */
    r->running--;
}

static void end_job(void *context, uint32_t job, uint32_t worker, bool cancelled)
{
    (void)job;
    (void)worker;
    rig *r = context;
    r->ends++;
    r->cancelled_ends += cancelled;
}

static bool rig_open(rig *r, uint32_t workers, texsim_error *error)
{
    uv_sem_init(&r->entered, 0);
    for (size_t gate = 0; gate < GATES; gate++)
        uv_sem_init(&r->gates[gate], 0);
    r->pool = pool_create(&(pool_work){JOBS, workers, 100, r, job_bytes, run_job, end_job}, error);
    return r->pool != NULL;
}

static void rig_close(rig *r)
{
    pool_free(r->pool);
    uv_sem_destroy(&r->entered);
    for (size_t gate = 0; gate < GATES; gate++)
        uv_sem_destroy(&r->gates[gate]);
}

/* Returns once `waiters` threads are held at the gate. */
static void start_gated(rig *r, uint32_t workers, uint32_t job, int waiters)
{
    texsim_error error;
    assert_ok(rig_open(r, workers, &error), &error);
    pool_submit(r->pool, job, 1);
    pool_dispatch(r->pool);
    for (int i = 0; i < waiters; i++)
        uv_sem_wait(&r->entered);
}

static void release_and_drain(rig *r)
{
    for (size_t gate = 0; gate < GATES; gate++)
        uv_sem_post(&r->gates[gate]);
    texsim_error error;
    assert_ok(pool_drain(r->pool, "test", NULL, &error), &error);
}

static void expect_ended(rig *r, const uint32_t *jobs, size_t count)
{
    uint32_t job;
    for (size_t i = 0; i < count; i++) {
        assert_true(pool_take(r->pool, &job));
        assert_int_equal(job, jobs[i]);
    }
    assert_false(pool_take(r->pool, &job));
}

TEST(jobs_start_by_urgency_and_then_in_order)
{
    rig r = {0};
    start_gated(&r, 1, GATED_JOB, 1);
    pool_submit(r.pool, 5, 2);
    pool_submit(r.pool, 4, 2);
    pool_submit(r.pool, 3, 1);
    pool_submit(r.pool, 2, 3);
    pool_set_urgency(r.pool, 2, 0);
    assert_int_equal(pool_jobs_ahead(r.pool, 4), 4);
    assert_int_equal(pool_status_of(r.pool, GATED_JOB).worker, 0);
    assert_int_equal(pool_status_of(r.pool, 4).worker, TEXSIM_NONE);
    release_and_drain(&r);
    assert_true(pool_status_of(r.pool, 4).ended && pool_busy_seconds(r.pool) > 0);
    expect_ended(&r, (uint32_t[]){GATED_JOB, 2, 3, 5, 4}, 5);
    rig_close(&r);
}

TEST(a_job_is_cancelled_while_queued_running_or_ended)
{
    rig r = {0};
    start_gated(&r, 1, GATED_JOB, 1);
    for (uint32_t job = 0; job < 3; job++)
        pool_submit(r.pool, job, 0);
    pool_cancel(r.pool, 0);
    pool_cancel(r.pool, GATED_JOB);
    release_and_drain(&r);
    pool_cancel(r.pool, 1);
    assert_int_equal(r.ends, 3);
    assert_int_equal(r.cancelled_ends, 1);
    expect_ended(&r, (uint32_t[]){2}, 1);
    rig_close(&r);
}

static unsigned most_at_once(uint32_t workers, uint64_t bytes)
{
    texsim_error error;
    rig r = {.job_bytes = bytes};
    assert_ok(rig_open(&r, workers, &error), &error);
    for (uint32_t i = 0; i < 30; i++)
        pool_submit(r.pool, i % 3, 0);
    release_and_drain(&r);
    assert_int_equal(r.ends, 30);
    rig_close(&r);
    return r.most_running;
}

TEST(jobs_and_bytes_in_flight_are_bounded)
{
    assert_in_range(most_at_once(2, 1), 1, 2);
    assert_in_range(most_at_once(16, 50), 1, 2);
    assert_int_equal(most_at_once(16, 1000), 1);
}

TEST(an_idle_worker_helps_and_leaves_for_a_waiting_job)
{
    rig r = {.gated_pieces = GATES};
    start_gated(&r, 2, SHARING_JOB, 2); /* two at the gate: the owner and its helper */
    pool_submit(r.pool, 0, 0);
    pool_dispatch(r.pool);
    uv_sem_post(&r.gates[0]);
    uv_sem_post(&r.gates[1]);
    /* The third piece holds the job open, so job 0 ends only if a worker left the pieces for it. */
    while (!pool_status_of(r.pool, 0).ended)
        uv_sleep(1);
    release_and_drain(&r);
    assert_true(r.shared_ok);
    assert_int_equal(r.pieces_run, PIECES);
    expect_ended(&r, (uint32_t[]){0, SHARING_JOB}, 2);
    rig_close(&r);
}

TEST(sharing_reports_the_first_failure)
{
    rig r = {.failing_piece = 17};
    start_gated(&r, 4, SHARING_JOB, 0);
    release_and_drain(&r);
    assert_refused(r.shared_ok, &r.shared_error, "piece 17");
    rig_close(&r);
}

TEST(cancelling_stops_a_shared_job_at_the_next_piece)
{
    rig r = {.gated_pieces = 1};
    start_gated(&r, 1, SHARING_JOB, 1);
    pool_cancel(r.pool, SHARING_JOB);
    release_and_drain(&r);
    assert_true(!r.shared_ok && r.shared_error.code == TEXSIM_ERROR_CANCELLED);
    assert_int_equal(r.pieces_run, 1);
    rig_close(&r);
}

static bool always(void *context)
{
    (void)context;
    return true;
}

TEST(the_monitor_ends_a_wait_and_freeing_drops_the_queue)
{
    rig r = {.job_bytes = 1};
    start_gated(&r, 1, GATED_JOB, 1);
    for (int i = 0; i < 100000; i++)
        pool_submit(r.pool, 0, 0);
    texsim_error error;
    assert_false(pool_drain(r.pool, "test", &(texsim_monitor){.cancelled = always}, &error));
    assert_int_equal(error.code, TEXSIM_ERROR_CANCELLED);
    uv_sem_post(&r.gates[0]);
    rig_close(&r);
    assert_true(r.ends < 100000);
}

static bool run_own_pool(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)index;
    (void)worker;
    uv_barrier_wait(context); /* every thread of libuv's is now in here */
    rig r = {0};
    bool ok = rig_open(&r, 3, error);
    for (uint32_t job = 0; ok && job <= SHARING_JOB; job++)
        pool_submit(r.pool, job, 0);
    ok = ok && pool_drain(r.pool, "test", NULL, error);
    rig_close(&r);
    uv_barrier_wait(context);
    return ok && ((r.ends == SHARING_JOB + 1 && r.pieces_run == PIECES) ||
                  FAIL(error, TEXSIM_ERROR_INPUT, "jobs were lost"));
}

TEST(pools_finish_when_their_callers_hold_all_of_the_threads)
{
    uv_barrier_t all_inside;
    uv_barrier_init(&all_inside, LIBUV_THREADS + 1);
    parallel_work work = {"test", LIBUV_THREADS + 1, LIBUV_THREADS + 1, &all_inside, run_own_pool};
    texsim_error error;
    assert_ok(parallel_run(&work, NULL, &error), &error);
    uv_barrier_destroy(&all_inside);
}

int main(void)
{
    uv_os_setenv("UV_THREADPOOL_SIZE", "4");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_start_by_urgency_and_then_in_order),
        cmocka_unit_test(a_job_is_cancelled_while_queued_running_or_ended),
        cmocka_unit_test(jobs_and_bytes_in_flight_are_bounded),
        cmocka_unit_test(an_idle_worker_helps_and_leaves_for_a_waiting_job),
        cmocka_unit_test(sharing_reports_the_first_failure),
        cmocka_unit_test(cancelling_stops_a_shared_job_at_the_next_piece),
        cmocka_unit_test(the_monitor_ends_a_wait_and_freeing_drops_the_queue),
        cmocka_unit_test(pools_finish_when_their_callers_hold_all_of_the_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
