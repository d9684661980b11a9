/* Walking the default scene's nodes, to find where each mesh is placed. */
#include "base/error.h"
#include "base/number.h"
#include "games/per_mip/import/importer.h"

#include <stdlib.h>

enum { TRANSLATION, ROTATION, SCALE, PARTS };

static const struct {
    const char *property, *attribute;
    size_t width;
} parts[PARTS] = {
    {"translation", "TRANSLATION", 3}, {"rotation", "ROTATION", 4}, {"scale", "SCALE", 3}};

typedef struct pose {
    double at[PARTS][4];
} pose;

static const pose rest = {{[ROTATION] = {0, 0, 0, 1}, [SCALE] = {1, 1, 1}}};

typedef struct pending_node {
    const json_t *index;
    affine_map parent;
} pending_node;

typedef struct node_walk {
    level_import *im;
    ARRAY(pending_node) pending;
    bool *met; /* by node */
} node_walk;

/* Scales, then turns, then moves. The quaternion need not be of unit length. */
static affine_map map_of_pose(const pose *p)
{
    double x = p->at[ROTATION][0], y = p->at[ROTATION][1], z = p->at[ROTATION][2],
           w = p->at[ROTATION][3];
    double squared = x * x + y * y + z * z + w * w, k = squared > 0 ? 2 / squared : 0;
    affine_map map = {.weights = {
                          {1 - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w)},
                          {k * (x * y + z * w), 1 - k * (x * x + z * z), k * (y * z - x * w)},
                          {k * (x * z - y * w), k * (y * z + x * w), 1 - k * (x * x + y * y)},
                      }};
    for (int row = 0; row < 3; row++) {
        map.shift[row] = p->at[TRANSLATION][row];
        for (int column = 0; column < 3; column++)
            map.weights[row][column] *= p->at[SCALE][column];
    }
    return map;
}

/* `inner`, and then `outer`. */
static affine_map compose(const affine_map *outer, const affine_map *inner)
{
    affine_map map = {0};
    for (int row = 0; row < 3; row++) {
        map.shift[row] = outer->shift[row];
        for (int k = 0; k < 3; k++) {
            map.shift[row] += outer->weights[row][k] * inner->shift[k];
            for (int column = 0; column < 3; column++)
                map.weights[row][column] += outer->weights[row][k] * inner->weights[k][column];
        }
    }
    return map;
}

static bool read_own_map(const json_t *node, affine_map *map, texsim_error *error)
{
    if (json_object_get(node, "matrix")) {
        double columns[4][4];
        if (!gltf_read_numbers(node, "matrix", (double *)columns, 16, error))
            return false;
        for (int row = 0; row < 3; row++) {
            map->shift[row] = columns[3][row];
            for (int column = 0; column < 3; column++)
                map->weights[row][column] = columns[column][row];
        }
        return true;
    }
    pose own = rest;
    for (int i = 0; i < PARTS; i++)
        if (!gltf_read_numbers(node, parts[i].property, own.at[i], parts[i].width, error))
            return false;
    *map = map_of_pose(&own);
    return true;
}

/* A mesh without primitives counts as one, so that the limit also bounds `copies`. */
static bool reserve_copies(level_import *im, const json_t *mesh, size_t count, texsim_error *error)
{
    size_t primitives = MAX(json_array_size(json_object_get(mesh, "primitives")), 1);
    if (count > (LIMIT_GLTF_INSTANCES - im->counts.instances) / primitives)
        return FAIL(error, TEXSIM_ERROR_LIMIT,
                    "the scene is past the limit of %s instances; export it in parts",
                    number_format_count(LIMIT_GLTF_INSTANCES).text);
    im->counts.instances += count * primitives;
    return ARRAY_RESERVE(&im->copies, im->copies.count + count, error);
}

/* An absent part keeps a count of 0. `*count` gets the count that the others share. */
static bool find_gpu_instances(const level_import *im, const json_t *attributes,
                               gltf_accessor accessors[PARTS], size_t *count, texsim_error *error)
{
    for (int i = 0; i < PARTS; i++) {
        const json_t *index = json_object_get(attributes, parts[i].attribute);
        if (!index)
            continue;
        if (!gltf_find_accessor(&im->gltf, index, parts[i].width, &accessors[i], error))
            return false;
        if (accessors[i].count == 0 || (*count && accessors[i].count != *count))
            return FAIL(
                error, TEXSIM_ERROR_INPUT,
                "the lists of its GPU instances are empty or differ in length" GLTF_EXPORT_AGAIN);
        *count = accessors[i].count;
    }
    return true;
}

