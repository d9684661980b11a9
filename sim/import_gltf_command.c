/* texsim import gltf */
#include "commands.h"

#include <texsim/import_gltf.h>

static const cli_flag flags[] = {
    {.name = "out", .value = "SCENE", .help = "the scene's folder", .required = true},
    {.name = "format",
     .value = "NAME",
     .help = "the pixel format in which PNG, JPEG, WebP and Basis images count (default BC7)"},
    {.name = "scale", .value = "FACTOR", .help = "metres in one unit of the file (default 1)"},
    {.name = "range",
     .value = "METRES",
     .help = "the distance within which an instance is active (default: any)"},
    {0},
};

static cli_status run(cli *invocation)
{
    texsim_gltf_import options = {.file = invocation->operands[0],
                                  .out = cli_text(invocation, "out"),
                                  .format = cli_text(invocation, "format")};
    if (!cli_positive(invocation, "scale", &options.scale) ||
        !cli_positive(invocation, "range", &options.range))
        return CLI_FAILED;
    return cli_print_result(invocation,
                            texsim_import_gltf(&options, invocation->monitor, invocation->error));
}

const cli_command import_gltf_command = {
    .name = "import gltf",
    .summary = "make a scene from a level of your own, in glTF or GLB",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .flags = flags,
    .example = "texsim import gltf level.glb --out level",
    .run = run,
};
