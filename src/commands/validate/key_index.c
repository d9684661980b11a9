/* Indexing each distinct package once: from the cache, or on the pool. */
#include "commands/validate/key_index.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/monitor.h"
#include "base/reader.h"
#include "commands/validate/capture_rules.h"
#include "io/file.h"
#include "io/output.h"
#include "io/parallel.h"
#include "io/path.h"
#include "texture/content_key.h"
#include "texture/dds.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

typedef struct package {
    const char *stamp;
    uint32_t asset; /* the first that it belongs to */
    texsim_level form;
    bool cached, failed;
    buffer textures; /* as in a key_record */
} package;

typedef struct package_use {
    uint32_t package, asset;
    texsim_level form;
} package_use;

typedef struct worker {
    key_reader reader;
    size_t first_failure; /* the package that `failure` is about; SIZE_MAX if none */
    texsim_error failure;
} worker;

typedef struct indexing {
    const key_index_setup *setup;
    const capture_rules *rules;
    key_index *index;
    ARRAY(package) packages;
    ARRAY(package_use) uses;
    name_map by_stamp;
    buffer stamp;
    uint32_t paths_hash; /* names the cache's file; a package's content has no part in it */
    char *cache_path;
    worker *workers;
    uint32_t worker_count;
} indexing;

/* Copying and unpacking tools restore a file's modification time, but not its time of change. */
static bool stamp_form(indexing *x, const texsim_form *form, texsim_error *error)
{
    if (!form->file)
        return true;
    char *path = path_join(x->setup->scene->root, form->file, error);
    if (!path)
        return false;
    x->paths_hash = libdeflate_crc32(x->paths_hash, path, strlen(path));
    buffer_printf(&x->stamp, "%s %" PRIu64 " %" PRIu64 " ", form->file, form->offset, form->length);

    uv_fs_t request;
    if (uv_fs_stat(NULL, &request, path, NULL) == 0) {
        const uv_stat_t *s = &request.statbuf;
        buffer_printf(&x->stamp, "%" PRIu64 " %" PRIu64 " %ld.%ld %ld.%ld ", s->st_ino, s->st_size,
                      s->st_mtim.tv_sec, s->st_mtim.tv_nsec, s->st_ctim.tv_sec, s->st_ctim.tv_nsec);
    }
    uv_fs_req_cleanup(&request);
    free(path);
    return true;
}

static bool add_use(indexing *x, uint32_t asset, texsim_level form, texsim_error *error)
{
    const texsim_form *forms = x->setup->scene->assets[asset].forms;
    bool needs_low = form == TEXSIM_FULL && x->rules->full_keys_need_low_file;
    x->stamp.size = 0;
    if (!stamp_form(x, &forms[form], error) ||
        (needs_low && !stamp_form(x, &forms[TEXSIM_LOW], error)))
        return false;
    buffer_u8(&x->stamp, 0);
    if (!buffer_check(&x->stamp, error))
        return false;

    const char *stamp = (const char *)x->stamp.data;
    package_use use = {name_map_find(&x->by_stamp, stamp), asset, form};
    if (use.package == TEXSIM_NONE) {
        use.package = (uint32_t)x->packages.count;
        package added = {arena_text(&x->index->text, stamp, error), .asset = asset, .form = form};
        if (!added.stamp || !name_map_add(&x->by_stamp, added.stamp, use.package, NULL, error) ||
            !ARRAY_PUSH(&x->packages, added, error))
            return false;
    }
    return ARRAY_PUSH(&x->uses, use, error);
}

static bool list_packages(indexing *x, texsim_error *error)
{
    const texsim_scene *scene = x->setup->scene;
    for (uint32_t asset = 0; asset < scene->asset_count; asset++)
        for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++)
            if (scene->assets[asset].forms[form].file && !add_use(x, asset, form, error))
                return false;
    if (x->packages.count == 0)
        monitor_warn(x->setup->monitor, "the scene has no asset files to look textures up in");
    return true;
}

/* Only a lack of memory stops the index. */
static bool is_fatal(const texsim_error *failure, texsim_error *error)
{
    if (failure->code != TEXSIM_ERROR_MEMORY)
        return false;
    *error = *failure;
    return true;
}

static bool take_cached(indexing *x, const key_cache *cache, texsim_error *error)
{
    for (size_t i = 0; i < x->packages.count; i++) {
        package *p = &x->packages.items[i];
        const key_record *record = key_cache_find(cache, p->stamp);
        if (!record)
            continue;
        p->cached = true;
        buffer_append(&p->textures, record->textures.data, record->textures.size);
        if (!buffer_check(&p->textures, error))
            return false;
    }
    return true;
}

static bool read_cache(indexing *x, texsim_error *error)
{
    if (!x->setup->cache_directory)
        return true;
    const char *name = arena_printf(&x->index->text, error, "keys-%08" PRIx32, x->paths_hash);
    x->cache_path = name ? path_join(x->setup->cache_directory, name, error) : NULL;
    if (!x->cache_path)
        return false;

    buffer file = {0};
    key_cache cache = {0};
    texsim_error failure = {0};
    bool usable = file_require_regular(x->cache_path, &failure) &&
                  file_read(x->cache_path, LIMIT_TEXT_BYTES, &file, &failure) &&
                  key_cache_parse(buffer_span(&file), &cache, &failure);
    bool ok = usable ? take_cached(x, &cache, error) : !is_fatal(&failure, error);
    key_cache_free(&cache);
    buffer_free(&file);
    return ok;
}

void key_list_end_entry(buffer *out, const texture_info *texture)
{
    buffer_u8(out, 0);
    buffer_text(out, content_key_of(texture).text);
    buffer_u8(out, 0);
}

