/* Sorting whole numbers, several times faster than qsort. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

/* A stable sort by the bits from `lowest_bit` up, so the bits below can carry a payload. `spare` is
 * as long as `entries`; the result is in whichever of the two is returned. */
uint64_t *sort_by_high_bits(uint64_t *entries, uint64_t *spare, size_t count, unsigned lowest_bit);

#endif
