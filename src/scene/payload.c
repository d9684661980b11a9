/* Hands a form's bytes to its game's reader. */
#include "scene/payload.h"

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
    *content = (payload_content){stored, stored};
    if (p->codec == TEXSIM_CODEC_NONE)
        return true;
    packed_stream stream = {.method = methods[p->codec], .stored = stored, .size = p->bytes};
    if (!decompress_to_buffer(d, &stream, storage, error))
        return false;
    content->file = content->resident = buffer_span(storage);
    return true;
}

bool payload_decode(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                    payload_content *content, texsim_error *error)
{
    const payload_reader *game = p->reader;
    return (game->decode ? game->decode : decode_bare_stream)(p, stored, d, storage, content,
                                                              error) &&
           (!game->check || game->check(content->file, error));
}
