/* The layouts of the params, and laying the rows of a file in any form over earlier rows. */
#include "games/elden_ring/format/param.h"

#include "base/error.h"
#include "base/number.h"
#include "base/reader.h"
#include "base/sort.h"
#include "base/text.h"
#include "games/elden_ring/format/param_schema.h"
#include "io/path.h"

#include <assert.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const param_field draw_fields[] = {
    [DRAW_BORDER] = {"tex_lv01_BorderDist", PARAM_F32, 40, 10,
                     "Texture Switch - LOD 0-1 Boundry Distance|Unk10"},
    [DRAW_PLAY] = {"tex_lv01_PlayDist", PARAM_F32, 44, 11,
                   "Texture Switch - LOD 0-1 Play Distance|Unk11"},
    [DRAW_DISTANCE] = {"drawDist", PARAM_F32, 52, 13, "Draw - Max Distance|Unk13"},
    [DRAW_LOD_TYPE] = {"lodType", PARAM_U8, 80, 26, "LOD Type"}};

static const param_field geometry_fields[] = {
    [GEOMETRY_DRAW_ROW] = {"refDrawParamId", PARAM_I32, 8, 2, "Unk2"}};

/* clang-format off */
#define LEVEL(name, n) {name, PARAM_F32, 4 * (n), n, "Unk" #n}
static const param_field scale_fields[SCALE_LEVEL_COUNT] = {
    LEVEL("Lv00", 0),  LEVEL("Lv01", 1),  LEVEL("Lv02", 2),  LEVEL("Lv03", 3),  LEVEL("Lv04", 4),
    LEVEL("Lv05", 5),  LEVEL("Lv06", 6),  LEVEL("Lv07", 7),  LEVEL("Lv08", 8),  LEVEL("Lv09", 9),
    LEVEL("Lv10", 10), LEVEL("Lv11", 11), LEVEL("Lv12", 12), LEVEL("Lv13", 13), LEVEL("Lv14", 14),
    LEVEL("Lv15", 15), LEVEL("Lv16", 16), LEVEL("Lv17", 17), LEVEL("Lv18", 18), LEVEL("Lv19", 19),
    LEVEL("Lv20", 20)};

#define NAMED(name, type, offset) {name, type, offset, 0, NULL}
static const param_field conversion_fields[] = {
    NAMED("srcAreaNo", PARAM_U8, 4), NAMED("srcGridXNo", PARAM_U8, 5), NAMED("srcGridZNo", PARAM_U8, 6),
    NAMED("srcPosX", PARAM_F32, 8), NAMED("srcPosY", PARAM_F32, 12), NAMED("srcPosZ", PARAM_F32, 16),
    NAMED("dstAreaNo", PARAM_U8, 20), NAMED("dstGridXNo", PARAM_U8, 21), NAMED("dstGridZNo", PARAM_U8, 22),
    NAMED("dstPosX", PARAM_F32, 24), NAMED("dstPosY", PARAM_F32, 28), NAMED("dstPosZ", PARAM_F32, 32),
    NAMED("isBasePoint", PARAM_BIT, 36)};

static const param_field grace_fields[] = {
    NAMED("areaNo", PARAM_U8, 32), NAMED("gridXNo", PARAM_U8, 33), NAMED("gridZNo", PARAM_U8, 34),
    NAMED("posX", PARAM_F32, 36), NAMED("posY", PARAM_F32, 40), NAMED("posZ", PARAM_F32, 44),
    NAMED("textId1", PARAM_I32, 48)};
/* clang-format on */

static const param_schema schemas[PARAM_TABLE_COUNT] = {
    [PARAM_DRAW] = {"PartsDrawParam", "PARTS_DRAW_PARAM_ST", 144, true, 38, draw_fields,
                    COUNT_OF(draw_fields)},
    [PARAM_GEOMETRY] = {"AssetEnvironmentGeometryParam", "ASSET_GEOMETORY_PARAM_ST", 320, true, 0,
                        geometry_fields, COUNT_OF(geometry_fields)},
    [PARAM_SCALE] = {"LoadBalancerDrawDistScaleParam", "LOAD_BALANCER_DRAW_DIST_SCALE_PARAM_ST",
                     128, true, SCALE_LEVEL_COUNT, scale_fields, COUNT_OF(scale_fields)},
    [PARAM_CONVERSION] = {"WorldMapLegacyConvParam", "WORLD_MAP_LEGACY_CONV_PARAM_ST", 48, false, 0,
                          conversion_fields, COUNT_OF(conversion_fields)},
    [PARAM_GRACE] = {"BonfireWarpParam", "BONFIRE_WARP_PARAM_ST", 236, false, 0, grace_fields,
                     COUNT_OF(grace_fields)}};

