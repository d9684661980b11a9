/* Surveying one scene, and asking the result for its worst places and heaviest assets. */
#include "commands/survey/survey.h"

#include "base/geometry.h"
#include "base/sort.h"
#include "commands/survey/descent.h"
#include "scene/repackage.h"

#include <assert.h>
#include <stdlib.h>

/* The worst places are at least this far apart: in cells, and as a share of the map's side. */
#define APART_CELLS 4
#define APART_SHARE 0.08

/* The caller's rules, in a replay whose first frame has all that it needs and reads no file. */
static texsim_options options_of_arrival(const texsim_options *given)
{
    texsim_options defaults = texsim_options_default(), options = given ? *given : defaults;
    options.start = TEXSIM_START_WARM;
    options.budget = TEXSIM_NO_BUDGET;
    options.from = defaults.from;
    options.to = defaults.to;
    options.clock = TEXSIM_CLOCK_MODEL;
    options.decode = TEXSIM_DECODE_NONE;
    options.selection = TEXSIM_SELECTION_EVENT;
    return options;
}

static bool take_scene(survey *s, const texsim_scene *scene, const texsim_options *options,
                       texsim_error *error)
{
    s->scene = scene;
    if (scene_needs_repackaging(scene, options))
        s->scene = s->repackaged = texsim_scene_repackage(scene, options, error);
    return s->scene != NULL;
}

static bool take_places(survey *s, const survey_setup *setup, texsim_error *error)
{
    if (setup->places)
        return places_copy(&s->places, setup->places, error);
    return places_find(&s->places, setup->scene,
                       setup->cell != 0 ? setup->cell : SURVEY_DEFAULT_CELL, error);
}

static uint64_t highest(const uint64_t *bytes, uint32_t count)
{
    uint64_t most = 0;
    for (uint32_t i = 0; i < count; i++)
        most = MAX(most, bytes[i]);
    return most;
}

static bool sum_bounds(survey *s, const texsim_sim *sim, uint32_t threads,
                       const texsim_monitor *monitor, texsim_error *error)
{
    need_table needs = {0};
    s->bound_bytes = array_new(s->places.count, sizeof *s->bound_bytes, error);
    bool ok = s->bound_bytes && needs_gather(&needs, sim, NEEDS_AT_MOST, error) &&
              descent_sum(&needs, &s->places, threads, monitor, s->bound_bytes, NULL, error);
    if (ok)
        s->peak_bound_bytes = highest(s->bound_bytes, s->places.count);
    s->longest_reach = needs.longest_reach;
    needs_free(&needs);
    return ok;
}

static bool sum_bytes(survey *s, const texsim_sim *sim, uint32_t threads,
                      const texsim_monitor *monitor, texsim_error *error)
{
    if (!needs_gather(&s->needs, sim, NEEDS_ON_ARRIVAL, error))
        return false;
    s->bytes = array_new(s->places.count, sizeof *s->bytes, error);
    s->is_needed = array_new(s->needs.form_count, sizeof *s->is_needed, error);
    if (!s->bytes || !s->is_needed ||
        !descent_sum(&s->needs, &s->places, threads, monitor, s->bytes, s->is_needed, error))
        return false;
    s->peak_bytes = highest(s->bytes, s->places.count);
    return true;
}

/* One frame gives the policy's factors, which are the same wherever the camera is. */
static bool measure(survey *s, const survey_setup *setup, const texsim_options *options,
                    texsim_error *error)
{
    texsim_frame frame = {.camera.fov_y = TEXSIM_REFERENCE_FOV};
    texsim_sim *sim = texsim_sim_create(&(texsim_setup){s->scene, .options = options}, error);
    if (sim && texsim_sim_step(sim, &frame, error) &&
        (setup->skips_bound || sum_bounds(s, sim, options->threads, setup->monitor, error)) &&
        sum_bytes(s, sim, options->threads, setup->monitor, error))
        s->basis = texsim_sim_finish(sim, error);
    texsim_sim_free(sim);
    return s->basis != NULL;
}

survey *survey_create(const survey_setup *setup, texsim_error *error)
{
    texsim_options options = options_of_arrival(setup->options);
    survey *s = array_new(1, sizeof *s, error);
    if (s && texsim_options_check(&options, error) && take_places(s, setup, error) &&
        take_scene(s, setup->scene, &options, error) && measure(s, setup, &options, error))
        return s;
    survey_free(s);
    return NULL;
}

