/* The table, in Markdown, printed a group at a time. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "bench.h"

void table_print_heading(void);

/* Prints the medians of `samples`, and counts the targets that they miss. */
bool table_print_group(bench *b, texsim_error *error);

#endif
