/* Building a scene in memory, and finding its rows. */
#include "scene/builder.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/limits.h"
#include "base/number.h"
#include "scene/store.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const scene_store *instance_owner(const scene_store *store)
{
    return store->lender ? store->lender : store;
}

static bool check_owns_instances(const scene_store *store, texsim_error *error)
{
    return !store->lender || FAIL(error, TEXSIM_ERROR_USAGE,
                                  "a repackaged scene borrows its instances; change its source");
}

bool store_publish(scene_store *store, bool ok)
{
    texsim_scene *scene = &store->scene;
    scene->assets = store->assets.items;
    scene->asset_count = (uint32_t)store->assets.count;
    scene->models = store->models.items;
    scene->model_count = (uint32_t)store->models.count;
    scene->draw_params = store->draw_params.items;
    scene->draw_param_count = (uint32_t)store->draw_params.count;
    scene->textures = store->textures.items;
    scene->texture_count = (uint32_t)store->textures.count;
    scene->notes = store->notes.items;
    scene->note_count = store->notes.count;
    scene->instances = instance_owner(store)->instances.items;
    scene->instance_count = (uint32_t)instance_owner(store)->instances.count;
    return ok;
}

bool store_keep_text(arena *memory, const char **text, texsim_error *error)
{
    if (!*text || !**text) {
        *text = NULL;
        return true;
    }
    *text = arena_text(memory, *text, error);
    return *text != NULL;
}

static bool check_room(size_t count, const char *kind, texsim_error *error)
{
    return count < LIMIT_ROWS ||
           FAIL(error, TEXSIM_ERROR_LIMIT, "more than %s %ss, which is the limit; split the scene",
                number_format_count(LIMIT_ROWS).text, kind);
}

static bool refuse_twin(const char *kind, const char *name, texsim_error *error)
{
    return FAIL(error, TEXSIM_ERROR_INPUT,
                "%s \"%s\" is defined twice; rename or remove one (letter case does not count)",
                kind, name);
}

/* Gives a name to the next row of a table. Nothing that can fail may follow it. */
static bool claim(name_map *names, const char *kind, const char *name, texsim_error *error)
{
    uint32_t index = (uint32_t)names->count;
    uint32_t held;
    return check_room(index, kind, error) && name_map_add(names, name, index, &held, error) &&
           (held == index || refuse_twin(kind, name, error));
}

texsim_scene *texsim_scene_create(const char *game, const char *root, texsim_error *error)
{
    if (!game || !*game) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "a scene needs the name of its game");
        return NULL;
    }
    scene_store *store = array_new(1, sizeof *store, error);
    if (!store)
        return NULL;
    texsim_scene *scene = &store->scene;
    store->game = game_find(game);
    scene->game = store->game->name ? store->game->name : game;
    scene->root = root && *root ? root : ".";
    scene->placement.area = TEXSIM_NONE;
    if (store_keep_text(&store->memory, &scene->game, error) &&
        store_keep_text(&store->memory, &scene->root, error))
        return scene;
    texsim_scene_free(scene);
    return NULL;
}

void texsim_scene_free(texsim_scene *scene)
{
    if (!scene)
        return;
    scene_store *store = store_of(scene);
    name_map_free(&store->asset_names);
    name_map_free(&store->model_names);
    name_map_free(&store->draw_param_ids);
    free(store->instance_names.entries);
    name_map_free(&store->texture_keys);
    free(store->assets.items);
    free(store->extras.items);
    free(store->textures.items);
    free(store->notes.items);
    free(store->span_scales.items);
    free(store->models.items);
    free(store->draw_params.items);
    free(store->instances.items);
    arena_free(&store->names);
    arena_free(&store->memory);
    free(store);
}

const game_descriptor *scene_game(const texsim_scene *scene)
{
    return view_of(scene)->game;
}

bool scene_set_draw_params_file(texsim_scene *scene, const char *path, texsim_error *error)
{
    if (!store_keep_text(&store_of(scene)->memory, &path, error))
        return false;
    scene->draw_params_file = path;
    return true;
}

bool scene_set_directory(texsim_scene *scene, const char *directory, texsim_error *error)
{
    if (!store_keep_text(&store_of(scene)->memory, &directory, error))
        return false;
    scene->directory = directory;
    return true;
}

