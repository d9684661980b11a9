/* The list of commands. */
#ifndef SIM_COMMANDS_H
#define SIM_COMMANDS_H

#include "cli.h"

/* In the order that help shows them; NULL past the last. */
const cli_command *command_at(size_t index);

#endif
