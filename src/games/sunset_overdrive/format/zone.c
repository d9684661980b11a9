/* Reading zones. */
#include "games/sunset_overdrive/format/zone.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/reader.h"

#include <math.h>

enum { KIND_OF_MODEL = 0, SHORTEST_RECORD = SUNSET_PLACEMENT_MODEL_AT + 4 };

static bool read_models(const dat1 *container, arena *memory, sunset_zone *zone,
                        texsim_error *error)
{
    dat1_table names;
    if (!dat1_open_table(container, SUNSET_ZONE_MODELS_TAG, "model names", 4, &names, error))
        return false;
    if (names.count > LIMIT_ZONE_MODELS)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "%u model names are past the limit of %d",
                    names.count, LIMIT_ZONE_MODELS);
    const char **models = arena_new(memory, names.count, sizeof *models, error);
    if (!models)
        return false;
    reader r = reader_over(names.bytes);
    for (uint32_t i = 0; i < names.count; i++) {
        models[i] = dat1_copy_string(container, reader_u32(&r), memory, error);
        if (!models[i])
            return false;
    }
    zone->models = models;
    zone->model_count = names.count;
    return true;
}

/* Three of four floats; false if one is not a plausible length. */
static bool read_row(reader *r, float row[3])
{
    bool plausible = true;
    for (int i = 0; i < 3; i++) {
        row[i] = reader_f32(r);
        plausible &= fabsf(row[i]) <= LIMIT_METRES;
    }
    reader_skip(r, sizeof(float));
    return plausible;
}

static bool read_placement(reader r, uint32_t model_count, sunset_placement *placement,
                           texsim_error *error)
{
    reader model = r;
    reader_skip(&model, SUNSET_PLACEMENT_MODEL_AT);
    placement->model = reader_u32(&model);
    if (model.failed)
        return FAIL(error, TEXSIM_ERROR_INPUT, "its record lies outside the zone's scene objects");

    bool plausible = true;
    for (int axis = 0; axis < 3; axis++)
        plausible &= read_row(&r, placement->axes[axis]);
    plausible &= read_row(&r, placement->position);
    uint32_t kind = reader_u32(&r);
    if (kind != KIND_OF_MODEL)
        return FAIL(error, TEXSIM_ERROR_INPUT, "its record is of kind %u, not a model's", kind);
    if (!plausible)
        return FAIL(error, TEXSIM_ERROR_INPUT, "its matrix holds a number that is no length");
    if (placement->model >= model_count)
        return FAIL(error, TEXSIM_ERROR_INPUT, "it is of model %u, and the zone names only %u",
                    placement->model, model_count);
    return true;
}

/* A record's own size does not always lead to the next, so each is found through the table. */
static bool read_placements(const dat1 *container, arena *memory, sunset_zone *zone,
                            texsim_error *error)
{
    dat1_table offsets;
    if (!dat1_open_table(container, SUNSET_ZONE_PLACEMENTS_TAG, "model instances", 4, &offsets,
                         error))
        return false;
    reader objects = reader_over(dat1_section(container, SUNSET_ZONE_OBJECTS_TAG));
    if (!reader_holds(&objects, offsets.count, SHORTEST_RECORD))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "the zone lists %u instances, which its %zu bytes of scene objects cannot hold",
                    offsets.count, objects.bytes.size);
    sunset_placement *placements = arena_new(memory, offsets.count, sizeof *placements, error);
    if (!placements)
        return false;
    reader r = reader_over(offsets.bytes);
    for (uint32_t i = 0; i < offsets.count; i++) {
        if (!read_placement(reader_at(&objects, reader_u32(&r)), zone->model_count, &placements[i],
                            error)) {
            error_add_context(error, "instance %u", i);
            return false;
        }
    }
    zone->placements = placements;
    zone->placement_count = offsets.count;
    return true;
}

bool sunset_zone_read(const dat1 *container, arena *memory, sunset_zone *zone, texsim_error *error)
{
    return read_models(container, memory, zone, error) &&
           read_placements(container, memory, zone, error);
}
