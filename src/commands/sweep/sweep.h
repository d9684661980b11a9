/* The parts of a sweep: its plan, its runs, their scenes, and the grid of their results. */
#ifndef COMMANDS_SWEEP_SWEEP_H
#define COMMANDS_SWEEP_SWEEP_H

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"
#include "texsim/sweep.h"

/* plan.c: each varied option's values, crossed. */

/* The one axis that is no option. Its values are files, or NO_DRAW_PARAMS. */
#define DRAW_PARAMS_AXIS "draw-params"
#define NO_DRAW_PARAMS "none"

typedef struct sweep_axis {
    const char *name;
    uint32_t option;            /* TEXSIM_NONE for DRAW_PARAMS_AXIS */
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
/* The number of axes, if none has the name. */
size_t plan_find_axis(const sweep_plan *plan, const char *name);
bool plan_varies(const sweep_plan *plan, const char *name);

/* scenes.c: the scene of each run. */

/* Starts zeroed, and is freed whether or not it was made. */
typedef struct sweep_scenes {
    const texsim_scene *source;
    const texsim_scene **by_run;
    ARRAY(struct made_scene) made;
} sweep_scenes;

/* Also fails if the options of any run contradict each other. */
bool scenes_make(sweep_scenes *all, const texsim_sweep_setup *setup, const sweep_plan *plan,
                 texsim_error *error);
void scenes_free(sweep_scenes *all);

/* A hash of all that decides the results, so that a shard of another sweep is never merged into
 * this one. */
bool plan_fingerprint(const sweep_plan *plan, const texsim_sweep_setup *setup,
                      const sweep_scenes *scenes, uint64_t *hash, texsim_error *error);

/* grid.c: the results as the cells of sweep.csv, which is also all that a shard hands on. A row
 * has `run`, the varied settings, and then the results from `frames` on. Runs of different policies
 * have different results, so each row names its own columns. */

/* What Belady's rule would have read. */
#define BASELINE_COLUMN "foresight_read_bytes"
/* The scene's notes are in the columns from "notes.0" on. */
#define NOTE_COLUMN "notes.%zu"
enum { MOST_NOTES = 64 };

typedef struct grid_layout {
    const char *const *names;
    size_t count;
} grid_layout;

typedef struct grid_row {
    grid_layout layout;
    const char *const *cells; /* NULL for a run that is absent */
} grid_row;

/* Starts zeroed. */
typedef struct sweep_grid {
    grid_row *rows; /* by run */
    size_t run_count;
    ARRAY(grid_layout) layouts; /* the distinct ones */
    const char *fingerprint;    /* of all that decides the results, to tell sweeps apart */
    arena memory;
} sweep_grid;

void grid_free(sweep_grid *grid);

bool grid_set_size(sweep_grid *grid, size_t run_count, texsim_error *error);
/* The row is copied. */
bool grid_set_row(sweep_grid *grid, size_t run, grid_row row, texsim_error *error);

size_t grid_rows_present(const sweep_grid *grid);
/* The varied settings, of a grid that has a row. */
size_t grid_varied_count(const sweep_grid *grid);
const char *grid_varied(const sweep_grid *grid, size_t index);
/* Whether any row has the column. */
bool grid_has(const sweep_grid *grid, const char *column);
/* "" if there is no such column. */
const char *grid_text(const sweep_grid *grid, size_t run, const char *column);
/* NAN if the cell is not a number. */
double grid_number(const sweep_grid *grid, size_t run, const char *column);
/* 0 if the cell is not a number. */
uint64_t grid_count(const sweep_grid *grid, size_t run, const char *column);

/* A shard's table has two more columns, for the fingerprint and the number of runs. */
bool grid_write_csv(const sweep_grid *grid, bool as_shard, buffer *out, texsim_error *error);

/* Adds the rows of a shard's table. `*is_foreign` is set, and nothing is added, if the grid already
 * has another fingerprint. */
bool grid_read_shard(sweep_grid *grid, const char *path, bool *is_foreign, texsim_error *error);

/* runs.c: makes the runs of one shard, and fills in their rows. */
bool runs_make(const texsim_sweep_setup *setup, const sweep_plan *plan, const sweep_scenes *scenes,
               sweep_grid *grid, texsim_error *error);

#endif
