/* Surveying a scene, perhaps against another, and picking what to say of it. */
#include "commands/survey/verdict.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/monitor.h"
#include "base/sort.h"
#include "base/text.h"
#include "engine/sim.h"
#include "scene/repackage.h"

#include <stdlib.h>

/* The assets of a spot */

/* Why a place is singled out, which is also what ranks its assets. */
typedef enum spot_kind { SPOT_WORST, SPOT_RISE, SPOT_FALL } spot_kind;

static int64_t weight_of(const asset_row *row, spot_kind kind)
{
    int64_t rise = (int64_t)row->bytes - (int64_t)row->other_bytes;
    return kind == SPOT_WORST ? (int64_t)row->bytes : kind == SPOT_RISE ? rise : -rise;
}

static int compare_names(const void *a, const void *b)
{
    return text_compare_folded(((const asset_row *)a)->name, ((const asset_row *)b)->name);
}

static int compare_weights(const void *left, const void *right)
{
    const asset_row *a = left, *b = right;
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : compare_names(a, b);
}

static bool add_assets(spot *at, const survey *s, bool is_other, texsim_error *error)
{
    share_list shares = {0};
    bool ok = survey_assets_at(s, at->place, &shares, error);
    for (size_t i = 0; ok && i < shares.count; i++) {
        uint32_t asset = shares.items[i].asset;
        asset_row row = {s->scene->assets[asset].name,
                         .mod = texsim_scene_asset_mod(s->scene, asset)};
        *(is_other ? &row.other_bytes : &row.bytes) = shares.items[i].bytes;
        ok = ARRAY_PUSH(&at->assets, row, error);
    }
    free(shares.items);
    return ok;
}

/* An asset that both scenes have at the place becomes one row, with the first scene's mod. */
static void merge_assets(spot *at, spot_kind kind)
{
    asset_row *rows = at->assets.items;
    size_t count = at->assets.count, kept = 0;
    array_sort(rows, count, sizeof *rows, compare_names);
    for (size_t i = 0; i < count; i++) {
        asset_row row = rows[i];
        if (i + 1 < count && compare_names(&row, &rows[i + 1]) == 0) {
            asset_row twin = rows[++i];
            uint64_t other_bytes = row.other_bytes + twin.other_bytes;
            row = row.bytes ? row : twin;
            row.other_bytes = other_bytes;
        }
        row.weight = weight_of(&row, kind);
        if (row.weight != 0)
            rows[kept++] = row;
    }
    at->assets.count = kept;
    array_sort(rows, kept, sizeof *rows, compare_weights);
}

static bool add_spots(verdict *v, spot_kind kind, texsim_error *error)
{
    spot_list *spots = kind == SPOT_WORST ? &v->worst : &v->differences;
    const survey *s = kind == SPOT_FALL ? v->other : v->own;
    const survey *base = kind == SPOT_WORST ? NULL : kind == SPOT_RISE ? v->other : v->own;
    uint32_t places[COUNT_OF(spots->items)];
    size_t count =
        survey_worst(s, base, places, base ? MOST_DIFFERENCES_EACH_WAY : MOST_WORST_PLACES);
    for (size_t i = 0; i < count; i++) {
        spot *added = &spots->items[spots->count++];
        added->place = places[i];
        if (!add_assets(added, v->own, false, error) ||
            (v->other && !add_assets(added, v->other, true, error)))
            return false;
        merge_assets(added, kind);
    }
    return true;
}

/* Counting */

static coverage coverage_of(const survey *s)
{
    coverage c = {0};
    for (uint32_t asset = 0; asset < s->scene->asset_count; asset++) {
        if (scene_chain_place(s->scene, asset) > 1)
            continue;
        bool is_met = s->is_needed[needs_form(asset, TEXSIM_LOW)];
        bool is_mod = texsim_scene_asset_mod(s->scene, asset) != NULL;
        c.assets++;
        c.assets_met += is_met;
        c.mod_assets += is_mod;
        c.mod_assets_met += is_mod && is_met;
    }
    return c;
}

