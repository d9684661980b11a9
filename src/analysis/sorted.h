/* Ordering and searching sorted arrays. */
#ifndef ANALYSIS_SORTED_H
#define ANALYSIS_SORTED_H

#include <stddef.h>

/* -1, 0 or 1, as qsort wants. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* The index of the first item that is not before `wanted`. */
static inline size_t sorted_lower_bound(const void *items, size_t count, size_t item_size,
                                        const void *wanted,
                                        int (*compare)(const void *, const void *))
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare((const char *)items + middle * item_size, wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#endif
