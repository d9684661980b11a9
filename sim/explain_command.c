/* texsim explain */
#include "commands.h"
#include "inputs.h"

#include <texsim/explain.h>

static cli_status explain(const cli *invocation, const texsim_scene *scene,
                          const texsim_trace *trace)
{
    texsim_error *error = invocation->error;
    texsim_vec3 point;
    double time;
    if (!cli_point(invocation, "near", &point) || !cli_number(invocation, "at", &time))
        return CLI_FAILED;
    texsim_question question = {.instance = cli_text(invocation, "instance"),
                                .near = cli_has(invocation, "near") ? &point : NULL,
                                .at = cli_has(invocation, "at") ? &time : NULL};
    texsim_setup setup = {
        .scene = scene, .options = &invocation->options, .monitor = invocation->monitor};
    texsim_explanation *explanation = texsim_explain(&setup, trace, &question, error);
    if (!explanation)
        return CLI_FAILED;
    char *text = cli_has(invocation, "json") ? texsim_explanation_json(explanation, error)
                                             : texsim_explanation_text(explanation, error);
    texsim_explanation_free(explanation);
    return cli_print_result(invocation, text);
}

static cli_status run(cli *invocation)
{
    if (cli_has(invocation, "instance") || cli_has(invocation, "near"))
        return inputs_run(invocation, explain);
    texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                "explain needs --instance NAME or --near X,Y,Z; see texsim explain --help");
    return CLI_FAILED;
}

static const cli_flag flags[] = {
    {.name = "instance", .value = "NAME", .help = "its name, or a pattern with * and ?"},
    {.name = "near", .value = "X,Y,Z", .help = "the instance nearest to this point"},
    {.name = "at", .value = "SECONDS", .help = "the time to explain; without it, the history"},
    {.name = "json", .help = "print JSON"},
    INPUTS_SCENE_FLAGS,
    {0},
};

const cli_command explain_command = {
    .name = "explain",
    .summary = "say why an instance is blurry, and when it turns sharp",
    .operands = "SCENE TRACE",
    .min_operands = 2,
    .max_operands = 2,
    .flags = flags,
    .takes_replay_options = true,
    .example = "texsim explain castle walk.csv --instance '*gate*' --at 12.5",
    .run = run,
};
