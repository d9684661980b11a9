/* Hands each kind of payload to its game's reader. */
#include "scene/payload.h"

#include "base/error.h"
#include "games/elden_ring/format/dcx.h"
#include "games/elden_ring/format/tpf.h"
#include "games/forza_horizon/format/content.h"
#include "games/sunset_overdrive/format/texture.h"

#include <string.h>

payload_kind payload_kind_of(const char *game, bool full)
{
    if (strcmp(game, "elden-ring") == 0)
        return PAYLOAD_TPF;
    if (strcmp(game, "sunset-overdrive") == 0)
        return full ? PAYLOAD_SUNSET_HD : PAYLOAD_SUNSET_SD;
    return strcmp(game, "forza-horizon") == 0 ? PAYLOAD_FORZA : PAYLOAD_RAW;
}

static bool decode_raw(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                       byte_span *content, texsim_error *error)
{
    static const compression methods[TEXSIM_CODEC_COUNT] = {
        [TEXSIM_CODEC_NONE] = COMPRESSION_NONE, [TEXSIM_CODEC_KRAKEN] = COMPRESSION_KRAKEN,
        [TEXSIM_CODEC_ZSTD] = COMPRESSION_ZSTD, [TEXSIM_CODEC_DEFLATE] = COMPRESSION_DEFLATE,
        [TEXSIM_CODEC_LZ4] = COMPRESSION_LZ4,
    };
    *content = stored;
    if (p->codec == TEXSIM_CODEC_NONE)
        return true;
    packed_stream stream = {.method = methods[p->codec], .stored = stored, .size = p->bytes};
    if (!decompress_to_buffer(d, &stream, storage, error))
        return false;
    *content = buffer_span(storage);
    return true;
}

bool payload_decode(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                    payload_content *content, texsim_error *error)
{
    if (p->kind == PAYLOAD_SUNSET_SD) {
        sunset_texture texture;
        if (!sunset_texture_read(stored, storage, &texture, error))
            return false;
        *content = (payload_content){stored, texture.sd.pixels};
        return true;
    }
    byte_span bytes = {0};
    bool ok;
    if (p->kind == PAYLOAD_TPF)
        ok = dcx_decode(d, stored, storage, &bytes, error) && tpf_check(bytes, error);
    else if (p->kind == PAYLOAD_SUNSET_HD)
        ok = sunset_texture_read_hd(stored, p->bytes, storage, &bytes, error);
    else
        ok = decode_raw(p, stored, d, storage, &bytes, error) &&
             (p->kind == PAYLOAD_RAW || forza_check_content(bytes, error));
    *content = (payload_content){bytes, bytes};
    return ok;
}

bool payload_find_divisible(const payload *p, byte_span stored, packed_stream *stream)
{
    dcx_header header;
    texsim_error left_to_payload_decode;
    if (p->kind != PAYLOAD_TPF || !dcx_recognise(stored) ||
        !dcx_read_header(stored, stored.size, &header, &left_to_payload_decode) ||
        header.method != COMPRESSION_KRAKEN)
        return false;
    *stream = dcx_payload(stored, &header);
    return true;
}

size_t payload_head_size(payload_kind kind)
{
    if (kind == PAYLOAD_TPF)
        return DCX_HEADER_SIZE;
    return kind == PAYLOAD_SUNSET_SD ? SUNSET_TEXTURE_HEAD_SIZE : 0;
}

static bool read_tpf_header(byte_span head, uint64_t stored_size, payload_header *header,
                            texsim_error *error)
{
    REQUIRE(dcx_recognise(head) || tpf_is(head), error, 0,
            "this is neither a DCX file nor a TPF package");
    dcx_header wrapper;
    if (!dcx_read_header(head, stored_size, &wrapper, error))
        return false;
    *header =
        (payload_header){.bytes = wrapper.tag ? wrapper.size : stored_size, .codec = wrapper.codec};
    return true;
}

bool payload_read_header(payload_kind kind, byte_span head, uint64_t stored_size,
                         payload_header *header, texsim_error *error)
{
    if (kind == PAYLOAD_TPF)
        return read_tpf_header(head, stored_size, header, error);
    sunset_texture texture;
    if (!sunset_texture_read_header(head, &texture, error))
        return false;
    *header = (payload_header){.bytes = texture.sd_length,
                               .codec = texture.compressed ? TEXSIM_CODEC_LZ4 : TEXSIM_CODEC_NONE,
                               .width = texture.sd.width,
                               .hd_bytes = texture.hd_length};
    return true;
}
