/* The odometer's alarms. */
#include "base/array.h"
#include "base/random.h"
#include "engine/odometer.h"
#include "support/test.h"

#include <math.h>

enum { ALARMS = 200 };

/* Clears the flag that each rung alarm has as its owner, and counts them. */
static size_t advance(odometer *o, double metres, const bool *flags)
{
    size_t count = 0;
    for (odometer_block *rung = odometer_advance(o, metres); rung;
         rung = odometer_recycle(o, rung)) {
        for (size_t i = 0; i < rung->count; i++, count++) {
            bool *is_set = rung->owners[i];
            assert_true(*is_set);
            assert_int_equal(rung->stamps[i], is_set - flags);
            *is_set = false;
        }
    }
    return count;
}

static void set(odometer *o, bool *flags, uint32_t index, double metres)
{
    texsim_error error;
    flags[index] = true;
    assert_ok(odometer_set_alarm(o, &flags[index], index, metres, &error), &error);
}

TEST(an_alarm_is_never_late_and_not_much_early)
{
    odometer o = {0};
    bool is_set[ALARMS] = {false};
    double due[ALARMS] = {0}, sleep[ALARMS] = {0};
    rng r = {1};
    double travelled = 0;
    for (int step = 0; step < 20000; step++) {
        for (uint32_t i = 0; i < ALARMS; i++) {
            if (is_set[i])
                continue;
            sleep[i] = pow(10, random_between(&r, -3, 5));
            due[i] = travelled + sleep[i];
            set(&o, is_set, i, sleep[i]);
        }
        double metres = pow(10, random_between(&r, -1, step % 500 ? 1 : 4));
        travelled += metres;
        advance(&o, metres, is_set);
        for (size_t i = 0; i < ALARMS; i++)
            assert_true(is_set[i] ? travelled < due[i] : travelled > due[i] - sleep[i] / 7 - 0.07);
    }
    odometer_free(&o);
}

TEST(standing_still_rings_only_what_is_due_and_infinity_rings_all)
{
    odometer o = {0};
    bool is_set[3] = {false};
    set(&o, is_set, 0, -1);
    set(&o, is_set, 1, 1);
    set(&o, is_set, 2, INFINITY);
    assert_int_equal(advance(&o, 0, is_set), 1);
    assert_false(is_set[0]);
    assert_int_equal(advance(&o, INFINITY, is_set), 2);
    odometer_free(&o);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_alarm_is_never_late_and_not_much_early),
        cmocka_unit_test(standing_still_rings_only_what_is_due_and_infinity_rings_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
