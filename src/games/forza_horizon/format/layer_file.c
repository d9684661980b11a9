/* Reads builtmegatexture files, and draws their records. */
#include "games/forza_horizon/format/layer_file.h"

#include "base/error.h"
#include "base/limits.h"
#include "io/path.h"

#include <string.h>

const char *layer_kind_name(layer_kind kind)
{
    static const char *const names[LAYER_KINDS] = {"diffuse", "normal", "roughness", "height"};
    return names[kind];
}

uint32_t layer_kind_flags(layer_kind kind)
{
    static const uint32_t flags[LAYER_KINDS] = {0x20, 0x40, 0x80, 0x500};
    return flags[kind];
}

uint32_t layer_widen_565(uint16_t colour)
{
    uint32_t red = colour >> 11, green = (colour >> 5) & 63, blue = colour & 31;
    return (red << 3 | red >> 2) | (green << 2 | green >> 4) << 8 | (blue << 3 | blue >> 2) << 16;
}

/* Assumed: a name may carry a folder and trailing NULs, and neither is part of it. */
bool layer_name_read(reader *r, char name[LAYER_NAME_SIZE], texsim_error *error)
{
    size_t start = r->position;
    byte_span text = reader_take(r, reader_u32(r));
    if (!reader_check(r, "a texture's name", error))
        return false;
    if (text.size >= LAYER_NAME_SIZE)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, start,
                       "a texture's name has %zu bytes, past the limit of %d", text.size,
                       LAYER_NAME_SIZE - 1);
    if (text.size > 0)
        memcpy(name, text.data, text.size);
    name[text.size] = '\0';
    const char *base = path_name(name);
    memmove(name, base, strlen(base) + 1);
    return true;
}

static bool read_flags(uint32_t flags, layer_kind *kind, bool *is_top)
{
    uint32_t part = flags & (LAYER_FLAG_TOP | LAYER_FLAG_CHAIN);
    uint32_t rest = flags & ~(part | LAYER_FLAG_RECORDS | LAYER_FLAG_BC3);
    *is_top = part == LAYER_FLAG_TOP;
    for (*kind = 0; *kind < LAYER_KINDS; ++*kind)
        if (rest == layer_kind_flags(*kind))
            return part == LAYER_FLAG_TOP || part == LAYER_FLAG_CHAIN;
    return false;
}

bool layer_file_recognise(byte_span head)
{
    reader r = reader_over(head);
    layer_kind kind;
    bool is_top;
    return reader_u32(&r) == LAYER_FILE_VERSION && read_flags(reader_u32(&r), &kind, &is_top);
}

static bool read_header(reader *r, layer_file *file, texsim_error *error)
{
    uint32_t version = reader_u32(r);
    uint32_t flags = reader_u32(r);
    if (!reader_check(r, "the layer file's header", error))
        return false;
    if (version != LAYER_FILE_VERSION)
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, 0,
                       "the layer file has version %u; only version %d is read", version,
                       LAYER_FILE_VERSION);
    REQUIRE(read_flags(flags, &file->kind, &file->is_top), error, 4,
            "flags 0x%X name no top or chain file of a diffuse, normal, roughness or height map",
            flags);
    return layer_name_read(r, file->name, error);
}

/* The table repeats each colour widened to eight bits, which confirms where it lies. */
static bool read_palette(reader *r, size_t alignment, layer_file *file, texsim_error *error)
{
    reader_skip(r, -r->position % alignment);
    size_t start = r->position;
    file->palette_size = reader_u32(r);
    reader narrow = reader_over(reader_take(r, (uint64_t)file->palette_size * 2));
    reader_skip(r, -r->position % alignment);
    if (!reader_check(r, "the palette", error))
        return false;
    REQUIRE(file->palette_size <= LAYER_PALETTE_SIZE, error, start,
            "the palette has %u colours, and an index reaches only %d", file->palette_size,
            LAYER_PALETTE_SIZE);
    for (uint32_t i = 0; i < file->palette_size; i++) {
        size_t entry = r->position;
        file->palette[i] = reader_u32(r) & 0xFFFFFF;
        reader_skip(r, 4); /* a third of the colour */
        if (!reader_check(r, "the palette", error))
            return false;
        REQUIRE(file->palette[i] == layer_widen_565(reader_u16(&narrow)), error, entry,
                "palette entry %u is not its RGB565 colour widened; the file is damaged", i);
    }
    return true;
}

/* One of a record's arrays: a size, a word of ones and the bytes. */
static bool read_array(reader *r, byte_span *array, texsim_error *error)
{
    uint32_t size = reader_u32(r);
    size_t mark_offset = r->position;
    uint32_t mark = reader_u32(r);
    REQUIRE(r->failed || mark == UINT32_MAX, error, mark_offset,
            "a record has 0x%08X where 0xFFFFFFFF belongs; the file is damaged", mark);
    *array = reader_take(r, size);
    return reader_check(r, "a record", error);
}