static texsim_survey totals_of(const verdict *v)
{
    const survey *s = v->own;
    texsim_survey result = {.place_count = s->places.count,
                            .peak_place = v->worst.items[0].place,
                            .peak_bytes = s->peak_bytes,
                            .peak_bound_bytes = s->peak_bound_bytes,
                            .places_over_budget = survey_count_over(s, v->budget),
                            .incomplete = s->scene->incomplete};
    for (uint32_t place = 0; place < s->places.count; place++)
        result.bounds_over_budget += s->bound_bytes[place] > v->budget;
    return result;
}

static void count_differences(verdict *v)
{
    const place_list *places = &v->own->places;
    for (uint32_t place = 0; place < places->count; place++) {
        v->higher += v->own->bytes[place] > v->other->bytes[place];
        v->lower += v->own->bytes[place] < v->other->bytes[place];
    }
    const texsim_scene *other = v->other->scene;
    for (uint32_t i = 0; i < other->instance_count; i++)
        v->instances_outside +=
            places_locate(places, box_centre(&other->instances[i].box)) == TEXSIM_NONE;
}

static bool survey_other(verdict *v, survey_setup setup, const texsim_scene *against,
                         texsim_error *error)
{
    setup.scene = against;
    setup.places = &v->own->places;
    setup.skips_bound = true;
    v->other = survey_create(&setup, error);
    if (!v->other)
        return false;
    count_differences(v);
    if (v->instances_outside == against->instance_count)
        monitor_warn(setup.monitor, "the two scenes have no place in common; check that they are "
                                    "of the same maps, in the same coordinates");
    return add_spots(v, SPOT_RISE, error) && add_spots(v, SPOT_FALL, error);
}

static bool judge(verdict *v, const texsim_survey_setup *given, texsim_error *error)
{
    if (!given || !given->scene)
        return FAIL(error, TEXSIM_ERROR_USAGE, "a survey needs a setup with a scene");
    /* No places at all would pass any budget. */
    if (given->scene->instance_count == 0)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, given->scene->directory, 0,
                       "the scene has no instances, so it has no places to survey");
    survey_setup setup = {given->scene, given->options, given->cell, .monitor = given->monitor};
    v->budget = given->options ? given->options->budget : TEXSIM_NO_BUDGET;
    v->own = survey_create(&setup, error);
    if (!v->own || (given->against && !survey_other(v, setup, given->against, error)) ||
        !add_spots(v, SPOT_WORST, error))
        return false;
    sim_warn_of_other_games(&v->own->basis->options, v->own->basis->game, given->monitor);
    v->covered = coverage_of(v->own);
    v->totals = totals_of(v);
    return true;
}

texsim_survey *texsim_survey_create(const texsim_survey_setup *setup, texsim_error *error)
{
    verdict *v = array_new(1, sizeof *v, error);
    if (!v)
        return NULL;
    if (judge(v, setup, error))
        return &v->totals;
    texsim_survey_free(&v->totals);
    return NULL;
}

static void free_spots(spot_list *spots)
{
    for (size_t i = 0; i < spots->count; i++)
        free(spots->items[i].assets.items);
}

void texsim_survey_free(texsim_survey *result)
{
    if (!result)
        return;
    verdict *v = OWNER_OF(result, verdict, totals);
    free_spots(&v->worst);
    free_spots(&v->differences);
    survey_free(v->own);
    survey_free(v->other);
    free(v);
}

const verdict *verdict_of(const texsim_survey *result, texsim_error *error)
{
    if (result)
        return OWNER_OF(result, const verdict, totals);
    texsim_fail(error, TEXSIM_ERROR_USAGE, "give a survey that texsim_survey_create made");
    return NULL;
}

texsim_place verdict_place(const verdict *v, uint32_t place)
{
    return (texsim_place){places_position(&v->own->places, place), v->own->bytes[place],
                          v->own->bound_bytes[place],
                          .other_bytes = v->other ? v->other->bytes[place] : 0};
}

bool texsim_survey_place(const texsim_survey *result, uint32_t index, texsim_place *place,
                         texsim_error *error)
{
    const verdict *v = verdict_of(result, error);
    if (!v)
        return false;
    if (!place || index >= v->totals.place_count)
        return FAIL(error, TEXSIM_ERROR_USAGE, "give a place to fill in, and an index below %u",
                    v->totals.place_count);
    *place = verdict_place(v, index);
    return true;
}

bool verdict_depends_on(const texsim_assumption *rule)
{
    return texsim_choice_find("linger|device|start|readiness|sharpness", rule->name) == TEXSIM_NONE;
}
