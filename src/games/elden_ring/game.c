/* Elden Ring, as shared code sees it. */
#include "games/elden_ring/game.h"

const game_descriptor elden_ring_game = {
    .name = ELDEN_RING,
    .policy = &elden_ring_policy,
};
