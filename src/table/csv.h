/* The CSV writer. It appends to a buffer, so a failed allocation shows at buffer_check or
 * csv_flush. Each cell is appended with a comma after it, which csv_end_row turns into the line's
 * end. */
#ifndef TABLE_CSV_H
#define TABLE_CSV_H

#include "base/bytes.h"
#include "io/output.h"

/* A whole row of our own column names: "time,x,y,z". */
void csv_header(buffer *out, const char *names);

/* A user's text; NULL is empty. Text that a spreadsheet would run as a formula, or a reader skip as
 * a comment, gets an apostrophe before it, which the table reader takes off again. */
void csv_text(buffer *out, const char *text);
void csv_empty(buffer *out);
void csv_count(buffer *out, uint64_t value);
void csv_integer(buffer *out, int64_t value);
/* Reads back as the same double. Both leave the cell empty if the value is not finite. */
void csv_number(buffer *out, double value);
void csv_rounded(buffer *out, double value, int decimals);
void csv_end_row(buffer *out);

/* For a long table, between rows: moves the buffer into the file once it is worth a write. */
bool csv_spill(buffer *out, output_file *file, texsim_error *error);
/* Moves all of it. The caller still frees the buffer. */
bool csv_flush(buffer *out, output_file *file, texsim_error *error);

/* Whether csv_text puts an apostrophe before this text. */
bool csv_needs_guard(const char *text);

#endif
