/* Reading the assets that an import needs. */
#include "games/sunset_overdrive/import/catalogue.h"

#include "base/error.h"
#include "codec/decompress.h"
#include "games/sunset_overdrive/format/asset.h"
#include "io/parallel.h"

#include <stdlib.h>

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

bool catalogue_want(catalogue *c, sunset_kind kind, const char *path, const char *needed_by,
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

bool catalogue_read(catalogue *c, sunset_kind kind, texsim_error *error)
{
    batch work = {c, c->wanted[kind].items};
    parallel_work jobs = {kinds[kind].task, c->wanted[kind].count, c->options->threads, &work,
                          read_job};
    if (!parallel_run(&jobs, c->monitor, error))
        return false;
    c->wanted[kind].count = 0;
    for (size_t i = 0; i < jobs.count; i++) {
        catalogue_item *item = work.items[i];
        if (!item->fault)
            work.items[c->wanted[kind].count++] = item;
        else if (!missing_add_damaged(&c->missing, &kinds[kind].missing, item->entry->path,
                                      item->needed_by, item->fault, error))
            return false;
    }
    return true;
}
