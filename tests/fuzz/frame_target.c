/* A .zst or .lz4 file. */
#include "codec/frame.h"
#include "support/damage.h"

FUZZ_TARGET(frame);

FUZZ_TARGET(frame)
{
    if (frame_codec(input) == TEXSIM_CODEC_NONE)
        return texsim_fail(error, TEXSIM_ERROR_INPUT, "this is no frame");
    decompressor d = {0};
    buffer content = {0};
    bool ok = frame_decode(&d, input, &content, error);
    buffer_free(&content);
    decompressor_free(&d);
    return ok;
}
