/* The tracked instances, and which of them have changed in this frame. */
#ifndef ENGINE_ROSTER_H
#define ENGINE_ROSTER_H

#include "base/array.h"
#include "base/cpu.h"
#include "engine/tracked.h"

/* A zeroed roster can be freed. It owns the tracked instances. */
typedef struct roster {
    const rules *rules;
    tracked **by_instance; /* NULL for one that is not tracked */
    ARRAY(tracked *) all;  /* in no order */
    ARRAY(tracked *) changed;
    ARRAY(uint64_t) sort_keys;
} roster;

bool roster_create(roster *r, const rules *scene_rules, texsim_error *error);
void roster_free(roster *r);

tracked *roster_add(roster *r, uint32_t instance, texsim_error *error);
/* The instance must be inactive, unchanged and without alarms. */
void roster_remove(roster *r, tracked *t);

static inline void roster_mark_changed(roster *r, tracked *t)
{
    if (t->changed)
        return;
    t->changed = true;
    r->changed.items[r->changed.count++] = t;
    for (uint32_t i = 0; i < t->use_count; i++)
        cpu_prefetch(&t->uses[i].asset);
}

/* Into the scene's order, so that no result depends on the order of waking. */
void roster_sort_changes(roster *r);
/* For walking the changes in order: it has memory fetch those that come next. */
tracked *roster_change_at(const roster *r, size_t index);
void roster_clear_changes(roster *r);

#endif
