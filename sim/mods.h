/* The mod folders that a command is given, by a mod loader's profile and one by one. */
#ifndef SIM_MODS_H
#define SIM_MODS_H

#include "cli.h"

#include <texsim/mod_profile.h>

/* clang-format off */
#define MOD_FLAGS \
    {.name = "mod", \
     .value = "DIR", \
     .help = "a mod folder to lay over the install and the profile's mods; a later one wins", \
     .repeats = true}, \
    {.name = "profile", \
     .value = "FILE", \
     .help = "take the mods of ModEngine2's .toml or of a .me3 file, in that loader's order"}
/* clang-format on */

/* Starts zeroed, and is freed whether or not gathering succeeded. */
typedef struct mod_list {
    const char **folders; /* a later one wins */
    size_t count;
    texsim_mod_profile *profile;
} mod_list;

/* Fails, as for any other input, if the command would write over a folder of the profile. */
bool mod_list_gather(const cli *invocation, mod_list *mods);
void mod_list_free(mod_list *mods);

#endif
