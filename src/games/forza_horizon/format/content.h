/* Checking a file of Forza Horizon's ground, of either kind. */
#ifndef GAMES_FORZA_HORIZON_FORMAT_CONTENT_H
#define GAMES_FORZA_HORIZON_FORMAT_CONTENT_H

#include "base/bytes.h"

/* Whether the bytes are a whole splat map or layer file. */
bool forza_check_content(byte_span bytes, texsim_error *error);

#endif
