/* Percentiles in fixed memory. */
#include "engine/histogram.h"
#include "support/test.h"

#include <math.h>

TEST(a_percentile_is_at_most_one_per_cent_high)
{
    static histogram h;
    assert_true(isnan(histogram_percentile(&h, 50)));
    for (int i = 1; i <= 10000; i++)
        histogram_add(&h, i * 1e-3);
    for (uint64_t percent = 1; percent <= 100; percent++) {
        double exact = (double)percent * 100 * 1e-3;
        assert_true(histogram_percentile(&h, percent) >= exact - 1e-12);
        assert_true(histogram_percentile(&h, percent) <= exact * 1.01);
    }
}

TEST(durations_beyond_either_end_are_kept)
{
    static histogram h;
    histogram_add(&h, 0);
    histogram_add(&h, 1e15);
    assert_true(histogram_percentile(&h, 50) == 0);
    assert_true(histogram_percentile(&h, 100) == 1e15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_percentile_is_at_most_one_per_cent_high),
        cmocka_unit_test(durations_beyond_either_end_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
