/* Writes the Elden Ring demo as an unpacked install: texture packages, maps, models, materials and
 * params. */
#include "base/geometry.h"
#include "games/elden_ring/demo/demo.h"
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/format/dcx_write.h"
#include "games/elden_ring/format/flver.h"
#include "games/elden_ring/format/fmg.h"
#include "games/elden_ring/format/game_paths.h"
#include "games/elden_ring/format/param.h"
#include "games/elden_ring/format/tpf_write.h"
#include "io/parallel.h"

#include <stdio.h>

typedef struct painted_package {
    buffer files[2]; /* by texsim_level */
    uint64_t decoded_sizes[2];
} painted_package;

/* Mods repack with either, so the demo has both. */
static compression method_of(size_t package)
{
    return package % 3 == 2 ? COMPRESSION_ZLIB : COMPRESSION_ZSTD;
}

bool demo_paint_textures(const demo_package *package, uint64_t seed, const pixel_format *formats,
                         demo_textures *painted, texsim_error *error)
{
    static const paint_map maps[DEMO_TEXTURES_PER_PACKAGE] = {PAINT_ALBEDO, PAINT_NORMAL};
    for (size_t i = 0; i < DEMO_TEXTURES_PER_PACKAGE; i++)
        if (!paint_texture(&(paint_recipe){package->material, maps[i], seed, package->side},
                           formats[i], &painted->pixels[i], &painted->textures[i], error))
            return false;
    return true;
}

void demo_textures_free(demo_textures *painted)
{
    for (size_t i = 0; i < DEMO_TEXTURES_PER_PACKAGE; i++)
        buffer_free(&painted->pixels[i]);
}

bool demo_pack_form(const demo_package *package, const demo_textures *painted, texsim_level form,
                    compression method, buffer *file, uint64_t *decoded_size, texsim_error *error)
{
    uint32_t first_mip = form == TEXSIM_LOW ? package->low_mip : 0;
    char names[DEMO_TEXTURES_PER_PACKAGE][32];
    tpf_source sources[DEMO_TEXTURES_PER_PACKAGE];
    for (size_t i = 0; i < DEMO_TEXTURES_PER_PACKAGE; i++) {
        const texture_info *texture = &painted->textures[i];
        snprintf(names[i], sizeof names[i], "AET%s_%c%s", package->name + 3,
                 DEMO_TEXTURE_SUFFIXES[i], form == TEXSIM_LOW ? "_l" : "");
        sources[i] = (tpf_source){names[i],
                                  texture_mip_range(texture, first_mip, texture->mips - first_mip)};
    }
    buffer content = {0};
    bool ok = tpf_write(sources, DEMO_TEXTURES_PER_PACKAGE, &content, error) &&
              dcx_write(method, COMPRESS_FAST, buffer_span(&content), file, error);
    *decoded_size = content.size;
    buffer_free(&content);
    return ok;
}

static bool paint_package(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    painted_package *packed = (painted_package *)context + index;
    const demo_package *package = &demo_packages[index];
    demo_textures painted = {0};
    bool ok = demo_paint_textures(package, index + 1, demo_texture_formats, &painted, error);
    for (texsim_level form = TEXSIM_FULL; ok && form <= TEXSIM_LOW; form++)
        ok = demo_pack_form(package, &painted, form, method_of(index), &packed->files[form],
                            &packed->decoded_sizes[form], error);
    demo_textures_free(&painted);
    return ok;
}

static bool put_package(output_set *set, size_t index, const painted_package *painted,
                        texsim_asset *asset, arena *names, texsim_error *error)
{
    *asset = (texsim_asset){.name = demo_packages[index].name, .pin = demo_packages[index].pin};
    for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++) {
        const char *path =
            arena_text(names, game_package_path(asset->name, form == TEXSIM_LOW).text, error);
        asset->forms[form] = (texsim_form){.exists = true,
                                           .bytes = painted->decoded_sizes[form],
                                           .stored = painted->files[form].size,
                                           .codec = compression_codec(method_of(index)),
                                           .file = path};
        if (!path || !output_set_put(set, path, buffer_span(&painted->files[form]), error))
            return false;
    }
    return true;
}

bool demo_put_elden_ring_packages(output_set *set, texsim_asset assets[DEMO_PACKAGE_COUNT],
                                  arena *names, const texsim_monitor *monitor, texsim_error *error)
{
    painted_package painted[DEMO_PACKAGE_COUNT] = {0};
    parallel_work work = {.task = "painting Elden Ring's textures",
                          .count = DEMO_PACKAGE_COUNT,
                          .context = painted,
                          .job = paint_package};
    bool ok = parallel_run(&work, monitor, error);
    for (size_t i = 0; i < DEMO_PACKAGE_COUNT; i++) {
        ok = ok && put_package(set, i, &painted[i], &assets[i], names, error);
        buffer_free(&painted[i].files[TEXSIM_FULL]);
        buffer_free(&painted[i].files[TEXSIM_LOW]);
    }
    return ok;
}

