/* Reads the assets that an import needs, from the chosen zones through models and materials to
 * textures. */
#include "games/sunset_overdrive/import/catalogue.h"

#include "base/error.h"
#include "base/text.h"
#include "codec/decompress.h"
#include "games/sunset_overdrive/format/asset.h"
#include "io/parallel.h"
#include "io/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct catalogue_worker {
    buffer stored, decoded;
    arena results;
} catalogue_worker;

static const struct {
    uint32_t type;
    const char *task;
    missing_kind missing;
} kinds[SUNSET_KIND_COUNT] = {
    [SUNSET_ZONE] = {SUNSET_TYPE_ZONE, "reading zones", {"zone", "zones", "left out"}},
    [SUNSET_MODEL] = {SUNSET_TYPE_MODEL,
                      "reading models",
                      {"model", "models", "their instances are left out"}},
    [SUNSET_MATERIAL] = {SUNSET_TYPE_MATERIAL,
                         "reading materials",
                         {"material", "materials", "their meshes have no textures"}},
    [SUNSET_TEMPLATE] = {SUNSET_TYPE_TEMPLATE,
                         "reading templates",
                         {"template", "templates", "their default textures are left out"}},
    [SUNSET_TEXTURE] = {SUNSET_TYPE_TEXTURE,
                        "reading textures",
                        {"texture", "textures", "their slots are left out"}},
    [SUNSET_HD_STREAM] = {0,
                          "checking HD streams",
                          {"HD stream", "HD streams", "their textures are SD only"}},
};

static const missing_kind missing_archive = {"archive", "archives", "their assets are missing"};

bool catalogue_open(catalogue *c, texsim_error *error)
{
    if (!archives_open(&c->archives, c->options->install, error))
        return false;
    c->by_entry = array_new(c->archives.layout.entries.count, sizeof *c->by_entry, error);
    c->workers = array_new(parallel_threads(c->options->threads), sizeof *c->workers, error);
    return c->by_entry && c->workers;
}

void catalogue_close(catalogue *c)
{
    for (uint32_t i = 0; c->workers && i < parallel_threads(c->options->threads); i++) {
        buffer_free(&c->workers[i].stored);
        buffer_free(&c->workers[i].decoded);
        arena_free(&c->workers[i].results);
    }
    for (int kind = 0; kind < SUNSET_KIND_COUNT; kind++)
        free(c->wanted[kind].items);
    free(c->workers);
    free(c->by_entry);
    arena_free(&c->items);
    missing_free(&c->missing);
    archives_close(&c->archives);
}

static catalogue_item **item_of(const catalogue *c, const sunset_entry *entry)
{
    return &c->by_entry[entry - c->archives.layout.entries.items];
}

/* An asset that the install lacks goes on the list of what is missing. */
static bool catalogue_want(catalogue *c, sunset_kind kind, const char *path, const char *needed_by,
                           texsim_error *error)
{
    const sunset_entry *entry = archives_find(&c->archives, kind, path);
    if (!entry)
        return missing_add(&c->missing, &kinds[kind].missing, path, needed_by, error);
    if (!archives_holder(&c->archives, entry)->file.path)
        return missing_add(&c->missing, &missing_archive,
                           c->archives.layout.archives.items[entry->archive], entry->path, error) &&
               missing_add(&c->missing, &kinds[kind].missing, entry->path, needed_by, error);
    if (*item_of(c, entry))
        return true;
    catalogue_item *item = arena_new(&c->items, 1, sizeof *item, error);
    if (!item)
        return false;
    *item = (catalogue_item){.entry = entry, .needed_by = needed_by};
    *item_of(c, entry) = item;
    return ARRAY_PUSH(&c->wanted[kind], item, error);
}

const catalogue_item *catalogue_get(const catalogue *c, sunset_kind kind, const char *path)
{
    const sunset_entry *entry = path ? archives_find(&c->archives, kind, path) : NULL;
    const catalogue_item *item = entry ? *item_of(c, entry) : NULL;
    return item && !item->fault ? item : NULL;
}

void catalogue_textures(const catalogue *c, const catalogue_item *material,
                        sunset_texture_set *textures)
{
    const catalogue_item *defaults =
        catalogue_get(c, SUNSET_TEMPLATE, material->material.template_path);
    sunset_material_textures(&material->material, defaults ? &defaults->material : NULL, textures);
}

static bool check_hd_stream(const catalogue *c, const sunset_entry *entry, texsim_error *error)
{
    uint32_t length = catalogue_get(c, SUNSET_TEXTURE, entry->path)->texture.hd_length;
    return archives_check_entry(&c->archives, entry, error) &&
           decompress_check_size(entry->size == length ? COMPRESSION_NONE : COMPRESSION_LZ4,
                                 entry->size, length, 0, error);
}

