/* Reading and writing a model's box and materials. */
#include "games/elden_ring/format/flver.h"

#include "base/error.h"
#include "games/elden_ring/format/flver_layout.h"
#include "games/elden_ring/format/string_pool.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

typedef struct tables {
    uint64_t materials_at, meshes_at, textures_at;
    uint32_t material_count, mesh_count, texture_count;
    bool utf16;
} tables;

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

static bool read_header(reader *r, flver *model, tables *t, texsim_error *error)
{
    reader_seek(r, FLVER_COUNTS_AT);
    uint64_t dummies = reader_u32(r);
    t->material_count = reader_u32(r);
    uint64_t nodes = reader_u32(r);
    t->mesh_count = reader_u32(r);
    uint64_t vertex_buffers = reader_u32(r);
    texsim_vec3 min = read_point(r);
    texsim_vec3 max = read_point(r);
    reader_seek(r, FLVER_UTF16_AT);
    t->utf16 = reader_u8(r) != 0;
    reader_seek(r, FLVER_MORE_COUNTS_AT);
    uint64_t face_sets = reader_u32(r);
    uint64_t layouts = reader_u32(r);
    t->texture_count = reader_u32(r);

    model->box = (texsim_box){min, max};
    model->has_box =
        is_interval(min.x, max.x) && is_interval(min.y, max.y) && is_interval(min.z, max.z);
    t->materials_at = FLVER_HEADER_SIZE + dummies * FLVER_DUMMY_SIZE;
    t->meshes_at = t->materials_at + (uint64_t)t->material_count * FLVER_MATERIAL_SIZE +
                   nodes * FLVER_NODE_SIZE;
    t->textures_at = t->meshes_at + (uint64_t)t->mesh_count * FLVER_MESH_SIZE +
                     face_sets * FLVER_FACE_SET_SIZE + vertex_buffers * FLVER_VERTEX_BUFFER_SIZE +
                     layouts * FLVER_LAYOUT_SIZE;
    reader_seek(r, t->textures_at + (uint64_t)t->texture_count * FLVER_TEXTURE_SIZE);
    if (!reader_check(r, "the model's tables", error))
        return false;
    if (t->material_count > LIMIT_MODEL_MATERIALS)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, FLVER_COUNTS_AT + 4,
                       "the model has %" PRIu32 " materials, and the limit is %d",
                       t->material_count, LIMIT_MODEL_MATERIALS);
    return true;
}

static bool find_drawn_materials(const reader *file, const tables *t, bool *drawn,
                                 texsim_error *error)
{
    for (uint64_t i = 0; i < t->mesh_count; i++) {
        uint64_t at = t->meshes_at + i * FLVER_MESH_SIZE;
        reader r = reader_at(file, at + FLVER_MESH_MATERIAL);
        uint32_t material = reader_u32(&r);
        reader_seek(&r, at + FLVER_MESH_FACE_SET_COUNT);
        if (reader_u32(&r) == 0)
            continue;
        REQUIRE(material < t->material_count, error, at,
                "a mesh names material %" PRIu32 ", and the model has %" PRIu32, material,
                t->material_count);
        drawn[material] = true;
    }
    return true;
}

static bool read_samplers(string_pool *file, uint64_t at, uint32_t count, sampler_list *samplers,
                          texsim_error *error)
{
    material_sampler *items = arena_new(file->memory, count, sizeof *items, error);
    if (!items)
        return false;
    for (uint64_t i = 0; i < count; i++) {
        reader r = reader_at(&file->file, at + i * FLVER_TEXTURE_SIZE);
        uint32_t path_at = reader_u32(&r);
        uint32_t name_at = reader_u32(&r);
        if (!string_pool_read(file, 0, path_at, "a texture's path", &items[i].path, error) ||
            !string_pool_read(file, 0, name_at, "a sampler's name", &items[i].name, error))
            return false;
    }
    *samplers = (sampler_list){items, count};
    return true;
}

static bool read_material(string_pool *file, const tables *t, uint64_t index,
                          flver_material *material, texsim_error *error)
{
    uint64_t at = t->materials_at + index * FLVER_MATERIAL_SIZE;
    reader r = reader_at(&file->file, at + 4);
    uint32_t definition_at = reader_u32(&r);
    uint32_t count = reader_u32(&r);
    uint64_t first = reader_u32(&r);
    REQUIRE(count == 0 || first + count <= t->texture_count, error, at,
            "a material names textures beyond the model's %" PRIu32, t->texture_count);
    if (count > LIMIT_MATERIAL_SAMPLERS)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, at,
                       "a material has %" PRIu32 " textures, and the limit is %d", count,
                       LIMIT_MATERIAL_SAMPLERS);
    return string_pool_read(file, 0, definition_at, "a material's definition",
                            &material->definition, error) &&
           read_samplers(file, t->textures_at + first * FLVER_TEXTURE_SIZE, count,
                         &material->samplers, error);
}

