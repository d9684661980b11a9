/* A spatial index of the instances that are too far away to be tracked.
 *
 * It is a tree of fixed shape over the instances in Z-order. Instances are taken out and put back,
 * and a search skips each branch that is empty or out of reach. The tree is flat and in floats, so
 * that it stays in the cache; only what it cannot rule out is measured against the scene. */
#ifndef ENGINE_DORMANT_H
#define ENGINE_DORMANT_H

#include "base/array.h"
#include "engine/rules.h"

enum { DORMANT_FAN_OUT = 16, DORMANT_MOST_TIERS = 8 };

/* A circle on the ground, outside which the instance is certainly out of range. */
typedef struct dormant_entry {
    float x, z, reach;
    uint32_t instance;
} dormant_entry;

typedef struct dormant_node {
    float min_x, min_z, max_x, max_z; /* round the centres below it */
    float reach;                      /* the largest below it */
    uint32_t occupied;                /* a bit for each child that holds a dormant instance */
} dormant_node;

typedef struct dormant_index {
    const rules *rules;
    dormant_entry *entries;                  /* by place */
    dormant_node *tiers[DORMANT_MOST_TIERS]; /* the leaves first */
    uint32_t tier_count;
    ARRAY(uint32_t) candidates; /* places that a search has taken out */
} dormant_index;

/* Holds every instance at first. A zeroed index can be freed. */
bool dormant_create(dormant_index *index, const rules *r, texsim_error *error);
void dormant_free(dormant_index *index);

typedef struct dormant_search {
    texsim_vec3 point;
    double margin;
    void *context;
    bool (*take)(void *context, uint32_t instance, uint32_t place, texsim_error *error);
} dormant_search;

/* Takes out each instance that is nearer to the point than its range plus the margin. */
bool dormant_take_near(dormant_index *index, const dormant_search *search, texsim_error *error);
void dormant_put_back(dormant_index *index, uint32_t place);

#endif