static bool read_item(const catalogue *c, catalogue_item *item, catalogue_worker *worker,
                      texsim_error *error)
{
    const sunset_entry *entry = item->entry;
    if (entry->kind == SUNSET_HD_STREAM)
        return check_hd_stream(c, entry, error);
    if (entry->kind == SUNSET_TEXTURE)
        return archives_read(&c->archives, entry, SUNSET_TEXTURE_HEAD_SIZE, &worker->stored,
                             error) &&
               sunset_texture_read_header(buffer_span(&worker->stored), &item->texture, error);

    dat1 container;
    if (!archives_read(&c->archives, entry, entry->size, &worker->stored, error) ||
        !sunset_open_asset(buffer_span(&worker->stored), kinds[entry->kind].type, &worker->decoded,
                           &container, error))
        return false;
    if (entry->kind == SUNSET_ZONE)
        return sunset_zone_read(&container, &worker->results, &item->zone, error);
    if (entry->kind == SUNSET_MODEL)
        return sunset_model_read(&container, &worker->results, &item->model, error);
    return sunset_material_read(&container, &worker->results, &item->material, error);
}

typedef struct batch {
    const catalogue *owner;
    catalogue_item **items;
} batch;

static bool read_job(void *context, size_t index, uint32_t worker_index, texsim_error *error)
{
    const batch *work = context;
    const catalogue *c = work->owner;
    catalogue_item *item = work->items[index];
    catalogue_worker *worker = &c->workers[worker_index];
    if (read_item(c, item, worker, error))
        return true;
    if (error->code == TEXSIM_ERROR_MEMORY)
        return false;

    /* An offset inside a decoded asset would mislead; the asset's own can be looked up. */
    error_add_context(error, "%s %s", kinds[item->entry->kind].missing.one, item->entry->path);
    error_name_file(error, archives_holder(&c->archives, item->entry)->file.path);
    error->offset = (int64_t)item->entry->offset;
    texsim_error cause = *error;
    if (!c->options->skip_damaged) {
        error_set_at(error, cause.code, item->entry->offset,
                     "%s (--skip-damaged leaves out such assets)", cause.message);
        return FAIL_FROM(error, cause.file);
    }
    texsim_error *kept = arena_new(&worker->results, 1, sizeof *kept, error);
    if (kept)
        *kept = cause;
    item->fault = kept;
    return kept != NULL;
}

/* Reads all that is wanted of a kind, and leaves in `wanted` those that could be read. */
static bool catalogue_read(catalogue *c, sunset_kind kind, texsim_error *error)
{
    batch work = {c, c->wanted[kind].items};
    parallel_work jobs = {kinds[kind].task, c->wanted[kind].count, c->options->threads, &work,
                          read_job};
    if (!parallel_run(&jobs, c->monitor, error))
        return false;
    c->wanted[kind].count = 0;
    for (size_t i = 0; i < jobs.count; i++) {
        catalogue_item *item = work.items[i];
        c->damaged_textures += item->fault && kind == SUNSET_TEXTURE;
        if (!item->fault)
            work.items[c->wanted[kind].count++] = item;
        else if (!missing_add_damaged(&c->missing, &kinds[kind].missing, item->entry->path,
                                      item->needed_by, item->fault, error))
            return false;
    }
    return true;
}

/* Assumed: the game's own grouping of zones is not known. This leaves out each hex's far stand-ins
 * and the story's overlays, which are never shown together with it. */
static bool is_default_zone(const char *path)
{
    const char *name = path_name(path);
    if (!text_matches("*open_world/hex_*", path) || !text_starts_with_folded(name, "hex_"))
        return false;
    const char *number = name + strlen("hex_"), *rest = number + strspn(number, "0123456789");
    return text_equal_folded(rest, ".zone") || text_equal_folded(rest, "_ground.zone");
}

/* A NULL pattern takes the default zones. */
static bool is_chosen(const char *pattern, const char *path)
{
    if (!pattern)
        return is_default_zone(path);
    return text_matches(pattern, path) || text_matches(pattern, path_name(path));
}

static bool want_chosen_zones(catalogue *c, const char *pattern, texsim_error *error)
{
    const sunset_layout *layout = &c->archives.layout;
    bool any = false;
    for (size_t i = 0; i < layout->entries.count; i++) {
        const sunset_entry *entry = &layout->entries.items[i];
        if (entry->kind != SUNSET_ZONE || !is_chosen(pattern, entry->path))
            continue;
        any = true;
        if (!catalogue_want(c, SUNSET_ZONE, entry->path, NULL, error))
            return false;
    }
    if (any)
        return true;
    if (pattern)
        return FAIL_IN(error, TEXSIM_ERROR_USAGE, c->archives.layout_path, 0,
                       "no zone's path or name matches '%s'; this file lists them", pattern);
    return FAIL_IN(error, TEXSIM_ERROR_INPUT, c->archives.layout_path, 0,
                   "no zone is a hex of the open world (open_world/hex_NNN/hex_NNN.zone); choose "
                   "zones with --zone, or take all with --zone \"*\"");
}

