/* The text of --help. The man page and the shell completion are made from it. */
#include "commands.h"
#include "program.h"

#include <stdio.h>
#include <string.h>

enum { FLAG_WIDTH = 28, COMMAND_WIDTH = 25 };

static bool print_group(const cli *invocation, const command_group *group)
{
    bool ok = cli_printf(invocation, "\n%s:\n", group->heading);
    for (const cli_command *const *command = group->commands; ok && *command; command++)
        ok = cli_printf(invocation, "  %-*s %s\n", COMMAND_WIDTH, (*command)->name,
                        (*command)->summary);
    return ok;
}

bool help_print_overview(const cli *invocation)
{
    bool ok = cli_printf(invocation, "usage: texsim COMMAND [options]\n\n"
                                     "Simulates a game's texture streaming: what the player sees, "
                                     "and how much memory it takes.\n");
    for (size_t i = 0; ok && command_group_at(i); i++)
        ok = print_group(invocation, command_group_at(i));
    return ok && cli_printf(invocation,
                            "\ntexsim COMMAND --help gives a command's options and an example.\n"
                            "Exit status: 0 done; 1 a limit or check that you set was missed; 2 "
                            "bad usage or input.\n");
}

static bool print_flag(const cli *invocation, const char *name, const char *value, const char *help,
                       const char *remark)
{
    char spelled[128];
    snprintf(spelled, sizeof spelled, "--%s %s", name, value ? value : "");
    return cli_printf(invocation, "  %-*s  %s%s\n", FLAG_WIDTH, spelled, help, remark);
}

static bool print_usage(const cli *invocation)
{
    const cli_command *command = invocation->command;
    const char *operands = command->operands ? command->operands : "";
    bool ok = cli_printf(invocation, "usage: texsim %s%s%s", command->name, operands[0] ? " " : "",
                         operands);
    for (const cli_flag *flag = command->flags; ok && flag && flag->name; flag++)
        if (flag->required)
            ok = cli_printf(invocation, " --%s %s", flag->name, flag->value);
    return ok && cli_printf(invocation, " [options]\n\n%s\n\noptions:\n", command->summary);
}

static bool is_for(const texsim_option *option, const char *game)
{
    return game && option->game ? strcmp(option->game, game) == 0 : option->game == game;
}

/* A NULL game stands for the options of all games. */
static bool print_options_for(const cli *invocation, const char *game)
{
    texsim_options defaults = texsim_options_default();
    for (size_t i = 0; i < texsim_option_count(); i++) {
        const texsim_option *option = texsim_option_at(i);
        if (!is_for(option, game) || !arguments_takes_option(invocation->command, option))
            continue;
        char remark[128];
        snprintf(remark, sizeof remark, " (default: %s)", texsim_options_get(&defaults, i).text);
        if (!print_flag(invocation, option->name, option->value, option->help, remark))
            return false;
    }
    return true;
}

static size_t first_option_for(const char *game)
{
    size_t index = 0;
    while (!is_for(texsim_option_at(index), game))
        index++;
    return index;
}

/* New options are appended to the list, so those of one game need not be next to each other. */
static bool print_options(const cli *invocation)
{
    bool ok = print_options_for(invocation, NULL);
    for (size_t i = 0; ok && i < texsim_option_count(); i++) {
        const texsim_option *option = texsim_option_at(i);
        if (option->game && first_option_for(option->game) == i &&
            arguments_takes_option(invocation->command, option))
            ok = cli_printf(invocation, "\noptions for %s:\n", option->game) &&
                 print_options_for(invocation, option->game);
    }
    return ok;
}

bool help_print_command(const cli *invocation)
{
    const cli_command *command = invocation->command;
    bool ok = print_usage(invocation);
    for (const cli_flag *flag = command->flags; ok && flag && flag->name; flag++)
        ok = print_flag(invocation, flag->name, flag->value, flag->help,
                        flag->repeats ? " (repeatable)" : "");
    return ok && print_options(invocation) &&
           cli_printf(invocation, "\nexample:\n  %s\n", command->example);
}
