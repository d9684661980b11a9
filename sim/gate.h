/* --fail-if, for the commands that can be a gate. */
#ifndef SIM_GATE_H
#define SIM_GATE_H

#include "cli.h"

#include <texsim/limit.h>

/* For the flags of each command that calls gate_judge. */
/* clang-format off */
#define GATE_ALLOW_INCOMPLETE_FLAG \
    {.name = "allow-incomplete", .help = "let --fail-if pass though some files were not counted"}
/* clang-format on */

bool gate_check_conditions(const cli *invocation, bool has_baseline);

/* Names each limit that was missed on standard error. `baseline` may be NULL. */
cli_status gate_judge(const cli *invocation, texsim_figures figures,
                      const texsim_figures *baseline);

#endif