static bool want_zones(catalogue *c, texsim_error *error)
{
    bool ok = c->options->zone_count > 0 || want_chosen_zones(c, NULL, error);
    for (size_t i = 0; ok && i < c->options->zone_count; i++) {
        const char *given = c->options->zones[i];
        const char *extension = text_ends_with_folded(given, ".zone") ? "" : ".zone";
        char *pattern = text_printf(error, "%s%s", given, extension);
        ok = pattern && want_chosen_zones(c, path_use_slashes(pattern), error);
        free(pattern);
    }
    return ok;
}

static int compare_paths(const void *first, const void *second)
{
    const catalogue_item *const *a = first, *const *b = second;
    return text_compare_folded((*a)->entry->path, (*b)->entry->path);
}

static bool want_models(catalogue *c, const catalogue_item *zone, texsim_error *error)
{
    for (uint32_t i = 0; i < zone->zone.model_count; i++)
        if (!catalogue_want(c, SUNSET_MODEL, zone->zone.models[i], zone->entry->path, error))
            return false;
    return true;
}

static bool want_materials(catalogue *c, const catalogue_item *model, texsim_error *error)
{
    for (uint32_t i = 0; i < model->model.mesh_count; i++)
        if (!catalogue_want(c, SUNSET_MATERIAL, model->model.meshes[i].material, model->entry->path,
                            error))
            return false;
    return true;
}

static bool want_template(catalogue *c, const catalogue_item *material, texsim_error *error)
{
    const char *path = material->material.template_path;
    return !path || catalogue_want(c, SUNSET_TEMPLATE, path, material->entry->path, error);
}

static bool want_textures(catalogue *c, const catalogue_item *material, texsim_error *error)
{
    sunset_texture_set textures;
    catalogue_textures(c, material, &textures);
    for (uint32_t i = 0; i < textures.count; i++)
        if (!catalogue_want(c, SUNSET_TEXTURE, textures.paths[i], material->entry->path, error))
            return false;
    return true;
}

static bool want_hd_stream(catalogue *c, const catalogue_item *texture, texsim_error *error)
{
    return texture->texture.hd_length == 0 ||
           catalogue_want(c, SUNSET_HD_STREAM, texture->entry->path, texture->needed_by, error);
}

/* The chain from zones to textures, in the order that it is read. */
static const struct {
    sunset_kind from, to;
    bool (*want)(catalogue *c, const catalogue_item *item, texsim_error *error);
} links[] = {
    {SUNSET_ZONE, SUNSET_MODEL, want_models},
    {SUNSET_MODEL, SUNSET_MATERIAL, want_materials},
    {SUNSET_MATERIAL, SUNSET_TEMPLATE, want_template},
    {SUNSET_MATERIAL, SUNSET_TEXTURE, want_textures},
    {SUNSET_TEXTURE, SUNSET_HD_STREAM, want_hd_stream},
};

bool catalogue_read_zones(catalogue *c, texsim_error *error)
{
    if (!want_zones(c, error))
        return false;
    array_sort(c->wanted[SUNSET_ZONE].items, c->wanted[SUNSET_ZONE].count, sizeof(catalogue_item *),
               compare_paths);
    if (!catalogue_read(c, SUNSET_ZONE, error))
        return false;
    for (size_t link = 0; link < COUNT_OF(links); link++) {
        for (size_t i = 0; i < c->wanted[links[link].from].count; i++)
            if (!links[link].want(c, c->wanted[links[link].from].items[i], error))
                return false;
        if (!catalogue_read(c, links[link].to, error))
            return false;
    }
    return true;
}

static uint64_t count_missing(const catalogue *c, sunset_kind kind)
{
    return missing_count(&c->missing, &kinds[kind].missing);
}

texsim_incomplete catalogue_incomplete(const catalogue *c)
{
    uint64_t textures = count_missing(c, SUNSET_TEXTURE);
    return (texsim_incomplete){
        .missing_maps = count_missing(c, SUNSET_ZONE),
        .missing_models = count_missing(c, SUNSET_MODEL),
        .missing_materials = count_missing(c, SUNSET_MATERIAL) + count_missing(c, SUNSET_TEMPLATE),
        .missing_packages = textures - c->damaged_textures,
        .named_packages = textures + c->wanted[SUNSET_TEXTURE].count,
        .unmeasured_forms = c->damaged_textures + count_missing(c, SUNSET_HD_STREAM)};
}
