/* A priority queue of small integers that can be found, reordered and removed. */
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

#include "texsim/error.h"

typedef struct heap_entry {
    double key;
    uint64_t sequence; /* among equal keys, the earlier push comes first */
    uint32_t id;
} heap_entry;

/* Only heap_create allocates. A zeroed heap is empty and can be freed. */
typedef struct heap {
    heap_entry *entries; /* the first is the smallest */
    uint32_t *places;    /* by id: one more than its index in `entries`, or 0 */
    uint32_t count;
    uint64_t pushes;
} heap;

/* For ids below `id_count`. */
bool heap_create(heap *h, size_t id_count, texsim_error *error);
void heap_free(heap *h);

static inline bool heap_contains(const heap *h, uint32_t id)
{
    return h->places[id] != 0;
}

/* `id` must be absent, and `key` not NAN. */
void heap_push(heap *h, uint32_t id, double key);
/* The heap must not be empty. */
heap_entry heap_pop(heap *h);

/* These do nothing, or give 0, for an absent id. A new key keeps the id's place among equals. */
void heap_set_key(heap *h, uint32_t id, double key);
void heap_remove(heap *h, uint32_t id);
/* How many would be popped before `id`. It looks at every entry. */
uint32_t heap_rank(const heap *h, uint32_t id);

#endif
