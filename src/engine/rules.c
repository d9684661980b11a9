/* What never changes about an instance during a simulation. */
#include "engine/rules.h"

#include "base/array.h"
#include "base/monitor.h"

#include <math.h>
#include <stdlib.h>

static int compare_uses(const void *a, const void *b)
{
    uint32_t left = ((const model_use *)a)->use.asset;
    uint32_t right = ((const model_use *)b)->use.asset;
    return (left > right) - (left < right);
}

/* Writes the model's slots to `uses`, merges those that share an asset, and gives the count. */
static uint32_t gather_model(const texsim_scene *scene, const texsim_model *model, model_use *uses)
{
    for (uint32_t i = 0; i < model->slot_count; i++) {
        const texsim_slot *slot = &model->slots[i];
        uses[i] = (model_use){{slot->asset, 1, slot->span},
                              .spans_box = slot->span == 0,
                              .has_full = scene->assets[slot->asset].forms[TEXSIM_FULL].exists};
    }
    array_sort(uses, model->slot_count, sizeof *uses, compare_uses);

    uint32_t count = 0;
    for (uint32_t i = 0; i < model->slot_count; i++) {
        if (count == 0 || uses[count - 1].use.asset != uses[i].use.asset) {
            uses[count++] = uses[i];
            continue;
        }
        model_use *merged = &uses[count - 1];
        merged->use.slots++;
        merged->use.span = MAX(merged->use.span, uses[i].use.span);
        merged->spans_box |= uses[i].spans_box;
    }
    return count;
}

bool rules_gather_uses(rules *r, texsim_error *error)
{
    const texsim_scene *scene = r->scene;
    size_t slot_count = 0;
    for (uint32_t i = 0; i < scene->model_count; i++)
        slot_count += scene->models[i].slot_count;
    r->uses = array_new(slot_count, sizeof *r->uses, error);
    r->first_use = array_new((size_t)scene->model_count + 1, sizeof *r->first_use, error);
    if (!r->uses || !r->first_use)
        return false;
    for (uint32_t i = 0; i < scene->model_count; i++)
        r->first_use[i + 1] =
            r->first_use[i] + gather_model(scene, &scene->models[i], r->uses + r->first_use[i]);
    return true;
}

void rules_free(rules *r)
{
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

const model_use *rules_uses(const rules *r, const texsim_instance *instance, uint32_t *count)
{
    *count = r->first_use[instance->model + 1] - r->first_use[instance->model];
    return r->uses + r->first_use[instance->model];
}

texsim_use rules_place_use(const model_use *use, const texsim_instance *instance)
{
    texsim_use placed = use->use;
    if (use->spans_box) {
        const texsim_box *box = &instance->box;
        placed.span = MAX(MAX(placed.span, box->max.x - box->min.x),
                          MAX(box->max.y - box->min.y, box->max.z - box->min.z));
    }
    return placed;
}

texsim_thresholds rules_thresholds(const rules *r, const texsim_instance *instance,
                                   const model_use *use)
{
    if (!r->policy->thresholds || (use && !use->has_full))
        return (texsim_thresholds){.switching = TEXSIM_STAYS_LOW};
    texsim_use placed = use ? rules_place_use(use, instance) : (texsim_use){0};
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
    if (!r->checks_thresholds || limits.switching != TEXSIM_SWITCHES || !slip_in(limits))
        return;
    monitor_warn(r->monitor, "instance \"%s\" has %s", instance->name, slip_in(limits));
    r->checks_thresholds = false;
}
