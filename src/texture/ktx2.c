/* Reading KTX2 files. */
#include "texture/ktx2.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/reader.h"

#include <inttypes.h>

#define MAGIC "\xABKTX 20\xBB\r\n\x1A\n"

enum { MAGIC_SIZE = sizeof MAGIC - 1, SCHEME_AT = 44, LEVEL_INDEX_AT = 80 };
enum { SCHEME_NONE, SCHEME_BASIS_LZ, SCHEME_ZSTD, SCHEME_ZLIB };
enum { COLOUR_MODEL_AT = 12, TRANSFER_AT = 14 }; /* within the format descriptor */
enum { MODEL_ETC1S = 163, MODEL_UASTC = 166, TRANSFER_SRGB = 2 };
enum {
    VK_UNDEFINED = 0,
    VK_FIRST_ETC2 = 147,
    VK_FIRST_EAC = 153,
    VK_FIRST_ASTC = 157,
    VK_LAST_ASTC = 184
};

/* Vulkan's numbers. An `srgb` of 0 means that there is no such twin. */
static const struct {
    pixel_format format;
    uint8_t linear, srgb;
} vk_formats[] = {
    {PIXEL_R8, 9, 15},          {PIXEL_RG8, 16, 22},          {PIXEL_RGB8, 23, 29},
    {PIXEL_BGR8, 30, 36},       {PIXEL_RGBA8, 37, 43},        {PIXEL_BGRA8, 44, 50},
    {PIXEL_R16, 70, 0},         {PIXEL_R16_FLOAT, 76, 0},     {PIXEL_RG16, 77, 0},
    {PIXEL_RG16_FLOAT, 83, 0},  {PIXEL_RGBA16, 91, 0},        {PIXEL_RGBA16_FLOAT, 97, 0},
    {PIXEL_R32_FLOAT, 100, 0},  {PIXEL_RGBA32_FLOAT, 109, 0}, {PIXEL_BC1, 131, 132},
    {PIXEL_BC1, 133, 134},      {PIXEL_BC2, 135, 136},        {PIXEL_BC3, 137, 138},
    {PIXEL_BC4, 139, 0},        {PIXEL_BC4_SIGNED, 140, 0},   {PIXEL_BC5, 141, 0},
    {PIXEL_BC5_SIGNED, 142, 0}, {PIXEL_BC6H, 143, 0},         {PIXEL_BC6H_SIGNED, 144, 0},
    {PIXEL_BC7, 145, 146},
};

bool ktx2_is(byte_span file)
{
    return span_starts_with(file, MAGIC, MAGIC_SIZE);
}

/* NULL for a format that is not known even by name. */
static const char *name_other_format(uint32_t code, uint8_t model)
{
    if (code == VK_UNDEFINED)
        return model == MODEL_ETC1S ? "Basis ETC1S" : model == MODEL_UASTC ? "Basis UASTC" : NULL;
    if (code < VK_FIRST_ETC2 || code > VK_LAST_ASTC)
        return NULL;
    return code < VK_FIRST_EAC ? "ETC2" : code < VK_FIRST_ASTC ? "EAC" : "ASTC";
}

static bool apply_format(uint32_t code, reader descriptor, texture_info *texture,
                         texsim_error *error)
{
    for (size_t i = 0; i < COUNT_OF(vk_formats) && code != VK_UNDEFINED; i++) {
        if (code == vk_formats[i].linear || code == vk_formats[i].srgb) {
            texture->format = vk_formats[i].format;
            texture->srgb = code == vk_formats[i].srgb;
            return true;
        }
    }
    reader_skip(&descriptor, COLOUR_MODEL_AT);
    texture->format = PIXEL_UNKNOWN;
    texture->unknown_format = name_other_format(code, reader_u8(&descriptor));
    reader_skip(&descriptor, TRANSFER_AT - COLOUR_MODEL_AT - 1);
    texture->srgb = reader_u8(&descriptor) == TRANSFER_SRGB;
    return texture->unknown_format ||
           FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, MAGIC_SIZE,
                   "Vulkan format %u is not read; save the texture as BC1 to BC7 or RGBA8", code);
}

static bool apply_scheme(uint32_t scheme, ktx2_header *header, texsim_error *error)
{
    static const compression methods[] = {
        [SCHEME_ZSTD] = COMPRESSION_ZSTD, [SCHEME_ZLIB] = COMPRESSION_ZLIB};
    if (scheme >= COUNT_OF(methods))
        return FAIL_AT(
            error, TEXSIM_ERROR_UNSUPPORTED, SCHEME_AT,
            "supercompression scheme %u is not read; save the texture with zstd, zlib or none",
            scheme);
    header->method = methods[scheme];
    header->is_basis_lz = scheme == SCHEME_BASIS_LZ;
    REQUIRE(!header->is_basis_lz || header->texture.format == PIXEL_UNKNOWN, error, SCHEME_AT,
            "BasisLZ holds only Basis data, and this file claims %s",
            pixel_format_name(header->texture.format));
    return true;
}

