/* Reading and writing the strings of the game's files. */
#include "games/elden_ring/format/string_pool.h"

#include "base/error.h"
#include "base/text.h"

/* Records may share a string, but a file whose records all point at one long string must not grow
 * a hundredfold in memory. */
#define MOST_TEXT_PER_FILE_BYTE 8

string_pool string_pool_over(const reader *file, bool utf16, arena *memory)
{
    return (string_pool){.file = *file, .utf16 = utf16, .memory = memory};
}

void string_pool_free(string_pool *pool)
{
    buffer_free(&pool->scratch);
}

static const char *encoding_of(const string_pool *pool)
{
    if (!pool->utf16)
        return "CP932";
    return pool->file.big_endian ? "UTF-16BE" : "UTF-16LE";
}

bool string_pool_read(string_pool *pool, uint64_t base, uint64_t offset, const char *what,
                      const char **text, texsim_error *error)
{
    reader r = reader_at(&pool->file, base);
    reader_skip(&r, offset);
    size_t start = r.position;
    byte_span stored = reader_string(&r, pool->utf16 ? 2 : 1);
    if (!reader_check(&r, what, error))
        return false;
    if (stored.size == 0) {
        *text = "";
        return true;
    }

    if (stored.size > LIMIT_GAME_STRING_BYTES)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, start, "%s is longer than the limit of %d bytes",
                       what, LIMIT_GAME_STRING_BYTES);
    pool->bytes_read += stored.size;
    REQUIRE(pool->bytes_read / MOST_TEXT_PER_FILE_BYTE <= pool->file.bytes.size, error, start,
            "the records name far more text than the file holds");

    pool->scratch.size = 0;
    if (!text_decode(stored, encoding_of(pool), &pool->scratch, error)) {
        error->offset = (int64_t)start;
        error_add_context(error, "%s", what);
        return false;
    }
    *text =
        arena_text_sized(pool->memory, (const char *)pool->scratch.data, pool->scratch.size, error);
    return *text != NULL;
}

void string_write_utf16(buffer *out, const char *text)
{
    for (; *text; text++)
        buffer_u16(out, (uint8_t)*text);
    buffer_u16(out, 0);
}
