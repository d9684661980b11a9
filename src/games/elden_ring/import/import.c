/* The import from start to end: opening the install, running the steps and saving the scene. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/limits.h"
#include "games/elden_ring/game.h"
#include "scene/folder.h"

#include <stdlib.h>

#define ARCHIVE_NAME "Data0.bdt"

static bool has_null(const char *const *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!list || !list[i])
            return true;
    return false;
}

bool import_check_request(const texsim_elden_ring_import *request, texsim_error *error)
{
    if (!request || !request->install || !request->maps || request->map_count == 0)
        return FAIL(error, TEXSIM_ERROR_USAGE, "an import needs an install and at least one map");
    if (has_null(request->maps, request->map_count) ||
        has_null(request->mods, request->mod_count) ||
        has_null(request->params, request->param_count) ||
        (request->place_count > 0 && !request->places))
        return FAIL(error, TEXSIM_ERROR_USAGE, "a list of the import, or an item in it, is NULL");
    if (!(request->tile_range >= 0 && request->tile_range <= LIMIT_METRES))
        return FAIL(error, TEXSIM_ERROR_USAGE, "the tile range must be a distance in metres");
    if (!(request->dungeon_range >= 0 &&
          (request->dungeon_range <= LIMIT_METRES || isinf(request->dungeon_range))))
        return FAIL(error, TEXSIM_ERROR_USAGE, "the dungeon range must be a distance in metres");
    if (request->area != 0 && !map_area_is_world(request->area))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the area must be 60, the base game's world, or 61, the expansion's");
    return true;
}

static bool open_layers(game_source *source, const texsim_elden_ring_import *request,
                        const char *directory, texsim_error *error)
{
    install *game = install_open(directory, request->mods, request->mod_count, error);
    install_free(source->game); /* only now, since `directory` may be one of its strings */
    source->game = game;
    return game != NULL;
}

static bool find_in_base(game_source *source, const char *name, install_file *found,
                         texsim_error *error)
{
    return install_find_in(source->game, INSTALL_BASE, name, found, error);
}

static bool open_install(game_source *source, const texsim_elden_ring_import *request,
                         texsim_error *error)
{
    /* The game's files are one folder below the one that Steam shows. */
    install_file maps, inner, archive;
    if (!open_layers(source, request, request->install, error) ||
        !find_in_base(source, "map", &maps, error) || !find_in_base(source, "Game", &inner, error))
        return false;
    if (!maps.path && inner.is_directory &&
        !(open_layers(source, request, inner.path, error) &&
          find_in_base(source, "map", &maps, error)))
        return false;

    if (!find_in_base(source, ARCHIVE_NAME, &archive, error))
        return false;
    if (archive.path && !maps.path)
        return FAIL_IN(error, TEXSIM_ERROR_UNSUPPORTED,
                       install_layer_path(source->game, INSTALL_BASE), 0,
                       "the game's files are still in its encrypted archives, and texsim holds no "
                       "keys; unpack map/, asset/ and material/ with UXM or Nuxe");
    return true;
}

bool game_source_open(game_source *source, const texsim_elden_ring_import *request,
                      texsim_error *error)
{
    return open_install(source, request, error) && source_list_maps(source, error) &&
           source_gather_params(source, request, error) && source_name_graces(source, error);
}

void game_source_close(game_source *source)
{
    material_library_free(source->materials);
    game_params_free(&source->params);
    free(source->maps.items);
    free(source->graces.items);
    free(source->notes.items);
    free(source->lost_params.items);
    install_free(source->game);
    arena_free(&source->memory);
}

bool importer_build_scene(importer *im, texsim_error *error)
{
    im->scene =
        texsim_scene_create(ELDEN_RING, install_layer_path(im->source->game, INSTALL_BASE), error);
    bool ok = im->scene && importer_place_maps(im, error) && importer_add_landmarks(im, error) &&
              importer_read_maps(im, error) && importer_read_models(im, error) &&
              importer_find_textures(im, error) && importer_add_packages(im, error) &&
              importer_add_models(im, error) && importer_add_instances(im, error);
    if (ok)
        texsim_scene_set_incomplete(im->scene, &im->incomplete);
    return ok;
}

bool importer_build(importer *im, texsim_error *error)
{
    bool ok = importer_choose_maps(im, error) && importer_build_scene(im, error) &&
              importer_review_mods(im, error) && importer_add_notes(im, error);
    if (ok)
        texsim_scene_set_incomplete(im->scene, &im->incomplete);
    return ok;
}

void importer_free(importer *im)
{
    free(im->maps.items);
    free(im->models.items);
    free(im->slots.items);
    free(im->packages.items);
    split_textures_free(im->split);
    free(im->needed.items);
    name_map_free(&im->needed_by_path);
    free(im->mod_files.items);
    missing_free(&im->missing);
    texsim_scene_free(im->scene);
    arena_free(&im->memory);
}

static bool save(const importer *im, const char *directory, texsim_error *error)
{
    output_set *set = output_set_create(directory, error);
    bool ok = set && missing_put(&im->missing, set, error) && importer_put_unused(im, set, error) &&
              scene_write(im->scene, directory, set, error) && output_set_commit(set, error);
    output_set_free(set);
    return ok;
}

static char *import_to(game_source *source, const texsim_elden_ring_import *request,
                       const char *directory, texsim_error *error)
{
    importer im = {.source = source, .request = request};
    char *summary = NULL;
    if (importer_build(&im, error)) {
        missing_warn_of_damage(&im.missing, source->monitor);
        summary = importer_summary(&im, directory, error);
    }
    if (summary && !save(&im, directory, error)) {
        free(summary);
        summary = NULL;
    }
    importer_free(&im);
    return summary;
}

char *texsim_import_elden_ring(const texsim_elden_ring_import *request, const char *directory,
                               const texsim_monitor *monitor, texsim_error *error)
{
    if (!import_check_request(request, error) ||
        !(directory || FAIL(error, TEXSIM_ERROR_USAGE, "an import needs a folder to write to")))
        return NULL;
    game_source source = {.monitor = monitor, .cache = file_cache_create(request->threads, error)};
    char *summary = NULL;
    if (source.cache && game_source_open(&source, request, error))
        summary = import_to(&source, request, directory, error);
    game_source_close(&source);
    file_cache_free(source.cache);
    return summary;
}
