/* Reading a table from its first line to its last. */
#include "base/error.h"
#include "base/monitor.h"
#include "base/number.h"
#include "table/internal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FEWEST_OVERFLOW_HASHES 3

/* "#DIV/0!", "#NAME?" or "#N/A", in any language, as the first of several cells. */
static bool is_spreadsheet_error(const char *line)
{
    const char *end = line + 1 + strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0/");
    if (end > line + 1 && (*end == '!' || *end == '?'))
        end++;
    else if (end != line + strlen("#N/A") || line[2] != '/')
        return false;
    return *end && strchr(",;\t", *end);
}

const char *table_comment(const char *line)
{
    while (is_blank(*line))
        line++;
    return *line == '#' && !is_spreadsheet_error(line) ? line + 1 : NULL;
}

/* A spreadsheet saves a comment with a separator in it as one quoted cell. */
static bool is_quoted_comment(const char *line)
{
    return line[0] == '"' && line[1] == '#';
}

static bool is_number(const char *word, size_t size)
{
    double number;
    return number_parse_sized(word, size, '.', &number) ||
           number_parse_sized(word, size, ',', &number);
}

/* Whether a line's tabs only line its words up: blanks also part numbers within a cell, or a cell
 * that must have a value would be empty. */
static bool tabs_are_padding(const table_format *format, const char *line)
{
    if (format->never_empty)
        return true;
    for (size_t column = 0; *line; column++) {
        line += strspn(line, " ");
        size_t word = strcspn(line, " \t"), cell = strcspn(line, "\t");
        const char *next = line + word + strspn(line + word, " ");
        if (cell == 0 && column < format->column_count && format->columns[column].required)
            return true;
        if (next < line + cell && is_number(line, word) && number_starts(next))
            return true;
        line += cell + (line[cell] != 0);
    }
    return false;
}

/* Whether the line has a comma that is not a number's decimal mark. */
static bool has_parting_comma(const char *line)
{
    while (*(line += strspn(line, " \t"))) {
        size_t word = strcspn(line, " \t");
        if (memchr(line, ',', word) && !is_number(line, word))
            return true;
        line += word;
    }
    return false;
}

/* A comma beside a blank separates; one between digits may be a decimal mark. */
static char guess_separator(const table_format *format, const char *line)
{
    const char *start = line + strspn(line, " \t"), *gap = start + strcspn(start, " \t");
    bool may_be_blanks = format->spaces && gap[strspn(gap, " \t")] && !strchr(line, '"');
    if (strchr(line, ';'))
        return ';';
    if (strstr(line, ", ") || strstr(line, " ,"))
        return ',';
    if (!may_be_blanks)
        return strchr(start, '\t') ? '\t' : ',';
    if (strchr(start, '\t'))
        return tabs_are_padding(format, line) ? SEPARATOR_BLANKS : '\t';
    return has_parting_comma(line) ? ',' : SEPARATOR_BLANKS;
}

/* Without a header, the first row of numbers settles the separator: a title says nothing of it. */
static char separator_for(table *t, const char *line)
{
    if (t->separator)
        return t->separator;
    char guess = guess_separator(t->format, line);
    if (number_starts(line))
        t->separator = guess;
    return guess;
}

static bool check_width(const table *t, texsim_error *error)
{
    size_t count = t->row.cells.count;
    if (count <= t->width || t->format->headerless || t->format->ragged ||
        t->unquoted_position != NO_POSITION)
        return true;
    return FAIL(error, TEXSIM_ERROR_INPUT, "the row has %zu cells but the header has %zu; %s",
                count, t->width,
                t->separator == ','
                    ? "quote any cell with a comma in it, and write decimals with a point"
                    : "quote any cell with a separator in it, or name the column");
}

static bool starts_with_name(const table *t)
{
    for (size_t i = 0; i < t->format->column_count; i++)
        if (t->positions[i] == 0)
            return t->format->columns[i].is_name;
    return false;
}

/* "#1,rock,..." is a row that was commented out, or one whose name starts with #. */
static void warn_if_row(table *t, const char *comment)
{
    if (t->warned_of_comment || is_blank(*comment) || !starts_with_name(t))
        return;
    size_t cells = 1;
    for (const char *c = comment; *c; c++)
        cells += *c == t->separator;
    t->warned_of_comment = cells > 1 && cells == t->width;
    if (t->warned_of_comment)
        monitor_warn(t->lines.monitor,
                     "%s:%" PRIu64
                     ": this line is skipped as a comment, as is any like it; if it is "
                     "a row whose name starts with #, put an apostrophe before the name",
                     t->lines.name, t->lines.number);
}

