/* Turns the inventory into a scene: a cell for each splat map, an asset for each texture. */
#include "texsim/import_forza_horizon.h"

#include "base/error.h"
#include "base/number.h"
#include "games/forza_horizon/cells.h"
#include "games/forza_horizon/import/inventory.h"
#include "scene/missing.h"

#include <stdio.h>
#include <stdlib.h>

#define NEVER_MET_REAL_FILES \
    "The import's readers follow a published description, and were never tested on a file from " \
    "the game."

static const missing_kind damaged_map = {"damaged splat map", "damaged splat maps",
                                         "their cells are left out"};
static const missing_kind damaged_layer = {"damaged layer file", "damaged layer files",
                                           "they are left out"};
static const missing_kind absent_texture = {"layer texture", "layer textures",
                                            "they take no memory, and a diffuse one is magenta"};
static const missing_kind absent_half = {"top or chain file", "top or chain files",
                                         "the texture's other file is loaded alone"};

typedef struct importer {
    inventory found;
    name_map chains, tops; /* files, by the texture's name in their header */
    texsim_scene *scene;
    ARRAY(texsim_slot) slots; /* of the cell in hand */
    missing_list missing;
    uint64_t bytes, undecoded_bytes;
} importer;

texsim_forza_import texsim_forza_import_default(void)
{
    return (texsim_forza_import){.track = "Brio", .season = "summer"};
}

static bool index_files(importer *im, texsim_error *error)
{
    for (uint32_t i = 0; i < im->found.files.count; i++) {
        const ground_file *file = &im->found.files.items[i];
        if (file->fault &&
            !missing_add_damaged(&im->missing, file->is_splat ? &damaged_map : &damaged_layer,
                                 file->name, file->archive.relative, file->fault, error))
            return false;
        if (!file->fault && !file->is_splat &&
            !name_map_add(file->is_top ? &im->tops : &im->chains, file->textures[0], i, NULL,
                          error))
            return false;
    }
    return true;
}

/* `file` may be NULL. */
static bool fill_form(importer *im, const ground_file *file, texsim_form *form, texsim_error *error)
{
    compression method;
    if (!file)
        return true;
    if (!geochunk_compression(&file->entry, &method, error))
        return false;
    *form = (texsim_form){.exists = true,
                          .bytes = file->entry.size,
                          .stored = file->entry.stored,
                          .codec = compression_codec(method),
                          .file = file->archive.relative,
                          .offset = file->entry.offset,
                          .length = file->entry.stored};
    im->bytes += form->bytes;
    im->undecoded_bytes += file->undecoded_bytes;
    return true;
}

static bool use_asset(importer *im, uint32_t asset, texsim_error *error)
{
    for (size_t i = 0; i < im->slots.count; i++)
        if (im->slots.items[i].asset == asset)
            return true;
    return ARRAY_PUSH(&im->slots, (texsim_slot){.asset = asset}, error);
}

static bool use_new_asset(importer *im, const char *name, const ground_file *low,
                          const ground_file *full, texsim_error *error)
{
    texsim_asset asset = {.name = name};
    return fill_form(im, low, &asset.forms[TEXSIM_LOW], error) &&
           fill_form(im, full, &asset.forms[TEXSIM_FULL], error) &&
           texsim_scene_add_asset(im->scene, &asset, error) &&
           use_asset(im, im->scene->asset_count - 1, error);
}

static const ground_file *find_file(const importer *im, const name_map *files, const char *texture)
{
    uint32_t index = name_map_find(files, texture);
    return index == TEXSIM_NONE ? NULL : &im->found.files.items[index];
}

static bool use_texture(importer *im, const char *name, const char *needed_by, texsim_error *error)
{
    uint32_t asset = texsim_scene_find_asset(im->scene, name);
    if (asset != TEXSIM_NONE)
        return use_asset(im, asset, error);
    const ground_file *chain = find_file(im, &im->chains, name);
    const ground_file *top = find_file(im, &im->tops, name);
    if (!chain && !top)
        return missing_add(&im->missing, &absent_texture, name, needed_by, error);
    return ((chain && top) || missing_add(&im->missing, &absent_half, name, needed_by, error)) &&
           use_new_asset(im, name, chain, top, error);
}

