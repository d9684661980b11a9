/* Asking a built-in policy for the thresholds of each kind of level. */
#include "report/threshold_table.h"

#include "engine/sim.h"
#include "scene/game.h"

#include <stdlib.h>

static bool is_built_in(const rules *r)
{
    const char *name = r->policy->name ? r->policy->name : r->scene->game;
    const texsim_policy *own = game_find(name)->policy;
    return own && own->thresholds && own->thresholds == r->policy->thresholds &&
           own->scope == r->policy->scope;
}

static texsim_thresholds thresholds_of(const rules *r, uint32_t index)
{
    texsim_instance instance = {.draw_param = TEXSIM_NONE};
    texsim_use use = {.asset = index, .slots = 1, .span = 1};
    bool is_per_asset = r->policy->scope == TEXSIM_LEVEL_PER_ASSET;
    if (is_per_asset && !r->scene->assets[index].forms[TEXSIM_FULL].exists)
        return (texsim_thresholds){.switching = TEXSIM_STAYS_LOW};
    if (!is_per_asset && index < r->scene->draw_param_count)
        instance.draw_param = index;
    texsim_thresholds limits =
        r->policy->thresholds(r->policy_state, &instance, is_per_asset ? &use : NULL);
    limits.scale *= r->options->border_scale;
    return limits;
}

bool threshold_table_fill(threshold_table *table, const texsim_sim *sim, texsim_error *error)
{
    const rules *r = &sim->rules;
    *table = (threshold_table){r->policy->scope, .ignores_fov = r->policy->ignores_fov};
    if (!is_built_in(r))
        return true;
    uint32_t count = table->scope == TEXSIM_LEVEL_PER_ASSET ? r->scene->asset_count
                                                            : r->scene->draw_param_count + 1;
    table->items = array_new(count, sizeof *table->items, error);
    for (uint32_t i = 0; table->items && i < count; i++)
        table->items[i] = thresholds_of(r, i);
    return table->items != NULL;
}

void threshold_table_free(threshold_table *table)
{
    free(table->items);
}
