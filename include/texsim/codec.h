/* The compression of an asset's files, which picks the modelled decode speed. */
#ifndef TEXSIM_CODEC_H
#define TEXSIM_CODEC_H

#include "texsim/api.h"

TEXSIM_BEGIN

typedef enum texsim_codec {
    TEXSIM_CODEC_NONE,
    TEXSIM_CODEC_KRAKEN,
    TEXSIM_CODEC_ZSTD,
    TEXSIM_CODEC_DEFLATE,
    TEXSIM_CODEC_LZ4,
    TEXSIM_CODEC_COUNT
} texsim_codec;

/* The length of arrays by codec in public structs, which leaves room for more codecs. */
#define TEXSIM_CODEC_CAPACITY 16

/* As tables and profiles spell it. */
TEXSIM_API const char *texsim_codec_name(texsim_codec codec);

TEXSIM_END
#endif
