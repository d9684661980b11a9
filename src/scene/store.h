/* The memory behind a scene, for the files that build one. */
#ifndef SCENE_STORE_H
#define SCENE_STORE_H

#include "base/arena.h"
#include "base/array.h"
#include "base/cpu.h"
#include "base/names.h"
#include "scene/game.h"

/* What is known of an asset beyond its public row. */
typedef struct asset_extras {
    const char *mod;
    uint32_t last_texture, texture_count;
    uint32_t chain_place; /* see scene_chain_place */
} asset_extras;

typedef struct scene_store {
    texsim_scene scene; /* first, so that the two pointers convert */
    const game_descriptor *game;
    /* The scene whose instances this one borrows, or NULL. */
    const struct scene_store *lender;
    bool is_repackaged;
    bool states_counts; /* its scene.json has the key "incomplete" */
    /* Names lie together, apart from the rest, so that looking them up stays in the cache. */
    arena names, memory;
    ARRAY(texsim_asset) assets;
    ARRAY(asset_extras) extras; /* by asset */
    ARRAY(texsim_model) models;
    ARRAY(texsim_draw_param) draw_params;
    ARRAY(texsim_texture) textures;
    ARRAY(const char *) notes;
    ARRAY(texsim_instance) instances;
    ARRAY(double) span_scales; /* by instance, as far as the last that is not 1 */
    name_index instance_names;
    /* One thread finds models while another stores instances, so the two share no cache line. */
    char gap[CPU_CACHE_LINE];
    name_map asset_names, model_names, draw_param_ids, texture_keys;
} scene_store;

static inline scene_store *store_of(texsim_scene *scene)
{
    return (scene_store *)scene;
}

static inline const scene_store *view_of(const texsim_scene *scene)
{
    return (const scene_store *)scene;
}

/* Shows the caller the arrays as they now are, even after a failure, which may have moved them.
 * Returns `ok`. */
bool store_publish(scene_store *store, bool ok);

/* Replaces borrowed text with a copy in `memory`. Empty text becomes NULL. */
bool store_keep_text(arena *memory, const char **text, texsim_error *error);

#endif
