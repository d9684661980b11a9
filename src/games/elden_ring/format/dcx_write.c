/* Writing DCX, with the header words that Elden Ring's own files have. */
#include "games/elden_ring/format/dcx_write.h"

#include "base/error.h"

#define VERSION 0x11000
#define ALIGNMENT 16

/* `level` is what the game's files state; no reader uses it. */
static const struct {
    const char *tag;
    uint8_t level;
} kinds[COMPRESSION_LZ4 + 1] = {
    [COMPRESSION_KRAKEN] = {"KRAK", 6},
    [COMPRESSION_ZSTD] = {"ZSTD", 21},
    [COMPRESSION_ZLIB] = {"DFLT", 9},
};

static void write_header(const packed_stream *payload, buffer *out)
{
    bool was_big_endian = out->big_endian;
    out->big_endian = true;
    buffer_append(out, "DCX", 4);
    buffer_u32(out, VERSION);
    buffer_u32(out, 0x18); /* where DCS, DCP, DCA and the payload start */
    buffer_u32(out, 0x24);
    buffer_u32(out, 0x44);
    buffer_u32(out, 0x4C);

    buffer_append(out, "DCS", 4);
    buffer_u32(out, (uint32_t)payload->size);
    buffer_u32(out, (uint32_t)payload->stored.size);

    buffer_append(out, "DCP", 4);
    buffer_text(out, kinds[payload->method].tag);
    buffer_u32(out, 0x20); /* the section's size */
    buffer_u8(out, kinds[payload->method].level);
    buffer_zeros(out, 15);
    buffer_u32(out, 0x00010100);

    buffer_append(out, "DCA", 4);
    buffer_u32(out, 8); /* the section's size */
    out->big_endian = was_big_endian;
}

bool dcx_wrap(const packed_stream *payload, buffer *out, texsim_error *error)
{
    if (!kinds[payload->method].tag)
        return FAIL(error, TEXSIM_ERROR_USAGE, "a DCX holds only Kraken, zstd or zlib data");
    size_t start = out->size;
    write_header(payload, out);
    buffer_append(out, payload->stored.data, payload->stored.size);
    buffer_zeros(out, (ALIGNMENT - (out->size - start) % ALIGNMENT) % ALIGNMENT);
    return buffer_check(out, error);
}

bool dcx_write(compression method, int level, byte_span content, buffer *out, texsim_error *error)
{
    buffer stored = {0};
    bool ok = compress_append(method, level, content, &stored, error) &&
              dcx_wrap(&(packed_stream){method, buffer_span(&stored), content.size, 0}, out, error);
    buffer_free(&stored);
    return ok;
}

bool dcx_write_as_mods_do(byte_span content, buffer *out, texsim_error *error)
{
    buffer stored = {0};
    bool ok =
        compress_append(COMPRESSION_ZLIB, kinds[COMPRESSION_ZLIB].level, content, &stored, error);
    if (ok) {
        write_header(&(packed_stream){COMPRESSION_ZLIB, buffer_span(&stored), content.size, 0},
                     out);
        buffer_append(out, stored.data, stored.size);
    }
    buffer_free(&stored);
    return ok && buffer_check(out, error);
}
