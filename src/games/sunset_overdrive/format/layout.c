/* Reading layout.csv. */
#include "games/sunset_overdrive/format/layout.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "games/sunset_overdrive/format/asset.h"
#include "io/path.h"
#include "table/table.h"

#include <stdlib.h>

typedef enum column { PATH, SIZE, BUILT_TYPE, ARCHIVE, OFFSET, COLUMN_COUNT } column;

/* Only some of the game's headings are known, so a column without its own is taken by position. */
static const struct {
    const char *heading;
    size_t position;
} columns[COLUMN_COUNT] = {
    [PATH] = {"Asset Path", 0},        [SIZE] = {"File Size", 3},
    [BUILT_TYPE] = {"Built Type", 5},  [ARCHIVE] = {"Archive File", 11},
    [OFFSET] = {"Segment Offset", 12},
};

static const char *const extensions[] = {
    [SUNSET_ZONE] = ".zone",         [SUNSET_MODEL] = ".model",
    [SUNSET_MATERIAL] = ".material", [SUNSET_TEMPLATE] = ".materialgraph",
    [SUNSET_TEXTURE] = ".texture",
};

typedef struct parser {
    sunset_layout *layout;
    size_t positions[COLUMN_COUNT];
} parser;

static const char *cell(const parser *p, const table *t, column which)
{
    return table_cell_at(t, p->positions[which]);
}

static void take_headings(parser *p, const table *t)
{
    for (size_t position = 0; position < table_cell_count(t); position++)
        for (size_t c = 0; c < COLUMN_COUNT; c++)
            if (text_equal_folded(table_cell_at(t, position), columns[c].heading))
                p->positions[c] = position;
}

static bool refuse_cell(const parser *p, const table *t, column which, const char *expected,
                        texsim_error *error)
{
    return FAIL(error, TEXSIM_ERROR_INPUT,
                "column %zu (%s) holds \"%s\", not %s; this is not the layout that texsim knows",
                p->positions[which] + 1, columns[which].heading, cell(p, t, which), expected);
}

static bool read_bytes_cell(const parser *p, const table *t, column which, uint64_t *bytes,
                            texsim_error *error)
{
    int64_t value;
    if (!number_parse_integer(cell(p, t, which), &value) || value < 0)
        return refuse_cell(p, t, which, "a whole number of bytes", error);
    *bytes = (uint64_t)value;
    return true;
}

static bool read_archive(const parser *p, const table *t, uint32_t *index, texsim_error *error)
{
    sunset_layout *layout = p->layout;
    const char *name = cell(p, t, ARCHIVE);
    if (!name[0])
        return refuse_cell(p, t, ARCHIVE, "the name of an archive", error);
    *index = name_map_find(&layout->archive_indices, name);
    if (*index != TEXSIM_NONE)
        return true;
    *index = (uint32_t)layout->archives.count;
    name = arena_text(&layout->text, name, error);
    return name && ARRAY_PUSH(&layout->archives, name, error) &&
           name_map_add(&layout->archive_indices, name, *index, NULL, error);
}

static bool add_entry(const parser *p, const table *t, sunset_kind kind, texsim_error *error)
{
    sunset_layout *layout = p->layout;
    if (layout->entries.count == LIMIT_ENTRIES)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "the layout is past the limit of %d assets",
                    LIMIT_ENTRIES);
    char *path = arena_text(&layout->text, cell(p, t, PATH), error);
    if (!path)
        return false;
    sunset_entry entry = {path_use_slashes(path), kind, sunset_asset_id(path),
                          .line = table_line(t)};
    return read_bytes_cell(p, t, SIZE, &entry.size, error) &&
           read_archive(p, t, &entry.archive, error) &&
           read_bytes_cell(p, t, OFFSET, &entry.offset, error) &&
           ARRAY_PUSH(&layout->entries, entry, error);
}

static bool read_row(void *context, table *t, texsim_error *error)
{
    parser *p = context;
    size_t kind = 0;
    while (kind < COUNT_OF(extensions) &&
           !text_ends_with_folded(cell(p, t, PATH), extensions[kind]))
        kind++;
    if (kind == COUNT_OF(extensions)) {
        if (p->layout->entries.count == 0)
            take_headings(p, t);
        return true;
    }
    if (text_equal_folded(cell(p, t, BUILT_TYPE), "built"))
        return add_entry(p, t, (sunset_kind)kind, error);
    /* Of a zone or a model, only the built asset is wanted, whatever else it has. */
    if (kind != SUNSET_TEXTURE && cell(p, t, BUILT_TYPE)[0])
        return true;
    return text_equal_folded(cell(p, t, BUILT_TYPE), "stream")
               ? add_entry(p, t, SUNSET_HD_STREAM, error)
               : refuse_cell(p, t, BUILT_TYPE, "built or stream", error);
}

static uint64_t key_of(sunset_kind kind, uint32_t id)
{
    return (uint64_t)kind << 32 | id;
}

static int compare_entries(const void *first, const void *second)
{
    const sunset_entry *a = first, *b = second;
    if (key_of(a->kind, a->id) != key_of(b->kind, b->id))
        return key_of(a->kind, a->id) < key_of(b->kind, b->id) ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

bool sunset_layout_parse(byte_span text, const char *name, sunset_layout *layout,
                         texsim_error *error)
{
    static const table_format format = {.headerless = true, .row = read_row};
    parser p = {.layout = layout};
    for (size_t c = 0; c < COLUMN_COUNT; c++)
        p.positions[c] = columns[c].position;
    if (!table_parse(text, name, &format, &p, error))
        return false;
    if (layout->entries.count == 0)
        return FAIL_IN(
            error, TEXSIM_ERROR_INPUT, name, 0,
            "no row is that of a built zone, model, material or texture; this is not the "
            "layout that texsim knows");
    array_sort(layout->entries.items, layout->entries.count, sizeof(sunset_entry), compare_entries);
    return true;
}

void sunset_layout_free(sunset_layout *layout)
{
    free(layout->entries.items);
    free(layout->archives.items);
    name_map_free(&layout->archive_indices);
    arena_free(&layout->text);
}

/* The first entry whose key is not below `key`. */
static size_t lower_bound(const sunset_layout *layout, uint64_t key)
{
    size_t low = 0, high = layout->entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const sunset_entry *entry = &layout->entries.items[middle];
        if (key_of(entry->kind, entry->id) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t sunset_layout_find(const sunset_layout *layout, sunset_kind kind, const char *path,
                          size_t *count)
{
    uint64_t key = key_of(kind, sunset_asset_id(path));
    size_t first = lower_bound(layout, key);
    *count = lower_bound(layout, key + 1) - first;
    return first;
}
