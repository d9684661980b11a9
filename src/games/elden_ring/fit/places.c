/* The places of all the regions as one list, and which packages each holds in memory. */
#include "games/elden_ring/fit/fitting.h"

#include "games/elden_ring/check/verdict.h"
#include "scene/landmarks.h"

#include <assert.h>
#include <string.h>

static bool add_places(fitting *fit, fit_package *package, const run_list *runs, uint32_t first,
                       texsim_error *error)
{
    for (size_t i = 0; i < runs->count; i++) {
        place_run run = {first + runs->items[i].first, first + runs->items[i].end};
        if (!ARRAY_PUSH(&package->places, run, error))
            return false;
        for (uint32_t place = run.first; place < run.end; place++)
            if (package->worst_place == TEXSIM_NONE ||
                fit->bytes_before[place] > fit->bytes_before[package->worst_place])
                package->worst_place = place;
    }
    return true;
}

/* The game holds both forms of a package or neither, so the low form's places are the package's. */
static bool add_region(fitting *fit, const survey *s, uint32_t first, texsim_error *error)
{
    if (s->places.count == 0)
        return true;
    memcpy(&fit->bytes_before[first], s->bytes, s->places.count * sizeof *s->bytes);
    run_list *runs = survey_places_by_form(s, error);
    bool ok = runs != NULL;
    for (uint32_t asset = 0; ok && asset < s->scene->asset_count; asset++) {
        const mod_package *source = checked_game_package(fit->game, s->scene->assets[asset].name);
        if (!source)
            continue;
        fit_package *package = &fit->packages[source - fit->game->packages.items];
        package->bytes_before = s->needs.form_bytes[needs_form(asset, TEXSIM_FULL)] +
                                s->needs.form_bytes[needs_form(asset, TEXSIM_LOW)];
        ok = add_places(fit, package, &runs[needs_form(asset, TEXSIM_LOW)], first, error);
    }
    survey_places_by_form_free(s, runs);
    return ok;
}

bool fit_list_places(fitting *fit, texsim_error *error)
{
    const checked_game *game = fit->game;
    fit->first_place = arena_new(&fit->memory, game->region_count, sizeof(uint32_t), error);
    for (size_t i = 0; fit->first_place && i < game->region_count; i++) {
        fit->first_place[i] = fit->place_count;
        fit->place_count += game->regions[i].modded.survey->places.count;
    }
    fit->bytes_before = arena_new(&fit->memory, fit->place_count, sizeof(uint64_t), error);
    fit->bytes = arena_new(&fit->memory, (size_t)fit->place_count + 1, sizeof(uint64_t), error);
    bool ok = fit->first_place && fit->bytes_before && fit->bytes;
    for (size_t i = 0; ok && i < game->region_count; i++)
        ok = add_region(fit, game->regions[i].modded.survey, fit->first_place[i], error);
    return ok;
}

/* Marks each change where its run starts and ends, and then adds up along the list. The changes
 * wrap round when they are negative, and the sums come out right. */
void fit_sum_places(fitting *fit)
{
    memset(fit->bytes, 0, ((size_t)fit->place_count + 1) * sizeof *fit->bytes);
    for (size_t p = 0; p < fit->package_count; p++) {
        const fit_package *package = &fit->packages[p];
        if (!package->forms[TEXSIM_FULL].is_written && !package->forms[TEXSIM_LOW].is_written)
            continue;
        uint64_t change = fit_package_bytes(package) - package->bytes_before;
        for (size_t i = 0; i < package->places.count; i++) {
            fit->bytes[package->places.items[i].first] += change;
            fit->bytes[package->places.items[i].end] -= change;
        }
    }
    uint64_t change = 0;
    for (uint32_t place = 0; place < fit->place_count; place++) {
        change += fit->bytes[place];
        fit->bytes[place] = fit->bytes_before[place] + change;
    }
}

void fit_write_place(buffer *out, const fitting *fit, uint32_t place)
{
    assert(place < fit->place_count);
    size_t index = fit->game->region_count - 1;
    while (fit->first_place[index] > place)
        index--;
    check_spot spot = {.region = &fit->game->regions[index],
                       .place = place - fit->first_place[index]};
    const survey *s = spot.region->modded.survey;
    spot.position = places_position(&s->places, spot.place);
    spot.grace = scene_landmark_near(s->scene, spot.position);
    check_write_place(out, &spot);
}
