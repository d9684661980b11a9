/* Memory for small objects that come and go, in a few sizes. A freed object is used again only for
 * one of its size and goes back to the system only with all the others, so a pointer to it can
 * still be read. */
#ifndef ENGINE_RECYCLER_H
#define ENGINE_RECYCLER_H

#include "base/arena.h"
#include "base/array.h"

#include <stdlib.h>
#include <string.h>

/* Starts zeroed. */
typedef struct recycler {
    arena memory;
    ARRAY(void *) spare; /* by kind: a freed object, whose first bytes point to the next */
} recycler;

/* All objects of one kind have one size. A new object is zeroed; a used one is as it was left,
 * but for its first pointer's worth of bytes. */
static inline void *recycler_take(recycler *r, size_t kind, size_t size, texsim_error *error)
{
    while (r->spare.count <= kind)
        if (!ARRAY_PUSH(&r->spare, NULL, error))
            return NULL;
    void *object = r->spare.items[kind];
    if (!object)
        return arena_new(&r->memory, 1, size, error);
    memcpy(&r->spare.items[kind], object, sizeof object);
    return object;
}

static inline void recycler_give(recycler *r, size_t kind, void *object)
{
    memcpy(object, &r->spare.items[kind], sizeof object);
    r->spare.items[kind] = object;
}

static inline void recycler_free(recycler *r)
{
    arena_free(&r->memory);
    free(r->spare.items);
}

#endif
