/* Choosing the maps that names and patterns ask for, and reading their layouts. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/text.h"
#include "io/path.h"

#include <stdlib.h>
#include <string.h>

static const missing_kind unreadable_map = {"unreadable map", "unreadable maps", "left out"};

static bool is_pattern(const char *text)
{
    return strpbrk(text, "*?") != NULL;
}

/* Takes "m10_00_00_00", and that map's file name too. */
static bool parse_map(const char *text, map_id *map)
{
    game_path stem = game_stem(text);
    if (text_ends_with_folded(text, ".msb.dcx"))
        stem = game_stem(stem.text);
    else if (strchr(path_name(text), '.') && !text_ends_with_folded(text, ".msb"))
        return false;
    return map_id_parse(stem.text, map);
}

/* The listing is by name, so a map's unwrapped file comes just before its DCX, which wins. */
bool source_list_maps(game_source *source, texsim_error *error)
{
    install_files files = {0};
    bool ok = install_list(source->game, GAME_LAYOUT_FOLDER, &files, error);
    for (size_t i = 0; ok && i < files.count; i++) {
        map_file map = {.path = files.items[i].path};
        if (files.items[i].is_directory || !parse_map(map.path, &map.id))
            continue;
        size_t count = source->maps.count;
        if (count > 0 && map_id_equal(source->maps.items[count - 1].id, map.id))
            source->maps.count--;
        ok = ARRAY_PUSH(&source->maps, map, error);
    }
    free(files.items);
    if (ok && source->maps.count == 0)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, install_layer_path(source->game, INSTALL_BASE), 0,
                       "there are no maps in " GAME_LAYOUT_FOLDER "; give the folder that holds "
                       "eldenring.exe, once UXM or Nuxe has unpacked it");
    return ok;
}

/* How the request asks for a map. Of several ways, the highest counts. */
typedef enum map_choice { NOT_ASKED, SKIPPED, MATCHED, NAMED } map_choice;

static bool refuse_absent(const importer *im, const char *wanted, texsim_error *error)
{
    const map_file *maps = im->source->maps.items;
    size_t count = im->source->maps.count;
    return FAIL(error, TEXSIM_ERROR_USAGE,
                "no map in " GAME_LAYOUT_FOLDER " matches \"%s\"; the %zu there run from %s to %s",
                wanted, count, map_id_name(maps[0].id).text, map_id_name(maps[count - 1].id).text);
}

static bool mark_by_grace(importer *im, const char *name, map_choice *choices, texsim_error *error)
{
    bool *is_meant = arena_new(&im->memory, im->source->maps.count, sizeof *is_meant, error);
    if (!is_meant || !importer_find_grace_maps(im, name, is_meant, error))
        return false;
    for (size_t i = 0; i < im->source->maps.count; i++)
        if (is_meant[i])
            choices[i] = MAX(choices[i], MATCHED);
    return true;
}

static bool mark_named(importer *im, const char *name, map_choice *choices, texsim_error *error)
{
    map_id id;
    if (!parse_map(name, &id))
        return mark_by_grace(im, name, choices, error);
    for (size_t i = 0; i < im->source->maps.count; i++) {
        if (map_id_equal(im->source->maps.items[i].id, id)) {
            choices[i] = NAMED;
            return true;
        }
    }
    return refuse_absent(im, name, error);
}

/* A pattern skips the maps that are no places of their own, unless it matches nothing else. */
static bool mark_matches(importer *im, const char *pattern, map_choice *choices,
                         texsim_error *error)
{
    const map_file *maps = im->source->maps.items;
    size_t matches = 0, alternates = 0, unplayed = 0;
    for (size_t i = 0; i < im->source->maps.count; i++) {
        if (text_matches(pattern, map_id_name(maps[i].id).text)) {
            matches++;
            alternates += map_is_alternate(maps[i].id);
            unplayed += map_is_unplayed(maps[i].id);
        }
    }
    if (matches == 0)
        return refuse_absent(im, pattern, error);
    if (matches == alternates)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "\"%s\" matches only alternate tiles, which a pattern skips; name each in full",
                    pattern);
    for (size_t i = 0; i < im->source->maps.count; i++) {
        bool is_skipped = map_is_alternate(maps[i].id) ||
                          (map_is_unplayed(maps[i].id) && matches > alternates + unplayed);
        if (text_matches(pattern, map_id_name(maps[i].id).text))
            choices[i] = MAX(choices[i], is_skipped ? SKIPPED : MATCHED);
    }
    return true;
}

