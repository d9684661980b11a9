/* Huffman arrays: one or two groups of three interleaved lanes. */
#include "base/cpu.h"
#include "codec/kraken/array.h"
#include "codec/kraken/huffman_lanes.h"

static bool open_group(byte_span bytes, uint8_t *out, size_t count, huffman_group *group,
                       texsim_error *error)
{
    reader in = reader_over(bytes);
    byte_span own = reader_take(&in, reader_u16(&in));
    byte_span shared = kraken_take_rest(&in);
    KRAKEN_REQUIRE(!in.failed, error, "a Huffman lane runs past the end of its array");
    group->lanes[0] = bits_forward(own);
    group->lanes[1] = bits_backward(shared);
    group->lanes[2] = bits_forward(shared);
    group->out = out;
    group->left = count;
    return true;
}

/* One group for each half of the output. */
static bool open_two_groups(byte_span bytes, uint8_t *out, size_t count, huffman_group groups[2],
                            texsim_error *error)
{
    reader in = reader_over(bytes);
    size_t first_size = reader_u16(&in);
    first_size |= (size_t)reader_u8(&in) << 16;
    byte_span first = reader_take(&in, first_size);
    byte_span second = kraken_take_rest(&in);
    size_t half = (count + 1) / 2;
    return open_group(first, out, half, &groups[0], error) &&
           open_group(second, out + half, count - half, &groups[1], error);
}

static bool is_used_up(const huffman_group *group)
{
    return bits_bytes_used(&group->lanes[0]) == group->lanes[0].range.size &&
           bits_meet(&group->lanes[2], &group->lanes[1]);
}

bool kraken_decode_huffman(kraken_scratch *scratch, const kraken_array *array, uint8_t *out,
                           texsim_error *error)
{
    /* The processor's own prefetching cannot follow six short lanes, two of them backward. */
    for (size_t i = 0; i < array->payload.size; i += CPU_CACHE_LINE)
        cpu_prefetch(array->payload.data + i);
    huffman_table table;
    byte_span lanes;
    if (!huffman_table_read(array->payload, &table, &lanes, error))
        return false;
    if (table.is_single) {
        KRAKEN_REQUIRE(lanes.size == 0, error, "a Huffman array of one symbol has lanes");
        memset(out, table.symbols[0], array->size);
        return true;
    }
    huffman_group groups[HUFFMAN_MAX_GROUPS];
    size_t count = array->coding == KRAKEN_HUFFMAN_6 ? 2 : 1;
    if (!(count == 2 ? open_two_groups : open_group)(lanes, out, array->size, groups, error))
        return false;
    huffman_decode_groups(&table, groups, count, scratch->avx2);
    for (size_t i = 0; i < count; i++)
        KRAKEN_REQUIRE(is_used_up(&groups[i]), error,
                       "the Huffman lanes do not end with their symbols");
    return true;
}
