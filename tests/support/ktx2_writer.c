/* Writing KTX2 files. */
#include "support/ktx2_writer.h"

#include "support/test.h"

enum { LEVEL_RECORD_SIZE = 24, DESCRIPTOR_SIZE = 28 };

static void append_level(const texture_info *texture, uint32_t mip, compression method,
                         buffer *file)
{
    texsim_error error;
    buffer level = {0};
    for (uint32_t slice = 0; slice < texture_slices(texture, mip); slice++) {
        for (uint32_t face = 0; face < texture_faces(texture); face++) {
            texture_surface surface;
            assert_ok(
                texture_find_surface(texture, (texture_place){mip, face, slice}, &surface, &error),
                &error);
            buffer_append(&level, surface.bytes.data, surface.bytes.size);
        }
    }
    if (method == COMPRESSION_NONE)
        buffer_align(file, 4);
    size_t start = file->size, record = KTX2_LEVELS_AT + mip * LEVEL_RECORD_SIZE;
    if (method == COMPRESSION_NONE)
        buffer_append(file, level.data, level.size);
    else
        assert_ok(compress_append(method, COMPRESS_FAST, buffer_span(&level), file, &error),
                  &error);
    buffer_patch_u64(file, record, start);
    buffer_patch_u64(file, record + 8, file->size - start);
    buffer_patch_u64(file, record + 16, level.size);
    buffer_free(&level);
}

buffer ktx2_file_of(const texture_info *texture, uint32_t vk_format, uint8_t model,
                    compression method)
{
    uint32_t descriptor_at = KTX2_LEVELS_AT + texture->mips * LEVEL_RECORD_SIZE;
    uint32_t scheme = method == COMPRESSION_ZSTD ? 2 : method == COMPRESSION_ZLIB ? 3 : 0;
    const uint32_t words[] = {vk_format,
                              1,
                              texture->width,
                              texture->height,
                              texture->shape == TEXTURE_VOLUME ? texture->depth : 0,
                              texture->layers > 1 ? texture->layers : 0,
                              texture_faces(texture),
                              texture->mips,
                              scheme,
                              descriptor_at,
                              DESCRIPTOR_SIZE};
    buffer file = {0};
    buffer_text(&file, "\xABKTX 20\xBB\r\n\x1A\n");
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        buffer_u32(&file, words[i]);
    buffer_zeros(&file, descriptor_at + 12 - file.size);
    buffer_u8(&file, model);
    buffer_zeros(&file, descriptor_at + DESCRIPTOR_SIZE - file.size);
    for (uint32_t mip = texture->mips; mip-- > 0;)
        append_level(texture, mip, method, &file);
    return file;
}
