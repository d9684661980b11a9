/* The TOML reader. */
#include "io/toml.h"

#include "base/array.h"
#include "support/files.h"
#include "support/test.h"

#include <stdlib.h>

static texsim_error error;

/* As compact JSON, with single quotes in place of double ones. */
static const char *parsed(byte_span text)
{
    json_t *root = toml_parse(text, &error);
    assert_ok(root, &error);
    buffer out = {0};
    json_take_compact(root, &out);
    for (size_t i = 0; i < out.size; i++)
        out.data[i] = out.data[i] == '"' ? '\'' : out.data[i];
    const char *json = test_text("%.*s", (int)out.size, (const char *)out.data);
    buffer_free(&out);
    return json;
}

TEST(reads_each_kind_of_key_and_value)
{
    static const char *const cases[][2] = {
        {"", "{}"},
        {"\xEF\xBB\xBF# c\r\na = true # d\r\nb=false", "{'a':true,'b':false}"},
        {"a = [1_000, -2.5e3, inf, 1979-05-27 07:32:00Z,\n# c\n]", "{'a':[null,null,null,null]}"},
        {"a = 'x\\' \nb = \"#\\\\\\u00e9\\U0001F600\"", "{'a':'x\\\\','b':'#\\\\é😀'}"},
        {"a = \"\"\"\nx\\\n  y\"\"\"\nb = '''p\nq''''\nc = ''", "{'a':'xy','b':'p\\nq'','c':''}"},
        {"a . \"b.c\" = {d.e = [[], {}]}", "{'a':{'b.c':{'d':{'e':[[],{}]}}}}"},
        {"[[a]]\n[a.b]\nc = true\n[[ a ]]\nd = true\n[e.f]",
         "{'a':[{'b':{'c':true}},{'d':true}],'e':{'f':{}}}"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(parsed(span_of_text(cases[i][0])), cases[i][1]);
    assert_string_equal(parsed((byte_span){(const uint8_t *)"\xFF\xFEx\0=\0[\0]\0", 10}),
                        "{'x':[]}");
}

TEST(names_the_line_and_the_cause)
{
    static const char *const cases[][2] = {
        {"a = \"C:\\Games\"", "write \\\\ or /"},
        {"a = \"C:\\Users\"", "write \\\\ or /"},
        {"a = \"mod\\\"", "does not close one"},
        {"a = \"\\u0000\"", "no character"},
        {"a = mod", "straight quotes"},
        {"a = True", "small letters"},
        {"a = [{} {}]", "a comma or a closing ]"},
        {"a = [", "ends before a closing ]"},
        {"a = true b", "goes on after"},
        {"a", "needs ="},
        {"= 1", "a key is expected"},
        {"[a", "closing bracket"},
        {"first = 2", "\"first\" is given twice"},
        {"[first]", "given twice"},
        {"[[first]]", "given twice"},
        {"a = '\xE9'", "not UTF-8"},
        {"a = [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "limit of 32"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        byte_span text = span_of_text(test_text("first = 1\r\n%s", cases[i][0]));
        assert_refused(toml_parse(text, &error), &error, cases[i][1]);
        assert_int_equal(error.line, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_kind_of_key_and_value),
        cmocka_unit_test(names_the_line_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
