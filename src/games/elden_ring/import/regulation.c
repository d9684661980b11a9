/* Choosing whose params an import takes: the game's, one mod's, and then those of the request. */
#include "games/elden_ring/import/importer.h"

#include "base/monitor.h"
#include "base/text.h"
#include "io/file.h"

#include <stdlib.h>

/* Files that were copied together get their times in any order. */
#define SAME_TIME_NANOSECONDS 1000000000

/* A layer's params, in either or both of their forms. */
typedef struct regulation {
    install_file packed, unpacked;
} regulation;

/* A warning now, which every result from the scene repeats. */
static TEXSIM_PRINTF(3, 4) bool caution(game_source *source, texsim_error *error,
                                        const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = text_vprintf(error, format, arguments);
    va_end(arguments);
    if (!message)
        return false;
    monitor_warn(source->monitor, "%s", message);
    const char *note = arena_printf(&source->memory, error, "At import: %s.", message);
    free(message);
    return note && ARRAY_PUSH(&source->notes, note, error);
}

static bool find_regulation(game_source *source, uint32_t layer, regulation *found,
                            texsim_error *error)
{
    if (!install_find_in(source->game, layer, REGULATION_NAME, &found->packed, error) ||
        !install_find_in(source->game, layer, GAME_PARAM_FOLDER, &found->unpacked, error))
        return false;
    if (!found->unpacked.is_directory)
        found->unpacked.path = NULL;
    return true;
}

/* Sets `*has_tables` if the folder gave any. */
static bool read_unpacked(game_source *source, const regulation *files, bool *has_tables,
                          texsim_error *error)
{
    int64_t newest = INT64_MIN;
    if (!game_params_read_folder(&source->params, files->unpacked.path, &newest, error))
        return false;
    *has_tables = newest != INT64_MIN;
    if (!*has_tables)
        return caution(
            source, error,
            "%s has no PartsDrawParam or other useful table here; unpack " REGULATION_NAME
            " again with WitchyBND",
            files->unpacked.path);
    if (files->packed.path &&
        file_examine(files->packed.path).modified - SAME_TIME_NANOSECONDS > newest)
        return caution(source, error,
                       "%s is older than " REGULATION_NAME
                       ", so it may lack the latest changes; unpack that again with WitchyBND",
                       files->unpacked.path);
    return true;
}

/* Sets `*encrypted` to the regulation.bin if that is all there is, and it cannot be read. */
static bool read_regulation(game_source *source, const regulation *files, const char **encrypted,
                            texsim_error *error)
{
    bool has_tables = false;
    if (files->unpacked.path && !read_unpacked(source, files, &has_tables, error))
        return false;
    if (has_tables || !files->packed.path)
        return true;
    if (!game_params_are_encrypted(files->packed.path))
        return game_params_read(&source->params, files->packed.path, error);
    *encrypted = files->packed.path;
    return true;
}

/* The loaders take each file whole from one mod, so only the last mod's params count. */
static bool choose_mod_regulation(game_source *source, regulation *chosen, texsim_error *error)
{
    text_list losers = {0};
    const char *winner = NULL;
    for (uint32_t layer = INSTALL_BASE + 1; layer < install_layer_count(source->game); layer++) {
        regulation files;
        if (!find_regulation(source, layer, &files, error))
            return false;
        if (!files.packed.path && !files.unpacked.path)
            continue;
        if (winner) {
            text_list_add(&losers, winner);
            if (!ARRAY_PUSH(&source->lost_params,
                            chosen->packed.path ? chosen->packed : chosen->unpacked, error))
                return false;
        }
        winner = install_layer_path(source->game, layer);
        *chosen = files;
    }
    return !*losers.text || source->is_checked ||
           caution(source, error,
                   "several mods have a regulation, and mod loaders take only one: that of %s is "
                   "used, and not that of %s; merge them in Smithbox",
                   winner, losers.text);
}

static bool read_mod_regulation(game_source *source, const regulation *files,
                                const char **encrypted, texsim_error *error)
{
    source->mod_params = files->unpacked.path ? files->unpacked : files->packed;
    if (read_regulation(source, files, encrypted, error))
        return true;
    if (!source->is_checked || error->code == TEXSIM_ERROR_MEMORY)
        return false;
    texsim_error *copy = arena_new(&source->memory, 1, sizeof *copy, error);
    if (copy)
        *copy = *error;
    source->mod_params_failure = copy;
    return copy != NULL;
}

static bool caution_if_absent(game_source *source, param_table which, const char *effect,
                              texsim_error *error)
{
    return source->params.reads[which] > 0 ||
           caution(source, error,
                   "there is no %s, so %s; unpack " REGULATION_NAME " with WitchyBND%s",
                   param_table_name(which), effect, source->is_checked ? "" : ", or give --params");
}

bool source_gather_params(game_source *source, const texsim_elden_ring_import *request,
                          texsim_error *error)
{
    game_params *params = &source->params;
    params->monitor = source->monitor;
    regulation own, modded = {0};
    const char *own_encrypted = NULL, *mod_encrypted = NULL;
    if (!find_regulation(source, INSTALL_BASE, &own, error) ||
        !read_regulation(source, &own, &own_encrypted, error) ||
        !choose_mod_regulation(source, &modded, error) ||
        !read_mod_regulation(source, &modded, &mod_encrypted, error))
        return false;
    for (size_t i = 0; i < request->param_count; i++)
        if (!game_params_read(params, request->params[i], error))
            return false;

    if (params->reads[PARAM_DRAW] == 0 && (own_encrypted || mod_encrypted))
        return game_params_refuse_encrypted(mod_encrypted ? mod_encrypted : own_encrypted, error);
    if (mod_encrypted && request->param_count == 0 &&
        !caution(source, error,
                 "%s is encrypted, so the mod's params are not applied; unpack it with WitchyBND",
                 mod_encrypted))
        return false;
    const param_row *varying = game_params_varying_scale(params);
    return caution_if_absent(source, PARAM_DRAW, "nothing will switch", error) &&
           (params->reads[PARAM_DRAW] == 0 ||
            caution_if_absent(source, PARAM_GEOMETRY, "no asset will switch", error)) &&
           (!varying || caution(source, error, VARYING_SCALE_MESSAGE, varying->id));
}
