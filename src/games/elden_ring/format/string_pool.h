/* The strings that the game's files point to by offset, as UTF-8. */
#ifndef GAMES_ELDEN_RING_FORMAT_STRING_POOL_H
#define GAMES_ELDEN_RING_FORMAT_STRING_POOL_H

#include "base/arena.h"
#include "base/reader.h"

#define LIMIT_GAME_STRING_BYTES 2048

typedef struct string_pool {
    reader file;
    bool utf16; /* or else Shift-JIS */
    arena *memory;
    uint64_t bytes_read;
    buffer scratch;
} string_pool;

/* The strings go in `memory`, and outlast the pool. */
string_pool string_pool_over(const reader *file, bool utf16, arena *memory);
void string_pool_free(string_pool *pool);

/* Reads the string at `base` + `offset`. `what` names it in a message. */
bool string_pool_read(string_pool *pool, uint64_t base, uint64_t offset, const char *what,
                      const char **text, texsim_error *error);

/* Appends `text` as UTF-16 with its terminator. Each byte becomes one unit, so it is for ASCII. */
void string_write_utf16(buffer *out, const char *text);

#endif
