/* Finds the ground's files in a track's archives, and reads them on the pool. */
#include "games/forza_horizon/import/inventory.h"

#include "base/error.h"
#include "base/text.h"
#include "io/parallel.h"
#include "io/path.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SEASONS_NAMED = 8 };

typedef struct inventory_worker {
    geochunk_reader reader;
    arena findings;
} inventory_worker;

/* 0 for a name that is no layer file's; otherwise higher for the quality that is preferred. */
static int layer_rank(const char *name, bool high_quality)
{
    static const char *const extensions[] = {".dxt", ".hqdxt", ".hqbc3"};
    if (!text_matches("*_top.*", name) && !text_matches("*_chain.*", name))
        return 0;
    for (int i = 0; i < (int)COUNT_OF(extensions); i++)
        if (text_ends_with_folded(name, extensions[i]))
            return high_quality ? 1 + i : (int)COUNT_OF(extensions) - i;
    return 0;
}

static bool keep_name(inventory *inv, ground_file *file, texsim_error *error)
{
    file->entry.name = NULL; /* it goes with the archive's table */
    file->name = arena_text(&inv->text, file->name, error);
    return file->name != NULL;
}

static bool add_layer_file(inventory *inv, ground_file file, bool high_quality, texsim_error *error)
{
    size_t stem_size = (size_t)(strrchr(file.name, '.') - file.name);
    const char *stem = arena_text_sized(&inv->text, file.name, stem_size, error);
    uint32_t index = (uint32_t)inv->files.count, held;
    if (!stem || !keep_name(inv, &file, error) ||
        !name_map_add(&inv->layers_by_stem, stem, index, &held, error))
        return false;
    if (held == index)
        return ARRAY_PUSH(&inv->files, file, error);
    if (layer_rank(file.name, high_quality) > layer_rank(inv->files.items[held].name, high_quality))
        inv->files.items[held] = file;
    return true;
}

static bool note_season(inventory *inv, const char *season, texsim_error *error)
{
    for (size_t i = 0; i < inv->other_seasons.count; i++)
        if (text_equal_folded(inv->other_seasons.items[i], season) || i + 1 == MOST_SEASONS_NAMED)
            return true;
    const char *copy = arena_text(&inv->text, season, error);
    return copy && ARRAY_PUSH(&inv->other_seasons, copy, error);
}

static bool add_entry(inventory *inv, const texsim_forza_import *options, install_file archive,
                      const geochunk_entry *entry, texsim_error *error)
{
    ground_file file = {.name = path_name(entry->name), .archive = archive, .entry = *entry};
    if (layer_rank(file.name, options->high_quality) > 0)
        return add_layer_file(inv, file, options->high_quality, error);
    file.is_splat = splat_name_parse(file.name, &file.cell);
    if (!file.is_splat)
        return true;
    if (!text_equal_folded(file.cell.season, options->season))
        return note_season(inv, file.cell.season, error);
    return keep_name(inv, &file, error) && ARRAY_PUSH(&inv->files, file, error);
}

static bool add_archive(inventory *inv, const texsim_forza_import *options, install_file archive,
                        const char *list_path, texsim_error *error)
{
    geochunk table = {0};
    bool ok = geochunk_read(archive.path, list_path, &table, error);
    for (uint32_t i = 0; ok && i < table.entry_count; i++)
        ok = add_entry(inv, options, archive, &table.entries[i], error);
    geochunk_free(&table);
    return ok;
}

static const char *find_beside(const install_files *folder, const char *name)
{
    for (size_t i = 0; i < folder->count; i++)
        if (text_equal_folded(path_name(folder->items[i].relative), name))
            return folder->items[i].path;
    return NULL;
}

static bool add_archives(inventory *inv, const texsim_forza_import *options,
                         const install_files *folder, texsim_error *error)
{
    bool found = false;
    for (size_t i = 0; i < folder->count; i++) {
        char list_name[GEOCHUNK_LIST_NAME_SIZE];
        if (!geochunk_list_name(path_name(folder->items[i].relative), list_name))
            continue;
        const char *list_path = find_beside(folder, list_name);
        if (!list_path)
            return FAIL_IN(error, TEXSIM_ERROR_INPUT, folder->items[i].path, 0,
                           "its entries are named in %s, which is not beside it; copy that too",
                           list_name);
        if (!add_archive(inv, options, folder->items[i], list_path, error))
            return false;
        found = true;
    }
    return found || FAIL_IN(error, TEXSIM_ERROR_INPUT, options->install, 0,
                            "there is no GeoChunk0.minizip here or in media/Tracks/%s; give the "
                            "game's folder, or another --track",
                            options->track);
}

