/* Half-precision numbers. */
#include "support/test.h"
#include "texture/half.h"

#include <math.h>

TEST(known_values)
{
    assert_true(half_to_float(0x3C00) == 1);
    assert_true(half_to_float(0xC100) == -2.5f);
    assert_true(half_to_float(0x7BFF) == 65504);
    assert_true(half_to_float(0x0001) == 0x1p-24f);
    assert_true(isinf(half_to_float(0x7C00)));
    assert_true(isnan(half_to_float(0x7C01)));
    assert_int_equal(half_from_float(1.9999f), 0x4000);
    assert_int_equal(half_from_float(-1e9f), 0xFC00);
}

TEST(every_number_comes_back)
{
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++)
        if (!isnan(half_to_float((uint16_t)bits)))
            assert_int_equal(half_from_float(half_to_float((uint16_t)bits)), bits);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_values),
        cmocka_unit_test(every_number_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
