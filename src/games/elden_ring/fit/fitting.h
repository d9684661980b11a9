/* A fit: which mips the mods' textures lose, and the folder that holds the result. */
#ifndef GAMES_ELDEN_RING_FIT_FITTING_H
#define GAMES_ELDEN_RING_FIT_FITTING_H

#include "games/elden_ring/check/checked_game.h"
#include "io/json.h"
#include "texsim/fit.h"
#include "texture/texture.h"

#define FIT_LIST_NAME "changes.csv"
#define FIT_RECORD_NAME "fit.json"

/* Sizes in texels are counted in half octaves: bin n is 2^(n/2). */
enum { EXPOSURE_BINS = 2 * TEXTURE_MAX_MIPS + 1 };

/* A texture of a file that the game now loads. A "drop" is a number of top mips that it loses. */
typedef struct fit_texture {
    const package_texture *source;
    const package_texture *unmodded;  /* NULL if the game has none of this name in this form */
    struct fit_texture *partner;      /* the same texture in the other form; may be NULL */
    uint32_t sound_drops;             /* a bit for each drop that leaves a sound texture */
    uint64_t bytes[TEXTURE_MAX_MIPS]; /* of its pixels, by drop */
    uint8_t most_drop;                /* that the plan may choose */
    uint8_t chosen;                   /* by the plan */

    /* These follow from what is chosen: see fit_package_settle. */
    uint8_t drop;
    uint8_t twin_drop; /* of a full texture: where a twin that is made from it starts */

    /* How much of the screen, summed over instances and viewpoints, could show each size. */
    float exposure[EXPOSURE_BINS];
    double widest_span; /* metres; 0 if no checked map draws it */
} fit_texture;

/* By which a later fit knows a file for this one's work. */
typedef struct fit_stamp {
    uint64_t size;
    uint32_t checksum; /* CRC-32 */
} fit_stamp;

typedef struct fit_form {
    fit_texture *textures; /* none if the file is absent or damaged */
    uint32_t count;

    /* These follow from what is chosen, but writing makes the size exact. */
    bool is_written;
    uint64_t bytes;
    fit_stamp file; /* once it is written */
} fit_form;

/* Why a twin is made from its package's mips. */
typedef enum twin_fault {
    TWIN_SOUND,
    TWIN_MISSING,
    TWIN_STALE,
    TWIN_DAMAGED,
    TWIN_LARGER
} twin_fault;

typedef struct fit_package {
    const mod_package *source;
    fit_form forms[2];       /* by texsim_level */
    twin_fault found_fault;  /* by the check: missing or stale */
    twin_fault fault;        /* follows from what is chosen */
    ARRAY(place_run) places; /* that hold it in memory, by index into the fit's */
    uint64_t bytes_before;   /* that each of those counted for it */
    uint32_t worst_place;    /* of those, before the fit; TEXSIM_NONE if there are none */
} fit_package;

/* A row of the list. */
typedef struct fit_change {
    const fit_package *package;
    texsim_level form;
    const fit_texture *from; /* whose mips it keeps */
    const fit_texture *old;  /* what it replaces; NULL if nothing does */
    uint32_t drop;
    int64_t saved;
} fit_change;

typedef struct fitting {
    texsim_fit totals; /* first, so that the two pointers convert */
    checked_game *game;
    const char *directory, *command;
    uint32_t screen_height;
    bool below_unmodded, dry_run;

    fit_package *packages; /* as the game's */
    size_t package_count;

    /* The places of all the regions, one after another. */
    uint32_t place_count;
    uint32_t *first_place;          /* by region */
    uint64_t *bytes_before, *bytes; /* by place */
    uint32_t worst_place;           /* by `bytes` */

    ARRAY(fit_change) changes; /* the largest saving first */
    fit_stamp list;
    arena memory;
} fitting;

/* The steps, in the order that they run. */
bool fit_check_folder(const texsim_fit_setup *setup, texsim_error *error);
bool fit_list_packages(fitting *fit, texsim_error *error);
bool fit_list_places(fitting *fit, texsim_error *error);
void fit_measure_exposure(fitting *fit);
bool fit_choose_drops(fitting *fit, texsim_error *error);
/* With a NULL set, it only finds the sizes. */
bool fit_put_packages(fitting *fit, output_set *set, texsim_error *error);
bool fit_list_changes(fitting *fit, texsim_error *error);
bool fit_put_list(fitting *fit, output_set *set, texsim_error *error);
/* Has the commit remove what an earlier fit left, and adds the record, which must come last. */
bool fit_put_record(const fitting *fit, output_set *set, texsim_error *error);

/* Works out the drops, the sizes and what is written, from what is chosen. */
void fit_package_settle(fit_package *package);
/* The least sound drop above `drop`; `drop` itself if there is none. */
uint32_t fit_next_drop(const fit_texture *texture, uint32_t drop);
texsim_texture_form fit_shape_after(const fit_texture *texture, uint32_t drop);
/* NULL if the form has no texture of that name, which is the full form's name for it. */
fit_texture *fit_find_texture(const fit_package *package, texsim_level form, const char *name);
/* What going from one drop to another costs, in magnified mips by the share of the screen. */
double fit_visible_loss(const fit_texture *texture, uint32_t from, uint32_t to);

/* Sets `bytes` at every place from the packages' sizes. */
void fit_sum_places(fitting *fit);
/* Appends "near Gatefront (m60)", or the map and a position. */
void fit_write_place(buffer *out, const fitting *fit, uint32_t place);

/* "shrunk", "stale twin replaced" and so on. */
const char *fit_change_kind(const fit_change *change);
game_path fit_change_texture(const fit_change *change);
/* Metres within which a shrunk texture is magnified, on the object that stretches it most. 0 if the
 * loss is seen nowhere, and NAN for a new twin's texture. */
double fit_change_softer_within(const fitting *fit, const fit_change *change);

/* The caller releases it. NULL if an allocation failed. */
json_t *fit_json(const fitting *fit);
fit_stamp fit_stamp_of(byte_span file);

static inline uint64_t fit_package_bytes(const fit_package *package)
{
    return package->forms[TEXSIM_FULL].bytes + package->forms[TEXSIM_LOW].bytes;
}

static inline game_path fit_file_name(const fit_package *package, texsim_level form)
{
    return game_package_path(package->source->name, form == TEXSIM_LOW);
}

/* Whether a form's file is made from the other form's. */
static inline bool fit_form_is_made(const fit_package *package, texsim_level form)
{
    return form == TEXSIM_LOW && package->fault != TWIN_SOUND;
}

#endif
