/* Params as Smithbox, DSMapStudio and Yapped export them. */
#include "games/elden_ring/format/param_schema.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "table/table.h"

#include <inttypes.h>
#include <string.h>

#define UNFURLED_TITLE "UNFURLED"
#define UNFURLED_VALUE_MARK "~#"

enum { COLUMN_ID, COLUMN_NAME, FIRST_FIELD_COLUMN };

typedef struct reading {
    const param_schema *schema;
    param_rows *rows;
    size_t unnamed_values; /* in a row, if the header has only display names that are not known */
    uint32_t lines_in_row; /* of the unfurled form: the name's and the values' */
} reading;

static param_row *last_row(const reading *csv)
{
    return &csv->rows->items[csv->rows->count - 1];
}

/* Whether so many values are all of a row's, with its padding or without. */
static bool is_whole_row(const param_schema *schema, size_t values)
{
    enum { FEWEST_OF_A_WIDE_TABLE = 40 };
    if (schema->value_count == 0)
        return schema->has_positions && values >= FEWEST_OF_A_WIDE_TABLE;
    return values == schema->value_count || values == schema->value_count + 1;
}

/* By position, counted from the right, since the name may hold separators. */
static bool read_by_position(reading *csv, const table *t, size_t first_value, texsim_error *error)
{
    const param_schema *schema = csv->schema;
    for (size_t i = 0; i < schema->field_count; i++) {
        const char *cell = table_cell_at(t, first_value + schema->fields[i].position);
        if (!param_set_text(schema, last_row(csv), i, cell, error))
            return false;
    }
    return true;
}

/* With a header: fields are found by name, and any of them may be absent. */

static bool check_header(void *context, table *t, texsim_error *error)
{
    reading *csv = context;
    const param_schema *schema = csv->schema;
    for (size_t i = 0; i < schema->field_count; i++)
        if (table_has(t, FIRST_FIELD_COLUMN + i))
            return true;
    csv->unnamed_values = table_cell_count(t) - (table_has(t, COLUMN_NAME) ? 2 : 1);
    if (is_whole_row(schema, csv->unnamed_values))
        return true;
    return FAIL(error, TEXSIM_ERROR_INPUT,
                "the header has no column of %s that matters here, such as %s; export the table "
                "with its fields' internal names",
                schema->name, schema->fields[0].name);
}

static bool read_named_row(void *context, table *t, texsim_error *error)
{
    reading *csv = context;
    int64_t id;
    if (!table_integer(t, COLUMN_ID, &id, error) || !param_add_row(csv->rows, id, error))
        return false;
    if (csv->unnamed_values > 0) {
        size_t first_value = table_has(t, COLUMN_NAME) ? 2 : 1;
        if (table_cell_count(t) < first_value + csv->unnamed_values)
            return FAIL(error, TEXSIM_ERROR_INPUT, "the row has fewer values than the header");
        return read_by_position(csv, t, table_cell_count(t) - csv->unnamed_values, error);
    }
    for (size_t i = 0; i < csv->schema->field_count; i++) {
        double value;
        if (table_has(t, FIRST_FIELD_COLUMN + i) &&
            !(table_number(t, FIRST_FIELD_COLUMN + i, &value, error) &&
              param_set(csv->schema, last_row(csv), i, value, error)))
            return false;
    }
    return true;
}

static bool read_named(reading *csv, param_file file, texsim_error *error)
{
    table_column columns[FIRST_FIELD_COLUMN + PARAM_MOST_FIELDS] = {
        [COLUMN_ID] = {.name = "ID", .aliases = "Row ID", .required = true},
        [COLUMN_NAME] = {.name = "Name", .aliases = "Row Name", .holds_separators = true}};
    for (size_t i = 0; i < csv->schema->field_count; i++) {
        const param_field *field = &csv->schema->fields[i];
        columns[FIRST_FIELD_COLUMN + i] =
            (table_column){.name = field->name, .aliases = field->aliases};
    }
    table_format format = {.columns = columns,
                           .column_count = FIRST_FIELD_COLUMN + csv->schema->field_count,
                           .header = check_header,
                           .is_export = true,
                           .row = read_named_row};
    table_source source = {
        .path = file.path ? file.path : "", .text = &file.bytes, .monitor = file.monitor};
    return table_read_source(&source, &format, csv, error);
}

