/* texsim explain */
#include "commands.h"
#include "inputs.h"

#include <texsim/explain.h>

/* People read 20 answers at most, and a program can take more. */
#define JSON_LIMIT 10000

static bool read_limit(const cli *invocation, uint32_t *limit)
{
    *limit = cli_has(invocation, "json") ? JSON_LIMIT : 0;
    if (!cli_whole(invocation, "limit", limit))
        return false;
    return *limit > 0 || !cli_has(invocation, "limit") ||
           texsim_fail(invocation->error, TEXSIM_ERROR_USAGE, "--limit must be 1 or more");
}

static cli_status explain(const cli *invocation, const texsim_scene *scene,
                          const texsim_trace *trace)
{
    texsim_error *error = invocation->error;
    texsim_vec3 point;
    double time;
    uint32_t limit;
    if (!cli_point(invocation, "near", &point) || !cli_number(invocation, "at", &time) ||
        !read_limit(invocation, &limit))
        return CLI_FAILED;
    texsim_question question = {.instance = cli_text(invocation, "instance"),
                                .near = cli_has(invocation, "near") ? &point : NULL,
                                .at = cli_has(invocation, "at") ? &time : NULL,
                                .limit = limit};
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
        return inputs_run_packaged(invocation, explain);
    texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                "explain needs --instance NAME or --near X,Y,Z; see texsim explain --help");
    return CLI_FAILED;
}

static const cli_flag flags[] = {
    {.name = "instance", .value = "NAME", .help = "its name, or a pattern with * and ?"},
    {.name = "near", .value = "X,Y,Z", .help = "the instance nearest to this point"},
    {.name = "at", .value = "SECONDS", .help = "the time to explain; without it, the history"},
    {.name = "limit",
     .value = "N",
     .help = "explain up to N matches (default 20; with --json, 10000)"},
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
    .example = "texsim explain castle walk.csv --instance \"*gate*\" --at 12.5",
    .run = run,
};
