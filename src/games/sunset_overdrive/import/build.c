/* Turning what was read into a scene's rows. */
#include "games/sunset_overdrive/import/build.h"

#include "base/error.h"
#include "base/geometry.h"
#include "io/path.h"

#include <stdlib.h>
#include <string.h>

/* One of the current zone's models. */
typedef struct zone_model {
    const catalogue_item *item; /* NULL if it is missing */
    uint32_t row;               /* TEXSIM_NONE until it is placed */
} zone_model;

typedef struct builder {
    const catalogue *source;
    texsim_scene *scene;
    ARRAY(texsim_slot) slots;
    ARRAY(zone_model) models;
    name_map zone_names;
    buffer name;
    uint64_t left_out;
} builder;

static texsim_form form_of(const catalogue *c, const sunset_entry *entry, uint64_t bytes,
                           bool compressed)
{
    return (texsim_form){.exists = true,
                         .bytes = bytes,
                         .stored = entry->size,
                         .codec = compressed ? TEXSIM_CODEC_LZ4 : TEXSIM_CODEC_NONE,
                         .file = archives_holder(&c->archives, entry)->file.relative,
                         .offset = entry->offset,
                         .length = entry->size};
}

static bool find_or_add_asset(builder *b, const catalogue_item *sd, uint32_t *row,
                              texsim_error *error)
{
    *row = texsim_scene_find_asset(b->scene, sd->entry->path);
    if (*row != TEXSIM_NONE)
        return true;
    const sunset_texture *header = &sd->texture;
    texsim_asset asset = {.name = sd->entry->path, .low_width = header->sd.width};
    asset.forms[TEXSIM_LOW] = form_of(b->source, sd->entry, header->sd_length, header->compressed);
    const catalogue_item *hd = catalogue_get(b->source, SUNSET_HD_STREAM, sd->entry->path);
    if (hd)
        asset.forms[TEXSIM_FULL] =
            form_of(b->source, hd->entry, header->hd_length, hd->entry->size != header->hd_length);
    *row = b->scene->asset_count;
    return texsim_scene_add_asset(b->scene, &asset, error);
}

static bool add_slots(builder *b, const sunset_mesh *mesh, texsim_error *error)
{
    const catalogue_item *material = catalogue_get(b->source, SUNSET_MATERIAL, mesh->material);
    if (!material)
        return true;
    sunset_texture_set textures;
    catalogue_textures(b->source, material, &textures);
    for (uint32_t i = 0; i < textures.count; i++) {
        const catalogue_item *texture = catalogue_get(b->source, SUNSET_TEXTURE, textures.paths[i]);
        texsim_slot slot = {.span = mesh->span};
        if (texture && !(find_or_add_asset(b, texture, &slot.asset, error) &&
                         ARRAY_PUSH(&b->slots, slot, error)))
            return false;
    }
    return true;
}

static bool find_or_add_model(builder *b, const catalogue_item *item, uint32_t *row,
                              texsim_error *error)
{
    *row = texsim_scene_find_model(b->scene, item->entry->path);
    if (*row != TEXSIM_NONE)
        return true;
    b->slots.count = 0;
    for (uint32_t i = 0; i < item->model.mesh_count; i++)
        if (!add_slots(b, &item->model.meshes[i], error))
            return false;
    *row = b->scene->model_count;
    texsim_model model = {item->entry->path, b->slots.items, (uint32_t)b->slots.count};
    return texsim_scene_add_model(b->scene, &model, error);
}

static texsim_box place_box(const sunset_model *model, const sunset_placement *placement)
{
    affine_map map;
    double centre[3], half[3];
    for (int i = 0; i < 3; i++) {
        centre[i] = model->centre[i];
        half[i] = model->half_extents[i];
        map.shift[i] = placement->position[i];
        for (int axis = 0; axis < 3; axis++)
            map.weights[i][axis] = placement->axes[axis][i];
    }
    return affine_box(&map, centre, half);
}

/* Every path that reaches here ends in its kind's extension. */
static void append_stem(buffer *text, const char *name)
{
    buffer_append(text, name, (size_t)(strrchr(name, '.') - name));
}

static bool add_instance(builder *b, const char *zone_name, const sunset_placement *placement,
                         uint32_t index, texsim_error *error)
{
    zone_model *model = &b->models.items[placement->model];
    if (!model->item) {
        b->left_out++;
        return true;
    }
    if (model->row == TEXSIM_NONE && !find_or_add_model(b, model->item, &model->row, error))
        return false;
    b->name.size = 0;
    append_stem(&b->name, zone_name);
    buffer_text(&b->name, "/");
    append_stem(&b->name, path_name(model->item->entry->path));
    buffer_printf(&b->name, "_%u", index);
    buffer_u8(&b->name, 0);
    const float *origin = placement->position;
    texsim_instance instance = {.name = (const char *)b->name.data,
                                .model = model->row,
                                .draw_param = TEXSIM_NONE,
                                .box = place_box(&model->item->model, placement),
                                .origin = {origin[0], origin[1], origin[2]},
                                .range = b->source->options->range};
    return buffer_check(&b->name, error) && texsim_scene_add_instance(b->scene, &instance, error);
}

static bool add_zone(builder *b, const catalogue_item *item, uint32_t index, texsim_error *error)
{
    const sunset_zone *zone = &item->zone;
    const char *path = item->entry->path;
    uint32_t first_of_name;
    if (!name_map_add(&b->zone_names, path_name(path), index, &first_of_name, error) ||
        !ARRAY_RESERVE(&b->models, zone->model_count, error))
        return false;
    for (uint32_t i = 0; i < zone->model_count; i++)
        b->models.items[i] =
            (zone_model){catalogue_get(b->source, SUNSET_MODEL, zone->models[i]), TEXSIM_NONE};

    /* Prefabs in different folders share names. */
    const char *name = first_of_name == index ? path_name(path) : path;
    for (uint32_t i = 0; i < zone->placement_count; i++) {
        if (!add_instance(b, name, &zone->placements[i], i, error)) {
            error_add_context(error, "zone %s", path);
            return FAIL_FROM(error, archives_holder(&b->source->archives, item->entry)->file.path);
        }
    }
    return true;
}

bool build_sunset_scene(const catalogue *c, texsim_scene *scene, uint64_t *left_out,
                        texsim_error *error)
{
    builder b = {.source = c, .scene = scene};
    size_t count = c->wanted[SUNSET_ZONE].count;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = monitor_progress(c->monitor, "placing instances", i, count, error) &&
             add_zone(&b, c->wanted[SUNSET_ZONE].items[i], i, error);
    *left_out = b.left_out;
    free(b.slots.items);
    free(b.models.items);
    name_map_free(&b.zone_names);
    buffer_free(&b.name);
    return ok;
}
