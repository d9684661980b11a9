/* tANS arrays: a code's description, its table of states, and the decoding loop. */
#include "codec/kraken/decoder.h"

#include "base/array.h"
#include "base/cpu.h"

#define TANS_MAX_STATE_BITS 11

/* A state yields `symbol` and becomes `base` plus the next `bit_count` bits, which is always
 * another state of the table. */
typedef struct tans_slot {
    uint8_t bit_count;
    uint8_t symbol;
    uint16_t base;
} tans_slot;

typedef struct tans_table {
    unsigned state_bits;
    tans_slot slots[1 << TANS_MAX_STATE_BITS];
} tans_table;

/* `*data` is what follows the description in the array's payload. */

/* The two forms in which tANS weights are described, and the table built from them. */

#define MIN_STATE_BITS 8
#define MAX_WEIGHT_BITS 15
#define QUARTERS 4

/* Up to eight symbols by increasing weight, and one more that takes what is left. */
static bool read_list(bit_sequence *bits, unsigned state_bits, uint32_t *weights,
                      texsim_error *error)
{
    unsigned count = 1 + bits_read(bits, 3), width = bits_read(bits, 4);
    KRAKEN_REQUIRE(width >= 1 && width <= state_bits, error, "a tANS list has weights of %u bits",
                   width);
    uint32_t weight = 0, total = 0, slot_count = UINT32_C(1) << state_bits;
    for (unsigned i = 0; i < count; i++) {
        unsigned symbol = bits_read(bits, 8);
        weight += bits_read(bits, width);
        KRAKEN_REQUIRE(weight > 0 && weights[symbol] == 0, error,
                       "a tANS list has a symbol twice, or without weight");
        weights[symbol] = weight;
        total += weight;
    }
    unsigned last = bits_read(bits, 8);
    KRAKEN_REQUIRE(weights[last] == 0 && total + MAX(weight, 2) <= slot_count, error,
                   "the last symbol of a tANS list is not its heaviest");
    weights[last] = slot_count - total;
    return true;
}

/* An alphabet, and each weight as its difference from a moving average, if that is small. */
static bool read_dense(bit_sequence *bits, unsigned state_bits, uint32_t *weights,
                       texsim_error *error)
{
    unsigned low_bits = bits_read(bits, 3);
    alphabet a;
    if (!alphabet_read_classes(bits, &a, error) || !alphabet_read_symbols(bits, &a, error))
        return false;
    uint32_t four_averages = 6, total = 0;
    for (unsigned i = 0; i < a.count; i++) {
        unsigned width = low_bits + a.unary[i];
        KRAKEN_REQUIRE(width <= MAX_WEIGHT_BITS, error, "a tANS weight has %u bits", width);
        uint32_t value = bits_read_lead(bits, width) - (UINT32_C(1) << low_bits);
        uint32_t average = four_averages / 4;
        if (value <= 2 * average)
            value = average + (uint32_t)bits_signed(value);
        four_averages += MIN(value, 2 * average) - average;
        weights[a.symbols[i]] = value + 1;
        total += value + 1;
    }
    KRAKEN_REQUIRE(total == UINT32_C(1) << state_bits, error, "the tANS weights do not add up");
    return true;
}

/* A symbol of weight w has its slots numbered w to 2w - 1. */
static tans_slot numbered_slot(unsigned state_bits, unsigned symbol, uint32_t number)
{
    unsigned bit_count = state_bits - word_log2(number);
    uint32_t base = (number << bit_count) - (UINT32_C(1) << state_bits);
    return (tans_slot){(uint8_t)bit_count, (uint8_t)symbol, (uint16_t)base};
}

/* How many of the first `count` cards go to `quarter`, when they are dealt round. */
static uint32_t dealt_to(unsigned quarter, uint32_t count)
{
    return (count + QUARTERS - 1 - quarter) / QUARTERS;
}

/* Symbols of weight 1 take the last slots. The others are dealt round the quarters of the rest,
 * as many times as their weight. The weights add up to the table's size. */
