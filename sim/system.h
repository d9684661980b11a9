/* What the program does differently on Windows: system_windows.c, or else system_posix.c. */
#ifndef SIM_SYSTEM_H
#define SIM_SYSTEM_H

#include "cli.h"

#include <stdio.h>

/* After Ctrl-C, a command has this long to stop by itself: one that waits for a pipe never would.
 */
enum { SECONDS_TO_STOP = 5 };

/* Sets up the standard streams and starts to catch Ctrl-C. Returns whether standard error is a
 * terminal that can erase a line. */
bool system_open(void);
/* If the program was asked to stop, this ends it in the way that a calling script expects. */
void system_close(void);
bool system_was_asked_to_stop(void);

/* Writes UTF-8 and flushes. After a failure, errno has the cause. */
bool system_write(FILE *stream, const char *text);

/* Catches arguments that the system has changed on their way to the program. */
bool system_check_arguments(const cli *invocation);

/* What to type, in the current folder, to run the program. */
const char *system_program_name(void);
/* Writes `word` as the system's shells take it, in at most SYSTEM_QUOTED_SIZE bytes and with no
 * NUL. Returns the end. */
char *system_quote(char *out, const char *word);
#define SYSTEM_QUOTED_SIZE(length) (4 * (length) + 2)

/* Whether the program has a window that closes when it ends, as after a double click. */
bool system_owns_window(void);
void system_wait_for_key(void);

#endif