static bool require_a_cell(const inventory *inv, const texsim_forza_import *options,
                           texsim_error *error)
{
    for (size_t i = 0; i < inv->files.count; i++)
        if (inv->files.items[i].is_splat)
            return true;
    if (inv->other_seasons.count == 0)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, options->install, 0,
                       "the archives hold no splat map; those of Forza Horizon 6 are in "
                       "GeoChunk0.minizip");
    text_list seasons = {0};
    for (size_t i = 0; i < inv->other_seasons.count; i++)
        text_list_add(&seasons, inv->other_seasons.items[i]);
    return FAIL_IN(error, TEXSIM_ERROR_USAGE, options->install, 0,
                   "no cell has the season '%s'; give --season one of: %s", options->season,
                   seasons.text);
}

bool inventory_find(inventory *inv, const texsim_forza_import *options, texsim_error *error)
{
    inv->game = install_open(options->install, NULL, 0, error);
    const char *track =
        inv->game ? arena_printf(&inv->text, error, "media/Tracks/%s", options->track) : NULL;
    install_files folder = {0};
    bool ok = track && install_list(inv->game, track, &folder, error) &&
              (folder.count > 0 || install_list(inv->game, "", &folder, error)) &&
              add_archives(inv, options, &folder, error) && require_a_cell(inv, options, error);
    free(folder.items);
    return ok;
}

static bool add_texture(ground_file *file, const char *name, arena *findings, texsim_error *error)
{
    const char *copy = arena_text(findings, name, error);
    file->textures[file->texture_count++] = copy;
    return copy != NULL;
}

static bool learn_splat(ground_file *file, byte_span bytes, arena *findings, texsim_error *error)
{
    splat_map map;
    if (splat_parse(bytes, &map, error))
        file->textures = arena_new(findings, (size_t)map.layer_count * LAYER_KINDS,
                                   sizeof *file->textures, error);
    bool ok = file->textures != NULL;
    for (uint32_t i = 0; ok && i < map.layer_count * LAYER_KINDS; i++) {
        const char *name = map.layers[i / LAYER_KINDS].names[i % LAYER_KINDS];
        ok = !*name || add_texture(file, name, findings, error);
    }
    splat_free(&map);
    return ok;
}

static bool learn_layer(ground_file *file, byte_span bytes, arena *findings, texsim_error *error)
{
    layer_file layer;
    if (!layer_file_parse(bytes, &layer, error))
        return false;
    file->is_top = layer.is_top;
    file->undecoded_bytes = layer.undecoded.size;
    file->textures = arena_new(findings, 1, sizeof *file->textures, error);
    return file->textures && add_texture(file, layer.name, findings, error);
}

static bool read_file(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    inventory *inv = context;
    inventory_worker *self = &inv->workers[worker];
    ground_file *file = &inv->files.items[index];
    texsim_error cause;
    if (!geochunk_read_entry(&self->reader, file->archive.path, &file->entry, &cause)) {
        error_add_context(&cause, "%s", file->name);
        error_name_file(&cause, file->archive.path);
    } else if ((file->is_splat ? learn_splat : learn_layer)(
                   file, buffer_span(&self->reader.content), &self->findings, &cause)) {
        return true;
    }
    error_name_file(&cause, file->name); /* the offset of damaged content is within the entry */
    texsim_error *fault = arena_new(&self->findings, 1, sizeof *fault, error);
    if (fault)
        *fault = cause;
    file->fault = fault;
    return fault != NULL;
}

bool inventory_read(inventory *inv, uint32_t threads, const texsim_monitor *monitor,
                    texsim_error *error)
{
    inv->workers = array_new(parallel_threads(threads), sizeof *inv->workers, error);
    if (!inv->workers)
        return false;
    inv->worker_count = parallel_threads(threads);
    parallel_work work = {.task = "reading the ground's files",
                          .count = inv->files.count,
                          .threads = inv->worker_count,
                          .context = inv,
                          .job = read_file};
    return parallel_run(&work, monitor, error);
}

void inventory_free(inventory *inv)
{
    for (uint32_t i = 0; i < inv->worker_count; i++) {
        geochunk_reader_free(&inv->workers[i].reader);
        arena_free(&inv->workers[i].findings);
    }
    free(inv->workers);
    free(inv->files.items);
    free(inv->other_seasons.items);
    name_map_free(&inv->layers_by_stem);
    arena_free(&inv->text);
    install_free(inv->game);
}
