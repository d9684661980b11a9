/* The clipmap of one frame of a replay, and its pictures. */
#ifndef GAMES_FORZA_HORIZON_SNAPSHOT_H
#define GAMES_FORZA_HORIZON_SNAPSHOT_H

#include "games/forza_horizon/compositing/compositor.h"
#include "io/output.h"
#include "texsim/rings.h"

struct texsim_rings {
    texsim_policy policy; /* Forza Horizon's, with this as its context */
    double time;
    bool each_ring;
    clipmap *ground;  /* NULL until the policy has reached that time */
    uint32_t threads; /* of the replay */
};

/* Adds the pictures to a set, and drops any that are not wanted: all, if `rings` is NULL. */
bool snapshot_put(const texsim_rings *rings, output_set *set, texsim_error *error);

#endif
