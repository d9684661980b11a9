/* The whole game, imported and surveyed with and without the mods, and what is wrong with them. */
#ifndef GAMES_ELDEN_RING_CHECK_CHECKED_GAME_H
#define GAMES_ELDEN_RING_CHECK_CHECKED_GAME_H

#include "commands/survey/survey.h"
#include "games/elden_ring/import/importer.h"
#include "texsim/check.h"

/* A region under one list of mods. The scene is `import.scene`, and `import.packages` has the
 * files of each of its assets. */
typedef struct region_version {
    importer import;
    survey *survey; /* only that of the modded game has bounds */
} region_version;

/* Maps that are loaded together: an open world, or one dungeon. */
typedef struct region {
    map_name name; /* "m60", "m10_00_00_00" */
    bool is_world;
    region_version modded;
    /* Surveyed at the places of `modded`. Its survey is NULL where there are no mods, and where
     * only the mods have the region. */
    region_version vanilla;
    uint64_t vanilla_peak_bytes; /* at the unmodded game's own places */
} region;

/* One form of a package, in one layer. All is NULL if there is no such file. */
typedef struct package_file {
    install_file file;
    const package_content *content; /* NULL if the file is damaged */
    const texsim_error *failure;
} package_file;

/* A package of asset/aet of which some mod has a form, under the name that the game looks for. */
typedef struct mod_package {
    const char *name;      /* as a scene names its asset: "aet230_027" */
    package_file taken[2]; /* by texsim_level: from the last layer that has it, maybe the game's */
    package_file own[2];   /* the game's */
    bool is_used;          /* by a model of some region */
} mod_package;

typedef enum finding_kind {
    FINDING_DAMAGED,
    FINDING_NOT_READ_BY_GAME,
    FINDING_MISSING_TEXTURE,
    FINDING_MISSING_TWIN,
    FINDING_BAD_SIZE,
    FINDING_STALE_TWIN, /* the first warning */
    FINDING_TWIN_LARGER,
    FINDING_NO_MIPS,
    FINDING_UNCOMPRESSED,
    FINDING_NEVER_FULL,
    FINDING_OVERRIDDEN,
    FINDING_UNUSED,
    FINDING_KIND_COUNT
} finding_kind;

typedef struct finding {
    finding_kind kind;
    install_file file;
    const mod_package *package; /* NULL unless it is about what a package holds, or its twin */
    const char *detail, *fix;
} finding;

typedef struct checked_game {
    uint64_t budget;        /* TEXSIM_NO_BUDGET for none */
    uint64_t card, reserve; /* 0 unless the budget came from them */
    bool is_whole_game;     /* rather than chosen maps */

    file_cache *cache;
    /* `modded.game` has the layers: the install, then the mods, of which a later one wins. Without
     * mods, `vanilla` stays zeroed. */
    game_source modded, vanilla;
    const char **mod_names; /* by layer */
    region *regions;        /* by name */
    size_t region_count;

    /* It has no scene. Its `mod_files`, `missing` and `incomplete` cover all the regions. */
    importer whole;
    ARRAY(mod_package) packages; /* by name */
    name_map package_by_name;
    ARRAY(finding) findings;   /* by kind, then by path */
    ARRAY(const char *) notes; /* sentences that qualify the result */

    texsim_elden_ring_import request;
    texsim_monitor relay; /* the sources' monitor, so the struct must not move */
    const texsim_monitor *monitor;
    char stage[64]; /* what the relay puts before a task */
    bool lost_note;
    arena memory;
} checked_game;

checked_game *checked_game_create(const texsim_check_setup *setup, texsim_error *error);
void checked_game_free(checked_game *game);

/* NULL if no mod has a form of the package. */
const mod_package *checked_game_package(const checked_game *game, const char *name);

static inline uint32_t checked_game_mod_count(const checked_game *game)
{
    return install_layer_count(game->modded.game) - 1;
}

/* A short name for a layer from 1 on: that of its folder, where that tells it from the others. */
const char *checked_game_mod_name(const checked_game *game, uint32_t layer);

/* What the unmodded game takes at a place of the region. */
uint64_t region_vanilla_bytes(const checked_game *game, const region *r, uint32_t place);

#endif
