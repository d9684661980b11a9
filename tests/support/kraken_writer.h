/* Writing Kraken and LZB16 for tests. Wherever the format offers a choice the writer draws one at
 * random, so a few hundred streams use all of it. It makes no effort to compress well. */
#ifndef SUPPORT_KRAKEN_WRITER_H
#define SUPPORT_KRAKEN_WRITER_H

#include "base/bytes.h"
#include "base/random.h"

typedef enum kraken_feature {
    USED_RAW_BLOCK,
    USED_SHARED_WINDOW,
    USED_CHECKSUM,
    USED_FILL_QUANTUM,
    USED_RAW_QUANTUM,
    USED_ARRAY_CHUNK,
    USED_RAW_CHUNK,
    USED_DELTA_LITERALS,
    USED_PLAIN_LITERALS,
    USED_RECENT_0, /* to 2, in order */
    USED_RECENT_1,
    USED_RECENT_2,
    USED_CLASSIC_DISTANCE,
    USED_FAR_DISTANCE,
    USED_UNSCALED_DISTANCE,
    USED_SCALED_DISTANCE,
    USED_LENGTH_ESCAPE,
    USED_SHORT_STORED_HEADER,
    USED_SHORT_CODED_HEADER,
    USED_THREE_LANES,
    USED_SIX_LANES,
    USED_HUFFMAN_SINGLE,
    USED_HUFFMAN_LIST,
    USED_HUFFMAN_RUNNING,
    USED_HUFFMAN_SPLIT,
    USED_FULL_ALPHABET,
    USED_TANS_LIST,
    USED_TANS_DENSE,
    USED_RUN_FILL,
    USED_LONG_COPY,
    USED_LONG_RUN,
    USED_NESTED_SCRIPT,
    USED_CONCATENATION,
    USED_PACKED_MULTI_ARRAY,
    USED_MULTI_ARRAY,
    KRAKEN_FEATURE_COUNT
} kraken_feature;

/* Initialise it with a seed: {.random = {42}}. */
typedef struct kraken_writer {
    rng random;
    bool share_windows; /* only the first block restarts; in the game's files every one does */
    bool always_lz;     /* no raw blocks or array chunks, where LZ is any smaller */
    uint64_t features;  /* a bit for each that the streams so far have used */
} kraken_writer;

/* Each of these appends. */
void kraken_write(kraken_writer *w, byte_span content, buffer *out);
/* `content` is at most 16 KiB, and must compress. */
void lzb16_write(byte_span content, buffer *out);
/* A whole DCX file of kind KRAK. */
void kraken_write_dcx(byte_span content, buffer *out);

#endif
