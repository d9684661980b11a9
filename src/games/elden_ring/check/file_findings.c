/* Finding the mods' files that do not reach the game: unpacked, damaged, overridden or unused. */
#include "games/elden_ring/check/steps.h"

#include "base/text.h"
#include "io/path.h"

#include <stdlib.h>
#include <string.h>

/* Unpacked files. */

/* Makes `file` the outermost unpacked folder that holds it, if there is one. WitchyBND and Yabber
 * unpack X.tpf.dcx into X-tpf-dcx. */
static bool widen_to_folder(checked_game *game, install_file *file, texsim_error *error)
{
    char *relative = arena_text(&game->memory, file->relative, error);
    for (char *end = relative; end && (end = strchr(end, '/')) != NULL; *end++ = '/') {
        *end = '\0';
        if (MATCHES_ANY(path_name(relative), "*-dcx", "*-dcx-*", "*-tpf", "*-*bnd", "*-tpfb??"))
            return install_find_in(game->modded.game, file->layer, relative, file, error);
    }
    return relative != NULL;
}

/* The file that was unpacked to give this one, going by its name alone. A split binder is the only
 * kind that has no wrapper. */
static const char *packed_name_of(checked_game *game, const install_file *file, texsim_error *error)
{
    bool is_whole = MATCHES_ANY(file->relative, "*-dcx", "*-tpfbhd", "*-tpfbdt");
    char *path = arena_printf(&game->memory, error, "%s%s", file->relative, is_whole ? "" : ".dcx");
    if (!path || !file->is_directory)
        return path;
    for (char *c = path + strlen(path); c > path && c[-1] != '/'; c--)
        if (c[-1] == '-')
            c[-1] = '.';
    return path;
}

/* Sources beside their packed file do no harm. */
static bool check_unpacked(checked_game *game, const mod_file *source, install_file file,
                           texsim_error *error)
{
    const char *packed = source->meant ? source->meant : packed_name_of(game, &file, error);
    install_file beside;
    if (!packed || !install_find_in(game->modded.game, file.layer, packed, &beside, error))
        return false;
    if (beside.path && !beside.is_directory)
        return true;
    bool is_image = MATCHES_ANY(file.relative, "*.dds", "*.png", "*.tga");
    finding found = {
        FINDING_NOT_READ_BY_GAME, file,
        .fix = is_image && !source->meant
                   ? "Put it into the package that it belongs to, with WitchyBND."
                   : arena_printf(&game->memory, error, "Pack it as %s, with WitchyBND.", packed)};
    return check_add_finding(game, found, error, "The game does not read %s.",
                             file.is_directory ? "an unpacked folder"
                             : is_image        ? "a loose image"
                                               : "a file that is not packed as .dcx");
}

/* Packed files. */

static bool add_overridden(checked_game *game, install_file file, uint32_t winner, const char *fix,
                           texsim_error *error)
{
    return check_add_finding(game, (finding){FINDING_OVERRIDDEN, file, .fix = fix}, error,
                             "The mod %s has the same file, and the game takes that one.",
                             checked_game_mod_name(game, winner));
}

static bool add_unused(checked_game *game, install_file file, const char *detail, const char *fix,
                       texsim_error *error)
{
    return check_add_finding(game, (finding){FINDING_UNUSED, file, .fix = fix}, error, "%s",
                             detail);
}

static bool explain_unneeded(checked_game *game, install_file file, texsim_error *error)
{
    install_file own;
    if (!install_find(game->vanilla.game, file.relative, &own, error))
        return false;
    const texsim_incomplete *lacks = &game->whole.incomplete;
    if (!game->is_whole_game)
        return add_unused(game, file, "The maps that were checked do not use it. Other maps may.",
                          "Leave out --map, to check the whole game.", error);
    if (text_matches("*.msb*", file.relative))
        return add_unused(game, file,
                          "This map is far scenery, an ending or a later state of a place, so it "
                          "was not checked.",
                          "Give its name with --map to check it.", error);
    if (lacks->missing_models || lacks->missing_materials || lacks->missing_maps)
        return add_unused(game, file,
                          "Nothing that was found uses it, but the install is not complete.",
                          "Unpack all of asset, map and material, and check again.", error);
    if (!own.path)
        return add_unused(game, file, "No map uses it, and the game has no file of this name.",
                          "Check its name, or add the model or material that uses it.", error);
    return add_unused(game, file, "No map that was checked uses it, so its memory is not counted.",
                      "Remove it, unless an effect or a script uses it.", error);
}

