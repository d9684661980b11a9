/* A sweep's results as the cells of sweep.csv, which is also all that a shard hands on. The columns
 * are `run`, the varied options, the figures from `frames` on, and `digest`. */
#ifndef COMMANDS_SWEEP_GRID_H
#define COMMANDS_SWEEP_GRID_H

#include "base/arena.h"
#include "base/bytes.h"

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

#endif
