/* Oodle streams: Kraken, and the LZB16 that its encoder uses for small files.
 *
 * The layers, from the outside in:
 *   stream.c     blocks of 256 KiB, and their chunks of 128 KiB
 *   lz.c         an LZ chunk's literals and matches; lzb16.c is the other codec
 *   array.c      entropy-coded byte strings, with huffman.c, tans.c and their alphabet.c
 *   bits.h       bit sequences */
#ifndef CODEC_KRAKEN_KRAKEN_H
#define CODEC_KRAKEN_KRAKEN_H

#include "codec/decompress.h"

#define KRAKEN_CHUNK_SIZE ((size_t)128 * 1024)
#define KRAKEN_BLOCK_SIZE (2 * KRAKEN_CHUNK_SIZE)
/* A block that repeats one byte: the most that any block expands. */
#define KRAKEN_FILL_BLOCK_BYTES 6

/* One thread's working memory, released with free. */
typedef struct kraken_scratch kraken_scratch;
kraken_scratch *kraken_scratch_create(texsim_error *error);

/* Lets the tests and benchmarks run the portable twins of the vector code. */
void kraken_scratch_force_portable(kraken_scratch *scratch);

/* Whether there are blocks for the first `size` bytes, by their headers alone. */
bool kraken_check_blocks(const packed_stream *stream, size_t size, texsim_error *error);

/* Writes the first `size` bytes, which are all of the stream's or a whole number of chunks. */
bool kraken_decode(kraken_scratch *scratch, const packed_stream *stream, uint8_t *out, size_t size,
                   texsim_error *error);

/* The shortest start of the stream that decodes to `at_least` bytes and is followed by a restart;
 * failing that, all of it. Reads only the blocks' headers. */
packed_stream kraken_first_piece(const packed_stream *stream, uint64_t at_least);

#endif
