/* LZB16, the byte-oriented codec that Kraken's encoder uses for files of up to about 2 KiB. */
#ifndef CODEC_KRAKEN_LZB16_H
#define CODEC_KRAKEN_LZB16_H

#include "base/bytes.h"

/* What one quantum holds. No stream with a second is known, so none is read. */
#define LZB16_MAX_SIZE 16384

/* Writes exactly `size` bytes. */
bool lzb16_decode(byte_span payload, uint8_t *out, size_t size, texsim_error *error);

#endif
