/* Making an instance of each kept part, with its row of PartsDrawParam. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/monitor.h"
#include "base/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define SCALE_NOISE 1e-5 /* the game's maps have scales such as 1.000001 */

enum { NO_ROW = -1 };

static const missing_kind absent_asset_row = {"row of AssetEnvironmentGeometryParam",
                                              "rows of AssetEnvironmentGeometryParam",
                                              "those assets never switch"};
static const missing_kind absent_draw_row = {"row of PartsDrawParam", "rows of PartsDrawParam",
                                             "those instances never switch"};

typedef struct row_link {
    int64_t id;
    bool lacks_asset_row;
} row_link;

static const import_model *model_of(const importer *im, const import_map *map, const msb_part *part)
{
    return &im->models.items[map->models[part->model]];
}

/* The game's code takes an asset's row from its model, whatever the part says; map editors describe
 * the part's row as an override. */
static row_link link_of(const importer *im, const import_map *map, const msb_part *part)
{
    bool is_piece = map->layout->models[part->model].kind == MSB_MAP_PIECE;
    if (part->has_draw_param && (is_piece || im->request->part_rows))
        return (row_link){part->draw_param, false};
    if (is_piece)
        return (row_link){NO_ROW, false};
    const param_row *row =
        param_find(&im->source->params.tables[PARAM_GEOMETRY], model_of(im, map, part)->asset_row);
    return row ? (row_link){(int64_t)row->values[GEOMETRY_DRAW_ROW], false}
               : (row_link){NO_ROW, true};
}

static bool mark_row(importer *im, const import_map *map, const msb_part *part, bool *used,
                     texsim_error *error)
{
    const param_rows *rows = &im->source->params.tables[PARAM_DRAW];
    const import_model *model = model_of(im, map, part);
    row_link link = link_of(im, map, part);
    if (link.lacks_asset_row)
        return missing_add(&im->missing, &absent_asset_row, number_format(model->asset_row).text,
                           model->name, error);
    if (link.id == NO_ROW)
        return true;
    const param_row *row = param_find(rows, link.id);
    if (!row || isnan(row->values[DRAW_BORDER]) || isnan(row->values[DRAW_PLAY]))
        return missing_add(&im->missing, &absent_draw_row, number_format((double)link.id).text,
                           model->name, error);
    used[row - rows->items] = true;
    return true;
}

static bool add_row(importer *im, const param_row *source, texsim_error *error)
{
    texsim_draw_param row = {.id = source->id, .scale = 1, .draw_distance = INFINITY};
    game_params_fill_row(&im->source->params, source, &row);
    texsim_error cause;
    if (texsim_scene_set_draw_param(im->scene, &row, &cause))
        return true;
    error_add_context(&cause, "row %" PRId32 " of PartsDrawParam", source->id);
    return missing_add_damaged(&im->missing, &absent_draw_row, number_format(source->id).text, NULL,
                               &cause, error);
}

/* Adds the rows that the scene's parts use, in order of id, and lists the broken links. */
static bool add_draw_rows(importer *im, texsim_error *error)
{
    const param_rows *rows = &im->source->params.tables[PARAM_DRAW];
    bool *used = arena_new(&im->memory, rows->count, sizeof *used, error);
    bool ok = used != NULL;
    for (size_t m = 0; m < im->maps.count; m++) {
        const import_map *map = &im->maps.items[m];
        for (uint32_t i = 0; ok && i < map->layout->part_count; i++) {
            const msb_part *part = &map->layout->parts[i];
            if (import_map_keeps(map, part) && model_of(im, map, part)->in_scene != TEXSIM_NONE)
                ok = mark_row(im, map, part, used, error);
        }
    }
    for (size_t i = 0; ok && i < rows->count; i++)
        ok = !used[i] || add_row(im, &rows->items[i], error);
    return ok;
}

/* The part's index among the rows that add_draw_rows added, or TEXSIM_NONE. */
static uint32_t find_draw_row(const importer *im, const import_map *map, const msb_part *part)
{
    int64_t id = link_of(im, map, part).id;
    return id == NO_ROW ? TEXSIM_NONE : texsim_scene_find_draw_param(im->scene, id);
}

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
    if (model->file && model->file->failure)
        return missing_add_damaged(&im->missing, &unreadable_model, model->name, instance,
                                   model->file->failure, error);
    return missing_add(&im->missing, model->file ? &empty_model : &absent_model, model->name,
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
    const model_content *content = import_model_content(model);
    if (content)
        return msb_part_box(part, &content->tables.box, offset);
    msb_part upright = {.position = {part->position[0], part->position[1], part->position[2]},
                        .scale = {1, 1, 1}};
    return msb_part_box(&upright, &cube, offset);
}

/* A dungeon that is alone in its scene is loaded whole. Among other maps it would be active from
 * anywhere in the world, so its parts get a range. */
static double range_of(const importer *im, map_id map)
{
    if (map_is_tile(map))
        return importer_tile_range(im) * map_tile_side(map) / MAP_SMALLEST_TILE_SIDE;
    return im->has_several_frames && !map_area_is_world(map.area) ? importer_dungeon_range(im)
                                                                  : INFINITY;
}

/* A span is one number for all directions, so an uneven scale counts by its geometric mean. */
static bool scale_spans(importer *im, const import_model *model, const msb_part *part,
                        texsim_error *error)
{
    double scale =
        import_rounded_span(cbrt(fabs((double)part->scale[0] * part->scale[1] * part->scale[2])));
    return model->slot_count == 0 || scale == 0 || fabs(scale - 1) < SCALE_NOISE ||
           texsim_scene_set_span_scale(im->scene, im->scene->instance_count - 1, scale, error);
}

static bool add_part(importer *im, const import_map *map, const msb_part *part, const char *name,
                     texsim_error *error)
{
    const import_model *model = &im->models.items[map->models[part->model]];
    if (!import_model_content(model) && !list_model(im, model, name, error))
        return false;
    if (model->in_scene == TEXSIM_NONE) {
        im->parts.left_out++;
        return true;
    }

    texsim_instance instance = {.name = name,
                                .model = model->in_scene,
                                .draw_param = find_draw_row(im, map, part),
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
    bool is_asset = map->layout->models[part->model].kind == MSB_ASSET;
    im->parts.assets += is_asset;
    im->parts.map_pieces += !is_asset;
    im->parts.stand_ins += !import_model_content(model);
    im->parts.without_row += instance.draw_param == TEXSIM_NONE;
    im->parts.in_dungeon_range += !map_is_tile(map->id) && isfinite(instance.range);
    im->incomplete.stand_ins += import_model_is_missing(model);
    return scale_spans(im, model, part, error);
}

static bool add_map(importer *im, const import_map *map, buffer *name, texsim_error *error)
{
    map_name prefix = map_id_name(map->id);
    for (uint32_t i = 0; i < map->layout->part_count; i++) {
        const msb_part *part = &map->layout->parts[i];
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
    bool ok = add_draw_rows(im, error);
    for (size_t i = 0; ok && i < im->maps.count; i++)
        ok = add_map(im, &im->maps.items[i], &name, error) &&
             monitor_progress(im->source->monitor, "placing parts", i + 1, im->maps.count, error);
    buffer_free(&name);
    if (ok && im->scene->instance_count == 0 && im->parts.left_out > 0)
        monitor_warn(im->source->monitor,
                     "a map is empty, since no part has its model file; unpack "
                     "asset/aeg and the map's own folder, or give --stand-in");
    return ok;
}