bool texsim_scene_set_placement(texsim_scene *scene, const texsim_placement *placement,
                                texsim_error *error)
{
    texsim_placement row = *placement;
    if (!row.in_world)
        row.to_world = (texsim_vec3){0};
    if (!geometry_check_point(row.to_world, "to_world", error) ||
        !store_keep_text(&store_of(scene)->memory, &row.frame, error))
        return false;
    scene->placement = row;
    return true;
}

static bool keep_form(scene_store *store, texsim_form *form, texsim_error *error)
{
    if (!store_keep_text(&store->memory, &form->file, error))
        return false;
    form->exists = form->exists || form->file || form->bytes;
    if (!form->exists)
        *form = (texsim_form){0};
    return true;
}

bool texsim_scene_add_asset(texsim_scene *scene, const texsim_asset *asset, texsim_error *error)
{
    scene_store *store = store_of(scene);
    texsim_asset row = *asset;
    texsim_form *low = &row.forms[TEXSIM_LOW];
    texsim_form *full = &row.forms[TEXSIM_FULL];
    if (!store_keep_text(&store->names, &row.name, error) || !keep_form(store, low, error) ||
        !keep_form(store, full, error) || !scene_check_asset(&row, error))
        return false;
    if (!low->exists) {
        *low = *full;
        *full = (texsim_form){0};
    }
    size_t count = store->assets.count + 1;
    return store_publish(store, ARRAY_RESERVE(&store->assets, count, error) &&
                                    ARRAY_RESERVE(&store->extras, count, error) &&
                                    claim(&store->asset_names, "asset", row.name, error) &&
                                    ARRAY_PUSH(&store->extras, (asset_extras){0}, error) &&
                                    ARRAY_PUSH(&store->assets, row, error));
}

bool texsim_scene_set_asset_mod(texsim_scene *scene, uint32_t asset, const char *mod,
                                texsim_error *error)
{
    scene_store *store = store_of(scene);
    if (!scene_check_index("asset", asset, scene->asset_count, error) ||
        !store_keep_text(&store->memory, &mod, error))
        return false;
    store->extras.items[asset].mod = mod;
    return true;
}

const char *texsim_scene_asset_mod(const texsim_scene *scene, uint32_t asset)
{
    return asset < scene->asset_count ? view_of(scene)->extras.items[asset].mod : NULL;
}

static bool keep_slots(scene_store *store, texsim_model *model, texsim_error *error)
{
    texsim_slot *slots = NULL;
    if (model->slot_count &&
        !(slots = arena_new(&store->memory, model->slot_count, sizeof *slots, error)))
        return false;
    for (uint32_t i = 0; i < model->slot_count; i++) {
        slots[i] = model->slots[i];
        if (!scene_check_slot(&store->scene, &slots[i], error) ||
            !store_keep_text(&store->memory, &slots[i].texture, error))
            return false;
    }
    model->slots = slots;
    return true;
}

bool texsim_scene_add_model(texsim_scene *scene, const texsim_model *model, texsim_error *error)
{
    scene_store *store = store_of(scene);
    texsim_model row = *model;
    return store_publish(store, scene_check_name("model", row.name, error) &&
                                    store_keep_text(&store->names, &row.name, error) &&
                                    keep_slots(store, &row, error) &&
                                    ARRAY_RESERVE(&store->models, store->models.count + 1, error) &&
                                    claim(&store->model_names, "model", row.name, error) &&
                                    ARRAY_PUSH(&store->models, row, error));
}

static number_text id_text(int64_t id)
{
    number_text key;
    snprintf(key.text, sizeof key.text, "%" PRId64, id);
    return key;
}

bool texsim_scene_set_draw_param(texsim_scene *scene, const texsim_draw_param *row,
                                 texsim_error *error)
{
    scene_store *store = store_of(scene);
    texsim_draw_param copy = *row;
    if (!scene_check_draw_param(&copy, error))
        return false;
    uint32_t index = texsim_scene_find_draw_param(scene, copy.id);
    if (index != TEXSIM_NONE) {
        store->draw_params.items[index] = copy;
        return true;
    }
    const char *id = arena_text(&store->names, id_text(copy.id).text, error);
    return store_publish(
        store, id && ARRAY_RESERVE(&store->draw_params, store->draw_params.count + 1, error) &&
                   claim(&store->draw_param_ids, "draw parameter", id, error) &&
                   ARRAY_PUSH(&store->draw_params, copy, error));
}

