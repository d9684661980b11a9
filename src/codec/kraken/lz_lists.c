/* From an LZ chunk's byte codes and side bits to its lists of distances and lengths. */
#include "base/cpu.h"
#include "codec/kraken/bits.h"
#include "codec/kraken/lz.h"

#define MAX_ESCAPES 512
#define MAX_ESCAPE_COUNT_CLASS 9
#define MAX_ESCAPE_CLASS 12
#define ESCAPE 255
#define MIN_LENGTH 3
#define FIRST_FAR_CODE 0xF0
#define FAR_BASE 8322816
#define MAX_SCALED_BITS 26

typedef enum distance_coding { CLASSIC, UNSCALED, SCALED } distance_coding;

/* 0 for a code that is invalid. */
CPU_INLINE uint64_t read_distance(const lz_arrays *arrays, distance_coding coding, size_t index,
                                  bit_sequence *bits)
{
    unsigned code = arrays->distance_codes.data[index];
    if (coding == CLASSIC && code < FIRST_FAR_CODE)
        return 16 * bits_read_lead(bits, code / 16 + 4) + code % 16 - 248;
    if (coding == CLASSIC)
        return (uint64_t)bits_read_lead(bits, code - FIRST_FAR_CODE + 16) + FAR_BASE;
    unsigned count = code / 8;
    if (count > MAX_SCALED_BITS)
        return 0;
    uint64_t steps = ((8 + code % 8) << count) + bits_read(bits, count) - 8;
    return coding == UNSCALED ? steps : steps * arrays->scale + arrays->remainders.data[index];
}

static inline bool store_distance(uint64_t distance, uint32_t *place)
{
    *place = (uint32_t)distance;
    return distance >= LZ_MIN_DISTANCE && distance <= UINT32_MAX;
}

/* Works on copies, which the compiler can keep in registers. */
CPU_INLINE bool read_distances_as(distance_coding coding, lz_arrays arrays, bit_sequence ends[2],
                                  uint32_t *distances)
{
    bit_sequence front = {arrays.side_bits, ends[0].position, false};
    bit_sequence back = {arrays.side_bits, ends[1].position, true};
    size_t count = arrays.distance_codes.size, i = 0;
    for (; i + 1 < count; i += 2) {
        if (!store_distance(read_distance(&arrays, coding, i, &front), &distances[i]) ||
            !store_distance(read_distance(&arrays, coding, i + 1, &back), &distances[i + 1]))
            return false;
    }
    if (i < count && !store_distance(read_distance(&arrays, coding, i, &front), &distances[i]))
        return false;
    ends[0] = front;
    ends[1] = back;
    return true;
}

CPU_INLINE bool read_distances(const lz_arrays *arrays, bit_sequence ends[2], uint32_t *distances)
{
    if (arrays->scale == 0)
        return read_distances_as(CLASSIC, *arrays, ends, distances);
    if (arrays->scale == 1)
        return read_distances_as(UNSCALED, *arrays, ends, distances);
    return read_distances_as(SCALED, *arrays, ends, distances);
}

CPU_AVX2 static bool read_distances_avx2(const lz_arrays *arrays, bit_sequence ends[2],
                                         uint32_t *distances)
{
    return read_distances(arrays, ends, distances);
}

static bool read_lengths(byte_span codes, uint32_t escape_count, bit_sequence ends[2],
                         uint32_t *lengths, texsim_error *error)
{
    for (size_t i = 0; i < codes.size; i++)
        lengths[i] = codes.data[i] + (uint32_t)MIN_LENGTH;
    const uint8_t *code = codes.data, *end = code + codes.size;
    uint32_t escapes = 0;
    for (; (code = memchr(code, ESCAPE, (size_t)(end - code))) != NULL; code++) {
        bit_sequence *bits = &ends[escapes++ % 2];
        unsigned class = bits_read_unary(bits);
        KRAKEN_REQUIRE(class <= MAX_ESCAPE_CLASS, error, "a length is too long");
        lengths[code - codes.data] += bits_read_lead(bits, class + 6) - 64;
    }
    KRAKEN_REQUIRE(escapes == escape_count && escapes <= MAX_ESCAPES, error,
                   "a chunk has %u long lengths where it states %u", (unsigned)escapes,
                   (unsigned)escape_count);
    return true;
}

static uint32_t *take_list(kraken_scratch *scratch, size_t count, texsim_error *error)
{
    uint32_t *list = kraken_scratch_take(scratch, (count + 1) * sizeof *list, error);
    if (list)
        list[count] = LZ_MIN_DISTANCE;
    return list;
}

bool lz_expand_lists(kraken_scratch *scratch, const lz_arrays *arrays, lz_lists *lists,
                     texsim_error *error)
{
    bit_sequence ends[2] = {bits_forward(arrays->side_bits), bits_backward(arrays->side_bits)};
    unsigned class = bits_read_unary(&ends[1]);
    KRAKEN_REQUIRE(class <= MAX_ESCAPE_COUNT_CLASS, error, "a chunk states too many long lengths");
    uint32_t escape_count = bits_read_lead(&ends[1], class) - 1;

    lists->distances = take_list(scratch, arrays->distance_codes.size, error);
    lists->lengths = take_list(scratch, arrays->length_codes.size, error);
    if (!lists->distances || !lists->lengths)
        return false;
    bool in_range = scratch->avx2 ? read_distances_avx2(arrays, ends, lists->distances)
                                  : read_distances(arrays, ends, lists->distances);
    KRAKEN_REQUIRE(in_range, error, "a match distance is out of range");
    if (!read_lengths(arrays->length_codes, escape_count, ends, lists->lengths, error))
        return false;
    KRAKEN_REQUIRE(bits_meet(&ends[0], &ends[1]), error,
                   "the side bits do not end with the distances and lengths");
    return true;
}
