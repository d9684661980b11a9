/* Copying a scene, with its assets as they are or packaged for another rule. */
#include "scene/repackage.h"

#include "base/error.h"
#include "base/number.h"
#include "base/sort.h"
#include "scene/builder.h"
#include "scene/store.h"
#include "scene/textures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* What a file, and each texture in it, may take beside pixels: headers, names and padding. */
#define HEADER_ALLOWANCE 4096

bool scene_is_repackaged(const texsim_scene *scene)
{
    return view_of(scene)->is_repackaged;
}

uint32_t scene_chain_place(const texsim_scene *scene, uint32_t asset)
{
    return asset < scene->asset_count ? view_of(scene)->extras.items[asset].chain_place : 0;
}

uint32_t scene_chain_length(const texsim_scene *scene, uint32_t asset)
{
    uint32_t length = 1;
    while (scene_chain_place(scene, asset + length) == length + 1)
        length++;
    return length;
}

/* All but the assets, textures and models. */
static texsim_scene *copy_layout(const texsim_scene *source, const char *game, texsim_error *error)
{
    texsim_scene *scene = texsim_scene_create(game, source->root, error);
    if (!scene)
        return NULL;
    const scene_store *from = view_of(source);
    store_of(scene)->lender = from->lender ? from->lender : from;
    scene->bounds = source->bounds;
    scene->incomplete = source->incomplete;
    bool ok =
        store_publish(store_of(scene), scene_set_directory(scene, source->directory, error)) &&
        scene_set_draw_params_file(scene, source->draw_params_file, error) &&
        texsim_scene_set_landmarks(scene, source->landmarks, source->landmark_count, error) &&
        texsim_scene_set_placement(scene, &source->placement, error);
    for (size_t i = 0; ok && i < source->note_count; i++)
        ok = texsim_scene_add_note(scene, source->notes[i], error);
    for (uint32_t i = 0; ok && i < source->draw_param_count; i++)
        ok = texsim_scene_set_draw_param(scene, &source->draw_params[i], error);
    if (ok)
        return scene;
    texsim_scene_free(scene);
    return NULL;
}

/* The builder makes a lone form the low one, which a later link of a chain must not have. */
static bool add_asset(texsim_scene *scene, const texsim_asset *asset, uint32_t chain_place,
                      texsim_error *error)
{
    if (!texsim_scene_add_asset(scene, asset, error))
        return false;
    scene_store *store = store_of(scene);
    store->extras.items[scene->asset_count - 1].chain_place = chain_place;
    if (chain_place > 1) {
        texsim_form *forms = store->assets.items[scene->asset_count - 1].forms;
        forms[TEXSIM_FULL] = forms[TEXSIM_LOW];
        forms[TEXSIM_LOW] = (texsim_form){0};
    }
    return true;
}

texsim_scene *scene_copy(const texsim_scene *source, texsim_error *error)
{
    texsim_scene *scene = copy_layout(source, source->game, error);
    bool ok = scene != NULL;
    for (uint32_t i = 0; ok && i < source->asset_count; i++)
        ok = add_asset(scene, &source->assets[i], scene_chain_place(source, i), error) &&
             texsim_scene_set_asset_mod(scene, i, texsim_scene_asset_mod(source, i), error);
    for (uint32_t i = 0; ok && i < source->texture_count; i++)
        ok = texsim_scene_add_texture(scene, &source->textures[i], error);
    for (uint32_t i = 0; ok && i < source->model_count; i++)
        ok = texsim_scene_add_model(scene, &source->models[i], error);
    if (!ok) {
        texsim_scene_free(scene);
        return NULL;
    }
    store_of(scene)->is_repackaged = scene_is_repackaged(source);
    return scene;
}

uint32_t package_split(texsim_texture *texture, uint32_t width, uint32_t height)
{
    uint32_t first = texture_form_first_within(texture->forms[TEXSIM_FULL], width, height);
    texture->forms[TEXSIM_LOW] = texture_form_from_mip(texture->forms[TEXSIM_FULL], first);
    return first;
}

texsim_form package_form(const package *p, uint64_t bytes)
{
    const texsim_form *low = &p->origin->forms[TEXSIM_LOW], *full = &p->origin->forms[TEXSIM_FULL];
    double decoded = (double)(low->bytes + full->bytes),
           stored = (double)(low->stored + full->stored);
    return (texsim_form){
        .exists = bytes > 0,
        .bytes = bytes,
        .stored =
            decoded > 0 ? (uint64_t)MIN(round((double)bytes * stored / decoded), 0x1p62) : bytes,
        .codec = (full->exists ? full : low)->codec,
    };
}