bool flver_parse(byte_span bytes, arena *memory, flver *model, texsim_error *error)
{
    reader r = reader_over(bytes);
    tables t;
    bool drawn[LIMIT_MODEL_MATERIALS] = {0};
    if (!check_kind(&r, error) || !read_header(&r, model, &t, error) ||
        !find_drawn_materials(&r, &t, drawn, error))
        return false;
    flver_material *materials = arena_new(memory, t.material_count, sizeof *materials, error);
    if (!materials)
        return false;
    model->materials = materials;
    model->material_count = 0;

    string_pool file = string_pool_over(&r, t.utf16, memory);
    bool ok = true;
    for (uint32_t i = 0; ok && i < t.material_count; i++)
        if (drawn[i])
            ok = read_material(&file, &t, i, &materials[model->material_count++], error);
    string_pool_free(&file);
    return ok;
}

/* Writing. */

static void write_point(texsim_vec3 point, buffer *out)
{
    buffer_f32(out, (float)point.x);
    buffer_f32(out, (float)point.y);
    buffer_f32(out, (float)point.z);
}

static void write_header(const flver *model, uint32_t texture_count, buffer *out)
{
    buffer_append(out, FLVER_MAGIC, sizeof FLVER_MAGIC);
    buffer_append(out, FLVER_LITTLE_ENDIAN, sizeof FLVER_LITTLE_ENDIAN);
    buffer_u32(out, FLVER_ELDEN_RING_VERSION);
    buffer_zeros(out, FLVER_COUNTS_AT - FLVER_DATA_AT);
    buffer_u32(out, 0); /* dummies */
    buffer_u32(out, model->material_count);
    buffer_u32(out, 0);                     /* nodes */
    buffer_u32(out, model->material_count); /* meshes */
    buffer_u32(out, 0);                     /* vertex buffers */
    write_point(model->box.min, out);
    write_point(model->box.max, out);
    buffer_align(out, FLVER_UTF16_AT);
    buffer_u8(out, 1);
    buffer_align(out, FLVER_MORE_COUNTS_AT);
    buffer_u32(out, model->material_count); /* face sets */
    buffer_u32(out, 0);                     /* layouts */
    buffer_u32(out, texture_count);
    buffer_align(out, FLVER_HEADER_SIZE);
}

/* Appends a string, and puts its offset at `field`. */
static void point_to_string(buffer *out, size_t field, const char *text)
{
    buffer_patch_u32(out, field, (uint32_t)out->size);
    string_write_utf16(out, text);
}

static void write_mesh(size_t at, uint32_t index, buffer *out)
{
    buffer_patch_u32(out, at + FLVER_MESH_MATERIAL, index);
    buffer_patch_u32(out, at + FLVER_MESH_FACE_SET_COUNT, 1);
    buffer_patch_u32(out, at + FLVER_MESH_FACE_SET_COUNT + 4, (uint32_t)out->size);
    buffer_u32(out, index);
}

bool flver_write(const flver *model, buffer *out, texsim_error *error)
{
    assert(out->size == 0);
    size_t count = model->material_count;
    uint32_t texture_count = 0;
    for (size_t i = 0; i < count; i++)
        texture_count += model->materials[i].samplers.count;
    size_t meshes_at = FLVER_HEADER_SIZE + count * FLVER_MATERIAL_SIZE;
    size_t textures_at = meshes_at + count * (FLVER_MESH_SIZE + FLVER_FACE_SET_SIZE);
    write_header(model, texture_count, out);
    buffer_zeros(out, textures_at + (size_t)texture_count * FLVER_TEXTURE_SIZE - FLVER_HEADER_SIZE);
    for (size_t i = 0; i < count; i++)
        write_mesh(meshes_at + i * FLVER_MESH_SIZE, (uint32_t)i, out);

    size_t texture = 0;
    for (size_t i = 0; i < count; i++) {
        sampler_list samplers = model->materials[i].samplers;
        size_t at = FLVER_HEADER_SIZE + i * FLVER_MATERIAL_SIZE;
        point_to_string(out, at, "");
        point_to_string(out, at + 4, model->materials[i].definition);
        buffer_patch_u32(out, at + 8, samplers.count);
        buffer_patch_u32(out, at + 12, (uint32_t)texture);
        for (size_t j = 0; j < samplers.count; j++, texture++) {
            size_t record = textures_at + texture * FLVER_TEXTURE_SIZE;
            point_to_string(out, record, samplers.items[j].path);
            point_to_string(out, record + 4, samplers.items[j].name);
        }
    }
    buffer_patch_u32(out, FLVER_DATA_AT, (uint32_t)out->size);
    return buffer_check(out, error);
}
