/* Checking a file of Forza Horizon's ground, of either kind. */
#ifndef FORMAT_FORZA_HORIZON_CONTENT_H
#define FORMAT_FORZA_HORIZON_CONTENT_H

#include "base/bytes.h"

/* Whether the bytes are a whole splat map or layer file. */
bool forza_check_content(byte_span bytes, texsim_error *error);

#endif
