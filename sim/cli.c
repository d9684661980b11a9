/* Reading the values of an invocation's flags. */
#include "cli.h"

#include "system.h"

#include <texsim/text.h>

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *cli_text_at(const cli *invocation, const char *flag, size_t index)
{
    for (size_t i = 0; i < invocation->argument_count; i++)
        if (strcmp(invocation->arguments[i].flag->name, flag) == 0 && index-- == 0)
            return invocation->arguments[i].value;
    return NULL;
}

const char *cli_text(const cli *invocation, const char *flag)
{
    return cli_text_at(invocation, flag, 0);
}

bool cli_has(const cli *invocation, const char *flag)
{
    return cli_text(invocation, flag) != NULL;
}

size_t cli_count(const cli *invocation, const char *flag)
{
    size_t count = 0;
    for (size_t i = 0; i < invocation->argument_count; i++)
        count += strcmp(invocation->arguments[i].flag->name, flag) == 0;
    return count;
}

static bool refuse(const cli *invocation, const char *flag, const char *valid, const char *choices)
{
    return texsim_fail(invocation->error, TEXSIM_ERROR_USAGE, "--%s cannot be '%s'; give %s%s",
                       flag, cli_text(invocation, flag), valid, choices);
}

/* Reads numbers between commas. The program never leaves the C locale, so strtod will do. */
static bool read_numbers(const char *text, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !isfinite(numbers[i]) || *end != (i + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

bool cli_number(const cli *invocation, const char *flag, double *value)
{
    const char *text = cli_text(invocation, flag);
    return !text || read_numbers(text, value, 1) ||
           refuse(invocation, flag, "a number such as 2.5", "");
}

bool cli_positive(const cli *invocation, const char *flag, double *value)
{
    return cli_number(invocation, flag, value) &&
           (*value > 0 || !cli_has(invocation, flag) ||
            texsim_fail(invocation->error, TEXSIM_ERROR_USAGE, "--%s must be above 0", flag));
}

bool cli_whole(const cli *invocation, const char *flag, uint32_t *value)
{
    const char *text = cli_text(invocation, flag);
    double number;
    if (!text)
        return true;
    if (!read_numbers(text, &number, 1) || number < 0 || number >= UINT32_MAX ||
        number != floor(number))
        return refuse(invocation, flag, "a whole number, 0 or more", "");
    *value = (uint32_t)number;
    return true;
}

bool cli_point(const cli *invocation, const char *flag, texsim_vec3 *value)
{
    const char *text = cli_text(invocation, flag);
    double numbers[3];
    if (!text)
        return true;
    if (!read_numbers(text, numbers, 3))
        return refuse(invocation, flag, "three numbers such as 12,0,-4.5", "");
    *value = (texsim_vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}

bool cli_choice(const cli *invocation, const char *flag, int *choice)
{
    const char *text = cli_text(invocation, flag);
    if (!text)
        return true;
    const cli_flag *known = invocation->command->flags;
    while (strcmp(known->name, flag) != 0)
        known++;
    assert(known->value);

    uint32_t index = texsim_choice_find(known->value, text);
    if (index == TEXSIM_NONE)
        return refuse(invocation, flag, "one of ", known->value);
    *choice = (int)index;
    return true;
}

void *cli_allocate(const cli *invocation, size_t count, size_t item_size)
{
    void *memory = calloc(count ? count : 1, item_size);
    if (!memory)
        texsim_fail(invocation->error, TEXSIM_ERROR_MEMORY, "out of memory");
    return memory;
}

static size_t room_for(const char *word)
{
    return SYSTEM_QUOTED_SIZE(strlen(word)) + 1;
}

char *cli_quoted(const cli *invocation, const char *word)
{
    char *quoted = cli_allocate(invocation, room_for(word), 1);
    if (quoted)
        system_quote(quoted, word);
    return quoted;
}

char *cli_command_line(const cli *invocation)
{
    size_t size = sizeof "texsim";
    for (int i = 1; i < invocation->argc; i++)
        size += room_for(invocation->argv[i]);
    char *line = cli_allocate(invocation, size, 1);
    if (!line)
        return NULL;
    char *end = system_quote(line, "texsim");
    for (int i = 1; i < invocation->argc; i++) {
        *end++ = ' ';
        end = system_quote(end, invocation->argv[i]);
    }
    return line;
}
