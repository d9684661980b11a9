/* Reading and writing a model's box and materials. */
#include "games/elden_ring/format/flver.h"

#include "base/array.h"
#include "base/error.h"
#include "games/elden_ring/format/flver_layout.h"
#include "games/elden_ring/format/string_pool.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

#define FLVER_MAGIC "FLVER"
#define FLVER_LITTLE_ENDIAN "L"

enum { FLVER_FIRST_VERSION = 0x20000, FLVER_ELDEN_RING_VERSION = 0x2001A };
enum { SPEEDTREE_MARK = 0x8000 };

/* Offsets in the header. */
enum { DATA_AT = 0x0C, BOX_AT = 0x28, INDEX_BITS_AT = 0x48, SPECIAL_AT = 0x6A, HEADER_SIZE = 0x80 };

static const struct {
    uint32_t count_at, record_size;
} tables[FLVER_TABLE_COUNT] = {[FLVER_DUMMIES] = {0x14, 64},   [FLVER_MATERIALS] = {0x18, 32},
                               [FLVER_NODES] = {0x1C, 128},    [FLVER_MESHES] = {0x20, 48},
                               [FLVER_FACE_SETS] = {0x50, 32}, [FLVER_VERTEX_BUFFERS] = {0x24, 32},
                               [FLVER_LAYOUTS] = {0x54, 16},   [FLVER_TEXTURES] = {0x58, 32}};

/* The tables follow the header back to back. Returns where they end. */
static uint64_t lay_out_tables(flver_header *header)
{
    uint64_t at = HEADER_SIZE;
    for (flver_table table = 0; table < FLVER_TABLE_COUNT; table++) {
        header->tables_at[table] = at;
        at += (uint64_t)header->counts[table] * tables[table].record_size;
    }
    return at;
}

uint64_t flver_record_at(const flver_header *header, flver_table table, uint32_t index)
{
    assert(index < header->counts[table]);
    return header->tables_at[table] + (uint64_t)index * tables[table].record_size;
}

static bool check_kind(reader *r, texsim_error *error)
{
    REQUIRE(reader_match(r, FLVER_MAGIC, sizeof FLVER_MAGIC), error, 0,
            "not a model: it does not start with FLVER");
    bool little_endian = reader_match(r, FLVER_LITTLE_ENDIAN, sizeof FLVER_LITTLE_ENDIAN);
    uint32_t version = reader_u32(r);
    if (!reader_check(r, "the model's header", error))
        return false;
    if (!little_endian)
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, sizeof FLVER_MAGIC,
                       "this is a big-endian model from a console; only PC files are read");
    if (version < FLVER_FIRST_VERSION)
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, 8,
                       "this is a FLVER0 model, from an older game; only FLVER2 is read");
    return true;
}

static texsim_vec3 read_point(reader *r)
{
    texsim_vec3 point;
    point.x = reader_f32(r);
    point.y = reader_f32(r);
    point.z = reader_f32(r);
    return point;
}

static bool is_interval(double min, double max)
{
    return isfinite(min) && isfinite(max) && min <= max;
}

bool flver_read_header(byte_span bytes, flver_header *header, texsim_error *error)
{
    reader r = reader_over(bytes);
    *header = (flver_header){.file = r};
    if (!check_kind(&r, error))
        return false;
    header->data_at = reader_u32(&r);
    for (flver_table table = 0; table < FLVER_TABLE_COUNT; table++) {
        reader_seek(&r, tables[table].count_at);
        header->counts[table] = reader_u32(&r);
    }
    reader_seek(&r, BOX_AT);
    header->box.min = read_point(&r);
    header->box.max = read_point(&r);
    reader_seek(&r, INDEX_BITS_AT);
    header->index_bits = reader_u8(&r);
    header->utf16 = reader_u8(&r) != 0;
    reader_seek(&r, SPECIAL_AT);
    header->is_speedtree = reader_u16(&r) == SPEEDTREE_MARK;

    reader_seek(&r, lay_out_tables(header));
    if (!reader_check(&r, "the model's tables", error))
        return false;
    if (header->counts[FLVER_MATERIALS] > LIMIT_MODEL_MATERIALS)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, tables[FLVER_MATERIALS].count_at,
                       "the model has %" PRIu32 " materials, and the limit is %d",
                       header->counts[FLVER_MATERIALS], LIMIT_MODEL_MATERIALS);
    return true;
}

