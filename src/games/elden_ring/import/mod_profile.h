/* Finding the folders that a mod loader's file names. */
#ifndef GAMES_ELDEN_RING_IMPORT_MOD_PROFILE_H
#define GAMES_ELDEN_RING_IMPORT_MOD_PROFILE_H

#include "texsim/mod_profile.h"

/* texsim_mod_profile_load, with the folder in which drive C: is the folder c. With NULL, drive
 * letters stay as they are. */
texsim_mod_profile *mod_profile_load(const char *path, const char *drives,
                                     const texsim_monitor *monitor, texsim_error *error);

#endif
