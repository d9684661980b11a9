/* texsim import sunset-overdrive: makes a scene from an install. */
#include "commands.h"

#include <texsim/import_sunset_overdrive.h>

#include <stdlib.h>

static const cli_flag flags[] = {
    {.name = "out", .value = "SCENE", .help = "the scene's folder", .required = true},
    {.name = "zone",
     .value = "PATTERN",
     .help = "the zones to take, by path or name (default each hex's main and ground zone)",
     .repeats = true},
    {.name = "range",
     .value = "METRES",
     .help = "instances exist only this near the camera (assumed; default always)"},
    {.name = "skip-damaged",
     .help = "list and leave out an asset that is not laid out as expected, and go on"},
    {0},
};

static cli_status run(cli *invocation)
{
    texsim_sunset_import options = texsim_sunset_import_default();
    options.install = invocation->operands[0];
    options.out = cli_text(invocation, "out");
    options.skip_damaged = cli_has(invocation, "skip-damaged");
    options.threads = invocation->options.threads;
    if (!cli_number(invocation, "range", &options.range))
        return CLI_FAILED;

    options.zone_count = cli_count(invocation, "zone");
    const char **zones = cli_allocate(invocation, options.zone_count, sizeof *zones);
    if (!zones)
        return CLI_FAILED;
    for (size_t i = 0; i < options.zone_count; i++)
        zones[i] = cli_text_at(invocation, "zone", i);
    options.zones = zones;
    char *summary =
        texsim_import_sunset_overdrive(&options, invocation->monitor, invocation->error);
    free(zones);
    return cli_print_result(invocation, summary);
}

const cli_command import_sunset_overdrive_command = {
    .name = "import sunset-overdrive",
    .summary = "make a scene from an install of Sunset Overdrive",
    .operands = "INSTALL",
    .min_operands = 1,
    .max_operands = 1,
    .flags = flags,
    .example = "texsim import sunset-overdrive \"Sunset Overdrive\" --zone \"hex_21?\" --out city",
    .run = run,
};
