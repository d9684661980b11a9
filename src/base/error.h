/* Recording a failure. Each of these is false, so that a caller can return it. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "texsim/error.h"

/* Macros, so that the compiler and the analyser see the false. */
#define FAIL(error, code, ...) ((void)texsim_fail(error, code, __VA_ARGS__), false)
#define FAIL_AT(error, code, offset, ...) (error_set_at(error, code, offset, __VA_ARGS__), false)
#define FAIL_IN(error, code, file, line, ...) \
    (error_set_in(error, code, file, line, __VA_ARGS__), false)
#define FAIL_MEMORY(error) FAIL(error, TEXSIM_ERROR_MEMORY, "out of memory")
/* `action` is a verb such as "read"; `status` is libuv's. */
#define FAIL_IO(error, path, action, status) (error_set_io(error, path, action, status), false)
/* Passes on a failure from code that saw only bytes, naming the file that they came from. */
#define FAIL_FROM(error, file) (error_name_file(error, file), false)

/* A parser's check: unless `condition` holds, the input is at fault at `offset`. */
#define REQUIRE(condition, error, offset, ...) \
    do { \
        if (!(condition)) \
            return FAIL_AT(error, TEXSIM_ERROR_INPUT, offset, __VA_ARGS__); \
    } while (0)

void error_set_at(texsim_error *error, texsim_code code, uint64_t offset, const char *format, ...)
    TEXSIM_PRINTF(4, 5);
/* `file` may be NULL and `line` 0. */
void error_set_in(texsim_error *error, texsim_code code, const char *file, uint64_t line,
                  const char *format, ...) TEXSIM_PRINTF(5, 6);
void error_set_io(texsim_error *error, const char *path, const char *action, int status);

/* Does nothing if the error already names a file. */
void error_name_file(texsim_error *error, const char *file);

/* Puts "<context>: " before the message. */
void error_add_context(texsim_error *error, const char *format, ...) TEXSIM_PRINTF(2, 3);

#endif
