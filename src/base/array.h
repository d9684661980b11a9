/* Growing arrays of any type. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "texsim/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* The struct that holds the member pointed to. */
#define OWNER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

/* Starts zeroed; the owner frees `items`. */
#define ARRAY(type) \
    struct { \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot take them */ \
        size_t count, capacity; \
    }

/* Makes room for `total` items. */
#define ARRAY_RESERVE(array, total, error) \
    ((total) <= (array)->capacity || \
     array_grow(&(array)->items, &(array)->capacity, total, sizeof *(array)->items, error))

#define ARRAY_PUSH(array, item, error) \
    (ARRAY_RESERVE(array, (array)->count + 1, error) && \
     ((array)->items[(array)->count++] = (item), true))

/* `items` is the address of the pointer. On failure the array is unchanged. */
bool array_grow(void *items, size_t *capacity, size_t total, size_t item_size, texsim_error *error);

/* Zeroed memory that the caller frees; not NULL for a count of 0. */
void *array_new(size_t count, size_t item_size, texsim_error *error);

/* qsort, for an array that may be NULL when empty. */
void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));

#endif
