/* The list of commands. */
#include "commands.h"

#define COMMAND(name) extern const cli_command name;
#include "commands.inc"
#undef COMMAND

const cli_command *command_at(size_t index)
{
#define COMMAND(name) &(name),
    static const cli_command *const commands[] = {
#include "commands.inc"
        NULL};
    return commands[index];
}
