/* Sunset Overdrive's forms. The low one is an SD .texture file. The full one is an HD stream, which
 * has no header, so the SD file describes it. */
#include "scene/payload.h"

#include "games/sunset_overdrive/format/texture.h"
#include "games/sunset_overdrive/game.h"
#include "scene/measure.h"

static texsim_codec codec_of(bool compressed)
{
    return compressed ? TEXSIM_CODEC_LZ4 : TEXSIM_CODEC_NONE;
}

static bool decode(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                   payload_content *content, texsim_error *error)
{
    (void)d;
    if (p->level == TEXSIM_FULL) {
        if (!sunset_texture_read_hd(stored, p->bytes, storage, &content->file, error))
            return false;
        content->resident = content->file;
        content->codec = codec_of(stored.size != p->bytes);
        return true;
    }
    sunset_texture texture;
    if (!sunset_texture_read(stored, storage, &texture, error))
        return false;
    *content = (payload_content){
        .file = stored, .resident = texture.sd.pixels, .codec = codec_of(texture.compressed)};
    return true;
}

static bool read_sd_header(byte_span head, uint64_t stored_size, payload_header *header,
                           texsim_error *error)
{
    (void)stored_size;
    sunset_texture texture;
    if (!sunset_texture_read_header(head, &texture, error))
        return false;
    *header = (payload_header){.bytes = texture.sd_length,
                               .codec = codec_of(texture.compressed),
                               .width = texture.sd.width,
                               .full_bytes = texture.hd_length};
    return true;
}

/* Why the asset has no HD stream that can be loaded; NULL if it has one, or needs none. */
static const char *hd_obstacle(const texsim_asset *asset, const form_probe *sd,
                               const form_probe *hd)
{
    if (!asset->forms[TEXSIM_FULL].exists)
        return sd->header.full_bytes > 0 ? "its SD file declares an HD stream that the table lacks"
                                         : NULL;
    bool needs_size = asset->forms[TEXSIM_FULL].bytes == MEASURE_UNKNOWN_BYTES;
    if (sd->outcome == PROBE_FAILED && (needs_size || asset->low_width == 0))
        return "its SD file, which describes the HD stream, cannot be read";
    if (needs_size && sd->outcome == PROBE_SKIPPED)
        return "only an SD file can give the size of its HD stream; fill in full_bytes";
    if (needs_size && sd->header.full_bytes == 0)
        return "its SD file declares no HD stream";
    if (needs_size && hd->outcome == PROBE_FAILED)
        return "its HD stream cannot be read";
    return NULL;
}

static void describe_hd(texsim_asset *asset, form_probe probes[2], buffer *warning)
{
    const form_probe *sd = &probes[TEXSIM_LOW];
    form_probe *hd = &probes[TEXSIM_FULL];
    texsim_form *form = &asset->forms[TEXSIM_FULL];
    if (asset->low_width == 0)
        asset->low_width = sd->header.width;
    const char *obstacle = hd_obstacle(asset, sd, hd);
    if (!obstacle) {
        hd->header.bytes =
            form->bytes == MEASURE_UNKNOWN_BYTES ? sd->header.full_bytes : form->bytes;
        if (hd->outcome == PROBE_BARE) {
            hd->header.codec = codec_of(hd->stored != hd->header.bytes);
            hd->outcome = PROBE_READ;
        }
        return;
    }
    char cause[TEXSIM_ERROR_TEXT_SIZE];
    if (hd->outcome == PROBE_FAILED)
        buffer_printf(warning, "%s (asset '%s' is SD only)",
                      texsim_error_describe(&hd->error, cause), asset->name);
    else
        buffer_printf(warning, "asset '%s' is SD only: %s", asset->name, obstacle);
    *form = (texsim_form){0};
}

const payload_reader sunset_overdrive_payload = {
    .decode = decode,
    .head_size = {[TEXSIM_LOW] = SUNSET_TEXTURE_HEAD_SIZE},
    .read_header = read_sd_header,
    .describe_full = describe_hd,
};
