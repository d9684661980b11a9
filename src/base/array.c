/* Growing arrays of any type. */
#include "base/array.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 8 };

bool array_grow(void *items, size_t *capacity, size_t total, size_t item_size, texsim_error *error)
{
    size_t grown = MAX(MAX(total, FIRST_CAPACITY), *capacity + *capacity / 2);
    if (grown > PTRDIFF_MAX / item_size)
        return FAIL_MEMORY(error);

    /* The pointer is of the caller's type, so it is copied and not aliased. */
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = realloc(memory, grown * item_size);
    if (!memory)
        return FAIL_MEMORY(error);
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}

void *array_new(size_t count, size_t item_size, texsim_error *error)
{
    void *items = count <= PTRDIFF_MAX / item_size ? calloc(MAX(count, 1), item_size) : NULL;
    if (!items)
        (void)FAIL_MEMORY(error);
    return items;
}

void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, item_size, compare);
}
