/* Forza Horizon's policy: a clipmap that follows the camera. */
#ifndef POLICY_FORZA_HORIZON_POLICY_H
#define POLICY_FORZA_HORIZON_POLICY_H

#include "policy/forza_horizon/compositor.h"
#include "policy/policies.h"

/* As the context of a copy of the policy, this has it keep the clipmap of one frame. */
typedef struct clipmap_snapshot {
    double time;
    clipmap *ground;  /* NULL until that frame; the owner frees it */
    uint32_t threads; /* of the replay */
} clipmap_snapshot;

#endif
