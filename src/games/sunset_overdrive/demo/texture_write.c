/* Writing Sunset Overdrive's textures. */
#include "games/sunset_overdrive/demo/texture_write.h"

#include "codec/compress.h"
#include "games/sunset_overdrive/demo/asset_write.h"
#include "games/sunset_overdrive/format/texture.h"
#include "texture/dxgi.h"

static void write_header(const texture_info *sd, const texture_info *hd, buffer *out)
{
    static const uint8_t usual_unknowns[] = {0, 1, 0, 1, 1, 1};
    const texture_info *largest = hd ? hd : sd;
    buffer_u32(out, (uint32_t)texture_size(sd));
    buffer_u32(out, hd ? (uint32_t)texture_size(hd) : 0);
    buffer_u16(out, (uint16_t)largest->width);
    buffer_u16(out, (uint16_t)largest->height);
    buffer_u16(out, (uint16_t)sd->width);
    buffer_u16(out, (uint16_t)sd->height);
    buffer_u16(out, (uint16_t)sd->layers);
    buffer_u8(out, (uint8_t)((sd->shape == TEXTURE_CUBE ? SUNSET_TEXTURE_IS_CUBE : 0) |
                             (sd->srgb ? SUNSET_TEXTURE_IS_SRGB : 0)));
    buffer_u8(out, 0);
    buffer_u32(out, dxgi_code(sd->format, false));
    buffer_u32(out, 0);
    buffer_u8(out, (uint8_t)sd->mips);
    buffer_append(out, usual_unknowns, sizeof usual_unknowns);
    buffer_u8(out, hd ? (uint8_t)hd->mips : 0);
}

bool sunset_texture_write(const texture_info *sd, const texture_info *hd, bool compress,
                          buffer *out, texsim_error *error)
{
    sunset_draft draft = {.type = SUNSET_TYPE_TEXTURE, .section_count = 1};
    sunset_draft_string(&draft, "Texture Built File");
    write_header(sd, hd, sunset_draft_section(&draft, SUNSET_TEXTURE_HEADER_TAG));
    return sunset_draft_finish(&draft, sd->pixels, compress, out, error);
}

bool sunset_texture_write_hd(const texture_info *hd, bool compress, buffer *out,
                             texsim_error *error)
{
    size_t start = out->size;
    if (compress) {
        if (!compress_append(COMPRESSION_LZ4, COMPRESS_FAST, hd->pixels, out, error))
            return false;
        if (out->size - start < hd->pixels.size)
            return true;
        out->size = start;
    }
    buffer_append(out, hd->pixels.data, hd->pixels.size);
    return buffer_check(out, error);
}
