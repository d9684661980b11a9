/* The camera's path through the Elden Ring demo. */
#ifndef GAMES_ELDEN_RING_DEMO_JOURNEY_H
#define GAMES_ELDEN_RING_DEMO_JOURNEY_H

#include "texsim/error.h"

bool demo_save_elden_ring_journey(const char *path, texsim_error *error);

#endif
