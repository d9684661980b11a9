/* The mod folders that one of Elden Ring's mod loaders would load. */
#ifndef TEXSIM_MOD_PROFILE_H
#define TEXSIM_MOD_PROFILE_H

#include "texsim/error.h"
#include "texsim/monitor.h"

TEXSIM_BEGIN

/* The library allocates a profile and owns all that it points to. */
typedef struct texsim_mod_profile {
    /* Whose file it is: "ModEngine2" or "me3". */
    const char *loader;
    /* The folders that are enabled and exist, as paths that can be opened. They are in the order
     * that an import takes its mods, whatever the loader's own: a later one wins. */
    const char *const *folders;
    size_t folder_count;
} texsim_mod_profile;

/* Reads ModEngine2's config_eldenring.toml or a .me3 file, which are told apart by their content.
 * Except on Windows, a drive letter is looked for in /mnt. As in the loaders, a folder that is not
 * there is skipped; `monitor`, which may be NULL, gets a warning. */
TEXSIM_API texsim_mod_profile *
texsim_mod_profile_load(const char *path, const texsim_monitor *monitor, texsim_error *error);
/* Frees a profile. */
TEXSIM_API void texsim_mod_profile_free(texsim_mod_profile *profile);

TEXSIM_END
#endif