bool package_add_to_chain(const package *p, const texsim_asset *asset, uint32_t place,
                          texsim_error *error)
{
    return add_asset(p->scene, asset, place, error);
}

typedef struct repackager {
    package next;
    const packaging *rule;
    texsim_texture *sorted; /* the source's textures, by asset */
    uint32_t *source_index; /* of each of those */
    uint32_t *texture_home; /* by the source's texture: its new asset */
    uint32_t *asset_home; /* by the source's asset: where a slot without a size goes, if anywhere */
    bool *lacks_a_row;    /* by the source's asset: it has a texture that its rows leave out */
    uint64_t dropped_slots;
    arena text;
} repackager;

static bool sort_textures(repackager *r, texsim_error *error)
{
    const texsim_scene *source = r->next.source;
    size_t count = source->texture_count;
    uint64_t *keys = arena_new(&r->text, 2 * count, sizeof *keys, error);
    r->sorted = arena_new(&r->text, count, sizeof *r->sorted, error);
    r->source_index = arena_new(&r->text, count, sizeof *r->source_index, error);
    r->texture_home = arena_new(&r->text, count, sizeof *r->texture_home, error);
    r->asset_home = arena_new(&r->text, source->asset_count, sizeof *r->asset_home, error);
    r->lacks_a_row = arena_new(&r->text, source->asset_count, sizeof *r->lacks_a_row, error);
    if (!keys || !r->sorted || !r->source_index || !r->texture_home || !r->asset_home ||
        !r->lacks_a_row)
        return false;
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint64_t)source->textures[i].asset << 32 | i;
    keys = sort_by_high_bits(keys, keys + count, count, 32);
    for (size_t i = 0; i < count; i++) {
        r->source_index[i] = (uint32_t)keys[i];
        r->sorted[i] = source->textures[r->source_index[i]];
    }
    return true;
}

static bool add_package(repackager *r, const char *name, size_t first, size_t count,
                        texsim_error *error)
{
    package *p = &r->next;
    uint32_t home = p->scene->asset_count;
    p->name = name;
    p->textures = r->sorted + first;
    p->texture_count = count;
    if (!name || !r->rule->add(p, error))
        return false;
    for (size_t i = first; i < first + count; i++) {
        r->sorted[i].asset = r->texture_home[r->source_index[i]] = home;
        if (!texsim_scene_add_texture(p->scene, &r->sorted[i], error))
            return false;
    }
    return true;
}

/* Its textures cannot be told apart, so only what every rule holds of it is counted. */
static bool add_unsized_asset(const package *p, texsim_error *error)
{
    texsim_asset asset = {.name = p->origin->name};
    asset.forms[TEXSIM_LOW] = package_form(p, p->origin->forms[TEXSIM_LOW].bytes);
    asset.forms[TEXSIM_LOW].exists = true;
    p->scene->incomplete.unmeasured_forms += p->origin->forms[TEXSIM_FULL].exists;
    return texsim_scene_add_asset(p->scene, &asset, error);
}

/* The new forms hold only the textures that have rows, so the memory of any other is left out. An
 * asset without any rows is counted when it is added. */
static void count_unsized_texture(repackager *r, uint32_t asset)
{
    if (r->lacks_a_row[asset] || view_of(r->next.source)->extras.items[asset].texture_count == 0)
        return;
    r->lacks_a_row[asset] = true;
    r->next.scene->incomplete.unmeasured_forms++;
}

/* A file is larger than its rows if they leave out a texture, or all but one face of a cube map. */
static bool has_more_than_rows(const texsim_asset *asset, const texsim_texture *rows, size_t count)
{
    uint64_t explained = HEADER_ALLOWANCE;
    for (size_t i = 0; i < count; i++)
        explained += HEADER_ALLOWANCE + texture_form_bytes(rows[i].forms[TEXSIM_FULL]);
    const texsim_form *whole =
        &asset->forms[asset->forms[TEXSIM_FULL].exists ? TEXSIM_FULL : TEXSIM_LOW];
    return whole->file && whole->bytes > explained;
}

/* `first` is where the asset's textures start among the sorted ones. */
static bool repackage_asset(repackager *r, uint32_t asset, size_t first, texsim_error *error)
{
    package *p = &r->next;
    const asset_extras *extras = &view_of(p->source)->extras.items[asset];
    uint32_t home = p->scene->asset_count, count = extras->texture_count;
    bool is_split = r->rule->by_texture && count > 1;
    p->origin = &p->source->assets[asset];
    r->asset_home[asset] = is_split ? TEXSIM_NONE : home;
    if (has_more_than_rows(p->origin, r->sorted + first, count))
        count_unsized_texture(r, asset);

    bool ok = is_split || (count ? add_package(r, p->origin->name, first, count, error)
                                 : add_unsized_asset(p, error));
    for (size_t i = first; ok && is_split && i < first + count; i++) {
        const char *texture = r->sorted[i].name ? r->sorted[i].name : "";
        ok = add_package(r, arena_printf(&r->text, error, "%s/%s", p->origin->name, texture), i, 1,
                         error);
    }
    for (uint32_t added = home; ok && added < p->scene->asset_count; added++)
        ok = texsim_scene_set_asset_mod(p->scene, added, extras->mod, error);
    return ok;
}

