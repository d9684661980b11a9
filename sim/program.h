/* The parts of the program round a command: its arguments, help, threads and console. */
#ifndef SIM_PROGRAM_H
#define SIM_PROGRAM_H

#include "cli.h"

#include <texsim/monitor.h>
#include <texsim/scene.h>

/* Fills in the invocation from argv[first] on. Free it whether or not this succeeds. */
bool arguments_parse(cli *invocation, int first);
void arguments_free(cli *invocation);

/* Every command takes --threads; some take all the options of a replay. */
bool arguments_takes_option(const cli_command *command, const texsim_option *option);

/* Appends to the string in `list`, with `separator` first unless it is empty, as far as it fits. */
void list_append(char *list, size_t size, const char *separator, const char *item);

/* These fail if the command would write over a file that its arguments name, or over one of the
 * scene's asset files. */
bool overwrite_check_arguments(const cli *invocation);
bool overwrite_check_assets(const cli *invocation, const texsim_scene *scene);

/* Without --threads, it lowers the options' thread count if memory is short. */
bool threads_start(cli *invocation);

bool help_print_overview(const cli *invocation);
bool help_print_command(const cli *invocation);

/* The program's monitor: warnings and progress on standard error, and Ctrl-C. */
typedef struct console {
    texsim_monitor monitor; /* its context is the console, which therefore must not move */
    bool is_terminal, shows_progress;
    uint64_t next_draw; /* nanoseconds */
} console;

void console_open(console *c);
void console_clear_progress(console *c);
void console_show_error(console *c, const texsim_error *error);

/* Runs one command line, and shows its error if it fails. */
cli_status program_run(console *screen, int argc, char **argv);

/* Whether the program was double-clicked, or had the paths in `argv` dropped on it. */
bool desktop_started(int argc, char **argv);
cli_status desktop_run(console *screen, int argc, char **argv);

#endif
