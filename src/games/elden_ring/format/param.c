/* Telling a param's form, and laying its rows over others. */
#include "games/elden_ring/format/param.h"

#include "base/reader.h"
#include "base/text.h"
#include "games/elden_ring/format/param_schema.h"
#include "io/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *param_table_name(param_table which)
{
    return param_schema_of(which)->name;
}

param_table param_table_of_file(const char *path)
{
    const char *name = path_name(path);
    for (param_table which = 0; which < PARAM_TABLE_COUNT; which++) {
        const char *stem = param_table_name(which);
        /* A copy is "NAME (1).csv", but NAME_ps4 is another table. */
        if (text_starts_with_folded(name, stem) && strchr(". (", name[strlen(stem)]))
            return which;
    }
    return PARAM_TABLE_COUNT;
}

byte_span param_text_start(byte_span file)
{
    size_t start = text_mark_size(file);
    while (start < file.size && file.data[start] <= ' ')
        start++;
    reader r = reader_over(file);
    reader_seek(&r, start);
    return reader_take(&r, reader_remaining(&r));
}

static bool read_any_form(const param_schema *schema, byte_span file, param_rows *rows,
                          texsim_error *error)
{
    if (param_is_binary(file))
        return param_read_binary(schema, file, rows, error);
    if (span_starts_with(param_text_start(file), "<", 1))
        return param_read_xml(schema, file, rows, error);
    return param_read_csv(schema, file, rows, error);
}

static int compare_rows(const void *left, const void *right)
{
    const param_row *a = left, *b = right;
    if (a->id != b->id)
        return a->id < b->id ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static size_t first_at_or_after(const param_rows *rows, int64_t id)
{
    size_t low = 0, high = rows->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (rows->items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const param_row *param_find(const param_rows *rows, int64_t id)
{
    size_t at = first_at_or_after(rows, id);
    return at < rows->count && rows->items[at].id == id ? &rows->items[at] : NULL;
}

static void overlay_fields(param_row *row, const param_row *top)
{
    for (size_t i = 0; i < PARAM_MOST_FIELDS; i++)
        if (!isnan(top->values[i]))
            row->values[i] = top->values[i];
}

static bool overlay_rows(param_rows *rows, param_rows *top, texsim_error *error)
{
    if (!ARRAY_RESERVE(rows, rows->count + top->count, error))
        return false;
    array_sort(top->items, top->count, sizeof *top->items, compare_rows);
    const param_rows earlier = *rows;
    for (size_t i = 0; i < top->count; i++) {
        const param_row *row = &top->items[i];
        if (i > 0 && row->id == top->items[i - 1].id)
            continue;
        if (param_find(&earlier, row->id))
            overlay_fields(&rows->items[first_at_or_after(&earlier, row->id)], row);
        else
            rows->items[rows->count++] = *row;
    }
    if (earlier.count > 0)
        array_sort(rows->items, rows->count, sizeof *rows->items, compare_rows);
    return true;
}

bool param_overlay(param_table which, byte_span file, param_rows *rows, texsim_error *error)
{
    param_rows top = {0};
    bool ok =
        read_any_form(param_schema_of(which), file, &top, error) && overlay_rows(rows, &top, error);
    free(top.items);
    return ok;
}
