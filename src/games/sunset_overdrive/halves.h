/* Finding one half of a .texture from the path of the other. The game gives the HD stream no file
 * name, so each extraction tool has made up its own. */
#ifndef GAMES_SUNSET_OVERDRIVE_HALVES_H
#define GAMES_SUNSET_OVERDRIVE_HALVES_H

#include "texsim/error.h"

typedef enum sunset_half { SUNSET_SD, SUNSET_HD } sunset_half;

/* Whether some tool would give an HD stream such a name. */
bool sunset_may_be_hd(const char *name);
/* The length of an SD half's name without its extension. */
size_t sunset_stem_length(const char *name);

/* `*found` is the path of the `wanted` half, which the caller frees, or NULL if none exists. */
bool sunset_find_half(const char *path, sunset_half wanted, char **found, texsim_error *error);

#endif
