/* Reads the table of a GeoChunk archive, and the names of its entries. */
#include "games/forza_horizon/format/geochunk.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/reader.h"

#include <inttypes.h>
#include <string.h>

enum { ENTRY_BYTES = 12, BASE_BYTES = 8 };

/* No table within the limit on entries comes near this, even with a folder for each. */
#define LIMIT_TABLE_BYTES (128 * MIB)

typedef struct header {
    uint32_t version, entry_count, group_size;
    uint64_t groups_offset, table_size;
} header;

bool geochunk_recognise(byte_span head)
{
    return span_starts_with(head, GEOCHUNK_MAGIC, 4);
}

static bool read_header(reader *r, uint64_t file_size, header *h, texsim_error *error)
{
    bool has_magic = reader_match(r, GEOCHUNK_MAGIC, 4);
    h->version = reader_u32(r);
    uint64_t folders_offset = reader_u32(r);
    h->entry_count = reader_u32(r);
    uint64_t folder_count = reader_u32(r);
    h->group_size = reader_u32(r);
    uint64_t group_count = reader_u32(r);
    reader_skip(r, 4);
    if (!reader_check(r, "the archive's header", error))
        return false;
    REQUIRE(has_magic, error, 0, "this is not a GeoChunk archive, which starts with PGZP");
    if (h->version != GEOCHUNK_VERSION && h->version != GEOCHUNK_OLD_VERSION)
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, 4,
                       "the archive has version %u; only %d and %d are read", h->version,
                       GEOCHUNK_OLD_VERSION, GEOCHUNK_VERSION);
    REQUIRE(folders_offset >= GEOCHUNK_HEADER_BYTES, error, 8,
            "the folder table starts inside the header; the archive is damaged");
    REQUIRE(h->group_size > 0 &&
                group_count == ((uint64_t)h->entry_count + h->group_size - 1) / h->group_size,
            error, 20, "%u entries do not make %" PRIu64 " groups of %u; the archive is damaged",
            h->entry_count, group_count, h->group_size);

    h->groups_offset = folders_offset + (4 * (folder_count + 1) + 7) / 8 * 8;
    h->table_size =
        h->groups_offset + group_count * BASE_BYTES + ((uint64_t)h->entry_count + 1) * ENTRY_BYTES;
    if (h->entry_count > LIMIT_ENTRIES || h->table_size > LIMIT_TABLE_BYTES)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, 12,
                       "the archive claims %u entries in a table of %" PRIu64
                       " bytes, past the limit of %d entries or 128 MiB",
                       h->entry_count, h->table_size, LIMIT_ENTRIES);
    REQUIRE(h->table_size <= file_size, error, file_size,
            "the file ends inside its table of %u entries; it was cut short", h->entry_count);
    return true;
}

bool geochunk_table_size(byte_span head, uint64_t file_size, uint64_t *size, texsim_error *error)
{
    reader r = reader_over(head);
    header h;
    if (!read_header(&r, file_size, &h, error))
        return false;
    *size = h.table_size;
    return true;
}

/* An entry's stored size is known only from where the next one starts, so a closing entry follows
 * the last. */
static bool read_entries(reader *r, const header *h, uint64_t file_size, geochunk_entry *entries,
                         texsim_error *error)
{
    uint32_t method_bits = h->version == GEOCHUNK_OLD_VERSION ? 14 : 12;
    uint64_t base = 0, earliest = h->table_size;
    for (uint32_t i = 0; i <= h->entry_count; i++) {
        if (i % h->group_size == 0 && i < h->entry_count)
            base = reader_u64(r);
        size_t place = r->position;
        uint64_t offset = base + reader_u32(r);
        REQUIRE(base <= file_size && offset <= file_size, error, place,
                "entry %u of the table points past the end of the file; it was cut short", i);
        REQUIRE(offset >= earliest || h->entry_count == 0, error, place,
                "entry %u overlaps what comes before it; the archive is damaged", i);
        if (i > 0)
            entries[i - 1].stored = offset - earliest;
        if (i == h->entry_count)
            break;
        entries[i].offset = offset;
        entries[i].size = reader_u32(r);
        uint32_t flags = reader_u16(r);
        reader_skip(r, 2); /* the folder */
        entries[i].method = flags & ((1U << method_bits) - 1);
        earliest = offset + (flags >> method_bits);
    }
    return true;
}

bool geochunk_parse(byte_span table, uint64_t file_size, geochunk *archive, texsim_error *error)
{
    reader r = reader_over(table);
    header h;
    if (!read_header(&r, file_size, &h, error))
        return false;
    reader end = reader_at(&r, h.table_size);
    if (!reader_check(&end, "the archive's table", error))
        return false;
    archive->entries = arena_new(&archive->memory, h.entry_count, sizeof *archive->entries, error);
    reader_seek(&r, h.groups_offset);
    if (!archive->entries || !read_entries(&r, &h, file_size, archive->entries, error))
        return false;
    archive->version = h.version;
    archive->entry_count = h.entry_count;
    return true;
}

/* A line is "<PREZIPPED>", a path on the build machine, "|" and a folder's number. */
static const char *name_in_line(char *line)
{
    static const char tag[] = "<PREZIPPED>", cache[] = "zipcache\\pc\\";
    line[strcspn(line, "|\r")] = '\0';
    const char *useful = strstr(line, cache);
    if (useful)
        return useful + strlen(cache);
    const char *path = strstr(line, tag);
    return path ? path + strlen(tag) : line;
}

bool geochunk_parse_names(byte_span text, geochunk *archive, texsim_error *error)
{
    while (text.size > 0 && strchr("\r\n", text.data[text.size - 1]))
        text.size--;
    char *line = arena_text_sized(&archive->memory, (const char *)text.data, text.size, error);
    if (!line)
        return false;
    size_t count = 0;
    for (; *line; count++) {
        char *end = line + strcspn(line, "\n");
        char *next = *end ? end + 1 : end;
        *end = '\0';
        if (count < archive->entry_count)
            archive->entries[count].name = name_in_line(line);
        line = next;
    }
    if (count != archive->entry_count)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "the list has %zu names and its archive has %u entries; take both from the "
                    "same install",
                    count, archive->entry_count);
    return true;
}

void geochunk_free(geochunk *archive)
{
    arena_free(&archive->memory);
    *archive = (geochunk){0};
}

bool geochunk_compression(const geochunk_entry *entry, compression *method, texsim_error *error)
{
    switch (entry->method) {
    case GEOCHUNK_STORED:
        *method = COMPRESSION_NONE;
        return true;
    case GEOCHUNK_DEFLATE:
        *method = COMPRESSION_DEFLATE;
        return true;
    case GEOCHUNK_LZ4:
        *method = COMPRESSION_LZ4;
        return true;
    default:
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, entry->offset,
                       "the entry has method %u; only stored, deflate and LZ4 are read",
                       entry->method);
    }
}
