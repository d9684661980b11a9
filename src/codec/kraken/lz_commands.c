/* Running the commands of an LZ chunk.
 *
 * A command byte has a count of literals in bits 0-1, a match length in bits 2-5 and the choice of
 * a distance in bits 6-7. A field at its greatest value takes the next of a list instead. */
#include "base/cpu.h"
#include "codec/kraken/lz.h"
#include "codec/kraken/word.h"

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

typedef struct recent_distances {
    size_t first, second, third;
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

/* Arithmetic, because a branch on these conditions would often be mispredicted. */
CPU_INLINE size_t choose(bool condition, size_t if_true, size_t if_false)
{
    return if_false ^ ((if_true ^ if_false) & (0 - (size_t)condition));
}

CPU_INLINE size_t take_literal_count(unsigned command, lz_lists *lists)
{
    size_t field = command & LITERAL_FIELD;
    size_t count = choose(field == LITERAL_FIELD, *lists->lengths, field);
    lists->lengths += field == LITERAL_FIELD;
    return count;
}

CPU_INLINE size_t take_match_length(unsigned command, lz_lists *lists)
{
    if ((command & MATCH_FIELD) == MATCH_FIELD)
        return LISTED_MATCH_BASE + *lists->lengths++;
    return MIN_MATCH + ((command & MATCH_FIELD) >> 2);
}

/* Moves the chosen distance to the front. */
CPU_INLINE size_t take_distance(unsigned command, lz_lists *lists, recent_distances *recent)
{
    unsigned selector = command >> 6;
    size_t candidates[4] = {recent->first, recent->second, recent->third, *lists->distances};
    lists->distances += selector == 3;
    recent->third = choose(selector >= 2, recent->second, recent->third);
    recent->second = choose(selector >= 1, recent->first, recent->second);
    recent->first = candidates[selector];
    return recent->first;
}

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

/* A delta literal needs no check: its distance is 8, or one that was valid at an earlier place. */
CPU_INLINE bool run_commands_as(bool delta, const lz_arrays *arrays, lz_lists lists,
                                lz_output output, texsim_error *error)
{
    const uint8_t *command = arrays->commands.data, *end = command + arrays->commands.size;
    const uint8_t *literals = arrays->literals.data;
    const uint8_t *literals_end = literals + arrays->literals.size;
    recent_distances recent = {LZ_MIN_DISTANCE, LZ_MIN_DISTANCE, LZ_MIN_DISTANCE};
    uint8_t *out = output.start;
    for (; command < end; command++) {
        size_t delta_distance = delta ? recent.first : 0;
        size_t count = take_literal_count(*command, &lists);
        size_t length = take_match_length(*command, &lists);
        size_t distance = take_distance(*command, &lists, &recent);
        KRAKEN_REQUIRE(distance <= (size_t)(out - output.window) + count, error,
                       "a match reaches before the start of the data");
        size_t literals_left = (size_t)(literals_end - literals), room = (size_t)(output.end - out);
        if (count + SLACK <= literals_left && count + length + SLACK <= room) {
            if (delta)
                add_literals_wide(out, literals, count, delta_distance);
            else
                copy_literals_wide(out, literals, count);
            copy_match_wide(out + count, length, distance);
        } else {
            KRAKEN_REQUIRE(count <= literals_left && count + length <= room, error,
                           "a command overruns its literals or its chunk");
            emit_literals_exactly(out, literals, count, delta_distance);
            copy_match_exactly(out + count, length, distance);
        }
        literals += count;
        out += count + length;
    }
    KRAKEN_REQUIRE(literals_end - literals == output.end - out, error,
                   "the last literals do not end with their chunk");
    emit_literals_exactly(out, literals, (size_t)(output.end - out), delta ? recent.first : 0);
    return true;
}

CPU_INLINE bool run_commands(const lz_arrays *arrays, const lz_lists *lists, bool delta,
                             lz_output output, texsim_error *error)
{
    KRAKEN_REQUIRE(lists_match_commands(arrays), error,
                   "the commands do not use as many lengths and distances as there are");
    return delta ? run_commands_as(true, arrays, *lists, output, error)
                 : run_commands_as(false, arrays, *lists, output, error);
}

CPU_AVX2 static bool run_commands_avx2(const lz_arrays *arrays, const lz_lists *lists, bool delta,
                                       lz_output output, texsim_error *error)
{
    return run_commands(arrays, lists, delta, output, error);
}

bool lz_run_commands(const kraken_scratch *scratch, const lz_arrays *arrays, const lz_lists *lists,
                     bool delta, lz_output output, texsim_error *error)
{
    return scratch->avx2 ? run_commands_avx2(arrays, lists, delta, output, error)
                         : run_commands(arrays, lists, delta, output, error);
}
