/* The Elden Ring demo: its install, and a scene made from the same description without reading
 * that install, which is what lets a test check the import against it. */
#include "commands/demo/world.h"

#include "games/elden_ring/demo/demo.h"
#include "games/elden_ring/format/game_paths.h"
#include "games/elden_ring/game.h"
#include "report/quantity.h"
#include "scene/textures.h"
#include "texsim/import_elden_ring.h"
#include "texsim/validate.h"

#include <math.h>

static const char *texture_name(const demo_package *package, size_t index, arena *text,
                                texsim_error *error)
{
    return arena_printf(text, error, "%s_%c", package->name, DEMO_TEXTURE_SUFFIXES[index]);
}

static bool add_textures(texsim_scene *scene, uint32_t asset, arena *text, texsim_error *error)
{
    const demo_package *package = &demo_packages[asset];
    for (size_t i = 0; i < DEMO_TEXTURES_PER_PACKAGE; i++) {
        texsim_texture_form chain = paint_shape(package->side, demo_texture_formats[i]);
        texsim_texture texture = {.asset = asset,
                                  .name = texture_name(package, i, text, error),
                                  .forms = {chain, texture_form_from_mip(chain, package->low_mip)}};
        if (!texture.name || !texsim_scene_add_texture(scene, &texture, error))
            return false;
    }
    return true;
}

static bool add_model(texsim_scene *scene, const char *name, const demo_model *model, arena *text,
                      texsim_error *error)
{
    texsim_slot slots[DEMO_MOST_MATERIALS * DEMO_TEXTURES_PER_PACKAGE];
    uint32_t count = demo_model_material_count(model) * DEMO_TEXTURES_PER_PACKAGE;
    for (uint32_t i = 0; i < count; i++) {
        demo_package_id package = model->materials[i / DEMO_TEXTURES_PER_PACKAGE];
        slots[i] =
            (texsim_slot){.asset = (uint32_t)package,
                          .texture = texture_name(&demo_packages[package],
                                                  i % DEMO_TEXTURES_PER_PACKAGE, text, error),
                          .span = demo_packages[package].span};
        if (!slots[i].texture)
            return false;
    }
    return texsim_scene_add_model(scene, &(texsim_model){name, slots, count}, error);
}

static bool add_part(texsim_scene *scene, const demo_map *map, const msb_part *part, arena *text,
                     texsim_error *error)
{
    const demo_model *model = &demo_models[part->model];
    game_path stem = game_model_stem(model->name, map->id);
    if (texsim_scene_find_model(scene, stem.text) == TEXSIM_NONE &&
        !add_model(scene, stem.text, model, text, error))
        return false;

    texsim_box box = demo_model_box(model);
    double tiles = map_tile_side(map->id) / MAP_SMALLEST_TILE_SIDE;
    texsim_instance instance = {
        .name = arena_printf(text, error, "%s/%s", map_id_name(map->id).text, part->name),
        .model = texsim_scene_find_model(scene, stem.text),
        .draw_param = texsim_scene_find_draw_param(scene, model->draw_row),
        .box = msb_part_box(part, &box, map->offset),
        .origin = msb_part_origin(part, map->offset),
        .range = map_is_tile(map->id) ? TEXSIM_ELDEN_RING_TILE_RANGE * tiles : INFINITY};
    double scale = round(1e6 * part->scale[0]) / 1e6; /* the same on every axis */
    return instance.name && texsim_scene_add_instance(scene, &instance, error) &&
           texsim_scene_set_span_scale(scene, scene->instance_count - 1, scale, error);
}

