/* Adding up the area of a model's triangles, in metres and in texture repeats. */
#include "games/elden_ring/format/flver.h"

#include "base/error.h"
#include "base/geometry.h"
#include "games/elden_ring/format/flver_layout.h"
#include "games/elden_ring/format/msb.h"
#include "texture/half.h"

#include <inttypes.h>
#include <stdlib.h>

/* Records may share their data, but a small file must not be able to ask for endless work. */
#define MOST_STEPS_PER_FILE_BYTE 8

#define FACE_SET_DISTANT_OR_BLUR 0x87000000U
#define MEMBER_NOT_STORED 0x8000
#define UV_STEPS 2048.0 /* in one repeat, where a UV is stored as integers */

enum { SPEEDTREE_POSITION_INDEX = 2, SPEEDTREE_UV_INDEX = 3 };

typedef struct vertex {
    texsim_vec3 position; /* in model space */
    double u, v;
} vertex;

typedef struct node_transform {
    bool known;
    affine_map to_model;
} node_transform;

typedef struct model_reader {
    flver_header header;
    uint64_t steps_left;
    node_transform *nodes;
    ARRAY(vertex) vertices; /* of the current mesh */
} model_reader;

/* One member of every vertex of a mesh. */
typedef struct attribute {
    bool found;
    uint32_t type, stride, vertex_count;
    uint64_t first_at;
} attribute;

typedef enum attribute_role { POSITION, NORMAL, UV, UNUSED, ROLE_COUNT } attribute_role;

typedef struct mesh {
    uint64_t at;
    attribute attributes[ROLE_COUNT]; /* the first member of each role */
    bool has_unknown_member;
    bool in_model_space;
    uint32_t node; /* of a vertex that names none */
    uint32_t palette_count, palette_at;
} mesh;

typedef struct face_set {
    reader indices;
    uint32_t index_count, index_size;
    bool is_strip;
} face_set;

static bool spend(model_reader *model, uint64_t steps, uint64_t at, texsim_error *error)
{
    REQUIRE(steps <= model->steps_left, error, at,
            "the meshes name far more data than the file holds");
    model->steps_left -= steps;
    return true;
}

static uint32_t u32_at(const model_reader *model, uint64_t at)
{
    reader r = reader_at(&model->header.file, at);
    return reader_u32(&r);
}

static bool find_record(const model_reader *model, flver_table table, uint32_t index,
                        const char *what, uint64_t *at, texsim_error *error)
{
    if (index >= model->header.counts[table])
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "it names %s %" PRIu32 ", and the model has %" PRIu32, what, index,
                    model->header.counts[table]);
    *at = flver_record_at(&model->header, table, index);
    return true;
}

/* Opens one of a mesh's lists of record numbers. */
static bool open_list(model_reader *model, uint64_t count_at, reader *list, uint32_t *count,
                      texsim_error *error)
{
    *count = u32_at(model, count_at);
    *list = reader_at(&model->header.file, u32_at(model, count_at + 4));
    REQUIRE(*count == 0 || reader_holds(list, *count, sizeof(uint32_t)), error, count_at,
            "its list of face sets or buffers runs past the end of the file");
    return spend(model, *count, count_at, error);
}

/* Face sets. */

static bool open_face_set(model_reader *model, uint64_t at, face_set *faces, texsim_error *error)
{
    reader r = reader_at(&model->header.file, at + 4);
    faces->is_strip = reader_u8(&r) != 0;
    reader_seek(&r, at + FLVER_FACE_SET_INDEX_COUNT);
    faces->index_count = reader_u32(&r);
    faces->indices = reader_at(&r, model->header.data_at + reader_u32(&r));
    if (faces->index_count == 0)
        return true;
    uint32_t bits = u32_at(model, at + FLVER_FACE_SET_INDEX_BITS);
    bits = bits ? bits : model->header.index_bits;
    REQUIRE(bits == 16 || bits == 32, error, at, "its indices have %" PRIu32 " bits, not 16 or 32",
            bits);
    faces->index_size = bits / 8;
    REQUIRE(reader_holds(&faces->indices, faces->index_count, faces->index_size), error, at,
            "its indices run past the end of the file");
    return spend(model, faces->index_count, at, error);
}

