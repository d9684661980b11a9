/* Which byte values a code uses, as the split Huffman and dense tANS descriptions say it:
 * alternating runs and gaps, each as a class and, further on, that many extra bits. */
#ifndef CODEC_KRAKEN_ALPHABET_H
#define CODEC_KRAKEN_ALPHABET_H

#include "codec/kraken/bits.h"

#define ALPHABET_SIZE 256

typedef struct alphabet {
    unsigned count, span_count;
    uint8_t unary[ALPHABET_SIZE]; /* the high part of each symbol's length or weight */
    uint8_t span_classes[ALPHABET_SIZE];
    uint8_t symbols[ALPHABET_SIZE]; /* in increasing order */
} alphabet;

/* Reads everything but the symbols. */
bool alphabet_read_classes(bit_sequence *bits, alphabet *a, texsim_error *error);
/* Reads the spans' extra bits, which give the symbols. */
bool alphabet_read_symbols(bit_sequence *bits, alphabet *a, texsim_error *error);

#endif
