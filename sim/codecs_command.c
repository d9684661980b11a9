/* texsim codecs: recompresses a scene's files, and names the codec that loads them fastest. */
#include "commands.h"
#include "inputs.h"

#include <texsim/compare_codecs.h>

#include <stdlib.h>
#include <string.h>

/* A size is spelt as a budget is. */
static bool read_sample(const cli *invocation, uint64_t *bytes)
{
    const char *text = cli_text(invocation, "sample");
    if (!text)
        return true;
    texsim_options parsed = texsim_options_default();
    if (strcmp(text, "all") == 0)
        parsed.budget = UINT64_MAX;
    else if (!texsim_options_set(&parsed, "budget", text, invocation->error) ||
             parsed.budget == 0 || parsed.budget == TEXSIM_NO_BUDGET)
        return texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                           "--sample must be a size above 0, such as 256MiB, or all; not '%s'",
                           text);
    *bytes = parsed.budget;
    return true;
}

static cli_status compare(const cli *invocation, const texsim_scene *scene,
                          const texsim_trace *trace)
{
    texsim_codecs_setup setup = {.scene = scene,
                                 .trace = trace,
                                 .options = &invocation->options,
                                 .tried = cli_text(invocation, "try"),
                                 .directory = cli_text(invocation, "out"),
                                 .json = cli_has(invocation, "json"),
                                 .monitor = invocation->monitor};
    char *command =
        read_sample(invocation, &setup.sample_bytes) ? cli_command_line(invocation) : NULL;
    setup.command = command;
    char *text = command ? texsim_compare_codecs(&setup, invocation->error) : NULL;
    free(command);
    return cli_print_result(invocation, text);
}

static cli_status run(cli *invocation)
{
    if (invocation->operand_count == 2)
        return inputs_run(invocation, compare);
    texsim_scene *scene = inputs_load_scene(invocation, invocation->operands[0]);
    cli_status status = scene ? compare(invocation, scene, NULL) : CLI_FAILED;
    texsim_scene_free(scene);
    return status;
}

static const cli_flag flags[] = {
    {.name = "try", .value = "CODECS", .help = "default: " TEXSIM_CODECS_TRIED},
    {.name = "sample", .value = "BYTES", .help = "how much to recompress, or all (default: 64MiB)"},
    {.name = "out", .value = "DIR", .help = "write codecs.json, codecs.csv and codecs.png here"},
    {.name = "json", .help = "print codecs.json in place of the text for people"},
    INPUTS_SCENE_FLAGS,
    {0},
};

const cli_command codecs_command = {
    .name = "codecs",
    .summary = "recompress a scene's files, and name the best codec for a device",
    .operands = "SCENE [TRACE]",
    .min_operands = 1,
    .max_operands = 2,
    .flags = flags,
    .takes_replay_options = true,
    .example = "texsim codecs castle walk.csv --device sata-ssd --try zstd:9,lz4hc --out codecs",
    .run = run,
};
