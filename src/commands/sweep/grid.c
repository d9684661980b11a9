/* A sweep's results as the cells of a table, and the files that hold them. */
#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "commands/sweep/sweep.h"
#include "table/csv.h"
#include "table/table.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 256, SHARD_COLUMNS = 2, MOST_LAYOUTS = 64 };

/* In a shard's table, the cell of a figure that the run's policy does not have. An empty cell is
 * that of a figure without a value. */
#define ABSENT "n/a"

void grid_free(sweep_grid *grid)
{
    free(grid->layouts.items);
    arena_free(&grid->memory);
}

bool grid_set_size(sweep_grid *grid, size_t run_count, texsim_error *error)
{
    assert(!grid->rows);
    grid->rows = arena_new(&grid->memory, run_count, sizeof *grid->rows, error);
    grid->run_count = grid->rows ? run_count : 0;
    return grid->rows != NULL;
}

static const char **copy_texts(arena *memory, const char *const *texts, size_t count,
                               texsim_error *error)
{
    const char **copy = arena_new(memory, count, sizeof *copy, error);
    for (size_t i = 0; copy && i < count; i++) {
        copy[i] = arena_text(memory, texts[i], error);
        if (!copy[i])
            return NULL;
    }
    return copy;
}

/* The count, if there is no such column. */
static size_t find_column(grid_layout layout, const char *name)
{
    size_t column = 0;
    while (column < layout.count && strcmp(layout.names[column], name) != 0)
        column++;
    return column;
}

static bool layouts_equal(grid_layout a, grid_layout b)
{
    size_t same = 0;
    while (same < MIN(a.count, b.count) && strcmp(a.names[same], b.names[same]) == 0)
        same++;
    return same == a.count && same == b.count;
}

/* Replaces a borrowed layout with the grid's own copy, which rows share. */
static bool keep_layout(sweep_grid *grid, grid_layout *layout, texsim_error *error)
{
    for (size_t i = 0; i < grid->layouts.count; i++) {
        if (layouts_equal(grid->layouts.items[i], *layout)) {
            *layout = grid->layouts.items[i];
            return true;
        }
    }
    if (grid->layouts.count == MOST_LAYOUTS)
        return FAIL(
            error, TEXSIM_ERROR_LIMIT,
            "the runs have more than %d different sets of figures; split the sweep into several",
            MOST_LAYOUTS);
    layout->names = copy_texts(&grid->memory, layout->names, layout->count, error);
    return layout->names && ARRAY_PUSH(&grid->layouts, *layout, error);
}

bool grid_set_row(sweep_grid *grid, size_t run, grid_row row, texsim_error *error)
{
    assert(run < grid->run_count);
    row.cells = copy_texts(&grid->memory, row.cells, row.layout.count, error);
    if (!row.cells || !keep_layout(grid, &row.layout, error))
        return false;
    grid->rows[run] = row;
    return true;
}

size_t grid_rows_present(const sweep_grid *grid)
{
    size_t count = 0;
    for (size_t run = 0; run < grid->run_count; run++)
        count += grid->rows[run].cells != NULL;
    return count;
}

size_t grid_varied_count(const sweep_grid *grid)
{
    assert(grid->layouts.count > 0);
    return find_column(grid->layouts.items[0], "frames") - 1;
}

const char *grid_varied(const sweep_grid *grid, size_t index)
{
    assert(index < grid_varied_count(grid));
    return grid->layouts.items[0].names[1 + index];
}

bool grid_has(const sweep_grid *grid, const char *column)
{
    for (size_t i = 0; i < grid->layouts.count; i++)
        if (find_column(grid->layouts.items[i], column) < grid->layouts.items[i].count)
            return true;
    return false;
}

static const char *cell_or(grid_row row, const char *column, const char *otherwise)
{
    size_t index = find_column(row.layout, column);
    return index < row.layout.count ? row.cells[index] : otherwise;
}

const char *grid_text(const sweep_grid *grid, size_t run, const char *column)
{
    assert(run < grid->run_count);
    return cell_or(grid->rows[run], column, "");
}

double grid_number(const sweep_grid *grid, size_t run, const char *column)
{
    double value;
    return number_parse(grid_text(grid, run, column), &value) ? value : NAN;
}

uint64_t grid_count(const sweep_grid *grid, size_t run, const char *column)
{
    return (uint64_t)fmin(fmax(grid_number(grid, run, column), 0), 0x1p53);
}

/* Writing */

typedef struct column_list {
    const char *names[MOST_COLUMNS];
    size_t count;
} column_list;

/* Puts each new name before the one that follows it, so that every layout keeps its order. */
static bool add_columns(column_list *all, grid_layout layout, texsim_error *error)
{
    size_t place = all->count;
    for (size_t i = layout.count; i-- > 0;) {
        size_t found = find_column((grid_layout){all->names, all->count}, layout.names[i]);
        if (found < all->count) {
            place = found;
            continue;
        }
        if (all->count + SHARD_COLUMNS == MOST_COLUMNS)
            return FAIL(error, TEXSIM_ERROR_LIMIT, "a sweep's table may have %d columns",
                        MOST_COLUMNS);
        memmove(&all->names[place + 1], &all->names[place],
                (all->count++ - place) * sizeof *all->names);
        all->names[place] = layout.names[i];
    }
    return true;
}

