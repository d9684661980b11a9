/* Reducing a checked game to its totals, its worst places and its costliest textures. */
#include "games/elden_ring/check/verdict.h"

#include "base/error.h"
#include "base/sort.h"
#include "scene/landmarks.h"

#include <stdlib.h>
#include <string.h>

#define CLEARLY_MORE 1.1

const char *finding_kind_name(finding_kind kind)
{
    static const char *const names[FINDING_KIND_COUNT] = {
        [FINDING_DAMAGED] = "damaged",
        [FINDING_NOT_READ_BY_GAME] = "not_read_by_game",
        [FINDING_MISSING_TEXTURE] = "missing_texture",
        [FINDING_MISSING_TWIN] = "missing_twin",
        [FINDING_BAD_SIZE] = "bad_size",
        [FINDING_STALE_TWIN] = "stale_twin",
        [FINDING_TWIN_LARGER] = "twin_larger",
        [FINDING_NO_MIPS] = "no_mips",
        [FINDING_UNCOMPRESSED] = "uncompressed",
        [FINDING_NEVER_FULL] = "never_full",
        [FINDING_OVERRIDDEN] = "overridden",
        [FINDING_UNUSED] = "unused"};
    return names[kind];
}

/* What each mod adds at a place. */

static const package_content *content_of(const import_package *package, texsim_level form)
{
    const package_content *content =
        package->entries[form] ? package->entries[form]->content : NULL;
    return content && content->form.exists ? content : NULL;
}

/* For each asset of the scene, the bytes that it takes at the place. The caller frees them. */
static uint64_t *bytes_by_asset(const survey *s, uint32_t place, texsim_error *error)
{
    share_list shares = {0};
    uint64_t *bytes = survey_assets_at(s, place, &shares, error)
                          ? array_new(s->scene->asset_count, sizeof *bytes, error)
                          : NULL;
    for (size_t i = 0; bytes && i < shares.count; i++)
        bytes[shares.items[i].asset] = shares.items[i].bytes;
    free(shares.items);
    return bytes;
}

/* The game holds both forms of a package that is in use, so a mod's form adds its own size, less
 * that of the form that the unmodded game holds there. */
static void credit_package(check_spot *spot, const import_package *package, const uint64_t *before)
{
    const texsim_scene *vanilla = spot->region->vanilla.import.scene;
    uint32_t own = before ? texsim_scene_find_asset(vanilla, package->name) : TEXSIM_NONE;
    for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++) {
        const package_content *content = content_of(package, form);
        uint32_t layer = package->files[form].layer;
        if (layer == INSTALL_BASE)
            continue;
        int64_t added = content ? (int64_t)content->form.bytes : 0;
        if (own != TEXSIM_NONE && before[own])
            added -= (int64_t)vanilla->assets[own].forms[form].bytes;
        spot->added[layer] += added;
        spot->added[INSTALL_BASE] -= added;
    }
}

static bool credit_mods(check_verdict *v, check_spot *spot, texsim_error *error)
{
    uint32_t mods = checked_game_mod_count(v->game);
    spot->added = arena_new(&v->memory, mods + 1, sizeof *spot->added, error);
    if (!spot->added)
        return false;
    /* A lone mod is the cause of every change. */
    spot->added[mods == 1] = (int64_t)spot->bytes - (int64_t)spot->vanilla_bytes;
    if (mods < 2)
        return true;

    const region *r = spot->region;
    uint64_t *now = bytes_by_asset(r->modded.survey, spot->place, error);
    uint64_t *before =
        now && r->vanilla.survey ? bytes_by_asset(r->vanilla.survey, spot->place, error) : NULL;
    bool ok = now && (before || !r->vanilla.survey);
    for (size_t i = 0; ok && i < r->modded.import.packages.count; i++) {
        const import_package *package = &r->modded.import.packages.items[i];
        if (package->in_scene != TEXSIM_NONE && now[package->in_scene])
            credit_package(spot, package, before);
    }
    free(now);
    free(before);
    return ok;
}

static uint64_t rise_at(const check_spot *spot)
{
    return spot->bytes - MIN(spot->bytes, spot->vanilla_bytes);
}

