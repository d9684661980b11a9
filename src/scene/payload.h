/* The stored bytes of an asset's form: undoing their compression and checking what they hold. */
#ifndef SCENE_PAYLOAD_H
#define SCENE_PAYLOAD_H

#include "codec/decompress.h"

typedef enum payload_kind {
    PAYLOAD_TPF,       /* in a DCX wrapper or bare */
    PAYLOAD_SUNSET_SD, /* a .texture file */
    PAYLOAD_SUNSET_HD, /* its stream, which has no header */
    PAYLOAD_FORZA,     /* an archive's entry: one stream of the scene's codec, with no header */
    PAYLOAD_RAW        /* the same for any other game, whose content cannot be checked */
} payload_kind;

/* What the scene says of a form. Where the bytes have a header, it wins. */
typedef struct payload {
    payload_kind kind;
    texsim_codec codec;
    uint64_t bytes;
} payload;

payload_kind payload_kind_of(const char *game, bool full);

typedef struct payload_content {
    byte_span file;     /* a TPF, a whole SD file as it is stored, or bare decoded bytes */
    byte_span resident; /* what a game keeps in memory: the same, but for an SD file's pixels */
} payload_content;

/* The content points into `stored` or `storage`. Reusing `d` and `storage` stops all allocation. */
bool payload_decode(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                    payload_content *content, texsim_error *error);

/* Whether the form is a sound wrapper round a stream that decompress_split can divide. What that
 * decodes to is again a payload of the same kind. */
bool payload_find_divisible(const payload *p, byte_span stored, packed_stream *stream);

/* How much of a form's start holds its header; 0 for a kind that has none. */
size_t payload_head_size(payload_kind kind);

typedef struct payload_header {
    uint64_t bytes;
    texsim_codec codec;
    uint32_t width;    /* of an SD file's top mip; otherwise 0 */
    uint64_t hd_bytes; /* of the HD stream that an SD file declares; otherwise 0 */
} payload_header;

/* `head` is the first payload_head_size of `stored_size` bytes, or all of them. */
bool payload_read_header(payload_kind kind, byte_span head, uint64_t stored_size,
                         payload_header *header, texsim_error *error);

#endif
