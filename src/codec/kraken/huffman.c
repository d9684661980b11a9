/* Huffman arrays: one or two groups of three interleaved lanes. */
#include "base/array.h"
#include "base/cpu.h"
#include "codec/kraken/array.h"
#include "codec/kraken/huffman_table.h"

#define LANES 3
/* One load serves five code words, and moves a lane on by at most seven bytes. */
#define WORDS_PER_LOAD 5
#define ROUND_SYMBOLS ((size_t)LANES * WORDS_PER_LOAD)
#define ROUND_BYTES 7

/* Symbol i comes from lane i mod 3. Lane 0 has a range of its own; lanes 1 and 2 share one, from
 * its back and its front. */
typedef struct lane_group {
    bit_sequence lanes[LANES];
    uint8_t *out;
    size_t left; /* symbols */
} lane_group;

static bool open_group(byte_span bytes, uint8_t *out, size_t count, lane_group *group,
                       texsim_error *error)
{
    reader in = reader_over(bytes);
    byte_span own = reader_take(&in, reader_u16(&in));
    byte_span shared = kraken_take_rest(&in);
    KRAKEN_REQUIRE(!in.failed, error, "a Huffman lane runs past the end of its array");
    *group =
        (lane_group){{bits_forward(own), bits_backward(shared), bits_forward(shared)}, out, count};
    return true;
}

static bool finish_group(const huffman_table *table, lane_group *group, texsim_error *error)
{
    for (size_t i = 0; i < group->left; i++) {
        bit_sequence *lane = &group->lanes[i % LANES];
        size_t slot = bits_peek_low(lane) % HUFFMAN_TABLE_SIZE;
        group->out[i] = table->symbols[slot];
        lane->position += table->lengths[slot];
    }
    KRAKEN_REQUIRE(bits_bytes_used(&group->lanes[0]) == group->lanes[0].range.size &&
                       bits_meet(&group->lanes[2], &group->lanes[1]),
                   error, "the Huffman lanes do not end with their symbols");
    return true;
}

bool kraken_decode_huffman(kraken_scratch *scratch, const kraken_array *array, uint8_t *out,
                           texsim_error *error)
{
    (void)scratch;
    huffman_table table;
    byte_span lanes;
    if (!huffman_table_read(array->payload, &table, &lanes, error))
        return false;
    if (table.is_single) {
        KRAKEN_REQUIRE(lanes.size == 0, error, "a Huffman array of one symbol has lanes");
        memset(out, table.symbols[0], array->size);
        return true;
    }
    lane_group groups[2];
    if (array->coding == KRAKEN_HUFFMAN_3)
        return open_group(lanes, out, array->size, &groups[0], error) &&
               finish_group(&table, &groups[0], error);
    reader in = reader_over(lanes);
    size_t first_size = reader_u16(&in);
    first_size |= (size_t)reader_u8(&in) << 16;
    byte_span first = reader_take(&in, first_size), second = kraken_take_rest(&in);
    size_t half = (array->size + 1) / 2;
    return open_group(first, out, half, &groups[0], error) &&
           open_group(second, out + half, array->size - half, &groups[1], error) &&
           finish_group(&table, &groups[0], error) && finish_group(&table, &groups[1], error);
}
