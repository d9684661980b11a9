/* Errors: what went wrong, where, and how to mend it. */
#ifndef TEXSIM_ERROR_H
#define TEXSIM_ERROR_H

#include "texsim/api.h"

TEXSIM_BEGIN

typedef enum texsim_code {
    TEXSIM_OK,
    TEXSIM_ERROR_USAGE,       /* an option or argument is wrong */
    TEXSIM_ERROR_INPUT,       /* a file is damaged or breaks a rule */
    TEXSIM_ERROR_UNSUPPORTED, /* a file is of a known kind that is not read */
    TEXSIM_ERROR_LIMIT,       /* the input is past a stated limit */
    TEXSIM_ERROR_IO,
    TEXSIM_ERROR_MEMORY,
    TEXSIM_ERROR_CANCELLED
} texsim_code;

/* Owned by the caller, holds no pointers, and is written only on failure. */
typedef struct texsim_error {
    texsim_code code;
    char file[1024]; /* empty if no file is at fault */
    uint64_t line;   /* from 1; 0 if not known */
    int64_t offset;  /* in bytes; -1 if not known */
    char message[1024];
} texsim_error;

#define TEXSIM_ERROR_TEXT_SIZE 2112

/* Writes "file:line: message" on one line, with control characters escaped, and returns `text`. */
TEXSIM_API const char *texsim_error_describe(const texsim_error *error,
                                             char text[TEXSIM_ERROR_TEXT_SIZE]);

/* Fills `error` and returns false: how a caller's own policy or observer fails. */
TEXSIM_API bool texsim_fail(texsim_error *error, texsim_code code, const char *format, ...)
    TEXSIM_PRINTF(3, 4);

TEXSIM_END
#endif
