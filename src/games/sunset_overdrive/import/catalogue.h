/* The assets that an import needs: each is asked for, read once on the pool, and then looked up. */
#ifndef GAMES_SUNSET_OVERDRIVE_IMPORT_CATALOGUE_H
#define GAMES_SUNSET_OVERDRIVE_IMPORT_CATALOGUE_H

#include "games/sunset_overdrive/format/texture.h"
#include "games/sunset_overdrive/format/world.h"
#include "games/sunset_overdrive/import/archives.h"
#include "scene/missing.h"
#include "texsim/import_sunset_overdrive.h"

typedef struct catalogue_item {
    const sunset_entry *entry;
    const char *needed_by;     /* first; NULL for a zone */
    const texsim_error *fault; /* NULL unless it was skipped as damaged */
    union {                    /* by the entry's kind; an HD stream is only checked */
        sunset_zone zone;
        sunset_model model;
        sunset_material material; /* or a template */
        sunset_texture texture;
    };
} catalogue_item;

/* Set the first two and zero the rest. It is closed whether or not opening succeeded. */
typedef struct catalogue {
    const texsim_sunset_import *options;
    const texsim_monitor *monitor;
    archive_set archives;
    missing_list missing;
    ARRAY(catalogue_item *) wanted[SUNSET_KIND_COUNT]; /* in the order first asked for */
    uint64_t damaged_textures;
    catalogue_item **by_entry;
    struct catalogue_worker *workers;
    arena items;
} catalogue;

bool catalogue_open(catalogue *c, texsim_error *error);
void catalogue_close(catalogue *c);

/* Reads the chosen zones and every asset that they lead to. `wanted` then has those that could be
 * read, with the zones in the order of their paths. */
bool catalogue_read_zones(catalogue *c, texsim_error *error);
/* What was looked for and not had, once the zones are read. */
texsim_incomplete catalogue_incomplete(const catalogue *c);
/* NULL unless it was read. `path` may be NULL. */
const catalogue_item *catalogue_get(const catalogue *c, sunset_kind kind, const char *path);

/* Of a material that was read, over its template's if that was. */
void catalogue_textures(const catalogue *c, const catalogue_item *material,
                        sunset_texture_set *textures);

#endif