static bool explain_unused(checked_game *game, const mod_file *file, texsim_error *error)
{
    if (mod_file_is_in_place(file))
        return explain_unneeded(game, file->file, error);
    if (file->meant) {
        const char *fix = arena_printf(
            &game->memory, error, "Move it to %s, or remove it if it is only a copy.", file->meant);
        return add_unused(game, file->file,
                          "The game does not look for a file with this name in this folder.", fix,
                          error);
    }
    if (file->fate == MOD_FILE_MISNAMED)
        return add_unused(game, file->file, "The game does not look for a file with this name.",
                          "Name it like aet230_027.tpf.dcx, or remove it.", error);
    return add_unused(game, file->file,
                      "It holds no map texture that is in use. The textures of characters, "
                      "equipment and menus are not counted.",
                      "Leave room for it outside the budget.", error);
}

static bool check_file(checked_game *game, const mod_file *file, texsim_error *error)
{
    install_file outer = file->file, winner;
    if (!widen_to_folder(game, &outer, error) ||
        !install_find(game->modded.game, file->file.relative, &winner, error) ||
        (file->fate == MOD_FILE_DAMAGED &&
         !check_add_damaged(game, file->file, NULL, file->detail, error)))
        return false;
    if (file->is_unpacked || outer.is_directory)
        return check_unpacked(game, file, outer, error);
    if (file->fate == MOD_FILE_USED || file->fate == MOD_FILE_DAMAGED)
        return true;
    if (winner.layer > file->file.layer && (!file->meant || mod_file_is_in_place(file)))
        return add_overridden(game, file->file, winner.layer,
                              "If you want this one, change the order of the mods.", error);
    return explain_unused(game, file, error);
}

/* A profile may list a folder twice, or one inside another. Such files are judged once: as those of
 * the innermost folder, where it is last listed. */
static bool belongs_to_another(char *const *folders, uint32_t count, const install_file *file)
{
    size_t length = strlen(folders[file->layer]);
    for (uint32_t layer = 0; layer < count; layer++) {
        if (strncmp(folders[layer], folders[file->layer], length) != 0)
            continue;
        const char *inner = folders[layer] + length;
        if (!*inner ? layer > file->layer
                    : *inner == '/' && text_starts_with_folded(file->relative, inner + 1) &&
                          file->relative[strlen(inner + 1)] == '/')
            return true;
    }
    return false;
}

static bool check_regulations(checked_game *game, texsim_error *error)
{
    const game_source *source = &game->modded;
    const install_file *used = &source->mod_params;
    for (size_t i = 0; i < source->lost_params.count; i++)
        if (!add_overridden(game, source->lost_params.items[i], used->layer,
                            "Only one mod's params count, so merge the two in Smithbox.", error))
            return false;
    if (!source->mod_params_failure)
        return true;
    install_file file = *used;
    if (*source->mod_params_failure->file)
        file.path = source->mod_params_failure->file;
    game->whole.incomplete.ignored_mod_files++;
    return check_add_damaged(game, file, NULL, source->mod_params_failure->message, error);
}

bool check_mod_files(checked_game *game, texsim_error *error)
{
    uint32_t count = install_layer_count(game->modded.game);
    char **folders = arena_new(&game->memory, count, sizeof *folders, error);
    bool ok = folders != NULL;
    for (uint32_t layer = 0; ok && layer < count; layer++) {
        folders[layer] = path_resolve(install_layer_path(game->modded.game, layer), error);
        ok = folders[layer] && path_use_slashes(folders[layer]);
    }
    for (size_t i = 0; ok && i < game->whole.mod_files.count; i++) {
        const mod_file *file = &game->whole.mod_files.items[i];
        ok = belongs_to_another(folders, count, &file->file) || check_file(game, file, error);
    }
    for (uint32_t layer = 0; folders && layer < count; layer++)
        free(folders[layer]);
    return ok && check_regulations(game, error);
}
