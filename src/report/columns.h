/* Columns of text for a terminal, whose widths are in characters. */
#ifndef REPORT_COLUMNS_H
#define REPORT_COLUMNS_H

#include "base/bytes.h"

/* A cell is what was appended after `start`. */
size_t cell_width(const buffer *out, size_t start);
void cell_pad(buffer *out, size_t start, size_t width);

/* Begins an indented row with a user's name. One that is too wide gets a line to itself, so that it
 * is whole and the cells after it stay in their columns. */
void row_begin(buffer *out, const char *name, size_t width);

#endif
