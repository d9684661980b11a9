/* texsim diff */
#include "commands.h"
#include "gate.h"

#include <texsim/diff.h>

static cli_status compare(const cli *invocation, const texsim_run *a, const texsim_run *b)
{
    char *text = cli_has(invocation, "json") ? texsim_diff_json(a, b, invocation->error)
                                             : texsim_diff_text(a, b, invocation->error);
    if (cli_print_result(invocation, text) != CLI_DONE)
        return CLI_FAILED;
    if (texsim_runs_differ_in_trace(a, b))
        invocation->monitor->warn(invocation->monitor->context,
                                  "the two runs followed different traces");
    texsim_figures baseline = texsim_run_figures(a);
    return gate_judge(invocation, texsim_run_figures(b), &baseline);
}

static cli_status run(cli *invocation)
{
    if (!gate_check_conditions(invocation, true))
        return CLI_FAILED;
    texsim_run *a = texsim_run_load(invocation->operands[0], invocation->error);
    texsim_run *b = a ? texsim_run_load(invocation->operands[1], invocation->error) : NULL;
    cli_status status = b ? compare(invocation, a, b) : CLI_FAILED;
    texsim_run_free(a);
    texsim_run_free(b);
    return status;
}

static const cli_flag flags[] = {
    {.name = "json", .help = "print JSON"},
    {.name = "fail-if",
     .value = "CONDITION",
     .repeats = true,
     .help = "exit with 1 if this is true of B; a value with + or % tests the change"},
    GATE_ALLOW_INCOMPLETE_FLAG,
    {0},
};

const cli_command diff_command = {
    .name = "diff",
    .summary = "compare two runs, and name the assets that explain the change",
    .operands = "RUN_A RUN_B",
    .min_operands = 2,
    .max_operands = 2,
    .flags = flags,
    .example = "texsim diff vanilla modded --fail-if \"peak_resident_bytes>+10%\"",
    .run = run,
};
