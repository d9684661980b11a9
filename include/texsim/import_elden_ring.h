/* Making a scene from an unpacked Elden Ring install, and reading the game's draw parameters. */
#ifndef TEXSIM_IMPORT_ELDEN_RING_H
#define TEXSIM_IMPORT_ELDEN_RING_H

#include "texsim/scene.h"

TEXSIM_BEGIN

/* Metres within which a 256 m tile is loaded. Assumed: one and a half times its side. */
#define TEXSIM_ELDEN_RING_TILE_RANGE 384.0
/* Metres within which a dungeon's part is loaded, among other maps. Assumed: as a small tile. */
#define TEXSIM_ELDEN_RING_DUNGEON_RANGE 384.0

/* Where a dungeon stands, for those that the game's params place wrongly or not at all. */
typedef struct texsim_map_place {
    /* The map's name, such as "m13_00_00_00". */
    char map[16];
    /* Metres to add to a position in the map to get one in the open world. */
    texsim_vec3 offset;
} texsim_map_place;

/* What to import. Start from {0}: only `install` and `maps` are required. The strings and arrays
 * are borrowed for the call. */
typedef struct texsim_elden_ring_import {
    /* The unpacked game: the folder that holds eldenring.exe, or the one above it. */
    const char *install;
    /* Names such as "m10_00_00_00", patterns with * and ?, and sites of grace such as "Gatefront",
     * each of which stands for its dungeon or for the tiles round it. At least one. */
    const char *const *maps;
    size_t map_count;
    /* Mod folders laid over the install; a later one wins. Default none. */
    const char *const *mods;
    size_t mod_count;
    /* Param files or folders laid over the game's and the mods'; a later one wins. Default none. */
    const char *const *params;
    size_t param_count;
    /* Offsets that replace those of the game's params. Default none. */
    const texsim_map_place *places;
    size_t place_count;
    /* Put even a single dungeon in the open world's frame. Default false: it keeps its own. */
    bool world;
    /* Keep a part whose model is missing, as a 2 m cube without textures. Default false. */
    bool stand_in;
    /* An asset takes the draw row that its part names, if any. Default false: its model's row. */
    bool part_rows;
    /* Metres within which a 256 m tile is loaded; it doubles with the tile's side. Default (0)
     * TEXSIM_ELDEN_RING_TILE_RANGE. */
    double tile_range;
    /* Threads that read files. Default (0) one for each core. */
    uint32_t threads;
    /* The open world whose maps the patterns take, with its dungeons: 60 for the base game's, 61
     * for the expansion's. Default 0: maps of both are an error. */
    uint32_t area;
    /* Metres within which a dungeon's part is loaded, in a scene of several maps; INFINITY for no
     * limit. Default (0) TEXSIM_ELDEN_RING_DUNGEON_RANGE. */
    double dungeon_range;
    TEXSIM_RESERVED(23);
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
