/* --fail-if */
#include "gate.h"

#include <inttypes.h>
#include <stdio.h>

bool gate_check_conditions(const cli *invocation, bool has_baseline)
{
    for (size_t i = 0; i < cli_count(invocation, "fail-if"); i++)
        if (!texsim_limit_check_form(cli_text_at(invocation, "fail-if", i), has_baseline,
                                     invocation->error))
            return false;
    return true;
}

/* A figure that leaves out the user's own files says nothing of them. */
static bool fails_as_incomplete(texsim_figures figures, const char *whose)
{
    texsim_incomplete lacks;
    if (!texsim_figures_incomplete(figures, &lacks) || !texsim_incomplete_fails_limits(&lacks))
        return false;
    fprintf(stderr,
            "texsim: failed: the limits cannot be checked, because %s leaves out files (mod files "
            "not counted: %" PRIu64 ", forms of unknown size: %" PRIu64
            "); fix those files, or give "
            "--allow-incomplete\n",
            whose, lacks.ignored_mod_files, lacks.unmeasured_forms);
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
        } else if (result.is_uncertain) {
            invocation->monitor->warn(invocation->monitor->context, result.text);
        }
    }
    if (cli_has(invocation, "fail-if") && !cli_has(invocation, "allow-incomplete") &&
        (fails_as_incomplete(figures, baseline ? "the second run" : "the scene") ||
         (baseline && fails_as_incomplete(*baseline, "the first run"))))
        status = CLI_MISSED;
    return status;
}
