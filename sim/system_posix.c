/* Signals, terminals and shells on Linux and its relatives. */
#include "system.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./=,:+@%"
#define QUOTE_IN_QUOTES "'\\''"

/* A signal handler can reach nothing but a global. */
static volatile sig_atomic_t stop_signal;

static void on_alarm(int number)
{
    (void)number;
    signal(stop_signal, SIG_DFL);
    raise(stop_signal);
}

static void on_signal(int number)
{
    signal(number, on_signal);
    if (!stop_signal) {
        signal(SIGALRM, on_alarm);
        alarm(SECONDS_TO_STOP);
    }
    stop_signal = number;
}

static void catch_signal(int number)
{
    /* A signal that the caller set to be ignored, as for a background job, stays so. */
    if (signal(number, on_signal) == SIG_IGN)
        signal(number, SIG_IGN);
}

bool system_open(void)
{
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    catch_signal(SIGHUP);
    /* So that a closed pipe or a size limit fails a write, and the output is cleared away. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return isatty(STDERR_FILENO);
}

void system_close(void)
{
    if (stop_signal) {
        signal(stop_signal, SIG_DFL);
        raise(stop_signal);
    }
}

bool system_was_asked_to_stop(void)
{
    return stop_signal != 0;
}

bool system_write(FILE *stream, const char *text)
{
    return fputs(text, stream) >= 0 && fflush(stream) == 0;
}

bool system_check_arguments(const cli *invocation)
{
    (void)invocation;
    return true;
}

const char *system_program_name(void)
{
    return "texsim";
}

char *system_quote(char *out, const char *word)
{
    bool is_quoted = !word[0] || word[strspn(word, PLAIN_CHARACTERS)];
    if (is_quoted)
        *out++ = '\'';
    for (; *word; word++) {
        if (*word != '\'')
            *out++ = *word;
        for (const char *spelt = QUOTE_IN_QUOTES; *word == '\'' && *spelt; spelt++)
            *out++ = *spelt;
    }
    if (is_quoted)
        *out++ = '\'';
    return out;
}

bool system_owns_window(void)
{
    return false;
}

void system_wait_for_key(void)
{
}
