/* Hands a form's bytes to its game's reader. */
#include "scene/payload.h"

#include "codec/frame.h"
#include "scene/game.h"

#include <assert.h>

static const payload_reader *reader_of(const game_descriptor *game)
{
    static const payload_reader generic = {0};
    return game->payload ? game->payload : &generic;
}

const payload_reader *payload_reader_of(const char *game)
{
    return reader_of(game_find(game));
}

payload form_payload(const texsim_scene *scene, uint32_t asset, texsim_level level)
{
    assert(asset < scene->asset_count);
    const texsim_form *form = &scene->assets[asset].forms[level];
    return (payload){reader_of(scene_game(scene)), level, form->codec, form->bytes};
}

static bool decode_bare_stream(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                               payload_content *content, texsim_error *error)
{
    static const compression methods[TEXSIM_CODEC_COUNT] = {
        [TEXSIM_CODEC_NONE] = COMPRESSION_NONE, [TEXSIM_CODEC_KRAKEN] = COMPRESSION_KRAKEN,
        [TEXSIM_CODEC_ZSTD] = COMPRESSION_ZSTD, [TEXSIM_CODEC_DEFLATE] = COMPRESSION_DEFLATE,
        [TEXSIM_CODEC_LZ4] = COMPRESSION_LZ4,
    };
    *content = (payload_content){.file = stored, .resident = stored, .codec = p->codec};
    if (p->codec == TEXSIM_CODEC_NONE)
        return true;
    packed_stream stream = {.method = methods[p->codec], .stored = stored, .size = p->bytes};
    if (!decompress_to_buffer(d, &stream, storage, error))
        return false;
    content->file = content->resident = buffer_span(storage);
    return true;
}

static bool decode_unframed(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                            payload_content *content, texsim_error *error)
{
    const payload_reader *game = p->reader;
    *content = (payload_content){.codec = p->codec};
    return (game->decode ? game->decode : decode_bare_stream)(p, stored, d, storage, content,
                                                              error) &&
           (!game->check || game->check(content->file, error));
}

/* Content that lies partly in a second buffer becomes all of `storage`. */
static bool gather(payload_content *content, buffer *storage, texsim_error *error)
{
    buffer both = {0};
    buffer_append(&both, content->file.data, content->file.size);
    buffer_append(&both, content->resident.data, content->resident.size);
    buffer_free(storage);
    *storage = both;
    if (!buffer_check(&both, error))
        return false;
    content->file.data = both.data;
    content->resident.data = both.data + content->file.size;
    return true;
}

bool payload_decode(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                    payload_content *content, texsim_error *error)
{
    texsim_codec frame = frame_codec(stored);
    if (frame == TEXSIM_CODEC_NONE)
        return decode_unframed(p, stored, d, storage, content, error);
    payload inside = *p;
    inside.codec = TEXSIM_CODEC_NONE;
    buffer unwrapped = {0};
    bool ok = frame_decode(d, stored, storage, error) &&
              decode_unframed(&inside, buffer_span(storage), d, &unwrapped, content, error) &&
              (unwrapped.size == 0 || gather(content, storage, error));
    buffer_free(&unwrapped);
    content->codec = frame;
    return ok;
}
