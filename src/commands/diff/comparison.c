/* Finding the settings, the figures and the assets in which two runs differ. */
#include "commands/diff/diff.h"

#include "base/error.h"
#include "base/sort.h"
#include "report/figures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool texsim_runs_differ_in_trace(const texsim_run *a, const texsim_run *b)
{
    return a && b && a->trace_hash && b->trace_hash && strcmp(a->trace_hash, b->trace_hash) != 0;
}

static bool differ_in_game(const comparison *c)
{
    return !text_equal_folded(c->runs[0]->game, c->runs[1]->game);
}

/* Settings */

/* NULL if the run lacks it. */
static const char *setting_in(const texsim_run *run, const char *name)
{
    for (size_t i = 0; i < run->settings.count; i++)
        if (strcmp(run->settings.items[i].name, name) == 0)
            return run->settings.items[i].value;
    return NULL;
}

/* A setting that one run lacks is mostly another device's, or newer than that run. It is a
 * difference only if it is an overlay, or an option of the other run's policy. */
static const char *stand_in_setting(const comparison *c, const texsim_run *run, const char *name)
{
    if (strcmp(name, "draw_params") == 0)
        return run->records_incomplete ? "none" : NOT_RECORDED;
    uint32_t option = texsim_option_find(name);
    return differ_in_game(c) && option != TEXSIM_NONE && texsim_option_at(option)->game
               ? "does not apply"
               : NULL;
}

static bool add_setting(comparison *c, const char *name, texsim_error *error)
{
    setting_change found = {.name = name};
    for (size_t side = 0; side < 2; side++) {
        const char *value = setting_in(c->runs[side], name);
        found.values[side] = value ? value : stand_in_setting(c, c->runs[side], name);
    }
    return !found.values[0] || !found.values[1] || strcmp(found.values[0], found.values[1]) == 0 ||
           ARRAY_PUSH(&c->settings, found, error);
}

static bool compare_settings(comparison *c, texsim_error *error)
{
    const texsim_run *a = c->runs[0], *b = c->runs[1];
    for (size_t i = 0; i < b->settings.count; i++)
        if (!add_setting(c, b->settings.items[i].name, error))
            return false;
    for (size_t i = 0; i < a->settings.count; i++)
        if (!setting_in(b, a->settings.items[i].name) &&
            !add_setting(c, a->settings.items[i].name, error))
            return false;
    return true;
}

/* Figures */

static change figure_change(const comparison *c, const char *name, texsim_unit unit)
{
    change found = {.name = name, .unit = unit};
    for (size_t side = 0; side < 2; side++) {
        const texsim_figure *figure = figures_find(texsim_run_figures(c->runs[side]), name);
        found.is_absent[side] = !figure;
        found.values[side] = figure ? figure->value : NAN;
    }
    return found;
}

/* `read_bytes` alone favours a run that loads everything before the clock starts. So the initial
 * load and the sum of both follow it. */
static bool add_figure(comparison *c, const texsim_figure *figure, texsim_error *error)
{
    static const char initial_name[] = "initial_load.read_bytes";
    change found = figure_change(c, figure->name, figure->unit);
    if (strcmp(figure->name, initial_name) == 0)
        return true;
    if (strcmp(figure->name, "read_bytes") != 0)
        return ARRAY_PUSH(&c->figures, found, error);
    change initial = figure_change(c, initial_name, TEXSIM_UNIT_BYTES), sum = initial;
    sum.name = READ_IN_ALL;
    for (size_t side = 0; side < 2; side++)
        sum.values[side] += found.values[side];
    return ARRAY_PUSH(&c->figures, found, error) && ARRAY_PUSH(&c->figures, initial, error) &&
           ARRAY_PUSH(&c->figures, sum, error);
}

static bool compare_figures(comparison *c, texsim_error *error)
{
    texsim_figures a = texsim_run_figures(c->runs[0]), b = texsim_run_figures(c->runs[1]);
    for (size_t i = 0; i < b.count; i++)
        if (!add_figure(c, &b.items[i], error))
            return false;
    for (size_t i = 0; i < a.count; i++)
        if (!figures_find(b, a.items[i].name) && !add_figure(c, &a.items[i], error))
            return false;
    return true;
}

/* Assets */

/* Another policy splits an asset into its textures, named "asset/texture". A part counts towards
 * the whole that the other run has. Returns NULL if that has none. */
static const char *whole_in(const texsim_run *other, const char *part, buffer *scratch)
{
    scratch->size = 0;
    buffer_append(scratch, part, strlen(part) + 1);
    for (size_t end = scratch->failed ? 0 : strlen(part); end > 0; end--) {
        if (part[end] != '\0' && part[end] != '/')
            continue;
        scratch->data[end] = '\0';
        uint32_t index = name_map_find(&other->asset_names, (const char *)scratch->data);
        if (index != TEXSIM_NONE)
            return other->assets.items[index].name;
    }
    return NULL;
}

/* An asset that a run lacks costs it nothing. */
static bool sum_assets(const comparison *c, asset_cost cost, change_list *all, texsim_error *error)
{
    name_map places = {0};
    buffer scratch = {0};
    bool ok = true;
    for (size_t side = 2; side-- > 0;) {
        const texsim_run *run = c->runs[side];
        for (size_t i = 0; ok && i < run->assets.count; i++) {
            const run_asset *asset = &run->assets.items[i];
            const char *whole =
                differ_in_game(c) ? whole_in(c->runs[1 - side], asset->name, &scratch) : NULL;
            change fresh = {.name = whole ? whole : asset->name, .unit = cost_kinds[cost].unit};
            uint32_t place;
            ok = buffer_check(&scratch, error) &&
                 name_map_add(&places, fresh.name, (uint32_t)all->count, &place, error) &&
                 (place < all->count || ARRAY_PUSH(all, fresh, error));
            if (ok)
                all->items[place].values[side] += asset->costs[cost];
        }
    }
    name_map_free(&places);
    buffer_free(&scratch);
    return ok;
}

static int largest_first(const void *left, const void *right)
{
    const change *a = left, *b = right;
    int order = ORDER(fabs(b->values[1] - b->values[0]), fabs(a->values[1] - a->values[0]));
    return order ? order : strcmp(a->name, b->name);
}

static bool compare_assets(comparison *c, asset_cost cost, texsim_error *error)
{
    for (size_t side = 0; side < 2; side++)
        if (!c->runs[side]->has_assets || c->runs[side]->lacks_cost[cost])
            return true;
    change_list *all = &c->assets[cost];
    if (!sum_assets(c, cost, all, error))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].values[0] != all->items[i].values[1])
            all->items[kept++] = all->items[i];
    all->count = kept;
    array_sort(all->items, all->count, sizeof *all->items, largest_first);
    return true;
}

bool comparison_make(comparison *c, const texsim_run *a, const texsim_run *b, texsim_error *error)
{
    *c = (comparison){.runs = {a, b}};
    if (!a || !b)
        return FAIL(error, TEXSIM_ERROR_USAGE, "a comparison needs two runs");
    bool ok = compare_settings(c, error) && compare_figures(c, error);
    for (asset_cost cost = 0; ok && cost < COST_COUNT; cost++)
        ok = compare_assets(c, cost, error);
    return ok;
}

void comparison_free(comparison *c)
{
    free(c->settings.items);
    free(c->figures.items);
    for (asset_cost cost = 0; cost < COST_COUNT; cost++)
        free(c->assets[cost].items);
}
