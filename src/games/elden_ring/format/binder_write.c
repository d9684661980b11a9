/* Writing BND4 binders and BHF4/BDF4 pairs. */
#include "games/elden_ring/format/binder.h"

#include "games/elden_ring/format/string_pool.h"

#include <assert.h>

enum {
    HEADER_SIZE = 0x40,
    DATA_HEADER_SIZE = 0x30,
    RECORD_SIZE = 36,
    RECORD_DATA_AT = 0x18,
    RECORD_NAME_AT = 0x20,
    STORED_FORMAT = 0x74,
    STORED_FLAGS = 0x40,
    MEMBER_ALIGNMENT = 16
};

/* The 32 bytes that the index and the data file both start with. */
static void write_start(buffer *out, const char *magic, size_t count, size_t header_size)
{
    assert(out->size == 0);
    static const uint8_t little_endian_and_mirrored[] = {0, 0, 0, 0, 0, 0, 1, 0};
    buffer_text(out, magic);
    buffer_append(out, little_endian_and_mirrored, sizeof little_endian_and_mirrored);
    buffer_u32(out, (uint32_t)count);
    buffer_u64(out, header_size);
    buffer_append(out, "07D7R6\0", 8);
}

static void patch_record(buffer *index, size_t record, size_t field, size_t value)
{
    buffer_patch_u32(index, HEADER_SIZE + record * RECORD_SIZE + field, (uint32_t)value);
}

static void write_index(const char *magic, const binder_entry *entries, size_t count, buffer *out)
{
    write_start(out, magic, count, HEADER_SIZE);
    buffer_u64(out, RECORD_SIZE);
    buffer_u64(out, 0);
    buffer_u8(out, 1); /* names are UTF-16 */
    buffer_u8(out, STORED_FORMAT);
    buffer_align(out, HEADER_SIZE);

    for (size_t i = 0; i < count; i++) {
        buffer_u32(out, STORED_FLAGS);
        buffer_u32(out, UINT32_MAX);
        buffer_u64(out, entries[i].content.size);
        buffer_u64(out, entries[i].content.size);
        buffer_u32(out, 0);
        buffer_u32(out, (uint32_t)entries[i].id);
        buffer_u32(out, 0);
    }
    for (size_t i = 0; i < count; i++) {
        patch_record(out, i, RECORD_NAME_AT, out->size);
        string_write_utf16(out, entries[i].name);
    }
}

static void write_members(const binder_entry *entries, size_t count, buffer *index, buffer *data)
{
    for (size_t i = 0; i < count; i++) {
        buffer_align(data, MEMBER_ALIGNMENT);
        patch_record(index, i, RECORD_DATA_AT, data->size);
        buffer_append(data, entries[i].content.data, entries[i].content.size);
    }
}

bool binder_write(const binder_entry *entries, size_t count, buffer *out, texsim_error *error)
{
    write_index("BND4", entries, count, out);
    buffer_patch_u64(out, 0x28, out->size);
    write_members(entries, count, out, out);
    return buffer_check(out, error);
}

bool binder_write_split(const binder_entry *entries, size_t count, buffer *index, buffer *data,
                        texsim_error *error)
{
    write_index("BHF4", entries, count, index);
    write_start(data, "BDF4", 0, DATA_HEADER_SIZE);
    buffer_align(data, DATA_HEADER_SIZE);
    write_members(entries, count, index, data);
    return buffer_check(index, error) && buffer_check(data, error);
}
