/* Naming each texture that a capture binds: by asset and form, by name, or by content key. */
#include "base/sort.h"
#include "base/text.h"
#include "commands/validate/groups.h"
#include "commands/validate/validation.h"

#include <stdlib.h>

/* A name or a key, and a form of an asset that has it. */
typedef struct label {
    const char *text;
    uint32_t asset;
    int form; /* FORM_UNKNOWN where both forms go by one name */
} label;

typedef ARRAY(label) label_list;

typedef struct label_run {
    const label *first;
    size_t count;
} label_run;

typedef struct naming {
    texsim_validation *v;
    const texsim_validate_setup *setup;
    label_list table_names, file_names, keys;
    bool has_table_names, has_index; /* each is gathered only if a texture needs it */
    key_index index;
    arena text;
} naming;

static int compare_assets(const void *a, const void *b)
{
    return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

static int compare_labels(const void *left, const void *right)
{
    const label *a = left, *b = right;
    int order = text_compare_folded(a->text, b->text);
    return order ? order : ORDER(a->asset, b->asset);
}

static void sort_labels(label_list *list)
{
    array_sort(list->items, list->count, sizeof *list->items, compare_labels);
}

static label_run find_labels(const label_list *list, const char *text)
{
    label wanted = {.text = text};
    size_t first =
        sorted_lower_bound(list->items, list->count, sizeof wanted, &wanted, compare_labels);
    size_t end = first;
    while (end < list->count && text_equal_folded(list->items[end].text, text))
        end++;
    return (label_run){end > first ? &list->items[first] : NULL, end - first};
}

/* In Elden Ring a low form's name is the full one's with "_l" after it. */
static bool add_table_name(naming *n, const char *name, uint32_t asset, texsim_error *error)
{
    if (!n->v->per_instance)
        return ARRAY_PUSH(&n->table_names, ((label){name, asset, FORM_UNKNOWN}), error);
    label full = {name, asset, TEXSIM_FULL};
    label low = {arena_printf(&n->text, error, "%s_l", name), asset, TEXSIM_LOW};
    return low.text && ARRAY_PUSH(&n->table_names, full, error) &&
           ARRAY_PUSH(&n->table_names, low, error);
}

static bool gather_table_names(naming *n, texsim_error *error)
{
    if (n->has_table_names)
        return true;
    n->has_table_names = true;
    const texsim_scene *scene = n->v->scene;
    for (uint32_t i = 0; i < scene->asset_count; i++)
        if (!add_table_name(n, scene->assets[i].name, i, error))
            return false;
    for (uint32_t i = 0; i < scene->model_count; i++)
        for (uint32_t j = 0; j < scene->models[i].slot_count; j++) {
            const texsim_slot *slot = &scene->models[i].slots[j];
            if (slot->texture && !add_table_name(n, slot->texture, slot->asset, error))
                return false;
        }
    sort_labels(&n->table_names);
    return true;
}

static bool gather_index(naming *n, texsim_error *error)
{
    if (n->has_index)
        return true;
    n->has_index = true;
    key_index_setup setup = {n->v->scene, n->setup->cache_directory, n->v->options.threads,
                             n->setup->monitor};
    if (!key_index_build(&n->index, &setup, error))
        return false;
    n->v->packages = n->index.packages;
    for (size_t i = 0; i < n->index.textures.count; i++) {
        const indexed_texture *t = &n->index.textures.items[i];
        if (!ARRAY_PUSH(&n->file_names, ((label){t->name, t->asset, (int)t->form}), error) ||
            !ARRAY_PUSH(&n->keys, ((label){t->key, t->asset, (int)t->form}), error))
            return false;
    }
    sort_labels(&n->file_names);
    sort_labels(&n->keys);
    return true;
}

/* `form` is the one that the capture states, if it does. */
static bool bind_labels(naming *n, label_run run, int form, bound_texture *texture,
                        texsim_error *error)
{
    if (run.count == 0)
        return true;
    uint32_t *assets = arena_new(&n->v->memory, run.count, sizeof *assets, error);
    if (!assets)
        return false;
    int implied = run.first->form;
    *texture = (bound_texture){.assets = assets};
    for (size_t i = 0; i < run.count; i++) {
        if (run.first[i].form != implied)
            implied = FORM_UNKNOWN;
        if (i == 0 || run.first[i].asset != run.first[i - 1].asset)
            assets[texture->asset_count++] = run.first[i].asset;
    }
    if (form == FORM_UNKNOWN)
        form = implied;
    if (form == FORM_UNKNOWN)
        texture->obstacle = OBSTACLE_BOTH_FORMS;
    else
        texture->form = (texsim_level)form;
    return true;
}

static bool bind_asset(naming *n, const capture_texture *given, bound_texture *texture,
                       texsim_error *error)
{
    label named = {given->asset, texsim_scene_find_asset(n->v->scene, given->asset), given->form};
    label_run run = {&named, named.asset != TEXSIM_NONE};
    return bind_labels(n, run, given->form, texture, error);
}

static bool bind_name(naming *n, const capture_texture *given, bound_texture *texture,
                      texsim_error *error)
{
    if (!gather_table_names(n, error))
        return false;
    label_run run = find_labels(&n->table_names, given->name);
    if (run.count == 0) {
        if (!gather_index(n, error))
            return false;
        run = find_labels(&n->file_names, given->name);
    }
    return bind_labels(n, run, given->form, texture, error);
}

static const char *label_file(const naming *n, const label *key)
{
    return n->v->scene->assets[key->asset].forms[key->form].file;
}

static bool bind_key(naming *n, const capture_texture *given, bound_texture *texture,
                     texsim_error *error)
{
    if (!gather_index(n, error))
        return false;
    label_run run = find_labels(&n->keys, given->key);
    if (!bind_labels(n, run, given->form, texture, error))
        return false;
    for (size_t i = 1; i < run.count && !texture->obstacle; i++)
        if (!group_is_shared(label_file(n, run.first), label_file(n, &run.first[i])))
            texture->obstacle = OBSTACLE_SEVERAL_GROUPS;
    return true;
}

/* Each way is tried while those before it leave a doubt. */
static bool bind_texture(naming *n, const capture_texture *given, bound_texture *texture,
                         texsim_error *error)
{
    texture->obstacle = OBSTACLE_UNKNOWN_TEXTURE;
    if (*given->asset && !bind_asset(n, given, texture, error))
        return false;
    if (texture->obstacle && *given->name && !bind_name(n, given, texture, error))
        return false;
    return !texture->obstacle || !*given->key || bind_key(n, given, texture, error);
}

bool validation_name_textures(texsim_validation *v, const texsim_validate_setup *setup,
                              texsim_error *error)
{
    naming n = {.v = v, .setup = setup};
    bool ok = true;
    for (size_t i = 0; ok && i < v->capture->textures.count; i++)
        ok = bind_texture(&n, &v->capture->textures.items[i], &v->textures[i], error);
    free(n.table_names.items);
    free(n.file_names.items);
    free(n.keys.items);
    key_index_free(&n.index);
    arena_free(&n.text);
    return ok;
}

bool bound_texture_is_in(const bound_texture *texture, uint32_t asset)
{
    return texture->asset_count > 0 && bsearch(&asset, texture->assets, texture->asset_count,
                                               sizeof asset, compare_assets) != NULL;
}

bool bound_texture_suits(const bound_texture *texture, const texsim_model *model)
{
    for (uint32_t i = 0; i < model->slot_count; i++)
        if (bound_texture_is_in(texture, model->slots[i].asset))
            return true;
    return false;
}
