/* Independent jobs on the pool. */
#include "io/parallel.h"
#include "support/test.h"
#include "support/warnings.h"

enum { JOBS = 40 };

static bool count_visit(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker, (void)error;
    ((int *)context)[index]++;
    return true;
}

static bool run_row(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    return parallel_run(
        &(parallel_work){"row", JOBS, 8, (int *)context + index * JOBS, count_visit}, NULL, error);
}

TEST(each_job_runs_once_even_when_jobs_start_jobs)
{
    texsim_error error;
    int visits[JOBS * JOBS] = {0};
    assert_ok(parallel_run(&(parallel_work){"grid", JOBS, 8, visits, run_row}, NULL, &error),
              &error);
    for (int i = 0; i < JOBS * JOBS; i++)
        assert_int_equal(visits[i], 1);
}

static bool fail_from_seven(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)context, (void)worker;
    return index < 7 || texsim_fail(error, TEXSIM_ERROR_INPUT, "job %zu.", index);
}

TEST(the_lowest_failure_is_reported_and_the_caller_can_cancel)
{
    texsim_error error;
    parallel_work work = {"failing", JOBS, 4, NULL, fail_from_seven};
    for (int round = 0; round < 50; round++)
        assert_refused(parallel_run(&work, NULL, &error), &error, "job 7.");

    warning_log log;
    const texsim_monitor *monitor = warning_log_start(&log);
    log.cancelled = true;
    work.threads = 1;
    assert_refused(parallel_run(&work, monitor, &error), &error, "interrupted");
}

static bool count_only_visit(void *context, texsim_error *error)
{
    return ++*(int *)context == 1 || texsim_fail(error, TEXSIM_ERROR_INPUT, "a second visit");
}

static bool visit_in_background(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    background *work = background_start(count_only_visit, (int *)context + index, error);
    return work && background_finish(work, error);
}

TEST(a_background_job_runs_once_even_if_the_pool_is_full_of_those_that_wait)
{
    texsim_error error;
    int visits[JOBS] = {0};
    assert_ok(
        parallel_run(&(parallel_work){"", JOBS, 16, visits, visit_in_background}, NULL, &error),
        &error);
    for (int i = 0; i < JOBS; i++)
        assert_int_equal(visits[i], 1);
}

TEST(a_background_failure_reaches_the_caller)
{
    texsim_error error;
    int visits = 1;
    assert_refused(visit_in_background(&visits, 0, 0, &error), &error, "a second visit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_runs_once_even_when_jobs_start_jobs),
        cmocka_unit_test(the_lowest_failure_is_reported_and_the_caller_can_cancel),
        cmocka_unit_test(a_background_job_runs_once_even_if_the_pool_is_full_of_those_that_wait),
        cmocka_unit_test(a_background_failure_reaches_the_caller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
