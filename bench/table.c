/* Judges each row against its target, and prints it. */
#include "table.h"

#include "base/number.h"
#include "io/file.h"
#include "report/quantity.h"

#include <math.h>
#include <stdio.h>

static void print_cells(const char *group, const char *what, const char *figure,
                        const char *baseline, const char *ratio, const char *target,
                        const char *verdict)
{
    printf("| %-10s | %-44s | %-11s | %-42s | %-6s | %-18s | %-7s |\n", group, what, figure,
           baseline, ratio, target, verdict);
    fflush(stdout);
}

void table_print_heading(void)
{
    print_cells("Group", "What", "Figure", "Baseline", "Ratio", "Target", "Result");
    print_cells("---", "---", "---", "---", "---", "---", "---");
}

const char *bench_shared(bench *b, const char *name)
{
    const char *path = bench_text(b, "%s/%s", b->shared, name);
    if (file_examine(path).kind != FILE_ABSENT)
        return path;
    print_cells(b->group, bench_text(b, "needs %s under --shared", name), "", "", "", "",
                "skipped");
    return NULL;
}

static double ratio_of(const bench_row *row)
{
    if (row->figure == row->baseline)
        return 1;
    return row->target == BENCH_TIMES_FASTER ? row->baseline / row->figure
                                             : row->figure / row->baseline;
}

static bool meets_target(const bench_row *row)
{
    switch (row->target) {
    case BENCH_TIMES_FASTER:
    case BENCH_AT_LEAST:
        return ratio_of(row) >= row->bound;
    case BENCH_AT_MOST:
        return ratio_of(row) <= row->bound;
    case BENCH_WITHIN:
        return fabs(ratio_of(row) - 1) <= row->bound ||
               fabs(row->figure - row->baseline) <= row->slack;
    case BENCH_UNDER:
        return row->figure <= row->bound;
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

void bench_report(bench *b, bench_row row)
{
    const char *baseline = "", *ratio = "", *verdict = "";
    if (row.against) {
        baseline =
            bench_text(b, "%s: %s", row.against, quantity_format(row.baseline, row.unit).text);
        ratio = bench_text(b, "%.*f", ratio_of(&row) < 100 ? 2 : 0, ratio_of(&row));
    }
    if (row.target != BENCH_REPORTED)
        verdict = meets_target(&row) ? "met" : "MISSED";
    b->missed += !meets_target(&row);
    print_cells(b->group, row.what, quantity_format(row.figure, row.unit).text, baseline, ratio,
                target_text(b, &row), verdict);
}