static bool read_dds_key(key_reader *r, uint32_t asset, texsim_level form, buffer *out,
                         texsim_error *error)
{
    byte_span file;
    texture_info texture;
    if (!form_reader_read(r->forms, asset, form, &file, error) || !dds_read(file, &texture, error))
        return false;
    key_list_end_entry(out, &texture);
    return true;
}

static bool read_package(const indexing *x, key_reader *r, package *p, texsim_error *error)
{
    r->scene = x->setup->scene;
    if (!r->forms)
        r->forms = form_reader_create(r->scene, error);
    if (!r->forms)
        return false;
    bool ok = x->rules->read_keys ? x->rules->read_keys(r, p->asset, p->form, &p->textures, error)
                                  : read_dds_key(r, p->asset, p->form, &p->textures, error);
    if (!ok)
        return FAIL_FROM(error, r->scene->assets[p->asset].forms[p->form].file);
    return buffer_check(&p->textures, error);
}

static bool decode_package(void *context, size_t index, uint32_t worker_index, texsim_error *error)
{
    indexing *x = context;
    package *p = &x->packages.items[index];
    worker *w = &x->workers[worker_index];
    texsim_error failure = {0};
    if (p->cached || read_package(x, &w->reader, p, &failure))
        return true;
    p->failed = true;
    p->textures.size = 0;
    if (index < w->first_failure) {
        w->first_failure = index;
        w->failure = failure;
    }
    return !is_fatal(&failure, error);
}

static bool decode_packages(indexing *x, texsim_error *error)
{
    uint32_t threads = parallel_threads(x->setup->threads);
    x->workers = array_new(threads, sizeof *x->workers, error);
    if (!x->workers)
        return false;
    for (; x->worker_count < threads; x->worker_count++)
        x->workers[x->worker_count].first_failure = SIZE_MAX;
    parallel_work work = {"indexing textures", x->packages.count, threads, x, decode_package};
    return parallel_run(&work, x->setup->monitor, error);
}

static void count_packages(const indexing *x)
{
    package_counts *counts = &x->index->packages;
    for (size_t i = 0; i < x->packages.count; i++) {
        counts->cached += x->packages.items[i].cached;
        counts->failed += x->packages.items[i].failed;
    }
    counts->decoded = x->packages.count - counts->cached - counts->failed;
    if (counts->failed == 0)
        return;

    const worker *first = &x->workers[0];
    for (uint32_t i = 1; i < x->worker_count; i++)
        if (x->workers[i].first_failure < first->first_failure)
            first = &x->workers[i];
    char text[TEXSIM_ERROR_TEXT_SIZE];
    monitor_warn(x->setup->monitor,
                 "%zu of %zu asset files cannot be indexed, so their textures are unmatched; "
                 "the first is %s",
                 counts->failed, x->packages.count, texsim_error_describe(&first->failure, text));
}

static bool write_cache(const indexing *x, texsim_error *error)
{
    if (!x->cache_path || x->index->packages.decoded == 0)
        return true;
    buffer file = {0};
    key_cache_begin(&file);
    for (size_t i = 0; i < x->packages.count; i++) {
        const package *p = &x->packages.items[i];
        if (!p->failed)
            key_cache_append(&file, (key_record){p->stamp, buffer_span(&p->textures)});
    }
    texsim_error failure = {0};
    bool written = key_cache_end(&file, &failure) &&
                   output_make_directory(x->setup->cache_directory, &failure) &&
                   output_put(x->cache_path, buffer_span(&file), &failure);
    buffer_free(&file);
    if (written)
        return true;
    if (is_fatal(&failure, error))
        return false;
    char text[TEXSIM_ERROR_TEXT_SIZE];
    monitor_warn(x->setup->monitor, "the texture index is not kept for the next run: %s",
                 texsim_error_describe(&failure, text));
    return true;
}

static const char *next_text(reader *r, arena *text, texsim_error *error)
{
    byte_span bytes = reader_string(r, 1);
    return arena_text_sized(text, (const char *)bytes.data, bytes.size, error);
}

static bool list_textures(const indexing *x, texsim_error *error)
{
    for (size_t i = 0; i < x->uses.count; i++) {
        package_use use = x->uses.items[i];
        reader r = reader_over(buffer_span(&x->packages.items[use.package].textures));
        while (reader_remaining(&r) > 0) {
            indexed_texture texture = {.asset = use.asset, .form = use.form};
            texture.name = next_text(&r, &x->index->text, error);
            texture.key = next_text(&r, &x->index->text, error);
            if (!texture.name || !texture.key || !ARRAY_PUSH(&x->index->textures, texture, error))
                return false;
        }
    }
    return true;
}

static void indexing_free(indexing *x)
{
    for (uint32_t i = 0; i < x->worker_count; i++) {
        form_reader_free(x->workers[i].reader.forms);
        buffer_free(&x->workers[i].reader.pixels);
    }
    for (size_t i = 0; i < x->packages.count; i++)
        buffer_free(&x->packages.items[i].textures);
    free(x->workers);
    free(x->packages.items);
    free(x->uses.items);
    free(x->cache_path);
    name_map_free(&x->by_stamp);
    buffer_free(&x->stamp);
}

bool key_index_build(key_index *index, const key_index_setup *setup, texsim_error *error)
{
    indexing x = {.setup = setup, .rules = capture_rules_of(setup->scene), .index = index};
    bool ok = list_packages(&x, error) && read_cache(&x, error) && decode_packages(&x, error);
    if (ok)
        count_packages(&x);
    ok = ok && write_cache(&x, error) && list_textures(&x, error);
    indexing_free(&x);
    return ok;
}

void key_index_free(key_index *index)
{
    free(index->textures.items);
    arena_free(&index->text);
}
