/* Making a checked game: opening it with and without the mods, and running the steps. */
#include "games/elden_ring/check/steps.h"

#include "base/error.h"
#include "base/sort.h"
#include "base/text.h"
#include "io/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The relay. A check runs hundreds of imports, so each warning is kept once, as a note. */

static bool add_note(checked_game *game, const char *message, texsim_error *error)
{
    bool has_stop = text_ends_with_folded(message, ".");
    const char *note = arena_printf(&game->memory, error, "%s%s", message, has_stop ? "" : ".");
    for (size_t i = 0; note && i < game->notes.count; i++)
        if (strcmp(game->notes.items[i], note) == 0)
            return true;
    return note && ARRAY_PUSH(&game->notes, note, error);
}

static void relay_warning(void *context, const char *message)
{
    checked_game *game = context;
    texsim_error error;
    game->lost_note |= !add_note(game, message, &error);
}

static void relay_progress(void *context, const char *task, uint64_t done, uint64_t total)
{
    const checked_game *game = context;
    char text[sizeof game->stage + 64];
    (void)snprintf(text, sizeof text, "%s%s", game->stage, task ? task : "");
    if (game->monitor && game->monitor->progress)
        game->monitor->progress(game->monitor->context, text, done, total);
}

static bool relay_cancelled(void *context)
{
    const texsim_monitor *monitor = ((const checked_game *)context)->monitor;
    return monitor && monitor->cancelled && monitor->cancelled(monitor->context);
}

/* The setup. */

static bool take_budget(checked_game *game, const texsim_check_setup *setup, texsim_error *error)
{
    if (setup->budget && (setup->card || setup->reserve))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "give either a budget, or a card and a reserve, but not both");
    if ((setup->card || setup->reserve) && setup->reserve >= setup->card)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the reserve must be less than the card, or nothing is left for the textures");
    game->card = setup->card;
    game->reserve = setup->reserve;
    game->budget = setup->card     ? setup->card - setup->reserve
                   : setup->budget ? setup->budget
                                   : TEXSIM_NO_BUDGET;
    return true;
}

static bool take_request(checked_game *game, const texsim_check_setup *setup, texsim_error *error)
{
    static const char *const all_maps[] = {"m*"};
    if (!setup || !setup->install)
        return FAIL(error, TEXSIM_ERROR_USAGE, "a check needs an install");
    game->is_whole_game = setup->map_count == 0;
    game->request = (texsim_elden_ring_import){.install = setup->install,
                                               .maps = game->is_whole_game ? all_maps : setup->maps,
                                               .map_count = MAX(setup->map_count, 1),
                                               .mods = setup->mods,
                                               .mod_count = setup->mod_count,
                                               .stand_in = setup->stand_in,
                                               .threads = setup->threads};
    game->monitor = setup->monitor;
    game->relay = (texsim_monitor){.context = game,
                                   .warn = relay_warning,
                                   .progress = relay_progress,
                                   .cancelled = relay_cancelled};
    return import_check_request(&game->request, error) && take_budget(game, setup, error);
}

static bool open_sources(checked_game *game, texsim_error *error)
{
    game->cache = file_cache_create(game->request.threads, error);
    game_source blank = {.monitor = &game->relay, .cache = game->cache, .is_checked = true};
    game->modded = blank;
    if (!game->cache || !game_source_open(&game->modded, &game->request, error))
        return false;
    if (game->request.mod_count == 0)
        return true;
    game->vanilla = blank;
    return game_source_open(&game->vanilla,
                            &(texsim_elden_ring_import){.install = game->request.install}, error);
}

/* Many mods are in a folder that is called only "mod". */
static bool name_mods(checked_game *game, texsim_error *error)
{
    uint32_t count = install_layer_count(game->modded.game);
    const char **folders = arena_new(&game->memory, count, sizeof *folders, error);
    game->mod_names = arena_new(&game->memory, count, sizeof *game->mod_names, error);
    if (!folders || !game->mod_names)
        return false;
    for (uint32_t layer = INSTALL_BASE + 1; layer < count; layer++) {
        char *path = arena_text(&game->memory, install_layer_path(game->modded.game, layer), error);
        if (!path)
            return false;
        for (size_t end = strlen(path); end > 1 && strchr("/\\", path[end - 1]); end--)
            path[end - 1] = '\0';
        game->mod_names[layer] = path;
        folders[layer] = path_name(path);
    }
    for (uint32_t layer = INSTALL_BASE + 1; layer < count; layer++) {
        bool is_telling = folders[layer][strspn(folders[layer], ".")] != '\0';
        for (uint32_t other = INSTALL_BASE + 1; other < count; other++)
            is_telling &= other == layer || !text_equal_folded(folders[layer], folders[other]);
        if (is_telling)
            game->mod_names[layer] = folders[layer];
    }
    return true;
}

const char *checked_game_mod_name(const checked_game *game, uint32_t layer)
{
    return game->mod_names[layer];
}

/* The findings. */

bool check_add_finding(checked_game *game, finding found, texsim_error *error, const char *format,
                       ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *detail = text_vprintf(error, format, arguments);
    va_end(arguments);
    found.detail = detail ? arena_text(&game->memory, detail, error) : NULL;
    free(detail);
    return found.detail && found.fix && ARRAY_PUSH(&game->findings, found, error);
}

bool check_add_damaged(checked_game *game, install_file file, const mod_package *package,
                       const char *cause, texsim_error *error)
{
    finding found = {FINDING_DAMAGED, file, package,
                     .fix = "Download the file again, or pack it again."};
    return check_add_finding(game, found, error, "It cannot be read: %s.", cause);
}

static int compare_findings(const void *left, const void *right)
{
    const finding *a = left, *b = right;
    int order = a->kind != b->kind ? ORDER(a->kind, b->kind) : strcmp(a->file.path, b->file.path);
    return order ? order : strcmp(a->detail, b->detail);
}

/* Two steps can meet one damaged file, and every file of an unpacked folder names the folder. */
static void sort_findings(checked_game *game)
{
    finding *all = game->findings.items;
    size_t kept = 0;
    array_sort(all, game->findings.count, sizeof *all, compare_findings);
    for (size_t i = 0; i < game->findings.count; i++)
        if (kept == 0 || compare_findings(&all[kept - 1], &all[i]) != 0)
            all[kept++] = all[i];
        else if (all[i].package)
            all[kept - 1] = all[i];
    game->findings.count = kept;
}

checked_game *checked_game_create(const texsim_check_setup *setup, texsim_error *error)
{
    checked_game *game = array_new(1, sizeof *game, error);
    if (game && take_request(game, setup, error) && open_sources(game, error) &&
        name_mods(game, error) && check_measure_regions(game, error) &&
        check_read_packages(game, error) && check_packages(game, error) &&
        check_mod_files(game, error) && check_draw_rows(game, error) &&
        (!game->lost_note || FAIL_MEMORY(error))) {
        sort_findings(game);
        return game;
    }
    checked_game_free(game);
    return NULL;
}

void checked_game_free(checked_game *game)
{
    if (!game)
        return;
    for (size_t i = 0; i < game->region_count; i++)
        region_free(&game->regions[i]);
    importer_free(&game->whole);
    free(game->packages.items);
    name_map_free(&game->package_by_name);
    free(game->findings.items);
    free(game->notes.items);
    game_source_close(&game->modded);
    game_source_close(&game->vanilla);
    file_cache_free(game->cache);
    arena_free(&game->memory);
    free(game);
}
