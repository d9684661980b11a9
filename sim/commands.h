/* The list of commands. */
#ifndef SIM_COMMANDS_H
#define SIM_COMMANDS_H

#include "cli.h"

extern const cli_command demo_command;
extern const cli_command check_command;
extern const cli_command fit_command;
extern const cli_command replay_command;
extern const cli_command explain_command;
extern const cli_command survey_command;
extern const cli_command sweep_command;
extern const cli_command merge_command;
extern const cli_command diff_command;
extern const cli_command tune_command;
extern const cli_command validate_command;
extern const cli_command import_elden_ring_command;
extern const cli_command import_sunset_overdrive_command;
extern const cli_command import_forza_horizon_command;
extern const cli_command import_gltf_command;
extern const cli_command import_trace_command;
extern const cli_command inspect_command;
extern const cli_command calibrate_command;
extern const cli_command codecs_command;

typedef struct command_group {
    const char *heading;
    const cli_command *const *commands; /* ends with NULL */
} command_group;

/* In the order that help shows them; NULL past the last. */
const command_group *command_group_at(size_t index);
const cli_command *command_at(size_t index);

#endif
