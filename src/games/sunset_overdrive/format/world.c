/* Reads zones, models and materials. */
#include "games/sunset_overdrive/format/world.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/reader.h"
#include "base/text.h"
#include "games/sunset_overdrive/format/asset.h"
#include "texture/half.h"

#include <math.h>

/* Zones */

enum { KIND_OF_MODEL = 0, SHORTEST_RECORD = SUNSET_PLACEMENT_MODEL_AT + 4 };

static bool read_models(const dat1 *container, arena *memory, sunset_zone *zone,
                        texsim_error *error)
{
    dat1_table names;
    if (!dat1_open_table(container, SUNSET_ZONE_MODELS_TAG, "model names", 4, &names, error))
        return false;
    if (names.count > LIMIT_ZONE_MODELS)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "%u model names are past the limit of %d",
                    names.count, LIMIT_ZONE_MODELS);
    const char **models = arena_new(memory, names.count, sizeof *models, error);
    if (!models)
        return false;
    reader r = reader_over(names.bytes);
    for (uint32_t i = 0; i < names.count; i++) {
        models[i] = dat1_copy_string(container, reader_u32(&r), memory, error);
        if (!models[i])
            return false;
    }
    zone->models = models;
    zone->model_count = names.count;
    return true;
}

/* Three of four floats; false if one is not a plausible length. */
static bool read_row(reader *r, float row[3])
{
    bool plausible = true;
    for (int i = 0; i < 3; i++) {
        row[i] = reader_f32(r);
        plausible &= fabsf(row[i]) <= LIMIT_METRES;
    }
    reader_skip(r, sizeof(float));
    return plausible;
}

static bool read_placement(reader r, uint32_t model_count, sunset_placement *placement,
                           texsim_error *error)
{
    reader model = r;
    reader_skip(&model, SUNSET_PLACEMENT_MODEL_AT);
    placement->model = reader_u32(&model);
    if (model.failed)
        return FAIL(error, TEXSIM_ERROR_INPUT, "its record lies outside the zone's scene objects");

    bool plausible = true;
    for (int axis = 0; axis < 3; axis++)
        plausible &= read_row(&r, placement->axes[axis]);
    plausible &= read_row(&r, placement->position);
    uint32_t kind = reader_u32(&r);
    if (kind != KIND_OF_MODEL)
        return FAIL(error, TEXSIM_ERROR_INPUT, "its record is of kind %u, not a model's", kind);
    if (!plausible)
        return FAIL(error, TEXSIM_ERROR_INPUT, "its matrix holds a number that is no length");
    if (placement->model >= model_count)
        return FAIL(error, TEXSIM_ERROR_INPUT, "it is of model %u, and the zone names only %u",
                    placement->model, model_count);
    return true;
}

/* A record's own size does not always lead to the next, so each is found through the table. */
static bool read_placements(const dat1 *container, arena *memory, sunset_zone *zone,
                            texsim_error *error)
{
    dat1_table offsets;
    if (!dat1_open_table(container, SUNSET_ZONE_PLACEMENTS_TAG, "model instances", 4, &offsets,
                         error))
        return false;
    reader objects = reader_over(dat1_section(container, SUNSET_ZONE_OBJECTS_TAG));
    if (!reader_holds(&objects, offsets.count, SHORTEST_RECORD))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "the zone lists %u instances, which its %zu bytes of scene objects cannot hold",
                    offsets.count, objects.bytes.size);
    sunset_placement *placements = arena_new(memory, offsets.count, sizeof *placements, error);
    if (!placements)
        return false;
    reader r = reader_over(offsets.bytes);
    for (uint32_t i = 0; i < offsets.count; i++) {
        if (!read_placement(reader_at(&objects, reader_u32(&r)), zone->model_count, &placements[i],
                            error)) {
            error_add_context(error, "instance %u", i);
            return false;
        }
    }
    zone->placements = placements;
    zone->placement_count = offsets.count;
    return true;
}

bool sunset_zone_read(const dat1 *container, arena *memory, sunset_zone *zone, texsim_error *error)
{
    return read_models(container, memory, zone, error) &&
           read_placements(container, memory, zone, error);
}

