/* Memory that never moves and is freed all at once. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "texsim/error.h"

/* Starts zeroed. */
typedef struct arena {
    struct arena_block *block;
    size_t used;
} arena;

/* Zeroed, and aligned for any type. */
void *arena_new(arena *a, size_t count, size_t item_size, texsim_error *error);
char *arena_text(arena *a, const char *text, texsim_error *error);
char *arena_text_sized(arena *a, const char *text, size_t size, texsim_error *error);
char *arena_printf(arena *a, texsim_error *error, const char *format, ...) TEXSIM_PRINTF(3, 4);
void arena_free(arena *a);

#endif
