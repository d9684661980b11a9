/* Reading the models and parts of an MSB. */
#include "games/elden_ring/format/msb.h"

#include "base/error.h"
#include "base/limits.h"
#include "games/elden_ring/format/msb_layout.h"
#include "games/elden_ring/format/string_pool.h"

#include <inttypes.h>
#include <string.h>

typedef struct section {
    reader offsets; /* of its records */
    uint32_t count;
} section;

static bool read_section(string_pool *file, uint64_t *at, const char *expected, section *found,
                         texsim_error *error)
{
    reader r = reader_at(&file->file, *at);
    reader_skip(&r, 4);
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

    *found = (section){r, slots - 1};
    reader_skip(&r, found->count * sizeof(uint64_t));
    *at = reader_u64(&r);
    return true;
}

static bool find_sections(string_pool *file, section *models, section *parts, texsim_error *error)
{
    static const char *const names[MSB_SECTION_COUNT] = {MSB_SECTION_NAMES};
    uint64_t at = MSB_HEADER_SIZE;
    for (size_t i = 0; i < MSB_SECTION_COUNT; i++) {
        uint64_t start = at;
        if (!read_section(file, &at, names[i], i == 0 ? models : parts, error))
            return false;
        REQUIRE(at > start || i == MSB_SECTION_COUNT - 1, error, start, "no section follows %s",
                names[i]);
    }
    if (at != 0)
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, at,
                       "more sections follow the parts; is this another game's map?");
    return true;
}

/* Room for a section's records, if the file could hold so many without their overlapping. */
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
    }
    layout->models = models;
    layout->model_count = records.count;
    return true;
}

static void read_triple(reader *r, float values[3])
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
    read_triple(&r, part->position);
    read_triple(&r, part->rotation);
    read_triple(&r, part->scale);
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