/* A spreadsheet fills a cell with # where its number does not fit, and can save it so. The other
 * cells tell such a row from a comment that is ruled off with the same mark. */
static bool check_not_overflowed(table *t, texsim_error *error)
{
    const char *line = t->lines.text + strspn(t->lines.text, " \t");
    size_t hashes = strspn(line, "#");
    char separator = separator_for(t, line);
    if (hashes < FEWEST_OVERFLOW_HASHES || separator == SEPARATOR_BLANKS ||
        line[hashes] != separator)
        return true;
    t->line = t->lines.number;
    if (!cells_of_line(&t->row, line, separator, error))
        return false;
    bool is_row = t->row.cells.count == t->width && !strchr(line + hashes, '#');
    for (size_t i = 1; i < t->row.cells.count; i++)
        is_row = is_row || number_starts(t->row.cells.items[i].text);
    return !is_row || FAIL(error, TEXSIM_ERROR_INPUT,
                           "the first cell is \"%.20s\", which a spreadsheet writes where a column "
                           "is too narrow; widen the column and save again",
                           t->row.cells.items[0].text);
}

static bool read_row(table *t, void *context, texsim_error *error)
{
    const char *line = t->lines.text;
    const char *comment = table_comment(line);
    if (comment) {
        if (!check_not_overflowed(t, error))
            return false;
        warn_if_row(t, comment);
        return true;
    }
    bool may_be_comment = is_quoted_comment(line);
    char separator = separator_for(t, line);
    t->line = t->lines.number;
    bool never_quotes = t->format->ragged || t->unquoted_position != NO_POSITION;
    if (never_quotes ? !cells_of_line(&t->row, line, separator, error)
                     : !cells_read(&t->row, &t->lines, separator, error))
        return false;
    if (t->row.cells.count <= (may_be_comment ? 1 : 0) || table_repeats_header(t))
        return true;
    return check_width(t, error) && t->format->row(context, t, error);
}

static bool read_header(table *t, void *context, texsim_error *error)
{
    const table_format *format = t->format;
    if (format->headerless) {
        for (size_t i = 0; i < format->column_count; i++)
            t->positions[i] = i;
        return true;
    }
    return table_find_header(t, error) && (!format->header || format->header(context, t, error));
}

static bool read_rows(table *t, void *context, texsim_error *error)
{
    if (!lines_next(&t->lines, error) || !read_header(t, context, error))
        return false;
    while (t->lines.text) {
        /* Twice, for a blank line after each row. */
        if (t->lines.number > 2 * (uint64_t)LIMIT_ROWS)
            return FAIL(error, TEXSIM_ERROR_LIMIT, "the table is past the limit of %s rows",
                        number_format_count(LIMIT_ROWS).text);
        if (!read_row(t, context, error) || !lines_next(&t->lines, error))
            return false;
    }
    return table_settle_numbers(t, error);
}

static void locate(const table *t, texsim_error *error)
{
    if (error->file[0] || error->code == TEXSIM_ERROR_CANCELLED)
        return;
    error_name_file(error, t->lines.name);
    error->line = t->line;
}

static bool read_table(line_source lines, const table_format *format, void *context,
                       texsim_error *error)
{
    table t = {.format = format,
               .lines = lines,
               .separator = format->separator,
               .positions = array_new(format->column_count, sizeof *t.positions, error),
               .unquoted_position = NO_POSITION};
    bool ok = t.positions && read_rows(&t, context, error);
    if (!ok)
        locate(&t, error);
    free(t.positions);
    cells_free(&t.row);
    lines_free(&t.lines);
    return ok;
}

bool table_read_source(const table_source *source, const table_format *format, void *context,
                       texsim_error *error)
{
    line_source lines = {.name = source->path, .monitor = source->monitor};
    if (source->text) {
        lines.unread = *source->text;
        return read_table(lines, format, context, error);
    }
    file_input file;
    if (!file_open(&file, source->path, error))
        return false;
    lines.file = &file;
    bool ok = read_table(lines, format, context, error);
    file_close(&file);
    return ok;
}

bool table_read(const char *path, const table_format *format, void *context,
                const texsim_monitor *monitor, texsim_error *error)
{
    return table_read_source(&(table_source){path, NULL, monitor}, format, context, error);
}

bool table_parse(byte_span text, const char *name, const table_format *format, void *context,
                 texsim_error *error)
{
    return table_read_source(&(table_source){name, &text, NULL}, format, context, error);
}
