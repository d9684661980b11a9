/* texsim merge */
#include "commands.h"

#include <texsim/sweep.h>

static cli_status run(cli *invocation)
{
    return cli_print_result(invocation,
                            texsim_sweep_merge(invocation->operands, invocation->operand_count,
                                               cli_text(invocation, "out"), invocation->error));
}

static const cli_flag flags[] = {
    {.name = "out", .value = "DIR", .required = true, .help = "write sweep.csv and sweep.png here"},
    {0},
};

const cli_command merge_command = {
    .name = "merge",
    .summary = "join the shards of a sweep that ran in different folders",
    .operands = "SHARD...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flags = flags,
    .example = "texsim merge node-1/budgets node-2/budgets --out budgets",
    .run = run,
};