static bool repackage_model(repackager *r, const texsim_model *model, texsim_error *error)
{
    texsim_slot *slots = arena_new(&r->text, model->slot_count, sizeof *slots, error);
    if (!slots)
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->slot_count; i++) {
        const texsim_slot *slot = &model->slots[i];
        uint32_t texture = texsim_scene_find_texture(r->next.source, slot);
        if (texture == TEXSIM_NONE)
            count_unsized_texture(r, slot->asset);
        slots[count] = *slot;
        slots[count].asset =
            texture == TEXSIM_NONE ? r->asset_home[slot->asset] : r->texture_home[texture];
        count += slots[count].asset != TEXSIM_NONE;
    }
    r->dropped_slots += model->slot_count - count;
    return texsim_scene_add_model(r->next.scene, &(texsim_model){model->name, slots, count}, error);
}

static bool add_notes(repackager *r, texsim_error *error)
{
    texsim_scene *scene = r->next.scene;
    char note[256];
    snprintf(
        note, sizeof note,
        "The textures were repackaged for %s (assumed): pixel bytes without headers, stored in "
        "the same ratio as their asset, and without pins.",
        scene->game);
    if (scene_game(scene) != scene_game(r->next.source) &&
        !texsim_scene_add_note(scene, note, error))
        return false;
    snprintf(note, sizeof note,
             "Slots that name a texture which textures.csv lacks are left out: %s.",
             number_format_count(r->dropped_slots).text);
    return r->dropped_slots == 0 || texsim_scene_add_note(scene, note, error);
}

static bool repackage(repackager *r, texsim_error *error)
{
    const texsim_scene *source = r->next.source;
    store_of(r->next.scene)->is_repackaged = true;
    bool ok = sort_textures(r, error);
    for (uint32_t asset = 0, first = 0; ok && asset < source->asset_count; asset++) {
        ok = repackage_asset(r, asset, first, error);
        first += view_of(source)->extras.items[asset].texture_count;
    }
    for (uint32_t i = 0; ok && i < source->model_count; i++)
        ok = repackage_model(r, &source->models[i], error);
    return ok && add_notes(r, error);
}

static const game_descriptor *game_wanted(const texsim_scene *scene, const texsim_options *options)
{
    return options->policy[0] ? game_find(options->policy) : scene_game(scene);
}

bool scene_needs_repackaging(const texsim_scene *scene, const texsim_options *options)
{
    const game_descriptor *game = game_wanted(scene, options);
    return game != scene_game(scene) ||
           (game->packaging && game->packaging->always && !scene_is_repackaged(scene));
}

static bool check_source(const texsim_scene *scene, const game_descriptor *game,
                         texsim_error *error)
{
    if (scene_is_repackaged(scene))
        return FAIL(error, TEXSIM_ERROR_USAGE, "the scene is repackaged already; give its source");
    if (!game->packaging)
        return FAIL(error, TEXSIM_ERROR_USAGE, "%s's rule takes only its own scenes", game->name);
    return scene->texture_count > 0 || scene->asset_count == 0 ||
           FAIL_IN(error, TEXSIM_ERROR_INPUT, scene->directory, 0,
                   "the scene has no texture sizes, so its textures cannot be packaged for %s; add "
                   "textures.csv, or import the scene again",
                   game->name);
}

texsim_scene *texsim_scene_repackage(const texsim_scene *scene, const texsim_options *options,
                                     texsim_error *error)
{
    if (!scene || !options) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "repackaging needs a scene and options");
        return NULL;
    }
    if (!texsim_options_check(options, error))
        return NULL;
    if (!scene_needs_repackaging(scene, options))
        return scene_copy(scene, error);
    const game_descriptor *game = game_wanted(scene, options);
    texsim_scene *result =
        check_source(scene, game, error) ? copy_layout(scene, game->name, error) : NULL;
    repackager r = {{result, options, .source = scene}, .rule = game->packaging};
    bool ok = result && repackage(&r, error);
    arena_free(&r.text);
    if (ok)
        return result;
    texsim_scene_free(result);
    return NULL;
}
