/* Reading and writing FMG: a header, ranges of ids, an offset for each id, and the strings. */
#include "games/elden_ring/format/fmg.h"

#include "base/error.h"
#include "games/elden_ring/format/string_pool.h"

enum { LENGTH_AT = 0x04, COUNTS_AT = 0x0C, OFFSETS_AT = 0x18, RANGES_AT = 0x28, RANGE_SIZE = 16 };

static const uint8_t little_endian_version_2[] = {0, 0, 2, 0};

typedef struct fmg_reader {
    reader offsets;
    uint32_t string_count;
    uint64_t id_count; /* in the ranges so far */
    string_pool strings;
} fmg_reader;

static bool read_range(fmg_reader *fmg, reader *r, fmg_entries *entries, texsim_error *error)
{
    size_t start = r->position;
    int64_t index = reader_i32(r), first = reader_i32(r), last = reader_i32(r);
    reader_skip(r, sizeof(uint32_t));
    REQUIRE(index >= 0 && first <= last && index + (last - first) < fmg->string_count, error, start,
            "a range of ids lies outside the table of strings");
    fmg->id_count += (uint64_t)(last - first + 1);
    REQUIRE(fmg->id_count <= fmg->string_count, error, start, "the ranges of ids overlap");

    reader offsets = fmg->offsets;
    reader_skip(&offsets, (uint64_t)index * sizeof(uint64_t));
    for (int64_t id = first; id <= last; id++) {
        uint64_t at = reader_u64(&offsets);
        fmg_entry entry = {(int32_t)id, ""};
        if ((at != 0 && !string_pool_read(&fmg->strings, 0, at, "a text", &entry.text, error)) ||
            (*entry.text && !ARRAY_PUSH(entries, entry, error)))
            return false;
    }
    return true;
}

bool fmg_parse(byte_span file, arena *memory, fmg_entries *entries, texsim_error *error)
{
    reader r = reader_over(file);
    REQUIRE(reader_match(&r, little_endian_version_2, sizeof little_endian_version_2), error, 0,
            "this is not a text table of Elden Ring's kind");
    reader_seek(&r, COUNTS_AT);
    uint32_t range_count = reader_u32(&r);
    fmg_reader fmg = {.string_count = reader_u32(&r)};
    reader_seek(&r, OFFSETS_AT);
    uint64_t offsets_at = reader_u64(&r);
    reader_seek(&r, RANGES_AT);
    if (!reader_check(&r, "the text table's header", error))
        return false;
    fmg.offsets = reader_at(&r, offsets_at);
    REQUIRE(reader_holds(&r, range_count, RANGE_SIZE) &&
                reader_holds(&fmg.offsets, fmg.string_count, sizeof(uint64_t)),
            error, COUNTS_AT, "the file is too short for the texts that it claims");

    fmg.strings = string_pool_over(&r, true, memory);
    bool ok = true;
    for (uint32_t i = 0; ok && i < range_count; i++)
        ok = read_range(&fmg, &r, entries, error);
    string_pool_free(&fmg.strings);
    return ok;
}

/* Each id is a range of its own. */
bool fmg_write(const fmg_entry *entries, size_t count, buffer *out, texsim_error *error)
{
    size_t offsets_at = RANGES_AT + count * RANGE_SIZE;
    buffer_append(out, little_endian_version_2, sizeof little_endian_version_2);
    buffer_zeros(out, COUNTS_AT - out->size);
    buffer_u32(out, (uint32_t)count);
    buffer_u32(out, (uint32_t)count);
    buffer_zeros(out, sizeof(uint32_t));
    buffer_u64(out, offsets_at);
    buffer_zeros(out, sizeof(uint64_t));
    for (size_t i = 0; i < count; i++) {
        buffer_u32(out, (uint32_t)i);
        buffer_u32(out, (uint32_t)entries[i].id);
        buffer_u32(out, (uint32_t)entries[i].id);
        buffer_u32(out, 0);
    }
    buffer_zeros(out, count * sizeof(uint64_t));
    for (size_t i = 0; i < count; i++) {
        buffer_patch_u64(out, offsets_at + i * sizeof(uint64_t), out->size);
        string_write_utf16(out, entries[i].text);
    }
    buffer_patch_u32(out, LENGTH_AT, (uint32_t)out->size);
    return buffer_check(out, error);
}
