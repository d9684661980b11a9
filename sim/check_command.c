/* texsim check: whether Elden Ring mods fit everywhere, and what is wrong with their files. */
#include "check_inputs.h"
#include "commands.h"

#include <stdio.h>
#include <stdlib.h>

static cli_status judge(const cli *invocation, const texsim_check *check)
{
    if (check->errors || check->places_over_budget) {
        fprintf(stderr, "texsim: failed: %s%s%s\n",
                check->places_over_budget ? "the textures do not fit the budget" : "",
                check->places_over_budget && check->errors ? ", and " : "",
                check->errors ? "the mods' files have errors" : "");
        return CLI_MISSED;
    }
    return check->budget ? check_judge_left_out(invocation, &check->incomplete) : CLI_DONE;
}

static bool report(const cli *invocation, const texsim_check *check, const char *command_line)
{
    const char *out = cli_text(invocation, "out");
    if (out && !texsim_check_save(check, out, command_line, invocation->error))
        return false;
    if (cli_has(invocation, "json"))
        return cli_print_result(invocation, texsim_check_json(check, command_line,
                                                              invocation->error)) == CLI_DONE;
    return cli_print_result(invocation, texsim_check_text(check, invocation->error)) == CLI_DONE &&
           (out ? cli_printf(invocation,
                             "\nOpen %s/check.html for the heat maps and every finding.\n", out)
                : cli_printf(invocation, "\nAdd --out DIR for the heat maps and every finding.\n"));
}

static cli_status run(cli *invocation)
{
    check_inputs inputs = {0};
    char *command_line = cli_command_line(invocation);
    texsim_check *check = command_line && check_inputs_read(invocation, &inputs)
                              ? texsim_check_create(&inputs.setup, invocation->error)
                              : NULL;
    cli_status status =
        check && report(invocation, check, command_line) ? judge(invocation, check) : CLI_FAILED;
    texsim_check_free(check);
    check_inputs_free(&inputs);
    free(command_line);
    return status;
}

static const cli_flag flags[] = {
    CHECK_INPUT_FLAGS,
    {.name = "out",
     .value = "DIR",
     .help = "write a page with the heat maps, findings.csv and maps.csv here"},
    {.name = "json", .help = "print check.json in place of the verdict for people"},
    {0},
};

const cli_command check_command = {
    .name = "check",
    .summary = "find whether Elden Ring mods fit everywhere, and what is wrong with their files",
    .operands = "INSTALL",
    .min_operands = 1,
    .max_operands = 1,
    .flags = flags,
    .example = "texsim check \"ELDEN RING/Game\" --profile my.me3 --budget 3GiB --out checked",
    .run = run,
};
