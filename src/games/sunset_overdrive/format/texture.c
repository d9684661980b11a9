/* Reading .texture files. */
#include "games/sunset_overdrive/format/texture.h"

#include "base/array.h"
#include "base/error.h"
#include "base/reader.h"
#include "codec/decompress.h"
#include "games/sunset_overdrive/format/asset.h"
#include "texture/dxgi.h"

#include <inttypes.h>

/* A texture's DAT1 is about 100 bytes. */
enum { DAT1_ROOM = 2048, STAGE_ALIGNMENT = 16 };

/* The headers agree up to their flags, and then differ. */
typedef struct header_layout {
    const char *game;
    uint32_t type;
    uint8_t size;
    uint8_t format_at; /* of the low byte; no format's number needs a second */
    uint8_t sd_mips_at, hd_mips_at;
} header_layout;

static const header_layout layouts[] = {
    {"Sunset Overdrive", SUNSET_TYPE_TEXTURE, 36, 0x14, 0x1C, 0x23},
    {"Spider-Man Remastered or Miles Morales", 0x5C4580B9, 44, 0x14, 0x1E, 0x20},
    {"Rift Apart", 0x8F53A199, 44, 0x14, 0x1E, 0x20},
    {"Spider-Man 2", 0x3E7886C8, 32, 0x18, 0x1A, 0x1B},
};

static const header_layout *find_layout(uint32_t type)
{
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        if (layouts[i].type == type)
            return &layouts[i];
    return NULL;
}

/* The prefix that the Overstrike tools put in place of the wrapper. */
static bool is_staged(byte_span start)
{
    return span_starts_with(start, "STG\0", 4);
}

bool sunset_texture_is(byte_span start)
{
    reader r = reader_over(start);
    reader_skip(&r, dat1_is(start) ? 4 : 0);
    return is_staged(start) || find_layout(reader_u32(&r));
}

static void skip_stage_prefix(reader *r)
{
    reader_skip(r, 8);
    uint64_t blocks_size = 0;
    for (int block = 0; block < 2; block++)
        blocks_size +=
            (reader_u32(r) + (uint64_t)STAGE_ALIGNMENT - 1) / STAGE_ALIGNMENT * STAGE_ALIGNMENT;
    reader_skip(r, blocks_size);
}

/* A file without a wrapper reads as one whose body is stored. */
static bool find_body(byte_span start, sunset_wrapper *wrapper, texsim_error *error)
{
    REQUIRE(sunset_texture_is(start), error, 0,
            "this is not the SD half of a texture, which starts with its type");
    if (!is_staged(start) && !dat1_is(start))
        return sunset_read_wrapper(start, wrapper, error);
    reader r = reader_over(start);
    if (is_staged(start))
        skip_stage_prefix(&r);
    *wrapper = (sunset_wrapper){.body = reader_take(&r, reader_remaining(&r))};
    return reader_check(&r, "the STG prefix", error);
}

static uint8_t byte_at(const reader *header, size_t offset)
{
    reader r = reader_at(header, offset);
    return reader_u8(&r);
}

static bool check_half(const char *half, const texture_info *texture, uint32_t length,
                       texsim_error *error)
{
    if (!texture_check(texture, error)) {
        error_add_context(error, "the %s half", half);
        return false;
    }
    if (texture_size(texture) != length)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "the header gives %u bytes for the %s half, but its %u mips of %u x %u %s take "
                    "%" PRIu64,
                    length, half, texture->mips, texture->width, texture->height,
                    pixel_format_name(texture->format), texture_size(texture));
    return true;
}

static bool read_fields(byte_span header, const header_layout *layout, sunset_texture *texture,
                        texsim_error *error)
{
    reader r = reader_over(header);
    texture->game = layout->game;
    texture->sd_length = reader_u32(&r);
    texture->hd_length = reader_u32(&r);
    uint32_t hd_width = reader_u16(&r);
    uint32_t hd_height = reader_u16(&r);

    texture_info *sd = &texture->sd, *hd = &texture->hd;
    sd->width = reader_u16(&r);
    sd->height = reader_u16(&r);
    sd->depth = 1;
    sd->layers = reader_u16(&r);
    uint8_t flags = reader_u8(&r);
    sd->shape = flags & SUNSET_TEXTURE_IS_CUBE ? TEXTURE_CUBE : TEXTURE_FLAT;
    sd->mips = byte_at(&r, layout->sd_mips_at);
    if (!dxgi_apply(byte_at(&r, layout->format_at), layout->format_at, sd, error))
        return false;
    sd->srgb |= layout->type == SUNSET_TYPE_TEXTURE && flags & SUNSET_TEXTURE_IS_SRGB;
    if (!check_half("SD", sd, texture->sd_length, error))
        return false;
    if (texture->hd_length == 0)
        return true;

    *hd = *sd;
    hd->width = hd_width;
    hd->height = hd_height;
    hd->mips = byte_at(&r, layout->hd_mips_at);
    return check_half("HD", hd, texture->hd_length, error);
}

/* `*rest` is what follows the DAT1. */
static bool read_body(byte_span body, bool compressed, sunset_texture *texture, reader *rest,
                      texsim_error *error)
{
    dat1 container;
    if (!dat1_open(body, &container, error))
        return false;
    const header_layout *layout = find_layout(container.type);
    if (!layout)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "the asset's type is %08X, which is no known game's texture", container.type);
    byte_span header = dat1_section(&container, SUNSET_TEXTURE_HEADER_TAG);
    if (header.size != layout->size)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "the texture's header has %zu bytes, and one of %s has %u", header.size,
                    layout->game, layout->size);
    *rest = reader_over(body);
    reader_skip(rest, container.bytes.size);
    *texture = (sunset_texture){.compressed = compressed};
    return read_fields(header, layout, texture, error);
}

bool sunset_texture_read_header(byte_span start, sunset_texture *texture, texsim_error *error)
{
    sunset_wrapper wrapper;
    uint8_t room[DAT1_ROOM];
    byte_span body;
    reader rest;
    return find_body(start, &wrapper, error) &&
           sunset_unwrap_start(&wrapper, room, sizeof room, &body, error) &&
           read_body(body, wrapper.compressed, texture, &rest, error);
}

bool sunset_texture_read(byte_span file, buffer *scratch, sunset_texture *texture,
                         texsim_error *error)
{
    sunset_wrapper wrapper;
    byte_span body;
    reader rest;
    if (!find_body(file, &wrapper, error) || !sunset_unwrap(&wrapper, scratch, &body, error) ||
        !read_body(body, wrapper.compressed, texture, &rest, error))
        return false;
    if (reader_remaining(&rest) < texture->sd_length)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "the file is truncated: it has %zu of its %u bytes of SD pixels; extract it "
                    "again, without decompressing it",
                    reader_remaining(&rest), texture->sd_length);
    texture->sd.pixels = reader_take(&rest, texture->sd_length);
    return true;
}

bool sunset_texture_read_hd(byte_span stream, uint64_t hd_length, buffer *scratch,
                            byte_span *pixels, texsim_error *error)
{
    *pixels = stream;
    if (stream.size == hd_length)
        return true;
    packed_stream packed = {COMPRESSION_LZ4, stream, hd_length, 0};
    if (!decompress_to_buffer(&(decompressor){0}, &packed, scratch, error)) {
        if (error->code != TEXSIM_ERROR_MEMORY)
            error_add_context(error, "an HD stream of %zu bytes, not %" PRIu64 ", must be LZ4",
                              stream.size, hd_length);
        return false;
    }
    *pixels = buffer_span(scratch);
    return true;
}
