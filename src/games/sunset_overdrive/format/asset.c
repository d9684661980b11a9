/* Reads DAT1 containers and the asset wrapper, and turns paths into asset ids. */
#include "games/sunset_overdrive/format/asset.h"

#include "base/array.h"
#include "base/error.h"
#include "base/reader.h"
#include "base/text.h"
#include "codec/decompress.h"

enum { SIZE_AT = 8, EXTRA_RECORD_SIZE = 8 };

bool dat1_is(byte_span bytes)
{
    return span_starts_with(bytes, DAT1_MAGIC, 4);
}

/* Leaves in `*lowest` where the first section starts, which is where the strings end. */
static bool check_sections(reader *r, uint32_t count, size_t *lowest, texsim_error *error)
{
    *lowest = r->bytes.size;
    for (uint32_t i = 0; i < count && !r->failed; i++) {
        uint32_t tag = reader_u32(r);
        uint64_t offset = reader_u32(r);
        uint64_t size = reader_u32(r);
        REQUIRE(offset + size <= r->bytes.size, error, r->position - DAT1_SECTION_RECORD_SIZE,
                "section %08X lies outside its DAT1 of %zu bytes", tag, r->bytes.size);
        if (size > 0)
            *lowest = MIN(*lowest, (size_t)offset);
    }
    return true;
}

bool dat1_open(byte_span bytes, dat1 *container, texsim_error *error)
{
    REQUIRE(dat1_is(bytes), error, 0, "the asset holds no DAT1, which starts with \"1TAD\"");
    reader whole = reader_over(bytes), r = reader_at(&whole, SIZE_AT);
    container->bytes = reader_take(&whole, reader_u32(&r));
    if (!reader_check(&r, "the DAT1", error) || !reader_check(&whole, "the DAT1", error))
        return false;

    r = reader_over(container->bytes);
    reader_skip(&r, 4);
    container->type = reader_u32(&r);
    reader_skip(&r, 4);
    container->section_count = reader_u16(&r);
    uint32_t extra_count = reader_u16(&r);
    size_t strings_end;
    if (!check_sections(&r, container->section_count, &strings_end, error))
        return false;
    reader_skip(&r, extra_count * EXTRA_RECORD_SIZE);
    container->strings = reader_take(&r, strings_end - MIN(strings_end, r.position));
    return reader_check(&r, "the DAT1's table of sections", error);
}

byte_span dat1_section(const dat1 *container, uint32_t tag)
{
    reader r = reader_over(container->bytes);
    reader_skip(&r, DAT1_HEADER_SIZE);
    for (uint32_t i = 0; i < container->section_count; i++) {
        uint32_t found = reader_u32(&r);
        uint32_t offset = reader_u32(&r);
        uint32_t size = reader_u32(&r);
        reader section = reader_at(&r, offset);
        if (found == tag)
            return reader_take(&section, size);
    }
    return (byte_span){0};
}

bool dat1_open_table(const dat1 *container, uint32_t tag, const char *name, size_t record_size,
                     dat1_table *records, texsim_error *error)
{
    byte_span bytes = dat1_section(container, tag);
    if (bytes.size % record_size != 0)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "section %08X (%s) has %zu bytes, which are not whole records of %zu", tag,
                    name, bytes.size, record_size);
    *records = (dat1_table){bytes, record_size, (uint32_t)(bytes.size / record_size)};
    return true;
}

byte_span dat1_record(const dat1_table *records, uint64_t index)
{
    reader r = reader_over(records->bytes);
    reader_skip(&r, index * records->record_size);
    return reader_take(&r, records->record_size);
}

const char *dat1_copy_string(const dat1 *container, uint32_t offset, arena *memory,
                             texsim_error *error)
{
    reader r = reader_over(container->bytes);
    reader_seek(&r, offset);
    reader string =
        reader_over(reader_take(&r, MIN(reader_remaining(&r), LIMIT_DAT1_STRING_BYTES)));
    byte_span text = reader_string(&string, 1);
    if (!string.failed)
        return arena_text_sized(memory, (const char *)text.data, text.size, error);
    error_set_at(error, TEXSIM_ERROR_INPUT, offset,
                 "a string does not end within its DAT1, or within %d bytes",
                 LIMIT_DAT1_STRING_BYTES);
    return NULL;
}

const char *dat1_find_string(const dat1 *container, const char *suffix)
{
    reader r = reader_over(container->strings);
    while (reader_remaining(&r) > 0) {
        const char *text = (const char *)reader_string(&r, 1).data;
        if (text && text_ends_with_folded(text, suffix))
            return text;
    }
    return NULL;
}

#define CRC_POLYNOMIAL UINT32_C(0xEDB88320)

bool sunset_read_wrapper(byte_span start, sunset_wrapper *wrapper, texsim_error *error)
{
    reader r = reader_over(start);
    wrapper->type = reader_u32(&r);
    wrapper->dat1_size = reader_u32(&r);
    wrapper->tail_size = reader_u32(&r);
    reader_seek(&r, SUNSET_WRAPPER_SIZE);
    wrapper->body = reader_take(&r, reader_remaining(&r));
    wrapper->compressed = !dat1_is(wrapper->body);
    return reader_check(&r, "the asset's wrapper", error);
}

bool sunset_unwrap(const sunset_wrapper *wrapper, buffer *scratch, byte_span *body,
                   texsim_error *error)
{
    *body = wrapper->body;
    if (!wrapper->compressed)
        return true;
    uint64_t size = (uint64_t)wrapper->dat1_size + wrapper->tail_size;
    packed_stream stream = {COMPRESSION_LZ4, wrapper->body, size, SUNSET_WRAPPER_SIZE};
    if (!decompress_to_buffer(&(decompressor){0}, &stream, scratch, error))
        return false;
    *body = buffer_span(scratch);
    return true;
}

bool sunset_unwrap_start(const sunset_wrapper *wrapper, uint8_t *room, size_t room_size,
                         byte_span *body, texsim_error *error)
{
    *body = wrapper->body;
    if (!wrapper->compressed)
        return true;
    size_t got = decompress_lz4_start(wrapper->body, room, MIN(wrapper->dat1_size, room_size));
    REQUIRE(got > 0, error, SUNSET_WRAPPER_SIZE,
            "the asset's body is neither a DAT1 nor an LZ4 block; it is cut short or damaged");
    *body = (byte_span){room, got};
    return true;
}

bool sunset_open_asset(byte_span file, uint32_t type, buffer *scratch, dat1 *container,
                       texsim_error *error)
{
    sunset_wrapper wrapper;
    if (!sunset_read_wrapper(file, &wrapper, error))
        return false;
    REQUIRE(wrapper.type == type, error, 0, "the asset's type is %08X where %08X was expected",
            wrapper.type, type);
    byte_span body;
    return sunset_unwrap(&wrapper, scratch, &body, error) && dat1_open(body, container, error);
}

/* CRC-32, but the register starts at the polynomial and the result is not inverted. */
uint32_t sunset_asset_id(const char *path)
{
    uint32_t crc = CRC_POLYNOMIAL;
    for (char before = 0; *path; path++) {
        char c = (char)(*path == '\\' ? '/' : text_fold(*path));
        if (c == '/' && before == '/')
            continue;
        before = c;
        crc ^= (uint8_t)c;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1) * CRC_POLYNOMIAL;
    }
    return crc;
}
