/* Compressing through the libraries. */
#ifndef CODEC_COMPRESS_H
#define CODEC_COMPRESS_H

#include "codec/decompress.h"

#define COMPRESS_FAST 1

/* Appends the stream. `level` is on the library's own scale. There is no Kraken encoder. */
bool compress_append(compression method, int level, byte_span bytes, buffer *out,
                     texsim_error *error);

#endif