static void build_table(const uint32_t *weights, tans_table *table)
{
    unsigned state_bits = table->state_bits;
    uint32_t next_single = UINT32_C(1) << state_bits;
    for (unsigned symbol = 0; symbol < ALPHABET_SIZE; symbol++)
        next_single -= weights[symbol] == 1;
    uint32_t next[QUARTERS] = {0}, dealt = 0;
    for (unsigned quarter = 1; quarter < QUARTERS; quarter++)
        next[quarter] = next[quarter - 1] + dealt_to(quarter - 1, next_single);

    for (unsigned symbol = 0; symbol < ALPHABET_SIZE; symbol++) {
        uint32_t weight = weights[symbol], number = weight;
        if (weight == 1)
            table->slots[next_single++] = numbered_slot(state_bits, symbol, 1);
        if (weight <= 1)
            continue;
        for (unsigned quarter = 0; quarter < QUARTERS; quarter++) {
            uint32_t count = dealt_to(quarter, dealt + weight) - dealt_to(quarter, dealt);
            for (; count > 0; count--)
                table->slots[next[quarter]++] = numbered_slot(state_bits, symbol, number++);
        }
        dealt += weight;
    }
}

static bool tans_table_read(byte_span payload, tans_table *table, byte_span *data,
                            texsim_error *error)
{
    bit_sequence bits = bits_forward(payload);
    KRAKEN_REQUIRE(bits_read(&bits, 1) == 0, error, "a tANS array has its reserved bit set");
    table->state_bits = MIN_STATE_BITS + bits_read(&bits, 2);
    uint32_t weights[ALPHABET_SIZE] = {0};
    bool is_dense = bits_read(&bits, 1);
    if (!(is_dense ? read_dense : read_list)(&bits, table->state_bits, weights, error))
        return false;
    KRAKEN_REQUIRE(!bits_overran(&bits), error, "a tANS code runs past the end of its array");
    *data = bits_rest(&bits);
    build_table(weights, table);
    return true;
}

/* Five interleaved states, fed in turn from the two ends of the data. */

#define MIN_PAYLOAD 8
#define STATES ((size_t)5)

_Static_assert(STATES *TANS_MAX_STATE_BITS <= BITS_PEEKED, "one peek serves every state");

/* Steps the first `count` states. */
CPU_INLINE void step_states(const tans_table *table, uint32_t *states, size_t count,
                            bit_sequence *from, uint8_t *out)
{
    uint64_t bits = bits_peek_low(from);
    for (size_t i = 0; i < count; i++) {
        tans_slot slot = table->slots[states[i]];
        out[i] = slot.symbol;
        states[i] = slot.base + ((uint32_t)bits & ((UINT32_C(1) << slot.bit_count) - 1));
        bits >>= slot.bit_count;
        from->position += slot.bit_count;
    }
}

CPU_INLINE bool decode_states(const tans_table *table, byte_span data, uint8_t *out, size_t size)
{
    bit_sequence front = bits_forward(data), back = bits_backward(data);
    uint32_t states[STATES];
    for (size_t i = 0; i < STATES; i++)
        states[i] = bits_read_low(i % 2 ? &back : &front, table->state_bits);

    size_t left = size - STATES;
    for (; left >= 2 * STATES; left -= 2 * STATES, out += 2 * STATES) {
        step_states(table, states, STATES, &front, out);
        step_states(table, states, STATES, &back, out + STATES);
    }
    /* A copy, so that the loop above can keep the states in registers. */
    uint32_t last[STATES];
    memcpy(last, states, sizeof last);
    step_states(table, last, left < STATES ? left : STATES, &front, out);
    if (left > STATES)
        step_states(table, last, left - STATES, &back, out + STATES);

    /* The states end as the last five bytes themselves. */
    bool are_bytes = true;
    for (size_t i = 0; i < STATES; i++) {
        out[left + i] = (uint8_t)last[i];
        are_bytes &= last[i] <= UINT8_MAX;
    }
    return are_bytes && bits_meet(&front, &back);
}

CPU_AVX2 static bool decode_states_avx2(const tans_table *table, byte_span data, uint8_t *out,
                                        size_t size)
{
    return decode_states(table, data, out, size);
}

bool kraken_decode_tans(kraken_scratch *scratch, const kraken_array *array, uint8_t *out,
                        texsim_error *error)
{
    KRAKEN_REQUIRE(array->payload.size >= MIN_PAYLOAD, error, "a tANS array is too short");
    tans_table table;
    byte_span data;
    if (!tans_table_read(array->payload, &table, &data, error))
        return false;
    bool ended = scratch->avx2 ? decode_states_avx2(&table, data, out, array->size)
                               : decode_states(&table, data, out, array->size);
    KRAKEN_REQUIRE(ended, error, "the tANS data does not end with its symbols");
    return true;
}
