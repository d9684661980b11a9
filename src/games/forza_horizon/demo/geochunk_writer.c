/* Writes GeoChunk archives of under 4 GiB, with every entry in one folder. */
#include "games/forza_horizon/format/geochunk.h"

enum { GROUP_SIZE = 512, DATA_ALIGNMENT = 4, PADDING_SHIFT = 12 };

static uint32_t padding_of(const geochunk_member *member)
{
    return (uint32_t)(-member->stored.size % DATA_ALIGNMENT);
}

static void write_header(uint32_t count, uint32_t group_count, buffer *out)
{
    const uint32_t fields[] = {GEOCHUNK_VERSION, GEOCHUNK_HEADER_BYTES, count, 1,
                               GROUP_SIZE,       group_count,           0};
    buffer_text(out, GEOCHUNK_MAGIC);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        buffer_u32(out, fields[i]);
    buffer_u32(out, 0); /* the folder's first entry, and its end */
    buffer_u32(out, count);
}

static void write_entry(uint64_t offset, const geochunk_member *member, buffer *out)
{
    buffer_u32(out, (uint32_t)offset);
    buffer_u32(out, member->size);
    buffer_u16(out, (uint16_t)(member->method | padding_of(member) << PADDING_SHIFT));
    buffer_u16(out, 0);
}

void geochunk_write(const geochunk_member *members, uint32_t count, buffer *archive, buffer *names)
{
    uint32_t group_count = (count + GROUP_SIZE - 1) / GROUP_SIZE;
    write_header(count, group_count, archive);
    uint64_t offset = archive->size + (uint64_t)group_count * 8 + ((uint64_t)count + 1) * 12;
    uint64_t base = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i % GROUP_SIZE == 0) {
            base = offset;
            buffer_u64(archive, base);
        }
        write_entry(offset - base, &members[i], archive);
        offset += members[i].stored.size + padding_of(&members[i]);
    }
    write_entry(offset - base, &(geochunk_member){0}, archive);

    for (uint32_t i = 0; i < count; i++) {
        buffer_append(archive, members[i].stored.data, members[i].stored.size);
        buffer_zeros(archive, padding_of(&members[i]));
        buffer_printf(names, "<PREZIPPED>d:\\zipcache\\pc\\%s|0\r\n", members[i].name);
    }
}
