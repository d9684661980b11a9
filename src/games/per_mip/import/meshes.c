/* Each placed primitive becomes a model, with an instance for each copy of its mesh.
 *
 * A model has the spans of its first copy, and each instance's span_scale leads from those to its
 * own. */
#include "base/error.h"
#include "base/monitor.h"
#include "base/number.h"
#include "games/per_mip/import/importer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPAN_DIGITS 1e9 /* beyond these is the noise of arithmetic */

/* One primitive, while its instances are added. */
typedef struct placed_primitive {
    const json_t *json;
    size_t index, count; /* within its mesh */
    const mesh_copy *copies;
    size_t copy_count;
    const material *surface;
    double centre[3], half[3]; /* of its own box */
    primitive_areas areas;
    /* A copy that is scaled to nothing has no spans, and so needs a model of its own. */
    uint32_t model, spanless_model;
    double model_area;
} placed_primitive;

static const json_t *mesh_of(const level_import *im, const mesh_copy *copy)
{
    return json_array_get(json_object_get(im->gltf.json, "meshes"), copy->mesh);
}

static const json_t *positions_of(const json_t *primitive)
{
    return json_object_get(json_object_get(primitive, "attributes"), "POSITION");
}

/* For a file that lacks the bounds which glTF requires. */
static bool find_bounds(level_import *im, gltf_accessor *positions, double low[3], double high[3],
                        texsim_error *error)
{
    if (positions->is_compressed || !json_object_get(positions->json, "bufferView"))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "its positions have no min and max" GLTF_EXPORT_AGAIN);
    im->searched_vertices += positions->count;
    if (im->searched_vertices > LIMIT_GLTF_TRIANGLES)
        return FAIL(error, TEXSIM_ERROR_LIMIT,
                    "too many positions have no min and max" GLTF_EXPORT_AGAIN);
    if (!gltf_load_accessor(&im->gltf, positions, error))
        return false;
    for (size_t i = 0; i < positions->count; i++) {
        double point[3];
        gltf_element(positions, i, point);
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = i ? fmin(low[axis], point[axis]) : point[axis];
            high[axis] = i ? fmax(high[axis], point[axis]) : point[axis];
        }
    }
    return true;
}

static bool read_box(level_import *im, placed_primitive *p, texsim_error *error)
{
    gltf_accessor positions;
    double low[3] = {0}, high[3] = {0};
    if (!gltf_find_accessor(&im->gltf, positions_of(p->json), 3, &positions, error) ||
        !gltf_read_numbers(positions.json, "min", low, 3, error) ||
        !gltf_read_numbers(positions.json, "max", high, 3, error))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = gltf_normalize(&positions, low[axis]);
        high[axis] = gltf_normalize(&positions, high[axis]);
    }
    bool is_stated =
        json_object_get(positions.json, "min") && json_object_get(positions.json, "max");
    if (!is_stated && !find_bounds(im, &positions, low, high, error))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        p->centre[axis] = (low[axis] + high[axis]) / 2;
        p->half[axis] = fabs(high[axis] - low[axis]) / 2;
    }
    return true;
}

static void append_number(row_name *name, const char *format, size_t number)
{
    size_t used = strlen(name->text);
    snprintf(name->text + used, sizeof name->text - used, format, number);
}

/* To nine significant digits; 0 for what is no usable length or factor. */
static double tidied(double value)
{
    if (!(value > 1 / LIMIT_METRES && value < LIMIT_METRES))
        return 0;
    return rounded_to(value, SPAN_DIGITS / pow(10, ceil(log10(value))));
}

static bool add_model(level_import *im, const placed_primitive *p, double world_area,
                      uint32_t *model, texsim_error *error)
{
    texsim_slot slots[LIMIT_GLTF_SLOTS];
    for (uint32_t i = 0; i < p->surface->slot_count; i++) {
        uint32_t asset = p->surface->slots[i].asset;
        slots[i] = (texsim_slot){asset, im->scene->assets[asset].name,
                                 tidied(sqrt(world_area / p->areas.uv[i]))};
    }
    row_name name = level_name(gltf_name(mesh_of(im, p->copies)), "mesh", p->copies->mesh);
    if (p->count > 1)
        append_number(&name, "/%zu", p->index);
    name = level_unique_name(im, texsim_scene_find_model, name, p->copies->mesh);
    *model = im->scene->model_count;
    return texsim_scene_add_model(im->scene,
                                  &(texsim_model){name.text, slots, p->surface->slot_count}, error);
}

