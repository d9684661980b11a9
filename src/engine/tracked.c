/* The instances that are near enough to matter. */
#include "engine/tracked.h"

#include "base/sort.h"

#include <assert.h>
#include <math.h>

bool tracked_step_levels(tracked *t, double distance, const viewpoint *view)
{
    const texsim_factors *k = &view->factors;
    const texsim_thresholds *limits = tracked_thresholds(t);
    double d = distance * view->level_factor;
    double least_leave = INFINITY, greatest_enter = -INFINITY;
    bool changed = false;
    for (uint32_t i = 0; i < t->level_count; i++, limits++) {
        texsim_level before = tracked_level(t, i);
        texsim_level after =
            level_step(k->turned_off ? TEXSIM_LOW : before, limits, d, k->ka, k->kb);
        if (after != before) {
            t->flags[i].is_full = after == TEXSIM_FULL;
            changed = true;
        }
        if (limits->switching != TEXSIM_SWITCHES)
            continue;
        /* In this order, MIN and MAX pass over a threshold that is not a number. */
        if (after == TEXSIM_FULL)
            least_leave = MIN(limits->leave * limits->scale, least_leave);
        else
            greatest_enter = MAX(limits->enter * limits->scale, greatest_enter);
    }
    t->least_leave = least_leave < INFINITY ? least_leave : NAN;
    t->greatest_enter = greatest_enter > -INFINITY ? greatest_enter : NAN;
    return changed;
}

bool tracked_set_create(tracked_set *set, rules *scene_rules, texsim_error *error)
{
    *set = (tracked_set){.rules = scene_rules};
    set->numbers = array_new(scene_rules->scene->instance_count, sizeof *set->numbers, error);
    return set->numbers != NULL;
}

void tracked_set_free(tracked_set *set)
{
    recycler_free(&set->memory);
    free(set->changed.items);
    free(set->sort_keys.items);
    free(set->objects.items);
    free(set->numbers);
}

tracked *tracked_set_add(tracked_set *set, uint32_t instance, texsim_error *error)
{
    assert(!tracked_set_find(set, instance));
    rules *r = set->rules;
    const texsim_instance *row = &r->scene->instances[instance];
    bool per_asset = r->policy->scope == TEXSIM_LEVEL_PER_ASSET;
    uint32_t use_count;
    const model_use *uses = rules_uses(r, row, &use_count);
    uint32_t flag_count = MAX(use_count, 1), level_count = per_asset ? use_count : 1;
    size_t offset = tracked_thresholds_offset(flag_count);
    size_t size = offset + (per_asset ? flag_count : 1) * sizeof(texsim_thresholds);

    /* With room for every one of them to change, marking a change cannot fail. */
    size_t count = set->count + 1;
    bool has_room = ARRAY_RESERVE(&set->changed, count, error) &&
                    ARRAY_RESERVE(&set->sort_keys, 2 * count, error);
    tracked *t = has_room ? recycler_take(&set->memory, flag_count, size, error) : NULL;
    if (!t || (t->number == 0 && !ARRAY_PUSH(&set->objects, t, error)))
        return NULL;
    *t = (tracked){.box = row->box,
                   .range = rules_range(r, row),
                   .number = t->number ? t->number : (uint32_t)set->objects.count,
                   .instance = instance,
                   .model = row->model,
                   .draw_param = row->draw_param,
                   .level_count = level_count,
                   .sample_place = TEXSIM_NONE,
                   .flag_count = flag_count};
    memset(t->flags, 0, flag_count * sizeof *t->flags);
    texsim_thresholds *limits = (texsim_thresholds *)(void *)((char *)t + offset);
    for (uint32_t i = 0; i < level_count; i++) {
        limits[i] = rules_thresholds(r, row, per_asset ? &uses[i] : NULL);
        if (r->checks_thresholds)
            rules_check_thresholds(r, row, limits[i]);
    }
    set->count = count;
    set->numbers[instance] = t->number;
    return t;
}

void tracked_set_remove(tracked_set *set, tracked *t)
{
    assert(!t->active && !t->changed && !t->is_counted && t->level_stamp == 0);
    set->count--;
    set->numbers[t->instance] = 0;
    recycler_give(&set->memory, t->flag_count, t);
}

void tracked_set_sort_changes(tracked_set *set)
{
    size_t count = set->changed.count;
    tracked **changed = set->changed.items;
    size_t in_order = 1;
    while (in_order < count && changed[in_order - 1]->instance < changed[in_order]->instance)
        in_order++;
    if (in_order >= count)
        return;
    uint64_t *keys = set->sort_keys.items;
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint64_t)changed[i]->instance << 32 | i;
    const uint64_t *sorted = sort_by_high_bits(keys, keys + count, count, 32);
    /* The half of the keys that the sort left unused holds the pointers meanwhile. */
    char *unsorted = (char *)(sorted == keys ? keys + count : keys);
    memcpy(unsorted, changed, count * sizeof *changed);
    for (size_t i = 0; i < count; i++)
        memcpy(&changed[i], unsorted + (uint32_t)sorted[i] * sizeof *changed, sizeof *changed);
}

void tracked_set_clear_changes(tracked_set *set)
{
    for (size_t i = 0; i < set->changed.count; i++)
        set->changed.items[i]->changed = false;
    set->changed.count = 0;
}
