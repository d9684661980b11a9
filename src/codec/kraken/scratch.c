/* The decoder's working memory: one allocation, used as a stack. */
#include "codec/kraken/scratch.h"

#include "base/cpu.h"

#include <stdlib.h>

/* An LZ chunk can need 1.2 MiB, and each level of nested arrays in it 0.4 MiB. Pages that a stream
 * does not reach are never touched. */
#define CAPACITY ((size_t)3 * 1024 * 1024)

/* AddressSanitizer is told which parts are taken, so that it sees one overrun into the next. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#endif
#endif
#ifndef ASAN_POISON_MEMORY_REGION
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

kraken_scratch *kraken_scratch_create(texsim_error *error)
{
    kraken_scratch *scratch = malloc(sizeof *scratch + CAPACITY);
    if (!scratch) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *scratch = (kraken_scratch){.avx2 = cpu_has_avx2()};
    ASAN_POISON_MEMORY_REGION(scratch->memory, CAPACITY);
    return scratch;
}

void kraken_scratch_force_portable(kraken_scratch *scratch)
{
    scratch->avx2 = false;
}

void *kraken_scratch_take(kraken_scratch *scratch, size_t size, texsim_error *error)
{
    /* Each part starts a cache line, at least one line after the part before. */
    size_t gap = 2 * CPU_CACHE_LINE - (uintptr_t)(scratch->memory + scratch->used) % CPU_CACHE_LINE;
    if (gap + size > CAPACITY - scratch->used) {
        texsim_fail(error, TEXSIM_ERROR_LIMIT,
                    "nested arrays need more than the limit of %zu KiB of working memory",
                    CAPACITY / 1024);
        return NULL;
    }
    uint8_t *taken = scratch->memory + scratch->used + gap;
    scratch->used += gap + size;
    ASAN_UNPOISON_MEMORY_REGION(taken, size);
    return taken;
}

void kraken_scratch_release(kraken_scratch *scratch, size_t used)
{
    ASAN_POISON_MEMORY_REGION(scratch->memory + used, scratch->used - used);
    scratch->used = used;
}
