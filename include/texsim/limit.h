/* Limits on a run's figures, for use as a gate: "peak_resident_bytes>2GiB".
 *
 * A condition is a figure's name, one of > >= < <= == !=, and a value, which may have a unit: MiB,
 * GB/s, ms. Between two runs, a value with a sign or a per cent is the change: "read_bytes>+5%".
 * A figure that has parts stands for its mean: "mips_short>0.1". */
#ifndef TEXSIM_LIMIT_H
#define TEXSIM_LIMIT_H

#include "texsim/summary.h"

TEXSIM_BEGIN

/* A run's figures: those of a texsim_summary, or what texsim_run_figures gives. */
typedef struct texsim_figures {
    /* The figures, which are borrowed. */
    const texsim_figure *items;
    /* The length of `items`. */
    size_t count;
} texsim_figures;

/* How a run stands against one condition. */
typedef struct texsim_limit_result {
    /* The run fails: the condition is true, or may be with the files' real sizes, or its figure was
     * not measured. */
    bool missed;
    /* For people: the condition, and the figure that it was judged by. */
    char text[384];
    /* It was not missed, but that proves little: the figure has no value, or covers only part of
     * what it seems to. Show `text` as a warning. */
    bool is_uncertain;
    TEXSIM_RESERVED(8);
} texsim_limit_result;

/* Finds a mistyped condition before any work is done. `has_baseline` allows a change. */
TEXSIM_API bool texsim_limit_check_form(const char *condition, bool has_baseline,
                                        texsim_error *error);

/* Fills `result`, and fails only if the condition is mistyped or names no figure. `baseline` is the
 * earlier run's figures, or NULL. */
TEXSIM_API bool texsim_limit_judge(const char *condition, texsim_figures figures,
                                   const texsim_figures *baseline, texsim_limit_result *result,
                                   texsim_error *error);

/* Reads what a run's scene leaves out from its figures. It is false, with every count 0, for a run
 * that did not record this. A gate should fail wherever texsim_incomplete_fails_limits is true. */
TEXSIM_API bool texsim_figures_incomplete(texsim_figures figures, texsim_incomplete *incomplete);

TEXSIM_END
#endif
