/* Counts the project's allocations, which the linker's --wrap sends here. */
#include "bench.h"

#include <stdatomic.h>

static atomic_size_t made;

#define COUNTED(name, parameters, arguments) \
    void *real_##name parameters __asm__("__real_" #name); \
    void *counted_##name parameters __asm__("__wrap_" #name); \
    void *counted_##name parameters \
    { \
        atomic_fetch_add_explicit(&made, 1, memory_order_relaxed); \
        return real_##name arguments; \
    }

COUNTED(malloc, (size_t size), (size))
COUNTED(calloc, (size_t count, size_t size), (count, size))
COUNTED(realloc, (void *memory, size_t size), (memory, size))

size_t bench_allocations(void)
{
    return atomic_load(&made);
}
