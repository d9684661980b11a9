/* An import, in three parts that last for different times:
 *
 *   file_cache    what was read from each file; any number of sources may share it
 *   game_source   an install under one list of mods: its maps, params and materials
 *   importer      one scene, of some of a source's maps */
#ifndef GAMES_ELDEN_RING_IMPORT_IMPORTER_H
#define GAMES_ELDEN_RING_IMPORT_IMPORTER_H

#include "base/limits.h"
#include "games/elden_ring/format/flver.h"
#include "games/elden_ring/format/game_paths.h"
#include "games/elden_ring/format/msb.h"
#include "games/elden_ring/import/file_cache.h"
#include "games/elden_ring/import/params.h"
#include "scene/missing.h"
#include "texsim/import_elden_ring.h"

#define UNUSED_FILE_NAME "unused_mod_files.csv"
#define REGULATION_NAME "regulation.bin"

/* What the cache keeps of a model's file. */
typedef struct model_content {
    flver tables;
    const double *spans;              /* of each material; 0 where it has none */
    const texsim_error *mesh_failure; /* why some have none, or NULL */
} model_content;

typedef struct package_texture {
    const char *name;
    texsim_texture_form shape;
    uint64_t bytes; /* of its pixels */
    bool is_flat;   /* and of one layer: no cube, volume or array */
} package_texture;

/* What the cache keeps of a package's file. */
typedef struct package_content {
    texsim_form form; /* exists if the file's header is sound, whatever follows it */
    const package_texture *textures;
    uint32_t texture_count;
    const texsim_error *texture_failure; /* why a texture is not among them, or NULL */
    bool lacks_checksum;
    const char *const *names; /* of all its textures, those of unknown formats too */
    uint32_t name_count;
} package_content;

/* The length of a texture's name without the _l that it has in a twin. */
size_t texture_stem_length(const char *name);
bool texture_stems_match(const char *a, const char *b);
/* With or without the _l, which careless mods leave off. `content` may be NULL. */
const package_texture *package_find_texture(const package_content *content, const char *name);

typedef struct map_file {
    map_id id;
    const char *path;
} map_file;

/* A site of grace. */
typedef struct grace {
    int32_t id;
    map_id map;
    texsim_landmark landmark; /* in that map's frame */
} grace;

typedef struct game_source {
    const texsim_monitor *monitor;
    file_cache *cache;
    /* For `check`: the mods' packages are decoded to their ends, and no damaged map or mod's table
     * stops an import. */
    bool is_checked;
    install *game;
    ARRAY(map_file) maps; /* by name */
    game_params params;
    install_file mod_params;                /* the file or folder that a mod's params came from */
    const texsim_error *mod_params_failure; /* why that could not be read, or NULL */
    install_files lost_params;              /* those of the mods that it wins over */
    ARRAY(grace) graces;                    /* those that have a name, by id */
    struct material_library *materials;     /* opened for the first model that has any */
    ARRAY(const char *) notes;              /* for every scene that is made from it */
    arena memory;
} game_source;

/* Refuses a request that is NULL or has a value out of range. */
bool import_check_request(const texsim_elden_ring_import *request, texsim_error *error);

/* Takes the request's install, mods and params. `source` starts zeroed but for its monitor and
 * cache, and is closed whether or not this succeeds. */
bool game_source_open(game_source *source, const texsim_elden_ring_import *request,
                      texsim_error *error);
void game_source_close(game_source *source);

typedef struct import_map {
    map_id id;
    const char *path;
    bool named; /* rather than matched by a pattern */
    texsim_vec3 offset;
    const cached_file *file;
    const msb *layout; /* empty if the file cannot be read */
    /* For each of the layout's models, an index into the importer's; TEXSIM_NONE if unused. */
    uint32_t *models;
} import_map;

typedef struct import_model {
    const char *name;
    const cached_file *file; /* its binder or a loose FLVER; NULL if there is none */
    int32_t asset_row;
    size_t first_slot, slot_count;
    uint32_t in_scene;
} import_model;

