/* Reading a model's box and materials. */
#include "games/elden_ring/format/flver.h"

#include "base/error.h"
#include "games/elden_ring/format/flver_layout.h"
#include "games/elden_ring/format/string_pool.h"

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
