/* The table reader, on text as people and tools save it. */
#include "base/array.h"
#include "base/error.h"
#include "base/number.h"
#include "base/random.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "support/warnings.h"
#include "table/internal.h"
#include "table/table.h"

#include <string.h>

enum { NAME, SIZE, COUNT, KIND };

static const table_column columns[] = {
    [NAME] = {.name = "name", .aliases = "label|row name", .required = true, .is_name = true},
    [SIZE] = {.name = "max_size", .required = true},
    [COUNT] = {.name = "count"},
    [KIND] = {.name = "kind"},
};

/* Each row becomes "name=size/count/kind ". */
static bool list_row(void *context, table *t, texsim_error *error)
{
    const char *name;
    double size;
    uint64_t count = 0;
    int kind = 0;
    if (!table_name(t, NAME, &name, error) || !table_number(t, SIZE, &size, error) ||
        !table_optional_count(t, COUNT, 5000, &count, error) ||
        !table_optional_choice(t, KIND, "rock|tree", &kind, error))
        return false;
    buffer_printf(context, "%s=%s/%d/%d ", name, number_format(size).text, (int)count, kind);
    return buffer_check(context, error);
}

static const table_format plain = {
    .columns = columns, .column_count = COUNT_OF(columns), .row = list_row};

/* The rows, or the error as the user would see it. */
static const char *read_as(const table_format *format, byte_span text)
{
    buffer rows = {0};
    texsim_error error;
    char described[TEXSIM_ERROR_TEXT_SIZE];
    bool ok = table_parse(text, "t.csv", format, &rows, &error);
    buffer_u8(&rows, 0);
    const char *result =
        test_text("%s", ok ? (char *)rows.data : texsim_error_describe(&error, described));
    buffer_free(&rows);
    return result;
}

static const char *read_plain(const char *text)
{
    return read_as(&plain, span_of_text(text));
}