enum { PATH_SIZE = 96 };

/* Frees `content`. */
static bool put_wrapped(output_set *set, const char *path, bool written, buffer *content,
                        texsim_error *error)
{
    buffer file = {0};
    bool ok = written &&
              dcx_write(COMPRESSION_ZLIB, COMPRESS_FAST, buffer_span(content), &file, error) &&
              output_set_put(set, path, buffer_span(&file), error);
    buffer_free(&file);
    buffer_free(content);
    return ok;
}

static bool put_map(const demo_map *map, output_set *set, texsim_error *error)
{
    msb_model models[DEMO_MODEL_COUNT];
    for (size_t i = 0; i < DEMO_MODEL_COUNT; i++)
        models[i] = (msb_model){demo_models[i].name, demo_model_kind(&demo_models[i])};
    msb layout = {.models = models,
                  .model_count = DEMO_MODEL_COUNT,
                  .parts = map->parts.items,
                  .part_count = (uint32_t)map->parts.count};
    buffer content = {0};
    return put_wrapped(set, game_layout_path(map->id).text, msb_write(&layout, &content, error),
                       &content, error);
}

static bool put_model(const demo_model *model, map_id map, output_set *set, texsim_error *error)
{
    /* As in most of the game's models, the definitions supply every texture. */
    static const material_sampler unset[] = {{"AlbedoMap", ""}, {"NormalMap", ""}};
    char definitions[DEMO_MOST_MATERIALS][PATH_SIZE];
    flver_material materials[DEMO_MOST_MATERIALS];
    double spans[DEMO_MOST_MATERIALS];
    flver tables = {.box = demo_model_box(model),
                    .materials = materials,
                    .material_count = demo_model_material_count(model),
                    .spans = spans};
    for (size_t i = 0; i < tables.material_count; i++) {
        snprintf(definitions[i], PATH_SIZE, "N:\\demo\\matxml\\M_%s.matxml",
                 demo_packages[model->materials[i]].name);
        materials[i] = (flver_material){definitions[i], {unset, COUNT_OF(unset)}};
        spans[i] = demo_packages[model->materials[i]].span;
    }

    char name[PATH_SIZE];
    game_path stem = game_model_stem(model->name, map);
    snprintf(name, sizeof name, "N:\\demo\\sib\\%s.flver", stem.text);
    buffer member = {0}, content = {0};
    bool written = flver_write(&tables, &member, error) &&
                   binder_write(&(binder_entry){name, FLVER_MEMBER_ID, buffer_span(&member)}, 1,
                                &content, error);
    buffer_free(&member);
    return put_wrapped(set, game_model_path(stem.text).text, written, &content, error);
}

/* An asset has one file for the whole game, and a map piece one for each map. */
static bool put_models(const demo_land *land, output_set *set, texsim_error *error)
{
    bool written[DEMO_MODEL_COUNT][DEMO_MAP_COUNT] = {0};
    for (size_t m = 0; m < DEMO_MAP_COUNT; m++) {
        const demo_map *map = &land->maps[m];
        for (size_t i = 0; i < map->parts.count; i++) {
            uint32_t id = map->parts.items[i].model;
            bool *done = &written[id][demo_model_kind(&demo_models[id]) == MSB_ASSET ? 0 : m];
            if (!*done && !put_model(&demo_models[id], map->id, set, error))
                return false;
            *done = true;
        }
    }
    return true;
}

static bool write_definition(const char *package, buffer *out, texsim_error *error)
{
    char paths[DEMO_TEXTURES_PER_PACKAGE][PATH_SIZE];
    for (size_t i = 0; i < DEMO_TEXTURES_PER_PACKAGE; i++)
        snprintf(paths[i], PATH_SIZE, "N:\\demo\\texture\\AET%s_%c.tif", package + 3,
                 DEMO_TEXTURE_SUFFIXES[i]);
    material_sampler samplers[] = {
        {"AlbedoMap", paths[0]}, {"NormalMap", paths[1]}, {"MetallicMap", ""}};
    return matbin_write((sampler_list){samplers, COUNT_OF(samplers)}, out, error);
}

static bool put_materials(output_set *set, texsim_error *error)
{
    char names[DEMO_PACKAGE_COUNT][PATH_SIZE];
    buffer members[DEMO_PACKAGE_COUNT] = {0}, content = {0};
    binder_entry entries[DEMO_PACKAGE_COUNT];
    bool ok = true;
    for (size_t i = 0; ok && i < DEMO_PACKAGE_COUNT; i++) {
        snprintf(names[i], PATH_SIZE, "N:\\demo\\matbin\\M_%s.matbin", demo_packages[i].name);
        ok = write_definition(demo_packages[i].name, &members[i], error);
        entries[i] = (binder_entry){names[i], (int32_t)i, buffer_span(&members[i])};
    }
    ok = ok && binder_write(entries, DEMO_PACKAGE_COUNT, &content, error);
    for (size_t i = 0; i < DEMO_PACKAGE_COUNT; i++)
        buffer_free(&members[i]);
    return put_wrapped(set, "material/allmaterial.matbinbnd.dcx", ok, &content, error);
}

