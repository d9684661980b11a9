/* The import from start to end: opening the install, running the steps and saving the scene. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/limits.h"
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

static bool check_request(const texsim_elden_ring_import *request, texsim_error *error)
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
    return true;
}

static bool open_layers(importer *im, const char *directory, texsim_error *error)
{
    install *game = install_open(directory, im->request->mods, im->request->mod_count, error);
    install_free(im->game); /* only now, since `directory` may be one of its strings */
    im->game = game;
    return game != NULL;
}

static bool find_in_base(importer *im, const char *name, install_file *found, texsim_error *error)
{
    return install_find_in(im->game, INSTALL_BASE, name, found, error);
}

static bool open_install(importer *im, texsim_error *error)
{
    /* The game's files are one folder below the one that Steam shows. */
    install_file maps, inner, archive;
    if (!open_layers(im, im->request->install, error) || !find_in_base(im, "map", &maps, error) ||
        !find_in_base(im, "Game", &inner, error))
        return false;
    if (!maps.path && inner.is_directory &&
        !(open_layers(im, inner.path, error) && find_in_base(im, "map", &maps, error)))
        return false;

    if (!find_in_base(im, ARCHIVE_NAME, &archive, error))
        return false;
    if (archive.path && !maps.path)
        return FAIL_IN(error, TEXSIM_ERROR_UNSUPPORTED, install_layer_path(im->game, INSTALL_BASE),
                       0,
                       "the game's files are still in its encrypted archives, and texsim holds no "
                       "keys; unpack map/, asset/ and material/ with UXM or Nuxe");
    return true;
}

static bool make_readers(importer *im, texsim_error *error)
{
    uint32_t count = parallel_threads(im->request->threads);
    im->readers = arena_new(&im->memory, count, sizeof *im->readers, error);
    im->reader_count = im->readers ? count : 0;
    return im->readers != NULL;
}

static bool build_scene(importer *im, texsim_error *error)
{
    if (!make_readers(im, error) || !open_install(im, error))
        return false;
    im->scene =
        texsim_scene_create("elden-ring", install_layer_path(im->game, INSTALL_BASE), error);
    return im->scene && importer_choose_maps(im, error) && importer_gather_params(im, error) &&
           importer_place_maps(im, error) && importer_read_maps(im, error) &&
           importer_read_models(im, error) && importer_find_textures(im, error) &&
           importer_add_packages(im, error) && importer_add_models(im, error) &&
           importer_add_instances(im, error) && importer_review_mods(im, error);
}

static bool save(const importer *im, const char *directory, texsim_error *error)
{
    output_set *set = output_set_create(directory, error);
    bool ok = set && missing_put(&im->missing, set, error) && importer_put_unused(im, set, error) &&
              scene_write(im->scene, directory, set, error) && output_set_commit(set, error);
    output_set_free(set);
    return ok;
}

static void importer_free(importer *im)
{
    for (size_t i = 0; i < im->maps.count; i++)
        msb_free(&im->maps.items[i].layout);
    for (size_t i = 0; i < im->reader_count; i++)
        game_reader_free(&im->readers[i]);
    free(im->maps.items);
    free(im->models.items);
    free(im->slots.items);
    free(im->packages.items);
    free(im->unused_mod_files.items);
    game_params_free(&im->params);
    missing_free(&im->missing);
    texsim_scene_free(im->scene);
    install_free(im->game);
    arena_free(&im->memory);
}

char *texsim_import_elden_ring(const texsim_elden_ring_import *request, const char *directory,
                               const texsim_monitor *monitor, texsim_error *error)
{
    importer im = {.request = request, .monitor = monitor};
    char *summary = NULL;
    if (!directory) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "an import needs a folder to write to");
        return NULL;
    }
    if (check_request(request, error) && build_scene(&im, error)) {
        missing_warn_of_damage(&im.missing, monitor);
        summary = importer_summary(&im, directory, error);
    }
    if (summary && !save(&im, directory, error)) {
        free(summary);
        summary = NULL;
    }
    importer_free(&im);
    return summary;
}
