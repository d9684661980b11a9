/* The parts of a sweep: its plan, its runs, the grid of their results, and what that shows. */
#ifndef COMMANDS_SWEEP_SWEEP_H
#define COMMANDS_SWEEP_SWEEP_H

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"
#include "report/game_report.h"
#include "texsim/sweep.h"

/* plan.c: each varied option's values, crossed. */

typedef struct sweep_axis {
    uint32_t option;
    ARRAY(const char *) values; /* as texsim_options_set reads them */
} sweep_axis;

/* Starts zeroed, and is freed whether or not it was made. */
typedef struct sweep_plan {
    texsim_options base;
    ARRAY(sweep_axis) axes;
    size_t run_count;
    uint32_t shard, shard_count; /* from 1; both are 1 for a whole sweep */
    arena memory;
} sweep_plan;

bool plan_make(sweep_plan *plan, const texsim_sweep_setup *setup, texsim_error *error);
void plan_free(sweep_plan *plan);

const char *plan_value(const sweep_plan *plan, size_t run, size_t axis);
bool plan_options(const sweep_plan *plan, size_t run, texsim_options *options, texsim_error *error);
bool plan_varies(const sweep_plan *plan, const char *option);

/* A hash of all that decides the results, so that a shard of another sweep is never merged into
 * this one. Fails if the options of any run contradict each other. */
bool plan_fingerprint(const sweep_plan *plan, const texsim_sweep_setup *setup, uint64_t *hash,
                      texsim_error *error);

/* grid.c: the results as the cells of sweep.csv, which is also all that a shard hands on. The
 * columns are `run`, the varied options, the figures from `frames` on, and `digest`. */

/* Starts zeroed. */
typedef struct sweep_grid {
    const char **columns;
    size_t column_count;
    const char ***rows; /* by run; NULL for one that is absent */
    size_t run_count;
    const char *fingerprint; /* of all that decides the results, to tell sweeps apart */
    arena memory;
} sweep_grid;

void grid_free(sweep_grid *grid);

/* Cells are copied. */
bool grid_set_columns(sweep_grid *grid, const char *const *names, size_t count, size_t run_count,
                      texsim_error *error);
bool grid_set_row(sweep_grid *grid, size_t run, const char *const *cells, texsim_error *error);

size_t grid_rows_present(const sweep_grid *grid);
/* They are the columns from 1 on. */
size_t grid_varied_count(const sweep_grid *grid);
bool grid_has(const sweep_grid *grid, const char *column);
/* "" if there is no such column. */
const char *grid_text(const sweep_grid *grid, size_t run, const char *column);
/* NAN if the cell is not a number. */
double grid_number(const sweep_grid *grid, size_t run, const char *column);

/* A shard's table has two more columns, for the fingerprint and the number of runs. */
void grid_write_csv(const sweep_grid *grid, bool as_shard, buffer *out);

/* Adds the rows of a shard's table. `*is_foreign` is set, and nothing is added, if the grid already
 * has another fingerprint. */
bool grid_read_shard(sweep_grid *grid, const char *path, bool *is_foreign, texsim_error *error);

/* runs.c: makes the runs of one shard, and fills in their rows. A shard without runs leaves the
 * grid without columns. */
bool runs_make(const texsim_sweep_setup *setup, const sweep_plan *plan, sweep_grid *grid,
               texsim_error *error);

/* sweep_plot.c and sweep_text.c: what a whole sweep shows. */

/* A run's place in the plot of memory against blur. */
typedef struct sweep_point {
    size_t run;
    double memory;
    double blur;      /* the instance-seconds waited and forgone; or the game's own figure */
    double forgone;   /* at level 0 in the run that wants most, and not in this one */
    bool is_on_front; /* no run is better in one and as good in the other */
} sweep_point;

/* The figure that a game has for blur, if the grid has one; else NULL. Shards name no game. */
const game_blur *results_game_blur(const sweep_grid *grid);

/* One for each run, from the least memory to the most; the caller frees them. */
sweep_point *results_points(const sweep_grid *grid, texsim_error *error);

/* A run's varied values for people, such as "256 MiB, on-demand". */
void results_write_settings(buffer *out, const sweep_grid *grid, size_t run);

bool results_put_plot(const sweep_grid *grid, const sweep_point *points, output_set *set,
                      const char *name, texsim_error *error);
/* Puts the points in the order of their runs. */
void results_write_text(buffer *out, const sweep_grid *grid, sweep_point *points);

#endif
