/* Facts as text for people: values as lines, objects as groups, arrays of objects as tables. */
#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "commands/inspect/inspection.h"
#include "report/columns.h"

#include <string.h>

enum { INDENT = 2, LABEL_WIDTH = 18, COLUMN_GAP = 2, MAX_COLUMNS = 16, WIDEST_COLUMN = 100 };

static void append_spaces(buffer *text, size_t count)
{
    buffer_printf(text, "%*s", (int)count, "");
}

static void pad_since(buffer *text, size_t start, size_t width)
{
    cell_pad(text, start, width);
    append_spaces(text, COLUMN_GAP);
}

static bool is_size(const char *key)
{
    return text_ends_with_folded(key, "bytes");
}

/* A size shows its own unit: "stored_bytes" is "stored size". */
static void append_label(buffer *text, const char *key)
{
    size_t length = strlen(key) - (is_size(key) ? strlen("bytes") : 0);
    for (size_t i = 0; i < length; i++)
        buffer_u8(text, key[i] == '_' ? ' ' : (uint8_t)key[i]);
    buffer_text(text, is_size(key) ? "size" : "");
}

static void append_value(buffer *text, const char *key, const json_t *value)
{
    if (json_is_string(value)) {
        buffer_escaped(text, json_string_value(value));
    } else if (json_is_number(value)) {
        double number = json_number_value(value);
        buffer_text(text, is_size(key) ? number_format_bytes(number).text
                                       : number_format_rounded(number, 6).text);
    } else if (json_is_boolean(value)) {
        buffer_text(text, json_is_true(value) ? "yes" : "no");
    } else if (json_array_size(value) > 0) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            buffer_text(text, i > 0 ? ", " : "");
            append_value(text, key, json_array_get(value, i));
        }
    } else {
        buffer_text(text, "-");
    }
}

typedef struct columns {
    const char *keys[MAX_COLUMNS];
    size_t widths[MAX_COLUMNS];
    size_t count;
} columns;

/* A NULL row is the heading. */
static void append_cell(buffer *text, const char *key, const json_t *row)
{
    if (row)
        append_value(text, key, json_object_get(row, key));
    else
        append_label(text, key);
}

/* Uses the end of `text` as scratch. */
static size_t column_width(buffer *text, const char *key, const json_t *rows)
{
    size_t start = text->size, width = 0;
    for (size_t i = 0; i <= json_array_size(rows); i++) { /* past the last row is the heading */
        append_cell(text, key, json_array_get(rows, i));
        width = MAX(width, cell_width(text, start));
        text->size = start;
    }
    return MIN(width, WIDEST_COLUMN);
}

static void append_row(buffer *text, const columns *table, const json_t *row, size_t indent)
{
    append_spaces(text, indent);
    for (size_t i = 0; i < table->count; i++) {
        size_t start = text->size;
        append_cell(text, table->keys[i], row);
        if (i + 1 < table->count)
            pad_since(text, start, table->widths[i]);
    }
    buffer_text(text, "\n");
}

static void append_table(buffer *text, const json_t *rows, size_t indent)
{
    columns table = {0};
    json_t *first = json_array_get(rows, 0);
    for (void *member = json_object_iter(first); member && table.count < MAX_COLUMNS;
         member = json_object_iter_next(first, member), table.count++) {
        table.keys[table.count] = json_object_iter_key(member);
        table.widths[table.count] = column_width(text, table.keys[table.count], rows);
    }
    append_row(text, &table, NULL, indent);
    for (size_t i = 0; i < json_array_size(rows); i++)
        append_row(text, &table, json_array_get(rows, i), indent);
}

static void append_group(buffer *text, json_t *group, size_t indent)
{
    for (void *member = json_object_iter(group); member;
         member = json_object_iter_next(group, member)) {
        const char *key = json_object_iter_key(member);
        json_t *value = json_object_iter_value(member);
        bool is_table = json_is_object(json_array_get(value, 0));
        buffer_text(text, is_table ? "\n" : "");
        size_t start = text->size;
        append_spaces(text, indent);
        append_label(text, key);
        if (is_table) {
            buffer_printf(text, " (%s)\n", number_format_count(json_array_size(value)).text);
            append_table(text, value, indent + INDENT);
        } else if (json_is_object(value)) {
            buffer_text(text, "\n");
            append_group(text, value, indent + INDENT);
        } else {
            pad_since(text, start, LABEL_WIDTH);
            append_value(text, key, value);
            buffer_text(text, "\n");
        }
    }
}

char *inspect_facts_text(json_t *facts, texsim_error *error)
{
    buffer text = {0};
    append_group(&text, facts, 0);
    return buffer_take_text(&text, error);
}
