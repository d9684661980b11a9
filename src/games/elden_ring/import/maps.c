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
static bool list_maps(importer *im, texsim_error *error)
{
    install_files files = {0};
    bool ok = install_list(im->game, GAME_LAYOUT_FOLDER, &files, error);
    for (size_t i = 0; ok && i < files.count; i++) {
        import_map map = {.path = files.items[i].path};
        if (files.items[i].is_directory || !parse_map(map.path, &map.id))
            continue;
        if (im->maps.count > 0 && map_id_equal(im->maps.items[im->maps.count - 1].id, map.id))
            im->maps.count--;
        ok = ARRAY_PUSH(&im->maps, map, error);
    }
    free(files.items);
    if (ok && im->maps.count == 0)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, im->request->install, 0,
                       "there are no maps in " GAME_LAYOUT_FOLDER "; give the folder that holds "
                       "eldenring.exe, once UXM or Nuxe has unpacked it");
    return ok;
}

static bool refuse_absent(const importer *im, const char *wanted, texsim_error *error)
{
    const import_map *maps = im->maps.items;
    return FAIL(error, TEXSIM_ERROR_USAGE,
                "no map in " GAME_LAYOUT_FOLDER " matches \"%s\"; the %zu there run from %s to %s",
                wanted, im->maps.count, map_id_name(maps[0].id).text,
                map_id_name(maps[im->maps.count - 1].id).text);
}

static bool mark_named(importer *im, const char *name, bool *chosen, texsim_error *error)
{
    map_id id;
    if (!parse_map(name, &id))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "\"%s\" is not a map; give a name such as m10_00_00_00, or a pattern such as "
                    "'m60_*' in quotes",
                    name);
    for (size_t i = 0; i < im->maps.count; i++) {
        if (map_id_equal(im->maps.items[i].id, id)) {
            chosen[i] = im->maps.items[i].named = true;
            return true;
        }
    }
    return refuse_absent(im, name, error);
}

static bool mark_matches(importer *im, const char *pattern, bool *chosen, texsim_error *error)
{
    size_t matches = 0, alternates = 0;
    for (size_t i = 0; i < im->maps.count; i++) {
        if (!text_matches(pattern, map_id_name(im->maps.items[i].id).text))
            continue;
        chosen[i] = true;
        matches++;
        alternates += map_is_alternate(im->maps.items[i].id);
    }
    if (matches == 0)
        return refuse_absent(im, pattern, error);
    return matches > alternates ||
           FAIL(error, TEXSIM_ERROR_USAGE,
                "\"%s\" matches only alternate tiles, which a pattern skips; name each in full",
                pattern);
}

static bool are_versions(map_id a, map_id b)
{
    return map_is_tile(a) && map_is_tile(b) && a.area == b.area && a.x == b.x && a.z == b.z &&
           map_tile_level(a) == map_tile_level(b) && a.ending != b.ending;
}

/* A tile is loaded in one version: the one that is named, or else the usual one. */
static bool choose_tile_versions(importer *im, bool *chosen, texsim_error *error)
{
    const import_map *maps = im->maps.items;
    for (size_t i = 0; i < im->maps.count; i++) {
        if (chosen[i] && !maps[i].named && map_is_alternate(maps[i].id)) {
            chosen[i] = false;
            im->alternates_skipped++;
        }
        for (size_t j = 0; maps[i].named && j < im->maps.count; j++) {
            if (!are_versions(maps[i].id, maps[j].id))
                continue;
            if (maps[j].named)
                return FAIL(error, TEXSIM_ERROR_USAGE,
                            "%s and %s are versions of one tile, never loaded together; drop one",
                            map_id_name(maps[i].id).text, map_id_name(maps[j].id).text);
            chosen[j] = false;
        }
    }
    return true;
}

bool importer_choose_maps(importer *im, texsim_error *error)
{
    if (!list_maps(im, error))
        return false;
    bool *chosen = arena_new(&im->memory, im->maps.count, sizeof *chosen, error);
    if (!chosen)
        return false;
    for (size_t i = 0; i < im->request->map_count; i++) {
        const char *wanted = im->request->maps[i];
        if (!(is_pattern(wanted) ? mark_matches : mark_named)(im, wanted, chosen, error))
            return false;
    }
    if (!choose_tile_versions(im, chosen, error))
        return false;

    size_t kept = 0;
    for (size_t i = 0; i < im->maps.count; i++)
        if (chosen[i])
            im->maps.items[kept++] = im->maps.items[i];
    im->maps.count = kept;
    return true;
}

static bool read_map(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    importer *im = context;
    import_map *map = &im->maps.items[index];
    game_reader *r = &im->readers[worker];
    game_content content;
    if (game_file_read(r, map->path, GAME_FILE_WHOLE, &content, error) &&
        msb_parse(content.bytes, &map->layout, error))
        return true;
    msb_free(&map->layout);
    if (map->named || im->maps.count == 1)
        return FAIL_FROM(error, map->path);
    return game_reader_keep_failure(r, map->path, &map->failure, error);
}

bool importer_read_maps(importer *im, texsim_error *error)
{
    if (!importer_run(im, "reading maps", im->maps.count, read_map, error))
        return false;
    for (size_t i = 0; i < im->maps.count; i++) {
        const import_map *map = &im->maps.items[i];
        if (map->failure &&
            !missing_add_damaged(&im->missing, &unreadable_map, map_id_name(map->id).text, NULL,
                                 map->failure, error))
            return false;
    }
    return true;
}
