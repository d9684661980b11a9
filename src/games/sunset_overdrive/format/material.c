/* Reading materials and their templates. */
#include "games/sunset_overdrive/format/material.h"

#include "base/error.h"
#include "base/reader.h"
#include "base/text.h"
#include "games/sunset_overdrive/format/asset.h"

static bool read_sampler(const dat1 *container, byte_span record, arena *memory,
                         sunset_sampler *sampler, texsim_error *error)
{
    reader r = reader_over(record);
    sampler->texture = dat1_copy_string(container, reader_u32(&r), memory, error);
    reader_skip(&r, 4);
    sampler->slot = reader_u32(&r);
    if (!sampler->texture)
        return false;
    return !sampler->texture[0] || text_ends_with_folded(sampler->texture, ".texture") ||
           FAIL(error, TEXSIM_ERROR_INPUT, "slot %08X names \"%s\", which is no .texture",
                sampler->slot, sampler->texture);
}

static bool read_samplers(const dat1 *container, uint32_t tag, arena *memory,
                          sunset_material *material, texsim_error *error)
{
    dat1_table records;
    if (!dat1_open_table(container, tag, "samplers", SUNSET_SAMPLER_SIZE, &records, error))
        return false;
    if (records.count > LIMIT_MATERIAL_SAMPLERS)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "%u samplers are past the limit of %d",
                    records.count, LIMIT_MATERIAL_SAMPLERS);
    sunset_sampler *samplers = arena_new(memory, records.count, sizeof *samplers, error);
    bool ok = samplers != NULL;
    for (uint32_t i = 0; ok && i < records.count; i++)
        ok = read_sampler(container, dat1_record(&records, i), memory, &samplers[i], error);
    *material = (sunset_material){.samplers = samplers, .sampler_count = records.count};
    return ok;
}

bool sunset_material_read(const dat1 *container, arena *memory, sunset_material *material,
                          texsim_error *error)
{
    if (container->type == SUNSET_TYPE_TEMPLATE)
        return read_samplers(container, SUNSET_TEMPLATE_SAMPLERS_TAG, memory, material, error);
    if (!read_samplers(container, SUNSET_MATERIAL_SAMPLERS_TAG, memory, material, error))
        return false;
    /* The field that points to the template is not known, but its path is among the strings. */
    const char *path = dat1_find_string(container, ".materialgraph");
    if (path)
        material->template_path = arena_text(memory, path, error);
    return !path || material->template_path;
}

static bool has_slot(const sunset_material *material, uint32_t slot)
{
    for (uint32_t i = 0; i < material->sampler_count; i++)
        if (material->samplers[i].slot == slot)
            return true;
    return false;
}

static void add_texture(sunset_texture_set *textures, const sunset_sampler *sampler)
{
    if (sampler->texture[0])
        textures->paths[textures->count++] = sampler->texture;
}

void sunset_material_textures(const sunset_material *material, const sunset_material *defaults,
                              sunset_texture_set *textures)
{
    textures->count = 0;
    for (uint32_t i = 0; i < material->sampler_count; i++)
        add_texture(textures, &material->samplers[i]);
    for (uint32_t i = 0; defaults && i < defaults->sampler_count; i++)
        if (!has_slot(material, defaults->samplers[i].slot))
            add_texture(textures, &defaults->samplers[i]);
}
