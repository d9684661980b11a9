/* The demo's city as an install: one archive and its layout. */
#include "games/sunset_overdrive/demo/asset_write.h"
#include "games/sunset_overdrive/demo/city.h"
#include "games/sunset_overdrive/demo/texture_write.h"
#include "games/sunset_overdrive/format/layout.h"
#include "io/output.h"
#include "io/parallel.h"

#include <string.h>

#define ARCHIVE_FILE SUNSET_ARCHIVE_FOLDER "/" SUNSET_FIRST_ARCHIVE
#define TEMPLATE_PATH "material/shared/standard.materialgraph"
#define GLOSS_SLOT 1 /* of our own making */

/* By texsim_level. */
typedef struct painted {
    buffer stored[2];
    uint64_t bytes[2];
} painted;

static bool paint_job(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    painted *result = (painted *)context + index;
    city_texture texture = city_texture_at((uint32_t)index);
    buffer pixels = {0};
    texture_info chain;
    bool ok = paint_texture(&texture.recipe, texture.format, &pixels, &chain, error);
    if (ok) {
        texture_info hd = texture_mip_range(&chain, 0, texture.hd_mips);
        texture_info sd = texture_mip_range(&chain, hd.mips, chain.mips - hd.mips);
        result->bytes[TEXSIM_LOW] = sd.pixels.size;
        result->bytes[TEXSIM_FULL] = hd.pixels.size;
        ok = sunset_texture_write(&sd, hd.mips ? &hd : NULL, true, &result->stored[TEXSIM_LOW],
                                  error) &&
             (!hd.mips || sunset_texture_write_hd(&hd, true, &result->stored[TEXSIM_FULL], error));
    }
    buffer_free(&pixels);
    return ok;
}

static bool pack_half(sunset_archive *archive, uint32_t index, const painted *texture,
                      texsim_level level, texsim_form *form, texsim_error *error)
{
    byte_span stored = buffer_span(&texture->stored[level]);
    *form = (texsim_form){0};
    if (stored.size == 0)
        return true;
    bool is_lz4 = level == TEXSIM_LOW || stored.size != texture->bytes[level];
    *form = (texsim_form){.exists = true,
                          .bytes = texture->bytes[level],
                          .stored = stored.size,
                          .codec = is_lz4 ? TEXSIM_CODEC_LZ4 : TEXSIM_CODEC_NONE,
                          .file = ARCHIVE_FILE,
                          .offset = archive->bytes.size,
                          .length = stored.size};
    buffer_append(&archive->bytes, stored.data, stored.size);
    return sunset_archive_list(archive, city_texture_at(index).path.text, level == TEXSIM_FULL,
                               error);
}

static bool pack_textures(sunset_archive *archive, city_forms forms[CITY_TEXTURES],
                          const texsim_monitor *monitor, texsim_error *error)
{
    painted textures[CITY_TEXTURES] = {0};
    parallel_work work = {
        .task = "painting the city", .count = CITY_TEXTURES, .context = textures, .job = paint_job};
    bool ok = parallel_run(&work, monitor, error);
    for (uint32_t i = 0; i < CITY_TEXTURES; i++) {
        for (texsim_level level = TEXSIM_FULL; level <= TEXSIM_LOW; level++) {
            ok = ok && pack_half(archive, i, &textures[i], level, &forms[i][level], error);
            buffer_free(&textures[i].stored[level]);
        }
    }
    return ok;
}