static bool find_drawn_materials(const flver_header *header, bool *drawn, texsim_error *error)
{
    for (uint32_t i = 0; i < header->counts[FLVER_MESHES]; i++) {
        uint64_t at = flver_record_at(header, FLVER_MESHES, i);
        reader r = reader_at(&header->file, at + FLVER_MESH_MATERIAL);
        uint32_t material = reader_u32(&r);
        reader_seek(&r, at + FLVER_MESH_FACE_SET_COUNT);
        if (reader_u32(&r) == 0)
            continue;
        REQUIRE(material < header->counts[FLVER_MATERIALS], error, at,
                "a mesh names material %" PRIu32 ", and the model has %" PRIu32, material,
                header->counts[FLVER_MATERIALS]);
        drawn[material] = true;
    }
    return true;
}

static bool read_samplers(string_pool *file, const flver_header *header, uint32_t first,
                          uint32_t count, sampler_list *samplers, texsim_error *error)
{
    material_sampler *items = arena_new(file->memory, count, sizeof *items, error);
    if (!items)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        reader r = reader_at(&file->file, flver_record_at(header, FLVER_TEXTURES, first + i));
        uint32_t path_at = reader_u32(&r);
        uint32_t name_at = reader_u32(&r);
        if (!string_pool_read(file, 0, path_at, "a texture's path", &items[i].path, error) ||
            !string_pool_read(file, 0, name_at, "a sampler's name", &items[i].name, error))
            return false;
    }
    *samplers = (sampler_list){items, count};
    return true;
}

static bool read_material(string_pool *file, const flver_header *header, uint32_t index,
                          flver_material *material, texsim_error *error)
{
    uint64_t at = flver_record_at(header, FLVER_MATERIALS, index);
    reader r = reader_at(&file->file, at + 4);
    uint32_t definition_at = reader_u32(&r);
    uint32_t count = reader_u32(&r);
    uint32_t first = reader_u32(&r);
    REQUIRE(count == 0 || (uint64_t)first + count <= header->counts[FLVER_TEXTURES], error, at,
            "a material names textures beyond the model's %" PRIu32,
            header->counts[FLVER_TEXTURES]);
    if (count > LIMIT_MATERIAL_SAMPLERS)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, at,
                       "a material has %" PRIu32 " textures, and the limit is %d", count,
                       LIMIT_MATERIAL_SAMPLERS);
    return string_pool_read(file, 0, definition_at, "a material's definition",
                            &material->definition, error) &&
           read_samplers(file, header, first, count, &material->samplers, error);
}

bool flver_parse(byte_span bytes, arena *memory, flver *model, texsim_error *error)
{
    flver_header header;
    bool drawn[LIMIT_MODEL_MATERIALS] = {0};
    if (!flver_read_header(bytes, &header, error) || !find_drawn_materials(&header, drawn, error))
        return false;
    uint32_t total = header.counts[FLVER_MATERIALS];
    flver_material *materials = arena_new(memory, total, sizeof *materials, error);
    uint32_t *numbers = arena_new(memory, total, sizeof *numbers, error);
    if (!materials || !numbers)
        return false;
    texsim_vec3 min = header.box.min, max = header.box.max;
    *model = (flver){.has_box = is_interval(min.x, max.x) && is_interval(min.y, max.y) &&
                                is_interval(min.z, max.z),
                     .box = header.box,
                     .materials = materials,
                     .material_numbers = numbers};

    string_pool file = string_pool_over(&header.file, header.utf16, memory);
    bool ok = true;
    for (uint32_t i = 0; ok && i < total; i++) {
        if (!drawn[i])
            continue;
        numbers[model->material_count] = i;
        ok = read_material(&file, &header, i, &materials[model->material_count++], error);
    }
    string_pool_free(&file);
    return ok;
}

/* Writing. The tables are zeroed first, and each field is filled in as its data is appended. */

static void write_point(texsim_vec3 point, buffer *out)
{
    buffer_f32(out, (float)point.x);
    buffer_f32(out, (float)point.y);
    buffer_f32(out, (float)point.z);
}

static void write_header_and_tables(flver_header *header, buffer *out)
{
    buffer_append(out, FLVER_MAGIC, sizeof FLVER_MAGIC);
    buffer_append(out, FLVER_LITTLE_ENDIAN, sizeof FLVER_LITTLE_ENDIAN);
    buffer_u32(out, FLVER_ELDEN_RING_VERSION);
    buffer_align(out, BOX_AT);
    write_point(header->box.min, out);
    write_point(header->box.max, out);
    buffer_align(out, INDEX_BITS_AT);
    buffer_u8(out, header->index_bits);
    buffer_u8(out, 1); /* strings are UTF-16 */
    buffer_align(out, lay_out_tables(header));
    for (flver_table table = 0; table < FLVER_TABLE_COUNT; table++)
        buffer_patch_u32(out, tables[table].count_at, header->counts[table]);
}

/* Appends a string, and puts its offset at `field`. */
static void point_to_string(buffer *out, size_t field, const char *text)
{
    buffer_patch_u32(out, field, (uint32_t)out->size);
    string_write_utf16(out, text);
}

