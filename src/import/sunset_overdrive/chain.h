/* Following the chain from the chosen zones through models and materials to textures. */
#ifndef IMPORT_SUNSET_OVERDRIVE_CHAIN_H
#define IMPORT_SUNSET_OVERDRIVE_CHAIN_H

#include "import/sunset_overdrive/catalogue.h"

/* Reads every link into the catalogue. The zones are then in the order of their paths. */
bool chain_follow(catalogue *c, texsim_error *error);

#endif
