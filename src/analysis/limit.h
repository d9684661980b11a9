/* Finding a figure by name. */
#ifndef ANALYSIS_LIMIT_H
#define ANALYSIS_LIMIT_H

#include "texsim/limit.h"

/* NULL if there is none. */
const texsim_figure *figures_find(texsim_figures figures, const char *name);

#endif
