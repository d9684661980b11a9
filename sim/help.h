/* The text of --help. */
#ifndef SIM_HELP_H
#define SIM_HELP_H

#include "cli.h"

bool help_print_overview(const cli *invocation);
bool help_print_command(const cli *invocation);

#endif
