/* Dividing the chosen maps into regions, and importing and surveying each. */
#include "games/elden_ring/check/steps.h"

#include "base/monitor.h"

#include <stdio.h>
#include <string.h>

/* Assumed: an open world is loaded without its dungeons, and a dungeon alone but for its far
 * scenery. Maps are in order of name, so the scenery comes last. */
static bool is_loaded_with(map_id first, map_id map)
{
    return first.area == map.area &&
           (map_area_is_world(map.area) ||
            (first.x == map.x && first.z == map.z && map_is_scenery(map)));
}

static void start_region(checked_game *game, map_id first)
{
    region *r = &game->regions[game->region_count++];
    r->name = map_id_name(first);
    r->is_world = map_area_is_world(first.area);
    if (r->is_world)
        r->name.text[strcspn(r->name.text, "_")] = '\0';
    r->modded.import = (importer){.source = &game->modded, .request = &game->request};
    r->vanilla.import = (importer){.source = &game->vanilla, .request = &game->request};
}

static bool add_to_region(region *r, import_map map, texsim_error *error)
{
    const game_source *vanilla = r->vanilla.import.source;
    if (!ARRAY_PUSH(&r->modded.import.maps, map, error))
        return false;
    for (size_t i = 0; i < vanilla->maps.count; i++) {
        if (map_id_equal(vanilla->maps.items[i].id, map.id)) {
            map.path = vanilla->maps.items[i].path;
            return ARRAY_PUSH(&r->vanilla.import.maps, map, error);
        }
    }
    return true;
}

static bool plan_regions(checked_game *game, texsim_error *error)
{
    importer *whole = &game->whole;
    *whole = (importer){.source = &game->modded, .request = &game->request};
    if (!importer_choose_maps(whole, error))
        return false;
    game->regions = arena_new(&game->memory, whole->maps.count, sizeof *game->regions, error);
    bool ok = game->regions != NULL;
    for (size_t i = 0; ok && i < whole->maps.count; i++) {
        import_map map = whole->maps.items[i];
        if (i == 0 || !is_loaded_with(whole->maps.items[i - 1].id, map.id))
            start_region(game, map.id);
        ok = add_to_region(&game->regions[game->region_count - 1], map, error);
    }
    return ok;
}

static survey *survey_of(const checked_game *game, survey_setup setup, texsim_error *error)
{
    texsim_options options = texsim_options_default();
    options.threads = game->request.threads;
    setup.options = &options;
    setup.monitor = &game->relay;
    return survey_create(&setup, error);
}

static bool are_same_places(const place_list *a, const place_list *b)
{
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->cubes, b->cubes, a->count * sizeof *a->cubes) == 0);
}

/* Only a mod that moves things makes the second survey necessary. */
static bool survey_vanilla(const checked_game *game, region *r, texsim_error *error)
{
    survey_setup setup = {.scene = r->vanilla.import.scene, .skips_bound = true};
    survey **own = &r->vanilla.survey;
    *own = survey_of(game, setup, error);
    if (!*own)
        return false;
    r->vanilla_peak_bytes = (*own)->peak_bytes;
    setup.places = &r->modded.survey->places;
    if (are_same_places(&(*own)->places, setup.places))
        return true;
    survey_free(*own);
    *own = survey_of(game, setup, error);
    return *own != NULL;
}

static bool measure_region(checked_game *game, region *r, texsim_error *error)
{
    if (!importer_build_scene(&r->modded.import, error))
        return false;
    r->modded.survey = survey_of(game, (survey_setup){.scene = r->modded.import.scene}, error);
    if (!r->modded.survey)
        return false;
    if (checked_game_mod_count(game) == 0)
        r->vanilla_peak_bytes = r->modded.survey->peak_bytes;
    return r->vanilla.import.maps.count == 0 ||
           (importer_build_scene(&r->vanilla.import, error) && survey_vanilla(game, r, error));
}

/* What the whole game needs and lacks. A file that several regions share counts once. */

static bool add_needs(importer *whole, const importer *part, texsim_error *error)
{
    for (size_t i = 0; i < part->needed.count; i++) {
        needed_file file = part->needed.items[i];
        if (name_map_find(&whole->needed_by_path, file.path) == TEXSIM_NONE &&
            !(ARRAY_PUSH(&whole->needed, file, error) &&
              name_map_add(&whole->needed_by_path, file.path, (uint32_t)whole->needed.count - 1,
                           NULL, error)))
            return false;
    }
    return true;
}

static bool count_models(texsim_incomplete *counts, const importer *part, name_map *seen,
                         texsim_error *error)
{
    for (size_t i = 0; i < part->models.count; i++)
        if (import_model_is_missing(&part->models.items[i]) &&
            !name_map_add(seen, part->models.items[i].name, 0, NULL, error))
            return false;
    counts->missing_models = seen->count;
    return true;
}

static bool count_packages(texsim_incomplete *counts, const importer *part, name_map *seen,
                           texsim_error *error)
{
    for (size_t i = 0; i < part->packages.count; i++) {
        const import_package *package = &part->packages.items[i];
        if (name_map_find(seen, package->name) != TEXSIM_NONE)
            continue;
        import_package_count(package, counts);
        if (!name_map_add(seen, package->name, 0, NULL, error))
            return false;
    }
    return true;
}

static bool sum_regions(checked_game *game, texsim_error *error)
{
    importer *whole = &game->whole;
    texsim_incomplete *counts = &whole->incomplete;
    name_map models = {0}, packages = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < game->region_count; i++) {
        const importer *part = &game->regions[i].modded.import;
        counts->stand_ins += part->incomplete.stand_ins;
        counts->missing_maps += part->incomplete.missing_maps;
        whole->is_nightreign |= part->is_nightreign;
        ok = add_needs(whole, part, error) &&
             missing_merge(&whole->missing, &part->missing, error) &&
             count_models(counts, part, &models, error) &&
             count_packages(counts, part, &packages, error);
    }
    name_map_free(&models);
    name_map_free(&packages);
    counts->missing_materials = import_count_missing_materials(&whole->missing);
    return ok;
}

bool check_measure_regions(checked_game *game, texsim_error *error)
{
    bool ok = plan_regions(game, error);
    for (size_t i = 0; ok && i < game->region_count; i++) {
        (void)snprintf(game->stage, sizeof game->stage, "%s (%u of %u), ",
                       game->regions[i].name.text, (unsigned)i + 1, (unsigned)game->region_count);
        ok = measure_region(game, &game->regions[i], error);
    }
    game->stage[0] = '\0';
    if (!ok || !sum_regions(game, error))
        return false;
    if (game->whole.is_nightreign)
        monitor_warn(&game->relay, "%s", NIGHTREIGN_NOTE);
    return importer_judge_mods(&game->whole, error);
}

uint64_t region_vanilla_bytes(const checked_game *game, const region *r, uint32_t place)
{
    if (checked_game_mod_count(game) == 0)
        return r->modded.survey->bytes[place];
    return r->vanilla.survey ? r->vanilla.survey->bytes[place] : 0;
}

void region_free(region *r)
{
    survey_free(r->modded.survey);
    survey_free(r->vanilla.survey);
    importer_free(&r->modded.import);
    importer_free(&r->vanilla.import);
}
