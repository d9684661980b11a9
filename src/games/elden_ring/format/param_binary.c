/* The PARAM container, as the game stores a table. */
#include "games/elden_ring/format/param_schema.h"

#include "base/error.h"
#include "base/reader.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum {
    ROW_COUNT_AT = 0x0A,
    ZERO_WORD_AT = 0x0C,
    TYPE_NAME_AT = 0x10,
    BYTE_ORDER_AT = 0x2C,
    HEADER_SIZE = 0x40,
    INDEX_ENTRY_SIZE = 24,
    LAYOUT_FLAGS = 0x85, /* the type's name by offset, and 64-bit offsets */
    NAME_FLAGS = 0x07
};

/* The format has no magic, but no text has four zero bytes in a row. */
bool param_is_binary(byte_span file)
{
    reader r = reader_over(file);
    reader_seek(&r, ZERO_WORD_AT);
    if (reader_u32(&r) == 0 && !r.failed)
        return true;
    reader_seek(&r, BYTE_ORDER_AT - 4); /* older games keep the type's name in the first place */
    return reader_u32(&r) == 0 && !r.failed;
}

bool param_binary_has_type(const param_schema *schema, byte_span file)
{
    reader r = reader_over(file);
    reader_seek(&r, TYPE_NAME_AT);
    reader_seek(&r, reader_u64(&r));
    return reader_match(&r, schema->type_name, strlen(schema->type_name) + 1);
}

static bool check_type(const param_schema *schema, const reader *file, uint64_t type_at,
                       texsim_error *error)
{
    enum { LONGEST_SHOWN = 64 };
    reader r = reader_at(file, type_at);
    byte_span name = reader_string(&r, 1);
    if (!reader_check(&r, "the param's rows or its type's name", error))
        return false;
    size_t size = strlen(schema->type_name);
    REQUIRE(name.size == size && span_starts_with(name, schema->type_name, size), error, type_at,
            "this is a table of type \"%.*s\", and %s has the type %s",
            (int)MIN(name.size, LONGEST_SHOWN), (const char *)name.data, schema->name,
            schema->type_name);
    return true;
}

/* The size is not stored: it is the distance from the first row to whatever follows it. */
static bool check_row_size(const param_schema *schema, const reader *file, uint16_t count,
                           uint64_t type_at, texsim_error *error)
{
    reader r = reader_at(file, HEADER_SIZE + 8);
    uint64_t first = reader_u64(&r);
    reader_skip(&r, INDEX_ENTRY_SIZE - 8);
    uint64_t next = count > 1 ? reader_u64(&r) : type_at;
    REQUIRE(count == 0 || next - first == schema->row_size, error, HEADER_SIZE,
            "the rows are not %" PRIu32 " bytes long, as Elden Ring's %s has them; is this another "
            "game's table?",
            schema->row_size, schema->name);
    return true;
}

static double read_value(reader *r, param_type type)
{
    if (type == PARAM_F32)
        return reader_f32(r);
    if (type == PARAM_I32)
        return reader_i32(r);
    return reader_u8(r) & (type == PARAM_BIT ? 1 : UINT8_MAX);
}

static bool read_row(const param_schema *schema, reader *index, param_rows *rows,
                     texsim_error *error)
{
    int32_t id = reader_i32(index);
    reader_skip(index, 4);
    uint64_t at = reader_u64(index);
    reader_skip(index, 8);
    reader r = reader_at(index, at);
    reader_skip(&r, schema->row_size);
    if (!reader_check(&r, "a row", error))
        return false;

    param_row *row = param_add_row(rows, id, error);
    for (size_t i = 0; row && i < schema->field_count; i++) {
        reader_seek(&r, at + schema->fields[i].offset);
        if (!param_set(schema, row, i, read_value(&r, schema->fields[i].type), error))
            return false;
    }
    return row != NULL;
}

bool param_read_binary(const param_schema *schema, byte_span file, param_rows *rows,
                       texsim_error *error)
{
    reader r = reader_over(file);
    reader_seek(&r, ROW_COUNT_AT);
    uint16_t count = reader_u16(&r);
    reader_seek(&r, TYPE_NAME_AT);
    uint64_t type_at = reader_u64(&r);
    reader_seek(&r, BYTE_ORDER_AT);
    bool big_endian = reader_u8(&r) != 0;
    uint8_t layout = reader_u8(&r);
    reader_seek(&r, HEADER_SIZE);
    if (!reader_check(&r, "the param's header", error))
        return false;
    if (big_endian || layout != LAYOUT_FLAGS)
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, BYTE_ORDER_AT,
                       "not a param in Elden Ring's layout; is this an older game's?");
    REQUIRE(reader_holds(&r, count, INDEX_ENTRY_SIZE + schema->row_size), error, ROW_COUNT_AT,
            "the file is too short for %d rows of %s", count, schema->name);
    if (!check_type(schema, &r, type_at, error) ||
        !check_row_size(schema, &r, count, type_at, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!read_row(schema, &r, rows, error))
            return false;
    return true;
}

static void pad_to(buffer *out, size_t size)
{
    if (size > out->size)
        buffer_zeros(out, size - out->size);
}

static void write_row(const param_schema *schema, const param_row *row, buffer *out)
{
    size_t start = out->size;
    for (size_t i = 0; i < schema->field_count; i++) {
        pad_to(out, start + schema->fields[i].offset);
        if (schema->fields[i].type == PARAM_F32)
            buffer_f32(out, (float)row->values[i]);
        else if (schema->fields[i].type == PARAM_I32)
            buffer_u32(out, (uint32_t)(int32_t)row->values[i]);
        else
            buffer_u8(out, (uint8_t)row->values[i]);
    }
    pad_to(out, start + schema->row_size);
}

bool param_write(param_table which, const param_row *rows, size_t count, buffer *out,
                 texsim_error *error)
{
    const param_schema *schema = param_schema_of(which);
    assert(out->size == 0 && count <= LIMIT_PARAM_ROWS);
    size_t rows_at = HEADER_SIZE + count * INDEX_ENTRY_SIZE;
    pad_to(out, ROW_COUNT_AT);
    buffer_u16(out, (uint16_t)count);
    pad_to(out, TYPE_NAME_AT);
    buffer_u64(out, rows_at + count * schema->row_size);
    pad_to(out, BYTE_ORDER_AT);
    buffer_append(out, (const uint8_t[]){0, LAYOUT_FLAGS, NAME_FLAGS, 0}, 4);
    buffer_u64(out, rows_at);
    pad_to(out, HEADER_SIZE);

    for (size_t i = 0; i < count; i++) {
        buffer_u64(out, (uint32_t)rows[i].id);
        buffer_u64(out, rows_at + i * schema->row_size);
        buffer_u64(out, 0);
    }
    for (size_t i = 0; i < count; i++)
        write_row(schema, &rows[i], out);
    buffer_append(out, schema->type_name, strlen(schema->type_name) + 1);
    return buffer_check(out, error);
}
