/* Making an instance of each kept part. */
#include "games/elden_ring/import/draw_rows.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/monitor.h"

#include <inttypes.h>
#include <string.h>

static const missing_kind absent_model = {"model", "models", "no box or textures are known"};
static const missing_kind unreadable_model = {"unreadable model", "unreadable models",
                                              "taken as absent"};
static const missing_kind empty_model = {"model without vertices", "models without vertices",
                                         "taken as absent"};
static const missing_kind impossible_part = {"part with an impossible position",
                                             "parts with impossible positions", "left out"};

static bool list_model(importer *im, const import_model *model, const char *instance,
                       texsim_error *error)
{
    if (model->failure)
        return missing_add_damaged(&im->missing, &unreadable_model, model->name, instance,
                                   model->failure, error);
    return missing_add(&im->missing, model->path ? &empty_model : &absent_model, model->name,
                       instance, error);
}

/* The game's names are unique within a map. An editor's copy may not be, and gets its number. */
static bool name_part(const importer *im, const char *map, uint32_t index, const msb_part *part,
                      buffer *name, texsim_error *error)
{
    name->size = 0;
    buffer_text(name, map);
    buffer_u8(name, '/');
    buffer_append(name, part->name, strlen(part->name) + 1);
    while (!name->failed &&
           texsim_scene_find_instance(im->scene, (const char *)name->data) != TEXSIM_NONE) {
        name->size--;
        buffer_printf(name, "#%" PRIu32, index + 1);
        buffer_u8(name, 0);
    }
    return buffer_check(name, error);
}

/* A stand-in is the same cube however its part is turned or scaled. */
static texsim_box box_of(const import_model *model, const msb_part *part, texsim_vec3 offset)
{
    static const texsim_box cube = {{-1, -1, -1}, {1, 1, 1}};
    if (import_model_is_whole(model))
        return msb_part_box(part, &model->tables.box, offset);
    msb_part upright = {.position = {part->position[0], part->position[1], part->position[2]},
                        .scale = {1, 1, 1}};
    return msb_part_box(&upright, &cube, offset);
}

static double range_of(const importer *im, map_id map)
{
    return map_is_tile(map) ? importer_tile_range(im) * map_tile_side(map) / MAP_SMALLEST_TILE_SIDE
                            : INFINITY;
}

static bool add_part(importer *im, const import_map *map, const msb_part *part, const char *name,
                     texsim_error *error)
{
    const import_model *model = &im->models.items[map->models[part->model]];
    if (!import_model_is_whole(model) && !list_model(im, model, name, error))
        return false;
    if (model->in_scene == TEXSIM_NONE) {
        im->parts.left_out++;
        return true;
    }

    texsim_instance instance = {.name = name,
                                .model = model->in_scene,
                                .draw_param = draw_rows_find(im, map, part),
                                .box = box_of(model, part, map->offset),
                                .origin = msb_part_origin(part, map->offset),
                                .range = range_of(im, map->id)};
    texsim_error cause;
    if (!geometry_check_point(instance.origin, "its origin", &cause) ||
        !texsim_scene_add_instance(im->scene, &instance, &cause)) {
        error_add_context(&cause, "part %s", part->name);
        error_name_file(&cause, map->path);
        return missing_add_damaged(&im->missing, &impossible_part, name, NULL, &cause, error);
    }
    bool is_asset = map->layout.models[part->model].kind == MSB_ASSET;
    im->parts.assets += is_asset;
    im->parts.map_pieces += !is_asset;
    im->parts.stand_ins += !import_model_is_whole(model);
    im->parts.without_row += instance.draw_param == TEXSIM_NONE;
    return true;
}

static bool add_map(importer *im, const import_map *map, buffer *name, texsim_error *error)
{
    map_name prefix = map_id_name(map->id);
    for (uint32_t i = 0; i < map->layout.part_count; i++) {
        const msb_part *part = &map->layout.parts[i];
        if (!import_map_keeps(map, part))
            im->parts.copies++;
        else if (!name_part(im, prefix.text, i, part, name, error) ||
                 !add_part(im, map, part, (const char *)name->data, error))
            return false;
    }
    return true;
}

bool importer_add_instances(importer *im, texsim_error *error)
{
    buffer name = {0};
    bool ok = draw_rows_add(im, error);
    for (size_t i = 0; ok && i < im->maps.count; i++)
        ok = add_map(im, &im->maps.items[i], &name, error) &&
             monitor_progress(im->monitor, "placing parts", i + 1, im->maps.count, error);
    buffer_free(&name);
    if (ok && im->scene->instance_count == 0 && im->parts.left_out > 0)
        monitor_warn(im->monitor, "the scene is empty, since no part has its model file; unpack "
                                  "asset/aeg and the map's own folder, or give --stand-in");
    return ok;
}
