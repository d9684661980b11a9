/* zstd and LZ4 frames, as .zst and .lz4 files hold them. Unlike a bare stream, a frame can be told
 * by its start, and needs no container to give its size. */
#ifndef CODEC_FRAME_H
#define CODEC_FRAME_H

#include "codec/decompress.h"

#define FRAME_MAGIC_SIZE 4

/* By the first FRAME_MAGIC_SIZE bytes; TEXSIM_CODEC_NONE if they start no frame. */
texsim_codec frame_codec(byte_span start);

/* Replaces the content of `out` with that of every frame in `stored`, which must start with one. */
bool frame_decode(decompressor *d, byte_span stored, buffer *out, texsim_error *error);

#endif
