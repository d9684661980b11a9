/* Cutting text into lines, and lines into cells.
 *
 * libcsv reads rows with quoted cells. The others, nearly all, have nothing to parse and are cut in
 * place, which is several times faster. A property test checks that both ways give the same cells.
 */
#include "base/error.h"
#include "base/monitor.h"
#include "base/number.h"
#include "base/text.h"
#include "table/csv.h"
#include "table/internal.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#define READ_BYTES (64 * KIB)

static bool read_more(line_source *lines, uint8_t *into, size_t size, size_t *got,
                      texsim_error *error)
{
    if (lines->file)
        return monitor_progress(lines->monitor, "reading a table", lines->bytes_read,
                                MAX(lines->bytes_read, lines->file->info.size), error) &&
               file_read_into(lines->file, FILE_NEXT, into, size, got, error);
    *got = MIN(size, lines->unread.size);
    if (*got) {
        memcpy(into, lines->unread.data, *got);
        lines->unread = (byte_span){lines->unread.data + *got, lines->unread.size - *got};
    }
    return true;
}

/* Moves the unfinished line to the front of the window, and reads on after it. */
static bool refill(line_source *lines, texsim_error *error)
{
    buffer *window = &lines->window;
    size_t kept = window->size - lines->position;
    size_t wanted = lines->file ? READ_BYTES : MIN(READ_BYTES, lines->unread.size + 1);
    size_t got;
    if (window->data)
        memmove(window->data, window->data + lines->position, kept);
    if (!buffer_resize(window, kept + wanted + 1, error) ||
        !read_more(lines, window->data + kept, wanted, &got, error))
        return false;
    window->size = kept + got;
    window->data[window->size] = 0;
    lines->position = 0;
    lines->bytes_read += got;
    lines->exhausted = got < wanted;
    return true;
}

/* UTF-16 text is read whole and converted, and its lines then come from memory. */
static bool start_reading(line_source *lines, texsim_error *error)
{
    byte_span text = lines->unread;
    if (lines->file) {
        if (!refill(lines, error))
            return false;
        if (!text_is_utf16(buffer_span(&lines->window)))
            return true;
        if (!file_read_rest(lines->file, LIMIT_TEXT_BYTES, &lines->window, error))
            return false;
        text = buffer_span(&lines->window);
    }
    if (!text_as_utf8(&text, &lines->decoded, error))
        return false;
    buffer_free(&lines->window);
    lines->file = NULL;
    lines->unread = text;
    return refill(lines, error);
}

/* Leaves the size of the next line in `lines->size`, with all of its ending in the window. */
static bool find_end(line_source *lines, texsim_error *error)
{
    if (!lines->window.data && !start_reading(lines, error))
        return false;
    for (;;) {
        lines->size = strcspn((char *)lines->window.data + lines->position, "\r\n");
        if (lines->size > LIMIT_ROW_BYTES)
            return FAIL_IN(error, TEXSIM_ERROR_LIMIT, lines->name, lines->number + 1,
                           "the line is past the limit of %s; check that this is a table",
                           number_format_bytes(LIMIT_ROW_BYTES).text);
        if (lines->exhausted || lines->position + lines->size + 1 < lines->window.size)
            return true;
        if (!refill(lines, error))
            return false;
    }
}

static const char *ending_at(const char *end)
{
    if (end[0] == '\r')
        return end[1] == '\n' ? "\r\n" : "\r";
    return end[0] ? "\n" : "";
}

bool lines_next(line_source *lines, texsim_error *error)
{
    lines->text = NULL;
    if (!find_end(lines, error))
        return false;
    if (lines->position == lines->window.size)
        return true;
    char *text = (char *)lines->window.data + lines->position;
    lines->number++;
    lines->ending = ending_at(text + lines->size);
    lines->position += lines->size + strlen(lines->ending);
    if (!*lines->ending && lines->position < lines->window.size)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, lines->name, lines->number,
                       "the file has zero bytes in it, as workbooks do, and UTF-16 text without a "
                       "byte-order mark; save it as CSV in UTF-8");
    text[lines->size] = 0;
    /* Not only on the first line: files get joined end to end. */
    size_t mark = text_mark_size((byte_span){(uint8_t *)text, lines->size});
    lines->text = text + mark;
    lines->size -= mark;
    return true;
}

void lines_free(line_source *lines)
{
    buffer_free(&lines->window);
    buffer_free(&lines->decoded);
}

static bool add_cell(row_cells *row, const char *text, size_t size, texsim_error *error)
{
    if (size > LIMIT_CELL_BYTES)
        return FAIL(error, TEXSIM_ERROR_LIMIT,
                    "a cell is past the limit of %s; check that its quotes are closed",
                    number_format_bytes(LIMIT_CELL_BYTES).text);
    size_t guard = text[0] == '\'' && csv_needs_guard(text);
    return ARRAY_PUSH(&row->cells, ((table_cell){text + guard, size - guard}), error);
}

static void drop_empty_end(row_cells *row)
{
    while (row->cells.count && !row->cells.items[row->cells.count - 1].size)
        row->cells.count--;
}