const param_schema *param_schema_of(param_table which)
{
    assert(which < PARAM_TABLE_COUNT);
    return &schemas[which];
}

static bool make_room(param_rows *rows, int64_t id, texsim_error *error)
{
    if (id < INT32_MIN || id > INT32_MAX)
        return FAIL(error, TEXSIM_ERROR_INPUT, "the row id %" PRId64 " does not fit 32 bits", id);
    if (rows->count == LIMIT_PARAM_ROWS)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "the table has more rows than the limit of %d",
                    LIMIT_PARAM_ROWS);
    return ARRAY_RESERVE(rows, rows->count + 1, error);
}

param_row *param_add_row(param_rows *rows, int64_t id, texsim_error *error)
{
    if (!make_room(rows, id, error))
        return NULL;
    param_row *row = &rows->items[rows->count];
    row->id = (int32_t)id;
    row->order = (uint32_t)rows->count++;
    for (size_t i = 0; i < PARAM_MOST_FIELDS; i++)
        row->values[i] = NAN;
    return row;
}

static double shortest_decimal(float value)
{
    double power = 1;
    for (int places = 0; places < 10; places++) {
        double decimal = round(value * power) / power;
        if ((float)decimal == value)
            return decimal;
        power *= 10;
    }
    return value;
}

bool param_set(const param_schema *schema, param_row *row, size_t field, double value,
               texsim_error *error)
{
    static const struct {
        double min, max;
        const char *text;
    } ranges[] = {[PARAM_F32] = {-FLT_MAX, FLT_MAX, "a finite 32-bit float"},
                  [PARAM_I32] = {INT32_MIN, INT32_MAX, "a whole number of 32 bits"},
                  [PARAM_U8] = {0, UINT8_MAX, "a whole number from 0 to 255"},
                  [PARAM_BIT] = {0, 1, "0 or 1"}};
    assert(field < schema->field_count);
    param_type type = schema->fields[field].type;
    bool in_range = value >= ranges[type].min && value <= ranges[type].max;
    if (!in_range || (type != PARAM_F32 && value != floor(value)))
        return FAIL(error, TEXSIM_ERROR_INPUT, "%s of row %" PRId32 " must be %s",
                    schema->fields[field].name, row->id, ranges[type].text);
    row->values[field] = type == PARAM_F32 ? shortest_decimal((float)value) : value;
    return true;
}

bool param_set_text(const param_schema *schema, param_row *row, size_t field, const char *text,
                    texsim_error *error)
{
    double value;
    if (!number_parse(text, &value))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "%s of row %" PRId32 " is \"%s\"; write a number, with a point for decimals",
                    schema->fields[field].name, row->id, text);
    return param_set(schema, row, field, value, error);
}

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

bool param_looks_like(param_table which, byte_span file)
{
    enum { HEADER_LINE_BYTES = 4096 };
    const param_schema *schema = param_schema_of(which);
    if (param_is_binary(file))
        return param_binary_has_type(schema, file);
    char start[HEADER_LINE_BYTES + 1] = "";
    if (file.size > 0)
        memcpy(start, file.data, MIN(file.size, HEADER_LINE_BYTES));
    return strstr(start, schema->fields[0].name) || strstr(start, schema->type_name);
}

static bool read_any_form(const param_schema *schema, param_file file, param_rows *rows,
                          texsim_error *error)
{
    if (!text_is_utf16(file.bytes) && param_is_binary(file.bytes))
        return param_read_binary(schema, file.bytes, rows, error);
    buffer converted = {0};
    bool ok = text_as_utf8(&file.bytes, &converted, error) &&
              (span_starts_with(param_text_start(file.bytes), "<", 1)
                   ? param_read_xml(schema, file.bytes, rows, error)
                   : param_read_csv(schema, file, rows, error));
    buffer_free(&converted);
    return ok;
}

static int compare_rows(const void *left, const void *right)
{
    const param_row *a = left, *b = right;
    return a->id != b->id ? ORDER(a->id, b->id) : ORDER(a->order, b->order);
}

static int compare_row_to_id(const void *row, const void *id)
{
    return ORDER(((const param_row *)row)->id, *(const int64_t *)id);
}

static size_t first_at_or_after(const param_rows *rows, int64_t id)
{
    return sorted_lower_bound(rows->items, rows->count, sizeof *rows->items, &id,
                              compare_row_to_id);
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

bool param_overlay(param_table which, param_file file, param_rows *rows, texsim_error *error)
{
    param_rows top = {0};
    bool ok =
        read_any_form(param_schema_of(which), file, &top, error) && overlay_rows(rows, &top, error);
    free(top.items);
    return ok;
}
