/* The tracked instances. */
#include "engine/roster.h"

#include "base/cpu.h"
#include "base/sort.h"

#include <stdlib.h>

bool roster_create(roster *r, const rules *scene_rules, texsim_error *error)
{
    *r = (roster){.rules = scene_rules};
    r->by_instance = array_new(scene_rules->scene->instance_count, sizeof *r->by_instance, error);
    return r->by_instance != NULL;
}

void roster_free(roster *r)
{
    for (size_t i = 0; i < r->all.count; i++)
        free(r->all.items[i]);
    free(r->all.items);
    free(r->changed.items);
    free(r->sort_keys.items);
    free(r->by_instance);
}

tracked *roster_add(roster *r, uint32_t instance, texsim_error *error)
{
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

void roster_remove(roster *r, tracked *t)
{
    tracked *last = r->all.items[--r->all.count];
    last->place = t->place;
    r->all.items[t->place] = last;
    r->by_instance[t->instance] = NULL;
    free(t);
}

void roster_sort_changes(roster *r)
{
    size_t count = r->changed.count;
    uint64_t *keys = r->sort_keys.items;
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint64_t)r->changed.items[i]->instance << 32 | r->changed.items[i]->place;
    const uint64_t *sorted = count ? sort_by_high_bits(keys, keys + count, count, 32) : keys;
    for (size_t i = 0; i < count; i++)
        r->changed.items[i] = r->all.items[(uint32_t)sorted[i]];
}

tracked *roster_change_at(const roster *r, size_t index)
{
    /* First the instance, and a few turns later the uses that it points to. */
    enum { FETCH_AHEAD = 4 };
    if (index + 2 * FETCH_AHEAD < r->changed.count) {
        cpu_prefetch(&r->changed.items[index + 2 * FETCH_AHEAD]->active);
        cpu_prefetch(&r->changed.items[index + 2 * FETCH_AHEAD]->uses);
        const tracked *next = r->changed.items[index + FETCH_AHEAD];
        for (uint32_t i = 0; i < next->use_count; i++)
            cpu_prefetch(&next->uses[i].asset);
    }
    return r->changed.items[index];
}

void roster_clear_changes(roster *r)
{
    for (size_t i = 0; i < r->changed.count; i++)
        r->changed.items[i]->changed = false;
    r->changed.count = 0;
}
