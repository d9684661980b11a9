/* Errors: what went wrong, where, and how to fix it. */
#ifndef TEXSIM_ERROR_H
#define TEXSIM_ERROR_H

#include "texsim/api.h"

TEXSIM_BEGIN

/* The kind of a failure. */
typedef enum texsim_code {
    TEXSIM_OK,                /* no failure */
    TEXSIM_ERROR_USAGE,       /* an option or argument is wrong */
    TEXSIM_ERROR_INPUT,       /* a file is damaged or breaks a rule */
    TEXSIM_ERROR_UNSUPPORTED, /* a file is of a known kind that is not read */
    TEXSIM_ERROR_LIMIT,       /* the input is past a stated limit */
    TEXSIM_ERROR_IO,          /* the system could not read or write a file */
    TEXSIM_ERROR_MEMORY,      /* memory ran out */
    TEXSIM_ERROR_CANCELLED    /* the monitor asked to stop */
} texsim_code;

/* The caller owns it. It holds no pointers, and is written only on failure. */
typedef struct texsim_error {
    /* The kind of failure. */
    texsim_code code;
    /* The path of the file at fault; empty if there is none. */
    char file[1024];
    /* The line in that file, from 1; 0 if not known. */
    uint64_t line;
    /* The place in that file, in bytes; -1 if not known. */
    int64_t offset;
    /* The cause and its fix, without the place. */
    char message[1024];
} texsim_error;

/* Bytes that hold any result of texsim_error_describe. */
#define TEXSIM_ERROR_TEXT_SIZE 2112

/* Writes "file:line: message" on one line, with control characters escaped, and returns `text`. */
TEXSIM_API const char *texsim_error_describe(const texsim_error *error,
                                             char text[TEXSIM_ERROR_TEXT_SIZE]);

/* Fills `error` and returns false. A caller's own policy or observer fails with it. */
TEXSIM_API bool texsim_fail(texsim_error *error, texsim_code code, const char *format, ...)
    TEXSIM_PRINTF(3, 4);

TEXSIM_END
#endif
