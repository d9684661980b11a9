/* Cutting a row into its cells. */
#ifndef TABLE_CELLS_H
#define TABLE_CELLS_H

#include "table/lines.h"

/* As a separator: any run of spaces and tabs. */
#define SEPARATOR_BLANKS ' '

typedef struct table_cell {
    const char *text; /* ends in a NUL */
    size_t size;
} table_cell;

/* Starts zeroed, and is reused from row to row. Empty cells at the row's end are left out. */
typedef struct row_cells {
    ARRAY(table_cell) cells;
    buffer text; /* of cells that could not stay in their line */
} row_cells;

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* It looks like a space, and comes with text that is pasted from a page. */
#define NO_BREAK_SPACE "\xC2\xA0"
#define NO_BREAK_SPACE_SIZE (sizeof NO_BREAK_SPACE - 1)

static inline bool is_no_break_space(const char *text)
{
    return text[0] == NO_BREAK_SPACE[0] && text[1] == NO_BREAK_SPACE[1];
}

/* Takes the current line apart, and more lines if a quoted cell runs on into them. */
bool cells_read(row_cells *row, line_source *lines, char separator, texsim_error *error);

/* Leaves the line as it is. Quotes that do not pair up within it are taken as text. */
bool cells_of_line(row_cells *row, const char *line, char separator, texsim_error *error);

void cells_free(row_cells *row);

#endif
