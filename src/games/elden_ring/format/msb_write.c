/* Writing an MSB that has models and parts, and nothing else. */
#include "games/elden_ring/format/msb.h"

#include "games/elden_ring/format/msb_layout.h"
#include "games/elden_ring/format/string_pool.h"

enum { SECTION_REVISION = 73, RECORD_ALIGNMENT = 8 };

typedef void record_writer(const msb *layout, uint32_t index, buffer *out);

static void write_model(const msb *layout, uint32_t index, buffer *out)
{
    static const uint32_t stored_kinds[] = {[MSB_OTHER] = MSB_MODEL_ENEMY,
                                            [MSB_MAP_PIECE] = MSB_MODEL_MAP_PIECE,
                                            [MSB_ASSET] = MSB_MODEL_ASSET};
    buffer_u64(out, MSB_MODEL_SIZE);
    buffer_u32(out, stored_kinds[layout->models[index].kind]);
    buffer_zeros(out, MSB_MODEL_SIZE - 12);
    string_write_utf16(out, layout->models[index].name);
}

static void write_triple(const float values[3], buffer *out)
{
    for (size_t axis = 0; axis < 3; axis++)
        buffer_f32(out, values[axis]);
}

static void write_part(const msb *layout, uint32_t index, buffer *out)
{
    static const uint32_t stored_kinds[] = {[MSB_OTHER] = MSB_PART_ENEMY,
                                            [MSB_MAP_PIECE] = MSB_PART_MAP_PIECE,
                                            [MSB_ASSET] = MSB_PART_ASSET};
    const msb_part *part = &layout->parts[index];
    buffer_u64(out, MSB_PART_SIZE + MSB_ENTITY_SIZE);
    buffer_u32(out, 0);
    buffer_u32(out, stored_kinds[layout->models[part->model].kind]);
    buffer_u32(out, 0);
    buffer_u32(out, part->model);
    buffer_u64(out, 0);
    write_triple(part->position, out);
    write_triple(part->rotation, out);
    write_triple(part->scale, out);
    buffer_zeros(out, MSB_PART_ENTITY_AT - MSB_PART_POSITION - 9 * sizeof(float));
    buffer_u64(out, MSB_PART_SIZE);
    buffer_zeros(out, MSB_PART_SIZE - MSB_PART_ENTITY_AT - 8);

    buffer_u32(out, 0);
    buffer_u32(out, part->has_draw_param);
    buffer_u16(out, part->draw_param);
    buffer_zeros(out, MSB_ENTITY_SIZE - 10);
    string_write_utf16(out, part->name);
}

/* Returns where the offset of the next section goes. */
static size_t write_section(const char *name, const msb *layout, uint32_t count,
                            record_writer *write_record, buffer *out)
{
    size_t offsets_at = out->size + MSB_SECTION_HEADER_SIZE;
    size_t offsets_size = ((size_t)count + 1) * sizeof(uint64_t);
    buffer_u32(out, SECTION_REVISION);
    buffer_u32(out, count + 1);
    buffer_u64(out, offsets_at + offsets_size);
    buffer_zeros(out, offsets_size);
    string_write_utf16(out, name);
    for (uint32_t i = 0; i < count; i++) {
        buffer_align(out, RECORD_ALIGNMENT);
        buffer_patch_u64(out, offsets_at + i * sizeof(uint64_t), out->size);
        write_record(layout, i, out);
    }
    return offsets_at + count * sizeof(uint64_t);
}

bool msb_write(const msb *layout, buffer *out, texsim_error *error)
{
    static const char *const names[MSB_SECTION_COUNT] = {MSB_SECTION_NAMES};
    buffer_append(out, MSB_HEADER, MSB_HEADER_SIZE);
    size_t link = write_section(names[0], layout, layout->model_count, write_model, out);
    for (size_t i = 1; i < MSB_SECTION_COUNT; i++) {
        buffer_align(out, RECORD_ALIGNMENT);
        buffer_patch_u64(out, link, out->size);
        uint32_t count = i == MSB_SECTION_COUNT - 1 ? layout->part_count : 0;
        link = write_section(names[i], layout, count, write_part, out);
    }
    return buffer_check(out, error);
}
