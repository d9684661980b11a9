/* Reading and writing DDS files. Flags that writers often get wrong, such as the pitch's, are not
 * read. */
#include "texture/dds.h"

#include "base/array.h"
#include "base/error.h"
#include "base/reader.h"
#include "texture/dxgi.h"

#include <inttypes.h>
#include <string.h>

#define DDS_MAGIC "DDS "
#define DDS_DX10_CODE "DX10"

enum {
    DDS_HEADER_SIZE = 124, /* after the magic */
    DDS_FLAGS_AT = 8,
    DDS_HEIGHT_AT = 12,
    DDS_WIDTH_AT = 16,
    DDS_PITCH_AT = 20, /* or the top mip's size */
    DDS_MIP_COUNT_AT = 28,
    DDS_PIXEL_FORMAT_AT = 76,
    DDS_PIXEL_FORMAT_SIZE = 32,
    DDS_DX10_AT = 128,

    DDS_FLAGS_REQUIRED = 0x1007,
    DDS_FLAG_PITCH = 0x8,
    DDS_FLAG_MIP_COUNT = 0x20000,
    DDS_FLAG_DEPTH = 0x800000,
    DDS_PIXELS_HAVE_CODE = 0x4,
    DDS_PIXELS_HAVE_MASKS = 0xE0643, /* alpha, RGB, YUV, luminance or bump */
    DDS_PIXELS_ARE_SIGNED = 0x80000,
    DDS_CAPS_COMPLEX = 0x8,
    DDS_CAPS_TEXTURE = 0x1000,
    DDS_CAPS_MIPS = 0x400000,
    DDS_CAPS2_CUBE = 0x200,
    DDS_CAPS2_ALL_FACES = 0xFC00,
    DDS_CAPS2_VOLUME = 0x200000,

    DDS_DIMENSION_2D = 3,
    DDS_DIMENSION_3D = 4,
    DDS_MISC_CUBE = 0x4,
    DDS_ALPHA_MODE_MASK = 0x7,
    DDS_ALPHA_PREMULTIPLIED = 2
};

typedef struct legacy_format {
    uint32_t flags;
    char code[5];
    uint32_t bits;
    uint32_t masks[4]; /* red, green, blue, alpha */
} legacy_format;

/* The codes of one letter are Direct3D 9's format numbers. */
static const struct {
    char code[5];
    pixel_format format;
} by_code[] = {
    {"DXT1", PIXEL_BC1},
    {"DXT2", PIXEL_BC2_PREMULTIPLIED},
    {"DXT3", PIXEL_BC2},
    {"DXT4", PIXEL_BC3_PREMULTIPLIED},
    {"DXT5", PIXEL_BC3},
    {"ATI1", PIXEL_BC4},
    {"BC4U", PIXEL_BC4},
    {"BC4S", PIXEL_BC4_SIGNED},
    {"ATI2", PIXEL_BC5},
    {"BC5U", PIXEL_BC5},
    {"BC5S", PIXEL_BC5_SIGNED},
    {{36}, PIXEL_RGBA16},
    {{111}, PIXEL_R16_FLOAT},
    {{112}, PIXEL_RG16_FLOAT},
    {{113}, PIXEL_RGBA16_FLOAT},
    {{114}, PIXEL_R32_FLOAT},
    {{116}, PIXEL_RGBA32_FLOAT},
    {"BC6H", PIXEL_BC6H},
    {"BC7", PIXEL_BC7},
    {"BC7L", PIXEL_BC7},
    {"RXGB", PIXEL_BC3_RED_IN_ALPHA},
};

static const struct {
    uint32_t bits, masks[4];
    pixel_format format;
} by_masks[] = {
    {32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}, PIXEL_RGBA8},
    {32, {0xFF, 0xFF00, 0xFF0000, 0}, PIXEL_RGBX8},
    {32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, PIXEL_BGRA8},
    {32, {0xFF0000, 0xFF00, 0xFF, 0}, PIXEL_BGRX8},
    {32, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}, PIXEL_RGB10A2},
    /* Direct3D's own tools have always written these masks with red and blue exchanged. */
    {32, {0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000}, PIXEL_RGB10A2},
    {24, {0xFF, 0xFF00, 0xFF0000, 0}, PIXEL_RGB8},
    {32, {0xFFFF, 0xFFFF0000, 0, 0}, PIXEL_RG16},
    {24, {0xFF0000, 0xFF00, 0xFF, 0}, PIXEL_BGR8},
    {16, {0xF800, 0x7E0, 0x1F, 0}, PIXEL_B5G6R5},
    {16, {0x7C00, 0x3E0, 0x1F, 0x8000}, PIXEL_B5G5R5A1},
    {16, {0xF00, 0xF0, 0xF, 0xF000}, PIXEL_B4G4R4A4},
    {16, {0xFF, 0xFF00, 0, 0}, PIXEL_RG8},
    {16, {0xFF, 0, 0, 0xFF00}, PIXEL_RG8}, /* luminance and alpha, as Direct3D 10 reads them */
    {16, {0xFFFF, 0, 0, 0}, PIXEL_R16},
    {8, {0xFF, 0, 0, 0}, PIXEL_R8},
    {8, {0xFF, 0xFF, 0xFF, 0}, PIXEL_R8},
    {8, {0, 0, 0, 0xFF}, PIXEL_A8},
};

