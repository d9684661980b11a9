/* Writing zones, models and materials. Fields whose meaning is not known are zero. */
#include "games/sunset_overdrive/demo/world_write.h"

#include "base/array.h"
#include "games/sunset_overdrive/demo/asset_write.h"
#include "games/sunset_overdrive/format/model.h"
#include "texture/half.h"

#include <math.h>

enum { PLACEMENT_SIZE = 176, FRACTION_BITS = 8, LEVELS_OF_DETAIL = 4 };
enum { FACES = 6, FACE_VERTICES = 4, FACE_INDICES = 6 };

/* Fills up the record that a section ends with. */
static void end_record(buffer *section, size_t record_size)
{
    buffer_zeros(section, (record_size - section->size % record_size) % record_size);
}

static void write_row(buffer *out, const float row[3], float fourth)
{
    for (int i = 0; i < 3; i++)
        buffer_f32(out, row[i]);
    buffer_f32(out, fourth);
}

static void write_placement(const sunset_placement *placement, buffer *objects)
{
    for (int axis = 0; axis < 3; axis++)
        write_row(objects, placement->axes[axis], 0);
    write_row(objects, placement->position, 1);
    buffer_u32(objects, 0);
    buffer_u32(objects, PLACEMENT_SIZE);
    buffer_zeros(objects, SUNSET_PLACEMENT_MODEL_AT - objects->size % PLACEMENT_SIZE);
    buffer_u32(objects, placement->model);
    end_record(objects, PLACEMENT_SIZE);
}

bool sunset_zone_write(const sunset_zone *zone, buffer *out, texsim_error *error)
{
    sunset_draft draft = {.type = SUNSET_TYPE_ZONE, .section_count = 3};
    buffer *objects = sunset_draft_section(&draft, SUNSET_ZONE_OBJECTS_TAG);
    buffer *offsets = sunset_draft_section(&draft, SUNSET_ZONE_PLACEMENTS_TAG);
    buffer *names = sunset_draft_section(&draft, SUNSET_ZONE_MODELS_TAG);
    for (uint32_t i = 0; i < zone->model_count; i++)
        buffer_u32(names, sunset_draft_string(&draft, zone->models[i]));
    for (uint32_t i = 0; i < zone->placement_count && !objects->failed; i++) {
        buffer_u32(offsets, (uint32_t)objects->size);
        write_placement(&zone->placements[i], objects);
    }
    return sunset_draft_finish(&draft, (byte_span){0}, true, out, error);
}

bool sunset_material_write(const sunset_material *material, buffer *out, texsim_error *error)
{
    bool is_template = !material->template_path;
    sunset_draft draft = {.type = is_template ? SUNSET_TYPE_TEMPLATE : SUNSET_TYPE_MATERIAL,
                          .section_count = 1};
    buffer *samplers = sunset_draft_section(&draft, is_template ? SUNSET_TEMPLATE_SAMPLERS_TAG
                                                                : SUNSET_MATERIAL_SAMPLERS_TAG);
    if (!is_template)
        sunset_draft_string(&draft, material->template_path);
    for (uint32_t i = 0; i < material->sampler_count; i++) {
        buffer_u32(samplers, sunset_draft_string(&draft, material->samplers[i].texture));
        buffer_u32(samplers, 0);
        buffer_u32(samplers, material->samplers[i].slot);
        end_record(samplers, SUNSET_SAMPLER_SIZE);
    }
    return sunset_draft_finish(&draft, (byte_span){0}, true, out, error);
}

/* The sphere round the meshes; `half` is the half-extents of their box. */
static void write_sphere(const sunset_cuboid *meshes, uint32_t count, float half[3], buffer *out)
{
    float centre[3];
    for (int axis = 0; axis < 3; axis++) {
        float low = meshes[0].min[axis], high = meshes[0].max[axis];
        for (uint32_t i = 1; i < count; i++) {
            low = MIN(low, meshes[i].min[axis]);
            high = MAX(high, meshes[i].max[axis]);
        }
        centre[axis] = (low + high) / 2;
        half[axis] = (high - low) / 2;
    }
    write_row(out, centre, sqrtf(half[0] * half[0] + half[1] * half[1] + half[2] * half[2]));
}

