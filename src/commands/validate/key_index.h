/* The names and content keys of the textures in a scene's files, and the file that caches them
 * between runs. */
#ifndef COMMANDS_VALIDATE_KEY_INDEX_H
#define COMMANDS_VALIDATE_KEY_INDEX_H

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"
#include "base/names.h"
#include "texsim/scene.h"

typedef struct indexed_texture {
    const char *name; /* "" where the file gives none */
    const char *key;
    uint32_t asset;
    texsim_level form;
} indexed_texture;

/* A package is a file, or the part of one, that holds a form. Assets may share one. */
typedef struct package_counts {
    size_t decoded, cached, failed;
} package_counts;

/* Starts zeroed, and is freed whether or not it was built. */
typedef struct key_index {
    ARRAY(indexed_texture) textures; /* by asset, then form, then place in the package */
    package_counts packages;
    arena text;
} key_index;

typedef struct key_index_setup {
    const texsim_scene *scene;
    const char *cache_directory; /* may be NULL */
    uint32_t threads;
    const texsim_monitor *monitor;
} key_index_setup;

/* A package that cannot be read and a cache that cannot be written are warnings. */
bool key_index_build(key_index *index, const key_index_setup *setup, texsim_error *error);
void key_index_free(key_index *index);

typedef struct key_record {
    const char *stamp;  /* names a package as it was on disk; a changed file has another */
    byte_span textures; /* for each, its name and its key, both ending in a NUL */
} key_record;

/* Starts zeroed, and borrows the bytes that it was parsed from. */
typedef struct key_cache {
    ARRAY(key_record) records;
    name_map by_stamp;
} key_cache;

/* A damaged file is refused whole. The cache is freed whether or not this succeeds. */
bool key_cache_parse(byte_span file, key_cache *cache, texsim_error *error);
/* NULL if there is no such record. */
const key_record *key_cache_find(const key_cache *cache, const char *stamp);
void key_cache_free(key_cache *cache);

/* Writing, into an empty buffer. */
void key_cache_begin(buffer *out);
void key_cache_append(buffer *out, key_record record);
bool key_cache_end(buffer *out, texsim_error *error);

#endif
