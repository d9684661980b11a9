/* The table, in Markdown, printed a row at a time. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "bench.h"

void table_print_heading(void);

#endif
