/* Numbers as text, against the C library in its own locale. */
#include "base/array.h"
#include "base/number.h"
#include "base/random.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRIALS = 40000 };

static void assert_parses_as_strtod(const char *text)
{
    double value = 0;
    if (!number_parse(text, &value) || value != strtod(text, NULL))
        fail_msg("%s was read as %.17g", text, value);
}

TEST(parses_correctly_rounded)
{
    /* Exact ties between two doubles, their neighbours, and the ends of the range. */
    const char *const hard[] = {"9007199254740993",
                                "9007199254740995",
                                "4503599627370496.5",
                                "4503599627370497.5",
                                "4503599627370496.501",
                                "9007199254740991.5",
                                "9999999999999999999",
                                "0.0000000000000000",
                                "1.7976931348623157e308",
                                "5e-324",
                                "+.5",
                                "5.",
                                "1E3"};
    for (size_t i = 0; i < COUNT_OF(hard); i++)
        assert_parses_as_strtod(hard[i]);
    rng r = {1};
    for (int i = 0; i < TRIALS; i++) {
        char text[40];
        double value = random_between(&r, -10, 10) * pow(10, random_below(&r, 24) - 6.0);
        snprintf(text, sizeof text, "%.*g", 13 + i % 9, value);
        assert_parses_as_strtod(text);
    }
}

TEST(refuses_what_is_not_wholly_a_number)
{
    const char *const wrong[] = {"", "-", ".", "1e", "1e+", "1 ", "1,5", "0x10", "inf", "1e400"};
    double value;
    int64_t whole;
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(number_parse(wrong[i], &value));
        assert_false(number_parse_integer(wrong[i], &whole));
    }
    assert_false(number_parse_integer("9223372036854775808", &whole));
    assert_true(number_parse_integer("-9223372036854775807", &whole) && whole == -INT64_MAX);
    assert_true(number_parse_sized("1,5", 3, ',', &value) && value == 1.5);
}

TEST(formats_with_the_digits_that_read_back)
{
    assert_string_equal(number_format(0.1 + 0.2).text, "0.30000000000000004");
    assert_string_equal(number_format(-1234.56789012).text, "-1234.56789012");
    assert_string_equal(number_format(1e-9).text, "1e-09");
    rng r = {2};
    for (int i = 0; i < TRIALS; i++) {
        double value = random_between(&r, -10, 10) * pow(10, random_below(&r, 24) - 6.0);
        value = i % 2 ? value : (float)value;
        number_text text = number_format(value);
        if (strtod(text.text, NULL) != value)
            fail_msg("%.17g was written as %s", value, text.text);
    }
}

TEST(reads_and_writes_sizes_for_people)
{
    uint64_t bytes = 0;
    assert_true(number_parse_bytes("512MiB", &bytes) && bytes == 512 << 20);
    assert_true(number_parse_bytes("1.5 gb", &bytes) && bytes == 1500000000);
    assert_false(number_parse_bytes("-1", &bytes));
    assert_false(number_parse_bytes("2 parsecs", &bytes));
    assert_string_equal(number_format_bytes(1536).text, "1.5 KiB");
    assert_string_equal(number_format_count(1234567).text, "1,234,567");
    assert_string_equal(number_format_rounded(-0.0004, 3).text, "0");
    assert_string_equal(number_format_rounded(2.0 / 3, 2).text, "0.67");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parses_correctly_rounded),
        cmocka_unit_test(refuses_what_is_not_wholly_a_number),
        cmocka_unit_test(formats_with_the_digits_that_read_back),
        cmocka_unit_test(reads_and_writes_sizes_for_people),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
