/* The program's side of a monitor: warnings and progress on standard error, and Ctrl-C. */
#ifndef SIM_CONSOLE_H
#define SIM_CONSOLE_H

#include <texsim/error.h>
#include <texsim/monitor.h>

typedef struct console {
    texsim_monitor monitor; /* its context is the console, which therefore must not move */
    bool is_terminal, shows_progress;
    uint64_t next_draw; /* nanoseconds */
} console;

void console_open(console *c);
void console_clear_progress(console *c);
void console_show_error(console *c, const texsim_error *error);

/* If a signal asked the program to stop, ends it by that signal, as a calling script expects. */
void console_pass_on_signal(void);

#endif
