/* What the parts of the table reader share: split.c cuts the text into lines and cells, header.c
 * finds the header, values.c converts cells, and table.c drives them. */
#ifndef TABLE_INTERNAL_H
#define TABLE_INTERNAL_H

#include "base/limits.h"
#include "io/file.h"
#include "table/table.h"

#define LIMIT_ROW_BYTES (1 * MIB)

/* The lines of a file or of bytes in memory, whichever way they end. Start it with `name` and
 * either `file` or `unread`. */
typedef struct line_source {
    const char *name;
    file_input *file;
    byte_span unread;
    const texsim_monitor *monitor;

    /* The current line, which the caller may write on. It ends in a NUL; NULL after the last. */
    char *text;
    size_t size;
    const char *ending; /* what the NUL replaced */
    uint64_t number;

    buffer decoded; /* the whole of a UTF-16 text, as UTF-8 */
    buffer window;  /* has a NUL after its last byte */
    size_t position;
    uint64_t bytes_read;
    bool exhausted;
} line_source;

bool lines_next(line_source *lines, texsim_error *error);
void lines_free(line_source *lines);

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

#define NO_POSITION SIZE_MAX

/* A number such as 1,234, whose mark may be a decimal one or may group thousands. */
typedef struct ambiguous_number {
    char text[sizeof "-123,456"]; /* empty until one is met */
    char mark;
    size_t column;
    uint64_t line;
} ambiguous_number;

struct table {
    const table_format *format;
    line_source lines;
    char separator;

    size_t *positions;        /* by column: its place in a row, or NO_POSITION */
    size_t width;             /* of the header, in cells */
    size_t unquoted_position; /* the place of the column that holds separators, or NO_POSITION */

    row_cells row;
    uint64_t line;
    bool warned_of_comment; /* one that may be a row */

    char decimal_mark; /* 0 until a number settles it */
    uint64_t decimal_mark_line;
    ambiguous_number ambiguous;
};

/* Reads up to the header and maps its columns, leaving the line after it current. */
bool table_find_header(table *t, texsim_error *error);
/* Whether the row says again what the header did, as where two files were joined. */
bool table_repeats_header(const table *t);

/* The text after the `#`, if the line is a comment; else NULL. */
const char *table_comment(const char *line);

/* After the last row: fails if an ambiguous number was never settled. */
bool table_settle_numbers(const table *t, texsim_error *error);

#endif
