/* The CSV writer, and that the table reader gives back what it wrote. */
#include "base/array.h"
#include "base/random.h"
#include "support/test.h"
#include "table/csv.h"
#include "table/table.h"

#include <math.h>
#include <stdlib.h>

static void assert_written(buffer *out, const char *expected)
{
    texsim_error error;
    csv_end_row(out);
    char *text = buffer_take_text(out, &error);
    assert_string_equal(text, expected);
    free(text);
}

TEST(writes_numbers)
{
    buffer out = {0};
    csv_header(&out, "a,b");
    csv_count(&out, UINT64_MAX);
    csv_integer(&out, INT64_MIN);
    csv_integer(&out, 0);
    csv_number(&out, -0.1);
    csv_number(&out, INFINITY);
    csv_rounded(&out, 2.0 / 3, 3);
    csv_rounded(&out, NAN, 3);
    assert_written(&out, "a,b\n18446744073709551615,-9223372036854775808,0,-0.1,,0.667,\n");
}

TEST(keeps_names_from_becoming_formulas)
{
    const char *const names[] = {"=1+1", "+a", "-a", "@a", "#a", "=A(1,\"x\")", "'a", "a=b", NULL};
    buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        csv_text(&out, names[i]);
    assert_written(&out, "'=1+1,'+a,'-a,'@a,'#a,\"'=A(1,\"\"x\"\")\",'a,a=b,\n");
}

enum { NAMES = 5000, LONGEST = 6 };

typedef struct written_names {
    char names[NAMES][LONGEST + 1];
    size_t read;
} written_names;

static bool compare_row(void *context, table *t, texsim_error *error)
{
    written_names *written = context;
    (void)error;
    assert_string_equal(table_text(t, 0), written->names[written->read++]);
    return true;
}

TEST(any_name_reads_back)
{
    static const char letters[] = "a=+-@#'\",; \t\r\n\xC3";
    static const table_column column = {.name = "name", .required = true};
    static written_names written;
    rng r = {1};
    buffer out = {0};
    csv_header(&out, "name");
    for (size_t i = 0; i < NAMES; i++) {
        for (uint32_t at = 1 + random_below(&r, LONGEST); at-- > 0;)
            written.names[i][at] = letters[random_below(&r, sizeof letters - 1)];
        csv_text(&out, written.names[i]);
        csv_end_row(&out);
    }
    texsim_error error;
    const table_format format = {.columns = &column, .column_count = 1, .row = compare_row};
    assert_ok(table_parse(buffer_span(&out), "t.csv", &format, &written, &error), &error);
    assert_int_equal(written.read, NAMES);
    buffer_free(&out);
}

TEST(guards_a_formula_that_follows_a_space)
{
    buffer out = {0};
    csv_text(&out, "  =1+1");
    csv_text(&out, "\n@a");
    csv_text(&out, " a");
    assert_written(&out, "\"'  =1+1\",\"'\n@a\",\" a\"\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_numbers),
        cmocka_unit_test(keeps_names_from_becoming_formulas),
        cmocka_unit_test(any_name_reads_back),
        cmocka_unit_test(guards_a_formula_that_follows_a_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
