/* Choosing each part's row of PartsDrawParam. */
#include "games/elden_ring/import/draw_rows.h"

#include "base/error.h"
#include "base/number.h"

#include <inttypes.h>
#include <math.h>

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
    bool is_piece = map->layout.models[part->model].kind == MSB_MAP_PIECE;
    if (part->has_draw_param && (is_piece || im->request->part_rows))
        return (row_link){part->draw_param, false};
    if (is_piece)
        return (row_link){NO_ROW, false};
    const param_row *row =
        param_find(&im->params.tables[PARAM_GEOMETRY], model_of(im, map, part)->asset_row);
    return row ? (row_link){(int64_t)row->values[GEOMETRY_DRAW_ROW], false}
               : (row_link){NO_ROW, true};
}

static bool mark_row(importer *im, const import_map *map, const msb_part *part, bool *used,
                     texsim_error *error)
{
    const param_rows *rows = &im->params.tables[PARAM_DRAW];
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
    game_params_fill_row(&im->params, source, &row);
    texsim_error cause;
    if (texsim_scene_set_draw_param(im->scene, &row, &cause))
        return true;
    error_add_context(&cause, "row %" PRId32 " of PartsDrawParam", source->id);
    return missing_add_damaged(&im->missing, &absent_draw_row, number_format(source->id).text, NULL,
                               &cause, error);
}

bool draw_rows_add(importer *im, texsim_error *error)
{
    const param_rows *rows = &im->params.tables[PARAM_DRAW];
    bool *used = arena_new(&im->memory, rows->count, sizeof *used, error);
    bool ok = used != NULL;
    for (size_t m = 0; m < im->maps.count; m++) {
        const import_map *map = &im->maps.items[m];
        for (uint32_t i = 0; ok && i < map->layout.part_count; i++) {
            const msb_part *part = &map->layout.parts[i];
            if (import_map_keeps(map, part) && model_of(im, map, part)->in_scene != TEXSIM_NONE)
                ok = mark_row(im, map, part, used, error);
        }
    }
    for (size_t i = 0; ok && i < rows->count; i++)
        ok = !used[i] || add_row(im, &rows->items[i], error);
    return ok;
}

uint32_t draw_rows_find(const importer *im, const import_map *map, const msb_part *part)
{
    int64_t id = link_of(im, map, part).id;
    return id == NO_ROW ? TEXSIM_NONE : texsim_scene_find_draw_param(im->scene, id);
}