/* In the order of the runs, and not that in which they ended. */
static bool list_columns(const sweep_grid *grid, column_list *all, texsim_error *error)
{
    const char *const *last = NULL;
    for (const grid_row *row = grid->rows; row < grid->rows + grid->run_count; row++) {
        if (!row->cells || row->layout.names == last)
            continue;
        last = row->layout.names;
        if (!add_columns(all, row->layout, error))
            return false;
    }
    return true;
}

/* csv_text would guard a minus sign as the start of a formula. */
static void write_cell(buffer *out, const char *cell)
{
    double number;
    if (cell[0] == '-' && number_parse(cell, &number))
        csv_number(out, number);
    else
        csv_text(out, cell);
}

bool grid_write_csv(const sweep_grid *grid, bool as_shard, buffer *out, texsim_error *error)
{
    column_list all = {.count = 0};
    if (grid->layouts.count == 0)
        return true;
    if (!list_columns(grid, &all, error))
        return false;
    for (size_t i = 0; i < all.count; i++)
        write_cell(out, all.names[i]);
    if (as_shard)
        csv_header(out, "sweep,runs");
    else
        csv_end_row(out);
    for (const grid_row *row = grid->rows; row < grid->rows + grid->run_count; row++) {
        if (!row->cells)
            continue;
        for (size_t i = 0; i < all.count; i++)
            write_cell(out, cell_or(*row, all.names[i], as_shard ? ABSENT : ""));
        if (as_shard) {
            csv_text(out, grid->fingerprint);
            csv_count(out, grid->run_count);
        }
        csv_end_row(out);
    }
    return buffer_check(out, error);
}

/* Reading a shard */

typedef struct shard_reader {
    sweep_grid *grid;
    grid_layout header; /* without the shard's own two columns */
    arena memory;
    bool is_foreign;
} shard_reader;

static bool refuse_shard(texsim_error *error)
{
    return FAIL(error, TEXSIM_ERROR_INPUT,
                "this is not a file that sweep --shard wrote; run that shard again");
}

static bool read_header(shard_reader *r, const char *const *cells, size_t count,
                        texsim_error *error)
{
    if (strcmp(cells[0], "run") != 0 || strcmp(cells[count - 1], "runs") != 0)
        return refuse_shard(error);
    r->header = (grid_layout){copy_texts(&r->memory, cells, count, error), count - SHARD_COLUMNS};
    if (!r->header.names)
        return false;
    return find_column(r->header, "peak_resident_bytes") < r->header.count || refuse_shard(error);
}

/* A spreadsheet that saved the table may have spelled its numbers another way. */
static bool is_result(const char *column, const char *cell)
{
    double number;
    return !cell[0] || strcmp(cell, ABSENT) == 0 || number_parse(cell, &number) ||
           strcmp(column, "digest") == 0 || text_matches("notes.*", column);
}

static bool add_run(shard_reader *r, size_t run, const char *const *cells, texsim_error *error)
{
    const char *names[MOST_COLUMNS], *kept[MOST_COLUMNS];
    size_t count = 0, first_figure = find_column(r->header, "frames");
    for (size_t i = 0; i < r->header.count; i++) {
        if (i >= first_figure && !is_result(r->header.names[i], cells[i]))
            return refuse_shard(error);
        names[count] = r->header.names[i];
        kept[count] = cells[i];
        count += i <= first_figure || strcmp(cells[i], ABSENT) != 0;
    }
    return grid_set_row(r->grid, run, (grid_row){{names, count}, kept}, error);
}

static bool read_run(shard_reader *r, const char *const *cells, size_t count, texsim_error *error)
{
    sweep_grid *grid = r->grid;
    const char *fingerprint = cells[count - 2];
    int64_t run;
    int64_t run_count;
    if (count != r->header.count + SHARD_COLUMNS || !number_parse_integer(cells[0], &run) ||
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
    if (!grid->rows && !grid_set_size(grid, (size_t)run_count, error))
        return false;
    if (grid->run_count != (size_t)run_count)
        return refuse_shard(error);
    return add_run(r, (size_t)run - 1, cells, error);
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
    return r->header.names ? read_run(r, cells, count, error) : read_header(r, cells, count, error);
}

bool grid_read_shard(sweep_grid *grid, const char *path, bool *is_foreign, texsim_error *error)
{
    shard_reader r = {.grid = grid};
    table_format format = {.headerless = true, .separator = ',', .row = read_row};
    bool ok = table_read(path, &format, &r, NULL, error);
    arena_free(&r.memory);
    *is_foreign = r.is_foreign;
    return ok;
}
