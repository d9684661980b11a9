/* Copies of a scene, and how a game says what its rule needs as assets. */
#ifndef SCENE_REPACKAGE_H
#define SCENE_REPACKAGE_H

#include "texsim/repackage.h"

/* Its instances are borrowed from `source`, which must outlive it. The rest is its own. */
texsim_scene *scene_copy(const texsim_scene *source, texsim_error *error);

bool scene_is_repackaged(const texsim_scene *scene);
/* Whether the scene must go through texsim_scene_repackage before it replays under the options. */
bool scene_needs_repackaging(const texsim_scene *scene, const texsim_options *options);

/* A chain is a run of assets whose forms are the mips of one texture, smallest first. Each form is
 * loaded only after the one before it, and dropped before it. The first asset has a low form and
 * the texture's row, and slots name only it; the others have only a full form.
 *
 * This gives an asset's place in its chain, from 1, or 0 if it is in none. */
uint32_t scene_chain_place(const texsim_scene *scene, uint32_t asset);
/* How many assets a slot on this one uses: those of the chain that it starts, or else 1. */
uint32_t scene_chain_length(const texsim_scene *scene, uint32_t asset);

/* The textures that are to become one asset. */
typedef struct package {
    texsim_scene *scene; /* to add it to */
    const texsim_options *options;
    const texsim_scene *source;
    const texsim_asset *origin; /* the source's asset that holds the textures */
    const char *name;
    texsim_texture *textures; /* their low forms are to be set to what the new low form holds */
    size_t texture_count;
} package;

/* The descriptor's member. */
typedef struct packaging {
    bool by_texture;    /* each texture is a package; otherwise each asset is */
    bool always;        /* the game's own scenes are repackaged too */
    const char *option; /* the only option that `add` reads; NULL if it reads none */
    /* Adds the package's asset to its scene, and any others of its chain. */
    bool (*add)(const package *p, texsim_error *error);
} packaging;

/* Makes a texture's low form the mips of its own chain that are within a size, or its last mip.
 * Returns how many mips are left above them. */
uint32_t package_split(texsim_texture *texture, uint32_t width, uint32_t height);
/* A form of so many bytes, as numbers alone, stored in the same ratio as the origin. */
texsim_form package_form(const package *p, uint64_t bytes);
/* Adds an asset as the next of a chain, at `place`. */
bool package_add_to_chain(const package *p, const texsim_asset *asset, uint32_t place,
                          texsim_error *error);

#endif
