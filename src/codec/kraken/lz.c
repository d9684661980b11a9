/* LZ chunks: their layout, their lists of distances and lengths, and their commands. */
#include "codec/kraken/decoder.h"

#include "base/array.h"
#include "base/cpu.h"

#include <assert.h>
#include <string.h>

#if CPU_X86_64
#include <immintrin.h>
#endif

typedef struct lz_arrays {
    byte_span literals, commands, distance_codes, remainders, length_codes;
    byte_span side_bits;
    uint32_t scale; /* of the distances; 0 for the classic coding */
} lz_arrays;

/* One value a code, and one to spare so that the next can always be read ahead. */
typedef struct lz_lists {
    uint32_t *distances; /* LZ_MIN_DISTANCE or more */
    uint32_t *lengths;   /* below 2^20 */
} lz_lists;

/* At least LZ_MIN_DISTANCE bytes of history precede the output. */

/* From an LZ chunk's byte codes and side bits to its lists of distances and lengths. */

#define MAX_ESCAPES 512
#define MAX_ESCAPE_COUNT_CLASS 9
#define MAX_ESCAPE_CLASS 12
#define ESCAPE 255
#define MIN_LENGTH 3
#define FIRST_FAR_CODE 0xF0
#define FAR_BASE 8322816
#define MAX_SCALED_BITS 26

typedef enum distance_coding { CLASSIC, UNSCALED, SCALED } distance_coding;

static inline bool store_distance(uint64_t distance, uint32_t *place)
{
    *place = (uint32_t)distance;
    return distance >= LZ_MIN_DISTANCE && distance <= UINT32_MAX;
}

/* False for a code or a distance that is invalid. */
CPU_INLINE bool read_distance(const lz_arrays *arrays, distance_coding coding, size_t index,
                              bit_sequence *bits, uint32_t *distances)
{
    unsigned code = arrays->distance_codes.data[index];
    if (coding == CLASSIC && CPU_LIKELY(code < FIRST_FAR_CODE)) {
        /* From 8 to about 2^23, so always valid. */
        distances[index] = 16 * bits_read_lead(bits, code / 16 + 4) + code % 16 - 248;
        return true;
    }
    if (coding == CLASSIC)
        return store_distance((uint64_t)bits_read_lead(bits, code - FIRST_FAR_CODE + 16) + FAR_BASE,
                              &distances[index]);
    unsigned count = code / 8;
    if (count > MAX_SCALED_BITS)
        return false;
    uint64_t steps = ((8 + code % 8) << count) + bits_read(bits, count) - 8;
    return store_distance(
        coding == UNSCALED ? steps : steps * arrays->scale + arrays->remainders.data[index],
        &distances[index]);
}

