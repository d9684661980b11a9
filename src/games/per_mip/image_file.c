/* The headers of image files, and the payload reader for those that hold mips. */
#include "games/per_mip/image_file.h"

#include "base/error.h"
#include "base/reader.h"
#include "games/per_mip/game.h"
#include "scene/form_reader.h"
#include "texture/dds.h"
#include "texture/ktx2.h"

#include <assert.h>

enum { PNG_WIDTH_AT = 16, WEBP_NAME_AT = 8, WEBP_SIDE_BITS = 14, WEBP_SIDE_MASK = 0x3FFF };
enum { WEBP_LOSSLESS_SIZE_AT = 21, WEBP_EXTENDED_SIZE_AT = 24, WEBP_LOSSY_SIZE_AT = 26 };
enum { JPEG_MARK = 0xFF, JPEG_SCAN = 0xDA, JPEG_END = 0xD9 };

static bool read_png(reader *r, texture_info *texture, texsim_error *error)
{
    r->big_endian = true;
    reader_seek(r, PNG_WIDTH_AT);
    texture->width = reader_u32(r);
    texture->height = reader_u32(r);
    return reader_check(r, "the PNG header", error);
}

static bool is_jpeg_frame(uint8_t marker)
{
    return marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

static bool jpeg_segment_has_length(uint8_t marker)
{
    return marker != 0x01 && (marker < 0xD0 || marker > 0xD8);
}

/* The segments are walked and never searched, since a thumbnail has a frame header too. */
static bool read_jpeg(reader *r, texture_info *texture, texsim_error *error)
{
    r->big_endian = true;
    for (;;) {
        size_t at = r->position;
        uint8_t mark = reader_u8(r), marker = mark;
        while (marker == JPEG_MARK)
            marker = reader_u8(r);
        uint16_t length = jpeg_segment_has_length(marker) ? reader_u16(r) : 2;
        if (!reader_check(r, "the JPEG header", error))
            return false;
        REQUIRE(mark == JPEG_MARK && length >= 2 && marker != JPEG_SCAN && marker != JPEG_END,
                error, at, "the JPEG is damaged before it gives its size");
        if (is_jpeg_frame(marker))
            break;
        reader_skip(r, length - 2U);
    }
    reader_skip(r, 1); /* the precision */
    texture->height = reader_u16(r);
    texture->width = reader_u16(r);
    return reader_check(r, "the JPEG header", error);
}

static uint32_t read_u24(reader *r)
{
    uint32_t low = reader_u16(r);
    return low | (uint32_t)reader_u8(r) << 16;
}

static bool read_webp(reader *r, texture_info *texture, texsim_error *error)
{
    reader_seek(r, WEBP_NAME_AT);
    byte_span name = reader_take(r, 8);
    if (span_starts_with(name, "WEBPVP8L", 8)) {
        reader_seek(r, WEBP_LOSSLESS_SIZE_AT);
        uint32_t sides = reader_u32(r);
        texture->width = (sides & WEBP_SIDE_MASK) + 1;
        texture->height = (sides >> WEBP_SIDE_BITS & WEBP_SIDE_MASK) + 1;
    } else if (span_starts_with(name, "WEBPVP8X", 8)) {
        reader_seek(r, WEBP_EXTENDED_SIZE_AT);
        texture->width = read_u24(r) + 1;
        texture->height = read_u24(r) + 1;
    } else {
        REQUIRE(span_starts_with(name, "WEBPVP8 ", 8), error, WEBP_NAME_AT,
                "this RIFF file is not a WebP image");
        reader_seek(r, WEBP_LOSSY_SIZE_AT);
        texture->width = reader_u16(r) & WEBP_SIDE_MASK;
        texture->height = reader_u16(r) & WEBP_SIDE_MASK;
    }
    return reader_check(r, "the WebP header", error);
}

static bool is_plain(const texture_info *texture)
{
    return texture->format != PIXEL_UNKNOWN && texture->shape == TEXTURE_FLAT &&
           texture->layers == 1;
}

static bool read_dds(byte_span start, uint64_t file_size, image_file *file, texsim_error *error)
{
    size_t pixels_at;
    file->kind = "DDS";
    if (!dds_read_header(start, file_size, &file->texture, &pixels_at, error))
        return false;
    file->has_mips = is_plain(&file->texture);
    uint64_t offset = pixels_at;
    for (uint32_t mip = 0; mip < file->texture.mips; offset += file->mips[mip++].stored) {
        uint64_t size = texture_mip_size(&file->texture, mip);
        file->mips[mip] = (stored_mip){offset, size, size};
    }
    return true;
}

static bool read_ktx2(byte_span start, uint64_t file_size, image_file *file, texsim_error *error)
{
    ktx2_header header;
    if (!ktx2_read_header(start, file_size, &header, error))
        return false;
    file->texture = header.texture;
    file->kind = header.texture.unknown_format ? header.texture.unknown_format : "KTX2";
    file->codec = compression_codec(header.method);
    file->has_mips = is_plain(&file->texture);
    for (uint32_t mip = 0; mip < header.texture.mips; mip++)
        file->mips[mip] = header.levels[mip];
    return true;
}

bool image_file_is_jpeg(byte_span start)
{
    return span_starts_with(start, "\xFF\xD8", 2);
}

bool image_file_read(byte_span start, uint64_t file_size, image_file *file, texsim_error *error)
{
    static const struct {
        const char *kind, *magic;
        size_t magic_size;
        bool (*read)(reader *r, texture_info *texture, texsim_error *error);
    } pictures[] = {
        {"PNG", "\x89PNG\r\n\x1A\n", 8, read_png},
        {"JPEG", "\xFF\xD8", 2, read_jpeg},
        {"WebP", "RIFF", 4, read_webp},
    };
    *file = (image_file){.texture = {PIXEL_UNKNOWN, .depth = 1, .layers = 1, .mips = 1}};
    if (dds_is(start))
        return read_dds(start, file_size, file, error);
    if (ktx2_is(start))
        return read_ktx2(start, file_size, file, error);
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        if (span_starts_with(start, pictures[i].magic, pictures[i].magic_size)) {
            reader r = reader_over(start);
            file->kind = pictures[i].kind;
            return pictures[i].read(&r, &file->texture, error) &&
                   texture_check(&file->texture, error);
        }
    }
    return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                "this is not a PNG, JPEG, WebP, DDS or KTX2 image; save it as one of those");
}

