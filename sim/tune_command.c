/* texsim tune: proposes Elden Ring's texture borders from what the screen could show. */
#include "commands.h"
#include "inputs.h"

#include <texsim/tune.h>

static bool read_share(const cli *invocation, double *share)
{
    *share = TEXSIM_TUNE_SHARE;
    return cli_number(invocation, "share", share) &&
           ((*share > 0 && *share <= 1) ||
            texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                        "--share must be above 0 and at most 1, such as 0.9"));
}

static cli_status run(cli *invocation)
{
    texsim_tune_setup setup = {.options = &invocation->options,
                               .may_lower = cli_has(invocation, "allow-lower"),
                               .json = cli_has(invocation, "json")};
    if (!read_share(invocation, &setup.share))
        return CLI_FAILED;
    const char *path = cli_text(invocation, "trace");
    texsim_scene *scene = inputs_load_scene(invocation, invocation->operands[0]);
    texsim_trace *trace = scene && path ? inputs_load_trace(invocation, path, scene) : NULL;
    char *text = NULL;
    if (scene && (trace || !path)) {
        setup.scene = scene;
        setup.trace = trace;
        text = texsim_tune(&setup, cli_text(invocation, "out"), invocation->monitor,
                           invocation->error);
    }
    texsim_trace_free(trace);
    texsim_scene_free(scene);
    return cli_print_result(invocation, text);
}

static const cli_flag flags[] = {
    {.name = "out",
     .value = "DIR",
     .help = "where PartsDrawParam.csv and mass-edit.txt go",
     .required = true},
    {.name = "share",
     .value = "SHARE",
     .help = "the share of a row's instances that must turn full in time (0.9)"},
    {.name = "allow-lower", .help = "also lower a border that is wider than it needs to be"},
    {.name = "trace",
     .value = "TRACE",
     .help = "replay this path before and after, under both residency modes"},
    {.name = "json", .help = "print JSON"},
    INPUTS_SCENE_FLAGS,
    {0},
};

const cli_command tune_command = {
    .name = "tune",
    .summary = "propose Elden Ring borders at which no switch can be seen",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .flags = flags,
    .takes_replay_options = true,
    .example = "texsim tune stormveil --screen-height 2160 --out tuned",
    .run = run,
};
