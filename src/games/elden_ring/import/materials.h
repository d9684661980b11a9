/* The install's material definitions, by stem. */
#ifndef GAMES_ELDEN_RING_IMPORT_MATERIALS_H
#define GAMES_ELDEN_RING_IMPORT_MATERIALS_H

#include "games/elden_ring/import/importer.h"

typedef struct material_library material_library;

/* Decodes the binders on the pool. A definition is parsed when it is first asked for. */
material_library *material_library_open(importer *im, texsim_error *error);
void material_library_free(material_library *library);

/* One that is absent or damaged has no samplers, and is listed as missing for `user`. */
bool material_library_find(material_library *library, const char *stem, const char *user,
                           sampler_list *samplers, texsim_error *error);

#endif
