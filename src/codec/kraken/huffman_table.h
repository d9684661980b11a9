/* From the description of a Huffman code to its look-up table. */
#ifndef CODEC_KRAKEN_HUFFMAN_TABLE_H
#define CODEC_KRAKEN_HUFFMAN_TABLE_H

#include "codec/kraken/bits.h"

#define HUFFMAN_MAX_LENGTH 11
#define HUFFMAN_TABLE_SIZE (1u << HUFFMAN_MAX_LENGTH)

/* Indexed by the next 11 bits of a lane. */
typedef struct huffman_table {
    uint8_t lengths[HUFFMAN_TABLE_SIZE]; /* 1 to 11 */
    uint8_t symbols[HUFFMAN_TABLE_SIZE];
    bool is_single; /* the code is symbols[0] alone, which takes no bits; nothing else is set */
} huffman_table;

/* `*lanes` is what follows the description in the array's payload. */
bool huffman_table_read(byte_span payload, huffman_table *table, byte_span *lanes,
                        texsim_error *error);

#endif
