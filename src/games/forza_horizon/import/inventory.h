/* The ground's files in an install: found by their names, then read to learn what they are. */
#ifndef GAMES_FORZA_HORIZON_IMPORT_INVENTORY_H
#define GAMES_FORZA_HORIZON_IMPORT_INVENTORY_H

#include "base/names.h"
#include "games/forza_horizon/format/splat.h"
#include "games/forza_horizon/import/archive.h"
#include "io/install.h"
#include "texsim/import_forza_horizon.h"

typedef struct ground_file {
    const char *name; /* without its folder */
    install_file archive;
    geochunk_entry entry;
    bool is_splat;
    splat_name cell; /* of a splat map */

    /* Once it is read: */
    const texsim_error *fault; /* why it cannot be used; NULL if it can */
    const char **textures;     /* those that a splat map names, or a layer file's own */
    uint32_t texture_count;
    bool is_top;
    uint64_t undecoded_bytes;
} ground_file;

/* Starts zeroed, and is freed whatever failed. */
typedef struct inventory {
    install *game;
    ARRAY(ground_file) files;
    name_map layers_by_stem;
    ARRAY(const char *) other_seasons;
    arena text;
    struct inventory_worker *workers;
    uint32_t worker_count;
} inventory;

/* Finds the season's splat maps, and one quality of every layer file. Fails if there is no map. */
bool inventory_find(inventory *inv, const texsim_forza_import *options, texsim_error *error);
/* A damaged file is no failure: it gets a `fault`. */
bool inventory_read(inventory *inv, uint32_t threads, const texsim_monitor *monitor,
                    texsim_error *error);
void inventory_free(inventory *inv);

#endif