void survey_free(survey *s)
{
    if (!s)
        return;
    places_free(&s->places);
    free(s->bytes);
    free(s->bound_bytes);
    free(s->is_needed);
    needs_free(&s->needs);
    texsim_summary_free(s->basis);
    texsim_scene_free(s->repackaged);
    free(s);
}

uint32_t survey_count_over(const survey *s, uint64_t budget)
{
    uint32_t count = 0;
    for (uint32_t place = 0; place < s->places.count; place++)
        count += s->bytes[place] > budget;
    return count;
}

/* The worst places */

/* Height is left out, since places above each other are one spot on the map. */
static bool is_apart(const survey *s, uint32_t place, const uint32_t *others, size_t count,
                     double metres)
{
    texsim_vec3 here = places_position(&s->places, place);
    for (size_t i = 0; i < count; i++) {
        texsim_vec3 there = places_position(&s->places, others[i]);
        there.y = here.y;
        if (texsim_distance(here, there) < metres)
            return false;
    }
    return true;
}

size_t survey_worst(const survey *s, const survey *base, uint32_t *places, size_t most)
{
    assert(!base || base->places.count == s->places.count);
    if (s->places.count == 0)
        return 0;
    texsim_box map = places_bounds(&s->places);
    double side = MAX(map.max.x - map.min.x, map.max.z - map.min.z);
    double apart = MAX(APART_CELLS * s->places.cell, APART_SHARE * side);
    for (size_t count = 0; count < most; count++) {
        uint64_t best = 0;
        for (uint32_t place = 0; place < s->places.count; place++) {
            uint64_t floor = base ? base->bytes[place] : 0;
            if (s->bytes[place] > floor + best && is_apart(s, place, places, count, apart)) {
                best = s->bytes[place] - floor;
                places[count] = place;
            }
        }
        if (best > 0)
            continue;
        if (count > 0 || base)
            return count;
        places[0] = 0; /* nothing takes memory, so any place is the peak */
        return 1;
    }
    return most;
}

/* The assets at one place */

typedef struct share_sums {
    const survey *survey;
    asset_share *by_asset;
} share_sums;

static bool add_to_share(void *context, uint32_t form, place_run places, texsim_error *error)
{
    (void)places, (void)error;
    const share_sums *sums = context;
    uint32_t asset = form / 2, link = scene_chain_place(sums->survey->scene, asset);
    asset_share *share = &sums->by_asset[link ? asset - (link - 1) : asset];
    share->bytes += sums->survey->needs.form_bytes[form];
    share->form_bytes[form % 2] += sums->survey->needs.form_bytes[form];
    return true;
}

static int compare_shares(const void *left, const void *right)
{
    const asset_share *a = left, *b = right;
    return a->bytes != b->bytes ? ORDER(b->bytes, a->bytes) : ORDER(a->asset, b->asset);
}

bool survey_assets_at(const survey *s, uint32_t place, share_list *shares, texsim_error *error)
{
    assert(place < s->places.count);
    uint32_t asset_count = s->scene->asset_count;
    shares->count = 0;
    if (!ARRAY_RESERVE(shares, asset_count, error))
        return false;
    for (uint32_t asset = 0; asset < asset_count; asset++)
        shares->items[asset] = (asset_share){.asset = asset};
    if (!descent_visit(&s->needs, &s->places, (place_run){place, place + 1}, add_to_share,
                       &(share_sums){s, shares->items}, error))
        return false;
    for (uint32_t asset = 0; asset < asset_count; asset++)
        if (shares->items[asset].bytes > 0)
            shares->items[shares->count++] = shares->items[asset];
    array_sort(shares->items, shares->count, sizeof *shares->items, compare_shares);
    return true;
}

/* The places of each form */

static bool add_run(void *context, uint32_t form, place_run places, texsim_error *error)
{
    run_list *runs = (run_list *)context + form;
    if (runs->count == 0 || runs->items[runs->count - 1].end != places.first)
        return ARRAY_PUSH(runs, places, error);
    runs->items[runs->count - 1].end = places.end;
    return true;
}

run_list *survey_places_by_form(const survey *s, texsim_error *error)
{
    run_list *lists = array_new(s->needs.form_count, sizeof *lists, error);
    if (lists && descent_visit(&s->needs, &s->places, (place_run){0, s->places.count}, add_run,
                               lists, error))
        return lists;
    survey_places_by_form_free(s, lists);
    return NULL;
}

void survey_places_by_form_free(const survey *s, run_list *lists)
{
    for (uint32_t form = 0; lists && form < s->needs.form_count; form++)
        free(lists[form].items);
    free(lists);
}
