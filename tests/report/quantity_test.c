#include "report/quantity.h"

#include "base/array.h"
#include "support/test.h"

#include <math.h>

TEST(each_unit_reads_as_people_write_it)
{
    const struct {
        double value;
        texsim_unit unit;
        const char *text;
    } cases[] = {
        {1234567, TEXSIM_UNIT_COUNT, "1,234,567"},
        {0, TEXSIM_UNIT_COUNT, "0"},
        {1536, TEXSIM_UNIT_BYTES, "1.5 KiB"},
        {3 << 20, TEXSIM_UNIT_BYTES_PER_SECOND, "3 MiB/s"},
        {0.01667, TEXSIM_UNIT_SECONDS, "16.7 ms"},
        {0, TEXSIM_UNIT_SECONDS, "0 s"},
        {3.14159, TEXSIM_UNIT_SECONDS, "3.14 s"},
        {-0.25, TEXSIM_UNIT_SECONDS, "-250 ms"},
        {83.33, TEXSIM_UNIT_METRES_PER_SECOND, "83.3 m/s"},
        {0.1234, TEXSIM_UNIT_RATIO, "0.123"},
        {NAN, TEXSIM_UNIT_BYTES, "none"},
        {INFINITY, TEXSIM_UNIT_METRES_PER_SECOND, "unlimited"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(quantity_format(cases[i].value, cases[i].unit).text, cases[i].text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_unit_reads_as_people_write_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