bool dds_is(byte_span file)
{
    return span_starts_with(file, DDS_MAGIC, 4);
}

static legacy_format read_legacy_format(reader *r)
{
    legacy_format legacy = {0};
    reader_seek(r, DDS_PIXEL_FORMAT_AT + 4);
    legacy.flags = reader_u32(r);
    for (int i = 0; i < 4; i++)
        legacy.code[i] = (char)reader_u8(r);
    legacy.bits = reader_u32(r);
    for (int i = 0; i < 4; i++)
        legacy.masks[i] = reader_u32(r);
    return legacy;
}

/* Old writers give a code and leave the flags 0. */
static bool has_code(const legacy_format *legacy)
{
    return legacy->flags & DDS_PIXELS_HAVE_CODE ||
           (legacy->code[0] && !(legacy->flags & DDS_PIXELS_HAVE_MASKS));
}

static bool apply_code(const legacy_format *legacy, texture_info *texture, texsim_error *error)
{
    for (size_t i = 0; i < COUNT_OF(by_code); i++) {
        if (memcmp(legacy->code, by_code[i].code, 4) == 0) {
            texture->format = by_code[i].format;
            return true;
        }
    }
    return FAIL_AT(
        error, TEXSIM_ERROR_UNSUPPORTED, DDS_PIXEL_FORMAT_AT,
        "the DDS format code \"%s\" is not read; save the texture as BC1 to BC7 or RGBA8",
        legacy->code);
}

static bool apply_masks(const legacy_format *legacy, texture_info *texture, texsim_error *error)
{
    for (size_t i = 0; i < COUNT_OF(by_masks) && !(legacy->flags & DDS_PIXELS_ARE_SIGNED); i++) {
        if (legacy->bits == by_masks[i].bits &&
            memcmp(legacy->masks, by_masks[i].masks, sizeof legacy->masks) == 0) {
            texture->format = by_masks[i].format;
            return true;
        }
    }
    return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, DDS_PIXEL_FORMAT_AT,
                   "DDS pixels of %u bits with flags %X and masks %X %X %X %X are not read; save "
                   "the texture as BC1 to BC7 or RGBA8",
                   legacy->bits, legacy->flags, legacy->masks[0], legacy->masks[1],
                   legacy->masks[2], legacy->masks[3]);
}

static bool apply_legacy(const legacy_format *legacy, uint32_t flags, uint32_t caps2,
                         texture_info *texture, texsim_error *error)
{
    if (caps2 & DDS_CAPS2_CUBE) {
        if ((caps2 & DDS_CAPS2_ALL_FACES) != DDS_CAPS2_ALL_FACES)
            return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                        "a cube map with fewer than six faces is not read");
        texture->shape = TEXTURE_CUBE;
    } else if (caps2 & DDS_CAPS2_VOLUME || (flags & DDS_FLAG_DEPTH && texture->depth > 1)) {
        texture->shape = TEXTURE_VOLUME;
    }
    return has_code(legacy) ? apply_code(legacy, texture, error)
                            : apply_masks(legacy, texture, error);
}

static bool read_dx10(reader *r, texture_info *texture, texsim_error *error)
{
    uint32_t code = reader_u32(r);
    uint32_t dimension = reader_u32(r);
    uint32_t misc = reader_u32(r);
    uint32_t layers = reader_u32(r);
    uint32_t alpha_mode = reader_u32(r) & DDS_ALPHA_MODE_MASK;
    if (!reader_check(r, "the DX10 header", error))
        return false;
    texture->layers = MAX(layers, 1);
    if (dimension == DDS_DIMENSION_3D)
        texture->shape = TEXTURE_VOLUME;
    else if (misc & DDS_MISC_CUBE)
        texture->shape = TEXTURE_CUBE;
    if (!dxgi_apply(code, DDS_DX10_AT, texture, error))
        return false;
    if (alpha_mode == DDS_ALPHA_PREMULTIPLIED && texture->format == PIXEL_BC2)
        texture->format = PIXEL_BC2_PREMULTIPLIED;
    if (alpha_mode == DDS_ALPHA_PREMULTIPLIED && texture->format == PIXEL_BC3)
        texture->format = PIXEL_BC3_PREMULTIPLIED;
    return true;
}