/* Leaves `faces` empty for a mesh that is drawn only from afar. */
static bool find_nearest_faces(model_reader *model, const mesh *m, face_set *faces,
                               texsim_error *error)
{
    reader list;
    uint32_t count;
    if (!open_list(model, m->at + FLVER_MESH_FACE_SET_COUNT, &list, &count, error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t at;
        if (!find_record(model, FLVER_FACE_SETS, reader_u32(&list), "face set", &at, error))
            return false;
        if (!(u32_at(model, at) & FACE_SET_DISTANT_OR_BLUR))
            return open_face_set(model, at, faces, error);
    }
    return true;
}

/* Vertex layouts. */

typedef struct member_type {
    uint8_t size; /* 0 if the type is not known */
    bool holds_uv;
    uint8_t node_at, node_size; /* of the node's number, where a normal has one */
} member_type;

static member_type member_type_of(uint32_t type)
{
    static const member_type types[] = {[0x00] = {.size = 4},
                                        [FLVER_FLOAT2] = {.size = 8, .holds_uv = true},
                                        [FLVER_FLOAT3] = {.size = 12, .holds_uv = true},
                                        [FLVER_FLOAT4] = {.size = 16, .holds_uv = true},
                                        [0x10] = {4, true, 3, 1},
                                        [0x11] = {4, true, 3, 1},
                                        [0x12] = {4, true, 0, 1},
                                        [0x13] = {4, false, 3, 1},
                                        [0x14] = {.size = 4},
                                        [0x15] = {.size = 4, .holds_uv = true},
                                        [0x16] = {.size = 8, .holds_uv = true},
                                        [0x17] = {.size = 4},
                                        [0x18] = {.size = 8},
                                        [0x1A] = {8, false, 6, 2},
                                        [0x2D] = {.size = 4},
                                        [FLVER_HALF4] = {8, false, 6, 2},
                                        [0x2F] = {4, false, 3, 1}};
    return type < COUNT_OF(types) ? types[type] : (member_type){0};
}

static attribute_role role_of(const model_reader *model, uint32_t type, uint32_t semantic,
                              uint32_t index)
{
    if (model->header.is_speedtree && semantic == FLVER_UV && type == FLVER_HALF4) {
        if (index == SPEEDTREE_POSITION_INDEX)
            return POSITION;
        return index == SPEEDTREE_UV_INDEX ? UV : UNUSED;
    }
    if (semantic == FLVER_POSITION && (type == FLVER_FLOAT3 || type == FLVER_FLOAT4))
        return POSITION;
    if (semantic == FLVER_UV && member_type_of(type).holds_uv)
        return UV;
    return semantic == FLVER_NORMAL ? NORMAL : UNUSED;
}

/* Members lie back to back. Their own offsets are wrong in SpeedTree models, so are not read. */
static bool read_members(model_reader *model, reader *members, uint32_t count, attribute next,
                         mesh *m, texsim_error *error)
{
    uint64_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        reader_skip(members, 2);
        uint16_t modifier = reader_u16(members);
        reader_skip(members, 4);
        next.type = reader_u32(members);
        uint32_t semantic = reader_u32(members);
        attribute *role = &m->attributes[role_of(model, next.type, semantic, reader_u32(members))];
        if (!reader_check(members, "a vertex layout", error))
            return false;
        if (modifier == MEMBER_NOT_STORED)
            continue;
        if (!role->found) {
            *role = next;
            role->first_at += size;
        }
        size += member_type_of(next.type).size;
        m->has_unknown_member |= member_type_of(next.type).size == 0;
    }
    REQUIRE(size <= next.stride, error, members->position,
            "a vertex of %" PRIu32 " bytes cannot hold its members' %" PRIu64, next.stride, size);
    return true;
}

static bool read_buffer(model_reader *model, uint64_t at, mesh *m, texsim_error *error)
{
    reader r = reader_at(&model->header.file, at + FLVER_BUFFER_LAYOUT);
    uint32_t layout = reader_u32(&r);
    attribute first = {.found = true, .stride = reader_u32(&r)};
    first.vertex_count = reader_u32(&r);
    first.first_at = model->header.data_at + u32_at(model, at + FLVER_BUFFER_VERTICES_AT);
    reader_seek(&r, first.first_at);
    reader_skip(&r, (uint64_t)first.vertex_count * first.stride);
    uint64_t layout_at;
    if (!reader_check(&r, "its vertices", error) ||
        !find_record(model, FLVER_LAYOUTS, layout, "layout", &layout_at, error))
        return false;
    uint32_t count = u32_at(model, layout_at);
    reader members = reader_at(&r, u32_at(model, layout_at + FLVER_LAYOUT_MEMBERS_AT));
    return spend(model, count, layout_at, error) &&
           read_members(model, &members, count, first, m, error);
}

static bool find_attributes(model_reader *model, mesh *m, texsim_error *error)
{
    reader list;
    uint32_t count;
    bool ok = open_list(model, m->at + FLVER_MESH_BUFFER_COUNT, &list, &count, error);
    for (uint32_t i = 0; ok && i < count; i++) {
        uint64_t at;
        ok = find_record(model, FLVER_VERTEX_BUFFERS, reader_u32(&list), "buffer", &at, error) &&
             read_buffer(model, at, m, error);
    }
    return ok;
}

