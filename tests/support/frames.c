/* Writing zstd and LZ4 frames. */
#include "support/frames.h"

#include "support/files.h"
#include "support/test.h"

#include <lz4frame.h>
#include <zstd.h>

byte_span sample_frame(byte_span content, texsim_codec codec, bool states_size)
{
    texsim_error error;
    buffer out = {0};
    assert_ok(buffer_resize(&out, 2 * content.size + 256, &error), &error);
    if (codec == TEXSIM_CODEC_ZSTD) {
        ZSTD_CCtx *context = ZSTD_createCCtx();
        ZSTD_CCtx_setParameter(context, ZSTD_c_contentSizeFlag, states_size);
        out.size = ZSTD_compress2(context, out.data, out.size, content.data, content.size);
        ZSTD_freeCCtx(context);
        assert_false(ZSTD_isError(out.size));
    } else {
        LZ4F_preferences_t preferences = {.frameInfo.contentSize = states_size ? content.size : 0};
        out.size = LZ4F_compressFrame(out.data, out.size, content.data, content.size, &preferences);
        assert_false(LZ4F_isError(out.size));
    }
    byte_span kept = read_bytes(scratch_write(".frame", buffer_span(&out)));
    buffer_free(&out);
    return kept;
}
