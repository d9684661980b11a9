/* Making Elden Ring mods fit a budget, with a further mod whose textures lack their top mips. */
#ifndef TEXSIM_FIT_H
#define TEXSIM_FIT_H

#include "texsim/check.h"

TEXSIM_BEGIN

/* What to fit. Start from {0}: `check` is required. All is borrowed for the call. */
typedef struct texsim_fit_setup {
    /* The game, at least one mod, and the budget. Without a budget, only twins are made. */
    const texsim_check_setup *check;
    /* The new mod's folder. It must lie outside the game and the mods, and be absent, be empty or
     * hold only what an earlier fit wrote. Default NULL, which needs `dry_run`: write nothing. */
    const char *directory;
    /* Lines on the screen, by which it is judged what would be seen least. Default (0) 1080. */
    uint32_t screen_height;
    /* Let a texture become smaller than the game's own. Default false. */
    bool below_unmodded;
    /* Write the list of changes, and no texture. Default false. */
    bool dry_run;
    /* What is recorded as having made the mod. Default NULL: nothing. */
    const char *command;
    TEXSIM_RESERVED(16);
} texsim_fit_setup;

/* The library allocates the result. */
typedef struct texsim_fit {
    /* The most bytes at any place: with the new mod, with only the old ones, and with none. */
    uint64_t peak_bytes, peak_bytes_before, vanilla_peak_bytes;
    /* Bytes that the textures may take; 0 if there is no limit. */
    uint64_t budget;
    /* How many places there are, and how many exceed the budget with the new mod and without it. */
    uint64_t places, places_over_budget, places_over_budget_before;
    /* Textures that lose mips, in packages and in the mods' own twins. */
    size_t textures_shrunk;
    /* Twins that are made from their packages, and the files that the new mod has in all. */
    size_t twins_made, files;
    /* Errors in the mods' files that the new mod does not fix. A check lists them. */
    size_t errors_left;
    /* What the game with the mods leaves out. No figure here includes it. */
    texsim_incomplete incomplete;
} texsim_fit;

/* Checks the game, chooses the changes, and writes the new mod with changes.csv and fit.json: all
 * of it, or nothing. A budget that cannot be met is no failure; see `places_over_budget`. */
TEXSIM_API texsim_fit *texsim_fit_create(const texsim_fit_setup *setup, texsim_error *error);
/* Frees the result. */
TEXSIM_API void texsim_fit_free(texsim_fit *result);

/* The summary for people, and fit.json. Free them with texsim_text_free. */
TEXSIM_API char *texsim_fit_text(const texsim_fit *result, texsim_error *error);
TEXSIM_API char *texsim_fit_json(const texsim_fit *result, texsim_error *error);

TEXSIM_END
#endif
