/* Writes DAT1 containers, zones, models and materials, and an archive's layout.csv. */
#include "games/sunset_overdrive/demo/asset_write.h"

#include "base/array.h"
#include "codec/compress.h"
#include "games/sunset_overdrive/format/world.h"
#include "texture/half.h"

#include <math.h>
#include <string.h>

enum { SECTION_ALIGNMENT = 16, DAT1_SIZE_AT = 8, SECTION_OFFSET_AT = 4 };

buffer *sunset_draft_section(sunset_draft *draft, uint32_t tag)
{
    draft->tags[draft->sections_begun] = tag;
    return &draft->sections[draft->sections_begun++];
}

uint32_t sunset_draft_string(sunset_draft *draft, const char *text)
{
    size_t offset = draft->strings.size;
    buffer_text(&draft->strings, text);
    buffer_u8(&draft->strings, 0);
    return (uint32_t)(DAT1_HEADER_SIZE + draft->section_count * DAT1_SECTION_RECORD_SIZE + offset);
}

static void move_into(buffer *out, buffer *part)
{
    out->failed |= part->failed;
    buffer_append(out, part->data, part->size);
    buffer_free(part);
}

static void write_dat1(sunset_draft *draft, buffer *out)
{
    buffer_text(out, DAT1_MAGIC);
    buffer_u32(out, draft->type);
    buffer_u32(out, 0);
    buffer_u16(out, (uint16_t)draft->section_count);
    buffer_u16(out, 0);
    for (uint32_t i = 0; i < draft->section_count; i++) {
        buffer_u32(out, draft->tags[i]);
        buffer_u32(out, 0);
        buffer_u32(out, (uint32_t)draft->sections[i].size);
    }
    move_into(out, &draft->strings);
    for (uint32_t i = 0; i < draft->section_count; i++) {
        buffer_align(out, SECTION_ALIGNMENT);
        buffer_patch_u32(out, DAT1_HEADER_SIZE + i * DAT1_SECTION_RECORD_SIZE + SECTION_OFFSET_AT,
                         (uint32_t)out->size);
        move_into(out, &draft->sections[i]);
    }
    buffer_patch_u32(out, DAT1_SIZE_AT, (uint32_t)out->size);
}

bool sunset_draft_finish(sunset_draft *draft, byte_span tail, bool compress, buffer *out,
                         texsim_error *error)
{
    buffer body = {0};
    write_dat1(draft, &body);
    buffer_u32(out, draft->type);
    buffer_u32(out, (uint32_t)body.size);
    buffer_u32(out, (uint32_t)tail.size);
    buffer_zeros(out, SUNSET_WRAPPER_SIZE - 3 * sizeof(uint32_t));
    buffer_append(&body, tail.data, tail.size);

    bool ok = buffer_check(&body, error) &&
              compress_append(compress ? COMPRESSION_LZ4 : COMPRESSION_NONE, COMPRESS_FAST,
                              buffer_span(&body), out, error);
    buffer_free(&body);
    return ok && buffer_check(out, error);
}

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

/* Four of the game's headings are known; the others are ours. */
#define HEADINGS \
    "Asset Path,Built Path,,File Size,Asset Type,Built Type,,,,Asset ID,,Archive File,Segment " \
    "Offset\r\n"

bool sunset_archive_list(sunset_archive *archive, const char *path, bool stream,
                         texsim_error *error)
{
    buffer *layout = &archive->layout;
    if (layout->size == 0)
        buffer_text(layout, HEADINGS);
    buffer_u8(layout, '"');
    for (const char *c = path; *c; c++)
        buffer_u8(layout, *c == '/' ? '\\' : (uint8_t)*c);
    uint32_t id = sunset_asset_id(path);
    const char *dot = strrchr(path, '.'), *built_type = stream ? "stream" : "built";
    buffer_printf(layout, "\",win/0x%02x/0x%08x.%s,0,%zu,%s,%s,,Yes,Yes,0x%016x,0,%s,%zu\r\n",
                  id >> 24, id, built_type, archive->bytes.size - archive->listed,
                  dot ? dot + 1 : "", built_type, id, SUNSET_FIRST_ARCHIVE, archive->listed);
    archive->listed = archive->bytes.size;
    return buffer_check(&archive->bytes, error) && buffer_check(layout, error);
}

void sunset_archive_free(sunset_archive *archive)
{
    buffer_free(&archive->bytes);
    buffer_free(&archive->layout);
}
