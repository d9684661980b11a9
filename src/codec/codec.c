/* The names of the codecs. */
#include "texsim/codec.h"

const char *texsim_codec_name(texsim_codec codec)
{
    static const char *const names[TEXSIM_CODEC_COUNT] = {
        [TEXSIM_CODEC_NONE] = "none", [TEXSIM_CODEC_KRAKEN] = "kraken",
        [TEXSIM_CODEC_ZSTD] = "zstd", [TEXSIM_CODEC_DEFLATE] = "deflate",
        [TEXSIM_CODEC_LZ4] = "lz4",
    };
    return (unsigned)codec < TEXSIM_CODEC_COUNT ? names[codec] : "unknown";
}