/* Models */

#define SPAN_SCALE_STEPS 1e4

enum { MESH_BOUNDS_SIZE = 16, FRACTION_BITS_MASK = 0xF };

/* Meshes may share triangles, but not so often that measuring them takes long. */
enum { MAX_USES_OF_AN_INDEX = 16 };

typedef struct tables {
    dat1_table built, looks, meshes, materials, positions, uvs, indices;
    double unit; /* of a position, in metres */
    uint64_t indices_used;
} tables;

typedef struct mesh_record {
    uint32_t base_vertex, first_index, index_count, material;
} mesh_record;

typedef struct vertex {
    double x, y, z, u, v;
} vertex;

/* A vertex has one pair of UVs or two. */
static bool open_uvs(const dat1 *container, tables *t, texsim_error *error)
{
    byte_span bytes = dat1_section(container, SUNSET_MODEL_UVS_TAG);
    size_t count = t->positions.count;
    if (bytes.size == 0)
        return true;
    if (bytes.size != count * 4 && bytes.size != count * 8)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "%zu bytes of UVs are neither 4 nor 8 for each of %zu vertices", bytes.size,
                    count);
    t->uvs = (dat1_table){bytes, bytes.size / count, t->positions.count};
    return true;
}

static bool open_tables(const dat1 *c, tables *t, texsim_error *error)
{
    return dat1_open_table(c, SUNSET_MODEL_BUILT_TAG, "bounds", SUNSET_BUILT_SIZE, &t->built,
                           error) &&
           dat1_open_table(c, SUNSET_MODEL_LOOKS_TAG, "looks", SUNSET_LOOK_SIZE, &t->looks,
                           error) &&
           dat1_open_table(c, SUNSET_MODEL_MESHES_TAG, "meshes", SUNSET_MESH_SIZE, &t->meshes,
                           error) &&
           dat1_open_table(c, SUNSET_MODEL_MATERIALS_TAG, "materials", SUNSET_MODEL_MATERIAL_SIZE,
                           &t->materials, error) &&
           dat1_open_table(c, SUNSET_MODEL_POSITIONS_TAG, "vertices", SUNSET_POSITION_SIZE,
                           &t->positions, error) &&
           dat1_open_table(c, SUNSET_MODEL_INDICES_TAG, "indices", 2, &t->indices, error) &&
           open_uvs(c, t, error);
}

/* A model without geometry may lack its bounds too, which then read as a point. */
static bool read_bounds(tables *t, sunset_model *model, texsim_error *error)
{
    if (t->built.count == 0 && t->meshes.count > 0)
        return FAIL(error, TEXSIM_ERROR_INPUT, "the model has meshes but no bounds (section %08X)",
                    SUNSET_MODEL_BUILT_TAG);
    reader r = reader_over(dat1_record(&t->built, 0));
    for (int i = 0; i < 3; i++)
        model->centre[i] = reader_f32(&r);
    reader_skip(&r, sizeof(float)); /* the radius */
    for (int i = 0; i < 3; i++) {
        float half = model->half_extents[i] = reader_f32(&r);
        if (!(half >= 0 && fabsf(model->centre[i]) + half <= LIMIT_METRES))
            return FAIL(error, TEXSIM_ERROR_INPUT, "the model's bounds are not those of a box");
    }
    t->unit = ldexp(1, -(int)(reader_u32(&r) & FRACTION_BITS_MASK));
    return true;
}

static mesh_record read_mesh_record(byte_span bytes)
{
    reader r = reader_over(bytes);
    reader_skip(&r, MESH_BOUNDS_SIZE);
    mesh_record mesh;
    mesh.base_vertex = reader_u32(&r);
    mesh.first_index = reader_u32(&r);
    mesh.index_count = reader_u32(&r);
    reader_skip(&r, sizeof(uint32_t)); /* the vertex count */
    if (!(reader_u16(&r) & SUNSET_MESH_INDICES_ARE_RELATIVE))
        mesh.base_vertex = 0;
    mesh.material = reader_u16(&r);
    return mesh;
}

