/* Ordering, sorting and searching arrays. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

/* A stable radix sort by the bits from `lowest_bit` up, so the bits below can carry a payload.
 * `spare` is as long as `entries`; the result is in whichever of the two is returned. */
uint64_t *sort_by_high_bits(uint64_t *entries, uint64_t *spare, size_t count, unsigned lowest_bit);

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
