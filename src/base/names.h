/* Maps from names to indices, without regard to ASCII case. */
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

void name_map_free(name_map *map);

/* The rows of a table that each start with their name, a `const char *`. */
typedef struct named_rows {
    const void *first;
    size_t row_size;
} named_rows;

/* For a table of millions of rows: it reads the names from the rows, and so takes a quarter of a
 * name_map's memory. Starts zeroed; the owner frees `entries`. */
typedef struct name_index {
    uint32_t *entries;
    size_t capacity;
    uint32_t count; /* the rows before this one are in it */
    uint32_t
        row_mask; /* the bits of an entry that hold its row, from 1; the rest are of its hash */
} name_index;

/* Adds the rows up to `total`, which is much faster than one at a time. At a row whose name is
 * taken it stops without failing, so `count` is then that row. */
bool name_index_extend(name_index *index, named_rows rows, uint32_t total, texsim_error *error);
/* TEXSIM_NONE if absent. */
uint32_t name_index_find(const name_index *index, named_rows rows, const char *name);

#endif
