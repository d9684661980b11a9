/* Writing DCX files. Each function appends one file. */
#ifndef GAMES_ELDEN_RING_FORMAT_DCX_WRITE_H
#define GAMES_ELDEN_RING_FORMAT_DCX_WRITE_H

#include "codec/compress.h"

/* These two pad the file as the game's are. `method` is COMPRESSION_ZSTD for ZSTD or
 * COMPRESSION_ZLIB for DFLT. */
bool dcx_write(compression method, int level, byte_span content, buffer *out, texsim_error *error);

/* Wraps a stream that is already compressed, which may also be COMPRESSION_KRAKEN. */
bool dcx_wrap(const packed_stream *payload, buffer *out, texsim_error *error);

/* DFLT at level 9 and without padding, as the textures of published mods are. */
bool dcx_write_as_mods_do(byte_span content, buffer *out, texsim_error *error);

#endif
