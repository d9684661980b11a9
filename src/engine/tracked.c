/* The instances that are near enough to matter. */
#include "engine/tracked.h"

#include "base/sort.h"

#include <assert.h>
#include <stdlib.h>

/* Inactive, with every level low. */
static tracked *tracked_create(rules *r, uint32_t instance, texsim_error *error)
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
    t->sample_place = TEXSIM_NONE;
    t->model = row->model;
    t->draw_param = row->draw_param;
    t->uses = (tracked_use *)(t->levels + level_count);
    t->use_count = use_count;
    t->level_count = level_count;
    for (uint32_t i = 0; i < level_count; i++) {
        texsim_thresholds limits = rules_thresholds(r, row, per_asset ? &uses[i] : NULL);
        rules_check_thresholds(r, row, limits);
        t->levels[i] = (tracked_level){limits, TEXSIM_LOW, TEXSIM_LOW};
    }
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

bool tracked_set_create(tracked_set *r, rules *scene_rules, texsim_error *error)
{
    *r = (tracked_set){.rules = scene_rules};
    r->by_instance = array_new(scene_rules->scene->instance_count, sizeof *r->by_instance, error);
    return r->by_instance != NULL;
}

void tracked_set_free(tracked_set *r)
{
    for (size_t i = 0; i < r->all.count; i++)
        free(r->all.items[i]);
    free(r->all.items);
    free(r->changed.items);
    free(r->sort_keys.items);
    free(r->by_instance);
}

tracked *tracked_set_add(tracked_set *r, uint32_t instance, texsim_error *error)
{
    assert(!r->by_instance[instance]);
    /* With room for every one of them to change, marking a change cannot fail. */
    size_t count = r->all.count + 1;
    if (!ARRAY_RESERVE(&r->all, count, error) || !ARRAY_RESERVE(&r->changed, count, error) ||
        !ARRAY_RESERVE(&r->sort_keys, 2 * count, error))
        return NULL;
    tracked *t = tracked_create(r->rules, instance, error);
    if (!t)
        return NULL;
    t->place = (uint32_t)r->all.count;
    r->all.items[r->all.count++] = r->by_instance[instance] = t;
    return t;
}

void tracked_set_remove(tracked_set *r, tracked *t)
{
    assert(!t->active && !t->changed && !t->range_alarm.slot && !t->level_alarm.slot);
    tracked *last = r->all.items[--r->all.count];
    last->place = t->place;
    r->all.items[t->place] = last;
    r->by_instance[t->instance] = NULL;
    free(t);
}

void tracked_set_sort_changes(tracked_set *r)
{
    size_t count = r->changed.count;
    uint64_t *keys = r->sort_keys.items;
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint64_t)r->changed.items[i]->instance << 32 | r->changed.items[i]->place;
    const uint64_t *sorted = count ? sort_by_high_bits(keys, keys + count, count, 32) : keys;
    for (size_t i = 0; i < count; i++)
        r->changed.items[i] = r->all.items[(uint32_t)sorted[i]];
}

tracked *tracked_set_change_at(const tracked_set *r, size_t index)
{
    /* The instance is prefetched first, and a few steps later the uses that it points to. */
    enum { PREFETCH_AHEAD = 4 };
    if (index + 2 * PREFETCH_AHEAD < r->changed.count) {
        cpu_prefetch(&r->changed.items[index + 2 * PREFETCH_AHEAD]->active);
        cpu_prefetch(&r->changed.items[index + 2 * PREFETCH_AHEAD]->uses);
        const tracked *next = r->changed.items[index + PREFETCH_AHEAD];
        for (uint32_t i = 0; i < next->use_count; i++)
            cpu_prefetch(&next->uses[i].asset);
    }
    return r->changed.items[index];
}

void tracked_set_clear_changes(tracked_set *r)
{
    for (size_t i = 0; i < r->changed.count; i++)
        r->changed.items[i]->changed = false;
    r->changed.count = 0;
}
