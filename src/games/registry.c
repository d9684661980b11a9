/* The games, in the order that the demo and messages list them. */
#include "games/elden_ring/game.h"
#include "games/forza_horizon/game.h"
#include "games/per_mip/game.h"
#include "games/sunset_overdrive/game.h"

const game_descriptor *const game_registry[] = {
    &elden_ring_game, &sunset_overdrive_game, &forza_horizon_game, &per_mip_game, NULL,
};