static void write_bounds(const sunset_cuboid *meshes, uint32_t count, buffer *built)
{
    float half[3];
    write_sphere(meshes, count, half, built);
    for (int axis = 0; axis < 3; axis++)
        buffer_f32(built, half[axis]);
    buffer_u32(built, FRACTION_BITS);
    end_record(built, SUNSET_BUILT_SIZE);
}

/* Mesh `index` has material `index`. */
static void write_mesh(const sunset_cuboid *mesh, uint32_t index, buffer *meshes)
{
    float half[3];
    write_sphere(mesh, 1, half, meshes);
    buffer_u32(meshes, index * FACES * FACE_VERTICES);
    buffer_u32(meshes, index * FACES * FACE_INDICES);
    buffer_u32(meshes, FACES * FACE_INDICES);
    buffer_u32(meshes, FACES * FACE_VERTICES);
    buffer_u16(meshes, SUNSET_MESH_INDICES_ARE_RELATIVE);
    buffer_u16(meshes, (uint16_t)index);
    end_record(meshes, SUNSET_MESH_SIZE);
}

static void write_face(const sunset_cuboid *mesh, int face, buffer *positions, buffer *uvs,
                       buffer *indices)
{
    static const uint8_t triangles[FACE_INDICES] = {0, 1, 2, 2, 1, 3};
    int normal = face / 2, across = (normal + 1 + face % 2) % 3, down = 3 - normal - across;
    for (int corner = 0; corner < FACE_VERTICES; corner++) {
        float point[3];
        point[normal] = face % 2 ? mesh->min[normal] : mesh->max[normal];
        point[across] = corner % 2 ? mesh->max[across] : mesh->min[across];
        point[down] = corner / 2 ? mesh->max[down] : mesh->min[down];
        for (int axis = 0; axis < 3; axis++)
            buffer_u16(positions, (uint16_t)lrintf(ldexpf(point[axis], FRACTION_BITS)));
        end_record(positions, SUNSET_POSITION_SIZE);
        buffer_u16(uvs, half_from_float((point[across] - mesh->min[across]) / mesh->span));
        buffer_u16(uvs, half_from_float((point[down] - mesh->min[down]) / mesh->span));
    }
    for (int i = 0; i < FACE_INDICES; i++)
        buffer_u16(indices, (uint16_t)(face * FACE_VERTICES + triangles[i]));
}

bool sunset_model_write(const sunset_cuboid *meshes, uint32_t count, buffer *out,
                        texsim_error *error)
{
    sunset_draft draft = {.type = SUNSET_TYPE_MODEL, .section_count = 7};
    write_bounds(meshes, count, sunset_draft_section(&draft, SUNSET_MODEL_BUILT_TAG));
    buffer *look = sunset_draft_section(&draft, SUNSET_MODEL_LOOKS_TAG);
    for (int level = 0; level < LEVELS_OF_DETAIL; level++) {
        buffer_u16(look, 0);
        buffer_u16(look, (uint16_t)count);
    }
    buffer *records = sunset_draft_section(&draft, SUNSET_MODEL_MESHES_TAG);
    buffer *materials = sunset_draft_section(&draft, SUNSET_MODEL_MATERIALS_TAG);
    buffer *positions = sunset_draft_section(&draft, SUNSET_MODEL_POSITIONS_TAG);
    buffer *uvs = sunset_draft_section(&draft, SUNSET_MODEL_UVS_TAG);
    buffer *indices = sunset_draft_section(&draft, SUNSET_MODEL_INDICES_TAG);
    for (uint32_t i = 0; i < count; i++) {
        write_mesh(&meshes[i], i, records);
        buffer_u32(materials, sunset_draft_string(&draft, meshes[i].material));
        end_record(materials, SUNSET_MODEL_MATERIAL_SIZE);
        for (int face = 0; face < FACES; face++)
            write_face(&meshes[i], face, positions, uvs, indices);
    }
    return sunset_draft_finish(&draft, (byte_span){0}, true, out, error);
}