/* Nodes. */

static texsim_vec3 transform(const affine_map *map, texsim_vec3 p)
{
    double out[3];
    for (size_t i = 0; i < 3; i++)
        out[i] = map->weights[i][0] * p.x + map->weights[i][1] * p.y + map->weights[i][2] * p.z +
                 map->shift[i];
    return (texsim_vec3){out[0], out[1], out[2]};
}

/* The map that applies `inner` and then `outer`. */
static affine_map compose(const affine_map *outer, const affine_map *inner)
{
    affine_map both = {.shift = {outer->shift[0], outer->shift[1], outer->shift[2]}};
    for (size_t i = 0; i < 3; i++) {
        for (size_t k = 0; k < 3; k++) {
            both.shift[i] += outer->weights[i][k] * inner->shift[k];
            for (size_t j = 0; j < 3; j++)
                both.weights[i][j] += outer->weights[i][k] * inner->weights[k][j];
        }
    }
    return both;
}

/* Returns the node's transform within its parent, and moves `*node` to that parent. */
static affine_map step_to_parent(const model_reader *model, uint32_t *node)
{
    reader r = reader_at(&model->header.file, flver_record_at(&model->header, FLVER_NODES, *node));
    float position[3], rotation[3], scale[3];
    game_read_triple(&r, position);
    reader_skip(&r, 4);
    game_read_triple(&r, rotation);
    *node = (uint32_t)reader_i16(&r);
    reader_skip(&r, 2);
    game_read_triple(&r, scale);
    return game_transform(position, rotation, 1, scale);
}

static bool resolve_node(model_reader *model, uint32_t node, texsim_error *error)
{
    uint32_t count = model->header.counts[FLVER_NODES], parent = node;
    uint64_t at = flver_record_at(&model->header, FLVER_NODES, node);
    affine_map map = step_to_parent(model, &parent);
    for (uint32_t depth = 1; parent < count; depth++) {
        REQUIRE(depth < count, error, at, "the parents of node %" PRIu32 " form a loop", node);
        if (!spend(model, 1, at, error))
            return false;
        affine_map outer = step_to_parent(model, &parent);
        map = compose(&outer, &map);
    }
    model->nodes[node] = (node_transform){true, map};
    return true;
}

/* Vertices. */

static reader member_of(const model_reader *model, const attribute *a, uint32_t index)
{
    return reader_at(&model->header.file, a->first_at + (uint64_t)index * a->stride);
}

/* May be a node that the model lacks, as it often is in mods. */
static uint32_t node_of(const model_reader *model, const mesh *m, uint32_t index)
{
    const attribute *normal = &m->attributes[NORMAL];
    member_type type = member_type_of(normal->type);
    if (m->in_model_space)
        return TEXSIM_NONE;
    if (type.node_size == 0 || index >= normal->vertex_count)
        return m->node;
    reader r = member_of(model, normal, index);
    reader_skip(&r, type.node_at);
    uint32_t number = type.node_size == 1 ? reader_u8(&r) : (uint32_t)reader_i16(&r);
    if (m->palette_count == 0)
        return number;
    reader_seek(&r, m->palette_at + (uint64_t)number * sizeof(uint32_t));
    uint32_t node = reader_u32(&r);
    return number < m->palette_count && !r.failed ? node : TEXSIM_NONE;
}

static double read_component(reader *r, uint32_t type)
{
    if (type == FLVER_HALF4)
        return half_to_float(reader_u16(r));
    return type <= FLVER_FLOAT4 ? reader_f32(r) : reader_i16(r) / UV_STEPS;
}

static bool read_vertices(model_reader *model, const mesh *m, texsim_error *error)
{
    const attribute *position = &m->attributes[POSITION], *uv = &m->attributes[UV];
    uint32_t count = MIN(position->vertex_count, uv->vertex_count);
    if (!spend(model, count, m->at, error) || !ARRAY_RESERVE(&model->vertices, count, error))
        return false;
    model->vertices.count = count;
    for (uint32_t i = 0; i < count; i++) {
        vertex *out = &model->vertices.items[i];
        reader r = member_of(model, position, i);
        out->position.x = read_component(&r, position->type);
        out->position.y = read_component(&r, position->type);
        out->position.z = read_component(&r, position->type);
        r = member_of(model, uv, i);
        out->u = read_component(&r, uv->type);
        out->v = read_component(&r, uv->type);

        uint32_t node = node_of(model, m, i);
        if (node >= model->header.counts[FLVER_NODES])
            continue;
        if (!model->nodes[node].known && !resolve_node(model, node, error))
            return false;
        out->position = transform(&model->nodes[node].to_model, out->position);
    }
    return true;
}

