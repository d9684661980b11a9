/* The state of an instance near enough to matter. */
#include "engine/tracked.h"

#include "base/array.h"

tracked *tracked_create(const rules *r, uint32_t instance, texsim_error *error)
{
    const texsim_instance *row = &r->scene->instances[instance];
    bool per_asset = r->policy->scope == TEXSIM_LEVEL_PER_ASSET;
    uint32_t use_count;
    const model_use *uses = rules_uses(r, row, &use_count);
    uint32_t level_count = per_asset ? use_count : 1;
    tracked *t = array_new(
        1, sizeof *t + level_count * sizeof(tracked_level) + use_count * sizeof(tracked_use),
        error);
    if (!t)
        return NULL;

    t->box = row->box;
    t->range = rules_range(r, row);
    t->instance = instance;
    t->uses = (tracked_use *)(t->levels + level_count);
    t->use_count = use_count;
    t->level_count = level_count;
    for (uint32_t i = 0; i < level_count; i++)
        t->levels[i] = (tracked_level){rules_thresholds(r, row, per_asset ? &uses[i] : NULL),
                                       TEXSIM_LOW, TEXSIM_LOW};
    for (uint32_t i = 0; i < use_count; i++)
        t->uses[i] = (tracked_use){.owner = t,
                                   .level = &t->levels[per_asset ? i : 0],
                                   .asset = uses[i].use.asset,
                                   .slots = uses[i].use.slots};
    return t;
}

bool tracked_step_levels(tracked *t, double distance, const viewpoint *view)
{
    const texsim_factors *k = &view->factors;
    double d = distance * view->level_factor;
    bool changed = false;
    for (uint32_t i = 0; i < t->level_count; i++) {
        tracked_level *level = &t->levels[i];
        texsim_level before = level->now;
        level->now =
            level_step(k->turned_off ? TEXSIM_LOW : before, &level->thresholds, d, k->ka, k->kb);
        changed |= level->now != before;
    }
    return changed;
}
