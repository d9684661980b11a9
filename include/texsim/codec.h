/* The compression of an asset's files, which picks the modelled decode speed. */
#ifndef TEXSIM_CODEC_H
#define TEXSIM_CODEC_H

#include "texsim/api.h"

TEXSIM_BEGIN

/* How a form's stored bytes are compressed. */
typedef enum texsim_codec {
    TEXSIM_CODEC_NONE,    /* not compressed */
    TEXSIM_CODEC_KRAKEN,  /* Oodle Kraken */
    TEXSIM_CODEC_ZSTD,    /* Zstandard */
    TEXSIM_CODEC_DEFLATE, /* raw, or in a zlib wrapper */
    TEXSIM_CODEC_LZ4,     /* LZ4 */
    TEXSIM_CODEC_COUNT    /* how many this version knows */
} texsim_codec;

/* The length of arrays by codec in public structs, which leaves room for more codecs. */
#define TEXSIM_CODEC_CAPACITY 16

/* The name that tables and profiles use, such as "zstd"; "unknown" for any other value. */
TEXSIM_API const char *texsim_codec_name(texsim_codec codec);

TEXSIM_END
#endif
