/* Arrays: byte strings that carry their own size and entropy coding. */
#ifndef CODEC_KRAKEN_ARRAY_H
#define CODEC_KRAKEN_ARRAY_H

#include "codec/kraken/scratch.h"

typedef enum kraken_coding {
    KRAKEN_STORED,
    KRAKEN_TANS,
    KRAKEN_HUFFMAN_3, /* by the number of lanes */
    KRAKEN_RUN_LENGTH,
    KRAKEN_HUFFMAN_6,
    KRAKEN_COMPOSITE,
    KRAKEN_CODING_COUNT
} kraken_coding;

typedef struct kraken_array {
    kraken_coding coding;
    size_t size; /* decoded; more than the payload's, unless stored */
    byte_span payload;
} kraken_array;

/* Takes an array of at most `limit` decoded bytes from `in`, without decoding it. */
bool kraken_array_open(reader *in, size_t limit, kraken_array *array, texsim_error *error);

/* Writes exactly `array->size` bytes. */
bool kraken_array_decode(kraken_scratch *scratch, const kraken_array *array, uint8_t *out,
                         texsim_error *error);

/* Opens and decodes. `*bytes` lies in the input if the array is stored, and else in the scratch. */
bool kraken_array_read(kraken_scratch *scratch, reader *in, size_t limit, byte_span *bytes,
                       texsim_error *error);

/* The codings, each in its own file. Only kraken_array_decode calls them. */
typedef bool kraken_array_decoder(kraken_scratch *scratch, const kraken_array *array, uint8_t *out,
                                  texsim_error *error);
kraken_array_decoder kraken_decode_tans, kraken_decode_huffman, kraken_decode_run_length,
    kraken_decode_composite;

#endif
