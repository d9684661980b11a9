/* The texsim program: finds the command, runs it and reports how it went. */
#include "commands.h"
#include "program.h"
#include "system.h"

#include <string.h>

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

#define IMPORT "import "

static cli_status refuse_game(const cli *invocation, const char *game)
{
    char known[512] = "";
    for (size_t i = 0; command_at(i); i++)
        if (strncmp(command_at(i)->name, IMPORT, strlen(IMPORT)) == 0)
            list_append(known, sizeof known, ", ", command_at(i)->name + strlen(IMPORT));
    if (game)
        texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                    "the game '%.64s' is not supported; import takes one of %s", game, known);
    else
        texsim_fail(invocation->error, TEXSIM_ERROR_USAGE, "name what to import: %s", known);
    return CLI_FAILED;
}

static cli_status refuse_command(const cli *invocation)
{
    char *const *words = invocation->argv;
    if (invocation->argc > 1 && strcmp(words[1], "import") == 0)
        return refuse_game(invocation, words[2] && words[2][0] != '-' ? words[2] : NULL);

    char known[512] = "";
    for (size_t i = 0; command_at(i); i++)
        list_append(known, sizeof known, ", ", command_at(i)->name);
    if (invocation->argc < 2)
        texsim_fail(invocation->error, TEXSIM_ERROR_USAGE, "name a command: %s; see texsim --help",
                    known);
    else
        texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                    "'%.64s' is not a command; the commands are %s", invocation->argv[1], known);
    return CLI_FAILED;
}

static cli_status run(cli *invocation)
{
    const char *first_word = invocation->argc > 1 ? invocation->argv[1] : "";
    if (strcmp(first_word, "--version") == 0)
        return cli_printf(invocation, "texsim %s\n", texsim_version()) ? CLI_DONE : CLI_FAILED;

    bool led_by_help = strcmp(first_word, "help") == 0;
    int first_argument = find_command(invocation, led_by_help ? 2 : 1);
    if (led_by_help || asks_for_help(invocation)) {
        bool ok =
            invocation->command ? help_print_command(invocation) : help_print_overview(invocation);
        return ok ? CLI_DONE : CLI_FAILED;
    }
    if (!invocation->command)
        return refuse_command(invocation);
    if (!arguments_parse(invocation, first_argument) || !overwrite_check_arguments(invocation) ||
        !threads_start(invocation))
        return CLI_FAILED;
    return invocation->command->run(invocation);
}

cli_status program_run(console *screen, int argc, char **argv)
{
    texsim_error error = {0};
    cli invocation = {.argc = argc, .argv = argv, .monitor = &screen->monitor, .error = &error};
    cli_status status = system_check_arguments(&invocation) ? run(&invocation) : CLI_FAILED;
    console_clear_progress(screen);
    if (status == CLI_FAILED)
        console_show_error(screen, &error);
    arguments_free(&invocation);
    return status;
}

int main(int argc, char **argv)
{
    console screen;
    console_open(&screen);
    cli_status status = desktop_started(argc, argv) ? desktop_run(&screen, argc, argv)
                                                    : program_run(&screen, argc, argv);
    system_close();
    return (int)status;
}