static bool place_mesh(level_import *im, const json_t *node, mesh_copy copy, texsim_error *error)
{
    const json_t *mesh = gltf_item(&im->gltf, "meshes", json_object_get(node, "mesh"), error);
    const json_t *attributes =
        json_object_get(gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    gltf_accessor accessors[PARTS] = {{0}};
    size_t count = 0;
    if (!mesh || !find_gpu_instances(im, attributes, accessors, &count, error))
        return false;
    copy.mesh = (uint32_t)gltf_index(json_object_get(node, "mesh"));
    im->counts.skinned_nodes += json_object_get(node, "skin") != NULL;
    if (count == 0)
        return reserve_copies(im, mesh, 1, error) && ARRAY_PUSH(&im->copies, copy, error);
    if (accessors[TRANSLATION].is_compressed || accessors[ROTATION].is_compressed ||
        accessors[SCALE].is_compressed) {
        im->counts.hidden_nodes++;
        return true;
    }
    if (!reserve_copies(im, mesh, count, error))
        return false;
    for (int i = 0; i < PARTS; i++)
        if (accessors[i].count && !gltf_load_accessor(&im->gltf, &accessors[i], error))
            return false;
    for (uint32_t k = 0; k < count; k++) {
        pose own = rest;
        for (int i = 0; i < PARTS; i++)
            if (accessors[i].count)
                gltf_element(&accessors[i], k, own.at[i]);
        affine_map map = map_of_pose(&own);
        im->copies.items[im->copies.count++] =
            (mesh_copy){compose(&copy.to_world, &map), copy.mesh, copy.node, k};
    }
    return true;
}

static bool add_pending(node_walk *walk, const json_t *indices, const affine_map *parent,
                        texsim_error *error)
{
    for (size_t i = 0; i < json_array_size(indices); i++)
        if (!ARRAY_PUSH(&walk->pending, ((pending_node){json_array_get(indices, i), *parent}),
                        error))
            return false;
    return true;
}

static bool visit(node_walk *walk, const json_t *node, size_t index, const affine_map *parent,
                  texsim_error *error)
{
    if (walk->met[index])
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "it has two parents, or is its own ancestor" GLTF_EXPORT_AGAIN);
    walk->met[index] = true;
    affine_map own;
    if (!read_own_map(node, &own, error))
        return false;
    mesh_copy copy = {
        .to_world = compose(parent, &own), .node = (uint32_t)index, .gpu_instance = TEXSIM_NONE};
    return (!json_object_get(node, "mesh") || place_mesh(walk->im, node, copy, error)) &&
           add_pending(walk, json_object_get(node, "children"), &copy.to_world, error);
}

static bool walk_scene(node_walk *walk, texsim_error *error)
{
    const gltf_file *gltf = &walk->im->gltf;
    const json_t *chosen = json_object_get(gltf->json, "scene");
    const json_t *scene =
        json_array_get(json_object_get(gltf->json, "scenes"), chosen ? gltf_index(chosen) : 0);
    if (!scene)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "the file has no default scene; export a whole scene");
    /* glTF is right-handed, and our axes are left-handed. */
    double metres = walk->im->options->scale > 0 ? walk->im->options->scale : 1;
    const affine_map to_ours = {.weights = {{metres, 0, 0}, {0, metres, 0}, {0, 0, -metres}}};
    if (!add_pending(walk, json_object_get(scene, "nodes"), &to_ours, error))
        return false;
    while (walk->pending.count > 0) {
        pending_node next = walk->pending.items[--walk->pending.count];
        const json_t *node = gltf_item(gltf, "nodes", next.index, error);
        if (!node)
            return false;
        if (!visit(walk, node, gltf_index(next.index), &next.parent, error)) {
            error_add_context(error, "node %zu", gltf_index(next.index));
            return false;
        }
    }
    return true;
}

static int compare_copies(const void *a, const void *b)
{
    const mesh_copy *first = a, *second = b;
    if (first->mesh != second->mesh)
        return first->mesh < second->mesh ? -1 : 1;
    if (first->node != second->node)
        return first->node < second->node ? -1 : 1;
    return (first->gpu_instance > second->gpu_instance) -
           (first->gpu_instance < second->gpu_instance);
}

bool level_place_meshes(level_import *im, texsim_error *error)
{
    size_t nodes = json_array_size(json_object_get(im->gltf.json, "nodes"));
    node_walk walk = {.im = im, .met = array_new(nodes, sizeof(bool), error)};
    bool ok = walk.met && walk_scene(&walk, error);
    free(walk.met);
    free(walk.pending.items);
    array_sort(im->copies.items, im->copies.count, sizeof(mesh_copy), compare_copies);
    return ok;
}
