/* The list of commands, grouped by what users come to do. */
#include "commands.h"

#define COMMANDS(...) \
    (const cli_command *const[]) \
    { \
        __VA_ARGS__, NULL \
    }

static const command_group groups[] = {
    {"To see what it does", COMMANDS(&demo_command)},
    {"To check a mod", COMMANDS(&check_command, &fit_command, &tune_command, &inspect_command)},
    {"To compare streaming policies on a level",
     COMMANDS(&import_gltf_command, &survey_command, &sweep_command, &merge_command, &diff_command,
              &codecs_command, &calibrate_command)},
    {"To replay a camera path and validate a capture",
     COMMANDS(&import_elden_ring_command, &import_sunset_overdrive_command,
              &import_forza_horizon_command, &import_trace_command, &replay_command,
              &explain_command, &validate_command)},
};

const command_group *command_group_at(size_t index)
{
    return index < sizeof groups / sizeof groups[0] ? &groups[index] : NULL;
}

const cli_command *command_at(size_t index)
{
    for (size_t i = 0; command_group_at(i); i++)
        for (const cli_command *const *command = groups[i].commands; *command; command++)
            if (index-- == 0)
                return *command;
    return NULL;
}
