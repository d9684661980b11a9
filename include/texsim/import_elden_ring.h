/* Making a scene from an unpacked Elden Ring install, and reading the game's draw parameters. */
#ifndef TEXSIM_IMPORT_ELDEN_RING_H
#define TEXSIM_IMPORT_ELDEN_RING_H

#include "texsim/scene.h"

TEXSIM_BEGIN

/* Assumed: a tile is loaded within one and a half times its side. */
#define TEXSIM_ELDEN_RING_TILE_RANGE 384.0

/* Where a dungeon stands, for those that the game's params place wrongly or not at all. */
typedef struct texsim_map_place {
    char map[16];
    texsim_vec3 offset; /* from the map's frame to the open world's */
} texsim_map_place;

/* Zero it and set what is needed. Everything is borrowed. */
typedef struct texsim_elden_ring_import {
    const char *install;
    const char *const *maps; /* names such as "m10_00_00_00", and patterns with * and ? */
    size_t map_count;
    const char *const *mods; /* folders laid over the install; a later one wins */
    size_t mod_count;
    const char *const *params; /* files or folders laid over the params; a later one wins */
    size_t param_count;
    const texsim_map_place *places;
    size_t place_count;
    bool world;     /* put even a single dungeon in the open world's frame */
    bool stand_in;  /* keep an instance whose model is missing, as a 2 m cube */
    bool part_rows; /* an asset takes the draw row that its part names, if any, over its model's */
    double
        tile_range;   /* of a 256 m tile, doubling with the side; 0: TEXSIM_ELDEN_RING_TILE_RANGE */
    uint32_t threads; /* 0: one a core */
} texsim_elden_ring_import;

/* Writes the scene, and the lists of what was missing or unused, to `directory`. Returns a summary
 * for people, to be freed with texsim_text_free. */
TEXSIM_API char *texsim_import_elden_ring(const texsim_elden_ring_import *request,
                                          const char *directory, const texsim_monitor *monitor,
                                          texsim_error *error);

/* Lays the PartsDrawParam rows of a file or folder, in any form that the import reads, over the
 * scene's rows of the same ids. What the file does not give stays as it was. */
TEXSIM_API bool texsim_scene_overlay_draw_params(texsim_scene *scene, const char *path,
                                                 const texsim_monitor *monitor,
                                                 texsim_error *error);

TEXSIM_END
#endif
