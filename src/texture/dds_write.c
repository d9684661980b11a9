/* Writing DDS files. */
#include "texture/dds_write.h"

#include "base/error.h"
#include "texture/dds_layout.h"
#include "texture/dxgi.h"

static void write_header(const texture_info *texture, buffer *out)
{
    static const uint32_t caps2[] = {
        [TEXTURE_CUBE] = DDS_CAPS2_CUBE | DDS_CAPS2_ALL_FACES, [TEXTURE_VOLUME] = DDS_CAPS2_VOLUME};
    size_t start = out->size;
    buffer_text(out, DDS_MAGIC);
    buffer_u32(out, DDS_HEADER_SIZE);
    buffer_u32(out, DDS_FLAGS_REQUIRED | DDS_FLAG_MIP_COUNT |
                        (texture->shape == TEXTURE_VOLUME ? DDS_FLAG_DEPTH : 0));
    buffer_u32(out, texture->height);
    buffer_u32(out, texture->width);
    buffer_u32(out, 0); /* the pitch, which is optional */
    buffer_u32(out, texture->depth);
    buffer_u32(out, texture->mips);
    buffer_zeros(out, DDS_PIXEL_FORMAT_AT - (out->size - start));

    buffer_u32(out, DDS_PIXEL_FORMAT_SIZE);
    buffer_u32(out, DDS_PIXELS_HAVE_CODE);
    buffer_text(out, DDS_DX10_CODE);
    buffer_zeros(out, 5 * sizeof(uint32_t));

    buffer_u32(out, DDS_CAPS_TEXTURE | DDS_CAPS_COMPLEX | (texture->mips > 1 ? DDS_CAPS_MIPS : 0));
    buffer_u32(out, caps2[texture->shape]);
    buffer_zeros(out, 3 * sizeof(uint32_t));
}

bool dds_write(const texture_info *texture, buffer *out, texsim_error *error)
{
    uint32_t code = dxgi_code(texture->format, texture->srgb);
    if (code == DXGI_UNKNOWN)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED, "a DX10 header cannot name %s",
                    pixel_format_name(texture->format));
    write_header(texture, out);
    buffer_u32(out, code);
    buffer_u32(out, texture->shape == TEXTURE_VOLUME ? DDS_DIMENSION_3D : DDS_DIMENSION_2D);
    buffer_u32(out, texture->shape == TEXTURE_CUBE ? DDS_MISC_CUBE : 0);
    buffer_u32(out, texture->layers);
    buffer_u32(out, 0);
    buffer_append(out, texture->pixels.data, texture->pixels.size);
    return buffer_check(out, error);
}
