/* Turns the catalogue into a scene, and tells the user what was done. */
#include "base/error.h"
#include "base/geometry.h"
#include "base/limits.h"
#include "base/number.h"
#include "games/sunset_overdrive/game.h"
#include "games/sunset_overdrive/import/catalogue.h"
#include "io/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NEVER_MET_REAL_FILES \
    "This import has been tested on generated installs only, never on the game's own files."
#define ALWAYS_ACTIVE \
    "Every instance is always active; the import's --range METRES stands for the game's loading " \
    "of hexes."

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

/* `top` is the half that has the largest mip. */
static texsim_texture_form shape_of(const texture_info *top, uint32_t mips)
{
    return (texsim_texture_form){top->width, top->height, mips, pixel_format_name(top->format)};
}

static bool add_texture(texsim_scene *scene, uint32_t asset, const sunset_texture *header,
                        texsim_error *error)
{
    texsim_texture texture = {.asset = asset};
    texture.forms[TEXSIM_LOW] = shape_of(&header->sd, header->sd.mips);
    texture.forms[TEXSIM_FULL] = scene->assets[asset].forms[TEXSIM_FULL].exists
                                     ? shape_of(&header->hd, header->hd.mips + header->sd.mips)
                                     : texture.forms[TEXSIM_LOW];
    return texsim_scene_add_texture(scene, &texture, error);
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
    return texsim_scene_add_asset(b->scene, &asset, error) &&
           add_texture(b->scene, *row, header, error);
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
    return buffer_check(&b->name, error) && texsim_scene_add_instance(b->scene, &instance, error) &&
           texsim_scene_set_span_scale(b->scene, b->scene->instance_count - 1,
                                       sunset_span_scale(&model->item->model, placement), error);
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

/* Models and assets come in the order of their first use. `*left_out` counts the instances whose
 * model is missing. */
static bool build_scene(const catalogue *c, texsim_scene *scene, uint64_t *left_out,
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

texsim_sunset_import texsim_sunset_import_default(void)
{
    return (texsim_sunset_import){.range = INFINITY};
}

static bool check_options(const texsim_sunset_import *options, texsim_error *error)
{
    if (!options || !options->install || !options->out)
        return FAIL(error, TEXSIM_ERROR_USAGE, "an import needs an install and a scene's folder");
    if (options->range == INFINITY || (options->range > 0 && options->range <= LIMIT_METRES))
        return true;
    return FAIL(error, TEXSIM_ERROR_USAGE, "the range is %s; give a distance above 0, in metres",
                number_format(options->range).text);
}

/* An empty scene would pass for a city that needs no memory. */
static bool check_not_empty(const catalogue *c, const texsim_scene *scene, texsim_error *error)
{
    if (scene->instance_count > 0)
        return true;
    if (missing_count(&c->missing, NULL) == 0)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, c->options->install, 0,
                       "the chosen zones place no models; choose others with --zone");
    buffer lines = {0};
    missing_summarise(&c->missing, &lines);
    char *missing = buffer_take_text(&lines, error);
    if (!missing)
        return false;
    const char *first = missing + strspn(missing, " ");
    error_set_in(
        error, TEXSIM_ERROR_INPUT, c->options->install, 0,
        "no instance is left, because the install lacks %.*s; check that the install is whole",
        (int)strcspn(first, "\n"), first);
    free(missing);
    return false;
}

static void summarise_textures(const texsim_scene *scene, buffer *text)
{
    uint64_t bytes[2] = {0}, streams = 0;
    for (uint32_t i = 0; i < scene->asset_count; i++) {
        const texsim_form *forms = scene->assets[i].forms;
        bytes[TEXSIM_LOW] += forms[TEXSIM_LOW].bytes;
        bytes[TEXSIM_FULL] += forms[TEXSIM_FULL].bytes;
        streams += forms[TEXSIM_FULL].exists;
    }
    buffer_printf(text, "  textures    %s (%s SD)\n", number_format_count(scene->asset_count).text,
                  number_format_bytes((double)bytes[TEXSIM_LOW]).text);
    buffer_printf(text, "  HD streams  %s (%s)\n", number_format_count(streams).text,
                  number_format_bytes((double)bytes[TEXSIM_FULL]).text);
}

static char *summarise(const catalogue *c, const texsim_scene *scene, uint64_t left_out,
                       texsim_error *error)
{
    buffer text = {0};
    buffer_text(&text, "Wrote the scene ");
    buffer_escaped(&text, c->options->out);
    buffer_printf(&text, "\n  zones       %s%s\n",
                  number_format_count(c->wanted[SUNSET_ZONE].count).text,
                  c->options->zone_count ? "" : " (assumed: each hex's main and ground zone)");
    buffer_printf(&text, "  instances   %s", number_format_count(scene->instance_count).text);
    if (left_out > 0)
        buffer_printf(&text, " (and %s left out)", number_format_count(left_out).text);
    buffer_printf(&text, "\n  models      %s\n", number_format_count(scene->model_count).text);
    summarise_textures(scene, &text);
    if (missing_count(&c->missing, NULL) > 0) {
        buffer_text(&text, "Missing, and listed in " MISSING_FILE_NAME ":\n");
        missing_summarise(&c->missing, &text);
    }
    if (c->options->range == INFINITY)
        buffer_text(&text, ALWAYS_ACTIVE "\n");
    buffer_text(&text, NEVER_MET_REAL_FILES "\n");
    return buffer_take_text(&text, error);
}

/* What every later result must say. */
static bool add_caveats(const catalogue *c, texsim_scene *scene, texsim_error *error)
{
    const char *const notes[] = {
        NEVER_MET_REAL_FILES,
        "The import leaves out actors, decals, effects, impostors and an instance's own materials.",
        c->options->zone_count == 0 ? "The scene has each hex's main and ground zone. Which zones "
                                      "the game loads is not known."
                                    : NULL,
        c->options->range == INFINITY ? ALWAYS_ACTIVE : NULL};
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        if (notes[i] && !texsim_scene_add_note(scene, notes[i], error))
            return false;
    texsim_incomplete incomplete = catalogue_incomplete(c);
    texsim_scene_set_incomplete(scene, &incomplete);
    return true;
}

static char *import(catalogue *c, texsim_scene *scene, texsim_error *error)
{
    uint64_t left_out;
    if (!catalogue_open(c, error) || !catalogue_read_zones(c, error) ||
        !build_scene(c, scene, &left_out, error))
        return NULL;
    missing_warn_of_damage(&c->missing, c->monitor);
    if (!check_not_empty(c, scene, error) || !add_caveats(c, scene, error))
        return NULL;
    if (scene->asset_count == 0)
        monitor_warn(c->monitor, "no material led to a texture, so the scene streams nothing");
    char *summary = summarise(c, scene, left_out, error);
    if (summary && missing_save_scene(&c->missing, scene, c->options->out, error))
        return summary;
    free(summary);
    return NULL;
}

char *texsim_import_sunset_overdrive(const texsim_sunset_import *options,
                                     const texsim_monitor *monitor, texsim_error *error)
{
    if (!check_options(options, error))
        return NULL;
    catalogue c = {.options = options, .monitor = monitor};
    texsim_scene *scene = texsim_scene_create(SUNSET_OVERDRIVE, options->install, error);
    char *summary = scene ? import(&c, scene, error) : NULL;
    texsim_scene_free(scene);
    catalogue_close(&c);
    return summary;
}
