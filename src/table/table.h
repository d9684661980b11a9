/* The table reader: delimited text as people, spreadsheets and tools save it, one row at a time.
 *
 * It takes UTF-8 or marked UTF-16, any line ending, blank rows, `#` comments, titles above the
 * header, spaces round cells, quotes, and commas, semicolons or tabs with either decimal mark.
 * Where a number can be read two ways, it fails and says so. */
#ifndef TABLE_TABLE_H
#define TABLE_TABLE_H

#include "base/bytes.h"
#include "texsim/monitor.h"

typedef struct table table;

typedef struct table_column {
    const char *name;    /* matches in any letter case, and with spaces for underscores */
    const char *aliases; /* other names, as "a|b"; may be NULL */
    bool required;       /* in the header; whether a cell may be empty is up to its getter */
    bool is_name;        /* could start with #, so a row skipped as a comment is worth a warning */
    /* For tools that never quote: a row with more cells than the header has separators in this
     * column's text, so the columns after it are counted from the right. */
    bool holds_separators;
} table_column;

/* Everywhere below, `column` is an index into `columns`. */
typedef struct table_format {
    const table_column *columns;
    size_t column_count;
    bool headerless;  /* cells come in the order of `columns`, and a row may have any number */
    bool spaces;      /* runs of spaces may be the separator */
    bool never_empty; /* with `spaces`: no cell is empty, so a run of tabs is one separator too */
    bool ragged;      /* cells past the header's last are ignored, and so are stray quotes */
    /* Another tool's table, with many columns of no use here. Only one that nearly spells an absent
     * column gets a warning. */
    bool is_export;
    char separator; /* 0: found from the header, or from the first row if there is none */
    const char *other_columns; /* optional: known to be of no use here, as "a|b" */
    const char *header_advice; /* optional: ends the message about a wrong or missing header */
    /* Optional: called once the header is found, to check which columns it has. */
    bool (*header)(void *context, table *t, texsim_error *error);
    /* A failure that names no file is given the table's file and line. */
    bool (*row)(void *context, table *t, texsim_error *error);
} table_format;

typedef struct table_source {
    const char *path;
    const byte_span *text;         /* if NULL the file is streamed, and may be a pipe */
    const texsim_monitor *monitor; /* gets progress and warnings; may be NULL */
} table_source;

bool table_read_source(const table_source *source, const table_format *format, void *context,
                       texsim_error *error);

/* The same, for a file and for text that `name` stands for in messages. */
bool table_read(const char *path, const table_format *format, void *context,
                const texsim_monitor *monitor, texsim_error *error);
bool table_parse(byte_span text, const char *name, const table_format *format, void *context,
                 texsim_error *error);

/* The rest is for the two callbacks. Text lasts until the callback returns. */

/* Whether the header has the column. */
bool table_has(const table *t, size_t column);
/* Where the row starts, from 1. */
uint64_t table_line(const table *t);
/* Up to the row's last cell that is not empty. */
size_t table_cell_count(const table *t);
/* By position in the row, whatever the header says; "" past the last. */
const char *table_cell_at(const table *t, size_t position);

/* "" if the cell is empty or the column absent. */
const char *table_text(const table *t, size_t column);
bool table_is_empty(const table *t, size_t column);

/* These refuse an empty cell. Numbers are finite. */
bool table_name(const table *t, size_t column, const char **name, texsim_error *error);
bool table_number(table *t, size_t column, double *value, texsim_error *error);
bool table_integer(table *t, size_t column, int64_t *value, texsim_error *error);

/* These leave the value alone if the cell is empty. */
bool table_optional_number(table *t, size_t column, double *value, texsim_error *error);
/* A whole number from 0 to `limit`. */
bool table_optional_count(table *t, size_t column, uint64_t limit, uint64_t *value,
                          texsim_error *error);
/* The position of the cell among `choices`, "a|b|c", in any letter case. */
bool table_optional_choice(const table *t, size_t column, const char *choices, int *choice,
                           texsim_error *error);

/* False, with the error `file:line: <column> "<cell>" <the formatted text>`. */
#define TABLE_FAIL(t, column, error, ...) (table_blame(t, column, error, __VA_ARGS__), false)
void table_blame(const table *t, size_t column, texsim_error *error, const char *format, ...)
    TEXSIM_PRINTF(4, 5);

#endif
