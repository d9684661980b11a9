/* cmocka, and the assertions that every suite uses. */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include "texsim/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* These end the test in a way that the analyser can see, which cmocka's own do not. */
#define assert_ok(call, error) ((call) ? (void)0 : test_fail_with(error, __FILE__, __LINE__))
#define assert_present(pointer) ((pointer) ? (void)0 : test_fail_null(#pointer, __FILE__, __LINE__))

/* The call fails, and its error, as the user would see it, has `words` in it. */
#define assert_refused(call, error, words) \
    test_check_refused(!(call), error, words, __FILE__, __LINE__)
#define assert_contains(text, words) test_check_contains(text, words, __FILE__, __LINE__)
#define assert_near(actual, expected, tolerance) \
    test_check_near(actual, expected, tolerance, __FILE__, __LINE__)

/* Whether the suite is a Windows program, or tests one, as TEXSIM_TEST_WINDOWS then says. */
bool test_is_for_windows(void);
void skip_on_windows(const char *reason);

_Noreturn void test_fail_with(const texsim_error *error, const char *file, int line);
_Noreturn void test_fail_null(const char *expression, const char *file, int line);
_Noreturn void test_skip_because(const char *reason);
void test_check_refused(bool failed, const texsim_error *error, const char *words, const char *file,
                        int line);
void test_check_contains(const char *text, const char *words, const char *file, int line);
void test_check_near(double actual, double expected, double tolerance, const char *file, int line);

#endif