static named_rows instance_rows(const scene_store *store)
{
    _Static_assert(offsetof(texsim_instance, name) == 0, "an instance starts with its name");
    return (named_rows){store->instances.items, sizeof(texsim_instance)};
}

static bool index_instances(scene_store *store, texsim_error *error)
{
    name_index *names = &store->instance_names;
    return name_index_extend(names, instance_rows(store), (uint32_t)store->instances.count,
                             error) &&
           (names->count == store->instances.count ||
            refuse_twin("instance", store->instances.items[names->count].name, error));
}

static bool add_instance(texsim_scene *scene, const texsim_instance *instance, bool indexed,
                         texsim_error *error)
{
    scene_store *store = store_of(scene);
    texsim_instance row = *instance;
    bool ok = check_owns_instances(store, error) && scene_check_instance(scene, &row, error) &&
              check_room(store->instances.count, "instance", error) &&
              store_keep_text(&store->names, &row.name, error) &&
              ARRAY_PUSH(&store->instances, row, error);
    if (ok && indexed && !index_instances(store, error)) {
        store->instances.count--;
        ok = false;
    }
    if (ok)
        scene->bounds = scene->instance_count ? box_union(scene->bounds, row.box) : row.box;
    return store_publish(store, ok);
}

bool texsim_scene_add_instance(texsim_scene *scene, const texsim_instance *instance,
                               texsim_error *error)
{
    return add_instance(scene, instance, true, error);
}

bool scene_append_instance(texsim_scene *scene, const texsim_instance *instance,
                           texsim_error *error)
{
    return add_instance(scene, instance, false, error);
}

bool texsim_scene_set_span_scale(texsim_scene *scene, uint32_t instance, double scale,
                                 texsim_error *error)
{
    scene_store *store = store_of(scene);
    if (!check_owns_instances(store, error) ||
        !scene_check_index("instance", instance, scene->instance_count, error))
        return false;
    if (!(scale > 0 && scale <= LIMIT_METRES))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "span_scale %s is out of range; give a factor above 0, or leave it empty for 1",
                    number_format(scale).text);
    while (scale != 1 && store->span_scales.count <= instance)
        if (!ARRAY_PUSH(&store->span_scales, 1.0, error))
            return false;
    if (instance < store->span_scales.count)
        store->span_scales.items[instance] = scale;
    return true;
}

double texsim_scene_span_scale(const texsim_scene *scene, uint32_t instance)
{
    const scene_store *owner = instance_owner(view_of(scene));
    return instance < owner->span_scales.count ? owner->span_scales.items[instance] : 1;
}

bool scene_has_span_scales(const texsim_scene *scene)
{
    return instance_owner(view_of(scene))->span_scales.count > 0;
}

bool scene_index_instances(texsim_scene *scene, uint32_t twins[2], texsim_error *error)
{
    scene_store *store = store_of(scene);
    if (index_instances(store, error))
        return true;
    twins[1] = store->instance_names.count;
    twins[0] = texsim_scene_find_instance(scene, scene->instances[twins[1]].name);
    return false;
}

uint32_t texsim_scene_find_asset(const texsim_scene *scene, const char *name)
{
    return name_map_find(&view_of(scene)->asset_names, name);
}

uint32_t texsim_scene_find_model(const texsim_scene *scene, const char *name)
{
    return name_map_find(&view_of(scene)->model_names, name);
}

uint32_t scene_find_draw_param_text(const texsim_scene *scene, const char *id)
{
    return name_map_find(&view_of(scene)->draw_param_ids, id);
}

uint32_t texsim_scene_find_draw_param(const texsim_scene *scene, int64_t id)
{
    return scene_find_draw_param_text(scene, id_text(id).text);
}

uint32_t texsim_scene_find_instance(const texsim_scene *scene, const char *name)
{
    const scene_store *owner = instance_owner(view_of(scene));
    return name_index_find(&owner->instance_names, instance_rows(owner), name);
}

void scene_set_form_storage(texsim_scene *scene, uint32_t asset, texsim_level level,
                            texsim_codec codec, uint64_t stored)
{
    assert(asset < scene->asset_count && scene->assets[asset].forms[level].exists);
    texsim_form *form = &store_of(scene)->assets.items[asset].forms[level];
    *form = (texsim_form){.exists = true, .bytes = form->bytes, .stored = stored, .codec = codec};
}
