/* Results on standard output; warnings and progress on standard error. */
#include "program.h"
#include "system.h"

#include <texsim/text.h>

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define MILLISECOND UINT64_C(1000000)
#define QUIET_START (500 * MILLISECOND) /* a short run shows no progress at all */
#define REDRAW_INTERVAL (100 * MILLISECOND)
#define ERASE_LINE "\r\033[K"

static bool is_cancelled(void *context)
{
    (void)context;
    return system_was_asked_to_stop();
}

static void show_message(console *c, const char *label, const char *message)
{
    console_clear_progress(c);
    /* One write, so that the lines of programs that share a log do not mix. */
    char line[2 * TEXSIM_ERROR_TEXT_SIZE];
    snprintf(line, sizeof line, "texsim: %s%s\n", label, message);
    system_write(stderr, line);
}

static void warn(void *context, const char *message)
{
    show_message(context, "warning: ", message);
}

static void show_progress(void *context, const char *task, uint64_t done, uint64_t total)
{
    console *c = context;
    if (!c->is_terminal || !task || uv_hrtime() < c->next_draw)
        return;
    c->next_draw = uv_hrtime() + REDRAW_INTERVAL;
    c->shows_progress = true;
    char line[256];
    if (total)
        snprintf(line, sizeof line, ERASE_LINE "%s: %.0f %%", task,
                 100.0 * (double)done / (double)total);
    else
        snprintf(line, sizeof line, ERASE_LINE "%s", task);
    system_write(stderr, line);
}

void console_open(console *c)
{
    *c = (console){
        .monitor = {.context = c,
                    .warn = warn,
                    .progress = show_progress,
                    .cancelled = is_cancelled},
        .is_terminal = system_open(),
        .next_draw = uv_hrtime() + QUIET_START,
    };
}

void console_clear_progress(console *c)
{
    if (c->shows_progress)
        system_write(stderr, ERASE_LINE);
    c->shows_progress = false;
}

void console_show_error(console *c, const texsim_error *error)
{
    char text[TEXSIM_ERROR_TEXT_SIZE];
    if (system_was_asked_to_stop())
        show_message(c, "", "interrupted; unfinished results were discarded");
    else
        show_message(c, "error: ", texsim_error_describe(error, text));
}

static bool print_escaped(const cli *invocation, const char *text)
{
    char *safe = texsim_text_for_terminal(text, invocation->error);
    if (!safe)
        return false;
    console_clear_progress(invocation->monitor->context);
    bool is_written = system_write(stdout, safe);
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
