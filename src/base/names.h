/* A map from names to indices, without regard to ASCII case. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "texsim/error.h"

/* Starts zeroed. It borrows its names, which must not move. */
typedef struct name_map {
    struct name_entry *entries;
    size_t count, capacity;
} name_map;

/* TEXSIM_NONE if absent. */
uint32_t name_map_find(const name_map *map, const char *name);

/* Adds `name` unless it is there. `*held` is the index that the name then has, so it differs from
 * `index` for a duplicate; `held` may be NULL. */
bool name_map_add(name_map *map, const char *name, uint32_t index, uint32_t *held,
                  texsim_error *error);

/* For adding many names at once: make room for `total`, and call name_map_expect a few names
 * ahead, which prefetches that name's entry. */
bool name_map_reserve(name_map *map, size_t total, texsim_error *error);
void name_map_expect(const name_map *map, const char *name);

void name_map_free(name_map *map);

#endif
