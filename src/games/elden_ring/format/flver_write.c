/* Writing the tables of a model. */
#include "games/elden_ring/format/flver.h"

#include "games/elden_ring/format/flver_layout.h"
#include "games/elden_ring/format/string_pool.h"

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
