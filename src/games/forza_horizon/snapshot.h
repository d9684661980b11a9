/* The clipmap of one frame of a replay, which report.c draws. */
#ifndef GAMES_FORZA_HORIZON_SNAPSHOT_H
#define GAMES_FORZA_HORIZON_SNAPSHOT_H

#include "games/forza_horizon/compositing/compositor.h"
#include "texsim/rings.h"

struct texsim_rings {
    texsim_policy policy; /* Forza Horizon's, with this as its context */
    double time;
    bool each_ring;
    clipmap *ground;  /* NULL until the policy has reached that time */
    uint32_t threads; /* of the replay */
};

#endif
