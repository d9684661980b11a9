/* How much the loss of a mip would be seen, by the assumed measure of sharpness.
 *
 * There is no path, so the camera is taken to be anywhere on the ground round each instance with
 * equal chance. That ground is cut into rings half an octave wide. Each ring adds its area, times
 * the instance's share of the screen from there, to the size that the screen could show. */
#include "games/elden_ring/fit/fitting.h"

#include "engine/sharpness.h"
#include "games/elden_ring/draw_row.h"

enum { RING_COUNT = 24 }; /* the last is at 2.9 km */

#define HALF_TURN (180 * RADIANS_PER_DEGREE)
#define HALF_OCTAVE 1.4142135623730951
#define QUARTER_OCTAVE 1.189207115002721

typedef struct rings {
    double weights[RING_COUNT];
    unsigned full_count; /* the nearest ones, in which the instance is at level 0 */
    unsigned count;      /* in which it is active */
} rings;

static rings rings_round(const texsim_scene *scene, const texsim_instance *instance, double height)
{
    const texsim_draw_param *row =
        instance->draw_param == TEXSIM_NONE ? NULL : &scene->draw_params[instance->draw_param];
    double reach = row ? fmin(instance->range, row->draw_distance) : instance->range;
    double full_within = row ? draw_row_full_within(row) : 0;
    texsim_vec3 sides = vec3_subtract(instance->box.max, instance->box.min);
    double face = sharpness_box_area(&instance->box), inside = 0, d = 1;
    rings r = {0};
    for (; r.count < RING_COUNT && d < reach; r.count++) {
        double edge = d * QUARTER_OCTAVE, share = sharpness_pixels(height, d) / height;
        double area = sides.x * sides.z + 2 * (sides.x + sides.z) * edge + HALF_TURN * edge * edge;
        r.weights[r.count] = (area - inside) * fmin(1, face * share * share);
        r.full_count += d < full_within;
        inside = area;
        d *= HALF_OCTAVE;
    }
    return r;
}

static void expose(fit_texture *texture, const rings *r, unsigned first, unsigned end, double span,
                   double height)
{
    if (!texture || first == end || !(span > 0))
        return;
    texture->widest_span = fmax(texture->widest_span, span);
    double nearest_bin = round(2 * log2(sharpness_pixels(height, 1) * span));
    for (unsigned ring = first; ring < end; ring++)
        texture->exposure[(size_t)clamp_between(nearest_bin - ring, 0, EXPOSURE_BINS - 1)] +=
            (float)r->weights[ring];
}

static void expose_instance(fitting *fit, const texsim_scene *scene, uint32_t instance)
{
    const texsim_model *model = &scene->models[scene->instances[instance].model];
    double height = fit->screen_height;
    rings r = {0};
    for (uint32_t i = 0; i < model->slot_count; i++) {
        const texsim_slot *slot = &model->slots[i];
        if (!slot->texture || !texsim_scene_asset_mod(scene, slot->asset))
            continue;
        const texsim_asset *asset = &scene->assets[slot->asset];
        const mod_package *source = checked_game_package(fit->game, asset->name);
        if (!source)
            continue;
        if (r.count == 0)
            r = rings_round(scene, &scene->instances[instance], height);
        const fit_package *package = &fit->packages[source - fit->game->packages.items];
        unsigned full_count = asset->pin == TEXSIM_PIN_FULL  ? r.count
                              : asset->pin == TEXSIM_PIN_LOW ? 0
                                                             : r.full_count;
        double span = sharpness_span(scene, instance, slot);
        expose(fit_find_texture(package, TEXSIM_FULL, slot->texture), &r, 0, full_count, span,
               height);
        expose(fit_find_texture(package, TEXSIM_LOW, slot->texture), &r, full_count, r.count, span,
               height);
    }
}

void fit_measure_exposure(fitting *fit)
{
    for (size_t i = 0; i < fit->game->region_count; i++) {
        const texsim_scene *scene = fit->game->regions[i].modded.import.scene;
        for (uint32_t instance = 0; instance < scene->instance_count; instance++)
            expose_instance(fit, scene, instance);
    }
}

double fit_visible_loss(const fit_texture *texture, uint32_t from, uint32_t to)
{
    double before = log2(sharpness_size(fit_shape_after(texture, from)));
    double after = log2(sharpness_size(fit_shape_after(texture, to))), loss = 0;
    for (unsigned bin = 0; bin < EXPOSURE_BINS; bin++)
        loss += texture->exposure[bin] * (clamp_between(bin / 2.0, after, before) - after);
    return loss;
}
