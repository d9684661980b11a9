/* The files of the mod loaders ModEngine2 and me3, and the order in which each lays its mods. */
#ifndef GAMES_ELDEN_RING_FORMAT_LOADER_FILE_H
#define GAMES_ELDEN_RING_FORMAT_LOADER_FILE_H

#include "base/array.h"
#include "base/bytes.h"

#define LIMIT_LOADER_MODS 1000

typedef struct loader_mod {
    const char *folder; /* as written, with the escapes undone */
    const char *id;     /* what me3's other packages call it; may be NULL */
    bool is_enabled;
    bool is_absent; /* for the caller to set before it sorts */
    const struct json_t *entry;
} loader_mod;

/* Starts zeroed, and is freed whether or not parsing succeeded. It owns its strings. */
typedef struct loader_file {
    const char *loader;     /* "ModEngine2" or "me3" */
    bool is_switched_off;   /* ModEngine2 loads no mod at all */
    bool is_for_nightreign; /* and not for Elden Ring too */
    ARRAY(loader_mod) mods; /* weakest first, but for me3's links */
    struct json_t *root;
} loader_file;

bool loader_file_parse(byte_span text, loader_file *file, texsim_error *error);
void loader_file_free(loader_file *file);

/* Drops the absent mods, and sorts the rest by load_after and load_before. */
bool loader_file_sort(loader_file *file, texsim_error *error);

#endif
