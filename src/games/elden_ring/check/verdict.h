/* What `check` makes of a checked game: the worst places, who weighs there, and the sentences that
 * the terminal and the page share. */
#ifndef GAMES_ELDEN_RING_CHECK_VERDICT_H
#define GAMES_ELDEN_RING_CHECK_VERDICT_H

#include "games/elden_ring/check/checked_game.h"
#include "io/json.h"

enum { MOST_SPOTS = 5 };

/* A place that is singled out. */
typedef struct check_spot {
    const region *region;
    uint32_t place;
    texsim_vec3 position;
    const char *grace; /* a site of grace; NULL if none is known there */
    uint64_t bytes, vanilla_bytes;
    /* By layer, what each mod's packages add; it sums to the difference of the two above. The
     * game's own layer has what several mods' maps, models and params add. */
    int64_t *added;
} check_spot;

typedef struct region_verdict {
    check_spot spots[MOST_SPOTS]; /* the worst first; none if the region has no places */
    size_t spot_count;
    uint32_t places_over_budget;
} region_verdict;

/* A texture at the worst place. */
typedef struct costly_texture {
    const package_texture *texture;
    const package_texture *own; /* the game's, if `texture` is a mod's and the game has one */
    uint32_t layer;
    uint64_t bytes; /* with its part of the twin */
} costly_texture;

typedef enum check_outcome {
    OUTCOME_NO_BUDGET,
    OUTCOME_FITS,
    OUTCOME_OVER,
    OUTCOME_UNKNOWN /* no place is over the budget, but not everything was counted */
} check_outcome;

typedef struct check_verdict {
    texsim_check totals;
    checked_game *game;
    check_outcome outcome;
    bool is_at_least;
    uint64_t peak_bound_bytes;
    region_verdict *regions; /* as the game's */
    size_t regions_over_budget;
    const check_spot *worst[MOST_SPOTS]; /* of all the regions */
    size_t worst_count;
    check_spot rise;                /* where the mods add most; no region if they add nothing */
    bool rise_is_elsewhere;         /* it is clearly larger than at any of the worst places */
    ARRAY(costly_texture) textures; /* the costliest first */
    arena memory;
} check_verdict;

/* Refuses a NULL that was passed to a public function. */
const check_verdict *check_verdict_of(const texsim_check *result, texsim_error *error);

const char *finding_kind_name(finding_kind kind);

static inline bool finding_is_error(const finding *found)
{
    return found->kind < FINDING_STALE_TWIN;
}

/* Each of these appends its words, or nothing if there is nothing to say. */

/* "Fits", "Does not fit" and so on, and then the reason. */
const char *check_outcome_title(const check_verdict *v);
void check_write_outcome(buffer *out, const check_verdict *v);
void check_write_errors(buffer *out, const check_verdict *v);
void check_write_left_out(buffer *out, const check_verdict *v);
void check_write_budget(buffer *out, const check_verdict *v);
void check_write_scope(buffer *out, const check_verdict *v);
void check_write_covers(buffer *out, const check_verdict *v);
void check_write_next_step(buffer *out, const check_verdict *v);
/* "near Gatefront (m60)", or "m60 at 10760, 104, 9576". */
void check_write_place(buffer *out, const check_spot *spot);
/* What the page and the text call the game's own layer in `added`. */
#define OTHER_CHANGES "maps, models and params"
#define CHECK_ASSUMED \
    "Each dungeon is loaded whole and alone, and the open world without its dungeons, so the " \
    "game " \
    "needs more near an entrance. A 256 m tile is loaded within 384 m. An object's textures are " \
    "in memory within its draw distance. Every object is shown."

/* The caller releases these. NULL if an allocation failed. */
json_t *check_json(const check_verdict *v, const char *command);
json_t *check_spot_json(const check_verdict *v, const check_spot *spot);

/* Appends check.html. A failed allocation marks the buffer. */
void check_write_page(buffer *out, const check_verdict *v);

#endif