/* Triangles. */

static void add_triangle(const vertex *a, const vertex *b, const vertex *c, flver_surface *sum)
{
    texsim_vec3 e = vec3_subtract(b->position, a->position);
    texsim_vec3 f = vec3_subtract(c->position, a->position);
    texsim_vec3 cross = {e.y * f.z - e.z * f.y, e.z * f.x - e.x * f.z, e.x * f.y - e.y * f.x};
    sum->triangles++;
    sum->area += vec3_length(cross) / 2;
    sum->uv_area += fabs((b->u - a->u) * (c->v - a->v) - (b->v - a->v) * (c->u - a->u)) / 2;
}

static bool add_triangles(const model_reader *model, face_set *faces, flver_surface *sum,
                          texsim_error *error)
{
    uint32_t restart = faces->index_size == 2 ? UINT16_MAX : UINT32_MAX;
    const vertex *corners[3] = {0};
    size_t held = 0;
    for (uint32_t i = 0; i < faces->index_count; i++) {
        reader *r = &faces->indices;
        uint32_t index = faces->index_size == 2 ? reader_u16(r) : reader_u32(r);
        if (faces->is_strip && index == restart) {
            held = 0;
            continue;
        }
        REQUIRE(index < model->vertices.count, error, r->position - faces->index_size,
                "a triangle names vertex %" PRIu32 ", and the mesh has %zu", index,
                model->vertices.count);
        corners[held++] = &model->vertices.items[index];
        if (held < 3)
            continue;
        add_triangle(corners[0], corners[1], corners[2], sum);
        corners[0] = corners[1];
        corners[1] = corners[2];
        held = faces->is_strip ? 2 : 0;
    }
    return true;
}

static bool add_mesh(model_reader *model, uint64_t at, flver_surface *sum, texsim_error *error)
{
    reader r = reader_at(&model->header.file, at);
    bool is_skinned = reader_u8(&r) != 0;
    mesh m = {.at = at,
              .in_model_space = is_skinned || model->header.is_speedtree,
              .node = u32_at(model, at + FLVER_MESH_NODE),
              .palette_count = u32_at(model, at + FLVER_MESH_PALETTE_COUNT),
              .palette_at = u32_at(model, at + FLVER_MESH_PALETTE_AT)};
    face_set faces = {0};
    if (!find_nearest_faces(model, &m, &faces, error))
        return false;
    if (faces.index_count == 0)
        return true;
    if (!find_attributes(model, &m, error))
        return false;
    if (m.has_unknown_member || !m.attributes[POSITION].found || !m.attributes[UV].found)
        return true;
    return read_vertices(model, &m, error) && add_triangles(model, &faces, sum, error);
}

/* Goes on past a damaged mesh, and reports the first. */
static bool add_meshes(model_reader *model, flver_surface *surfaces, texsim_error *error)
{
    bool all_sound = true;
    for (uint32_t i = 0; i < model->header.counts[FLVER_MESHES]; i++) {
        uint64_t at = flver_record_at(&model->header, FLVER_MESHES, i);
        uint32_t material = u32_at(model, at + FLVER_MESH_MATERIAL);
        texsim_error cause;
        if (material >= model->header.counts[FLVER_MATERIALS] ||
            add_mesh(model, at, &surfaces[material], &cause))
            continue;
        if (cause.code == TEXSIM_ERROR_MEMORY)
            return FAIL_MEMORY(error);
        surfaces[material].area = NAN;
        if (all_sound) {
            *error = cause;
            error_add_context(error, "mesh %" PRIu32, i);
        }
        all_sound = false;
    }
    return all_sound;
}

bool flver_measure(byte_span bytes, flver_surface surfaces[LIMIT_MODEL_MATERIALS],
                   texsim_error *error)
{
    model_reader model = {.steps_left = (uint64_t)bytes.size * MOST_STEPS_PER_FILE_BYTE};
    if (!flver_read_header(bytes, &model.header, error))
        return false;
    model.nodes = array_new(model.header.counts[FLVER_NODES], sizeof *model.nodes, error);
    bool ok = model.nodes && add_meshes(&model, surfaces, error);
    free(model.nodes);
    free(model.vertices.items);
    return ok;
}

double flver_surface_span(const flver_surface *surface)
{
    double span = sqrt(surface->area / surface->uv_area);
    return isfinite(span) ? span : 0;
}
