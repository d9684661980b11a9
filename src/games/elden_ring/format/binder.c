/* Reading a binder's index and opening its members. */
#include "games/elden_ring/format/binder.h"

#include "base/error.h"
#include "base/limits.h"
#include "games/elden_ring/format/dcx.h"
#include "games/elden_ring/format/string_pool.h"

#include <inttypes.h>
#include <string.h>

enum { MAGIC_SIZE = 4, HEADER_SIZE = 0x40, RECORD_START_SIZE = 16, SAVE_FILE_TAIL_SIZE = 8 };

/* The bits of the header's format byte, in the order that tools name them. */
enum {
    FORMAT_BIG_ENDIAN = 0x01,
    FORMAT_IDS = 0x02,
    FORMAT_NAMES = 0x04 | 0x08,
    FORMAT_LONG_OFFSETS = 0x10,
    FORMAT_RAW_SIZES = 0x20,
    FORMAT_OF_SAVE_FILES = 0x04
};

enum { MEMBER_COMPRESSED = 0x01 };

typedef struct record_layout {
    uint8_t format;
    bool mirrored; /* flag bytes are stored with their bits reversed */
    bool utf16;
} record_layout;

static bool has_magic(byte_span bytes, const char *magic)
{
    return span_starts_with(bytes, magic, MAGIC_SIZE);
}

static bool is_older_binder(byte_span bytes)
{
    return has_magic(bytes, "BND3") || has_magic(bytes, "BHF3");
}

bool binder_recognise(byte_span bytes)
{
    return has_magic(bytes, "BND4") || has_magic(bytes, "BHF4") || is_older_binder(bytes);
}

static uint8_t reverse_bits(uint8_t bits)
{
    unsigned reversed = 0;
    for (unsigned i = 0; i < 8; i++)
        reversed = reversed << 1 | ((unsigned)bits >> i & 1);
    return (uint8_t)reversed;
}

static uint8_t read_format(reader *r, bool mirrored)
{
    uint8_t stored = reader_u8(r);
    bool already_in_order = (stored & 0x81) == 0x01;
    return mirrored && !already_in_order ? reverse_bits(stored) : stored;
}

static size_t record_size(uint8_t format)
{
    size_t size = RECORD_START_SIZE;
    size += format & FORMAT_RAW_SIZES ? 8 : 0;
    size += format & FORMAT_LONG_OFFSETS ? 8 : 4;
    size += format & FORMAT_IDS ? 4 : 0;
    size += format & FORMAT_NAMES ? 4 : 0;
    return size + (format == FORMAT_OF_SAVE_FILES ? SAVE_FILE_TAIL_SIZE : 0);
}

/* Leaves the reader at the first record, in the file's byte order. */
static bool read_header(reader *r, binder *archive, record_layout *layout, uint32_t *count,
                        texsim_error *error)
{
    reader_seek(r, 0x09);
    bool big_endian = reader_u8(r) != 0;
    layout->mirrored = reader_u8(r) != 0;
    reader_seek(r, 0x30);
    layout->utf16 = reader_u8(r) != 0;
    layout->format = read_format(r, layout->mirrored);
    r->big_endian = big_endian || layout->format & FORMAT_BIG_ENDIAN;

    reader_seek(r, 0x0C);
    *count = reader_u32(r);
    reader_seek(r, 0x18);
    byte_span label = reader_take(r, sizeof archive->label - 1);
    uint64_t stated_size = reader_u64(r);
    reader_seek(r, HEADER_SIZE);
    if (!reader_check(r, "the binder's header", error))
        return false;
    memcpy(archive->label, label.data, label.size);

    size_t size = record_size(layout->format);
    REQUIRE(stated_size == size, error, 0x20,
            "the binder's records are %" PRIu64 " bytes long, but its format calls for %zu",
            stated_size, size);
    if (*count > LIMIT_ENTRIES)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, 0x0C,
                       "the binder claims %" PRIu32 " members, and the limit is %d", *count,
                       LIMIT_ENTRIES);
    REQUIRE(reader_holds(r, *count, size), error, 0x0C,
            "the file is too short for the %" PRIu32 " members that it claims", *count);
    return true;
}

static bool read_member(reader *r, record_layout layout, string_pool *names, binder_member *member,
                        texsim_error *error)
{
    uint8_t flags = reader_u8(r);
    member->compressed = (layout.mirrored ? reverse_bits(flags) : flags) & MEMBER_COMPRESSED;
    reader_skip(r, 7);
    member->stored_size = reader_u64(r);
    member->raw_size = layout.format & FORMAT_RAW_SIZES ? reader_u64(r) : member->stored_size;
    member->offset = layout.format & FORMAT_LONG_OFFSETS ? reader_u64(r) : reader_u32(r);
    member->id = layout.format & FORMAT_IDS ? reader_i32(r) : -1;
    member->name = "";
    if (!(layout.format & FORMAT_NAMES))
        return true;
    uint32_t name_at = reader_u32(r);
    if (layout.format == FORMAT_OF_SAVE_FILES)
        reader_skip(r, SAVE_FILE_TAIL_SIZE);
    return string_pool_read(names, 0, name_at, "a member's name", &member->name, error);
}

bool binder_parse(byte_span index, binder *archive, texsim_error *error)
{
    if (is_older_binder(index))
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, 0,
                       "this is a %.4s binder, from an older game; only BND4 and BHF4 are read",
                       (const char *)index.data);
    REQUIRE(binder_recognise(index), error, 0, "not a binder: it does not start with BND4 or BHF4");
    archive->split = has_magic(index, "BHF4");

    reader r = reader_over(index);
    record_layout layout;
    uint32_t count;
    if (!read_header(&r, archive, &layout, &count, error))
        return false;
    binder_member *members = arena_new(&archive->memory, count, sizeof *members, error);
    if (!members)
        return false;

    string_pool names = string_pool_over(&r, layout.utf16, &archive->memory);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = read_member(&r, layout, &names, &members[i], error);
    string_pool_free(&names);
    archive->members = members;
    archive->member_count = ok ? count : 0;
    return ok;
}

void binder_free(binder *archive)
{
    arena_free(&archive->memory);
    *archive = (binder){0};
}

static bool find_stored(const binder_member *member, byte_span data, byte_span *stored,
                        texsim_error *error)
{
    reader r = reader_over(data);
    reader_seek(&r, member->offset);
    *stored = reader_take(&r, member->stored_size);
    REQUIRE(!r.failed, error, data.size, "the file ends inside the member %s", member->name);
    return true;
}

bool binder_check_data(const binder *archive, byte_span data, texsim_error *error)
{
    REQUIRE(!archive->split || has_magic(data, "BDF4"), error, 0,
            "not the data half of a split binder: it does not start with BDF4");
    byte_span stored;
    for (uint32_t i = 0; i < archive->member_count; i++)
        if (!find_stored(&archive->members[i], data, &stored, error))
            return false;
    return true;
}

bool binder_open_member(const binder_member *member, byte_span data, buffer *scratch,
                        byte_span *content, texsim_error *error)
{
    byte_span stored;
    if (!find_stored(member, data, &stored, error))
        return false;

    decompressor d = {0};
    bool ok;
    if (member->compressed && !dcx_recognise(stored)) {
        packed_stream stream = {COMPRESSION_ZLIB, stored, member->raw_size, member->offset};
        ok = decompress_to_buffer(&d, &stream, scratch, error);
        *content = buffer_span(scratch);
    } else {
        ok = dcx_decode(&d, stored, scratch, content, error);
    }
    decompressor_free(&d);
    if (!ok)
        error_add_context(error, "member %s", member->name);
    return ok;
}
