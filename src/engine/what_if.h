/* Which full forms would be wanted if the factors were others.
 *
 * A policy asks many times from nearly the same place. So the instances that could want a full form
 * from anywhere close by are marked as candidates, and only they are stepped until the camera
 * leaves. */
#ifndef ENGINE_WHAT_IF_H
#define ENGINE_WHAT_IF_H

#include "engine/demand.h"

/* A zeroed one can be freed. */
typedef struct what_if {
    const demand *users;
    uint8_t *is_candidate; /* by instance */
    uint8_t *is_counted;   /* by asset */
    uint8_t
        *is_model_done; /* by model: all of its assets are counted, so its instances add nothing */
    bool has_candidates;
    texsim_vec3 centre;
    double
        reach; /* the largest factor on a threshold, over the view's, that the candidates cover */
} what_if;

bool what_if_create(what_if *f, const demand *users, texsim_error *error);
void what_if_free(what_if *f);

/* Makes each changed instance a candidate, since it may be new. */
void what_if_follow_changes(what_if *f);
/* The bytes of the full forms that would be wanted after one step with both factors at `k`. */
uint64_t what_if_full_bytes(what_if *f, const viewpoint *view, double k);

#endif