static bool add_cell(importer *im, const ground_file *map, texsim_error *error)
{
    char name[48];
    snprintf(name, sizeof name, "cell_%d_%d", map->cell.x, map->cell.z);
    if (texsim_scene_find_instance(im->scene, name) != TEXSIM_NONE)
        return true; /* a second copy, in a later archive */
    im->slots.count = 0;
    if (!use_new_asset(im, map->name, map, NULL, error))
        return false;
    for (uint32_t i = 0; i < map->texture_count; i++)
        if (!use_texture(im, map->textures[i], map->name, error))
            return false;
    texsim_model model = {name, im->slots.items, (uint32_t)im->slots.count};
    texsim_instance instance =
        cell_instance(name, im->scene->model_count, (grid_point){map->cell.x, map->cell.z});
    return texsim_scene_add_model(im->scene, &model, error) &&
           texsim_scene_add_instance(im->scene, &instance, error);
}

static bool add_cells(importer *im, const char *install_path, texsim_error *error)
{
    const ground_file *damaged = NULL;
    im->scene = texsim_scene_create(FORZA_HORIZON, install_path, error);
    if (!im->scene)
        return false;
    for (size_t i = 0; i < im->found.files.count; i++) {
        const ground_file *file = &im->found.files.items[i];
        if (file->is_splat && file->fault)
            damaged = file;
        else if (file->is_splat && !add_cell(im, file, error))
            return false;
    }
    if (im->scene->instance_count > 0 || !damaged)
        return true;
    *error = *damaged->fault;
    error_add_context(error, "no splat map can be read");
    return false;
}

/* What every later result must say. */
static bool add_caveats(const importer *im, texsim_error *error)
{
    uint64_t absent = missing_count(&im->missing, &absent_texture);
    /* A damaged file is usually also the absent half of a texture, and counts once. */
    texsim_incomplete incomplete = {
        .missing_maps = missing_count(&im->missing, &damaged_map),
        .missing_packages = absent,
        .named_packages = absent + im->scene->asset_count - im->scene->instance_count,
        .unmeasured_forms = MAX(missing_count(&im->missing, &absent_half),
                                missing_count(&im->missing, &damaged_layer))};
    texsim_scene_set_incomplete(im->scene, &incomplete);
    return texsim_scene_add_note(im->scene, NEVER_MET_REAL_FILES, error) &&
           texsim_scene_add_note(
               im->scene, "The scene has only the ground: no cars, buildings, plants or sky.",
               error);
}

static char *summarise(const importer *im, const texsim_forza_import *options, texsim_error *error)
{
    uint32_t cells = im->scene->instance_count, textures = im->scene->asset_count - cells;
    buffer text = {0};
    buffer_text(&text, "Wrote ");
    buffer_escaped(&text, options->out);
    buffer_printf(&text, ": %s cell%s and %s layer texture%s, %s in all.\n",
                  number_format_count(cells).text, cells == 1 ? "" : "s",
                  number_format_count(textures).text, textures == 1 ? "" : "s",
                  number_format_bytes((double)im->bytes).text);
    buffer_printf(&text,
                  "Of that, %s is normal files and height record 0: counted, never decoded.\n",
                  number_format_bytes((double)im->undecoded_bytes).text);
    missing_summarise(&im->missing, &text);
    buffer_text(&text, NEVER_MET_REAL_FILES "\n");
    return buffer_take_text(&text, error);
}

char *texsim_import_forza_horizon(const texsim_forza_import *options, const texsim_monitor *monitor,
                                  texsim_error *error)
{
    if (!options || !options->install || !options->out || !options->track || !options->season) {
        texsim_fail(error, TEXSIM_ERROR_USAGE,
                    "an import needs an install, a scene's folder, a track and a season");
        return NULL;
    }
    importer im = {0};
    char *summary = NULL;
    if (inventory_find(&im.found, options, error) &&
        inventory_read(&im.found, options->threads, monitor, error) && index_files(&im, error) &&
        add_cells(&im, options->install, error) && add_caveats(&im, error) &&
        missing_save_scene(&im.missing, im.scene, options->out, error)) {
        missing_warn_of_damage(&im.missing, monitor);
        summary = summarise(&im, options, error);
    }
    missing_free(&im.missing);
    free(im.slots.items);
    texsim_scene_free(im.scene);
    name_map_free(&im.chains);
    name_map_free(&im.tops);
    inventory_free(&im.found);
    return summary;
}
