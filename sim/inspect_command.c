/* texsim inspect */
#include "commands.h"

#include <texsim/inspect.h>

static const cli_flag flags[] = {
    {.name = "json", .help = "print the description as JSON"},
    {.name = "raw", .value = "OUT", .help = "write the file with its compression undone"},
    {.name = "png", .value = "DIR", .help = "write a picture of each texture"},
    {.name = "only",
     .value = "PATTERN",
     .help = "take only the textures or archive entries with matching names"},
    {.name = "mip", .value = "N", .help = "the mip to draw (default 0, the largest)"},
    {.name = "face",
     .value = "N",
     .help = "one face of a cube map, 0 to 5: +X -X +Y -Y +Z -Z (default all, as a cross)"},
    {.name = "slice", .value = "N", .help = "the slice of a volume or an array (default 0)"},
    {0},
};

static cli_status run(cli *invocation)
{
    texsim_inspect_options options = texsim_inspect_options_default();
    options.other = invocation->operand_count > 1 ? invocation->operands[1] : NULL;
    options.raw = cli_text(invocation, "raw");
    options.png = cli_text(invocation, "png");
    options.only = cli_text(invocation, "only");
    options.json = cli_has(invocation, "json");
    if (!cli_whole(invocation, "mip", &options.mip) ||
        !cli_whole(invocation, "face", &options.face) ||
        !cli_whole(invocation, "slice", &options.slice))
        return CLI_FAILED;
    return cli_print_result(invocation, texsim_inspect(invocation->operands[0], &options,
                                                       invocation->monitor, invocation->error));
}

const cli_command inspect_command = {
    .name = "inspect",
    .summary = "describe a file or a folder, unpack it, draw its textures or compare two forms",
    .operands = "FILE [OTHER_FORM]",
    .min_operands = 1,
    .max_operands = 2,
    .flags = flags,
    .example = "texsim inspect aet230_090.tpf.dcx aet230_090_l.tpf.dcx --png previews",
    .run = run,
};
