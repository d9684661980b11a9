/* Matching a capture with the scene: each texture by asset and form, by name or by content key;
 * then each row's instance by name or by origin, and the asset that its model binds. */
#include "base/geometry.h"
#include "base/monitor.h"
#include "base/sort.h"
#include "base/text.h"
#include "commands/validate/validation.h"

#include <stdlib.h>
#include <string.h>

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

static bool add_table_name(naming *n, const char *name, uint32_t asset, texsim_error *error)
{
    const char *suffix = n->v->rules->low_name_suffix;
    if (!suffix)
        return ARRAY_PUSH(&n->table_names, ((label){name, asset, FORM_UNKNOWN}), error);
    label full = {name, asset, TEXSIM_FULL};
    label low = {arena_printf(&n->text, error, "%s%s", name, suffix), asset, TEXSIM_LOW};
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

static bool are_related(const capture_rules *rules, const char *file, const char *other)
{
    return strcmp(file, other) == 0 ||
           (rules->files_are_related && rules->files_are_related(file, other));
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
        if (!are_related(n->v->rules, label_file(n, run.first), label_file(n, &run.first[i])))
            texture->obstacle = OBSTACLE_SEVERAL_GROUPS;
    return true;
}

/* Tries the asset, the name and the key in turn, until one settles the texture and its form. */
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

/* Two origins count as one if closer than twice the frame's worst error, within these metres. */
#define FINEST_RESOLUTION 0.0005
#define COARSEST_RESOLUTION 0.01

static bool is_shared(origin_match match, const frame_offset *offset)
{
    double resolution =
        clamp_between(2 * offset->worst_error, FINEST_RESOLUTION, COARSEST_RESOLUTION);
    return match.next_error < match.error + resolution;
}

static obstacle find_by_origin(const texsim_validation *v, const origin_map *map,
                               const capture_row *row, judged_slot *slot)
{
    const frame_offset *offset = &v->offsets[row->frame];
    if (offset->source == OFFSET_AMBIGUOUS && !isnan(row->origin.x))
        return OBSTACLE_SEVERAL_OFFSETS;
    if (isnan(row->origin.x) || offset->source == OFFSET_NOT_NEEDED)
        return OBSTACLE_UNKNOWN_INSTANCE;

    texsim_vec3 point = vec3_subtract(row->origin, offset->metres);
    origin_match match = origin_map_find(map, point, &v->textures[row->texture]);
    if (is_shared(match, offset))
        return OBSTACLE_SHARED_ORIGIN;
    if (match.instance != TEXSIM_NONE) {
        slot->instance = match.instance;
        return OBSTACLE_NONE;
    }
    match = origin_map_find(map, point, NULL);
    if (!is_shared(match, offset))
        slot->instance = match.instance;
    return match.instance == TEXSIM_NONE ? OBSTACLE_UNKNOWN_INSTANCE : OBSTACLE_NOT_IN_MODEL;
}

static bool switch_together(const texsim_validation *v, uint32_t asset, uint32_t other)
{
    const texsim_asset *a = &v->scene->assets[asset], *b = &v->scene->assets[other];
    return asset == other || (v->per_instance && a->pin == b->pin &&
                              a->forms[TEXSIM_FULL].exists == b->forms[TEXSIM_FULL].exists);
}

static obstacle find_asset(const texsim_validation *v, const bound_texture *texture,
                           judged_slot *slot)
{
    const texsim_model *model = &v->scene->models[v->scene->instances[slot->instance].model];
    uint32_t found = TEXSIM_NONE;
    for (uint32_t i = 0; i < model->slot_count; i++) {
        uint32_t asset = model->slots[i].asset;
        if (!bound_texture_is_in(texture, asset))
            continue;
        if (found == TEXSIM_NONE)
            found = asset;
        else if (!switch_together(v, found, asset))
            return OBSTACLE_SEVERAL_ASSETS;
    }
    if (found == TEXSIM_NONE)
        return OBSTACLE_NOT_IN_MODEL;
    slot->asset = found;
    return OBSTACLE_NONE;
}

static void place_slot(const texsim_validation *v, const origin_map *map, const capture_row *row,
                       judged_slot *slot)
{
    const bound_texture *texture = &v->textures[row->texture];
    if (texture->asset_count == 1)
        slot->asset = texture->assets[0];
    if (!texture->obstacle)
        slot->form = (int)texture->form;

    obstacle at_origin =
        slot->instance == TEXSIM_NONE ? find_by_origin(v, map, row, slot) : OBSTACLE_NONE;
    slot->obstacle = texture->obstacle ? texture->obstacle
                     : at_origin       ? at_origin
                                       : find_asset(v, texture, slot);
}

/* Returns whether any row has an origin. */
static bool find_by_name(texsim_validation *v)
{
    bool has_origins = false;
    for (size_t i = 0; i < v->capture->rows.count; i++) {
        const capture_row *row = &v->capture->rows.items[i];
        v->slots[i] = (judged_slot){
            .instance = texsim_scene_find_instance(v->scene, row->instance),
            .asset = TEXSIM_NONE,
            .form = FORM_UNKNOWN,
            .with_fov = {NAN, FORM_UNKNOWN},
            .without_fov = {NAN, FORM_UNKNOWN},
            .border = NAN,
        };
        has_origins |= !isnan(row->origin.x);
    }
    return has_origins;
}

static void warn_of_offsets(const texsim_validation *v, const origin_map *map,
                            const texsim_monitor *monitor)
{
    size_t ambiguous = 0, not_found = 0;
    for (size_t i = 0; i < v->capture->frames.count; i++) {
        ambiguous += v->offsets[i].source == OFFSET_AMBIGUOUS;
        not_found += v->offsets[i].source == OFFSET_NOT_FOUND;
    }
    if (ambiguous > 0)
        monitor_warn(monitor, "several offsets fit %zu of %zu frames equally well; give --offset",
                     ambiguous, v->capture->frames.count);
    if (not_found > 0)
        monitor_warn(monitor, "no whole-metre offset fits %zu of %zu frames; %s", not_found,
                     v->capture->frames.count,
                     map->entries.count == 0
                         ? "the scene has no origins (x, y and z in instances.csv)"
                         : "check that the scene is of the same map, or give --offset");
}

bool validation_find_instances(texsim_validation *v, const texsim_validate_setup *setup,
                               texsim_error *error)
{
    origin_map map = {0};
    bool ok = (!find_by_name(v) || origin_map_build(&map, v->scene, error)) &&
              offset_solve(v, &map, setup, error);
    if (ok) {
        for (size_t i = 0; i < v->capture->rows.count; i++)
            place_slot(v, &map, &v->capture->rows.items[i], &v->slots[i]);
        warn_of_offsets(v, &map, setup->monitor);
    }
    origin_map_free(&map);
    return ok;
}

texsim_camera validation_camera(const texsim_validation *v, const capture_row *row)
{
    return (texsim_camera){vec3_subtract(row->camera.position, v->offsets[row->frame].metres),
                           v->options.fov > 0 ? v->options.fov : row->camera.fov_y};
}

static bool is_better_supported(frame_offset a, frame_offset b)
{
    if (offset_is_known(a) != offset_is_known(b))
        return offset_is_known(a);
    return b.source == OFFSET_NOT_NEEDED || a.matched > b.matched;
}

frame_offset validation_main_offset(const texsim_validation *v)
{
    frame_offset best = {.source = OFFSET_NOT_NEEDED};
    for (size_t i = 0; i < v->capture->frames.count; i++)
        if (is_better_supported(v->offsets[i], best))
            best = v->offsets[i];
    return best;
}