static bool put_param(param_table which, const param_row *rows, size_t count, output_set *set,
                      texsim_error *error)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s.param", GAME_PARAM_FOLDER, param_table_name(which));
    buffer file = {0};
    bool ok = param_write(which, rows, count, &file, error) &&
              output_set_put(set, path, buffer_span(&file), error);
    buffer_free(&file);
    return ok;
}

static bool put_draw_params(output_set *set, texsim_error *error)
{
    param_row draws[DEMO_DRAW_ROW_COUNT], assets[DEMO_MODEL_COUNT], scale = {.id = 101};
    for (size_t i = 0; i < DEMO_DRAW_ROW_COUNT; i++) {
        const texsim_draw_param *row = &demo_draw_rows[i];
        draws[i] = (param_row){.id = (int32_t)row->id,
                               .values = {[DRAW_BORDER] = row->border,
                                          [DRAW_PLAY] = row->play,
                                          [DRAW_DISTANCE] = row->draw_distance,
                                          [DRAW_LOD_TYPE] = 1}};
    }
    size_t asset_count = 0;
    for (size_t i = 0; i < DEMO_MODEL_COUNT; i++)
        if (demo_model_kind(&demo_models[i]) == MSB_ASSET)
            assets[asset_count++] =
                (param_row){.id = game_asset_row(demo_models[i].name),
                            .values = {[GEOMETRY_DRAW_ROW] = demo_models[i].draw_row}};
    for (size_t level = 0; level < SCALE_LEVEL_COUNT; level++)
        scale.values[level] = 1;
    return put_param(PARAM_DRAW, draws, DEMO_DRAW_ROW_COUNT, set, error) &&
           put_param(PARAM_GEOMETRY, assets, asset_count, set, error) &&
           put_param(PARAM_SCALE, &scale, 1, set, error);
}

/* Ties the castle's origin to a point in the last tile. */
static bool put_conversion(const demo_land *land, output_set *set, texsim_error *error)
{
    const demo_map *castle = &land->maps[DEMO_CASTLE_MAP], *tile = &land->maps[DEMO_MAP_COUNT - 1];
    texsim_vec3 point = vec3_subtract(castle->offset, tile->offset);
    param_row row = {.id = 1,
                     .values = {[CONVERSION_SOURCE_MAP] = castle->id.area,
                                [CONVERSION_TARGET_MAP] = tile->id.area,
                                [CONVERSION_TARGET_MAP + 1] = tile->id.x,
                                [CONVERSION_TARGET_MAP + 2] = tile->id.z,
                                [CONVERSION_TARGET_POINT] = point.x,
                                [CONVERSION_TARGET_POINT + 1] = point.y,
                                [CONVERSION_TARGET_POINT + 2] = point.z,
                                [CONVERSION_IS_BASE] = 1}};
    return put_param(PARAM_CONVERSION, &row, 1, set, error);
}

static bool put_graces(const demo_land *land, output_set *set, texsim_error *error)
{
    enum { PLACE_NAMES_MEMBER = 19 };
    param_row rows[DEMO_GRACE_COUNT];
    fmg_entry names[DEMO_GRACE_COUNT];
    for (int32_t i = 0; i < DEMO_GRACE_COUNT; i++) {
        const demo_grace *site = &land->graces[i];
        map_id map = site->map->id;
        texsim_vec3 point = vec3_subtract(site->landmark.position, site->map->offset);
        names[i] = (fmg_entry){i + 1, site->landmark.name};
        rows[i] = (param_row){.id = i + 1,
                              .values = {[GRACE_MAP] = map.area,
                                         map.x,
                                         map.z,
                                         [GRACE_POINT] = point.x,
                                         point.y,
                                         point.z,
                                         [GRACE_TEXT] = names[i].id}};
    }
    buffer text = {0}, content = {0};
    bool written = fmg_write(names, DEMO_GRACE_COUNT, &text, error) &&
                   binder_write(&(binder_entry){"N:\\demo\\msg\\PlaceName.fmg", PLACE_NAMES_MEMBER,
                                                buffer_span(&text)},
                                1, &content, error);
    buffer_free(&text);
    return put_wrapped(set, "msg/engus/item.msgbnd.dcx", written, &content, error) &&
           put_param(PARAM_GRACE, rows, DEMO_GRACE_COUNT, set, error);
}

bool demo_put_elden_ring_tables(const demo_land *land, output_set *set, texsim_error *error)
{
    for (size_t i = 0; i < DEMO_MAP_COUNT; i++)
        if (!put_map(&land->maps[i], set, error))
            return false;
    return put_models(land, set, error) && put_materials(set, error) &&
           put_draw_params(set, error) && put_conversion(land, set, error) &&
           put_graces(land, set, error);
}
