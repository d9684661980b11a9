/* A sweep's results as the cells of a table. */
#include "commands/sweep/sweep.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "table/csv.h"
#include "table/table.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { MOST_COLUMNS = 256, SHARD_COLUMNS = 2 };

void grid_free(sweep_grid *grid)
{
    arena_free(&grid->memory);
}

static const char **copy_cells(sweep_grid *grid, const char *const *cells, size_t count,
                               texsim_error *error)
{
    const char **copy = arena_new(&grid->memory, count, sizeof *copy, error);
    for (size_t i = 0; copy && i < count; i++) {
        copy[i] = arena_text(&grid->memory, cells[i], error);
        if (!copy[i])
            return NULL;
    }
    return copy;
}

bool grid_set_columns(sweep_grid *grid, const char *const *names, size_t count, size_t run_count,
                      texsim_error *error)
{
    grid->column_count = count;
    grid->rows = arena_new(&grid->memory, run_count, sizeof *grid->rows, error);
    grid->columns = grid->rows ? copy_cells(grid, names, count, error) : NULL;
    grid->run_count = grid->columns ? run_count : 0;
    return grid->columns != NULL;
}

bool grid_set_row(sweep_grid *grid, size_t run, const char *const *cells, texsim_error *error)
{
    assert(run < grid->run_count);
    grid->rows[run] = copy_cells(grid, cells, grid->column_count, error);
    return grid->rows[run] != NULL;
}

size_t grid_rows_present(const sweep_grid *grid)
{
    size_t count = 0;
    for (size_t run = 0; run < grid->run_count; run++)
        count += grid->rows[run] != NULL;
    return count;
}

static size_t find_column(const sweep_grid *grid, const char *name)
{
    size_t column = 0;
    while (column < grid->column_count && strcmp(grid->columns[column], name) != 0)
        column++;
    return column;
}

size_t grid_varied_count(const sweep_grid *grid)
{
    return find_column(grid, "frames") - 1;
}

bool grid_has(const sweep_grid *grid, const char *column)
{
    return find_column(grid, column) < grid->column_count;
}

const char *grid_text(const sweep_grid *grid, size_t run, const char *column)
{
    size_t index = find_column(grid, column);
    return index < grid->column_count ? grid->rows[run][index] : "";
}

double grid_number(const sweep_grid *grid, size_t run, const char *column)
{
    double value;
    return number_parse(grid_text(grid, run, column), &value) ? value : NAN;
}

static void write_cells(const sweep_grid *grid, const char *const *cells, buffer *out)
{
    for (size_t i = 0; i < grid->column_count; i++) {
        double number;
        if (cells[i][0] == '-' && number_parse(cells[i], &number))
            csv_number(out, number);
        else
            csv_text(out, cells[i]);
    }
}

void grid_write_csv(const sweep_grid *grid, bool as_shard, buffer *out)
{
    write_cells(grid, grid->columns, out);
    if (as_shard)
        csv_header(out, "sweep,runs");
    else
        csv_end_row(out);
    for (size_t run = 0; run < grid->run_count; run++) {
        if (!grid->rows[run])
            continue;
        write_cells(grid, grid->rows[run], out);
        if (as_shard) {
            csv_text(out, grid->fingerprint);
            csv_count(out, grid->run_count);
        }
        csv_end_row(out);
    }
}

typedef struct shard_reader {
    sweep_grid *grid;
    sweep_grid header; /* the file's own columns */
    bool is_foreign;
} shard_reader;

static bool refuse_shard(texsim_error *error)
{
    return FAIL(error, TEXSIM_ERROR_INPUT,
                "this is not as sweep --shard writes it; run that shard again");
}

static bool read_header(shard_reader *r, const char *const *cells, size_t count,
                        texsim_error *error)
{
    if (strcmp(cells[0], "run") != 0 || strcmp(cells[count - 1], "runs") != 0)
        return refuse_shard(error);
    return grid_set_columns(&r->header, cells, count - SHARD_COLUMNS, 0, error);
}

static bool read_run(shard_reader *r, const char *const *cells, size_t count, texsim_error *error)
{
    sweep_grid *grid = r->grid;
    const char *fingerprint = cells[count - 2];
    int64_t run;
    int64_t run_count;
    if (count != r->header.column_count + SHARD_COLUMNS || !number_parse_integer(cells[0], &run) ||
        !number_parse_integer(cells[count - 1], &run_count) || run < 1 || run > run_count ||
        run_count > LIMIT_SWEEP_RUNS)
        return refuse_shard(error);
    if (!grid->fingerprint)
        grid->fingerprint = arena_text(&grid->memory, fingerprint, error);
    if (!grid->fingerprint)
        return false;
    if (strcmp(grid->fingerprint, fingerprint) != 0) {
        r->is_foreign = true;
        return true;
    }
    if (!grid->columns && !grid_set_columns(grid, r->header.columns, r->header.column_count,
                                            (size_t)run_count, error))
        return false;
    if (grid->column_count != r->header.column_count || grid->run_count != (size_t)run_count)
        return refuse_shard(error);
    return grid_set_row(grid, (size_t)run - 1, cells, error);
}

/* The columns differ from sweep to sweep, so the header is read as a row. */
static bool read_row(void *context, table *t, texsim_error *error)
{
    shard_reader *r = context;
    const char *cells[MOST_COLUMNS];
    size_t count = table_cell_count(t);
    if (count <= SHARD_COLUMNS || count > MOST_COLUMNS)
        return refuse_shard(error);
    for (size_t i = 0; i < count; i++)
        cells[i] = table_cell_at(t, i);
    return r->header.columns ? read_run(r, cells, count, error)
                             : read_header(r, cells, count, error);
}

bool grid_read_shard(sweep_grid *grid, const char *path, bool *is_foreign, texsim_error *error)
{
    shard_reader r = {.grid = grid};
    table_format format = {.headerless = true, .separator = ',', .row = read_row};
    bool ok = table_read(path, &format, &r, NULL, error);
    grid_free(&r.header);
    *is_foreign = r.is_foreign;
    return ok;
}