bool image_file_of_form(const char *root, const texsim_form *form, image_file *file,
                        texsim_error *error)
{
    buffer path = {0};
    form_file stored;
    bool ok = form_file_open(&stored, root, form, &path, error);
    if (ok) {
        uint8_t head[IMAGE_HEAD_SIZE];
        size_t size = MIN(stored.size, sizeof head);
        ok = form_file_read(&stored, 0, head, size, error) &&
             image_file_read((byte_span){head, size}, stored.size, file, error);
        form_file_close(&stored);
    }
    buffer_free(&path);
    return ok;
}

/* DDS stores the largest mip first and KTX2 the smallest. Either way a run of mips is one range. */
void image_file_place_mips(const image_file *file, const texsim_form *whole, uint32_t first,
                           uint32_t count, texsim_form *part)
{
    assert(file->has_mips && count > 0 && first + count <= file->texture.mips);
    uint64_t start = UINT64_MAX, end = 0;
    for (const stored_mip *mip = file->mips + first; mip < file->mips + first + count; mip++) {
        start = MIN(start, mip->offset);
        end = MAX(end, mip->offset + mip->stored);
    }
    part->file = whole->file;
    part->offset = whole->offset + start;
    part->length = end - start;
    part->codec = file->codec;
}

/* The payload reader. A scene's form is a whole file, and a repackaged one is a run of its mips. */

static bool decode_file(byte_span stored, decompressor *d, buffer *storage,
                        payload_content *content, texsim_error *error)
{
    content->file = stored;
    if (dds_is(stored)) {
        texture_info texture;
        if (!dds_read(stored, &texture, error))
            return false;
        content->resident = texture.pixels;
        content->codec = TEXSIM_CODEC_NONE;
        return true;
    }
    ktx2_header header;
    if (!ktx2_read_header(stored, stored.size, &header, error) ||
        !ktx2_decode(d, stored, &header, storage, error))
        return false;
    content->resident = buffer_span(storage);
    content->codec = compression_codec(header.method);
    return true;
}

static bool decode(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                   payload_content *content, texsim_error *error)
{
    /* Plain pixels may start with any bytes at all, but they have no room for a header. */
    bool is_plain_pixels = p->codec == TEXSIM_CODEC_NONE && stored.size == p->bytes;
    if (!is_plain_pixels && (dds_is(stored) || ktx2_is(stored)))
        return decode_file(stored, d, storage, content, error);
    byte_span pixels = stored;
    if (p->codec == TEXSIM_CODEC_ZSTD || p->codec == TEXSIM_CODEC_DEFLATE) {
        packed_stream levels = {p->codec == TEXSIM_CODEC_ZSTD ? COMPRESSION_ZSTD : COMPRESSION_ZLIB,
                                stored, p->bytes, 0};
        if (!decompress_to_buffer(d, &levels, storage, error))
            return false;
        pixels = buffer_span(storage);
    } else if (stored.size > p->bytes && stored.size - p->bytes < KTX2_MOST_PADDING) {
        pixels.size = (size_t)p->bytes;
    }
    content->file = content->resident = pixels;
    return true;
}

static bool read_header(byte_span head, uint64_t stored_size, payload_header *header,
                        texsim_error *error)
{
    image_file file;
    if (!image_file_read(head, stored_size, &file, error))
        return false;
    if (file.texture.format == PIXEL_UNKNOWN)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "a %s file does not fix its size in memory; give low_bytes and no file",
                    file.kind);
    *header = (payload_header){.bytes = texture_size(&file.texture), .codec = file.codec};
    return true;
}

const payload_reader per_mip_payload = {
    .decode = decode,
    .head_size = {IMAGE_HEAD_SIZE, IMAGE_HEAD_SIZE},
    .read_header = read_header,
};
