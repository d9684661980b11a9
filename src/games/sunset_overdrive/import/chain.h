/* Following the chain from the chosen zones through models and materials to textures. */
#ifndef GAMES_SUNSET_OVERDRIVE_IMPORT_CHAIN_H
#define GAMES_SUNSET_OVERDRIVE_IMPORT_CHAIN_H

#include "games/sunset_overdrive/import/catalogue.h"

/* Reads every link into the catalogue. The zones are then in the order of their paths. */
bool chain_follow(catalogue *c, texsim_error *error);

#endif
