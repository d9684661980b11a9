/* Reading DAT1 containers. */
#include "games/sunset_overdrive/format/dat1.h"

#include "base/array.h"
#include "base/error.h"
#include "base/reader.h"
#include "base/text.h"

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
