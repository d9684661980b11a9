/* One job on the pool. */
#include "io/background.h"
#include "io/parallel.h"
#include "support/test.h"

enum { JOBS = 40 };

static bool count_visit(void *context, texsim_error *error)
{
    return ++*(int *)context == 1 || texsim_fail(error, TEXSIM_ERROR_INPUT, "a second visit");
}

static bool visit_in_background(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    background *work = background_start(count_visit, (int *)context + index, error);
    return work && background_finish(work, error);
}

TEST(a_job_runs_once_even_if_the_pool_is_full_of_those_that_wait)
{
    texsim_error error;
    int visits[JOBS] = {0};
    assert_ok(
        parallel_run(&(parallel_work){"", JOBS, 16, visits, visit_in_background}, NULL, &error),
        &error);
    for (int i = 0; i < JOBS; i++)
        assert_int_equal(visits[i], 1);
}

TEST(a_failure_reaches_the_caller)
{
    texsim_error error;
    int visits = 1;
    assert_refused(visit_in_background(&visits, 0, 0, &error), &error, "a second visit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_runs_once_even_if_the_pool_is_full_of_those_that_wait),
        cmocka_unit_test(a_failure_reaches_the_caller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
