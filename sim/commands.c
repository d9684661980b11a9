/* The list of commands. */
#include "commands.h"

const cli_command *command_at(size_t index)
{
    static const cli_command *const commands[] = {
        &demo_command,
        &check_command,
        &fit_command,
        &replay_command,
        &explain_command,
        &survey_command,
        &sweep_command,
        &merge_command,
        &diff_command,
        &tune_command,
        &validate_command,
        &import_elden_ring_command,
        &import_sunset_overdrive_command,
        &import_forza_horizon_command,
        &import_gltf_command,
        &import_trace_command,
        &inspect_command,
        &calibrate_command,
        &codecs_command,
        NULL,
    };
    return commands[index];
}
