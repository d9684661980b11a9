/* The texsim program: finds the command, runs it and reports how it went. */
#include "commands.h"
#include "program.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool asks_for_help(const cli *invocation)
{
    for (int i = 1; i < invocation->argc && strcmp(invocation->argv[i], "--") != 0; i++)
        if (is_help(invocation->argv[i]))
            return true;
    return false;
}

/* Sets the command that is named from argv[first] on, and returns where its arguments start. */
static int find_command(cli *invocation, int first)
{
    char name[64] = "";
    for (int last = first; last < invocation->argc && last < first + 2; last++) {
        list_append(name, sizeof name, " ", invocation->argv[last]);
        for (size_t i = 0; command_at(i); i++) {
            if (strcmp(command_at(i)->name, name) == 0) {
                invocation->command = command_at(i);
                return last + 1;
            }
        }
    }
    return first;
}

static cli_status refuse_command(const cli *invocation)
{
    char known[512] = "";
    for (size_t i = 0; command_at(i); i++)
        list_append(known, sizeof known, ", ", command_at(i)->name);
    if (invocation->argc < 2)
        texsim_fail(invocation->error, TEXSIM_ERROR_USAGE, "name a command: %s; see texsim --help",
                    known);
    else
        texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                    "'%.64s' does not start a whole command; the commands are %s",
                    invocation->argv[1], known);
    return CLI_FAILED;
}

/* libuv sizes its pool once, at first use, from the environment. */
static void size_pool(uint32_t threads)
{
    char size[16];
    snprintf(size, sizeof size, "%u", threads ? threads : texsim_core_count());
    uv_os_setenv("UV_THREADPOOL_SIZE", size);
}

static cli_status run(cli *invocation)
{
    const char *first_word = invocation->argc > 1 ? invocation->argv[1] : "";
    if (strcmp(first_word, "--version") == 0)
        return cli_printf(invocation, "texsim %s\n", TEXSIM_VERSION) ? CLI_DONE : CLI_FAILED;

    bool led_by_help = strcmp(first_word, "help") == 0;
    int first_argument = find_command(invocation, led_by_help ? 2 : 1);
    if (led_by_help || asks_for_help(invocation)) {
        bool ok =
            invocation->command ? help_print_command(invocation) : help_print_overview(invocation);
        return ok ? CLI_DONE : CLI_FAILED;
    }
    if (!invocation->command)
        return refuse_command(invocation);
    if (!arguments_parse(invocation, first_argument))
        return CLI_FAILED;
    size_pool(invocation->options.threads);
    return invocation->command->run(invocation);
}

int main(int argc, char **argv)
{
    console screen;
    console_open(&screen);
    texsim_error error = {0};
    cli invocation = {.argc = argc, .argv = argv, .monitor = &screen.monitor, .error = &error};

    cli_status status = run(&invocation);
    console_clear_progress(&screen);
    if (status == CLI_FAILED)
        console_show_error(&screen, &error);
    arguments_free(&invocation);
    console_pass_on_signal();
    return (int)status;
}
