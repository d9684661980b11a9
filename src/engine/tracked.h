/* The instances that are near enough to matter: their state, the two rules that step it, and which
 * of them changed in this frame. */
#ifndef ENGINE_TRACKED_H
#define ENGINE_TRACKED_H

#include "base/array.h"
#include "base/cpu.h"
#include "base/list.h"
#include "engine/recycler.h"
#include "engine/rules.h"
#include "engine/totals.h"

/* What a frame steps the levels with. */
typedef struct viewpoint {
    texsim_vec3 position;
    double fov_factor;   /* turns a distance into d */
    double level_factor; /* on the distance that levels follow: that, or 1 under `ignores_fov` */
    texsim_factors factors;
} viewpoint;

/* The state of the level, and of the use, of one index. An instance with one level has it at 0. */
typedef struct tracked_flags {
    bool is_full : 1;
    bool was_full : 1;   /* in the frame before */
    bool wants_full : 1; /* as demand has counted it */
    bool counts_as_blurry : 1;
} tracked_flags;

/* What an instance adds to the frame's counters. */
typedef struct drawn_state {
    uint32_t full_slots, low_slots;
    uint8_t look;    /* a texsim_look */
    bool wants_full; /* it has a level 0 */
} drawn_state;

/* What its model's instances share, the uses, is in the rules. */
typedef struct tracked {
    /* What every wake reads comes first. */
    texsim_box box;
    double range;
    bool active;
    bool changed;    /* it is on the frame's list of changes */
    bool is_counted; /* among the users of its model's assets */
    uint8_t size_class;
    uint32_t level_stamp; /* of the one alarm for its levels that counts; 0 if none does */
    /* The least `leave` of its full levels and the greatest `enter` of its low ones, with their
     * scales; NAN where there is no such level. Between the two, nothing switches. */
    double least_leave, greatest_enter;

    list_node among_users; /* on one of its model's lists while it is counted; see demand.h */
    uint32_t instance, model, draw_param;
    uint32_t level_count, flag_count;
    uint32_t number;       /* among the set's objects */
    uint32_t index_place;  /* in the index of dormant instances */
    uint32_t sample_place; /* among those whose sharpness is sampled, or TEXSIM_NONE */
    wait_start wait;       /* while it is blurry */
    drawn_state shown;
    tracked_flags flags[]; /* and after them, the thresholds of each level */
} tracked;

static inline size_t tracked_thresholds_offset(uint32_t flag_count)
{
    size_t step = _Alignof(texsim_thresholds);
    return (offsetof(tracked, flags) + flag_count * sizeof(tracked_flags) + step - 1) / step * step;
}

static inline const texsim_thresholds *tracked_thresholds(const tracked *t)
{
    return (const texsim_thresholds *)(const void *)((const char *)t +
                                                     tracked_thresholds_offset(t->flag_count));
}

/* The index of the level that a use follows. */
static inline uint32_t tracked_level_of_use(const tracked *t, uint32_t use)
{
    return t->level_count == 1 ? 0 : use;
}

static inline texsim_level tracked_level(const tracked *t, uint32_t level)
{
    return t->flags[level].is_full ? TEXSIM_FULL : TEXSIM_LOW;
}

/* Each step says whether anything changed. An instance that turns inactive loses its levels. */
static inline bool tracked_step_activation(tracked *t, double distance)
{
    bool changes = t->active ? distance >= t->range + ACTIVATION_PLAY : distance < t->range;
    if (!changes)
        return false;
    t->active = !t->active;
    for (uint32_t i = 0; i < t->level_count; i++)
        t->flags[i].is_full = false;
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
    /* By instance: its place among `objects`, from 1, or 0. That takes half of a pointer's room. */
    uint32_t *numbers;
    ARRAY(tracked *) objects; /* all that were ever made; some are free */
    size_t count;             /* of those in use */
    recycler memory;
    ARRAY(tracked *) changed;
    ARRAY(uint64_t) sort_keys;
} tracked_set;

bool tracked_set_create(tracked_set *set, rules *scene_rules, texsim_error *error);
void tracked_set_free(tracked_set *set);

/* NULL for an instance that is not tracked. */
static inline tracked *tracked_set_find(const tracked_set *set, size_t instance)
{
    return set->numbers[instance] ? set->objects.items[set->numbers[instance] - 1] : NULL;
}

/* It starts inactive, with every level low. */
tracked *tracked_set_add(tracked_set *set, uint32_t instance, texsim_error *error);
/* The instance must be inactive and unchanged. Its `level_stamp` can still be read afterwards. */
void tracked_set_remove(tracked_set *set, tracked *t);

static inline void tracked_set_mark_changed(tracked_set *set, tracked *t)
{
    if (t->changed)
        return;
    t->changed = true;
    set->changed.items[set->changed.count++] = t;
    uint32_t use_count;
    cpu_prefetch(rules_model_uses(set->rules, t->model, &use_count));
}

/* Into the scene's order, so that no result depends on the order of waking. */
void tracked_set_sort_changes(tracked_set *set);
void tracked_set_clear_changes(tracked_set *set);

#endif
