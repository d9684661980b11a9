/* Reading and writing a material's samplers, and joining them with a model's. */
#include "games/elden_ring/format/matbin.h"

#include "base/error.h"
#include "base/text.h"
#include "games/elden_ring/format/string_pool.h"

#include <assert.h>
#include <inttypes.h>

#define MAGIC "MAB"

enum { VERSION = 2, HEADER_SIZE = 0x38, COUNTS_AT = 0x1C, PARAM_SIZE = 40, SAMPLER_SIZE = 48 };

static bool read_sampler(reader *r, string_pool *strings, material_sampler *sampler,
                         texsim_error *error)
{
    uint64_t name_at = reader_u64(r);
    uint64_t path_at = reader_u64(r);
    reader_skip(r, SAMPLER_SIZE - 16);
    return string_pool_read(strings, 0, name_at, "a sampler's name", &sampler->name, error) &&
           string_pool_read(strings, 0, path_at, "a texture's path", &sampler->path, error);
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

bool matbin_parse(byte_span bytes, arena *memory, sampler_list *samplers, texsim_error *error)
{
    reader r = reader_over(bytes);
    uint32_t count;
    if (!read_header(&r, &count, error))
        return false;
    material_sampler *items = arena_new(memory, count, sizeof *items, error);
    if (!items)
        return false;

    string_pool strings = string_pool_over(&r, true, memory);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = read_sampler(&r, &strings, &items[i], error);
    string_pool_free(&strings);
    if (ok)
        *samplers = (sampler_list){items, count};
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

size_t material_texture_paths(sampler_list definition, sampler_list own,
                              const char *paths[2 * LIMIT_MATERIAL_SAMPLERS])
{
    assert(definition.count <= LIMIT_MATERIAL_SAMPLERS && own.count <= LIMIT_MATERIAL_SAMPLERS);
    size_t count = 0;
    for (uint32_t i = 0; i < definition.count; i++)
        if (*definition.items[i].path && !gives_path(own, definition.items[i].name))
            paths[count++] = definition.items[i].path;
    for (uint32_t i = 0; i < own.count; i++)
        if (*own.items[i].path)
            paths[count++] = own.items[i].path;
    return count;
}
