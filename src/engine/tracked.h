/* The instances that are near enough to matter: their state, the two rules that step it, and which
 * of them changed in this frame. */
#ifndef ENGINE_TRACKED_H
#define ENGINE_TRACKED_H

#include "base/array.h"
#include "base/cpu.h"
#include "base/list.h"
#include "engine/odometer.h"
#include "engine/rules.h"
#include "engine/totals.h"

/* What a frame steps the levels with. */
typedef struct viewpoint {
    texsim_vec3 position;
    double fov_factor;   /* turns a distance into d */
    double level_factor; /* on the distance that levels follow: that, or 1 under `ignores_fov` */
    texsim_factors factors;
} viewpoint;

typedef struct tracked_level {
    texsim_thresholds thresholds;
    texsim_level now;
    texsim_level reported; /* as of the frame before */
} tracked_level;

/* What a use's slots draw. In a chain of mips, each further resident mip counts one more. */
typedef enum drawn_form { DRAWN_MISSING, DRAWN_LOW, DRAWN_FULL } drawn_form;

typedef struct tracked_use {
    list_node among_users; /* on one of its asset's lists, if any; see demand.h */
    struct tracked *owner;
    const tracked_level *level;
    uint32_t asset, slots;
    bool is_counted; /* among its asset's users */
    bool wants_full;
    bool counts_as_blurry;
    uint8_t drawn, was_drawn; /* each a drawn_form; kept only while sharpness is measured */
} tracked_use;

/* What an instance adds to the frame's counters. */
typedef struct drawn_state {
    texsim_look look;
    bool wants_full; /* it has a level 0 */
    uint32_t full_slots, low_slots;
} drawn_state;

typedef struct tracked {
    /* What every wake reads comes first. */
    odometer_alarm range_alarm;
    texsim_box box;
    double range;
    bool active;
    bool changed; /* it is on the frame's list of changes */
    uint8_t size_class;
    uint32_t instance;
    odometer_alarm level_alarm;

    uint32_t place;        /* among the tracked */
    uint32_t index_place;  /* in the index of dormant instances */
    uint32_t sample_place; /* among those whose sharpness is sampled, or TEXSIM_NONE */
    uint32_t model, draw_param;
    drawn_state shown;
    wait_start wait;   /* while it is blurry */
    tracked_use *uses; /* after the levels, in the same allocation */
    uint32_t use_count, level_count;
    tracked_level levels[]; /* one, or one for each use */
} tracked;

/* Each step says whether anything changed. An instance that turns inactive loses its levels. */
static inline bool tracked_step_activation(tracked *t, double distance)
{
    bool changes = t->active ? distance >= t->range + ACTIVATION_PLAY : distance < t->range;
    if (!changes)
        return false;
    t->active = !t->active;
    for (uint32_t i = 0; i < t->level_count; i++)
        t->levels[i].now = TEXSIM_LOW;
    return true;
}

bool tracked_step_levels(tracked *t, double distance, const viewpoint *view);

/* The level after one step from `level`. */
static inline texsim_level level_step(texsim_level level, const texsim_thresholds *t, double d,
                                      double ka, double kb)
{
    if (t->switching != TEXSIM_SWITCHES)
        return t->switching == TEXSIM_STAYS_FULL ? TEXSIM_FULL : TEXSIM_LOW;
    if (level == TEXSIM_FULL)
        return d >= ka * t->leave * t->scale ? TEXSIM_LOW : TEXSIM_FULL;
    return d < kb * t->enter * t->scale ? TEXSIM_FULL : TEXSIM_LOW;
}

/* A zeroed set can be freed. It owns the tracked instances. */
typedef struct tracked_set {
    rules *rules;
    tracked **by_instance; /* NULL for one that is not tracked */
    ARRAY(tracked *) all;  /* in no order */
    ARRAY(tracked *) changed;
    ARRAY(uint64_t) sort_keys;
} tracked_set;

bool tracked_set_create(tracked_set *r, rules *scene_rules, texsim_error *error);
void tracked_set_free(tracked_set *r);

tracked *tracked_set_add(tracked_set *r, uint32_t instance, texsim_error *error);
/* The instance must be inactive, unchanged and without alarms. */
void tracked_set_remove(tracked_set *r, tracked *t);

static inline void tracked_set_mark_changed(tracked_set *r, tracked *t)
{
    if (t->changed)
        return;
    t->changed = true;
    r->changed.items[r->changed.count++] = t;
    for (uint32_t i = 0; i < t->use_count; i++)
        cpu_prefetch(&t->uses[i].asset);
}

/* Into the scene's order, so that no result depends on the order of waking. */
void tracked_set_sort_changes(tracked_set *r);
/* For walking the changes in order: it prefetches those that come next. */
tracked *tracked_set_change_at(const tracked_set *r, size_t index);
void tracked_set_clear_changes(tracked_set *r);

#endif
