/* The state of one import, and its steps in the order that they run. */
#ifndef GAMES_ELDEN_RING_IMPORT_IMPORTER_H
#define GAMES_ELDEN_RING_IMPORT_IMPORTER_H

#include "games/elden_ring/format/flver.h"
#include "games/elden_ring/format/game_paths.h"
#include "games/elden_ring/format/msb.h"
#include "games/elden_ring/import/game_file.h"
#include "games/elden_ring/import/params.h"
#include "io/parallel.h"
#include "scene/missing.h"
#include "texsim/import_elden_ring.h"

#define UNUSED_FILE_NAME "unused_mod_files.csv"

/* Each `failure` is NULL, or why a file that is there could not be read. */

typedef struct import_map {
    map_id id;
    const char *path;
    bool named; /* rather than matched by a pattern */
    texsim_vec3 offset;
    msb layout;
    const texsim_error *failure;
    /* For each of the layout's models, an index into the importer's; TEXSIM_NONE if unused. */
    uint32_t *models;
} import_map;

typedef struct import_model {
    const char *name;
    const char *path; /* of its binder or a loose FLVER; NULL if there is none */
    int32_t asset_row;
    flver tables;
    const texsim_error *failure;
    size_t first_slot, slot_count;
    uint32_t in_scene;
} import_model;

typedef struct import_slot {
    uint32_t package;
    const char *texture;
} import_slot;

typedef struct import_package {
    texsim_asset asset;
    const char *first_user;
    install_file files[2]; /* by texsim_level */
    const texsim_error *failures[2];
    uint32_t in_scene;
} import_package;

typedef struct mod_usage {
    size_t texture_files, used;
    size_t first_unused; /* in the importer's list */
} mod_usage;

typedef struct importer {
    const texsim_elden_ring_import *request;
    const texsim_monitor *monitor;
    install *game;
    game_reader *readers; /* one for each worker */
    uint32_t reader_count;
    arena memory;

    game_params params;
    ARRAY(import_map) maps; /* by name */
    size_t alternates_skipped;
    ARRAY(import_model) models;
    ARRAY(import_slot) slots;
    ARRAY(import_package) packages;
    mod_usage *mods;
    install_files unused_mod_files;

    texsim_scene *scene;
    missing_list missing;
    struct {
        size_t assets, map_pieces, stand_ins, left_out, copies, without_row;
    } parts;
} importer;

bool importer_choose_maps(importer *im, texsim_error *error);
bool importer_gather_params(importer *im, texsim_error *error);
bool importer_place_maps(importer *im, texsim_error *error);
bool importer_read_maps(importer *im, texsim_error *error);
bool importer_read_models(importer *im, texsim_error *error);
bool importer_find_textures(importer *im, texsim_error *error);
bool importer_add_packages(importer *im, texsim_error *error);
bool importer_add_models(importer *im, texsim_error *error);
bool importer_add_instances(importer *im, texsim_error *error);
bool importer_review_mods(importer *im, texsim_error *error);

bool importer_put_unused(const importer *im, output_set *set, texsim_error *error);
char *importer_summary(const importer *im, const char *directory, texsim_error *error);

/* Runs `job` on the pool for each index below `count`, with the importer as its context. */
static inline bool importer_run(importer *im, const char *task, size_t count,
                                bool (*job)(void *, size_t, uint32_t, texsim_error *),
                                texsim_error *error)
{
    parallel_work work = {task, count, im->request->threads, im, job};
    return parallel_run(&work, im->monitor, error);
}

static inline double importer_tile_range(const importer *im)
{
    return im->request->tile_range > 0 ? im->request->tile_range : TEXSIM_ELDEN_RING_TILE_RANGE;
}

/* The larger tiles' map pieces are distant copies of the smallest tiles' own. */
static inline bool import_map_keeps(const import_map *map, const msb_part *part)
{
    return map->named || !map_is_tile(map->id) || map_tile_level(map->id) == 0 ||
           map->layout.models[part->model].kind != MSB_MAP_PIECE;
}

static inline bool import_model_is_whole(const import_model *model)
{
    return model->path && !model->failure && model->tables.has_box;
}

#endif