static bool read_blocks(reader *r, uint32_t palette_size, layer_record *record, texsim_error *error)
{
    size_t start = r->position, texels = (size_t)record->width * record->width;
    if (!read_array(r, &record->selectors, error) || !read_array(r, &record->indices, error))
        return false;
    REQUIRE(record->selectors.size == texels / 4 && record->indices.size == texels / 8, error,
            start,
            "a record %u wide needs %zu bytes of selectors and %zu of indices, not %zu and %zu",
            record->width, texels / 4, texels / 8, record->selectors.size, record->indices.size);
    for (size_t i = 0; i < record->indices.size; i++)
        REQUIRE(record->indices.data[i] < palette_size, error,
                r->position - record->indices.size + i, "a block uses colour %u of a palette of %u",
                record->indices.data[i], palette_size);
    return true;
}

static bool read_heights(reader *r, layer_file *file, layer_record *record, texsim_error *error)
{
    size_t start = r->position, texels = (size_t)record->width * record->width;
    if (!read_array(r, &record->heights, error))
        return false;
    bool is_record_0 = file->is_top && record == file->records;
    size_t expected = is_record_0 ? texels / 4 : texels;
    REQUIRE(record->heights.size == expected, error, start,
            "this height record, %u wide, needs %zu bytes, not %zu", record->width, expected,
            record->heights.size);
    if (is_record_0)
        file->undecoded = record->heights;
    return true;
}

static bool read_record(reader *r, layer_file *file, texsim_error *error)
{
    size_t start = r->position;
    REQUIRE(file->record_count < LAYER_RECORDS, error, start,
            "%zu bytes follow the last of a texture's %d records", reader_remaining(r),
            LAYER_RECORDS);
    layer_record *record = &file->records[file->record_count++];
    record->width = reader_u32(r);
    uint32_t zero = reader_u32(r);
    if (!reader_check(r, "a record", error))
        return false;
    REQUIRE(zero == 0, error, start + 4, "a record has %u where 0 belongs; the file is damaged",
            zero);
    REQUIRE(record->width > 0 && record->width % 4 == 0 && record->width <= LIMIT_TEXTURE_SIDE,
            error, start, "a record is %u wide, not a multiple of 4 from 4 to %d", record->width,
            LIMIT_TEXTURE_SIDE);
    return file->kind == LAYER_HEIGHT ? read_heights(r, file, record, error)
                                      : read_blocks(r, file->palette_size, record, error);
}

static bool read_body(reader r, size_t alignment, layer_file *file, texsim_error *error)
{
    if (!read_palette(&r, alignment, file, error))
        return false;
    do {
        if (!read_record(&r, file, error))
            return false;
    } while (reader_remaining(&r) > 0);
    return true;
}

bool layer_file_parse(byte_span bytes, layer_file *file, texsim_error *error)
{
    reader r = reader_over(bytes);
    *file = (layer_file){0};
    if (!read_header(&r, file, error))
        return false;
    if (file->kind == LAYER_NORMAL) {
        file->undecoded = reader_take(&r, reader_remaining(&r));
        return true;
    }

    /* Assumed: nothing pads the name or the colours. Four-byte alignment is the other reading. */
    layer_file aligned = *file;
    texsim_error unpadded_error, aligned_error;
    if (read_body(r, 1, file, &unpadded_error))
        return true;
    if (!read_body(r, 4, &aligned, &aligned_error)) {
        *error = unpadded_error;
        return false;
    }
    *file = aligned;
    return true;
}

/* Unlike BC1, a block has four colours whichever endpoint is larger. */
static rgba record_texel(const layer_file *file, const layer_record *record, uint32_t x, uint32_t y)
{
    static const uint32_t thirds_of_selector[4] = {0, 3, 1, 2};
    if (file->kind == LAYER_HEIGHT) {
        uint8_t height = record->heights.data[(size_t)y * record->width + x];
        return (rgba){height, height, height, 255};
    }
    size_t block = (size_t)(y / 4) * (record->width / 4) + x / 4;
    uint32_t t = thirds_of_selector[(record->selectors.data[block * 4 + y % 4] >> (x % 4 * 2)) & 3];
    uint32_t from = file->palette[record->indices.data[block * 2]];
    uint32_t to = file->palette[record->indices.data[block * 2 + 1]];
    uint8_t mixed[3];
    for (uint32_t c = 0; c < 3; c++)
        mixed[c] = (uint8_t)(((from >> 8 * c & 255) * (3 - t) + (to >> 8 * c & 255) * t + 1) / 3);
    return (rgba){mixed[0], mixed[1], mixed[2], 255};
}

bool layer_record_draw(const layer_file *file, const layer_record *record, image *picture,
                       texsim_error *error)
{
    if (!image_create(picture, record->width, record->width, error))
        return false;
    for (uint32_t y = 0; y < record->width; y++)
        for (uint32_t x = 0; x < record->width; x++)
            *image_at(picture, x, record->width - 1 - y) = record_texel(file, record, x, y);
    return true;
}
