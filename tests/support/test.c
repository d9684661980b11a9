/* The assertions that every suite uses. */
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Noreturn static void end_test(const char *file, int line)
{
    _fail(file, line);
    abort();
}

void test_fail_with(const texsim_error *error, const char *file, int line)
{
    char text[TEXSIM_ERROR_TEXT_SIZE];
    print_error("failed: %s\n", texsim_error_describe(error, text));
    end_test(file, line);
}

void test_fail_null(const char *expression, const char *file, int line)
{
    print_error("%s is NULL\n", expression);
    end_test(file, line);
}

void test_skip_because(const char *reason)
{
    print_message("skipped: %s\n", reason);
    skip();
    abort();
}

bool test_is_for_windows(void)
{
#ifdef _WIN32
    return true;
#else
    return getenv("TEXSIM_TEST_WINDOWS") != NULL;
#endif
}

void skip_on_windows(const char *reason)
{
    if (test_is_for_windows()) {
        print_message("skipped: on Windows, %s\n", reason);
        skip();
    }
}

void test_check_refused(bool failed, const texsim_error *error, const char *words, const char *file,
                        int line)
{
    if (!failed) {
        print_error("succeeded, and should have failed with \"%s\"\n", words);
        end_test(file, line);
    }
    char text[TEXSIM_ERROR_TEXT_SIZE];
    test_check_contains(texsim_error_describe(error, text), words, file, line);
}

void test_check_contains(const char *text, const char *words, const char *file, int line)
{
    if (!text || !strstr(text, words)) {
        print_error("\"%s\" is not in:\n%s\n", words, text ? text : "NULL");
        end_test(file, line);
    }
}

void test_check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (actual != expected && !(fabs(actual - expected) <= tolerance)) {
        print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
        end_test(file, line);
    }
}