static bool read_vertex(const tables *t, uint64_t index, vertex *v)
{
    reader position = reader_over(dat1_record(&t->positions, index));
    reader uv = reader_over(dat1_record(&t->uvs, index));
    v->x = reader_i16(&position) * t->unit;
    v->y = reader_i16(&position) * t->unit;
    v->z = reader_i16(&position) * t->unit;
    v->u = half_to_float(reader_u16(&uv));
    v->v = half_to_float(reader_u16(&uv));
    return !position.failed;
}

static vertex difference(vertex a, vertex b)
{
    return (vertex){a.x - b.x, a.y - b.y, a.z - b.z, a.u - b.u, a.v - b.v};
}

/* The square root of the mesh's area over its area in UV. */
static bool measure_span(const tables *t, const mesh_record *mesh, double *span,
                         texsim_error *error)
{
    double area = 0, uv_area = 0;
    reader indices = reader_over(t->indices.bytes);
    reader_skip(&indices, mesh->first_index * (uint64_t)t->indices.record_size);
    for (uint32_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        vertex corners[3];
        for (int i = 0; i < 3; i++)
            if (!read_vertex(t, (uint64_t)mesh->base_vertex + reader_u16(&indices), &corners[i]))
                return FAIL(error, TEXSIM_ERROR_INPUT, "it uses a vertex past the model's %u",
                            t->positions.count);
        vertex a = difference(corners[1], corners[0]), b = difference(corners[2], corners[0]);
        double x = a.y * b.z - a.z * b.y, y = a.z * b.x - a.x * b.z, z = a.x * b.y - a.y * b.x;
        area += sqrt(x * x + y * y + z * z);
        uv_area += fabs(a.u * b.v - a.v * b.u);
    }
    bool measurable = uv_area > 0 && sqrt(area / uv_area) <= LIMIT_METRES;
    *span = measurable ? sqrt(area / uv_area) : 0;
    return true;
}

static bool read_mesh(const dat1 *container, tables *t, uint32_t index, arena *memory,
                      sunset_mesh *mesh, texsim_error *error)
{
    mesh_record record = read_mesh_record(dat1_record(&t->meshes, index));
    if (record.material >= t->materials.count)
        return FAIL(error, TEXSIM_ERROR_INPUT, "it is of material %u, and the model names only %u",
                    record.material, t->materials.count);
    reader material = reader_over(dat1_record(&t->materials, record.material));
    mesh->material = dat1_copy_string(container, reader_u32(&material), memory, error);
    if (!mesh->material || t->positions.count == 0)
        return mesh->material != NULL;

    if ((uint64_t)record.first_index + record.index_count > t->indices.count)
        return FAIL(error, TEXSIM_ERROR_INPUT, "its triangles go past the model's %u indices",
                    t->indices.count);
    t->indices_used += record.index_count;
    if (t->indices_used > (uint64_t)t->indices.count * MAX_USES_OF_AN_INDEX)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "the meshes share their triangles over %d times",
                    MAX_USES_OF_AN_INDEX);
    return measure_span(t, &record, &mesh->span, error);
}

static bool find_meshes(const tables *t, uint32_t *first, uint32_t *count, texsim_error *error)
{
    *first = 0;
    *count = t->meshes.count;
    if (t->looks.count > 0 && t->meshes.count > 0) {
        reader look = reader_over(dat1_record(&t->looks, 0));
        *first = reader_u16(&look);
        *count = reader_u16(&look);
    }
    if (*first + *count > t->meshes.count)
        return FAIL(error, TEXSIM_ERROR_INPUT, "the model's look goes past its %u meshes",
                    t->meshes.count);
    return *count <= LIMIT_MODEL_MESHES ||
           FAIL(error, TEXSIM_ERROR_LIMIT, "%u meshes are past the limit of %d", *count,
                LIMIT_MODEL_MESHES);
}

bool sunset_model_read(const dat1 *container, arena *memory, sunset_model *model,
                       texsim_error *error)
{
    tables t = {0};
    uint32_t first;
    if (!open_tables(container, &t, error) || !read_bounds(&t, model, error) ||
        !find_meshes(&t, &first, &model->mesh_count, error))
        return false;
    sunset_mesh *meshes = arena_new(memory, model->mesh_count, sizeof *meshes, error);
    model->meshes = meshes;
    for (uint32_t i = 0; meshes && i < model->mesh_count; i++) {
        if (!read_mesh(container, &t, first + i, memory, &meshes[i], error)) {
            error_add_context(error, "mesh %u", first + i);
            return false;
        }
    }
    return meshes != NULL;
}