/* `*span_scale` is left alone where the model's spans are right as they are. */
static bool choose_model(level_import *im, placed_primitive *p, double area, uint32_t *model,
                         double *span_scale, texsim_error *error)
{
    if (p->model == TEXSIM_NONE && area > 0 && isfinite(area)) {
        p->model_area = area;
        if (!add_model(im, p, area, &p->model, error))
            return false;
    }
    double scale = p->model == TEXSIM_NONE ? 0 : tidied(sqrt(area / p->model_area));
    if (scale > 0)
        *span_scale = scale;
    else if (p->spanless_model == TEXSIM_NONE && !add_model(im, p, 0, &p->spanless_model, error))
        return false;
    *model = scale > 0 ? p->model : p->spanless_model;
    return true;
}

static row_name instance_name(const level_import *im, const placed_primitive *p,
                              const mesh_copy *copy)
{
    const json_t *node = json_array_get(json_object_get(im->gltf.json, "nodes"), copy->node);
    row_name name = level_name(gltf_name(node), "node", copy->node);
    if (p->count > 1)
        append_number(&name, "/%zu", p->index);
    if (copy->gpu_instance != TEXSIM_NONE)
        append_number(&name, "[%zu]", copy->gpu_instance);
    return level_unique_name(im, texsim_scene_find_instance, name, copy->node);
}

static bool add_instance(level_import *im, placed_primitive *p, size_t copy, texsim_error *error)
{
    const affine_map *map = &p->copies[copy].to_world;
    row_name name = instance_name(im, p, &p->copies[copy]);
    texsim_box box = affine_box(map, p->centre, p->half);
    texsim_instance instance = {
        .name = name.text,
        .draw_param = TEXSIM_NONE,
        .box = {vec3_rounded(box.min, SPAN_DIGITS), vec3_rounded(box.max, SPAN_DIGITS)},
        .origin =
            vec3_rounded((texsim_vec3){map->shift[0], map->shift[1], map->shift[2]}, SPAN_DIGITS),
        .range = im->options->range > 0 ? im->options->range : INFINITY,
    };
    double span_scale = 1;
    if (!choose_model(im, p, p->areas.world[copy], &instance.model, &span_scale, error))
        return false;
    if (!texsim_scene_add_instance(im->scene, &instance, error)) {
        error_add_context(error, "node %u", p->copies[copy].node);
        return false;
    }
    return span_scale == 1 ||
           texsim_scene_set_span_scale(im->scene, im->scene->instance_count - 1, span_scale, error);
}

static bool add_primitive(level_import *im, placed_primitive *p, texsim_error *error)
{
    p->model = p->spanless_model = TEXSIM_NONE;
    p->surface = level_material(im, json_object_get(p->json, "material"), error);
    bool ok = p->surface && read_box(im, p, error) &&
              level_measure(im, p->json, p->surface, p->copies, p->copy_count, &p->areas, error);
    for (size_t copy = 0; ok && copy < p->copy_count; copy++)
        ok = add_instance(im, p, copy, error);
    return ok;
}

/* Before any triangle is read. */
static bool count_triangles(level_import *im, placed_primitive *p, texsim_error *error)
{
    const material *surface = level_material(im, json_object_get(p->json, "material"), error);
    if (!surface)
        return false;
    uint64_t triangles = surface->slot_count ? level_count_triangles(im, p->json) : 0;
    if (triangles > LIMIT_GLTF_TRIANGLES - im->textured_triangles)
        return FAIL(
            error, TEXSIM_ERROR_LIMIT,
            "the textured meshes are past the limit of %s triangles; export the scene in parts",
            number_format_count(LIMIT_GLTF_TRIANGLES).text);
    im->textured_triangles += triangles;
    return true;
}

typedef bool primitive_step(level_import *im, placed_primitive *p, texsim_error *error);

static bool each_primitive(level_import *im, const char *task, primitive_step *step,
                           placed_primitive *p, texsim_error *error)
{
    for (size_t first = 0; first < im->copies.count; first += p->copy_count) {
        p->copies = &im->copies.items[first];
        p->copy_count = 1;
        while (first + p->copy_count < im->copies.count &&
               p->copies[p->copy_count].mesh == p->copies->mesh)
            p->copy_count++;
        const json_t *primitives = json_object_get(mesh_of(im, p->copies), "primitives");
        p->count = json_array_size(primitives);
        for (p->index = 0; p->index < p->count; p->index++) {
            p->json = json_array_get(primitives, p->index);
            if (!monitor_progress(im->monitor, task, first, im->copies.count, error))
                return false;
            if (positions_of(p->json) && !step(im, p, error)) {
                error_add_context(error, "mesh %u", p->copies->mesh);
                return false;
            }
        }
    }
    return true;
}

bool level_add_meshes(level_import *im, texsim_error *error)
{
    placed_primitive p = {.areas.world = array_new(im->copies.count, sizeof(double), error)};
    bool ok = p.areas.world && each_primitive(im, "reading images", count_triangles, &p, error) &&
              each_primitive(im, "measuring meshes", add_primitive, &p, error);
    free(p.areas.world);
    return ok;
}
