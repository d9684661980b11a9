/* The stored bytes of an asset's form: undoing their compression and checking what they hold. */
#ifndef SCENE_PAYLOAD_H
#define SCENE_PAYLOAD_H

#include "codec/decompress.h"
#include "texsim/scene.h"

/* What the scene says of a form. Where the bytes have a header, the header wins. */
typedef struct payload {
    const struct payload_reader *reader; /* never NULL */
    texsim_level level;
    texsim_codec codec;
    uint64_t bytes;
} payload;

typedef struct payload_content {
    byte_span file;      /* what the game's own parsers take */
    byte_span resident;  /* the part of it that the game keeps in memory */
    texsim_codec codec;  /* the outermost that was really undone */
    const char *warning; /* a constant: what is odd about a file that was read; or NULL */
} payload_content;

typedef struct payload_header {
    uint64_t bytes; /* in memory */
    texsim_codec codec;
    uint32_t width;      /* of the top mip; 0 if the header does not give it */
    uint64_t full_bytes; /* of the full form, if a low form's header declares one; otherwise 0 */
    bool may_be_wrapped; /* a further wrapper could hold more than `bytes`; only decoding tells */
} payload_header;

/* PROBE_BARE: the file is there, and has no header or frame that gives its decoded size. */
typedef enum probe_outcome { PROBE_SKIPPED, PROBE_READ, PROBE_BARE, PROBE_FAILED } probe_outcome;

/* What a look at the start of one form's file found. */
typedef struct form_probe {
    probe_outcome outcome;
    uint64_t stored;
    payload_header header;
    texsim_error error; /* if it failed */
} form_probe;

/* How one game stores its forms. With every member absent, a form is one stream of the scene's
 * codec, with no header, and its content is not checked. A frame round a form is undone before any
 * member sees it. */
typedef struct payload_reader {
    /* Undoes the game's own wrapping, as payload_decode describes. `content` arrives with the
     * scene's codec. */
    bool (*decode)(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                   payload_content *content, texsim_error *error);
    /* Whether a decoded file is sound. */
    bool (*check)(byte_span file, texsim_error *error);
    /* Whether the form is a sound wrapper round a stream that decompress_split can divide. What
     * that stream decodes to is again a payload. */
    bool (*find_divisible)(byte_span stored, packed_stream *stream);

    /* By texsim_level: the bytes at a form's start that hold its header; 0 if it has none. */
    size_t head_size[2];
    /* `head` is the first `head_size` of `stored_size` bytes, or all of them. */
    bool (*read_header)(byte_span head, uint64_t stored_size, payload_header *header,
                        texsim_error *error);
    /* For a game whose full form is described by the low form's header: completes the full form's
     * probe and the asset's `low_width`. If the full form cannot be streamed, it removes the form
     * and appends a warning. `probes` is by texsim_level; see scene/measure.h for empty cells. */
    void (*describe_full)(texsim_asset *asset, form_probe probes[2], buffer *warning);
} payload_reader;

/* The reader of a game's descriptor, or else the generic one. */
const payload_reader *payload_reader_of(const char *game);

payload form_payload(const texsim_scene *scene, uint32_t asset, texsim_level level);

/* Undoes a zstd or LZ4 frame, for any game and whatever the scene says, and then the game's own
 * wrapping. The content points into `stored` or `storage`. Reuse `d` and `storage`, so that they
 * stop allocating. */
bool payload_decode(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                    payload_content *content, texsim_error *error);

#endif
