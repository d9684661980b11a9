/* Parsing a command line against a command's flags. */
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USAGE_ERROR(invocation, ...) \
    texsim_fail((invocation)->error, TEXSIM_ERROR_USAGE, __VA_ARGS__)

bool arguments_takes_option(const cli_command *command, const texsim_option *option)
{
    return command->takes_replay_options || strcmp(option->name, "threads") == 0;
}

static const cli_flag *find_flag(const cli_command *command, const char *name)
{
    for (const cli_flag *flag = command->flags; flag && flag->name; flag++)
        if (strcmp(flag->name, name) == 0)
            return flag;
    return NULL;
}

static const texsim_option *find_option(const cli_command *command, const char *name)
{
    uint32_t index = texsim_option_find(name);
    const texsim_option *option = index == TEXSIM_NONE ? NULL : texsim_option_at(index);
    return option && arguments_takes_option(command, option) ? option : NULL;
}

void list_append(char *list, size_t size, const char *separator, const char *item)
{
    size_t used = strlen(list);
    snprintf(list + used, size - used, "%s%s", used ? separator : "", item);
}

static bool refuse_unknown(const cli *invocation, const char *word)
{
    const cli_command *command = invocation->command;
    char known[sizeof invocation->error->message] = "";
    for (const cli_flag *flag = command->flags; flag && flag->name; flag++)
        list_append(known, sizeof known, " --", flag->name);
    for (size_t i = 0; i < texsim_option_count(); i++)
        if (arguments_takes_option(command, texsim_option_at(i)))
            list_append(known, sizeof known, " --", texsim_option_at(i)->name);
    return USAGE_ERROR(invocation, "%s has no option %.*s; it takes --%s", command->name,
                       (int)strcspn(word, "="), word, known);
}

/* Reads the flag at argv[*next], and moves past it and its value. */
static bool parse_flag(cli *invocation, int *next)
{
    const char *word = invocation->argv[(*next)++];
    if (strncmp(word, "--", 2) != 0)
        return refuse_unknown(invocation, word);
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    const cli_flag *flag = find_flag(invocation->command, name);
    const texsim_option *option = flag ? NULL : find_option(invocation->command, name);
    if (!flag && !option)
        return refuse_unknown(invocation, word);

    const char *placeholder = flag ? flag->value : option->value;
    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : "";
    if (equals && !placeholder)
        return USAGE_ERROR(invocation, "--%s takes no value", name);
    if (placeholder && !equals && *next < invocation->argc &&
        strncmp(invocation->argv[*next], "--", 2) != 0)
        value = invocation->argv[(*next)++];
    if (placeholder && !value[0])
        return USAGE_ERROR(invocation, "--%s needs a value: %s", name, placeholder);

    if (option && strcmp(name, "device") == 0)
        invocation->device = value;
    if (option)
        return texsim_options_set(&invocation->options, name, value, invocation->error);
    if (flag->value && !flag->repeats && cli_has(invocation, name))
        return USAGE_ERROR(invocation, "--%s is given twice; keep one", name);
    invocation->arguments[invocation->argument_count++] = (cli_argument){flag, value};
    return true;
}

static bool check_complete(const cli *invocation)
{
    const cli_command *command = invocation->command;
    if (invocation->operand_count < command->min_operands)
        return USAGE_ERROR(invocation, "%s needs %s; see texsim %s --help", command->name,
                           command->operands, command->name);
    if (invocation->operand_count > command->max_operands)
        return USAGE_ERROR(invocation,
                           "'%s' is one argument too many; quote a path that has spaces, or see "
                           "texsim %s --help",
                           invocation->operands[command->max_operands], command->name);
    for (const cli_flag *flag = command->flags; flag && flag->name; flag++)
        if (flag->required && !cli_has(invocation, flag->name))
            return USAGE_ERROR(invocation, "%s needs --%s %s; see texsim %s --help", command->name,
                               flag->name, flag->value, command->name);
    return texsim_options_check(&invocation->options, invocation->error);
}

bool arguments_parse(cli *invocation, int first)
{
    size_t most = (size_t)invocation->argc;
    invocation->options = texsim_options_default();
    invocation->operands = cli_allocate(invocation, most, sizeof *invocation->operands);
    invocation->arguments = cli_allocate(invocation, most, sizeof *invocation->arguments);
    if (!invocation->operands || !invocation->arguments)
        return false;

    bool flags_ended = false;
    for (int next = first; next < invocation->argc;) {
        const char *word = invocation->argv[next];
        if (flags_ended || word[0] != '-' || !word[1]) {
            invocation->operands[invocation->operand_count++] = word;
            next++;
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
            next++;
        } else if (!parse_flag(invocation, &next)) {
            return false;
        }
    }
    return check_complete(invocation);
}

void arguments_free(cli *invocation)
{
    free(invocation->operands);
    free(invocation->arguments);
}
