/* texsim sweep */
#include "commands.h"
#include "inputs.h"

#include <texsim/sweep.h>

#include <stdlib.h>

static cli_status sweep(const cli *invocation, const texsim_scene *scene, const texsim_trace *trace)
{
    size_t count = cli_count(invocation, "vary");
    const char **varied = cli_allocate(invocation, count, sizeof *varied);
    if (!varied)
        return CLI_FAILED;
    for (size_t i = 0; i < count; i++)
        varied[i] = cli_text_at(invocation, "vary", i);
    texsim_sweep_setup setup = {
        .scene = scene,
        .trace = trace,
        .options = &invocation->options,
        .varied = varied,
        .varied_count = count,
        .shard = cli_text(invocation, "shard"),
        .directory = cli_text(invocation, "out"),
        .monitor = invocation->monitor,
    };
    char *text = texsim_sweep(&setup, invocation->error);
    free(varied);
    return cli_print_result(invocation, text);
}

static cli_status run(cli *invocation)
{
    return inputs_run(invocation, sweep);
}

static const cli_flag flags[] = {
    {.name = "vary",
     .value = "OPTION=A,B,C",
     .repeats = true,
     .required = true,
     .help = "an option or draw-params, and its values; ranges are FROM..TO:STEP or :xFACTOR"},
    {.name = "out", .value = "DIR", .required = true, .help = "write sweep.csv and sweep.png here"},
    {.name = "shard", .value = "I/N", .help = "make only the Ith of every N runs"},
    INPUTS_SCENE_FLAGS,
    {0},
};

const cli_command sweep_command = {
    .name = "sweep",
    .summary = "replay under many settings, and plot memory against blur",
    .operands = "SCENE TRACE",
    .min_operands = 2,
    .max_operands = 2,
    .flags = flags,
    .takes_replay_options = true,
    .example = "texsim sweep castle walk.csv --residency on-demand --vary budget=64MiB..1GiB:x2 "
               "--out budgets",
    .run = run,
};