static check_spot spot_at(const check_verdict *v, const region *r, uint32_t place)
{
    const survey *s = r->modded.survey;
    texsim_vec3 position = places_position(&s->places, place);
    return (check_spot){r,
                        place,
                        position,
                        scene_landmark_near(s->scene, position),
                        s->bytes[place],
                        .vanilla_bytes = region_vanilla_bytes(v->game, r, place)};
}

/* The worst places. */

static bool repeats_a_name(const region_verdict *judged, const check_spot *spot)
{
    for (size_t i = 0; spot->grace && i < judged->spot_count; i++)
        if (judged->spots[i].grace && strcmp(judged->spots[i].grace, spot->grace) == 0)
            return true;
    return false;
}

static bool judge_region(check_verdict *v, const region *r, region_verdict *judged,
                         texsim_error *error)
{
    const survey *s = r->modded.survey;
    texsim_check *totals = &v->totals;
    judged->places_over_budget = survey_count_over(s, v->game->budget);
    v->regions_over_budget += judged->places_over_budget > 0;
    v->peak_bound_bytes = MAX(v->peak_bound_bytes, s->peak_bound_bytes);
    totals->places += s->places.count;
    totals->places_over_budget += judged->places_over_budget;
    totals->peak_bytes = MAX(totals->peak_bytes, s->peak_bytes);
    totals->vanilla_peak_bytes = MAX(totals->vanilla_peak_bytes, r->vanilla_peak_bytes);

    for (uint32_t place = 0; place < s->places.count; place++)
        if (s->bytes[place] > region_vanilla_bytes(v->game, r, place) + rise_at(&v->rise))
            v->rise = spot_at(v, r, place);

    uint32_t places[MOST_SPOTS];
    size_t count = survey_worst(s, NULL, places, MOST_SPOTS);
    for (size_t i = 0; i < count; i++) {
        check_spot spot = spot_at(v, r, places[i]);
        if (repeats_a_name(judged, &spot))
            continue;
        if (!credit_mods(v, &spot, error))
            return false;
        judged->spots[judged->spot_count++] = spot;
    }
    return true;
}

/* Among other maps, a dungeon is listed once. */
static bool is_listed(const check_verdict *v, const check_spot *spot)
{
    bool is_single = !spot->region->is_world && v->game->region_count > 1;
    for (size_t i = 0; i < v->worst_count; i++)
        if (v->worst[i] == spot || (is_single && v->worst[i]->region == spot->region))
            return true;
    return false;
}

static const check_spot *next_worst(const check_verdict *v)
{
    const check_spot *best = NULL;
    for (const region_verdict *r = v->regions; r < v->regions + v->game->region_count; r++)
        for (const check_spot *spot = r->spots; spot < r->spots + r->spot_count; spot++)
            if ((!best || spot->bytes > best->bytes) && !is_listed(v, spot))
                best = spot;
    return best && (best->bytes > 0 || v->worst_count == 0) ? best : NULL;
}

/* The costliest textures. */

static bool list_textures(check_verdict *v, const import_package *package, texsim_error *error)
{
    const package_content *twin = content_of(package, TEXSIM_LOW);
    texsim_level form = content_of(package, TEXSIM_FULL) ? TEXSIM_FULL : TEXSIM_LOW;
    const package_content *listed = content_of(package, form);
    const mod_package *modded = checked_game_package(v->game, package->name);
    for (uint32_t i = 0; listed && i < listed->texture_count; i++) {
        const package_texture *texture = &listed->textures[i];
        const package_texture *low =
            form == TEXSIM_FULL ? package_find_texture(twin, texture->name) : NULL;
        costly_texture row = {.texture = texture,
                              .layer = package->files[form].layer,
                              .bytes = texture->bytes + (low ? low->bytes : 0)};
        if (modded && row.layer != INSTALL_BASE)
            row.own = package_find_texture(modded->own[form].content, texture->name);
        if (!ARRAY_PUSH(&v->textures, row, error))
            return false;
    }
    return true;
}

static int compare_textures(const void *left, const void *right)
{
    const costly_texture *a = left, *b = right;
    return a->bytes != b->bytes ? ORDER(b->bytes, a->bytes)
                                : strcmp(a->texture->name, b->texture->name);
}

