/* The Sunset Overdrive demo: the city as a scene, and a run through it. The scene is made without
 * reading the install, so that a test can check the import against it. Its rows come in the order
 * of their first use, as an import's do. */
#include "commands/demo/world.h"
#include "base/array.h"
#include "base/geometry.h"
#include "games/sunset_overdrive/demo/city.h"
#include "games/sunset_overdrive/game.h"
#include "scene/textures.h"
#include "texsim/trace.h"

#include <stdio.h>

enum { TEXTURES_PER_PART = 3 };

static bool find_or_add_asset(texsim_scene *scene, uint32_t index, const texsim_form *forms,
                              uint32_t *row, texsim_error *error)
{
    city_texture texture = city_texture_at(index);
    *row = texsim_scene_find_asset(scene, texture.path.text);
    if (*row != TEXSIM_NONE)
        return true;
    *row = scene->asset_count;
    texsim_asset asset = {.name = texture.path.text,
                          .forms = {forms[0], forms[1]},
                          .low_width = pixel_mip_side(texture.recipe.side, texture.hd_mips)};
    texsim_texture_form chain = paint_shape(texture.recipe.side, texture.format);
    texsim_texture sizes = {.asset = *row,
                            .forms = {chain, texture_form_from_mip(chain, texture.hd_mips)}};
    return texsim_scene_add_asset(scene, &asset, error) &&
           texsim_scene_add_texture(scene, &sizes, error);
}

static bool find_or_add_model(texsim_scene *scene, uint32_t district, uint32_t index,
                              city_forms *forms, uint32_t *row, texsim_error *error)
{
    city_path path = city_model_path(district, index);
    *row = texsim_scene_find_model(scene, path.text);
    if (*row != TEXSIM_NONE)
        return true;
    const city_shape *shape = city_shape_at(index);
    texsim_slot slots[CITY_SHAPE_PARTS * TEXTURES_PER_PART];
    texsim_model model = {path.text, slots, shape->part_count * TEXTURES_PER_PART};
    for (uint32_t i = 0; i < model.slot_count; i++) {
        const city_part *part = &shape->parts[i / TEXTURES_PER_PART];
        uint32_t material = city_material(district, part->surface);
        const uint32_t textures[TEXTURES_PER_PART] = {2 * material, 2 * material + 1, CITY_GLOSS};
        uint32_t texture = textures[i % TEXTURES_PER_PART];
        slots[i] = (texsim_slot){.span = part->span};
        if (!find_or_add_asset(scene, texture, forms[texture], &slots[i].asset, error))
            return false;
    }
    *row = scene->model_count;
    return texsim_scene_add_model(scene, &model, error);
}

static texsim_box part_box(const city_part *part, const city_place *place)
{
    const float *min = part->min, *max = part->max;
    texsim_box box = {{min[0], min[1] * place->height_scale, min[2]},
                      {max[0], max[1] * place->height_scale, max[2]}};
    if (place->turned)
        box = (texsim_box){{min[2], box.min.y, -max[0]}, {max[2], box.max.y, -min[0]}};
    texsim_vec3 origin = {place->x, 0, place->z};
    return (texsim_box){vec3_add(box.min, origin), vec3_add(box.max, origin)};
}

/* Only the height is scaled, so the walls grow and the roof does not. */
static double span_scale_of(texsim_box box, const city_place *place)
{
    texsim_vec3 size = vec3_subtract(box.max, box.min);
    double roof = size.x * size.z, walls = (size.x + size.z) * size.y;
    return round(1e4 * sqrt((roof + walls) / (roof + walls / place->height_scale))) / 1e4;
}

static bool add_instance(texsim_scene *scene, const city_zone *zone, uint32_t index,
                         city_forms *forms, texsim_error *error)
{
    const city_place *place = &zone->places[index];
    const city_shape *shape = city_shape_at(place->shape);
    city_path name;
    snprintf(name.text, sizeof name.text, "%s/%s_%u", zone->name.text, shape->name, index);
    texsim_instance instance = {.name = name.text,
                                .draw_param = TEXSIM_NONE,
                                .box = part_box(&shape->parts[0], place),
                                .origin = {place->x, 0, place->z},
                                .range = INFINITY};
    for (uint32_t i = 1; i < shape->part_count; i++)
        instance.box = box_union(instance.box, part_box(&shape->parts[i], place));
    return find_or_add_model(scene, zone->district, place->shape, forms, &instance.model, error) &&
           texsim_scene_add_instance(scene, &instance, error) &&
           texsim_scene_set_span_scale(scene, scene->instance_count - 1,
                                       span_scale_of(instance.box, place), error);
}

static bool fill_scene(texsim_scene *scene, city_forms forms[CITY_TEXTURES], texsim_error *error)
{
    for (uint32_t hex = 0; hex < CITY_HEXES; hex++) {
        for (city_layer layer = CITY_MAIN; layer <= CITY_GROUND; layer++) {
            city_zone zone = city_zone_at(hex, layer);
            for (uint32_t i = 0; i < zone.place_count; i++)
                if (!add_instance(scene, &zone, i, forms, error))
                    return false;
        }
    }
    return true;
}

#define FIELD_OF_VIEW 60.0

typedef struct waypoint {
    double time;
    texsim_vec3 position;
    bool has_event;
    texsim_event_kind event;
} waypoint;

/* Along the streets and the wires above them at 12 to 20 m/s, with one fast travel. */
static const waypoint route[] = {
    {.time = 0, {-300, 2, 42}},
    {.time = 8, {-204, 2, 42}},
    {.time = 16, {-48, 9, 42}},
    {.time = 21, {-48, 14, -42}},
    {.time = 29, {96, 14, -42}},
    {.time = 35, {96, 6, -126}},
    {.time = 39, {144, 2, -126}},
    {.time = 45, {144, 2, -210}},
    {46, {144, 2, -210}, true, TEXSIM_EVENT_LOAD_BEGIN},
    {49, {-144, 2, 210}, true, TEXSIM_EVENT_LOAD_END},
    {.time = 51, {-144, 2, 210}},
    {.time = 66, {144, 9, 210}},
    {.time = 71, {144, 9, 126}},
    {.time = 78, {264, 2, 126}},
};

static bool write_trace(const char *path, texsim_error *error)
{
    texsim_trace *trace = texsim_trace_create(error);
    bool ok = trace != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(route); i++)
        ok = texsim_trace_add_row(trace, route[i].time,
                                  (texsim_camera){route[i].position, FIELD_OF_VIEW}, error) &&
             (!route[i].has_event || texsim_trace_add_event(trace, route[i].event, 0, error));
    ok = ok && texsim_trace_save(trace, path, error);
    texsim_trace_free(trace);
    return ok;
}

static bool write_scene(const char *directory, const char *install, city_forms *forms,
                        texsim_error *error)
{
    texsim_scene *scene = texsim_scene_create(SUNSET_OVERDRIVE, install, error);
    bool ok =
        scene && fill_scene(scene, forms, error) && texsim_scene_save(scene, directory, error);
    texsim_scene_free(scene);
    return ok;
}

static bool write_world(const demo_paths *paths, const texsim_monitor *monitor, texsim_error *error)
{
    city_forms forms[CITY_TEXTURES];
    return city_write_install(paths->install, forms, monitor, error) &&
           write_scene(paths->scene, paths->install, forms, error) &&
           write_trace(paths->trace, error);
}

const demo_world sunset_overdrive_demo = {.write = write_world};