static bool cut_in_place(row_cells *row, char *line, size_t size, char separator,
                         texsim_error *error)
{
    char *line_end = line + size;
    row->cells.count = 0;
    for (char *start = line; start < line_end;) {
        char *end = memchr(start, separator, (size_t)(line_end - start));
        if (!end)
            end = line_end;
        char *next = end + 1;
        while (start < end && is_blank(*start))
            start++;
        while (start < end && is_blank(end[-1]))
            end--;
        *end = 0;
        if (!add_cell(row, start, (size_t)(end - start), error))
            return false;
        start = next;
    }
    drop_empty_end(row);
    return true;
}

/* Leaves one space between words and none round them, and returns the new size. */
static size_t squeeze_blanks(char *line)
{
    size_t size = 0;
    for (const char *c = line; *c; c++) {
        if (!is_blank(*c))
            line[size++] = *c;
        else if (size && c[1] && !is_blank(c[1]))
            line[size++] = SEPARATOR_BLANKS;
    }
    line[size] = 0;
    return size;
}

static bool cut_unquoted(row_cells *row, char *line, size_t size, char separator,
                         texsim_error *error)
{
    if (separator == SEPARATOR_BLANKS)
        size = squeeze_blanks(line);
    return cut_in_place(row, line, size, separator, error);
}

/* A quote that does not open a cell, as in `5" pipe`, is only text. */
static bool has_quoted_cell(const char *line, char separator)
{
    if (separator == SEPARATOR_BLANKS)
        return false;
    for (const char *quote = strchr(line, '"'); quote; quote = strchr(quote + 1, '"')) {
        const char *start = quote;
        while (start > line && start[-1] != separator && is_blank(start[-1]))
            start--;
        if (start == line || start[-1] == separator)
            return true;
    }
    return false;
}

typedef struct quoted_row {
    struct csv_parser parser;
    buffer *text; /* the cells, each with its NUL */
    bool ended;
} quoted_row;

static void on_cell(void *text, size_t size, void *context)
{
    quoted_row *quoted = context;
    buffer_append(quoted->text, text, size);
    buffer_u8(quoted->text, 0);
}

static void on_row_end(int ending, void *context)
{
    (void)ending;
    ((quoted_row *)context)->ended = true;
}

static void quoted_begin(quoted_row *quoted, row_cells *row, char separator)
{
    *quoted = (quoted_row){.text = &row->text};
    row->text.size = 0;
    csv_init(&quoted->parser, CSV_STRICT);
    csv_set_delim(&quoted->parser, (unsigned char)separator);
}

static bool quoted_feed(quoted_row *quoted, const char *text, texsim_error *error)
{
    size_t size = strlen(text);
    if (csv_parse(&quoted->parser, text, size, on_cell, on_row_end, quoted) == size)
        return true;
    if (csv_error(&quoted->parser) != CSV_EPARSE)
        return FAIL_MEMORY(error);
    return FAIL(error, TEXSIM_ERROR_INPUT,
                "a quote is out of place; put the whole cell in quotes, and double each quote "
                "inside it");
}

static bool quoted_feed_line(quoted_row *quoted, const char *line, const char *ending,
                             texsim_error *error)
{
    return quoted_feed(quoted, line, error) && quoted_feed(quoted, *ending ? ending : "\n", error);
}

static bool quoted_collect(row_cells *row, texsim_error *error)
{
    if (!buffer_check(&row->text, error))
        return false;
    row->cells.count = 0;
    for (size_t at = 0; at < row->text.size;) {
        const char *text = (char *)row->text.data + at;
        size_t size = strlen(text);
        if (!add_cell(row, text, size, error))
            return false;
        at += size + 1;
    }
    drop_empty_end(row);
    return true;
}

static bool quoted_feed_row(quoted_row *quoted, line_source *lines, texsim_error *error)
{
    for (size_t size = 0; lines->text && size <= LIMIT_ROW_BYTES;) {
        size += lines->size + 1;
        if (!quoted_feed_line(quoted, lines->text, lines->ending, error))
            return false;
        if (quoted->ended)
            return true;
        if (!lines_next(lines, error))
            return false;
    }
    return FAIL(error, TEXSIM_ERROR_INPUT, "a quote opens and is never closed; close or remove it");
}

bool cells_read(row_cells *row, line_source *lines, char separator, texsim_error *error)
{
    if (!has_quoted_cell(lines->text, separator))
        return cut_unquoted(row, lines->text, lines->size, separator, error);
    quoted_row quoted;
    quoted_begin(&quoted, row, separator);
    bool ok = quoted_feed_row(&quoted, lines, error) && quoted_collect(row, error);
    csv_free(&quoted.parser);
    return ok;
}

bool cells_of_line(row_cells *row, const char *line, char separator, texsim_error *error)
{
    if (has_quoted_cell(line, separator)) {
        quoted_row quoted;
        texsim_error misquoted;
        quoted_begin(&quoted, row, separator);
        bool fed = quoted_feed_line(&quoted, line, "", &misquoted);
        csv_free(&quoted.parser);
        if (!fed && misquoted.code == TEXSIM_ERROR_MEMORY)
            return FAIL_MEMORY(error);
        if (quoted.ended)
            return quoted_collect(row, error);
    }
    size_t size = strlen(line);
    row->text.size = 0;
    buffer_append(&row->text, line, size + 1);
    return buffer_check(&row->text, error) &&
           cut_unquoted(row, (char *)row->text.data, size, separator, error);
}

void cells_free(row_cells *row)
{
    free(row->cells.items);
    buffer_free(&row->text);
}
