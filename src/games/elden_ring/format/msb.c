/* Reading and writing the models and parts of an MSB, and placing a part's box. */
#include "games/elden_ring/format/msb.h"

#include "base/error.h"
#include "base/limits.h"
#include "games/elden_ring/format/string_pool.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

/* The magic, 1, the header's size, and: little-endian, UTF-16, 64-bit offsets. */
#define MSB_HEADER "MSB \1\0\0\0\x10\0\0\0\0\0\1\xFF"

enum { MSB_HEADER_SIZE = 16, MSB_SECTION_COUNT = 6, MSB_SECTION_HEADER_SIZE = 16 };
enum { MSB_MODEL_SIZE = 40, MSB_PART_SIZE = 192, MSB_ENTITY_SIZE = 64 };
enum { MSB_MODEL_SOURCE_AT = 0x10, MSB_PART_POSITION = 0x20, MSB_PART_ENTITY_AT = 0x60 };

enum { MSB_MODEL_MAP_PIECE = 0, MSB_MODEL_ENEMY = 2, MSB_MODEL_ASSET = 10 };
enum { MSB_PART_MAP_PIECE = 0, MSB_PART_ENEMY = 2, MSB_PART_ASSET = 13 };
enum { MSB_EDITION_UNRELEASED = 1 };
enum { MSB_ELDEN_RING_REVISION = 73, MSB_NIGHTREIGN_REVISION = 78 };

static const char *const section_names[MSB_SECTION_COUNT] = {"MODEL_PARAM_ST", "EVENT_PARAM_ST",
                                                             "POINT_PARAM_ST", "ROUTE_PARAM_ST",
                                                             "LAYER_PARAM_ST", "PARTS_PARAM_ST"};

typedef struct section {
    reader offsets; /* of its records */
    uint32_t count, revision;
} section;

static bool read_section(string_pool *file, uint64_t *at, const char *expected, section *found,
                         texsim_error *error)
{
    reader r = reader_at(&file->file, *at);
    uint32_t revision = reader_u32(&r);
    uint32_t slots = reader_u32(&r);
    uint64_t name_at = reader_u64(&r);
    const char *name;
    if (!reader_check(&r, "a section's header", error) ||
        !string_pool_read(file, 0, name_at, "a section's name", &name, error))
        return false;
    if (strcmp(name, expected) != 0)
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, *at,
                       "found the section %s where Elden Ring has %s; is this another game's map?",
                       name, expected);
    REQUIRE(slots > 0 && reader_holds(&r, slots, sizeof(uint64_t)), error, *at + 4,
            "the file does not hold the %" PRIu32 " offsets that %s claims", slots, name);
    if (slots - 1 > LIMIT_ENTRIES)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, *at + 4,
                       "%s has more records than the limit of %d", name, LIMIT_ENTRIES);

    *found = (section){r, slots - 1, revision};
    reader_skip(&r, found->count * sizeof(uint64_t));
    *at = reader_u64(&r);
    return true;
}

static bool find_sections(string_pool *file, section *models, section *parts, texsim_error *error)
{
    uint64_t at = MSB_HEADER_SIZE;
    for (size_t i = 0; i < MSB_SECTION_COUNT; i++) {
        uint64_t start = at;
        if (!read_section(file, &at, section_names[i], i == 0 ? models : parts, error))
            return false;
        REQUIRE(at > start || i == MSB_SECTION_COUNT - 1, error, start, "no section follows %s",
                section_names[i]);
    }
    if (at != 0)
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, at,
                       "more sections follow the parts; is this another game's map?");
    return true;
}

/* Allocates a section's records, after checking that the file is large enough to hold them. */
static void *reserve_records(string_pool *file, const section *records, size_t stored_size,
                             size_t size, texsim_error *error)
{
    if (records->count > file->file.bytes.size / stored_size) {
        error_set_at(error, TEXSIM_ERROR_INPUT, records->offsets.position,
                     "the file is too short for the %" PRIu32 " records that it claims",
                     records->count);
        return NULL;
    }
    return arena_new(file->memory, records->count, size, error);
}

