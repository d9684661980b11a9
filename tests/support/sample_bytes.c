/* Seeded content. */
#include "support/sample_bytes.h"

#include "base/array.h"
#include "base/random.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

void sample_noise(buffer *out, uint64_t seed, size_t size)
{
    rng r = {seed};
    for (size_t i = 0; i < size; i++)
        buffer_u8(out, (uint8_t)random_bits(&r));
}

/* Mostly small, now and then up to 2 to the power of `bits`. */
static uint32_t skewed(rng *r, uint32_t bits)
{
    return random_below(r, UINT32_C(2) << random_below(r, bits));
}

void sample_compressible(buffer *out, uint64_t seed, size_t size)
{
    rng r = {seed};
    uint32_t symbol_bits = 1 + random_below(&r, 8), length_bits = 3 + random_below(&r, 8);
    uint32_t first_symbol = 100 * random_below(&r, 2), spacing = 1 + 2 * random_below(&r, 3);
    size_t start = out->size, end = start + size, distances[3] = {8, 24, 100};
    while (out->size < end) {
        enum { RUN, NEW_REPEAT, OLD_REPEAT, KINDS = 5 };
        uint32_t kind = random_below(&r, KINDS), length = 1 + skewed(&r, length_bits);
        size_t *distance = &distances[random_below(&r, COUNT_OF(distances))];
        if (kind == NEW_REPEAT)
            *distance = 1 + skewed(&r, 17);
        for (uint32_t i = 0; i < length && out->size < end; i++) {
            size_t back = kind == RUN ? 1 : *distance;
            if (kind <= OLD_REPEAT && back <= out->size - start)
                buffer_u8(out, out->data[out->size - back]);
            else
                buffer_u8(out, (uint8_t)(first_symbol + spacing * skewed(&r, symbol_bits)));
        }
    }
}

void sample_check_same(byte_span actual, byte_span expected, const char *file, int line)
{
    if (actual.size == expected.size &&
        (actual.size == 0 || memcmp(actual.data, expected.data, actual.size) == 0))
        return;
    size_t same = 0;
    while (same < MIN(actual.size, expected.size) && actual.data[same] == expected.data[same])
        same++;
    fprintf(stderr, "%zu bytes differ from the expected %zu at byte %zu\n", actual.size,
            expected.size, same);
    _fail(file, line);
}