static bool pack_materials(sunset_archive *archive, texsim_error *error)
{
    city_texture gloss = city_texture_at(CITY_GLOSS);
    sunset_sampler defaults[] = {{SUNSET_SLOT_BASE_MAP, ""}, {GLOSS_SLOT, gloss.path.text}};
    bool ok = sunset_material_write(&(sunset_material){NULL, defaults, COUNT_OF(defaults)},
                                    &archive->bytes, error) &&
              sunset_archive_list(archive, TEMPLATE_PATH, false, error);
    for (uint32_t i = 0; ok && i < CITY_MATERIALS; i++) {
        city_texture colour = city_texture_at(2 * i), normals = city_texture_at(2 * i + 1);
        sunset_sampler samplers[] = {{SUNSET_SLOT_BASE_MAP, colour.path.text},
                                     {SUNSET_SLOT_NORMAL_MAP, normals.path.text}};
        ok = sunset_material_write(&(sunset_material){TEMPLATE_PATH, samplers, COUNT_OF(samplers)},
                                   &archive->bytes, error) &&
             sunset_archive_list(archive, city_material_path(i).text, false, error);
    }
    return ok;
}

static bool pack_model(sunset_archive *archive, uint32_t district, uint32_t index,
                       texsim_error *error)
{
    const city_shape *shape = city_shape_at(index);
    city_path materials[CITY_SHAPE_PARTS];
    sunset_cuboid meshes[CITY_SHAPE_PARTS];
    for (uint32_t i = 0; i < shape->part_count; i++) {
        const city_part *part = &shape->parts[i];
        materials[i] = city_material_path(city_material(district, part->surface));
        meshes[i] = (sunset_cuboid){.material = materials[i].text, .span = part->span};
        memcpy(meshes[i].min, part->min, sizeof part->min);
        memcpy(meshes[i].max, part->max, sizeof part->max);
    }
    return sunset_model_write(meshes, shape->part_count, &archive->bytes, error) &&
           sunset_archive_list(archive, city_model_path(district, index).text, false, error);
}

static sunset_placement placement_of(const city_place *place)
{
    float sine = place->turned ? 1 : 0, cosine = 1 - sine;
    return (sunset_placement){{{cosine, 0, -sine}, {0, place->height_scale, 0}, {sine, 0, cosine}},
                              {place->x, 0, place->z},
                              place->shape};
}

static bool pack_zone(sunset_archive *archive, uint32_t hex, city_layer layer, texsim_error *error)
{
    city_zone zone = city_zone_at(hex, layer);
    city_path paths[CITY_SHAPES];
    const char *models[CITY_SHAPES];
    for (uint32_t i = 0; i < CITY_SHAPES; i++) {
        paths[i] = city_model_path(zone.district, i);
        models[i] = paths[i].text;
    }
    sunset_placement placements[CITY_ZONE_PLACES];
    for (uint32_t i = 0; i < zone.place_count; i++)
        placements[i] = placement_of(&zone.places[i]);
    return sunset_zone_write(&(sunset_zone){models, placements, CITY_SHAPES, zone.place_count},
                             &archive->bytes, error) &&
           sunset_archive_list(archive, zone.path.text, false, error);
}

static bool save(const sunset_archive *archive, const char *directory, texsim_error *error)
{
    output_set *set = output_set_create(directory, error);
    bool ok = set && output_set_put(set, ARCHIVE_FILE, buffer_span(&archive->bytes), error) &&
              output_set_put(set, SUNSET_LAYOUT_NAME, buffer_span(&archive->layout), error) &&
              output_set_commit(set, error);
    output_set_free(set);
    return ok;
}

bool city_write_install(const char *directory, city_forms forms[CITY_TEXTURES],
                        const texsim_monitor *monitor, texsim_error *error)
{
    sunset_archive archive = {0};
    bool ok = pack_textures(&archive, forms, monitor, error) && pack_materials(&archive, error);
    for (uint32_t i = 0; ok && i < CITY_DISTRICTS * CITY_SHAPES; i++)
        ok = pack_model(&archive, i / CITY_SHAPES, i % CITY_SHAPES, error);
    for (uint32_t i = 0; ok && i < CITY_HEXES * CITY_LAYERS; i++)
        ok = pack_zone(&archive, i / CITY_LAYERS, (city_layer)(i % CITY_LAYERS), error);
    ok = ok && save(&archive, directory, error);
    sunset_archive_free(&archive);
    return ok;
}
