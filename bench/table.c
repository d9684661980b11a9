/* Takes each row's median over the rounds, judges it against its target, and prints it. */
#include "table.h"

#include "base/number.h"
#include "io/file.h"
#include "report/quantity.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct cells {
    const char *group, *what, *figure, *baseline, *ratio, *range, *target, *verdict;
} cells;

static void print_cells(cells c)
{
    printf("| %s | %s | %s | %s | %s | %s | %s | %s |\n", c.group, c.what, c.figure, c.baseline,
           c.ratio, c.range, c.target, c.verdict);
    fflush(stdout);
}

void table_print_heading(void)
{
    print_cells(
        (cells){"Group", "What", "Figure", "Baseline", "Ratio", "Range", "Target", "Result"});
    print_cells((cells){"---", "---", "---", "---", "---", "---", "---", "---"});
}

const char *bench_shared(bench *b, const char *name)
{
    const char *path = bench_text(b, "%s/%s", b->shared, name);
    if (file_examine(path).kind != FILE_ABSENT)
        return path;
    if (b->round == 0)
        print_cells((cells){b->group, bench_text(b, "needs %s under --shared", name), "", "", "",
                            "", "", "skipped"});
    return NULL;
}

static double ratio_of(const bench_row *row)
{
    if (row->figure == row->baseline)
        return 1;
    return row->target == BENCH_TIMES_FASTER ? row->baseline / row->figure
                                             : row->figure / row->baseline;
}

static double figure_of(const bench_row *row)
{
    return row->figure;
}

static double baseline_of(const bench_row *row)
{
    return row->baseline;
}

static double difference_of(const bench_row *row)
{
    return row->figure - row->baseline;
}

/* One row in every round. */
typedef struct series {
    const bench_row *first;
    size_t stride, count;
    double *scratch; /* room for `count` */
} series;

typedef struct spread {
    double least, median, most;
} spread;

static int compare_values(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* A round that measured nothing spoils the row, so that it cannot pass on the others. */
static spread spread_of(const series *s, double (*value_of)(const bench_row *))
{
    double *values = s->scratch;
    for (size_t i = 0; i < s->count; i++) {
        values[i] = value_of(&s->first[i * s->stride]);
        if (isnan(values[i]))
            return (spread){NAN, NAN, NAN};
    }
    array_sort(values, s->count, sizeof *values, compare_values);
    return (spread){values[0], (values[(s->count - 1) / 2] + values[s->count / 2]) / 2,
                    values[s->count - 1]};
}

static bool meets_target(const series *s)
{
    const bench_row *row = s->first;
    double ratio = spread_of(s, ratio_of).median;
    switch (row->target) {
    case BENCH_TIMES_FASTER:
    case BENCH_AT_LEAST:
        return ratio >= row->bound;
    case BENCH_AT_MOST:
        return ratio <= row->bound;
    case BENCH_WITHIN:
        return fabs(ratio - 1) <= row->bound ||
               (row->slack > 0 && fabs(spread_of(s, difference_of).median) <= row->slack);
    case BENCH_UNDER:
        return spread_of(s, figure_of).median <= row->bound;
    default:
        return true;
    }
}

static const char *target_text(bench *b, const bench_row *row)
{
    switch (row->target) {
    case BENCH_TIMES_FASTER:
        return bench_text(b, "%g times faster", row->bound);
    case BENCH_AT_LEAST:
        return bench_text(b, "at least %g", row->bound);
    case BENCH_AT_MOST:
        return bench_text(b, "at most %g", row->bound);
    case BENCH_WITHIN:
        if (row->slack > 0)
            return bench_text(b, "%g %% or %s", row->bound * 100,
                              quantity_format(row->slack, row->unit).text);
        return bench_text(b, "within %g %%", row->bound * 100);
    case BENCH_UNDER:
        return bench_text(b, "at most %s", quantity_format(row->bound, row->unit).text);
    default:
        return "";
    }
}

static const char *ratio_text(bench *b, double ratio)
{
    return bench_text(b, "%.*f", ratio < 100 ? 2 : 0, ratio);
}

static const char *quantity_cell(bench *b, double value, texsim_unit unit)
{
    return bench_text(b, "%s", quantity_format(value, unit).text);
}

/* The range is that of what is judged: the ratio, or else the figure. */
static void print_row(bench *b, const series *s)
{
    const bench_row *row = s->first;
    spread figure = spread_of(s, figure_of), ratio = spread_of(s, ratio_of);
    cells c = {b->group,
               row->what,
               quantity_cell(b, figure.median, row->unit),
               "",
               "",
               "",
               target_text(b, row),
               ""};
    if (row->against) {
        c.baseline = bench_text(b, "%s: %s", row->against,
                                quantity_cell(b, spread_of(s, baseline_of).median, row->unit));
        c.ratio = ratio_text(b, ratio.median);
    }
    if (row->against && row->target != BENCH_UNDER)
        c.range = bench_text(b, "%s to %s", ratio_text(b, ratio.least), ratio_text(b, ratio.most));
    else
        c.range = bench_text(b, "%s to %s", quantity_cell(b, figure.least, row->unit),
                             quantity_cell(b, figure.most, row->unit));
    bool met = meets_target(s);
    if (row->target != BENCH_REPORTED)
        c.verdict = met ? "met" : "MISSED";
    b->missed += !met;
    print_cells(c);
}

bool table_print_group(bench *b, texsim_error *error)
{
    if (b->samples.count % b->rounds != 0)
        return FAIL(error, TEXSIM_ERROR_INPUT, "the rounds did not report the same rows");
    size_t rows = b->samples.count / b->rounds;
    double *scratch = array_new(b->rounds, sizeof *scratch, error);
    if (!scratch)
        return false;
    for (size_t row = 0; row < rows; row++)
        print_row(b, &(series){&b->samples.items[row], rows, b->rounds, scratch});
    free(scratch);
    return true;
}