static bool are_versions(map_id a, map_id b)
{
    return map_is_tile(a) && map_is_tile(b) && a.area == b.area && a.x == b.x && a.z == b.z &&
           map_tile_level(a) == map_tile_level(b) && a.ending != b.ending;
}

/* A tile is loaded in one version: the one that is named, or else the usual one. */
static bool choose_tile_versions(const game_source *source, map_choice *choices,
                                 texsim_error *error)
{
    const map_file *maps = source->maps.items;
    for (size_t i = 0; i < source->maps.count; i++) {
        for (size_t j = 0; choices[i] == NAMED && j < source->maps.count; j++) {
            if (!are_versions(maps[i].id, maps[j].id))
                continue;
            if (choices[j] == NAMED)
                return FAIL(error, TEXSIM_ERROR_USAGE,
                            "%s and %s are versions of one tile, never loaded together; drop one",
                            map_id_name(maps[i].id).text, map_id_name(maps[j].id).text);
            choices[j] = MIN(choices[j], SKIPPED);
        }
    }
    return true;
}

bool importer_choose_maps(importer *im, texsim_error *error)
{
    const game_source *source = im->source;
    map_choice *choices = arena_new(&im->memory, source->maps.count, sizeof *choices, error);
    if (!choices)
        return false;
    for (size_t i = 0; i < im->request->map_count; i++) {
        const char *wanted = im->request->maps[i];
        if (!(is_pattern(wanted) ? mark_matches : mark_named)(im, wanted, choices, error))
            return false;
    }
    if (!choose_tile_versions(source, choices, error))
        return false;

    for (size_t i = 0; i < source->maps.count; i++) {
        const map_file *file = &source->maps.items[i];
        import_map map = {.id = file->id, .path = file->path, .named = choices[i] == NAMED};
        im->skipped_maps.alternates += choices[i] == SKIPPED && map_is_tile(map.id);
        im->skipped_maps.unplayed += choices[i] == SKIPPED && !map_is_tile(map.id);
        if (choices[i] >= MATCHED && !ARRAY_PUSH(&im->maps, map, error))
            return false;
    }
    return true;
}

static bool read_layout(game_reader *r, const char *path, void *layout, texsim_error *error)
{
    byte_span content;
    if (game_file_read(r, path, &content, error) && msb_parse(content, layout, error))
        return true;
    msb_free(layout);
    return false;
}

static void free_layout(void *layout)
{
    msb_free(layout);
}

static const cached_kind layout_kind = {"reading maps", sizeof(msb), read_layout, free_layout};

/* Only a map that the user cannot do without stops the import. */
static bool check_read(importer *im, const import_map *map, texsim_error *error)
{
    const texsim_error *failure = map->file->failure;
    if (!failure)
        return true;
    if (!im->source->is_checked && (map->named || im->maps.count == 1)) {
        *error = *failure;
        return false;
    }
    im->incomplete.missing_maps++;
    return missing_add_damaged(&im->missing, &unreadable_map, map_id_name(map->id).text, NULL,
                               failure, error);
}

bool importer_read_maps(importer *im, texsim_error *error)
{
    for (size_t i = 0; i < im->maps.count; i++) {
        import_map *map = &im->maps.items[i];
        map->file = file_cache_request(im->source->cache, &layout_kind, map->path, error);
        if (!map->file)
            return false;
        map->layout = map->file->content;
    }
    bool ok = file_cache_read(im->source->cache, im->source->monitor, error);
    for (size_t i = 0; ok && i < im->maps.count; i++) {
        const import_map *map = &im->maps.items[i];
        im->is_nightreign |= map->layout->is_nightreign;
        ok = check_read(im, map, error) &&
             importer_need(im, game_layout_path(map->id).text, map->file, error);
    }
    return ok && game_params_check_game(&im->source->params, im->is_nightreign, error);
}
