/* The odometer's alarms. */
#include "base/array.h"
#include "base/random.h"
#include "engine/odometer.h"
#include "support/test.h"

#include <math.h>

enum { ALARMS = 200 };

TEST(an_alarm_is_never_late_and_not_much_early)
{
    texsim_error error;
    odometer o = {0};
    odometer_alarm alarms[ALARMS] = {{0}};
    odometer_alarm *rung[ALARMS];
    double due[ALARMS];
    double sleep[ALARMS];
    rng r = {1};
    double travelled = 0;
    size_t count = ALARMS;
    for (size_t i = 0; i < ALARMS; i++)
        rung[i] = &alarms[i];

    for (int step = 0; step < 20000; step++) {
        for (size_t i = 0; i < count; i++) {
            size_t index = (size_t)(rung[i] - alarms);
            sleep[index] = pow(10, random_between(&r, -3, 5));
            due[index] = travelled + sleep[index];
            assert_ok(odometer_set_alarm(&o, rung[i], sleep[index], &error), &error);
        }
        double metres = pow(10, random_between(&r, -1, step % 500 ? 1 : 4));
        travelled += metres;
        count = odometer_advance(&o, metres, rung);
        for (size_t i = 0; i < ALARMS; i++)
            assert_true(alarms[i].slot ? travelled < due[i]
                                       : travelled > due[i] - sleep[i] / 7 - 0.07);
    }
    odometer_free(&o);
}

TEST(standing_still_rings_only_what_is_due_and_infinity_rings_all)
{
    texsim_error error;
    odometer o = {0};
    odometer_alarm alarms[4] = {{0}};
    odometer_alarm *rung[4];
    assert_ok(odometer_set_alarm(&o, &alarms[0], -1, &error), &error);
    assert_ok(odometer_set_alarm(&o, &alarms[1], 1, &error), &error);
    assert_ok(odometer_set_alarm(&o, &alarms[2], INFINITY, &error), &error);
    assert_ok(odometer_set_alarm(&o, &alarms[3], 2, &error), &error);
    odometer_cancel(&o, &alarms[3]);
    assert_int_equal(odometer_advance(&o, 0, rung), 1);
    assert_ptr_equal(rung[0], &alarms[0]);
    assert_int_equal(odometer_advance(&o, INFINITY, rung), 2);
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
