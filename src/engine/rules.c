/* What never changes about an instance during a simulation. */
#include "engine/rules.h"

#include "base/array.h"
#include "base/monitor.h"
#include "base/sort.h"
#include "engine/sharpness.h"
#include "scene/repackage.h"
#include "scene/textures.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static int compare_uses(const void *a, const void *b)
{
    uint32_t left = ((const model_use *)a)->use.asset;
    uint32_t right = ((const model_use *)b)->use.asset;
    return (left > right) - (left < right);
}

static model_use use_of(const texsim_scene *scene, const texsim_slot *slot, uint32_t asset)
{
    const texsim_asset *row = &scene->assets[asset];
    bool starts_chain = scene_chain_place(scene, asset) == 1;
    return (model_use){
        .use = {asset, asset == slot->asset, slot->span},
        .spans_box = slot->span == 0,
        .has_low = row->forms[TEXSIM_LOW].exists,
        .has_full = row->forms[TEXSIM_FULL].exists,
        .pin = (uint8_t)row->pin,
        .chain_length = (uint8_t)(starts_chain ? scene_chain_length(scene, asset) : 0),
    };
}

/* Writes the model's slots to `uses`, merges those that share an asset, and gives the count. A
 * slot on a chain of mips also uses the chain's other assets, where it counts as no slot. */
static uint32_t gather_model(const texsim_scene *scene, const texsim_model *model, model_use *uses)
{
    uint32_t unmerged = 0;
    for (uint32_t i = 0; i < model->slot_count; i++) {
        const texsim_slot *slot = &model->slots[i];
        uint32_t end = slot->asset + scene_chain_length(scene, slot->asset);
        for (uint32_t asset = slot->asset; asset < end; asset++)
            uses[unmerged++] = use_of(scene, slot, asset);
    }
    array_sort(uses, unmerged, sizeof *uses, compare_uses);

    uint32_t count = 0;
    for (uint32_t i = 0; i < unmerged; i++) {
        if (count == 0 || uses[count - 1].use.asset != uses[i].use.asset) {
            uses[count++] = uses[i];
            continue;
        }
        model_use *merged = &uses[count - 1];
        merged->use.slots += uses[i].use.slots;
        merged->use.span = MAX(merged->use.span, uses[i].use.span);
        merged->spans_box |= uses[i].spans_box;
    }
    return count;
}

static bool gather_uses(rules *r, texsim_error *error)
{
    const texsim_scene *scene = r->scene;
    size_t most_uses = 0;
    for (uint32_t i = 0; i < scene->model_count; i++)
        for (uint32_t slot = 0; slot < scene->models[i].slot_count; slot++)
            most_uses += scene_chain_length(scene, scene->models[i].slots[slot].asset);
    r->uses = array_new(most_uses, sizeof *r->uses, error);
    r->first_use = array_new((size_t)scene->model_count + 1, sizeof *r->first_use, error);
    if (!r->uses || !r->first_use)
        return false;
    for (uint32_t i = 0; i < scene->model_count; i++)
        r->first_use[i + 1] =
            r->first_use[i] + gather_model(scene, &scene->models[i], r->uses + r->first_use[i]);
    return true;
}

static uint64_t round_up(uint64_t bytes, uint64_t step)
{
    return (bytes + step - 1) / step * step;
}

/* Each texture is rounded up on its own. A form that has no sizes, or only some of its textures'
 * mips, is rounded up as one. */
