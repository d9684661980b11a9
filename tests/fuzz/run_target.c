/* A saved run's summary, as diff reads it. */
#include "commands/diff/diff.h"
#include "support/damage.h"

FUZZ_TARGET(run);
FUZZ_TARGET(run)
{
    texsim_run *run = run_parse(input, error);
    char *text = run ? texsim_diff_text(run, run, error) : NULL;
    bool ok = text != NULL;
    texsim_text_free(text);
    texsim_run_free(run);
    return ok;
}
