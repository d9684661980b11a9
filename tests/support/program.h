/* Running programs, without a shell. */
#ifndef SUPPORT_PROGRAM_H
#define SUPPORT_PROGRAM_H

#include <stddef.h>

/* The text lasts until the suite exits. */
typedef struct program_result {
    int status; /* the exit status, 128 + the signal, or 127 if it could not start */
    const char *out, *err;
} program_result;

/* `argv` ends with NULL. */
program_result run_program(const char *const *argv);
program_result run_program_in(const char *folder, const char *const *argv);
/* That of this build, unless TEXSIM_TEST_PROGRAM names one for another system. */
const char *texsim_program(void);

#define RUN(...) run_program((const char *const[]){__VA_ARGS__, NULL})
#define RUN_TEXSIM(...) RUN(texsim_program(), __VA_ARGS__)
#define RUN_TEXSIM_IN(folder, ...) \
    run_program_in(folder, (const char *const[]){texsim_program(), __VA_ARGS__, NULL})

/* Shows what the program wrote if the status is another. */
#define assert_status(result, expected) program_check_status(result, expected, __FILE__, __LINE__)
void program_check_status(program_result result, int expected, const char *file, int line);

#endif
