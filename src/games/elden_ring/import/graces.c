/* Place names: the sites of grace in the params, with their text from the install's messages. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/monitor.h"
#include "base/sort.h"
#include "base/text.h"
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/format/fmg.h"
#include "io/path.h"
#include "scene/landmarks.h"

#include <stdio.h>
#include <stdlib.h>

#define TEXT_FOLDER "msg" /* has a folder for each language */
#define ENGLISH "engus"

enum { BASE_GAME_NAMES = 19, EXPANSION_NAMES = 329 }; /* members of the binder */

/* The text. */

static int compare_ids(const void *left, const void *right)
{
    return ORDER(((const fmg_entry *)left)->id, ((const fmg_entry *)right)->id);
}

static bool read_names(game_reader *r, const char *path, void *content, texsim_error *error)
{
    fmg_entries *names = content;
    binder archive = {0};
    buffer scratch = {0};
    byte_span bytes, text;
    bool ok = game_file_read(r, path, &bytes, error) && binder_parse(bytes, &archive, error);
    for (uint32_t i = 0; ok && i < archive.member_count; i++) {
        const binder_member *member = &archive.members[i];
        if (member->id == BASE_GAME_NAMES || member->id == EXPANSION_NAMES)
            ok = binder_open_member(member, bytes, &scratch, &text, error) &&
                 fmg_parse(text, &r->kept, names, error);
    }
    array_sort(names->items, names->count, sizeof *names->items, compare_ids);
    buffer_free(&scratch);
    binder_free(&archive);
    return ok;
}

static void free_names(void *content)
{
    free(((fmg_entries *)content)->items);
}

static const cached_kind names_kind = {"reading place names", sizeof(fmg_entries), read_names,
                                       free_names};

/* Leaves `found` alone if it has a file already. The newest binder has the most names. */
static bool find_in_language(install *game, const char *language, install_file *found,
                             texsim_error *error)
{
    static const char *const stems[] = {"item_dlc02", "item_dlc01", "item"};
    for (size_t i = 0; !found->path && i < COUNT_OF(stems); i++) {
        game_path path;
        snprintf(path.text, sizeof path.text, TEXT_FOLDER "/%.64s/%s.msgbnd.dcx", language,
                 stems[i]);
        if (!game_file_find(game, path.text, found, error))
            return false;
    }
    return true;
}

static bool find_names(install *game, install_file *found, texsim_error *error)
{
    install_files languages = {0};
    bool ok = find_in_language(game, ENGLISH, found, error) &&
              install_list(game, TEXT_FOLDER, &languages, error);
    for (size_t i = 0; ok && i < languages.count; i++)
        ok = find_in_language(game, path_name(languages.items[i].relative), found, error);
    free(languages.items);
    return ok;
}

/* The graces. */

static bool add_grace(game_source *source, const param_row *row, const fmg_entries *names,
                      texsim_error *error)
{
    for (size_t i = 0; i <= GRACE_TEXT; i++)
        if (isnan(row->values[i]))
            return true;
    const double *map = &row->values[GRACE_MAP], *point = &row->values[GRACE_POINT];
    texsim_vec3 position = {point[0], point[1], point[2]};
    fmg_entry wanted = {.id = (int32_t)row->values[GRACE_TEXT]};
    size_t at =
        sorted_lower_bound(names->items, names->count, sizeof *names->items, &wanted, compare_ids);
    if (at == names->count || names->items[at].id != wanted.id)
        return true;
    grace site = {row->id,
                  {(uint8_t)map[0], (uint8_t)map[1], (uint8_t)map[2], 0},
                  {names->items[at].text, position}};
    return ARRAY_PUSH(&source->graces, site, error);
}

bool source_name_graces(game_source *source, texsim_error *error)
{
    const param_rows *rows = &source->params.tables[PARAM_GRACE];
    install_file found = {0};
    if (rows->count > 0 && !find_names(source->game, &found, error))
        return false;
    if (!found.path)
        return true;
    const cached_file *file = file_cache_request(source->cache, &names_kind, found.path, error);
    if (!file || !file_cache_read(source->cache, source->monitor, error))
        return false;
    if (file->failure)
        monitor_warn(source->monitor, "%s is skipped, so places have no names: %s", file->path,
                     file->failure->message);
    for (size_t i = 0; !file->failure && i < rows->count; i++)
        if (!add_grace(source, &rows->items[i], file->content, error))
            return false;
    return true;
}

