/* Parsing a command line against a command's flags. */
#ifndef SIM_ARGUMENTS_H
#define SIM_ARGUMENTS_H

#include "cli.h"

/* Fills in the invocation from argv[first] on. Free it whether or not this succeeds. */
bool arguments_parse(cli *invocation, int first);
void arguments_free(cli *invocation);

/* Every command takes --threads; some take all the options of a replay. */
bool arguments_takes_option(const cli_command *command, const texsim_option *option);

#endif