static bool size_forms(rules *r, texsim_error *error)
{
    const texsim_scene *scene = r->scene;
    size_t count = 2 * (size_t)scene->asset_count;
    uint64_t alignment = r->options->alignment;
    uint64_t *pixels = array_new(count, sizeof *pixels, error);
    r->form_bytes = pixels ? array_new(count, sizeof *r->form_bytes, error) : NULL;
    for (uint32_t i = 0; r->form_bytes && alignment > 1 && i < scene->texture_count; i++) {
        for (texsim_level level = TEXSIM_FULL; level <= TEXSIM_LOW; level++) {
            size_t form = 2 * (size_t)scene->textures[i].asset + level;
            uint64_t bytes =
                texture_form_bytes(texture_drawn_at(scene, &scene->textures[i], level));
            pixels[form] += bytes;
            r->form_bytes[form] += round_up(bytes, alignment);
        }
    }
    for (size_t form = 0; r->form_bytes && form < count; form++) {
        uint64_t bytes = scene->assets[form / 2].forms[form % 2].bytes;
        bool holds_whole_textures = pixels[form] > 0 && pixels[form] <= bytes;
        r->form_bytes[form] =
            holds_whole_textures ? MAX(r->form_bytes[form], bytes) : round_up(bytes, alignment);
    }
    free(pixels);
    return r->form_bytes != NULL;
}

bool rules_prepare(rules *r, texsim_error *error)
{
    return gather_uses(r, error) && size_forms(r, error);
}

void rules_free(rules *r)
{
    free(r->form_bytes);
    free(r->uses);
    free(r->first_use);
}

double rules_range(const rules *r, const texsim_instance *instance)
{
    if (r->options->activation == TEXSIM_ACTIVATION_ALL)
        return INFINITY;
    if (instance->draw_param == TEXSIM_NONE)
        return instance->range;
    return MIN(instance->range, r->scene->draw_params[instance->draw_param].draw_distance);
}

uint32_t rules_find_use(const rules *r, uint32_t model, uint32_t asset)
{
    const model_use *uses = r->uses + r->first_use[model];
    size_t count = r->first_use[model + 1] - r->first_use[model];
    size_t place = sorted_lower_bound(uses, count, sizeof *uses, &(model_use){.use.asset = asset},
                                      compare_uses);
    assert(place < count && uses[place].use.asset == asset);
    return (uint32_t)place;
}

texsim_use rules_place_use(const rules *r, const model_use *use, const texsim_instance *instance)
{
    texsim_use placed = use->use;
    placed.span *= texsim_scene_span_scale(r->scene, (uint32_t)(instance - r->scene->instances));
    if (use->spans_box)
        placed.span = fmax(placed.span, sharpness_box_side(&instance->box));
    return placed;
}

texsim_thresholds rules_thresholds(const rules *r, const texsim_instance *instance,
                                   const model_use *use)
{
    if (!r->policy->thresholds || (use && !use->has_full))
        return (texsim_thresholds){.switching = TEXSIM_STAYS_LOW};
    texsim_use placed = use ? rules_place_use(r, use, instance) : (texsim_use){0};
    texsim_thresholds thresholds =
        r->policy->thresholds(r->policy_state, instance, use ? &placed : NULL);
    thresholds.scale *= r->options->border_scale;
    return thresholds;
}

void rules_check_ranges(const rules *r)
{
    for (uint32_t i = 0; i < r->scene->instance_count; i++) {
        const texsim_instance *instance = &r->scene->instances[i];
        if (rules_range(r, instance) == 0) {
            monitor_warn(r->monitor,
                         "instance \"%s\" has a %s of 0, so it is never active; for no limit, set "
                         "it to INFINITY",
                         instance->name, instance->range == 0 ? "range" : "draw_distance");
            return;
        }
    }
}

static const char *slip_in(texsim_thresholds limits)
{
    if (isnan(limits.enter) || isnan(limits.leave) || isnan(limits.scale))
        return "a threshold that is not a number; give metres";
    if (limits.scale == 0)
        return "a threshold scale of 0, so it never turns full; set the scale, usually to 1";
    if (limits.enter > limits.leave)
        return "`enter` above `leave`, so between them it switches in every frame; exchange them";
    return NULL;
}

void rules_check_thresholds(rules *r, const texsim_instance *instance, texsim_thresholds limits)
{
    if (limits.switching != TEXSIM_SWITCHES || !slip_in(limits))
        return;
    monitor_warn(r->monitor, "instance \"%s\" has %s", instance->name, slip_in(limits));
    r->checks_thresholds = false;
}