/* Without a header: an id, perhaps a name that may hold separators, and then every value. */

static bool open_row(reading *csv, const char *text, texsim_error *error)
{
    int64_t id;
    if (!number_parse_integer(text, &id))
        return FAIL(error, TEXSIM_ERROR_INPUT, "expected a row's id, and found \"%s\"", text);
    return param_add_row(csv->rows, id, error) != NULL;
}

static bool read_bare_row(void *context, table *t, texsim_error *error)
{
    reading *csv = context;
    const param_schema *schema = csv->schema;
    size_t end = table_cell_count(t);
    if (strchr(table_cell_at(t, end - 1), '[')) /* padding, as [0|0] or System.Byte[] */
        end--;
    if (end <= schema->value_count)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "without a header, a row of %s needs its id and all %" PRIu32
                    " values; add the header line",
                    schema->name, schema->value_count);
    return open_row(csv, table_cell_at(t, 0), error) &&
           read_by_position(csv, t, end - schema->value_count, error);
}

/* Yapped's unfurled form: a line for the id, one for the name, and one for each value. */

static bool check_unfurled_row(const reading *csv, texsim_error *error)
{
    const param_schema *schema = csv->schema;
    if (csv->rows->count == 0)
        return true;
    uint32_t values = MAX(csv->lines_in_row, 1) - 1;
    if (is_whole_row(schema, values))
        return true;
    return FAIL(error, TEXSIM_ERROR_INPUT,
                "row %" PRId32 " has %" PRIu32 " values, which is not a whole row of %s",
                last_row(csv)->id, values, schema->name);
}

static bool read_unfurled_line(void *context, table *t, texsim_error *error)
{
    reading *csv = context;
    const char *cell = table_cell_at(t, 0);
    size_t mark_size = strlen(UNFURLED_VALUE_MARK);
    if (csv->rows->count == 0 && strcmp(cell, UNFURLED_TITLE) == 0)
        return true;
    if (csv->rows->count == 0 || strncmp(cell, UNFURLED_VALUE_MARK, mark_size) != 0) {
        bool ok = check_unfurled_row(csv, error) && open_row(csv, cell, error);
        csv->lines_in_row = 0;
        return ok;
    }
    uint32_t line = csv->lines_in_row++;
    for (size_t i = 0; i < csv->schema->field_count; i++)
        if (csv->schema->fields[i].position + 1 == line)
            return param_set_text(csv->schema, last_row(csv), i, cell + mark_size, error);
    return true;
}

static bool read_unfurled(reading *csv, byte_span file, texsim_error *error)
{
    if (!csv->schema->has_positions)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "the unfurled form of %s is ambiguous; export it with a header",
                    csv->schema->name);
    table_format format = {.headerless = true, .separator = ';', .row = read_unfurled_line};
    return table_parse(file, "", &format, csv, error) && check_unfurled_row(csv, error);
}

/* Whether the text opens with a whole number and a separator. */
static bool starts_with_id(byte_span text)
{
    size_t digits = 0;
    while (digits < text.size && text_is_digit((char)text.data[digits]))
        digits++;
    return digits > 0 && digits < text.size && strchr(",;\t", text.data[digits]) != NULL;
}

bool param_read_csv(const param_schema *schema, param_file file, param_rows *rows,
                    texsim_error *error)
{
    reading csv = {.schema = schema, .rows = rows};
    byte_span start = param_text_start(file.bytes);
    if (span_starts_with(start, UNFURLED_TITLE, strlen(UNFURLED_TITLE)))
        return read_unfurled(&csv, file.bytes, error);
    if (schema->value_count > 0 && starts_with_id(start)) {
        table_format format = {.headerless = true, .row = read_bare_row};
        return table_parse(file.bytes, "", &format, &csv, error);
    }
    return read_named(&csv, file, error);
}