static msb_kind kind_from(uint32_t stored, uint32_t map_piece, uint32_t asset)
{
    if (stored == map_piece)
        return MSB_MAP_PIECE;
    return stored == asset ? MSB_ASSET : MSB_OTHER;
}

/* Nightreign's records are the same as Elden Ring's, but were made in another folder. */
static bool was_made_for_nightreign(const reader *file, uint64_t model_at)
{
    static const char folder[] = "W\0:\0\\\0C\0L\0\\"; /* in UTF-16, with the literal's own NUL */
    reader r = reader_at(file, model_at + MSB_MODEL_SOURCE_AT);
    uint64_t source_at = reader_u64(&r);
    reader_seek(&r, model_at);
    reader_skip(&r, source_at);
    return reader_match(&r, folder, sizeof folder);
}

static bool read_models(string_pool *file, section records, msb *layout, texsim_error *error)
{
    msb_model *models = reserve_records(file, &records, MSB_MODEL_SIZE, sizeof *models, error);
    if (!models)
        return false;
    for (uint32_t i = 0; i < records.count; i++) {
        uint64_t at = reader_u64(&records.offsets);
        reader r = reader_at(&file->file, at);
        uint64_t name_at = reader_u64(&r);
        models[i].kind = kind_from(reader_u32(&r), MSB_MODEL_MAP_PIECE, MSB_MODEL_ASSET);
        if (!reader_check(&r, "a model's record", error) ||
            !string_pool_read(file, at, name_at, "a model's name", &models[i].name, error))
            return false;
        layout->is_nightreign |= was_made_for_nightreign(&file->file, at);
    }
    layout->is_nightreign |= records.revision >= MSB_NIGHTREIGN_REVISION;
    layout->models = models;
    layout->model_count = records.count;
    return true;
}

void game_read_triple(reader *r, float values[3])
{
    for (size_t axis = 0; axis < 3; axis++)
        values[axis] = reader_f32(r);
}

static bool read_entity(const reader *file, uint64_t part_at, msb_part *part, texsim_error *error)
{
    reader r = reader_at(file, part_at + MSB_PART_ENTITY_AT);
    uint64_t entity_at = reader_u64(&r);
    reader_seek(&r, part_at);
    reader_skip(&r, entity_at);
    reader_skip(&r, 4);
    part->has_draw_param = reader_u8(&r) != 0;
    reader_skip(&r, 3);
    part->draw_param = reader_u16(&r);
    if (!reader_check(&r, "a part's entity block", error))
        return false;
    REQUIRE(entity_at != 0, error, part_at, "the part %s has no entity block", part->name);
    return true;
}

/* Leaves the name NULL for a part that the released game does not draw as scenery. */
static bool read_part(string_pool *file, uint64_t at, const msb *layout, msb_part *part,
                      texsim_error *error)
{
    reader r = reader_at(&file->file, at);
    uint64_t name_at = reader_u64(&r);
    reader_skip(&r, 4);
    msb_kind kind = kind_from(reader_u32(&r), MSB_PART_MAP_PIECE, MSB_PART_ASSET);
    reader_skip(&r, 4);
    *part = (msb_part){.model = reader_u32(&r)};
    reader_skip(&r, 8);
    game_read_triple(&r, part->position);
    game_read_triple(&r, part->rotation);
    game_read_triple(&r, part->scale);
    uint32_t edition = reader_u32(&r);
    if (!reader_check(&r, "a part's record", error))
        return false;
    if (kind == MSB_OTHER || edition == MSB_EDITION_UNRELEASED || part->model == TEXSIM_NONE)
        return true;

    if (!string_pool_read(file, at, name_at, "a part's name", &part->name, error))
        return false;
    REQUIRE(part->model < layout->model_count, error, at,
            "the part %s names model %" PRIu32 ", and the map has %" PRIu32, part->name,
            part->model, layout->model_count);
    REQUIRE(layout->models[part->model].kind == kind, error, at,
            "the part %s has a model of another kind; is this another game's map?", part->name);
    return read_entity(&file->file, at, part, error);
}

