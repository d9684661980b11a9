/* What every layer of the decoder shares: a stack of working memory, and the way to fail. */
#ifndef CODEC_KRAKEN_SCRATCH_H
#define CODEC_KRAKEN_SCRATCH_H

#include "base/error.h"
#include "base/reader.h"
#include "codec/kraken/kraken.h"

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

#endif
