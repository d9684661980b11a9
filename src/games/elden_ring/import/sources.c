/* Opening the install and its params, and saying what must be unpacked first. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/monitor.h"

#define ARCHIVE_NAME "Data0.bdt"
#define REGULATION_NAME "regulation.bin"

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

bool importer_open_install(importer *im, texsim_error *error)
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

/* Sets `*locked` to a layer's regulation.bin if that is all it has, and it is encrypted. */
static bool read_layer_params(importer *im, uint32_t layer, const char **locked,
                              texsim_error *error)
{
    install_file folder, file;
    if (!install_find_in(im->game, layer, GAME_PARAM_FOLDER, &folder, error) ||
        !install_find_in(im->game, layer, REGULATION_NAME, &file, error))
        return false;
    if (folder.is_directory)
        return game_params_read_folder(&im->params, folder.path, error);
    if (!file.path)
        return true;
    if (!game_params_are_encrypted(file.path))
        return game_params_read(&im->params, file.path, error);
    *locked = file.path;
    if (layer != INSTALL_BASE && im->request->param_count == 0)
        monitor_warn(
            im->monitor,
            "%s is encrypted, so the mod's params are not applied; unpack it with WitchyBND",
            file.path);
    return true;
}

static void warn_if_absent(const importer *im, param_table which, const char *effect)
{
    if (im->params.reads[which] == 0)
        monitor_warn(im->monitor,
                     "there is no %s, so %s; unpack " REGULATION_NAME
                     " with WitchyBND, or give --params",
                     param_table_name(which), effect);
}

bool importer_gather_params(importer *im, texsim_error *error)
{
    const char *locked = NULL;
    for (uint32_t layer = 0; layer < install_layer_count(im->game); layer++)
        if (!read_layer_params(im, layer, &locked, error))
            return false;
    for (size_t i = 0; i < im->request->param_count; i++)
        if (!game_params_read(&im->params, im->request->params[i], error))
            return false;

    if (locked && im->params.reads[PARAM_DRAW] == 0)
        return game_params_refuse_encrypted(locked, error);
    warn_if_absent(im, PARAM_DRAW, "nothing will switch");
    if (im->params.reads[PARAM_DRAW] > 0)
        warn_if_absent(im, PARAM_GEOMETRY, "no asset will switch");
    game_params_warn_of_levels(&im->params, im->monitor);
    return true;
}
