/* A fit from start to end. */
#include "games/elden_ring/fit/fitting.h"

#include "base/error.h"
#include "games/elden_ring/check/verdict.h"

#include <stdlib.h>

static bool check_setup(const texsim_fit_setup *setup, texsim_error *error)
{
    const texsim_check_setup *check = setup ? setup->check : NULL;
    if (!check || !check->install)
        return FAIL(error, TEXSIM_ERROR_USAGE, "a fit needs an install");
    if (check->mod_count == 0)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "fit changes only the textures of mods, and there is no mod; give --mod, or a "
                    "--profile that loads one");
    for (size_t i = 0; i < check->mod_count; i++)
        if (!check->mods || !check->mods[i])
            return FAIL(error, TEXSIM_ERROR_USAGE, "the list of mods, or an item in it, is NULL");
    if (setup->directory && !*setup->directory)
        return FAIL(error, TEXSIM_ERROR_USAGE, "the name of the new mod's folder is empty");
    if (!setup->directory)
        return setup->dry_run ||
               FAIL(error, TEXSIM_ERROR_USAGE, "fit needs --out NEW_MOD, or --dry-run");
    return fit_check_folder(setup, error);
}

static bool keep_text(fitting *fit, const char *text, const char **kept, texsim_error *error)
{
    return !text || (*kept = arena_text(&fit->memory, text, error)) != NULL;
}

static bool take_setup(fitting *fit, const texsim_fit_setup *setup, texsim_error *error)
{
    fit->screen_height =
        setup->screen_height ? setup->screen_height : texsim_options_default().screen_height;
    fit->below_unmodded = setup->below_unmodded;
    fit->dry_run = setup->dry_run;
    return keep_text(fit, setup->directory, &fit->directory, error) &&
           keep_text(fit, setup->command, &fit->command, error) &&
           (fit->game = checked_game_create(setup->check, error)) != NULL;
}

static bool plan(fitting *fit, texsim_error *error)
{
    if (!fit_list_packages(fit, error) || !fit_list_places(fit, error))
        return false;
    if (fit->game->budget == TEXSIM_NO_BUDGET)
        return true;
    fit_measure_exposure(fit);
    return fit_choose_drops(fit, error);
}

/* A new twin mends whatever was wrong with the old one. */
static bool is_mended(const fitting *fit, const finding *found)
{
    if (!found->package)
        return false;
    const fit_package *package = &fit->packages[found->package - fit->game->packages.items];
    return found->kind == FINDING_MISSING_TWIN ||
           (package->fault != TWIN_SOUND &&
            found->file.path == found->package->taken[TEXSIM_LOW].file.path);
}

/* From the sizes of the packages as they were really made. */
static void add_up(fitting *fit)
{
    const checked_game *game = fit->game;
    texsim_fit *totals = &fit->totals;
    fit_sum_places(fit);
    totals->budget = game->budget == TEXSIM_NO_BUDGET ? 0 : game->budget;
    totals->places = fit->place_count;
    totals->incomplete = game->whole.incomplete;
    for (uint32_t place = 0; place < fit->place_count; place++) {
        if (fit->bytes[place] > totals->peak_bytes)
            fit->worst_place = place;
        totals->peak_bytes = MAX(totals->peak_bytes, fit->bytes[place]);
        totals->peak_bytes_before = MAX(totals->peak_bytes_before, fit->bytes_before[place]);
        totals->places_over_budget += fit->bytes[place] > game->budget;
        totals->places_over_budget_before += fit->bytes_before[place] > game->budget;
    }
    for (size_t i = 0; i < game->region_count; i++)
        totals->vanilla_peak_bytes =
            MAX(totals->vanilla_peak_bytes, game->regions[i].vanilla_peak_bytes);
    for (size_t i = 0; i < game->findings.count; i++)
        totals->errors_left +=
            finding_is_error(&game->findings.items[i]) && !is_mended(fit, &game->findings.items[i]);
}

static bool carry_out(fitting *fit, texsim_error *error)
{
    output_set *set = fit->directory ? output_set_create(fit->directory, error) : NULL;
    bool ok = (set || !fit->directory) && fit_put_packages(fit, fit->dry_run ? NULL : set, error) &&
              fit_list_changes(fit, error);
    if (ok)
        add_up(fit);
    if (ok && set)
        ok = fit_put_list(fit, set, error) && fit_put_record(fit, set, error) &&
             output_set_commit(set, error);
    output_set_free(set);
    return ok;
}

texsim_fit *texsim_fit_create(const texsim_fit_setup *setup, texsim_error *error)
{
    fitting *fit = check_setup(setup, error) ? array_new(1, sizeof *fit, error) : NULL;
    if (!fit)
        return NULL;
    if (take_setup(fit, setup, error) && plan(fit, error) && carry_out(fit, error))
        return &fit->totals;
    texsim_fit_free(&fit->totals);
    return NULL;
}

void texsim_fit_free(texsim_fit *result)
{
    fitting *fit = (fitting *)result;
    if (!fit)
        return;
    for (size_t i = 0; i < fit->package_count; i++)
        free(fit->packages[i].places.items);
    free(fit->changes.items);
    checked_game_free(fit->game);
    arena_free(&fit->memory);
    free(fit);
}
