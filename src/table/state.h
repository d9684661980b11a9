/* What the parts of the table reader share. */
#ifndef TABLE_STATE_H
#define TABLE_STATE_H

#include "table/cells.h"
#include "table/table.h"

#define NO_POSITION SIZE_MAX

/* A number such as 1,234, whose mark may be a decimal one or may group thousands. */
typedef struct doubtful_number {
    char text[sizeof "-123,456"]; /* empty until one is met */
    char mark;
    size_t column;
    uint64_t line;
} doubtful_number;

struct table {
    const table_format *format;
    line_source lines;
    char separator;

    size_t *positions; /* by column: its place in a row, or NO_POSITION */
    size_t width;      /* of the header, in cells */
    size_t spill_from; /* the place of the column that holds separators, or NO_POSITION */

    row_cells row;
    uint64_t line;
    bool doubted_comment; /* has warned of one that may be a row */

    char decimal_mark; /* 0 until a number settles it */
    uint64_t decimal_mark_line;
    doubtful_number doubt;
};

/* Reads up to the header and maps its columns, leaving the line after it current. */
bool table_find_header(table *t, texsim_error *error);
/* Whether the row says again what the header did, as where two files were joined. */
bool table_repeats_header(const table *t);

/* The text after the `#`, if the line is a comment; else NULL. */
const char *table_comment(const char *line);

/* After the last row: fails if a doubtful number was never settled. */
bool table_settle_numbers(const table *t, texsim_error *error);

#endif