static bool read_parts(string_pool *file, section records, msb *layout, texsim_error *error)
{
    msb_part *parts = reserve_records(file, &records, MSB_PART_SIZE, sizeof *parts, error);
    if (!parts)
        return false;
    layout->parts = parts;
    for (uint32_t i = 0; i < records.count; i++) {
        msb_part *part = &parts[layout->part_count];
        if (!read_part(file, reader_u64(&records.offsets), layout, part, error))
            return false;
        layout->part_count += part->name != NULL;
    }
    return true;
}

bool msb_parse(byte_span bytes, msb *layout, texsim_error *error)
{
    REQUIRE(span_starts_with(bytes, MSB_HEADER, MSB_HEADER_SIZE), error, 0,
            "not a map layout: it does not start with the MSB header of a PC game");
    reader r = reader_over(bytes);
    string_pool file = string_pool_over(&r, true, &layout->memory);
    section models, parts;
    bool ok = find_sections(&file, &models, &parts, error) &&
              read_models(&file, models, layout, error) && read_parts(&file, parts, layout, error);
    string_pool_free(&file);
    return ok;
}

void msb_free(msb *layout)
{
    arena_free(&layout->memory);
    *layout = (msb){0};
}

/* Writing: models and parts, and nothing else. */

enum { RECORD_ALIGNMENT = 8 };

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
    buffer_u32(out, layout->is_nightreign ? MSB_NIGHTREIGN_REVISION : MSB_ELDEN_RING_REVISION);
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
    assert(out->size == 0);
    buffer_append(out, MSB_HEADER, MSB_HEADER_SIZE);
    size_t link = write_section(section_names[0], layout, layout->model_count, write_model, out);
    for (size_t i = 1; i < MSB_SECTION_COUNT; i++) {
        buffer_align(out, RECORD_ALIGNMENT);
        buffer_patch_u64(out, link, out->size);
        uint32_t count = i == MSB_SECTION_COUNT - 1 ? layout->part_count : 0;
        link = write_section(section_names[i], layout, count, write_part, out);
    }
    return buffer_check(out, error);
}

/* Placing. */

#define STEPS_PER_METRE 1e4

affine_map game_transform(const float position[3], const float rotation[3], double radians_per_unit,
                          const float scale[3])
{
    double x = rotation[0] * radians_per_unit, sx = sin(x), cx = cos(x);
    double y = rotation[1] * radians_per_unit, sy = sin(y), cy = cos(y);
    double z = rotation[2] * radians_per_unit, sz = sin(z), cz = cos(z);
    affine_map map = {{{cy * cz, sy * sx - cy * sz * cx, cy * sz * sx + sy * cx},
                       {sz, cz * cx, -cz * sx},
                       {-sy * cz, sy * sz * cx + cy * sx, cy * cx - sy * sz * sx}},
                      {position[0], position[1], position[2]}};
    for (size_t i = 0; i < 3; i++)
        for (size_t j = 0; j < 3; j++)
            map.weights[i][j] *= scale[j];
    return map;
}

static texsim_vec3 moved(texsim_vec3 point, texsim_vec3 offset)
{
    texsim_vec3 sum = {point.x + offset.x, point.y + offset.y, point.z + offset.z};
    return vec3_rounded(sum, STEPS_PER_METRE);
}

texsim_vec3 msb_part_origin(const msb_part *part, texsim_vec3 offset)
{
    return moved((texsim_vec3){part->position[0], part->position[1], part->position[2]}, offset);
}

texsim_box msb_part_box(const msb_part *part, const texsim_box *model_box, texsim_vec3 offset)
{
    texsim_vec3 low = model_box->min, high = model_box->max;
    const double centre[3] = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    const double half[3] = {(high.x - low.x) / 2, (high.y - low.y) / 2, (high.z - low.z) / 2};
    affine_map map =
        game_transform(part->position, part->rotation, RADIANS_PER_DEGREE, part->scale);
    texsim_box box = affine_box(&map, centre, half);
    return (texsim_box){moved(box.min, offset), moved(box.max, offset)};
}