static bool read_shape(reader *r, texture_info *texture, texsim_error *error)
{
    texture->width = reader_u32(r);
    uint32_t height = reader_u32(r), depth = reader_u32(r), layers = reader_u32(r);
    uint32_t faces = reader_u32(r), levels = reader_u32(r);
    if (!reader_check(r, "the KTX2 header", error))
        return false;
    REQUIRE(faces == 1 || (faces == TEXTURE_CUBE_FACES && depth == 0), error, r->position,
            "a texture has one face, or six if it is a cube map, and this one claims %u", faces);
    texture->shape = faces > 1 ? TEXTURE_CUBE : depth > 0 ? TEXTURE_VOLUME : TEXTURE_FLAT;
    texture->height = MAX(height, 1);
    texture->depth = MAX(depth, 1);
    texture->layers = MAX(layers, 1);
    texture->mips = MAX(levels, 1);
    return texture_check(texture, error);
}

static bool read_level(reader *r, uint64_t file_size, ktx2_header *header, uint32_t mip,
                       texsim_error *error)
{
    size_t at = r->position;
    stored_mip *level = &header->levels[mip];
    level->offset = reader_u64(r);
    level->stored = reader_u64(r);
    level->bytes = reader_u64(r);
    if (!reader_check(r, "the KTX2 index of levels", error))
        return false;
    REQUIRE(level->offset <= file_size && level->stored <= file_size - level->offset, error, at,
            "level %u lies past the end; the file is cut short", mip);
    if (header->is_basis_lz)
        return true;
    uint64_t expected = texture_mip_size(&header->texture, mip);
    REQUIRE(header->texture.format == PIXEL_UNKNOWN || level->bytes == expected, error, at,
            "level %u should have %" PRIu64 " bytes of pixels, and it claims %" PRIu64, mip,
            expected, level->bytes);
    REQUIRE(header->method != COMPRESSION_NONE || level->stored == level->bytes, error, at,
            "level %u is not compressed, and yet its two lengths differ", mip);
    return decompress_check_size(header->method, level->stored, level->bytes, at, error);
}

bool ktx2_read_header(byte_span start, uint64_t file_size, ktx2_header *header, texsim_error *error)
{
    REQUIRE(ktx2_is(start), error, 0, "this is not a KTX2 file");
    *header = (ktx2_header){0};
    reader r = reader_over(start);
    reader_skip(&r, MAGIC_SIZE);
    uint32_t format = reader_u32(&r);
    reader_skip(&r, 4); /* the size of a component, for swapping bytes */
    if (!read_shape(&r, &header->texture, error))
        return false;
    uint32_t scheme = reader_u32(&r), descriptor_at = reader_u32(&r);
    reader_seek(&r, LEVEL_INDEX_AT);
    if (!reader_check(&r, "the KTX2 header", error) ||
        !apply_format(format, reader_at(&r, descriptor_at), &header->texture, error) ||
        !apply_scheme(scheme, header, error))
        return false;
    for (uint32_t mip = 0; mip < header->texture.mips; mip++)
        if (!read_level(&r, file_size, header, mip, error))
            return false;
    return true;
}

bool ktx2_decode(decompressor *d, byte_span file, const ktx2_header *header, buffer *levels,
                 texsim_error *error)
{
    if (header->is_basis_lz)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "%s under BasisLZ is not decoded; save the texture as BC1 to BC7 or RGBA8",
                    header->texture.unknown_format);
    uint64_t size = 0;
    for (uint32_t mip = 0; mip < header->texture.mips; mip++)
        size += header->levels[mip].bytes;
    if (!decompress_check_size(COMPRESSION_NONE, size, size, LEVEL_INDEX_AT, error) ||
        !buffer_resize(levels, (size_t)size, error))
        return false;
    reader r = reader_over(file);
    size_t written = 0;
    for (uint32_t mip = 0; mip < header->texture.mips; mip++) {
        const stored_mip *level = &header->levels[mip];
        reader_seek(&r, level->offset);
        packed_stream stream = {header->method, reader_take(&r, level->stored), level->bytes,
                                level->offset};
        if (!reader_check(&r, "a level", error) ||
            !decompress(d, &stream, levels->data + written, error))
            return false;
        written += (size_t)level->bytes;
    }
    return true;
}

bool ktx2_arrange(const ktx2_header *header, buffer *levels, texture_info *texture,
                  texsim_error *error)
{
    *texture = header->texture;
    if (texture->format == PIXEL_UNKNOWN)
        return true;
    /* A level has one surface of each chain, and a texture has one chain after another. */
    uint32_t chains = texture_faces(texture) * texture->layers;
    if (chains > 1) {
        buffer arranged = {0};
        for (uint32_t chain = 0; chain < chains; chain++) {
            const uint8_t *level = levels->data;
            for (uint32_t mip = 0; mip < texture->mips; level += header->levels[mip++].bytes) {
                size_t size = (size_t)header->levels[mip].bytes / chains;
                buffer_append(&arranged, level + chain * size, size);
            }
        }
        buffer_free(levels);
        *levels = arranged;
    }
    texture->pixels = buffer_span(levels);
    return buffer_check(levels, error);
}