static void write_list_of_one(buffer *out, size_t count_at, uint32_t item)
{
    buffer_patch_u32(out, count_at, 1);
    buffer_patch_u32(out, count_at + 4, (uint32_t)out->size);
    buffer_u32(out, item);
}

static void write_meshes(const flver_header *header, buffer *out)
{
    for (uint32_t i = 0; i < header->counts[FLVER_MESHES]; i++) {
        size_t at = flver_record_at(header, FLVER_MESHES, i);
        buffer_patch_u32(out, at + FLVER_MESH_MATERIAL, i);
        write_list_of_one(out, at + FLVER_MESH_FACE_SET_COUNT, i);
        if (header->counts[FLVER_VERTEX_BUFFERS] > 0)
            write_list_of_one(out, at + FLVER_MESH_BUFFER_COUNT, i);
    }
}

static void write_materials(const flver *model, const flver_header *header, buffer *out)
{
    uint32_t texture = 0;
    for (uint32_t i = 0; i < model->material_count; i++) {
        sampler_list samplers = model->materials[i].samplers;
        size_t at = flver_record_at(header, FLVER_MATERIALS, i);
        point_to_string(out, at, "");
        point_to_string(out, at + 4, model->materials[i].definition);
        buffer_patch_u32(out, at + 8, samplers.count);
        buffer_patch_u32(out, at + 12, texture);
        for (size_t j = 0; j < samplers.count; j++, texture++) {
            size_t record = flver_record_at(header, FLVER_TEXTURES, texture);
            point_to_string(out, record, samplers.items[j].path);
            point_to_string(out, record + 4, samplers.items[j].name);
        }
    }
}

/* A position, then a UV. */
static void write_layout(const flver_header *header, buffer *out)
{
    static const uint32_t members[] = {0, 0,  FLVER_FLOAT3, FLVER_POSITION, 0,
                                       0, 12, FLVER_FLOAT2, FLVER_UV,       0};
    size_t at = flver_record_at(header, FLVER_LAYOUTS, 0);
    buffer_patch_u32(out, at, 2);
    buffer_patch_u32(out, at + FLVER_LAYOUT_MEMBERS_AT, (uint32_t)out->size);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        buffer_u32(out, members[i]);
}

/* Half of a square that holds one repeat. */
static void write_triangle(const flver_header *header, uint32_t mesh, double span, buffer *out)
{
    enum { CORNERS = 3, STRIDE = 5 * sizeof(float) };
    size_t faces = flver_record_at(header, FLVER_FACE_SETS, mesh) + FLVER_FACE_SET_INDEX_COUNT;
    buffer_patch_u32(out, faces, CORNERS);
    buffer_patch_u32(out, faces + 4, (uint32_t)(out->size - header->data_at));
    for (uint32_t i = 0; i < CORNERS; i++)
        buffer_u32(out, i);

    size_t at = flver_record_at(header, FLVER_VERTEX_BUFFERS, mesh);
    buffer_patch_u32(out, at + FLVER_BUFFER_LAYOUT + 4, STRIDE);
    buffer_patch_u32(out, at + FLVER_BUFFER_LAYOUT + 8, CORNERS);
    buffer_patch_u32(out, at + FLVER_BUFFER_VERTICES_AT, (uint32_t)(out->size - header->data_at));
    for (uint32_t i = 0; i < CORNERS; i++) {
        float u = i == 1 ? 1 : 0, v = i == 2 ? 1 : 0;
        write_point((texsim_vec3){u * span, v * span, 0}, out);
        buffer_f32(out, u);
        buffer_f32(out, v);
    }
}

bool flver_write(const flver *model, buffer *out, texsim_error *error)
{
    assert(out->size == 0);
    uint32_t count = model->material_count;
    flver_header header = {
        .counts = {[FLVER_MATERIALS] = count, [FLVER_MESHES] = count, [FLVER_FACE_SETS] = count},
        .box = model->box};
    for (size_t i = 0; i < count; i++)
        header.counts[FLVER_TEXTURES] += model->materials[i].samplers.count;
    if (model->spans) {
        header.counts[FLVER_VERTEX_BUFFERS] = count;
        header.counts[FLVER_LAYOUTS] = 1;
        header.index_bits = 32;
    }
    write_header_and_tables(&header, out);
    write_meshes(&header, out);
    write_materials(model, &header, out);
    if (model->spans)
        write_layout(&header, out);
    header.data_at = out->size;
    buffer_patch_u32(out, DATA_AT, (uint32_t)header.data_at);
    for (uint32_t i = 0; model->spans && i < count; i++)
        write_triangle(&header, i, model->spans[i], out);
    buffer_patch_u32(out, DATA_AT + 4, (uint32_t)(out->size - header.data_at));
    return buffer_check(out, error);
}
