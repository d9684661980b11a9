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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_runs_once_even_when_jobs_start_jobs),
        cmocka_unit_test(the_lowest_failure_is_reported_and_the_caller_can_cancel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
