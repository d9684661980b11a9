/* The odometer's alarms. */
#include "base/random.h"
#include "engine/odometer.h"
#include "support/test.h"

#include <math.h>

enum { ALARMS = 200 };

TEST(an_alarm_is_never_late_and_not_much_early)
{
    static odometer o;
    list_node alarms[ALARMS];
    list_node *rung[ALARMS];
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
            odometer_set_alarm(&o, rung[i], sleep[index]);
        }
        double metres = pow(10, random_between(&r, -1, step % 500 ? 1 : 4));
        travelled += metres;
        count = odometer_advance(&o, metres, rung);
        for (size_t i = 0; i < ALARMS; i++)
            assert_true(alarms[i].link ? travelled < due[i]
                                       : travelled > due[i] - sleep[i] / 7 - 0.07);
    }
}

TEST(standing_still_rings_only_what_is_due_and_infinity_rings_all)
{
    static odometer o;
    list_node alarms[4];
    list_node *rung[4];
    odometer_set_alarm(&o, &alarms[0], -1);
    odometer_set_alarm(&o, &alarms[1], 1);
    odometer_set_alarm(&o, &alarms[2], INFINITY);
    odometer_set_alarm(&o, &alarms[3], 2);
    list_remove(&alarms[3]);
    assert_int_equal(odometer_advance(&o, 0, rung), 1);
    assert_ptr_equal(rung[0], &alarms[0]);
    assert_int_equal(odometer_advance(&o, INFINITY, rung), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_alarm_is_never_late_and_not_much_early),
        cmocka_unit_test(standing_still_rings_only_what_is_due_and_infinity_rings_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
