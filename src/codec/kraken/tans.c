/* tANS arrays: five interleaved states, fed in turn from the two ends of the data. */
#include "base/cpu.h"
#include "codec/kraken/array.h"
#include "codec/kraken/tans_table.h"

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
