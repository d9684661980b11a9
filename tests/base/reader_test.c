/* The checked reader. */
#include "base/reader.h"
#include "support/test.h"

TEST(it_reads_both_byte_orders_and_strings)
{
    reader r = reader_over((byte_span){(const uint8_t *)"TPF\xFE\xFF\0\0\0\x09"
                                                        "a\0\0b\0\0",
                                       15});
    assert_true(reader_match(&r, "TPF", 3));
    assert_int_equal(reader_i16(&r), -2);
    r.big_endian = true;
    reader name = reader_at(&r, reader_u32(&r));
    assert_int_equal(reader_string(&name, 2).size, 4);
    assert_int_equal(reader_remaining(&name), 0);
    assert_int_equal(reader_string(&r, 1).size, 1);
    assert_false(r.failed || name.failed);
}

TEST(a_failure_sticks_and_names_where_it_began)
{
    texsim_error error;
    reader r = reader_over(span_of_text("abcde"));
    reader_skip(&r, 2);
    assert_true(reader_holds(&r, 3, 1));
    assert_false(reader_holds(&r, UINT64_C(1) << 63, 2));
    assert_true(reader_at(&r, UINT64_MAX).failed);
    assert_int_equal(reader_u32(&r), 0);
    reader_seek(&r, 0);
    assert_int_equal(reader_u8(&r), 0);
    assert_refused(reader_check(&r, "the header", &error), &error,
                   "byte 2: the file ends inside the header");

    r = reader_over(span_of_text("no end"));
    assert_int_equal(reader_string(&r, 1).size, 0);
    assert_true(r.failed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reads_both_byte_orders_and_strings),
        cmocka_unit_test(a_failure_sticks_and_names_where_it_began),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