/* A tile's later versions keep its graces. */
static bool holds(map_id map, const grace *site)
{
    return map.area == site->map.area && map.x == site->map.x && map.z == site->map.z &&
           (!map_is_tile(map) || map_tile_level(map) == 0);
}

bool importer_add_landmarks(importer *im, texsim_error *error)
{
    const game_source *source = im->source;
    texsim_landmark *landmarks =
        arena_new(&im->memory, source->graces.count, sizeof *landmarks, error);
    size_t count = 0;
    for (size_t i = 0; landmarks && i < source->graces.count; i++) {
        const grace *site = &source->graces.items[i];
        size_t m = 0;
        while (m < im->maps.count && !holds(im->maps.items[m].id, site))
            m++;
        if (m == im->maps.count)
            continue;
        texsim_vec3 position = vec3_add(site->landmark.position, im->maps.items[m].offset);
        if (vec3_length(position) <= LIMIT_METRES)
            landmarks[count++] =
                (texsim_landmark){site->landmark.name, vec3_rounded(position, MILLIONTHS)};
    }
    return landmarks && texsim_scene_set_landmarks(im->scene, landmarks, count, error);
}

/* From a name to maps. */

static bool is_loaded_at(const importer *im, map_id map, const grace *site)
{
    texsim_vec3 own, centre;
    if (!map_world_offset(site->map, &own))
        return map_id_equal(map, site->map);
    if (map.area != site->map.area || map_is_alternate(map) || !map_world_offset(map, &centre))
        return false;
    double side = map_tile_side(map);
    texsim_vec3 half = {side / 2, LIMIT_METRES, side / 2};
    texsim_box tile = {vec3_subtract(centre, half), vec3_add(centre, half)};
    return box_distance(&tile, vec3_add(own, site->landmark.position)) <
           importer_tile_range(im) * side / MAP_SMALLEST_TILE_SIDE;
}

static bool refuse_unknown(const game_source *source, const char *name, texsim_error *error)
{
    return FAIL(error, TEXSIM_ERROR_USAGE,
                "\"%s\" is not a map%s; give a name such as m10_00_00_00, or a pattern such as "
                "\"m60_*\" in quotes%s",
                name, source->graces.count > 0 ? " or a site of grace" : "",
                source->graces.count > 0
                    ? ""
                    : " (a place name needs BonfireWarpParam and the unpacked " TEXT_FOLDER
                      " folder)");
}

/* Says which graces fit as well as `fit`, if they are not all in one map. */
static bool check_one_map(const game_source *source, const char *name, name_fit fit,
                          const grace *first, texsim_error *error)
{
    text_list sites = {0};
    bool is_one = true;
    for (size_t i = 0; i < source->graces.count; i++) {
        const grace *site = &source->graces.items[i];
        if (landmark_name_fit(site->landmark.name, name) != fit)
            continue;
        is_one &= map_id_equal(site->map, first->map);
        game_path entry;
        snprintf(entry.text, sizeof entry.text, "%.200s (%s)", site->landmark.name,
                 map_id_name(site->map).text);
        text_list_add(&sites, entry.text);
    }
    return is_one || FAIL(error, TEXSIM_ERROR_USAGE,
                          "\"%s\" names places in several maps; give a whole name, or the map: %s",
                          name, sites.text);
}

bool importer_find_grace_maps(const importer *im, const char *name, bool *is_meant,
                              texsim_error *error)
{
    const game_source *source = im->source;
    const grace *site = NULL;
    name_fit best = NAME_DIFFERS;
    for (size_t i = 0; i < source->graces.count; i++) {
        name_fit fit = landmark_name_fit(source->graces.items[i].landmark.name, name);
        if (fit > best) {
            best = fit;
            site = &source->graces.items[i];
        }
    }
    if (!site)
        return refuse_unknown(source, name, error);
    if (!check_one_map(source, name, best, site, error))
        return false;
    bool has_own_map = false;
    for (size_t i = 0; i < source->maps.count; i++) {
        is_meant[i] = is_loaded_at(im, source->maps.items[i].id, site);
        has_own_map |= map_id_equal(source->maps.items[i].id, site->map);
    }
    return has_own_map ||
           FAIL(error, TEXSIM_ERROR_USAGE, "%s is in %s, and " GAME_LAYOUT_FOLDER " lacks that map",
                site->landmark.name, map_id_name(site->map).text);
}