TEST(reads_every_ordinary_form_alike)
{
    const char *const forms[] = {
        "name,max_size,count,kind\na,1.5,2,tree\nb,-3,,\n",
        "name,max_size,count,kind\na,1.5,2,tree\nb,-3",
        "\xEF\xBB\xBFname,max_size,count,kind\r\na,1.5,2,tree\r\nb,-3,,\r\n",
        "name,max_size,count,kind\ra,1.5,2,tree\rb,-3,,\r",
        "\n \n,,,\nname,max_size,count,kind\n\na,1.5,2,tree\n , ,,\nb,-3,,\n\n",
        "# name, \"max_size\nname,max_size,count,kind\n  # c,9\na,1.5,2,tree\nb,-3,,\n#",
        "name,max_size,count,kind\n\"# one, two\",,,\na,1.5,2,tree\nb,-3,,\n",
        "name,max_size,count,kind\n####,,,\n#### 1,2\n###,Trees\na,1.5,2,tree\nb,-3,,\n####\n",
        "By name, \"new\nName,,,\nsep=,\n\nname,max_size,count,kind\na,1.5,2,tree\nb,-3\n",
        " name , max_size,\tcount ,kind \n a , 1.5 ,2, tree\nb ,-3, , \n",
        "\"name\",max_size,count,kind\n\"a\", \"1.5\" ,\" 2 \",\"tree\"\nb,-3,\"\",\n",
        "KIND,Max Size,note,Label,Count,\nTree,15e-1,\"x,\ny\",a,2.0\n,-3,5\" pipe,b\n",
        "name\tmax_size\tcount\tkind\na\t1.5\t2\ttree\nb\t-3\t\t\n",
        "name\tmax_size\tcount\tkind\n\"a\"\t1,5\t2\ttree\n\"b\"\t-3\t\t\n",
        "name;max_size;count;kind\na;1,5;2;tree\nb;-3,0;;\n",
        "name,max_size,count,kind\na,1.5,2,tree\nb,-3,\" \",\" \"\n",
        "name,max\u00A0size,\u00A0count,kind\u00A0\na,1.5\u00A0,\u00A02,tree\nb,-3,\u00A0,\n",
        "name;max_size;count;kind\na;1,500;2;tree\nb;-3;;\n",
        "name;max_size;count;kind\na;1.500;2;tree\nb;-3.0;;\n",
        "name,max_size,count,kind\na,\"1,5\",2,tree\nb,-3,,\n",
        "name,max_size,count,kind\na,1.5,2,tree\n\xEF\xBB\xBFname,max_size,count,kind\nb,-3,,\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_string_equal(read_plain(forms[i]), "a=1.5/2/1 b=-3/0/0 ");
}

TEST(takes_a_comment_for_the_header_only_when_there_is_no_other)
{
    assert_string_equal(read_plain("# name,max_size,count\n7,8,9\n"), "7=8/9/0 ");
    assert_string_equal(read_plain("# name,max_size\nmax_size,name\n1,a\n"), "a=1/0/0 ");
    assert_contains(read_plain("# name,max_size\nname,size,count\n7,8,9\n"),
                    "t.csv:2: the header lacks max_size");
}

TEST(names_the_place_and_the_cause)
{
    const char *const cases[][2] = {
        {"", "t.csv: the file is empty; start it with a header that has name, max_size"},
        {"1,2,3\n", "t.csv: no line of the file names its columns"},
        {"a,1,2,3\nname,max_size\nb,2\n", "no line of the file names its columns"},
        {"Title\nname,size\n", "t.csv:2: the header lacks max_size"},
        {"name,max_size,label\n", "t.csv:1: the header has column name twice"},
        {"name,max_size\n\n,1\n", "t.csv:3: name is empty"},
        {"name,max_size\na\n", "t.csv:2: max_size is missing from the row"},
        {"name,max_size\n\"a\nb\",1\nc,1,5\n", "t.csv:4: the row has 3 cells but the header has 2"},
        {"name;max_size\na;1;5\n", "t.csv:2: the row has 3 cells"},
        {"name,max_size\na,12 m\n", "t.csv:2: max_size \"12 m\" is not a finite number"},
        {"max_size,name\n#DIV/0!,a\n", "t.csv:2: max_size \"#DIV/0!\" is not a finite number"},
        {"max_size,name\n#TODO!\n#N/A,a\n", "t.csv:3: max_size \"#N/A\""},
        {"max_size,name\n1,a\n########,b\n", "t.csv:3: the first cell is \"########\""},
        {"name;max_size;count\n ###;1,5\n", "t.csv:2: the first cell is \"###\""},
        {"name,max_size\na,nan\n", "is not a finite number"},
        {"name,max_size\na,1e999\n", "is not a finite number"},
        {"name,max_size\n\"a,1\nb,2\n", "t.csv:2: a quote opens and is never closed"},
        {"name,max_size\n\"a\" b,1\nc,\"2\"\n", "t.csv:2: a quote is out of place"},
        {"name,max_size,count\na,1,-1\n", "count \"-1\" is negative"},
        {"name,max_size,count\na,1,5001\n", "is past the limit of 5,000"},
        {"name,max_size,count\na,1,1.5\n", "is not a plain whole number"},
        {"name,max_size,count\na,1,1e30\n", "is too large to be exact"},
        {"name,max_size,kind\na,1,trees\n", "kind \"trees\" is not known; give one of rock|tree"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(read_plain(cases[i][0]), cases[i][1]);
    assert_contains(read_as(&plain, (byte_span){(const uint8_t *)"n\0a\0", 4}), "UTF-16");
    assert_contains(read_as(&plain, (byte_span){(const uint8_t *)"\xFF\xFEn\0a", 5}),
                    "t.csv: the text is not valid UTF-16");
}

TEST(never_guesses_at_thousands)
{
    const char *const cases[][2] = {
        {"name;max_size\na;1.234\nb;5\n", "t.csv:2: max_size \"1.234\" is ambiguous"},
        {"name;max_size\na;1.234\nb;0,5\n", "t.csv:2: max_size \"1.234\" is ambiguous"},
        {"name;max_size\na;0,5\nb;1.234\n", "t.csv:3: max_size \"1.234\" has a point, but line 2"},
        {"name;max_size\na;1.234,5\n", "thousands separators"},
        {"name,max_size\na,\"1,234\"\n", "t.csv:2: max_size \"1,234\" is ambiguous"},
        {"name\tmax_size\na\t1,234\n", "is ambiguous"},
        {"name,max_size\na,0.5\nb,\"1,234\"\n", "has a comma, but line 2 has a decimal point"},
        {"name,max_size,count\na,0.5,4.000\n", "is not a plain whole number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(read_plain(cases[i][0]), cases[i][1]);
    assert_string_equal(read_plain("name,max_size\na,1.234\n"), "a=1.234/0/0 ");
}

TEST(counts_from_the_right_when_a_name_holds_separators)
{
    table_column loose[COUNT_OF(columns)];
    memcpy(loose, columns, sizeof loose);
    loose[NAME].holds_separators = true;
    table_format format = plain;
    format.columns = loose;
    const char *text = "count,Row Name,max_size,\n1,O, Flame!,2.5\n3,\"open,4,\n5,\"a,b\",6\n";
    assert_string_equal(read_as(&format, span_of_text(text)), "O=2.5/1/0 \"open=4/3/0 a,b=6/5/0 ");
}

TEST(reads_by_place_without_a_header)
{
    table_format format = plain;
    format.headerless = format.spaces = true;
    const char *const forms[] = {"7 1.5 2\n", "  7 \t 1,5  2 \n", "7,1.5,2", "7, 1.5, 2",
                                 "7;1,5;2"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_string_equal(read_as(&format, span_of_text(forms[i])), "7=1.5/2/0 ");
}

static const char *read_with_run(const char *start, char filler, size_t count)
{
    buffer text = {0};
    buffer_text(&text, start);
    for (size_t i = 0; i < count; i++)
        buffer_u8(&text, (uint8_t)filler);
    const char *result = read_as(&plain, buffer_span(&text));
    buffer_free(&text);
    return result;
}

TEST(holds_cells_and_rows_to_their_limits)
{
    assert_contains(read_with_run("max_size,name\n1,", 'a', LIMIT_CELL_BYTES), "aaa=1/0/0");
    assert_contains(read_with_run("max_size,name\n1,", 'a', LIMIT_CELL_BYTES + 1),
                    "t.csv:2: a cell is past the limit");
    assert_contains(read_with_run("", ',', LIMIT_ROW_BYTES + 1),
                    "t.csv:1: the line is past the limit");
}

static bool check_line(void *context, table *t, texsim_error *error)
{
    uint64_t *rows = context;
    int64_t size = 0;
    assert_ok(table_integer(t, SIZE, &size, error), error);
    assert_int_equal(size, ++*rows);
    assert_int_equal(table_line(t), *rows + 1);
    return true;
}

/* The padding moves every line's ending across the edge of a read. */
TEST(streams_a_file_across_reads)
{
    enum { ROWS = 7000, LINE_BYTES = 10 };
    table_format format = plain;
    format.row = check_line;
    for (int padding = 0; padding < LINE_BYTES; padding++) {
        buffer text = {0};
        buffer_printf(&text, "name,max_size%*s\r\n", padding, "");
        for (int row = 1; row <= ROWS; row++)
            buffer_printf(&text, "a,%6d\r\n", row);
        uint64_t rows = 0;
        texsim_error error;
        assert_ok(
            table_read(scratch_write("long.csv", buffer_span(&text)), &format, &rows, NULL, &error),
            &error);
        assert_int_equal(rows, ROWS);
        buffer_free(&text);
    }
}

TEST(warns_of_a_column_that_is_nearly_known_and_can_be_cancelled)
{
    warning_log log;
    buffer rows = {0};
    texsim_error error;
    const char *path = scratch_write_text("near.csv", "name,max_size,counts\na,1,2\n");
    assert_ok(table_read(path, &plain, &rows, warning_log_start(&log), &error), &error);
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "column \"counts\" is ignored; rename it if it is meant to be count");

    log.cancelled = true;
    assert_false(table_read(path, &plain, &rows, &log.monitor, &error));
    assert_int_equal(error.code, TEXSIM_ERROR_CANCELLED);
    assert_refused(table_read(scratch_path("absent.csv"), &plain, &rows, NULL, &error), &error,
                   "absent.csv");
    buffer_free(&rows);
}

TEST(warns_of_a_column_that_is_one_slip_from_a_known_one)
{
    static const struct {
        const char *column;
        int is_near;
    } cases[] = {{"cont", 1},  {"coount", 1}, {"mount", 1},  {"counr", 1}, {"Cuont", 1},
                 {"coutn", 1}, {"cost", 0},   {"amount", 0}, {"mind", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        warning_log log;
        buffer rows = {0};
        texsim_error error;
        const char *path =
            scratch_write_text("slip.csv", test_text("name,max_size,%s\n", cases[i].column));
        assert_ok(table_read(path, &plain, &rows, warning_log_start(&log), &error), &error);
        assert_int_equal(log.count, 1);
        assert_int_equal(strstr(log.text, "meant to be count") != NULL, cases[i].is_near);
    }
}

/* Each cell but the first, in brackets. */
static bool list_cells(void *context, table *t, texsim_error *error)
{
    for (size_t i = 1; i < table_cell_count(t); i++)
        buffer_printf(context, "[%s]", table_cell_at(t, i));
    return buffer_check(context, error);
}

TEST(a_row_has_the_same_cells_whether_or_not_libcsv_cuts_it)
{
    static const char letters[] = ",,;;\t\t   ab1.#'=\\\xC3\xA9";
    rng r = {8};
    for (int trial = 0; trial < 3000; trial++) {
        char rest[24] = {0};
        for (uint32_t i = 0, size = random_below(&r, sizeof rest); i < size; i++)
            rest[i] = letters[random_below(&r, sizeof letters - 1)];
        table_format format = {
            .headerless = true, .separator = ",;\t"[trial % 3], .row = list_cells};
        const char *in_place = test_text("first%c%s\n", format.separator, rest);
        const char *quoted = test_text("\"first\"%c%s\n", format.separator, rest);
        const char *cells = read_as(&format, span_of_text(in_place));
        assert_true(cells[0] == '[' || cells[0] == 0);
        assert_string_equal(read_as(&format, span_of_text(quoted)), cells);
    }
}

TEST(warns_once_of_comments_that_could_be_rows)
{
    warning_log log;
    buffer rows = {0};
    texsim_error error;
    const char *path = scratch_write_text("hash.csv", "name,max_size\n# a,1\n#note\n#1,2\n#2,3\n");
    assert_ok(table_read(path, &plain, &rows, warning_log_start(&log), &error), &error);
    assert_int_equal(rows.size, 0);
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "hash.csv:4: this line is skipped as a comment");
    assert_string_equal(read_plain("name,max_size\n'#1,2\n\"#2\",3\n"), "#1=2/0/0 #2=3/0/0 ");
}

static bool read_sample(void *context, texsim_error *error)
{
    buffer rows = {0};
    bool ok = table_parse(span_of_text(context), "t.csv", &plain, &rows, error);
    buffer_free(&rows);
    return ok;
}

TEST(reports_failed_allocations)
{
    char text[] = "Name\n\"name\",max_size\n\"a\nb\",1\nc,2\n";
    sweep_allocations(read_sample, text);
}

static const char *warnings_of(const table_format *format, const char *header)
{
    warning_log log;
    texsim_error error;
    byte_span text = span_of_text(header);
    table_source source = {.path = "t.csv", .text = &text, .monitor = warning_log_start(&log)};
    assert_ok(table_read_source(&source, format, NULL, &error), &error);
    return test_text("%s", log.text);
}

TEST(names_unused_columns_once_while_an_optional_one_is_absent)
{
    assert_string_equal(warnings_of(&plain, ",name,max_size,total,count,type"),
                        "t.csv: columns \"total\", \"type\" are not used, and kind is absent; "
                        "rename a column if it has the wrong name\n");
    assert_string_equal(warnings_of(&plain, "name,max_size,count,kind,note"), "");
    assert_string_equal(warnings_of(&plain, "name,max_size"), "");

    table_format format = plain;
    format.other_columns = "total|type";
    assert_string_equal(warnings_of(&format, "name,max_size,Total,type"), "");
    format.is_export = true;
    assert_string_equal(
        warnings_of(&format, "name,max_size,colour,coutn"),
        "t.csv: column \"coutn\" is ignored; rename it if it is meant to be count\n");
}

/* Long enough for several reads, with a pair of surrogates in every row. */
TEST(utf16_of_either_order_reads_as_utf8_does)
{
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        buffer text = {.big_endian = big_endian}, expected = {0}, rows = {0};
        for (const uint_least16_t *c = u"\uFEFFname\tmax_size\r\n"; *c; c++)
            buffer_u16(&text, *c);
        for (int row = 0; row < 12000; row++) {
            for (const uint_least16_t *c = u"\u00E9\U0001F3AE\t1,5\r\n"; *c; c++)
                buffer_u16(&text, *c);
            buffer_text(&expected, "\u00E9\U0001F3AE=1.5/0/0 ");
        }
        texsim_error error;
        const char *path = scratch_write("wide.csv", buffer_span(&text));
        assert_ok(table_read(path, &plain, &rows, NULL, &error), &error);
        assert_int_equal(rows.size, expected.size);
        assert_memory_equal(rows.data, expected.data, expected.size);
        assert_memory_equal(read_as(&plain, buffer_span(&text)), expected.data, expected.size);
        buffer_free(&text);
        buffer_free(&expected);
        buffer_free(&rows);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_ordinary_form_alike),
        cmocka_unit_test(takes_a_comment_for_the_header_only_when_there_is_no_other),
        cmocka_unit_test(names_the_place_and_the_cause),
        cmocka_unit_test(never_guesses_at_thousands),
        cmocka_unit_test(counts_from_the_right_when_a_name_holds_separators),
        cmocka_unit_test(reads_by_place_without_a_header),
        cmocka_unit_test(holds_cells_and_rows_to_their_limits),
        cmocka_unit_test(streams_a_file_across_reads),
        cmocka_unit_test(warns_of_a_column_that_is_nearly_known_and_can_be_cancelled),
        cmocka_unit_test(warns_of_a_column_that_is_one_slip_from_a_known_one),
        cmocka_unit_test(a_row_has_the_same_cells_whether_or_not_libcsv_cuts_it),
        cmocka_unit_test(warns_once_of_comments_that_could_be_rows),
        cmocka_unit_test(reports_failed_allocations),
        cmocka_unit_test(names_unused_columns_once_while_an_optional_one_is_absent),
        cmocka_unit_test(utf16_of_either_order_reads_as_utf8_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
