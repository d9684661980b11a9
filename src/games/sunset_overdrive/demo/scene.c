/* The demo's city as a scene. Rows come in the order of their first use, as an import's do. */
#include "base/geometry.h"
#include "games/sunset_overdrive/demo/steps.h"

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
    return texsim_scene_add_asset(scene, &asset, error);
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
           texsim_scene_add_instance(scene, &instance, error);
}

bool city_fill_scene(texsim_scene *scene, city_forms forms[CITY_TEXTURES], texsim_error *error)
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