static double area_between(const float a[3], const float b[3])
{
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        double cross = (double)a[i] * b[(i + 1) % 3] - (double)a[(i + 1) % 3] * b[i];
        sum += cross * cross;
    }
    return sqrt(sum);
}

double sunset_span_scale(const sunset_model *model, const sunset_placement *placement)
{
    double own = 0, placed = 0;
    for (int axis = 0; axis < 3; axis++) {
        int next = (axis + 1) % 3;
        double face = (double)model->half_extents[axis] * model->half_extents[next];
        own += face;
        placed += face * area_between(placement->axes[axis], placement->axes[next]);
    }
    double scale = round(sqrt(placed / own) * SPAN_SCALE_STEPS) / SPAN_SCALE_STEPS;
    return scale > 0 ? scale : 1;
}

/* Materials and their templates */

static bool read_sampler(const dat1 *container, byte_span record, arena *memory,
                         sunset_sampler *sampler, texsim_error *error)
{
    reader r = reader_over(record);
    sampler->texture = dat1_copy_string(container, reader_u32(&r), memory, error);
    reader_skip(&r, 4);
    sampler->slot = reader_u32(&r);
    if (!sampler->texture)
        return false;
    return !sampler->texture[0] || text_ends_with_folded(sampler->texture, ".texture") ||
           FAIL(error, TEXSIM_ERROR_INPUT, "slot %08X names \"%s\", which is no .texture",
                sampler->slot, sampler->texture);
}

static bool read_samplers(const dat1 *container, uint32_t tag, arena *memory,
                          sunset_material *material, texsim_error *error)
{
    dat1_table records;
    if (!dat1_open_table(container, tag, "samplers", SUNSET_SAMPLER_SIZE, &records, error))
        return false;
    if (records.count > LIMIT_MATERIAL_SAMPLERS)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "%u samplers are past the limit of %d",
                    records.count, LIMIT_MATERIAL_SAMPLERS);
    sunset_sampler *samplers = arena_new(memory, records.count, sizeof *samplers, error);
    bool ok = samplers != NULL;
    for (uint32_t i = 0; ok && i < records.count; i++)
        ok = read_sampler(container, dat1_record(&records, i), memory, &samplers[i], error);
    *material = (sunset_material){.samplers = samplers, .sampler_count = records.count};
    return ok;
}

bool sunset_material_read(const dat1 *container, arena *memory, sunset_material *material,
                          texsim_error *error)
{
    if (container->type == SUNSET_TYPE_TEMPLATE)
        return read_samplers(container, SUNSET_TEMPLATE_SAMPLERS_TAG, memory, material, error);
    if (!read_samplers(container, SUNSET_MATERIAL_SAMPLERS_TAG, memory, material, error))
        return false;
    /* The field that points to the template is not known, but its path is among the strings. */
    const char *path = dat1_find_string(container, ".materialgraph");
    if (path)
        material->template_path = arena_text(memory, path, error);
    return !path || material->template_path;
}

static bool has_slot(const sunset_material *material, uint32_t slot)
{
    for (uint32_t i = 0; i < material->sampler_count; i++)
        if (material->samplers[i].slot == slot)
            return true;
    return false;
}

static void add_texture(sunset_texture_set *textures, const sunset_sampler *sampler)
{
    if (sampler->texture[0])
        textures->paths[textures->count++] = sampler->texture;
}

void sunset_material_textures(const sunset_material *material, const sunset_material *defaults,
                              sunset_texture_set *textures)
{
    textures->count = 0;
    for (uint32_t i = 0; i < material->sampler_count; i++)
        add_texture(textures, &material->samplers[i]);
    for (uint32_t i = 0; defaults && i < defaults->sampler_count; i++)
        if (!has_slot(material, defaults->samplers[i].slot))
            add_texture(textures, &defaults->samplers[i]);
}
