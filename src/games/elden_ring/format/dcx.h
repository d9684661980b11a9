/* DCX, the compression wrapper of FromSoftware's files. A file without one is its own content. */
#ifndef GAMES_ELDEN_RING_FORMAT_DCX_H
#define GAMES_ELDEN_RING_FORMAT_DCX_H

#include "codec/decompress.h"

#define DCX_HEADER_SIZE 76

typedef struct dcx_header {
    const char *tag;    /* "KRAK", "ZSTD", "DFLT" or "EDGE"; NULL without a wrapper */
    texsim_codec codec; /* TEXSIM_CODEC_NONE without a wrapper */
    compression method;
    bool chunked;  /* EDGE: the payload is not one stream */
    uint64_t size; /* decoded; of the outermost wrapper, if there are several */
    uint64_t payload_offset, payload_size;
} dcx_header;

/* By the first four bytes. */
bool dcx_recognise(byte_span bytes);

/* `start` is the first DCX_HEADER_SIZE bytes or more of a file, or all of a shorter one. The sizes
 * are checked against `file_size` and the limit. */
bool dcx_read_header(byte_span start, uint64_t file_size, dcx_header *header, texsim_error *error);

/* The payload of a whole file that is not `chunked`, for decompress_split. What it decodes to may
 * be wrapped again. */
packed_stream dcx_payload(byte_span file, const dcx_header *header);

/* Undoes every wrapper, up to LIMIT_NESTING. `*content` is `file` itself if there is none, and
 * otherwise all of `storage`, whose content is replaced and which must not hold `file`. A DFLT
 * stream without its checksum sets `d->lacked_checksum`. */
bool dcx_decode(decompressor *d, byte_span file, buffer *storage, byte_span *content,
                texsim_error *error);

/* The same, but `*content` may end anywhere after its first `wanted` bytes. KRAK stops at the next
 * multiple of 128 KiB, and EDGE of 64 KiB. */
bool dcx_decode_prefix(decompressor *d, byte_span file, uint64_t wanted, buffer *storage,
                       byte_span *content, texsim_error *error);

#endif
