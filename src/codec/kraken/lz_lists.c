/* From an LZ chunk's byte codes and side bits to its lists of distances and lengths. */
#include "codec/kraken/bits.h"
#include "codec/kraken/lz.h"

#define MAX_ESCAPES 512
#define MAX_ESCAPE_COUNT_CLASS 9
#define MAX_ESCAPE_CLASS 12
#define ESCAPE 255
#define MIN_LENGTH 3
#define FIRST_FAR_CODE 0xF0
#define MAX_SCALED_BITS 26

static uint64_t classic_distance(unsigned code, bit_sequence *bits)
{
    if (code < FIRST_FAR_CODE)
        return 16 * bits_read_lead(bits, code / 16 + 4) + code % 16 - 248;
    return (uint64_t)bits_read_lead(bits, code - FIRST_FAR_CODE + 4 + 12) + 8322816;
}

static uint64_t scaled_distance(const lz_arrays *arrays, size_t index, bit_sequence *bits)
{
    unsigned code = arrays->distance_codes.data[index], count = code / 8;
    if (count > MAX_SCALED_BITS)
        return 0;
    uint64_t steps = ((8 + code % 8) << count) + bits_read(bits, count) - 8;
    return arrays->scale == 1 ? steps : steps * arrays->scale + arrays->remainders.data[index];
}

static bool expand_distances(const lz_arrays *arrays, bit_sequence ends[2], uint32_t *distances,
                             texsim_error *error)
{
    for (size_t i = 0; i < arrays->distance_codes.size; i++) {
        uint64_t distance = arrays->scale
                                ? scaled_distance(arrays, i, &ends[i % 2])
                                : classic_distance(arrays->distance_codes.data[i], &ends[i % 2]);
        KRAKEN_REQUIRE(distance >= LZ_MIN_DISTANCE && distance <= UINT32_MAX, error,
                       "a match distance is out of range");
        distances[i] = (uint32_t)distance;
    }
    return true;
}

static bool expand_lengths(byte_span codes, uint32_t escape_count, bit_sequence ends[2],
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
    if (!lists->distances || !lists->lengths ||
        !expand_distances(arrays, ends, lists->distances, error) ||
        !expand_lengths(arrays->length_codes, escape_count, ends, lists->lengths, error))
        return false;
    KRAKEN_REQUIRE(bits_meet(&ends[0], &ends[1]), error,
                   "the side bits do not end with the distances and lengths");
    return true;
}