static bool fill_scene(texsim_scene *scene, const demo_land *land, const texsim_asset *assets,
                       arena *text, texsim_error *error)
{
    texsim_placement world = {
        .area = land->maps[DEMO_FAR_MAP].id.area, .frame = "world", .in_world = true};
    texsim_landmark landmarks[DEMO_GRACE_COUNT];
    for (size_t i = 0; i < DEMO_GRACE_COUNT; i++)
        landmarks[i] = land->graces[i].landmark;
    bool ok = texsim_scene_set_placement(scene, &world, error) &&
              texsim_scene_set_landmarks(scene, landmarks, DEMO_GRACE_COUNT, error);
    for (uint32_t i = 0; ok && i < DEMO_PACKAGE_COUNT; i++)
        ok =
            texsim_scene_add_asset(scene, &assets[i], error) && add_textures(scene, i, text, error);
    for (size_t i = 0; ok && i < DEMO_DRAW_ROW_COUNT; i++)
        ok = texsim_scene_set_draw_param(scene, &demo_draw_rows[i], error);
    for (const demo_map *map = land->maps; map < land->maps + DEMO_MAP_COUNT; map++)
        for (size_t i = 0; ok && i < map->parts.count; i++)
            ok = add_part(scene, map, &map->parts.items[i], text, error);
    return ok;
}

static bool write_land(const demo_paths *paths, const demo_land *land, arena *text,
                       const texsim_monitor *monitor, texsim_error *error)
{
    output_set *set = output_set_create(paths->install, error);
    texsim_asset assets[DEMO_PACKAGE_COUNT];
    bool ok = set && demo_put_elden_ring_packages(set, assets, text, monitor, error) &&
              demo_put_elden_ring_tables(land, set, error) && output_set_commit(set, error);
    output_set_free(set);

    texsim_scene *scene = ok ? texsim_scene_create(ELDEN_RING, paths->install, error) : NULL;
    ok = scene && fill_scene(scene, land, assets, text, error) &&
         texsim_scene_save(scene, paths->scene, error) &&
         demo_save_elden_ring_journey(paths->trace, error);
    texsim_scene_free(scene);
    return ok;
}

static bool write_world(const demo_paths *paths, const texsim_monitor *monitor, texsim_error *error)
{
    demo_land land = {0};
    arena text = {0};
    bool ok = demo_land_make(&land, error) && write_land(paths, &land, &text, monitor, error);
    arena_free(&text);
    demo_land_free(&land);
    return ok;
}

static bool validate(const demo_run *run, const char *capture_path, const char *out,
                     texsim_error *error)
{
    if (!demo_write_capture(run->scene, run->trace, capture_path, run->monitor, error))
        return false;
    texsim_capture *capture = texsim_capture_load(capture_path, run->monitor, error);
    texsim_validate_setup setup = {run->scene, capture, run->options, .monitor = run->monitor};
    texsim_validation *validation = capture ? texsim_validate(&setup, error) : NULL;
    bool ok = validation && texsim_validation_save(validation, out, error);
    if (ok) {
        texsim_tally slots = texsim_validation_tally(validation);
        buffer_printf(run->remarks,
                      "\nA synthetic capture of " ELDEN_RING ", with some forms made wrong on "
                      "purpose, agrees in %s of %s slots.\n",
                      AS_COUNT(slots.slots[TEXSIM_VERDICT_AGREE]),
                      AS_COUNT(texsim_tally_compared(&slots)));
    }
    texsim_validation_free(validation);
    texsim_capture_free(capture);
    return ok;
}

static bool show_world(const demo_run *run, texsim_error *error)
{
    arena text = {0};
    const char *capture = arena_printf(&text, error, "%s/capture.csv", run->paths.folder);
    const char *out = arena_printf(&text, error, "%s/validation", run->paths.folder);
    const char *mod = arena_printf(&text, error, "%s/hd-pack", run->paths.folder);
    bool ok = capture && out && mod && demo_replay(run, NULL, (texsim_report_setup){0}, error) &&
              validate(run, capture, out, error) && demo_write_mod(mod, run->monitor, error);
    arena_free(&text);
    return ok;
}

const demo_world elden_ring_demo = {.write = write_world, .show = show_world};
