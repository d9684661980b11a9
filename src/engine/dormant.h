/* A spatial index of the instances that are too far away to be tracked.
 *
 * It is a tree of fixed shape over the instances in Z-order. Instances are taken out and put back,
 * and a search skips each branch that is empty or out of reach. */
#ifndef ENGINE_DORMANT_H
#define ENGINE_DORMANT_H

#include "engine/rules.h"

enum { DORMANT_FAN_OUT = 16, DORMANT_MOST_TIERS = 8 };

typedef struct dormant_node {
    texsim_box bounds;
    double range;      /* the largest below it */
    uint32_t occupied; /* a bit for each child that holds a dormant instance */
} dormant_node;

typedef struct dormant_index {
    const rules *rules;
    uint32_t *instances;                     /* by place */
    dormant_node *tiers[DORMANT_MOST_TIERS]; /* the leaves first */
    uint32_t tier_count;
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
