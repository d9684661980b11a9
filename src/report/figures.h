/* A summary's figures, by name. */
#ifndef REPORT_FIGURES_H
#define REPORT_FIGURES_H

#include "base/text.h"
#include "texsim/limit.h"

/* Such a figure comes from the wall clock, and differs from run to run. */
static inline bool figure_is_measured(const texsim_figure *figure)
{
    return text_starts_with_folded(figure->name, "measured.");
}

/* NULL if there is none. */
static inline const texsim_figure *figures_find(texsim_figures figures, const char *name)
{
    for (size_t i = 0; i < figures.count; i++)
        if (text_equal_folded(figures.items[i].name, name))
            return &figures.items[i];
    return NULL;
}

#endif