static bool rank_textures(check_verdict *v, const check_spot *spot, texsim_error *error)
{
    const region_version *version = &spot->region->modded;
    uint64_t *bytes = bytes_by_asset(version->survey, spot->place, error);
    bool ok = bytes != NULL;
    for (size_t i = 0; ok && i < version->import.packages.count; i++) {
        const import_package *package = &version->import.packages.items[i];
        if (package->in_scene != TEXSIM_NONE && bytes[package->in_scene])
            ok = list_textures(v, package, error);
    }
    free(bytes);
    array_sort(v->textures.items, v->textures.count, sizeof(costly_texture), compare_textures);
    return ok;
}

static check_outcome outcome_of(const check_verdict *v)
{
    if (v->game->budget == TEXSIM_NO_BUDGET)
        return OUTCOME_NO_BUDGET;
    if (v->totals.places_over_budget)
        return OUTCOME_OVER;
    return v->is_at_least || v->totals.places == 0 ? OUTCOME_UNKNOWN : OUTCOME_FITS;
}

static bool judge(check_verdict *v, texsim_error *error)
{
    const checked_game *game = v->game;
    v->regions = arena_new(&v->memory, game->region_count, sizeof *v->regions, error);
    if (!v->regions)
        return false;
    for (size_t i = 0; i < game->region_count; i++)
        if (!judge_region(v, &game->regions[i], &v->regions[i], error))
            return false;
    for (const check_spot *spot; v->worst_count < MOST_SPOTS && (spot = next_worst(v)) != NULL;)
        v->worst[v->worst_count++] = spot;
    v->rise_is_elsewhere = v->rise.region != NULL;
    for (size_t i = 0; i < v->worst_count; i++)
        v->rise_is_elsewhere &=
            (double)rise_at(&v->rise) > CLEARLY_MORE * (double)rise_at(v->worst[i]);

    for (size_t i = 0; i < game->findings.count; i++)
        v->totals.errors += finding_is_error(&game->findings.items[i]);
    v->totals.warnings = game->findings.count - v->totals.errors;
    v->totals.budget = game->budget == TEXSIM_NO_BUDGET ? 0 : game->budget;
    v->totals.incomplete = game->whole.incomplete;
    v->is_at_least = texsim_incomplete_lowers_memory(&v->totals.incomplete);
    v->outcome = outcome_of(v);
    return (!v->rise.region || credit_mods(v, &v->rise, error)) &&
           (v->worst_count == 0 || rank_textures(v, v->worst[0], error));
}

texsim_check *texsim_check_create(const texsim_check_setup *setup, texsim_error *error)
{
    check_verdict *v = array_new(1, sizeof *v, error);
    if (!v)
        return NULL;
    v->game = checked_game_create(setup, error);
    if (v->game && judge(v, error))
        return &v->totals;
    texsim_check_free(&v->totals);
    return NULL;
}

void texsim_check_free(texsim_check *result)
{
    if (!result)
        return;
    check_verdict *v = OWNER_OF(result, check_verdict, totals);
    checked_game_free(v->game);
    free(v->textures.items);
    arena_free(&v->memory);
    free(v);
}

const check_verdict *check_verdict_of(const texsim_check *result, texsim_error *error)
{
    if (result)
        return (const check_verdict *)result;
    (void)FAIL(error, TEXSIM_ERROR_USAGE, "no check was given");
    return NULL;
}

bool texsim_check_finding(const texsim_check *result, size_t index, texsim_finding *out,
                          texsim_error *error)
{
    const check_verdict *v = check_verdict_of(result, error);
    if (!v)
        return false;
    if (!out || index >= v->game->findings.count)
        return FAIL(error, TEXSIM_ERROR_USAGE, "give a finding to fill, and an index below %zu",
                    v->game->findings.count);
    const finding *found = &v->game->findings.items[index];
    *out = (texsim_finding){.is_error = finding_is_error(found),
                            .kind = finding_kind_name(found->kind),
                            .mod = install_layer_path(v->game->modded.game, found->file.layer),
                            .file = found->file.path,
                            .detail = found->detail,
                            .fix = found->fix};
    return true;
}
