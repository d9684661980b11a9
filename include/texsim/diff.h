/* Comparing two saved runs. */
#ifndef TEXSIM_DIFF_H
#define TEXSIM_DIFF_H

#include "texsim/limit.h"

TEXSIM_BEGIN

/* What a replay left in its folder. */
typedef struct texsim_run texsim_run;

/* Reads a run. `path` is its folder, or a summary file, which gives the figures without the assets.
 */
TEXSIM_API texsim_run *texsim_run_load(const char *path, texsim_error *error);
/* Frees a run. */
TEXSIM_API void texsim_run_free(texsim_run *run);

/* Every number of the run's summary, for texsim_limit_judge. They last as long as the run. */
TEXSIM_API texsim_figures texsim_run_figures(const texsim_run *run);

/* Whether the two runs are known to have followed different traces, which makes them hard to
 * compare. It is false if either did not record its trace. */
TEXSIM_API bool texsim_runs_differ_in_trace(const texsim_run *a, const texsim_run *b);

/* The settings that differ, the figures side by side, and the assets that explain the change.
 * Free the text with texsim_text_free. */
TEXSIM_API char *texsim_diff_text(const texsim_run *a, const texsim_run *b, texsim_error *error);
/* The same as JSON, with every asset that changed. Free it with texsim_text_free. */
TEXSIM_API char *texsim_diff_json(const texsim_run *a, const texsim_run *b, texsim_error *error);

TEXSIM_END
#endif