typedef struct import_slot {
    uint32_t package;
    const char *texture;
    double span;
    bool tiling_is_guess;
} import_slot;

typedef struct import_package {
    const char *name, *first_user;
    /* By texsim_level. A form without a file has a NULL path and a NULL entry. */
    install_file files[2];
    const cached_file *entries[2];
    bool is_split; /* it is one texture of a split binder, and named after that */
    uint32_t in_scene;
} import_package;

/* A file that the scene needs, and what was taken for it. */
typedef struct needed_file {
    const char *path;            /* as the game names it */
    const char *taken;           /* NULL if no layer has it */
    const texsim_error *failure; /* why that could not be read, or NULL */
} needed_file;

typedef enum mod_fate {
    MOD_FILE_USED,
    MOD_FILE_NOT_PACKED,
    MOD_FILE_DAMAGED,
    MOD_FILE_MISNAMED,
    MOD_FILE_REPLACED,
    MOD_FILE_NOT_NEEDED
} mod_fate;

typedef struct mod_file {
    install_file file;
    mod_fate fate;
    const char *detail; /* what to do about it; may be NULL */
    const char *meant;  /* the game's path for what it stands for; NULL if that is not known */
    bool is_unpacked;   /* a bare file, a loose image or part of an unpacked folder */
    bool holds_textures;
    bool is_ignored; /* it stands for something that the scene needs, and does not count */
} mod_file;

typedef struct importer {
    game_source *source;
    const texsim_elden_ring_import *request;
    arena memory;

    ARRAY(import_map) maps; /* by name */
    ARRAY(import_model) models;
    ARRAY(import_slot) slots;
    ARRAY(import_package) packages;
    struct split_textures *split;
    size_t split_texture_count;
    ARRAY(needed_file) needed;
    name_map needed_by_path;   /* as the game names them */
    ARRAY(mod_file) mod_files; /* the same files in the same order for all of a source's scenes */

    texsim_scene *scene;
    missing_list missing;
    texsim_incomplete incomplete;
    bool has_several_frames, is_nightreign;
    struct {
        size_t alternates, unplayed, other_world, unplaced;
    } skipped_maps;
    struct {
        size_t assets, map_pieces, stand_ins, left_out, copies, without_row, in_dungeon_range;
    } parts;
    struct {
        size_t total, with_span, guessed;
    } scene_slots;
    size_t without_checksum, without_twin;
    const char *first_without_twin;
} importer;

/* Makes `im->scene` in memory. `im` starts zeroed but for its source and its request, whose
 * install, mods and params are not looked at. It is freed whether or not this succeeds. */
bool importer_build(importer *im, texsim_error *error);
/* The same for maps that are in `im->maps` already, without a word on the mods' files. */
bool importer_build_scene(importer *im, texsim_error *error);
void importer_free(importer *im);

/* The steps, in the order that they run. */
bool source_list_maps(game_source *source, texsim_error *error);
bool source_gather_params(game_source *source, const texsim_elden_ring_import *request,
                          texsim_error *error);
bool source_name_graces(game_source *source, texsim_error *error);
bool importer_choose_maps(importer *im, texsim_error *error);
bool importer_place_maps(importer *im, texsim_error *error);
bool importer_add_landmarks(importer *im, texsim_error *error);
bool importer_read_maps(importer *im, texsim_error *error);
bool importer_read_models(importer *im, texsim_error *error);
bool importer_find_textures(importer *im, texsim_error *error);
bool importer_add_packages(importer *im, texsim_error *error);
bool importer_add_models(importer *im, texsim_error *error);
bool importer_add_instances(importer *im, texsim_error *error);
bool importer_judge_mods(importer *im, texsim_error *error);
/* Judges the mods' files, and warns of those that the scene lacks. */
bool importer_review_mods(importer *im, texsim_error *error);
bool importer_add_notes(importer *im, texsim_error *error);

