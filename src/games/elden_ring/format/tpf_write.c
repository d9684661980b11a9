/* Writing TPF packages: the header, the descriptors, the names, then the DDS files. */
#include "games/elden_ring/format/tpf_write.h"

#include "texture/dds.h"

enum { DATA_SIZE_AT = 0x4, HEADER_SIZE = 16, DESCRIPTOR_SIZE = 20 };
enum { DDS_OFFSET_AT = 0x0, DDS_SIZE_AT = 0x4, NAME_OFFSET_AT = 0xC }; /* in a descriptor */

static uint8_t format_code(pixel_format format)
{
    static const uint8_t codes[PIXEL_FORMAT_COUNT] = {
        [PIXEL_BC1] = 0,   [PIXEL_BC2] = 3,    [PIXEL_BC3] = 5,      [PIXEL_BC4] = 103,
        [PIXEL_BC5] = 104, [PIXEL_BC6H] = 100, [PIXEL_BC7] = 102,    [PIXEL_RGBA8] = 105,
        [PIXEL_BGRA8] = 9, [PIXEL_BGRX8] = 10, [PIXEL_B5G5R5A1] = 6, [PIXEL_RGBA16_FLOAT] = 22};
    return codes[format];
}

/* Its offsets and size are patched later. */
static void write_descriptor(const texture_info *texture, buffer *out)
{
    buffer_zeros(out, 2 * sizeof(uint32_t));
    buffer_u8(out, format_code(texture->format));
    buffer_u8(out, (uint8_t)texture->shape);
    buffer_u8(out, (uint8_t)texture->mips);
    buffer_u8(out, 0);
    buffer_zeros(out, 2 * sizeof(uint32_t));
}

static void write_name(const char *name, buffer *out)
{
    do
        buffer_u16(out, (uint8_t)*name);
    while (*name++);
}

bool tpf_write(const tpf_source *textures, size_t count, buffer *out, texsim_error *error)
{
    static const uint8_t pc_with_utf16_names[] = {0, 3, 1, 0};
    size_t start = out->size;
    buffer_append(out, "TPF\0", 4);
    buffer_u32(out, 0);
    buffer_u32(out, (uint32_t)count);
    buffer_append(out, pc_with_utf16_names, sizeof pc_with_utf16_names);
    for (size_t i = 0; i < count; i++)
        write_descriptor(&textures[i].texture, out);

    for (size_t i = 0; i < count; i++) {
        size_t descriptor = start + HEADER_SIZE + i * DESCRIPTOR_SIZE;
        buffer_patch_u32(out, descriptor + NAME_OFFSET_AT, (uint32_t)(out->size - start));
        write_name(textures[i].name, out);
    }

    size_t data_start = out->size;
    for (size_t i = 0; i < count; i++) {
        size_t descriptor = start + HEADER_SIZE + i * DESCRIPTOR_SIZE, dds_start = out->size;
        if (!dds_write(&textures[i].texture, out, error))
            return false;
        buffer_patch_u32(out, descriptor + DDS_OFFSET_AT, (uint32_t)(dds_start - start));
        buffer_patch_u32(out, descriptor + DDS_SIZE_AT, (uint32_t)(out->size - dds_start));
    }
    buffer_patch_u32(out, start + DATA_SIZE_AT, (uint32_t)(out->size - data_start));
    return buffer_check(out, error);
}
