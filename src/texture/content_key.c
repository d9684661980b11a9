/* Making and recognising content keys. */
#include "texture/content_key.h"

#include "base/array.h"
#include "base/limits.h"
#include "base/text.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <stdio.h>
#include <string.h>

#define HASHED_BYTES (64 * KIB)
#define HASH_DIGITS 16
#define DIGITS "0123456789"

content_key content_key_of(const texture_info *texture)
{
    uint64_t top_mip =
        pixel_surface_size(texture->format, texture->width, texture->height) * texture->depth;
    size_t size = (size_t)MIN(MIN(top_mip, HASHED_BYTES), texture->pixels.size);
    content_key key;
    (void)snprintf(key.text, sizeof key.text, "%" PRIu32 "x%" PRIu32 "-%08" PRIx32 "%08" PRIx32,
                   texture->width, texture->height, libdeflate_crc32(0, texture->pixels.data, size),
                   libdeflate_adler32(1, texture->pixels.data, size));
    return key;
}

bool content_key_is_valid(const char *text)
{
    for (const char *mark = "x-"; *mark; mark++) {
        size_t digits = strspn(text, DIGITS);
        if (digits == 0 || text_fold(text[digits]) != *mark)
            return false;
        text += digits + 1;
    }
    return strspn(text, DIGITS "abcdefABCDEF") == HASH_DIGITS && !text[HASH_DIGITS];
}