/* Sets `is_meant`, by the source's maps, for those that a grace's name stands for: its dungeon, or
 * the tiles that are loaded there. Fails if the name fits no grace, or graces of several maps. */
bool importer_find_grace_maps(const importer *im, const char *name, bool *is_meant,
                              texsim_error *error);

void material_library_free(struct material_library *library);
/* Adds the name of every texture that a material of the install names. The source keeps them. */
bool source_list_material_textures(game_source *source, name_map *names, texsim_error *error);
size_t import_count_missing_materials(const missing_list *missing);
/* Adds a package that has been read to what `counts` has named, missing and unmeasured. */
void import_package_count(const import_package *package, texsim_incomplete *counts);

/* Queues a package's file, whose entry has a package_content. */
const cached_file *source_request_package(game_source *source, const install_file *file,
                                          texsim_error *error);
bool package_read(game_file *file, package_content *content, texsim_error *error);

/* Split binders, in the order that an import calls on them. */
bool importer_open_split_binders(importer *im, texsim_error *error);
/* Whether a split binder has the texture, and no aet package does. */
bool importer_texture_is_split(importer *im, const char *texture, bool *is_split,
                               texsim_error *error);
bool importer_request_split(importer *im, import_package *package, texsim_error *error);
bool importer_need_split_binders(importer *im, texsim_error *error);
void split_textures_free(struct split_textures *split);
/* Whether a mod's file is half of a split binder, in a folder where those are looked for. */
bool split_binder_is_in_place(const char *relative);

/* Records what was taken for the file that the game calls `path`. `taken` may be NULL. */
bool importer_need(importer *im, const char *path, const cached_file *taken, texsim_error *error);

/* Whether the name matches any of the patterns, as for text_matches. The list ends with NULL. */
bool name_matches_any(const char *name, const char *const *patterns);
#define MATCHES_ANY(name, ...) name_matches_any(name, (const char *const[]){__VA_ARGS__, NULL})

/* "not packed", "damaged" and so on. */
const char *mod_fate_name(mod_fate fate);
/* Whether it has the name and the folder under which the game looks for it. */
bool mod_file_is_in_place(const mod_file *file);
/* Whether the summary and UNUSED_FILE_NAME list the file. */
bool mod_file_is_listed(const mod_file *file);
bool importer_put_unused(const importer *im, output_set *set, texsim_error *error);
char *importer_summary(const importer *im, const char *directory, texsim_error *error);

static inline double importer_tile_range(const importer *im)
{
    return im->request->tile_range > 0 ? im->request->tile_range : TEXSIM_ELDEN_RING_TILE_RANGE;
}

static inline double importer_dungeon_range(const importer *im)
{
    double range = im->request->dungeon_range;
    return range > 0 ? range : TEXSIM_ELDEN_RING_DUNGEON_RANGE;
}

/* The larger tiles' map pieces are distant copies of the smallest tiles' own. */
static inline bool import_map_keeps(const import_map *map, const msb_part *part)
{
    return map->named || !map_is_tile(map->id) || map_tile_level(map->id) == 0 ||
           map->layout->models[part->model].kind != MSB_MAP_PIECE;
}

/* A model without vertices is not missing: there is nothing of it to count. */
static inline bool import_model_is_missing(const import_model *model)
{
    return !model->file || model->file->failure;
}

/* To seven digits, which is all that the files' floats hold; 0 if it is no usable length. */
static inline double import_rounded_span(double span)
{
    if (!(span >= 1 / LIMIT_METRES && span <= LIMIT_METRES))
        return 0;
    double steps = 1;
    while (span * steps < 1e6)
        steps *= 10;
    return rounded_to(span, steps);
}

/* NULL if the model is absent, is damaged or has no vertices. */
static inline const model_content *import_model_content(const import_model *model)
{
    const model_content *content =
        model->file && !model->file->failure ? model->file->content : NULL;
    return content && content->tables.has_box ? content : NULL;
}

#endif
