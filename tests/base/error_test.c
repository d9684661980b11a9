/* Recording and describing errors. */
#include "base/error.h"
#include "support/test.h"

#include <uv.h>

static void expect(const texsim_error *error, const char *expected)
{
    char text[TEXSIM_ERROR_TEXT_SIZE];
    assert_string_equal(texsim_error_describe(error, text), expected);
}

TEST(the_place_comes_before_the_message)
{
    texsim_error error;
    assert_false(FAIL_IN(&error, TEXSIM_ERROR_INPUT, "walk.csv", 212, "time goes %s", "back"));
    expect(&error, "walk.csv:212: time goes back");
    assert_false(FAIL_AT(&error, TEXSIM_ERROR_INPUT, 0, "bad magic"));
    expect(&error, "byte 0: bad magic");
    error_name_file(&error, "inner.tpf");
    error_name_file(&error, "outer.bnd");
    error_add_context(&error, "texture %d", 3);
    expect(&error, "inner.tpf: byte 0: texture 3: bad magic");
    assert_false(FAIL_IO(&error, "out", "write", UV_ENOSPC));
    expect(&error,
           "out: cannot write: no space left on device; make room, or write somewhere else");
}

TEST(a_message_stays_on_one_line_and_may_quote_the_last)
{
    texsim_error error;
    assert_false(FAIL(&error, TEXSIM_ERROR_INPUT, "a\n\033[2J"));
    assert_false(FAIL(&error, TEXSIM_ERROR_USAGE, "was: %s", error.message));
    expect(&error, "was: a\\x0A\\x1B[2J");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_place_comes_before_the_message),
        cmocka_unit_test(a_message_stays_on_one_line_and_may_quote_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
