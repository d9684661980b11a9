/* Decoding interleaved Huffman lanes. */
#ifndef CODEC_KRAKEN_HUFFMAN_LANES_H
#define CODEC_KRAKEN_HUFFMAN_LANES_H

#include "codec/kraken/huffman_table.h"

#define HUFFMAN_LANES 3
#define HUFFMAN_MAX_GROUPS 2

/* Symbol i comes from lane i mod 3. Lane 0 has a range of its own; lanes 1 and 2 share one, from
 * its back and its front. */
typedef struct huffman_group {
    bit_sequence lanes[HUFFMAN_LANES];
    uint8_t *out;
    size_t left; /* symbols */
} huffman_group;

/* Writes every symbol. The lanes' positions then tell whether the data was valid. */
void huffman_decode_groups(const huffman_table *table, huffman_group *groups, size_t count,
                           bool avx2);

#endif
