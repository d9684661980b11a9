/* Reading and writing a material's samplers, and joining them with a model's. */
#include "games/elden_ring/format/matbin.h"

#include "base/array.h"
#include "base/error.h"
#include "base/sort.h"
#include "base/text.h"
#include "games/elden_ring/format/string_pool.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

#define MAGIC "MAB"

enum { VERSION = 2, HEADER_SIZE = 0x38, COUNTS_AT = 0x1C, PARAM_SIZE = 40, SAMPLER_SIZE = 48 };

enum { PARAM_FLOAT_PAIR = 9, MOST_GROUPS = 128 };

/* One number for the repeats along u and along v; 0 if they give none. */
static double read_tiling(reader *r)
{
    double u = reader_f32(r);
    double tiling = sqrt(fabs(u * reader_f32(r)));
    return isfinite(tiling) ? tiling : 0;
}

static bool read_sampler(reader *r, string_pool *strings, material_sampler *sampler, double *tiling,
                         texsim_error *error)
{
    uint64_t name_at = reader_u64(r);
    uint64_t path_at = reader_u64(r);
    reader_skip(r, 4);
    *tiling = read_tiling(r);
    reader_skip(r, SAMPLER_SIZE - 28);
    return string_pool_read(strings, 0, name_at, "a sampler's name", &sampler->name, error) &&
           string_pool_read(strings, 0, path_at, "a texture's path", &sampler->path, error);
}

/* Gives 0 unless the parameter is a group's tiling. */
static bool read_param(reader *r, string_pool *strings, double *tiling, texsim_error *error)
{
    uint64_t name_at = reader_u64(r);
    reader value = reader_at(r, reader_u64(r));
    reader_skip(r, 4);
    uint32_t type = reader_u32(r);
    reader_skip(r, PARAM_SIZE - 24);
    const char *name = "";
    if (type == PARAM_FLOAT_PAIR &&
        !string_pool_read(strings, 0, name_at, "a parameter's name", &name, error))
        return false;
    *tiling = text_matches("group_*_CommonUV-UVParam", name) ? read_tiling(&value) : 0;
    return true;
}

static int compare_tilings(const void *a, const void *b)
{
    return ORDER(*(const double *)a, *(const double *)b);
}

static bool read_groups(string_pool *strings, size_t params_end, matbin *definition,
                        texsim_error *error)
{
    double tilings[MOST_GROUPS];
    size_t count = 0;
    reader r = reader_at(&strings->file, HEADER_SIZE);
    while (r.position < params_end && count < MOST_GROUPS) {
        if (!read_param(&r, strings, &tilings[count], error))
            return false;
        count += tilings[count] > 0;
    }
    if (count == 0)
        return true;
    array_sort(tilings, count, sizeof *tilings, compare_tilings);
    definition->group_tiling = tilings[(count - 1) / 2];
    definition->group_source = tilings[0] == tilings[count - 1] ? TILING_GROUPS : TILING_GUESS;
    return true;
}

/* Leaves the reader at the first sampler. */
static bool read_header(reader *r, uint32_t *count, texsim_error *error)
{
    REQUIRE(reader_match(r, MAGIC, sizeof MAGIC), error, 0,
            "not a material definition: it does not start with MAB");
    uint32_t version = reader_u32(r);
    reader_seek(r, COUNTS_AT);
    uint64_t param_count = reader_u32(r);
    *count = reader_u32(r);
    reader_seek(r, HEADER_SIZE + param_count * PARAM_SIZE);
    if (!reader_check(r, "the material's header and parameters", error))
        return false;
    if (version != VERSION)
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, 4,
                       "this is MATBIN version %" PRIu32 ", and only %d is read", version, VERSION);
    if (*count > LIMIT_MATERIAL_SAMPLERS)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, COUNTS_AT + 4,
                       "the material claims %" PRIu32 " samplers, and the limit is %d", *count,
                       LIMIT_MATERIAL_SAMPLERS);
    REQUIRE(reader_holds(r, *count, SAMPLER_SIZE), error, r->position,
            "the file ends inside the material's samplers");
    return true;
}

bool matbin_parse(byte_span bytes, arena *memory, matbin *definition, texsim_error *error)
{
    reader r = reader_over(bytes);
    uint32_t count;
    if (!read_header(&r, &count, error))
        return false;
    material_sampler *samplers = arena_new(memory, count, sizeof *samplers, error);
    double *tilings = arena_new(memory, count, sizeof *tilings, error);
    if (!samplers || !tilings)
        return false;

    matbin parsed = {.samplers = {samplers, count}, .tilings = tilings};
    string_pool strings = string_pool_over(&r, true, memory);
    bool ok = read_groups(&strings, r.position, &parsed, error);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = read_sampler(&r, &strings, &samplers[i], &tilings[i], error);
    string_pool_free(&strings);
    if (ok)
        *definition = parsed;
    return ok;
}

bool matbin_write(sampler_list samplers, buffer *out, texsim_error *error)
{
    assert(out->size == 0);
    size_t strings_at = HEADER_SIZE + (size_t)samplers.count * SAMPLER_SIZE;
    buffer_append(out, MAGIC, sizeof MAGIC);
    buffer_u32(out, VERSION);
    buffer_u64(out, strings_at); /* the shader's path and the definition's own, both empty */
    buffer_u64(out, strings_at);
    buffer_u64(out, 0);
    buffer_u32(out, samplers.count);
    buffer_zeros(out, strings_at - (COUNTS_AT + 8));
    string_write_utf16(out, "");

    for (size_t i = 0; i < samplers.count; i++) {
        size_t record = HEADER_SIZE + i * SAMPLER_SIZE;
        buffer_patch_u64(out, record, out->size);
        string_write_utf16(out, samplers.items[i].name);
        buffer_patch_u64(out, record + 8, out->size);
        string_write_utf16(out, samplers.items[i].path);
    }
    return buffer_check(out, error);
}

static bool gives_path(sampler_list samplers, const char *name)
{
    for (uint32_t i = 0; i < samplers.count; i++)
        if (*samplers.items[i].path && text_equal_folded(samplers.items[i].name, name))
            return true;
    return false;
}

static material_slot slot_of(const matbin *definition, const material_sampler *sampler)
{
    for (uint32_t i = 0; i < definition->samplers.count; i++)
        if (definition->tilings[i] > 0 &&
            text_equal_folded(definition->samplers.items[i].name, sampler->name))
            return (material_slot){sampler->path, definition->tilings[i], TILING_SAMPLER};
    if (definition->group_source == TILING_NONE)
        return (material_slot){sampler->path, 1, TILING_NONE};
    return (material_slot){sampler->path, definition->group_tiling, definition->group_source};
}

size_t material_slots(const matbin *definition, sampler_list own,
                      material_slot slots[2 * LIMIT_MATERIAL_SAMPLERS])
{
    sampler_list defined = definition->samplers;
    assert(defined.count <= LIMIT_MATERIAL_SAMPLERS && own.count <= LIMIT_MATERIAL_SAMPLERS);
    size_t count = 0;
    for (uint32_t i = 0; i < defined.count; i++)
        if (*defined.items[i].path && !gives_path(own, defined.items[i].name))
            slots[count++] = slot_of(definition, &defined.items[i]);
    for (uint32_t i = 0; i < own.count; i++)
        if (*own.items[i].path)
            slots[count++] = slot_of(definition, &own.items[i]);
    return count;
}
