/* The cache's layout: the magic; for each record its stamp, a 32-bit size and its textures; and
 * the CRC-32 of all that. */
#include "commands/validate/key_index.h"

#include "base/error.h"
#include "base/reader.h"
#include "texture/content_key.h"

#include <libdeflate.h>
#include <stdlib.h>

/* Its number changes with the layout and with the definition of a key. */
static const char magic[] = "texsim keys 1\n";

static bool check_textures(byte_span textures, size_t offset, texsim_error *error)
{
    reader r = reader_over(textures);
    while (reader_remaining(&r) > 0) {
        (void)reader_string(&r, 1);
        byte_span key = reader_string(&r, 1);
        REQUIRE(!r.failed && content_key_is_valid((const char *)key.data), error, offset,
                "a record is not a list of names and keys");
    }
    return true;
}

static bool parse_record(reader *r, key_cache *cache, texsim_error *error)
{
    size_t offset = r->position;
    key_record record = {.stamp = (const char *)reader_string(r, 1).data};
    record.textures = reader_take(r, reader_u32(r));
    return reader_check(r, "a record", error) && check_textures(record.textures, offset, error) &&
           name_map_add(&cache->by_stamp, record.stamp, (uint32_t)cache->records.count, NULL,
                        error) &&
           ARRAY_PUSH(&cache->records, record, error);
}

bool key_cache_parse(byte_span file, key_cache *cache, texsim_error *error)
{
    reader whole = reader_over(file);
    byte_span content = reader_take(&whole, file.size - MIN(file.size, sizeof(uint32_t)));
    uint32_t checksum = reader_u32(&whole);

    reader r = reader_over(content);
    REQUIRE(reader_match(&r, magic, sizeof magic - 1), error, 0, "not a key cache of this version");
    /* The records come first so that a fuzzer, which cannot fix a checksum, reaches them. */
    while (reader_remaining(&r) > 0)
        if (!parse_record(&r, cache, error))
            return false;
    REQUIRE(checksum == libdeflate_crc32(0, content.data, content.size), error, content.size,
            "the checksum is wrong");
    return true;
}

const key_record *key_cache_find(const key_cache *cache, const char *stamp)
{
    uint32_t index = name_map_find(&cache->by_stamp, stamp);
    return index == TEXSIM_NONE ? NULL : &cache->records.items[index];
}

void key_cache_free(key_cache *cache)
{
    free(cache->records.items);
    name_map_free(&cache->by_stamp);
    *cache = (key_cache){0};
}

void key_cache_begin(buffer *out)
{
    buffer_text(out, magic);
}

void key_cache_append(buffer *out, key_record record)
{
    buffer_text(out, record.stamp);
    buffer_u8(out, 0);
    buffer_u32(out, (uint32_t)record.textures.size);
    buffer_append(out, record.textures.data, record.textures.size);
}

bool key_cache_end(buffer *out, texsim_error *error)
{
    buffer_u32(out, libdeflate_crc32(0, out->data, out->size));
    return buffer_check(out, error);
}
