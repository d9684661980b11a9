/* The cache of files that have been read. */
#include "games/elden_ring/import/file_cache.h"

#include "base/names.h"
#include "io/parallel.h"

#include <stdlib.h>
#include <string.h>

typedef struct cache_entry {
    cached_file file;
    /* The name map ignores letter case and the file system may not, so such paths are chained. */
    struct cache_entry *same_folded_path;
} cache_entry;

struct file_cache {
    ARRAY(cache_entry *) entries;
    size_t read_count; /* the entries after these are queued */
    name_map by_path;
    game_reader *readers; /* one for each worker */
    uint32_t threads;
    arena memory;
};

file_cache *file_cache_create(uint32_t threads, texsim_error *error)
{
    file_cache *cache = array_new(1, sizeof *cache, error);
    if (!cache)
        return NULL;
    cache->threads = parallel_threads(threads);
    cache->readers = arena_new(&cache->memory, cache->threads, sizeof *cache->readers, error);
    if (cache->readers)
        return cache;
    free(cache);
    return NULL;
}

void file_cache_free(file_cache *cache)
{
    if (!cache)
        return;
    for (size_t i = 0; i < cache->entries.count; i++) {
        const cached_file *file = &cache->entries.items[i]->file;
        if (file->kind->free_content)
            file->kind->free_content(file->content);
    }
    for (uint32_t i = 0; i < cache->threads; i++)
        game_reader_free(&cache->readers[i]);
    free(cache->entries.items);
    name_map_free(&cache->by_path);
    arena_free(&cache->memory);
    free(cache);
}

static cache_entry *add_entry(file_cache *cache, const cached_kind *kind, const char *path,
                              texsim_error *error)
{
    cache_entry *entry = arena_new(&cache->memory, 1, sizeof *entry, error);
    if (!entry)
        return NULL;
    entry->file = (cached_file){.path = arena_text(&cache->memory, path, error),
                                .kind = kind,
                                .content = arena_new(&cache->memory, 1, kind->content_size, error)};
    uint32_t index = (uint32_t)cache->entries.count;
    bool ok = entry->file.path && entry->file.content &&
              ARRAY_PUSH(&cache->entries, entry, error) &&
              name_map_add(&cache->by_path, entry->file.path, index, NULL, error);
    return ok ? entry : NULL;
}

const cached_file *file_cache_request(file_cache *cache, const cached_kind *kind, const char *path,
                                      texsim_error *error)
{
    uint32_t index = name_map_find(&cache->by_path, path);
    cache_entry *first = index == TEXSIM_NONE ? NULL : cache->entries.items[index];
    cache_entry **link = &first;
    while (*link && ((*link)->file.kind != kind || strcmp((*link)->file.path, path) != 0))
        link = &(*link)->same_folded_path;
    if (!*link)
        *link = add_entry(cache, kind, path, error);
    return *link ? &(*link)->file : NULL;
}

static bool read_queued(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    file_cache *cache = context;
    cached_file *file = &cache->entries.items[cache->read_count + index]->file;
    game_reader *r = &cache->readers[worker];
    return file->kind->read(r, file->path, file->content, error) ||
           game_reader_keep_failure(r, file->path, &file->failure, error);
}

bool file_cache_read(file_cache *cache, const texsim_monitor *monitor, texsim_error *error)
{
    if (cache->read_count == cache->entries.count)
        return true;
    parallel_work work = {.task = cache->entries.items[cache->read_count]->file.kind->task,
                          .count = cache->entries.count - cache->read_count,
                          .threads = cache->threads,
                          .context = cache,
                          .job = read_queued};
    bool ok = parallel_run(&work, monitor, error);
    cache->read_count = cache->entries.count;
    return ok;
}