static bool read_header(reader *r, texture_info *texture, texsim_error *error)
{
    reader_skip(r, 8); /* the magic, and a size that old writers get wrong */
    uint32_t flags = reader_u32(r);
    *texture = (texture_info){.format = PIXEL_UNKNOWN, .shape = TEXTURE_FLAT, .layers = 1};
    texture->height = reader_u32(r);
    texture->width = reader_u32(r);
    reader_skip(r, 4);
    texture->depth = reader_u32(r);
    texture->mips = reader_u32(r);
    legacy_format legacy = read_legacy_format(r);
    reader_skip(r, 4);
    uint32_t caps2 = reader_u32(r);
    reader_skip(r, 12);
    if (!reader_check(r, "the DDS header", error))
        return false;

    bool dx10 = has_code(&legacy) && strcmp(legacy.code, DDS_DX10_CODE) == 0;
    bool is_known =
        dx10 ? read_dx10(r, texture, error) : apply_legacy(&legacy, flags, caps2, texture, error);
    if (!is_known && error->code != TEXSIM_ERROR_UNSUPPORTED)
        return false;
    texture->depth = texture->shape == TEXTURE_VOLUME ? MAX(texture->depth, 1) : 1;
    uint32_t most = pixel_full_mip_count(MAX(MAX(texture->width, texture->height), texture->depth));
    texture->claimed_mips = texture->mips > most ? texture->mips : 0;
    texture->mips = MAX(MIN(texture->mips, most), 1);
    return texture_check(texture, error) && is_known;
}

/* Lowers the mip count to what `room` bytes hold. Each face or layer has its own chain, so with
 * several of them only an exact fit shows where each one starts. An array may as well lack layers.
 */
static bool fit_mips(texture_info *texture, uint64_t room)
{
    texture_info fitted = *texture;
    while (fitted.mips > 1 && fitted.layers == 1 && texture_size(&fitted) > room)
        fitted.mips--;
    if (fitted.mips < texture->mips && !fitted.claimed_mips)
        fitted.claimed_mips = texture->mips;
    bool must_be_exact = fitted.claimed_mips && texture_faces(texture) * texture->layers > 1;
    if (must_be_exact ? texture_size(&fitted) != room : texture_size(&fitted) > room)
        return false;
    *texture = fitted;
    return true;
}

/* Leaves `r` at the pixels. */
static bool read_checked_header(reader *r, uint64_t file_size, texture_info *texture,
                                texsim_error *error)
{
    REQUIRE(dds_is(r->bytes), error, 0, "this is not a DDS file, which starts with \"DDS \"");
    if (!read_header(r, texture, error))
        return false;
    uint64_t room = file_size - r->position;

    /* Some games' cube maps count their faces where Direct3D counts cubes. */
    if (texture->shape == TEXTURE_CUBE && texture->layers == TEXTURE_CUBE_FACES &&
        texture_size(texture) > room)
        texture->layers = 1;
    REQUIRE(fit_mips(texture, room), error, r->position,
            "the DDS header declares %" PRIu64 " bytes of pixels, and %" PRIu64 " follow; %s",
            texture_size(texture), room,
            room < texture_size(texture) ? "the file is cut short" : "its mip count is too high");
    return true;
}

bool dds_read_header(byte_span start, uint64_t file_size, texture_info *texture, size_t *pixels_at,
                     texsim_error *error)
{
    reader r = reader_over((byte_span){start.data, (size_t)MIN(start.size, file_size)});
    if (!read_checked_header(&r, file_size, texture, error))
        return false;
    if (pixels_at)
        *pixels_at = r.position;
    return true;
}

bool dds_read(byte_span file, texture_info *texture, texsim_error *error)
{
    reader r = reader_over(file);
    if (!read_checked_header(&r, file.size, texture, error))
        return false;
    texture->pixels = reader_take(&r, texture_size(texture));
    return true;
}

/* Writing. */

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

void dds_write_without_mips(byte_span file, const texture_info *texture, uint32_t drop, buffer *out)
{
    texture_info rest = texture_mip_range(texture, drop, texture->mips - drop);
    reader r = reader_over(file);
    reader_seek(&r, DDS_FLAGS_AT);
    uint32_t rows = reader_u32(&r) & DDS_FLAG_PITCH ? 1 : rest.height;
    size_t start = out->size;
    buffer_append(out, file.data, (size_t)(texture->pixels.data - file.data));
    buffer_patch_u32(out, start + DDS_HEIGHT_AT, rest.height);
    buffer_patch_u32(out, start + DDS_WIDTH_AT, rest.width);
    buffer_patch_u32(out, start + DDS_PITCH_AT,
                     (uint32_t)pixel_surface_size(rest.format, rest.width, rows));
    buffer_patch_u32(out, start + DDS_MIP_COUNT_AT, rest.mips);
    buffer_append(out, rest.pixels.data, rest.pixels.size);
}
