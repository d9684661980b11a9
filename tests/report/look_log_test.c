#include "report/look_log.h"

#include "base/random.h"
#include "support/test.h"

#define INSTANCES 200
#define MOMENTS 60

static void add(look_log *log, uint32_t instance, uint32_t moment, texsim_look look)
{
    texsim_error error;
    assert_ok(look_log_add(log, instance, moment, look, &error), &error);
}

static look_log log_of(size_t limit)
{
    look_log log;
    texsim_error error;
    assert_ok(look_log_create(&log, INSTANCES, limit, &error), &error);
    return log;
}

TEST(a_wait_within_one_moment_shows_in_that_moment)
{
    look_log log = log_of(100);
    add(&log, 3, 5, TEXSIM_LOOK_LOW);
    add(&log, 3, 5, TEXSIM_LOOK_WAITING);
    add(&log, 3, 5, TEXSIM_LOOK_FULL);
    assert_int_equal(look_log_at(&log, 3, 4), TEXSIM_LOOK_INACTIVE);
    assert_int_equal(look_log_at(&log, 3, 5), TEXSIM_LOOK_WAITING);
    assert_int_equal(look_log_at(&log, 3, 6), TEXSIM_LOOK_FULL);
    assert_int_equal(look_log_ever(&log, 3), 1U << TEXSIM_LOOK_LOW | LOOKS_AT_LEVEL_0);
    assert_int_equal(log.changes.count, 1);
    look_log_free(&log);
}

TEST(missing_outranks_waiting_in_either_order)
{
    look_log log = log_of(100);
    add(&log, 0, 0, TEXSIM_LOOK_MISSING);
    add(&log, 0, 0, TEXSIM_LOOK_WAITING);
    add(&log, 1, 0, TEXSIM_LOOK_WAITING);
    add(&log, 1, 0, TEXSIM_LOOK_MISSING);
    assert_int_equal(look_log_at(&log, 0, 0), TEXSIM_LOOK_MISSING);
    assert_int_equal(look_log_at(&log, 1, 0), TEXSIM_LOOK_MISSING);
    look_log_free(&log);
}

static void check_random_history(uint64_t seed, size_t limit)
{
    texsim_look truth[MOMENTS][INSTANCES];
    rng r = {seed};
    look_log log = log_of(limit);
    for (uint32_t m = 0; m < MOMENTS; m++)
        for (uint32_t i = 0; i < INSTANCES; i++) {
            truth[m][i] = m ? truth[m - 1][i] : TEXSIM_LOOK_INACTIVE;
            if (random_below(&r, 4))
                continue;
            truth[m][i] = (texsim_look)random_below(&r, TEXSIM_LOOK_MISSING + 1);
            add(&log, i, m, truth[m][i]);
            assert_true(log.changes.count <= limit);
        }

    uint32_t followed = 0;
    for (uint32_t i = 0; i < INSTANCES; i++) {
        followed += look_log_follows(&log, i);
        for (uint32_t m = 0; m < MOMENTS && look_log_follows(&log, i); m++)
            assert_int_equal(look_log_at(&log, i, m), truth[m][i]);
    }
    /* An instance changes about 15 times, and halving leaves the log at least a quarter full. */
    assert_true(followed >= MIN(INSTANCES, limit / 15 / 4));
    look_log_free(&log);
}

TEST(a_full_log_keeps_whole_histories_of_fewer_instances)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        check_random_history(seed, 100000);
        check_random_history(seed, 400);
    }
}

TEST(joined_moments_equal_moments_that_were_twice_as_long)
{
    rng r = {7};
    look_log joined = log_of(100000), coarse = log_of(100000);
    for (uint32_t step = 0; step < MOMENTS * 300; step++) {
        uint32_t instance = (uint32_t)random_below(&r, INSTANCES), moment = step / 300;
        texsim_look look = (texsim_look)random_below(&r, TEXSIM_LOOK_MISSING + 1);
        add(&joined, instance, moment, look);
        add(&coarse, instance, moment / 2, look);
    }
    look_log_join_pairs(&joined);
    assert_int_equal(joined.changes.count, coarse.changes.count);
    for (uint32_t i = 0; i < INSTANCES; i++)
        for (uint32_t m = 0; m < MOMENTS / 2; m++)
            assert_int_equal(look_log_at(&joined, i, m), look_log_at(&coarse, i, m));
    look_log_free(&joined);
    look_log_free(&coarse);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wait_within_one_moment_shows_in_that_moment),
        cmocka_unit_test(missing_outranks_waiting_in_either_order),
        cmocka_unit_test(a_full_log_keeps_whole_histories_of_fewer_instances),
        cmocka_unit_test(joined_moments_equal_moments_that_were_twice_as_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
