/* Checking Elden Ring mods: the memory at every place of the game, with and without them, and what
 * is wrong with their files. */
#ifndef TEXSIM_CHECK_H
#define TEXSIM_CHECK_H

#include "texsim/scene.h"

TEXSIM_BEGIN

/* What to check. Start from {0}: only `install` is required. The strings and arrays are borrowed
 * for the call. */
typedef struct texsim_check_setup {
    /* The unpacked game: the folder that holds eldenring.exe, or the one above it. */
    const char *install;
    /* Mod folders laid over the install; a later one wins. Default none. */
    const char *const *mods;
    size_t mod_count;
    /* Names of maps or of places, and patterns with * and ?. Default none: the whole game. */
    const char *const *maps;
    size_t map_count;
    /* Bytes that the textures may take. Default 0: `card` less `reserve`, or else no limit. */
    uint64_t budget;
    /* Bytes of video memory, and how many of them are kept for everything but these textures. They
     * stand in place of `budget`. Default 0: not given. */
    uint64_t card, reserve;
    /* Keep a part whose model is missing, as a 2 m cube without textures. Default false. */
    bool stand_in;
    /* Threads that read files and add up places. Default (0) one for each core. */
    uint32_t threads;
    /* Who gets warnings and progress. Default NULL: no one. */
    const texsim_monitor *monitor;
    TEXSIM_RESERVED(16);
} texsim_check_setup;

/* The library allocates a check. */
typedef struct texsim_check {
    /* The most bytes at any place, with the mods and without them. */
    uint64_t peak_bytes, vanilla_peak_bytes;
    /* Bytes that the textures may take; 0 if there is no limit. */
    uint64_t budget;
    /* How many places there are, and how many of them exceed the budget. */
    uint64_t places, places_over_budget;
    /* How many findings there are of each severity. */
    size_t errors, warnings;
    /* What the game with the mods leaves out. No figure here includes it. */
    texsim_incomplete incomplete;
} texsim_check;

/* Something that a mod brings about. The check owns the text. */
typedef struct texsim_finding {
    /* Whether it is an error, rather than a warning. */
    bool is_error;
    /* One of the names in docs/check.md, such as "missing_twin". */
    const char *kind;
    /* The mod's folder, and the path of the file or folder at fault, which starts with it. */
    const char *mod, *file;
    /* What is wrong, and what to do about it, in whole sentences. */
    const char *detail, *fix;
    TEXSIM_RESERVED(8);
} texsim_finding;

/* Reads the game and the mods, and measures every place. */
TEXSIM_API texsim_check *texsim_check_create(const texsim_check_setup *setup, texsim_error *error);
/* Frees a check. */
TEXSIM_API void texsim_check_free(texsim_check *result);

/* Describes the finding of that index, counted from 0. The errors come first. */
TEXSIM_API bool texsim_check_finding(const texsim_check *result, size_t index,
                                     texsim_finding *finding, texsim_error *error);

/* The verdict for people, and check.json. Free them with texsim_text_free. `command` is recorded as
 * what made the check, and may be NULL. */
TEXSIM_API char *texsim_check_text(const texsim_check *result, texsim_error *error);
TEXSIM_API char *texsim_check_json(const texsim_check *result, const char *command,
                                   texsim_error *error);

/* Writes check.json, findings.csv, maps.csv, missing.csv, check.html and worst-map.png: all of
 * them, or none. */
TEXSIM_API bool texsim_check_save(const texsim_check *result, const char *directory,
                                  const char *command, texsim_error *error);

TEXSIM_END
#endif
