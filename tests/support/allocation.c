/* Counting and failing allocations. The linker's --wrap sends ours here, and leaves alone those of
 * the shared libraries. On Windows those are static, so the calls are renamed in our library alone.
 */
#include "support/allocation.h"

#include "support/test.h"

#include <stdatomic.h>
#include <stdlib.h>

static atomic_size_t made;
static atomic_size_t doomed; /* the number of the allocation that fails; 0 for none */

#ifdef _WIN32
#define real_malloc malloc
#define real_calloc calloc
#define real_realloc realloc
#else
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__real_realloc");
#endif
void *counted_malloc(size_t size) __asm__("__wrap_malloc");
void *counted_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *counted_realloc(void *memory, size_t size) __asm__("__wrap_realloc");

static bool may_allocate(void)
{
    return atomic_fetch_add(&made, 1) + 1 != atomic_load(&doomed);
}

void *counted_malloc(size_t size)
{
    return may_allocate() ? real_malloc(size) : NULL;
}

void *counted_calloc(size_t count, size_t size)
{
    return may_allocate() ? real_calloc(count, size) : NULL;
}

void *counted_realloc(void *memory, size_t size)
{
    return may_allocate() ? real_realloc(memory, size) : NULL;
}

size_t allocation_count(void)
{
    return atomic_load(&made);
}

void sweep_allocations(bool (*action)(void *context, texsim_error *error), void *context)
{
    /* Under Wine each run is slow, and no sanitiser looks on, so ever more are passed over. */
    for (size_t turn = 1;; turn += test_is_for_windows() ? 1 + turn / 8 : 1) {
        texsim_error error = {0};
        size_t victim = allocation_count() + turn;
        atomic_store(&doomed, victim);
        bool ok = action(context, &error);
        atomic_store(&doomed, 0);
        if (allocation_count() < victim) {
            assert_ok(ok, &error);
            return;
        }
        if (ok)
            fail_msg("allocation %zu failed, and nothing said so", turn);
        assert_ok(error.code == TEXSIM_ERROR_MEMORY, &error);
    }
}
