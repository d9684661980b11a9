/* Memory that never moves and is freed all at once. */
#include "base/arena.h"

#include "base/array.h"
#include "base/bytes.h"
#include "base/error.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

/* Blocks double from the first size to the last, so small arenas stay small. */
enum { FIRST_BLOCK_BYTES = 1024, LAST_BLOCK_BYTES = 1024 * 1024 };

typedef struct arena_block {
    struct arena_block *previous;
    size_t size;
    alignas(max_align_t) unsigned char bytes[];
} arena_block;

static void *take(arena *a, size_t size, size_t alignment, texsim_error *error)
{
    size_t start = (a->used + alignment - 1) & ~(alignment - 1);
    if (!a->block || start + size > a->block->size) {
        size_t usual = a->block ? MIN(a->block->size * 2, LAST_BLOCK_BYTES) : FIRST_BLOCK_BYTES;
        arena_block *block = array_new(sizeof *block + MAX(size, usual), 1, error);
        if (!block)
            return NULL;
        block->previous = a->block;
        block->size = MAX(size, usual);
        a->block = block;
        start = 0;
    }
    a->used = start + size;
    return a->block->bytes + start;
}

void *arena_new(arena *a, size_t count, size_t item_size, texsim_error *error)
{
    if (count > PTRDIFF_MAX / item_size) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    return take(a, count * item_size, alignof(max_align_t), error);
}

char *arena_text_sized(arena *a, const char *text, size_t size, texsim_error *error)
{
    char *copy = take(a, size + 1, 1, error);
    if (copy && size)
        memcpy(copy, text, size);
    return copy;
}

char *arena_text(arena *a, const char *text, texsim_error *error)
{
    return arena_text_sized(a, text, strlen(text), error);
}

char *arena_printf(arena *a, texsim_error *error, const char *format, ...)
{
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);

    char *copy = NULL;
    if (buffer_check(&text, error))
        copy = arena_text_sized(a, (const char *)text.data, text.size, error);
    buffer_free(&text);
    return copy;
}

void arena_free(arena *a)
{
    for (arena_block *block = a->block, *previous; block; block = previous) {
        previous = block->previous;
        free(block);
    }
    *a = (arena){0};
}
