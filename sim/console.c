/* Results on standard output, warnings and progress on standard error, and Ctrl-C. */
#include "program.h"

#include <texsim/text.h>

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>
#ifndef _WIN32
#include <unistd.h>
#endif

#define MILLISECOND UINT64_C(1000000)
#define QUIET_START (500 * MILLISECOND) /* a short run shows no progress at all */
#define REDRAW_INTERVAL (100 * MILLISECOND)

enum { STANDARD_ERROR = 2, SECONDS_TO_STOP = 5 };

/* A signal handler can reach nothing but a global. */
static volatile sig_atomic_t stop_signal;

#ifndef _WIN32
static void on_alarm(int number)
{
    (void)number;
    signal(stop_signal, SIG_DFL);
    raise(stop_signal);
}
#endif

static void on_signal(int number)
{
    signal(number, on_signal);
#ifndef _WIN32
    /* A command that waits for a pipe never looks at the flag. */
    if (!stop_signal) {
        signal(SIGALRM, on_alarm);
        alarm(SECONDS_TO_STOP);
    }
#endif
    stop_signal = number;
}

static bool is_cancelled(void *context)
{
    (void)context;
    return stop_signal != 0;
}

static void warn(void *context, const char *message)
{
    console_clear_progress(context);
    fprintf(stderr, "texsim: warning: %s\n", message);
}

static void show_progress(void *context, const char *task, uint64_t done, uint64_t total)
{
    console *c = context;
    if (!c->is_terminal || !task || uv_hrtime() < c->next_draw)
        return;
    c->next_draw = uv_hrtime() + REDRAW_INTERVAL;
    c->shows_progress = true;
    if (total)
        fprintf(stderr, "\r\033[K%s: %.0f %%", task, 100.0 * (double)done / (double)total);
    else
        fprintf(stderr, "\r\033[K%s", task);
}

static void catch_signal(int number)
{
    /* A signal that the caller set to be ignored, as for a background job, stays so. */
    if (signal(number, on_signal) == SIG_IGN)
        signal(number, SIG_IGN);
}

void console_open(console *c)
{
    *c = (console){
        .monitor = {.context = c,
                    .warn = warn,
                    .progress = show_progress,
                    .cancelled = is_cancelled},
        .is_terminal = uv_guess_handle(STANDARD_ERROR) == UV_TTY,
        .next_draw = uv_hrtime() + QUIET_START,
    };
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
#ifndef _WIN32
    /* So that a closed pipe or a size limit fails a write, and the output is cleared away. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    catch_signal(SIGHUP);
#endif
}

void console_clear_progress(console *c)
{
    if (c->shows_progress)
        fputs("\r\033[K", stderr);
    c->shows_progress = false;
}

void console_show_error(console *c, const texsim_error *error)
{
    char text[TEXSIM_ERROR_TEXT_SIZE];
    console_clear_progress(c);
    if (stop_signal)
        fputs("texsim: interrupted; unfinished results were discarded\n", stderr);
    else
        fprintf(stderr, "texsim: error: %s\n", texsim_error_describe(error, text));
}

void console_pass_on_signal(void)
{
    if (stop_signal) {
        signal(stop_signal, SIG_DFL);
        raise(stop_signal);
    }
}

static bool print_escaped(const cli *invocation, const char *text)
{
    char *safe = texsim_text_for_terminal(text, invocation->error);
    if (!safe)
        return false;
    console_clear_progress(invocation->monitor->context);
    bool is_written = fputs(safe, stdout) >= 0 && fflush(stdout) == 0;
    int cause = errno;
    texsim_text_free(safe);
    if (is_written)
        return true;
    return texsim_fail(invocation->error, TEXSIM_ERROR_IO, "cannot write to standard output: %s",
                       strerror(cause));
}

bool cli_printf(const cli *invocation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = cli_allocate(invocation, size, 1);
    if (!text)
        return false;

    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    bool ok = print_escaped(invocation, text);
    free(text);
    return ok;
}

cli_status cli_print_result(const cli *invocation, char *text)
{
    bool ok = text && print_escaped(invocation, text);
    texsim_text_free(text);
    return ok ? CLI_DONE : CLI_FAILED;
}
