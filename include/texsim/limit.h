/* Limits on a run's figures, for use as a gate: "peak_resident_bytes>2GiB".
 *
 * A condition is a figure's name, one of > >= < <= == !=, and a value, which may have a unit: MiB,
 * GB/s, ms. Between two runs, a value with a sign or a per cent is the change: "read_bytes>+5%". */
#ifndef TEXSIM_LIMIT_H
#define TEXSIM_LIMIT_H

#include "texsim/summary.h"

TEXSIM_BEGIN

typedef struct texsim_figures {
    const texsim_figure *items;
    size_t count;
} texsim_figures;

typedef struct texsim_limit_result {
    bool missed;    /* the condition is true */
    char text[384]; /* the condition, and the figure that it was judged by */
} texsim_limit_result;

/* Finds a mistyped condition before any work is done. */
TEXSIM_API bool texsim_limit_check_form(const char *condition, bool has_baseline,
                                        texsim_error *error);

/* `baseline` is the earlier run's figures, or NULL. A figure without a value misses no limit. */
TEXSIM_API bool texsim_limit_judge(const char *condition, texsim_figures figures,
                                   const texsim_figures *baseline, texsim_limit_result *result,
                                   texsim_error *error);

TEXSIM_END
#endif
