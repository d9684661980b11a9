/* The tracked instances. */
#include "engine/roster.h"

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
    free(r->by_instance);
}

tracked *roster_add(roster *r, uint32_t instance, texsim_error *error)
{
    /* With room for every one of them to change, marking a change cannot fail. */
    size_t count = r->all.count + 1;
    if (!ARRAY_RESERVE(&r->all, count, error) || !ARRAY_RESERVE(&r->changed, count, error))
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

static int compare_instances(const void *a, const void *b)
{
    uint32_t left = (*(tracked *const *)a)->instance;
    uint32_t right = (*(tracked *const *)b)->instance;
    return (left > right) - (left < right);
}

void roster_sort_changes(roster *r)
{
    array_sort(r->changed.items, r->changed.count, sizeof *r->changed.items, compare_instances);
}

void roster_clear_changes(roster *r)
{
    for (size_t i = 0; i < r->changed.count; i++)
        r->changed.items[i]->changed = false;
    r->changed.count = 0;
}
