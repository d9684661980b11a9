/* texsim calibrate: measures this machine and writes a device profile. */
#include "commands.h"
#include "inputs.h"

#include <texsim/calibrate.h>

static cli_status run(cli *invocation)
{
    texsim_calibration_options options = {.threads = invocation->options.threads,
                                          .cold = cli_has(invocation, "cold")};
    if (!cli_number(invocation, "seconds", &options.seconds))
        return CLI_FAILED;
    if (cli_has(invocation, "seconds") && options.seconds <= 0) {
        texsim_fail(invocation->error, TEXSIM_ERROR_USAGE, "--seconds must be above 0");
        return CLI_FAILED;
    }
    const char *out = cli_text(invocation, "out");
    texsim_scene *scene = inputs_load_scene(invocation, invocation->operands[0]);
    texsim_calibration calibration;
    bool ok =
        scene &&
        texsim_calibrate(scene, &options, invocation->monitor, &calibration, invocation->error) &&
        texsim_device_save(&calibration.device, out, invocation->error) &&
        cli_print_result(invocation, texsim_calibration_text(&calibration, invocation->error)) ==
            CLI_DONE &&
        cli_printf(invocation, "Wrote %s; give it to replay as --device.\n", out);
    texsim_scene_free(scene);
    return ok ? CLI_DONE : CLI_FAILED;
}

static const cli_flag flags[] = {
    {.name = "out", .value = "PROFILE", .help = "the JSON file to write", .required = true},
    {.name = "cold", .help = "time the drive, by emptying the system's cache of the files first"},
    {.name = "seconds", .value = "SECONDS", .help = "how long to time each codec (default 2)"},
    INPUTS_SCENE_FLAGS,
    {0}};

const cli_command calibrate_command = {
    .name = "calibrate",
    .summary = "measure this machine on a scene's files, and write a device profile",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .flags = flags,
    .example = "texsim calibrate demo/elden-ring/scene --out this-pc.json",
    .run = run};
