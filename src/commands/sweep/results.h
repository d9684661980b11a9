/* What a whole sweep shows. */
#ifndef COMMANDS_SWEEP_RESULTS_H
#define COMMANDS_SWEEP_RESULTS_H

#include "commands/sweep/grid.h"
#include "io/output.h"

/* A run's place in the plot of memory against blur. */
typedef struct sweep_point {
    size_t run;
    double memory;
    double blur;      /* the instance-seconds waited and forgone; for a ground, its stale frames */
    double forgone;   /* at level 0 in the run that wants most, and not in this one */
    bool is_on_front; /* no run is better in one and as good in the other */
} sweep_point;

static inline bool results_are_of_a_ground(const sweep_grid *grid)
{
    return grid_has(grid, "stale_frames");
}

/* One for each run, from the least memory to the most; the caller frees them. */
sweep_point *results_points(const sweep_grid *grid, texsim_error *error);

/* A run's varied values for people, such as "256 MiB, on-demand". */
void results_write_settings(buffer *out, const sweep_grid *grid, size_t run);

bool results_put_plot(const sweep_grid *grid, const sweep_point *points, output_set *set,
                      const char *name, texsim_error *error);
/* Puts the points in the order of their runs. */
void results_write_text(buffer *out, const sweep_grid *grid, sweep_point *points);

#endif
