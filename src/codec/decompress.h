/* Undoing any of the compression methods, when the container has given the decoded size. */
#ifndef CODEC_DECOMPRESS_H
#define CODEC_DECOMPRESS_H

#include "base/bytes.h"
#include "texsim/codec.h"

typedef enum compression {
    COMPRESSION_NONE,
    COMPRESSION_KRAKEN,  /* an Oodle stream: Kraken, or LZB16 if it is small */
    COMPRESSION_ZSTD,    /* one frame, or several end to end */
    COMPRESSION_ZLIB,    /* likewise */
    COMPRESSION_DEFLATE, /* raw */
    COMPRESSION_LZ4      /* one raw block */
} compression;

texsim_codec compression_codec(compression method);

typedef struct packed_stream {
    compression method;
    byte_span stored; /* without padding */
    uint64_t size;    /* decoded, as the container claims */
    uint64_t offset;  /* of `stored` in its file, for messages */
} packed_stream;

/* One thread's working memory. Starts zeroed; a method allocates on its first use only. */
typedef struct decompressor {
    struct kraken_scratch *kraken;
    struct ZSTD_DCtx_s *zstd;
    struct libdeflate_decompressor *deflate;
    bool lacked_checksum; /* set by decompress_zlib_leniently; whoever warns of it clears it */
} decompressor;

#define DECOMPRESS_NO_CHECKSUM \
    "the deflate data has no closing checksum, so damage to it cannot be detected; repack the " \
    "file to add one"

void decompressor_free(decompressor *d);

/* Whether `stored_size` bytes could expand to `size`, within the limit on a file: the test before
 * reserving memory. `offset` is for the message. */
bool decompress_check_size(compression method, uint64_t stored_size, uint64_t size, uint64_t offset,
                           texsim_error *error);

/* Writes exactly `stream->size` bytes, and touches none beyond them. */
bool decompress(decompressor *d, const packed_stream *stream, uint8_t *out, texsim_error *error);

/* These check the size, and replace the content of `out`. */
bool decompress_to_buffer(decompressor *d, const packed_stream *stream, buffer *out,
                          texsim_error *error);
/* Gives at least the first `wanted` bytes, if there are so many. Kraken stops early; the others
 * give everything. */
bool decompress_prefix(decompressor *d, const packed_stream *stream, uint64_t wanted, buffer *out,
                       texsim_error *error);

/* decompress_to_buffer for a zlib stream that may end before its checksum, as some modding tools
 * write it. A checksum that is there must be right. */
bool decompress_zlib_leniently(decompressor *d, const packed_stream *stream, buffer *out,
                               texsim_error *error);

/* Decodes as much of an LZ4 block as `start`, which may be cut anywhere, gives and `room` holds.
 * Returns the size, which is 0 if the bytes are not such a start. */
size_t decompress_lz4_start(byte_span start, uint8_t *out, size_t room);

/* Takes from the front of `rest` the shortest piece that decodes to `at_least` bytes or more and
 * that nothing after it refers to. Pieces may be decoded on different threads, each to its own
 * part of one buffer. Only Kraken divides; any other stream, or a damaged one, comes whole. The
 * last piece leaves `rest->size` 0. */
packed_stream decompress_split(packed_stream *rest, uint64_t at_least);

#endif
