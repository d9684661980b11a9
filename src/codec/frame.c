/* A frame need not state its size, so the output grows as it is decoded. */
#include "codec/frame.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/reader.h"

#include <assert.h>
#include <lz4frame.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#define LZ4_FRAME_MAGIC UINT32_C(0x184D2204)
#define FIRST_OUTPUT_BYTES (64 * KIB)

/* One call of a library's streaming decoder. The sizes arrive as what is available, and leave as
 * what was used. */
typedef struct frame_step {
    const uint8_t *in;
    uint8_t *out;
    size_t in_size, out_size;
    bool frame_ended;
} frame_step;

typedef bool frame_decoder(void *context, frame_step *step, texsim_error *error);

texsim_codec frame_codec(byte_span start)
{
    reader r = reader_over(start);
    uint32_t magic = reader_u32(&r);
    /* pzstd starts its files with a skippable frame. */
    if (magic == ZSTD_MAGICNUMBER ||
        (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START)
        return TEXSIM_CODEC_ZSTD;
    return magic == LZ4_FRAME_MAGIC ? TEXSIM_CODEC_LZ4 : TEXSIM_CODEC_NONE;
}

static bool damaged(const char *codec, const char *cause, texsim_error *error)
{
    return FAIL(error, TEXSIM_ERROR_INPUT, "the %s frame is damaged: %s; get a fresh copy", codec,
                cause);
}

static bool step_zstd(void *context, frame_step *step, texsim_error *error)
{
    ZSTD_inBuffer in = {step->in, step->in_size, 0};
    ZSTD_outBuffer out = {step->out, step->out_size, 0};
    size_t result = ZSTD_decompressStream(context, &out, &in);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        return FAIL_MEMORY(error);
    if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
        return FAIL(error, TEXSIM_ERROR_LIMIT,
                    "the zstd frame's window is over the limit of 128 MiB; compress it again "
                    "without --long");
    *step = (frame_step){.in_size = in.pos, .out_size = out.pos, .frame_ended = result == 0};
    return !ZSTD_isError(result) || damaged("zstd", ZSTD_getErrorName(result), error);
}

static bool step_lz4(void *context, frame_step *step, texsim_error *error)
{
    size_t result =
        LZ4F_decompress(context, step->out, &step->out_size, step->in, &step->in_size, NULL);
    step->frame_ended = result == 0;
    if (!LZ4F_isError(result))
        return true;
    /* The shared library does not export its error codes. */
    const char *cause = LZ4F_getErrorName(result);
    return strstr(cause, "allocation") ? FAIL_MEMORY(error) : damaged("LZ4", cause, error);
}

static bool decode_frames(frame_decoder *decoder, void *context, byte_span stored, buffer *out,
                          texsim_error *error)
{
    size_t read = 0, written = 0;
    for (bool ended = false; !ended || read < stored.size;) {
        /* One byte of room past the limit shows that the content goes beyond it. */
        if (written == out->size &&
            !buffer_resize(out, MIN(2 * written, LIMIT_DECODED_BYTES + 1), error))
            return false;
        frame_step step = {stored.data + read, out->data + written, stored.size - read,
                           out->size - written, false};
        if (!decoder(context, &step, error))
            return false;
        read += step.in_size;
        written += step.out_size;
        ended = step.frame_ended;
        if (!decompress_check_size(COMPRESSION_NONE, written, written, 0, error))
            return false;
        REQUIRE(ended || step.in_size > 0 || step.out_size > 0, error, stored.size,
                "the file is cut short: its last frame has no end; get a fresh copy");
    }
    out->size = written;
    return true;
}

static bool decode_zstd(decompressor *d, byte_span stored, buffer *out, texsim_error *error)
{
    if (!d->zstd)
        d->zstd = ZSTD_createDCtx();
    if (!d->zstd)
        return FAIL_MEMORY(error);
    ZSTD_DCtx_reset(d->zstd, ZSTD_reset_session_only);
    /* With room for a stated size, zstd decodes in one pass and without a window of its own. */
    uint64_t stated = ZSTD_getFrameContentSize(stored.data, stored.size);
    if (stated >= ZSTD_CONTENTSIZE_ERROR)
        stated = 0;
    return decompress_check_size(COMPRESSION_ZSTD, stored.size, stated, 0, error) &&
           buffer_resize(out, MAX(out->size, (size_t)stated), error) &&
           decode_frames(step_zstd, d->zstd, stored, out, error);
}

static bool decode_lz4(byte_span stored, buffer *out, texsim_error *error)
{
    LZ4F_dctx *context;
    if (LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION)))
        return FAIL_MEMORY(error);
    bool ok = decode_frames(step_lz4, context, stored, out, error);
    LZ4F_freeDecompressionContext(context);
    return ok;
}

bool frame_decode(decompressor *d, byte_span stored, buffer *out, texsim_error *error)
{
    texsim_codec codec = frame_codec(stored);
    assert(codec != TEXSIM_CODEC_NONE);
    return buffer_resize(out, MAX(out->capacity, FIRST_OUTPUT_BYTES), error) &&
           (codec == TEXSIM_CODEC_ZSTD ? decode_zstd(d, stored, out, error)
                                       : decode_lz4(stored, out, error));
}
