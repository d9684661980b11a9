/* --fail-if */
#include "gate.h"

#include <stdio.h>

bool gate_check_conditions(const cli *invocation, bool has_baseline)
{
    for (size_t i = 0; i < cli_count(invocation, "fail-if"); i++)
        if (!texsim_limit_check_form(cli_text_at(invocation, "fail-if", i), has_baseline,
                                     invocation->error))
            return false;
    return true;
}

cli_status gate_judge(const cli *invocation, texsim_figures figures, const texsim_figures *baseline)
{
    cli_status status = CLI_DONE;
    for (size_t i = 0; i < cli_count(invocation, "fail-if"); i++) {
        texsim_limit_result result;
        if (!texsim_limit_judge(cli_text_at(invocation, "fail-if", i), figures, baseline, &result,
                                invocation->error))
            return CLI_FAILED;
        if (result.missed) {
            fprintf(stderr, "texsim: failed: %s\n", result.text);
            status = CLI_MISSED;
        }
    }
    return status;
}
