/* Writing TPF packages: the header, the descriptors, the names, then the DDS files. */
#include "games/elden_ring/format/tpf_write.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "games/elden_ring/format/tpf.h"
#include "texture/dds.h"

#include <assert.h>
#include <stdlib.h>

enum { DATA_SIZE_AT = 0x4, HEADER_SIZE = 16, DESCRIPTOR_SIZE = 20 };
/* In a descriptor. */
enum { DDS_OFFSET_AT = 0x0, DDS_SIZE_AT = 0x4, MIP_COUNT_AT = 0xA, NAME_OFFSET_AT = 0xC };

static uint8_t format_code(pixel_format format)
{
    static const uint8_t codes[PIXEL_FORMAT_COUNT] = {
        [PIXEL_BC1] = 0,   [PIXEL_BC2] = 3,    [PIXEL_BC3] = 5,      [PIXEL_BC4] = 103,
        [PIXEL_BC5] = 104, [PIXEL_BC6H] = 100, [PIXEL_BC7] = 102,    [PIXEL_RGBA8] = 105,
        [PIXEL_BGRA8] = 9, [PIXEL_BGRX8] = 10, [PIXEL_B5G5R5A1] = 6, [PIXEL_RGBA16_FLOAT] = 22};
    return codes[format];
}

/* Its offsets and size are patched later. */
static void write_descriptor(const texture_info *texture, buffer *out)
{
    buffer_zeros(out, 2 * sizeof(uint32_t));
    buffer_u8(out, format_code(texture->format));
    buffer_u8(out, (uint8_t)texture->shape);
    buffer_u8(out, (uint8_t)texture->mips);
    buffer_u8(out, 0);
    buffer_zeros(out, 2 * sizeof(uint32_t));
}

static void write_name(const char *name, buffer *out)
{
    do
        buffer_u16(out, (uint8_t)*name);
    while (*name++);
}

bool tpf_write(const tpf_source *textures, size_t count, buffer *out, texsim_error *error)
{
    static const uint8_t pc_with_utf16_names[] = {0, 3, 1, 0};
    size_t start = out->size;
    buffer_append(out, "TPF\0", 4);
    buffer_u32(out, 0);
    buffer_u32(out, (uint32_t)count);
    buffer_append(out, pc_with_utf16_names, sizeof pc_with_utf16_names);
    for (size_t i = 0; i < count; i++)
        write_descriptor(&textures[i].texture, out);

    for (size_t i = 0; i < count; i++) {
        size_t descriptor = start + HEADER_SIZE + i * DESCRIPTOR_SIZE;
        buffer_patch_u32(out, descriptor + NAME_OFFSET_AT, (uint32_t)(out->size - start));
        write_name(textures[i].name, out);
    }

    size_t data_start = out->size;
    for (size_t i = 0; i < count; i++) {
        size_t descriptor = start + HEADER_SIZE + i * DESCRIPTOR_SIZE, dds_start = out->size;
        if (!dds_write(&textures[i].texture, out, error))
            return false;
        buffer_patch_u32(out, descriptor + DDS_OFFSET_AT, (uint32_t)(dds_start - start));
        buffer_patch_u32(out, descriptor + DDS_SIZE_AT, (uint32_t)(out->size - dds_start));
    }
    buffer_patch_u32(out, start + DATA_SIZE_AT, (uint32_t)(out->size - data_start));
    return buffer_check(out, error);
}

/* Cutting. The header and the descriptors are copied whole, so each keeps its place. */

typedef struct cut_entry {
    tpf_entry entry;
    size_t descriptor;
    uint32_t drop;
} cut_entry;

static bool can_drop(const texture_info *texture, uint32_t drop)
{
    return drop == 0 ||
           (texture->shape == TEXTURE_FLAT && texture->layers == 1 && drop < texture->mips);
}

static bool read_entries(tpf_package *package, tpf_cut cut, cut_entry *entries, texsim_error *error)
{
    size_t known = 0;
    uint64_t total = 0;
    bool matches = true;
    for (uint32_t i = 0; matches && i < package->count; i++) {
        cut_entry *e = &entries[i];
        e->descriptor = package->next.position;
        if (!tpf_next(package, &e->entry, error))
            return false;
        if (e->entry.texture.format != PIXEL_UNKNOWN && known++ < cut.count)
            e->drop = cut.drops[known - 1];
        matches = can_drop(&e->entry.texture, e->drop);
        total += e->entry.dds_size;
    }
    REQUIRE(matches && known == cut.count, error, 0,
            "the package is not what it was when it was measured; run the command again");
    /* Descriptors may share their bytes, and each gets a copy. */
    return total <= LIMIT_DECODED_BYTES ||
           FAIL(error, TEXSIM_ERROR_LIMIT, "the package's textures add up to more than 1 GiB");
}

static void write_cut_name(const tpf_entry *entry, bool is_twin, buffer *out)
{
    buffer_append(out, entry->name.data, entry->name.size);
    if (entry->utf16) {
        write_name(is_twin ? "_l" : "", out);
    } else {
        buffer_text(out, is_twin ? "_l" : "");
        buffer_u8(out, 0);
    }
}

static void write_cut_texture(const cut_entry *e, buffer *out)
{
    size_t start = out->size;
    if (e->drop == 0)
        buffer_append(out, e->entry.dds.data, e->entry.dds.size);
    else
        dds_write_without_mips(e->entry.dds, &e->entry.texture, e->drop, out);
    buffer_patch_u32(out, e->descriptor + DDS_OFFSET_AT, (uint32_t)start);
    buffer_patch_u32(out, e->descriptor + DDS_SIZE_AT, (uint32_t)(out->size - start));
    if (e->drop > 0 && !out->failed)
        out->data[e->descriptor + MIP_COUNT_AT] = (uint8_t)(e->entry.texture.mips - e->drop);
}

bool tpf_write_cut(byte_span file, tpf_cut cut, buffer *out, texsim_error *error)
{
    assert(out->size == 0);
    tpf_package package;
    if (!tpf_open(file, &package, error))
        return false;
    cut_entry *entries = array_new(package.count, sizeof *entries, error);
    bool ok = entries && read_entries(&package, cut, entries, error);
    if (ok) {
        buffer_append(out, file.data, package.next.position);
        for (uint32_t i = 0; i < package.count; i++) {
            buffer_patch_u32(out, entries[i].descriptor + NAME_OFFSET_AT, (uint32_t)out->size);
            write_cut_name(&entries[i].entry, cut.is_twin, out);
        }
        size_t data_start = out->size;
        for (uint32_t i = 0; i < package.count; i++)
            write_cut_texture(&entries[i], out);
        buffer_patch_u32(out, DATA_SIZE_AT, (uint32_t)(out->size - data_start));
    }
    free(entries);
    return ok && buffer_check(out, error);
}
