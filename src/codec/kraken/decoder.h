/* What the decoder's files share. */
#ifndef CODEC_KRAKEN_DECODER_H
#define CODEC_KRAKEN_DECODER_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/reader.h"
#include "codec/kraken/bits.h"
#include "codec/kraken/kraken.h"

/* Working memory, and the way to fail. */

/* Unless `condition` holds, the stream is damaged. The stream layer adds the place. */
#define KRAKEN_REQUIRE(condition, error, ...) \
    do { \
        if (!(condition)) \
            return FAIL(error, TEXSIM_ERROR_INPUT, __VA_ARGS__); \
    } while (0)

struct kraken_scratch {
    size_t used;
    unsigned depth; /* of the array being decoded */
    bool avx2;
    uint8_t memory[];
};

/* Undefined bytes, aligned for any type. */
void *kraken_scratch_take(kraken_scratch *scratch, size_t size, texsim_error *error);
/* Gives back all that was taken since `used` had this value. */
void kraken_scratch_release(kraken_scratch *scratch, size_t used);

/* The format's headers are big-endian numbers of two to five bytes. */
static inline uint64_t kraken_read_header(reader *in, unsigned size)
{
    byte_span bytes = reader_take(in, size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++)
        value = value << 8 | bytes.data[i];
    return value;
}

/* The next byte, which stays unread; 0 at the end. */
static inline uint8_t kraken_peek(const reader *in)
{
    reader ahead = *in;
    return reader_u8(&ahead);
}

static inline byte_span kraken_take_rest(reader *in)
{
    return reader_take(in, reader_remaining(in));
}

/* Arrays: byte strings that carry their own size and entropy coding. */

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

/* The entropy codings. Only kraken_array_decode calls them. */
typedef bool kraken_array_decoder(kraken_scratch *scratch, const kraken_array *array, uint8_t *out,
                                  texsim_error *error);
kraken_array_decoder kraken_decode_tans, kraken_decode_huffman;

/* Which byte values a code uses, as the split Huffman and dense tANS descriptions say it:
 * alternating runs and gaps, each as a class and, further on, that many extra bits. */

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

/* LZ chunks: commands that each emit some literals and then copy a match. */

#define LZ_MIN_DISTANCE 8

/* Where a chunk is written. All from `window` up to `start` is history. */
typedef struct lz_output {
    const uint8_t *window;
    uint8_t *start, *end;
} lz_output;

/* With `delta`, a literal is added to the byte at the last match's distance. */
bool lz_decode(kraken_scratch *scratch, byte_span body, bool delta, lz_output output,
               texsim_error *error);

/* LZB16, the byte-oriented codec that Kraken's encoder uses for files of up to about 2 KiB. */

/* What one quantum holds. No stream with a second is known, so none is read. */
#define LZB16_MAX_SIZE 16384

/* Writes exactly `size` bytes. */
bool lzb16_decode(byte_span payload, uint8_t *out, size_t size, texsim_error *error);

#endif
