/* texsim import forza-horizon */
#include "commands.h"

#include <texsim/import_forza_horizon.h>

static const cli_flag flags[] = {
    {.name = "out", .value = "SCENE", .help = "the scene's folder", .required = true},
    {.name = "season", .value = "NAME", .help = "spring, summer (the default), autumn or winter"},
    {.name = "track", .value = "NAME", .help = "the folder in media/Tracks (default Brio)"},
    {.name = "quality",
     .value = "standard|high",
     .help = "which files of a layer to take, where it has both (default standard)"},
    {0},
};

static cli_status run(cli *invocation)
{
    texsim_forza_import options = texsim_forza_import_default();
    int quality = 0;
    if (!cli_choice(invocation, "quality", &quality))
        return CLI_FAILED;
    options.install = invocation->operands[0];
    options.out = cli_text(invocation, "out");
    options.high_quality = quality == 1;
    options.threads = invocation->options.threads;
    if (cli_has(invocation, "season"))
        options.season = cli_text(invocation, "season");
    if (cli_has(invocation, "track"))
        options.track = cli_text(invocation, "track");
    return cli_print_result(
        invocation, texsim_import_forza_horizon(&options, invocation->monitor, invocation->error));
}

const cli_command import_forza_horizon_command = {
    .name = "import forza-horizon",
    .summary = "make a scene of the ground from an install of Forza Horizon",
    .operands = "INSTALL",
    .min_operands = 1,
    .max_operands = 1,
    .flags = flags,
    .example = "texsim import forza-horizon \"Forza Horizon 6\" --season summer --out japan",
    .run = run,
};
