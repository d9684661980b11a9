/* Finding each row's instance, by name or by origin, and the asset that its model binds. */
#include "base/geometry.h"
#include "base/monitor.h"
#include "commands/validate/offset.h"

/* Origins are told apart as finely as the frame's fit the scene's, within these metres. */
#define FINEST_RESOLUTION 0.0005
#define COARSEST_RESOLUTION 0.01

static bool is_shared(origin_match match, const frame_offset *offset)
{
    double resolution =
        clamp_between(2 * offset->worst_error, FINEST_RESOLUTION, COARSEST_RESOLUTION);
    return match.next_error < match.error + resolution;
}

static obstacle find_by_origin(const texsim_validation *v, const origin_map *map,
                               const capture_row *row, judged_slot *slot)
{
    const frame_offset *offset = &v->offsets[row->frame];
    if (offset->source == OFFSET_AMBIGUOUS && !isnan(row->origin.x))
        return OBSTACLE_SEVERAL_OFFSETS;
    if (isnan(row->origin.x) || offset->source == OFFSET_NOT_NEEDED)
        return OBSTACLE_UNKNOWN_INSTANCE;

    texsim_vec3 point = vec3_subtract(row->origin, offset->metres);
    origin_match match = origin_map_find(map, point, &v->textures[row->texture]);
    if (is_shared(match, offset))
        return OBSTACLE_SHARED_ORIGIN;
    if (match.instance != TEXSIM_NONE) {
        slot->instance = match.instance;
        return OBSTACLE_NONE;
    }
    match = origin_map_find(map, point, NULL);
    if (!is_shared(match, offset))
        slot->instance = match.instance;
    return match.instance == TEXSIM_NONE ? OBSTACLE_UNKNOWN_INSTANCE : OBSTACLE_NOT_IN_MODEL;
}

static bool switch_together(const texsim_validation *v, uint32_t asset, uint32_t other)
{
    const texsim_asset *a = &v->scene->assets[asset], *b = &v->scene->assets[other];
    return asset == other || (v->per_instance && a->pin == b->pin &&
                              a->forms[TEXSIM_FULL].exists == b->forms[TEXSIM_FULL].exists);
}

static obstacle find_asset(const texsim_validation *v, const bound_texture *texture,
                           judged_slot *slot)
{
    const texsim_model *model = &v->scene->models[v->scene->instances[slot->instance].model];
    uint32_t found = TEXSIM_NONE;
    for (uint32_t i = 0; i < model->slot_count; i++) {
        uint32_t asset = model->slots[i].asset;
        if (!bound_texture_is_in(texture, asset))
            continue;
        if (found == TEXSIM_NONE)
            found = asset;
        else if (!switch_together(v, found, asset))
            return OBSTACLE_SEVERAL_ASSETS;
    }
    if (found == TEXSIM_NONE)
        return OBSTACLE_NOT_IN_MODEL;
    slot->asset = found;
    return OBSTACLE_NONE;
}

static void place_slot(const texsim_validation *v, const origin_map *map, const capture_row *row,
                       judged_slot *slot)
{
    const bound_texture *texture = &v->textures[row->texture];
    if (texture->asset_count == 1)
        slot->asset = texture->assets[0];
    if (!texture->obstacle)
        slot->form = (int)texture->form;

    obstacle at_origin =
        slot->instance == TEXSIM_NONE ? find_by_origin(v, map, row, slot) : OBSTACLE_NONE;
    slot->obstacle = texture->obstacle ? texture->obstacle
                     : at_origin       ? at_origin
                                       : find_asset(v, texture, slot);
}

/* Returns whether any row has an origin. */
static bool find_by_name(texsim_validation *v)
{
    bool has_origins = false;
    for (size_t i = 0; i < v->capture->rows.count; i++) {
        const capture_row *row = &v->capture->rows.items[i];
        v->slots[i] = (judged_slot){
            .instance = texsim_scene_find_instance(v->scene, row->instance),
            .asset = TEXSIM_NONE,
            .form = FORM_UNKNOWN,
            .replayed = FORM_UNKNOWN,
            .d = NAN,
            .border = NAN,
        };
        has_origins |= !isnan(row->origin.x);
    }
    return has_origins;
}

static void warn_of_offsets(const texsim_validation *v, const origin_map *map,
                            const texsim_monitor *monitor)
{
    size_t ambiguous = 0, not_found = 0;
    for (size_t i = 0; i < v->capture->frames.count; i++) {
        ambiguous += v->offsets[i].source == OFFSET_AMBIGUOUS;
        not_found += v->offsets[i].source == OFFSET_NOT_FOUND;
    }
    if (ambiguous > 0)
        monitor_warn(monitor, "several offsets fit %zu of %zu frames equally well; give --offset",
                     ambiguous, v->capture->frames.count);
    if (not_found > 0)
        monitor_warn(monitor, "no whole-metre offset fits %zu of %zu frames; %s", not_found,
                     v->capture->frames.count,
                     map->entries.count == 0
                         ? "the scene has no origins (x, y and z in instances.csv)"
                         : "check that the scene is of the same map, or give --offset");
}

bool validation_find_instances(texsim_validation *v, const texsim_validate_setup *setup,
                               texsim_error *error)
{
    origin_map map = {0};
    bool ok = (!find_by_name(v) || origin_map_build(&map, v->scene, error)) &&
              offset_solve(v, &map, setup, error);
    if (ok) {
        for (size_t i = 0; i < v->capture->rows.count; i++)
            place_slot(v, &map, &v->capture->rows.items[i], &v->slots[i]);
        warn_of_offsets(v, &map, setup->monitor);
    }
    origin_map_free(&map);
    return ok;
}

texsim_camera validation_camera(const texsim_validation *v, const capture_row *row)
{
    return (texsim_camera){vec3_subtract(row->camera.position, v->offsets[row->frame].metres),
                           v->options.fov > 0 ? v->options.fov : row->camera.fov_y};
}

static bool is_better_shown(frame_offset a, frame_offset b)
{
    if (offset_is_known(a) != offset_is_known(b))
        return offset_is_known(a);
    return b.source == OFFSET_NOT_NEEDED || a.matched > b.matched;
}

frame_offset validation_main_offset(const texsim_validation *v)
{
    frame_offset best = {.source = OFFSET_NOT_NEEDED};
    for (size_t i = 0; i < v->capture->frames.count; i++)
        if (is_better_shown(v->offsets[i], best))
            best = v->offsets[i];
    return best;
}
