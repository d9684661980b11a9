/* What was read from the game's files, by path, so that imports which share a file read it once. */
#ifndef GAMES_ELDEN_RING_IMPORT_FILE_CACHE_H
#define GAMES_ELDEN_RING_IMPORT_FILE_CACHE_H

#include "games/elden_ring/import/game_file.h"
#include "texsim/monitor.h"

typedef struct file_cache file_cache;

/* Lasts, and does not move, until the cache is freed. */
typedef struct cached_file {
    const char *path;
    const struct cached_kind *kind;
    void *content;               /* zeroed until the file is read */
    const texsim_error *failure; /* why it could not be read, or NULL */
} cached_file;

typedef struct cached_kind {
    const char *task; /* for the progress line */
    size_t content_size;
    /* Runs on the pool, and may keep what it makes in the reader's arena. */
    bool (*read)(game_reader *r, const char *path, void *content, texsim_error *error);
    void (*free_content)(void *content); /* optional */
} cached_kind;

/* `threads` of 0 means one for each core. */
file_cache *file_cache_create(uint32_t threads, texsim_error *error);
void file_cache_free(file_cache *cache);

/* The entry of a file, which is queued if it is new. */
const cached_file *file_cache_request(file_cache *cache, const cached_kind *kind, const char *path,
                                      texsim_error *error);

/* Reads the queued files on the pool. A damaged file is no failure: its entry has the cause. After
 * a failure the cache can only be freed. */
bool file_cache_read(file_cache *cache, const texsim_monitor *monitor, texsim_error *error);

#endif
