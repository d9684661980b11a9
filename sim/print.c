/* Writing results to standard output. */
#include "cli.h"
#include "console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool print_escaped(const cli *invocation, const char *text)
{
    console_clear_progress(invocation->monitor->context);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ' && *at != '\n')
            printf("\\x%02X", *at);
        else
            putchar(*at);
    }
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    return texsim_fail(invocation->error, TEXSIM_ERROR_IO, "cannot write to standard output: %s",
                       strerror(errno));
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