/* Works on copies, which the compiler can keep in registers. */
CPU_INLINE bool read_distances_as(distance_coding coding, lz_arrays arrays, bit_sequence ends[2],
                                  uint32_t *distances)
{
    bit_sequence front = {arrays.side_bits, ends[0].position, false};
    bit_sequence back = {arrays.side_bits, ends[1].position, true};
    size_t count = arrays.distance_codes.size, i = 0;
    for (; i + 1 < count; i += 2) {
        if (!read_distance(&arrays, coding, i, &front, distances) ||
            !read_distance(&arrays, coding, i + 1, &back, distances))
            return false;
    }
    if (i < count && !read_distance(&arrays, coding, i, &front, distances))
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

static bool lz_expand_lists(kraken_scratch *scratch, const lz_arrays *arrays, lz_lists *lists,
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

/* Running the commands of an LZ chunk.
 *
 * A command byte has a count of literals in bits 0-1, a match length in bits 2-5 and the choice of
 * a distance in bits 6-7. A field at its greatest value takes the next of a list instead. */

#define LITERAL_FIELD 0x03u
#define MATCH_FIELD 0x3Cu
#define DISTANCE_FIELD 0xC0u
#define MIN_MATCH 2
#define LISTED_MATCH_BASE 14

/* Where there is room, copies go in whole strides and may read and write up to SLACK bytes too
 * many, which later commands overwrite. That spares most branches on a length. */
#define STRIDE ((size_t)32)
#define SLACK (2 * STRIDE)

#ifdef __GNUC__
/* A vector, because GCC halves a memcpy even where one register would hold it. */
typedef uint8_t stride __attribute__((vector_size(STRIDE)));
#else
typedef uint8_t stride[STRIDE];
#endif

/* The last three distances, latest first, and then the next of the list: a command's choices. */
typedef struct recent_distances {
    uint32_t choices[4];
} recent_distances;

/* Once this holds, the commands can take from the lists unchecked. */
CPU_INLINE bool lists_match_commands(const lz_arrays *arrays)
{
    uint32_t lengths = 0, distances = 0;
    for (size_t i = 0; i < arrays->commands.size; i++) {
        uint8_t command = arrays->commands.data[i];
        lengths += (uint8_t)(((command & LITERAL_FIELD) == LITERAL_FIELD) +
                             ((command & MATCH_FIELD) == MATCH_FIELD));
        distances += command >= DISTANCE_FIELD;
    }
    return lengths == arrays->length_codes.size && distances == arrays->distance_codes.size;
}

CPU_INLINE size_t take_literal_count(unsigned command, lz_lists *lists)
{
    size_t field = command & LITERAL_FIELD, listed = *lists->lengths;
    lists->lengths += (field + 1) / (LITERAL_FIELD + 1); /* 1 for the greatest field */
    return CPU_UNPREDICTABLE(field == LITERAL_FIELD) ? listed : field;
}

CPU_INLINE size_t take_match_length(unsigned command, lz_lists *lists)
{
    if (CPU_LIKELY((command & MATCH_FIELD) != MATCH_FIELD))
        return MIN_MATCH + ((command & MATCH_FIELD) >> 2);
    return LISTED_MATCH_BASE + *lists->lengths++;
}

/* Moves the chosen distance to the front, and returns it. */
typedef size_t distance_chooser(recent_distances *recent, size_t choice, uint32_t listed);

static inline size_t choose_distance(recent_distances *recent, size_t choice, uint32_t listed)
{
    uint32_t *d = recent->choices;
    d[3] = listed;
    uint32_t chosen = d[choice];
    d[2] = d[2 - choice / 2];
    d[1] = d[choice == 0];
    d[0] = chosen;
    return chosen;
}

#if CPU_X86_64
/* The four stay in one register, and the move is one shuffle. */
CPU_AVX2 static inline size_t choose_distance_avx2(recent_distances *recent, size_t choice,
                                                   uint32_t listed)
{
    static const int32_t orders[4][4] = {{0, 1, 2, 3}, {1, 0, 2, 3}, {2, 0, 1, 3}, {3, 0, 1, 2}};
    __m128i d, order;
    memcpy(&d, recent, sizeof d);
    memcpy(&order, orders[choice], sizeof order);
    d = _mm_blend_epi32(d, _mm_set1_epi32((int)listed), 1 << 3);
    d = _mm_castps_si128(_mm_permutevar_ps(_mm_castsi128_ps(d), order));
    memcpy(recent, &d, sizeof d);
    return (uint32_t)_mm_cvtsi128_si32(d);
}
#else
#define choose_distance_avx2 choose_distance
#endif

/* Eight sums of bytes, with no carry between them. */
CPU_INLINE uint64_t add_bytes(uint64_t a, uint64_t b)
{
    const uint64_t top_bits = UINT64_C(0x8080808080808080);
    return ((a & ~top_bits) + (b & ~top_bits)) ^ ((a ^ b) & top_bits);
}

CPU_INLINE void copy_stride(void *to, const void *from)
{
    stride held;
    memcpy(&held, from, STRIDE);
    memcpy(to, &held, STRIDE);
}

CPU_INLINE void copy_literals_wide(uint8_t *out, const uint8_t *literals, size_t count)
{
    copy_stride(out, literals);
    copy_stride(out + STRIDE, literals + STRIDE);
    for (size_t i = SLACK; i < count; i += SLACK) {
        copy_stride(out + i, literals + i);
        copy_stride(out + i + STRIDE, literals + i + STRIDE);
    }
}

/* A distance is at least a word, so a word never depends on itself. */
CPU_INLINE void add_literals_wide(uint8_t *out, const uint8_t *literals, size_t count,
                                  size_t distance)
{
    size_t i = 0;
    do {
        word_store(out + i, add_bytes(word_load(literals + i), word_load(out - distance + i)));
        i += WORD_BYTES;
    } while (i < count);
}

CPU_INLINE void copy_match_wide(uint8_t *out, size_t length, size_t distance)
{
    const uint8_t *from = out - distance;
    word_store(out, word_load(from));
    word_store(out + WORD_BYTES, word_load(from + WORD_BYTES));
    if (length <= 2 * WORD_BYTES)
        return;
    if (distance >= STRIDE) {
        for (size_t i = 2 * WORD_BYTES; i < length; i += STRIDE)
            copy_stride(out + i, from + i);
        return;
    }
    /* A short period: one stride of it is stamped again and again, with no further reads. */
    for (size_t i = 2 * WORD_BYTES; i < STRIDE; i += WORD_BYTES)
        word_store(out + i, word_load(from + i));
    stride pattern;
    copy_stride(&pattern, out);
    size_t whole_periods = STRIDE - STRIDE % distance;
    for (size_t i = whole_periods; i < length; i += whole_periods)
        copy_stride(out + i, &pattern);
}

/* `delta_distance` is 0 for plain literals. */
static void emit_literals_exactly(uint8_t *out, const uint8_t *literals, size_t count,
                                  size_t delta_distance)
{
    if (delta_distance == 0) {
        memcpy(out, literals, count);
        return;
    }
    size_t i = count > WORD_BYTES ? count - WORD_BYTES : 0;
    if (i > 0)
        add_literals_wide(out, literals, i, delta_distance);
    for (; i < count; i++)
        out[i] = (uint8_t)(literals[i] + (out - delta_distance)[i]);
}

static void copy_match_exactly(uint8_t *out, size_t length, size_t distance)
{
    size_t i = length > SLACK ? length - SLACK : 0;
    if (i > 0)
        copy_match_wide(out, i, distance);
    for (; i < length; i++)
        out[i] = (out - distance)[i];
}

typedef struct lz_command {
    size_t count, length, distance; /* of the literals, and of the match */
    size_t delta_distance;          /* 0 for plain literals */
} lz_command;

/* Any command, given the room that is left in the output and in the literals. */
CPU_INLINE bool emit_command(lz_command c, uint8_t *out, size_t room, const uint8_t *literals,
                             size_t literals_left)
{
    if (c.count + SLACK <= literals_left && c.count + c.length + SLACK <= room) {
        if (c.delta_distance)
            add_literals_wide(out, literals, c.count, c.delta_distance);
        else
            copy_literals_wide(out, literals, c.count);
        copy_match_wide(out + c.count, c.length, c.distance);
        return true;
    }
    if (c.count > literals_left || c.count + c.length > room)
        return false;
    emit_literals_exactly(out, literals, c.count, c.delta_distance);
    copy_match_exactly(out + c.count, c.length, c.distance);
    return true;
}

/* The place before which more than `margin` of a range's bytes are left. */
CPU_INLINE const uint8_t *limit_of(const uint8_t *start, const uint8_t *end, size_t margin)
{
    return end - MIN((size_t)(end - start), margin);
}

/* A delta literal needs no check: its distance is 8, or one that was valid at an earlier place. */
CPU_INLINE bool run_commands_as(bool delta, distance_chooser *choose, const lz_arrays *arrays,
                                lz_lists lists, lz_output output, texsim_error *error)
{
    const uint8_t *next = arrays->commands.data, *end = next + arrays->commands.size;
    const uint8_t *literals = arrays->literals.data;
    const uint8_t *literals_end = literals + arrays->literals.size;
    const uint8_t *literals_limit = limit_of(literals, literals_end, STRIDE);
    const uint8_t *out_limit = limit_of(output.start, output.end, STRIDE + WORD_BYTES);
    recent_distances recent = {{LZ_MIN_DISTANCE, LZ_MIN_DISTANCE, LZ_MIN_DISTANCE}};
    lz_command c = {.distance = LZ_MIN_DISTANCE};
    uint8_t *out = output.start;
    for (; next < end; next++) {
        unsigned command = *next;
        c.delta_distance = delta ? c.distance : 0;
        c.count = take_literal_count(command, &lists);
        c.length = take_match_length(command, &lists);
        c.distance = choose(&recent, command >> 6, *lists.distances);
        lists.distances += command >= DISTANCE_FIELD;
        KRAKEN_REQUIRE(c.distance <= (size_t)(out - output.window) + c.count, error,
                       "a match reaches before the start of the data");
        /* In block-compressed textures, 19 commands in 20 fit one stride and one word. */
        if (CPU_LIKELY(!delta && c.count <= STRIDE && c.length <= WORD_BYTES && out < out_limit &&
                       literals < literals_limit)) {
            copy_stride(out, literals);
            word_store(out + c.count, word_load(out + c.count - c.distance));
        } else {
            KRAKEN_REQUIRE(emit_command(c, out, (size_t)(output.end - out), literals,
                                        (size_t)(literals_end - literals)),
                           error, "a command overruns its literals or its chunk");
        }
        literals += c.count;
        out += c.count + c.length;
    }
    KRAKEN_REQUIRE(literals_end - literals == output.end - out, error,
                   "the last literals do not end with their chunk");
    emit_literals_exactly(out, literals, (size_t)(output.end - out), delta ? c.distance : 0);
    return true;
}

CPU_INLINE bool run_commands(distance_chooser *choose, const lz_arrays *arrays,
                             const lz_lists *lists, bool delta, lz_output output,
                             texsim_error *error)
{
    KRAKEN_REQUIRE(lists_match_commands(arrays), error,
                   "the commands do not use as many lengths and distances as there are");
    return delta ? run_commands_as(true, choose, arrays, *lists, output, error)
                 : run_commands_as(false, choose, arrays, *lists, output, error);
}

CPU_AVX2 static bool run_commands_avx2(const lz_arrays *arrays, const lz_lists *lists, bool delta,
                                       lz_output output, texsim_error *error)
{
    return run_commands(choose_distance_avx2, arrays, lists, delta, output, error);
}

static bool lz_run_commands(const kraken_scratch *scratch, const lz_arrays *arrays,
                            const lz_lists *lists, bool delta, lz_output output,
                            texsim_error *error)
{
    assert(output.start - output.window >= LZ_MIN_DISTANCE);
    return scratch->avx2 ? run_commands_avx2(arrays, lists, delta, output, error)
                         : run_commands(choose_distance, arrays, lists, delta, output, error);
}

/* The layout of an LZ chunk. */

#define MIN_BODY 13
#define SEED_SIZE LZ_MIN_DISTANCE
/* A long array header starts below this, which leaves the values from it up for other uses. */
#define FIRST_MARKER 0x80
#define FIRST_INVALID_MARKER 0xC0

static bool read_distance_arrays(kraken_scratch *scratch, reader *in, lz_arrays *arrays,
                                 texsim_error *error)
{
    if (kraken_peek(in) >= FIRST_MARKER)
        arrays->scale = reader_u8(in) - FIRST_MARKER + 1u;
    if (!kraken_array_read(scratch, in, arrays->commands.size, &arrays->distance_codes, error))
        return false;
    if (arrays->scale < 2)
        return true;
    size_t count = arrays->distance_codes.size;
    if (!kraken_array_read(scratch, in, count, &arrays->remainders, error))
        return false;
    KRAKEN_REQUIRE(arrays->remainders.size == count, error, "some distances have no remainder");
    return true;
}

static bool read_arrays(kraken_scratch *scratch, reader *in, size_t chunk_size, lz_arrays *arrays,
                        texsim_error *error)
{
    uint8_t first = kraken_peek(in);
    KRAKEN_REQUIRE(first < FIRST_INVALID_MARKER, error, "the literals have an invalid header");
    if (first >= FIRST_MARKER)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "a chunk is in a variant of Kraken's layout that is not read");
    if (!kraken_array_read(scratch, in, chunk_size, &arrays->literals, error) ||
        !kraken_array_read(scratch, in, chunk_size, &arrays->commands, error) ||
        !read_distance_arrays(scratch, in, arrays, error) ||
        !kraken_array_read(scratch, in, chunk_size / 4, &arrays->length_codes, error))
        return false;
    arrays->side_bits = kraken_take_rest(in);
    return true;
}

bool lz_decode(kraken_scratch *scratch, byte_span body, bool delta, lz_output output,
               texsim_error *error)
{
    /* A body is smaller than its chunk, so the seed fits both. */
    KRAKEN_REQUIRE(body.size >= MIN_BODY, error, "an LZ chunk is too short");
    size_t chunk_size = (size_t)(output.end - output.start);
    reader in = reader_over(body);
    if (output.start == output.window) {
        memcpy(output.start, reader_take(&in, SEED_SIZE).data, SEED_SIZE);
        output.start += SEED_SIZE;
    }
    size_t used = scratch->used;
    lz_arrays arrays = {0};
    lz_lists lists;
    bool ok = read_arrays(scratch, &in, chunk_size, &arrays, error) &&
              lz_expand_lists(scratch, &arrays, &lists, error) &&
              lz_run_commands(scratch, &arrays, &lists, delta, output, error);
    kraken_scratch_release(scratch, used);
    return ok;
}
