/* The file that keeps content keys between runs, so that packages are decoded once. */
#ifndef COMMANDS_VALIDATE_KEY_CACHE_H
#define COMMANDS_VALIDATE_KEY_CACHE_H

#include "base/array.h"
#include "base/bytes.h"
#include "base/names.h"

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
