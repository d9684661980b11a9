/* What a whole sweep shows. */
#ifndef ANALYSIS_SWEEP_RESULTS_H
#define ANALYSIS_SWEEP_RESULTS_H

#include "analysis/sweep/grid.h"
#include "base/output.h"

/* A run's place in the plot of memory against blur. */
typedef struct sweep_point {
    size_t run;
    double memory, blur;
    bool is_on_front; /* no run is better in one and as good in the other */
} sweep_point;

/* One for each run, from the least memory to the most; the caller frees them. */
sweep_point *results_points(const sweep_grid *grid, texsim_error *error);

/* A run's varied values for people, such as "256 MiB, on-demand". */
void results_write_settings(buffer *out, const sweep_grid *grid, size_t run);

bool results_put_plot(const sweep_grid *grid, const sweep_point *points, output_set *set,
                      const char *name, texsim_error *error);
void results_write_text(buffer *out, const sweep_grid *grid, const sweep_point *points);

#endif
