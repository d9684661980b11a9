/* Describing the last frame of a simulation. */
#include "base/monitor.h"
#include "engine/drawn_state.h"
#include "engine/sim.h"

#include <inttypes.h>

const texsim_frame_record *texsim_sim_counters(const texsim_sim *sim)
{
    return &sim->counters;
}

texsim_factors texsim_sim_factors(const texsim_sim *sim)
{
    texsim_factors factors = sim->view.factors;
    if (sim->rules.policy->ignores_fov) {
        factors.ka *= sim->view.fov_factor;
        factors.kb *= sim->view.fov_factor;
    }
    return factors;
}

const viewpoint *sim_view(const texsim_sim *sim)
{
    return &sim->view;
}

const texsim_policy *texsim_sim_policy(const texsim_sim *sim)
{
    return sim->rules.policy;
}

static bool is_per_asset(const texsim_sim *sim)
{
    return sim->rules.policy->scope == TEXSIM_LEVEL_PER_ASSET;
}

static bool is_index(const texsim_sim *sim, const char *function, const char *kind, uint32_t index,
                     uint32_t count)
{
    if (index == TEXSIM_NONE)
        monitor_warn(sim->rules.monitor,
                     "%s was given TEXSIM_NONE as its %s; check the search that gave it", function,
                     kind);
    else if (index >= count)
        monitor_warn(sim->rules.monitor, "%s was given %s %" PRIu32 ", and there are only %" PRIu32,
                     function, kind, index, count);
    return index < count;
}

bool sim_has_form(const texsim_sim *sim, const char *function, uint32_t asset, texsim_level form)
{
    return is_index(sim, function, "asset", asset, sim->rules.scene->asset_count) &&
           is_index(sim, function, "form", (uint32_t)form, 2);
}

texsim_instance_state texsim_sim_instance(const texsim_sim *sim, uint32_t instance)
{
    if (!is_index(sim, __func__, "instance", instance, sim->rules.scene->instance_count))
        return (texsim_instance_state){.level = TEXSIM_LOW,
                                       .distance = NAN,
                                       .d = NAN,
                                       .activation_range = NAN,
                                       .thresholds.switching = TEXSIM_STAYS_LOW};
    const texsim_instance *row = &sim->rules.scene->instances[instance];
    const tracked *t = tracked_set_find(&sim->instances, instance);
    double distance = texsim_box_distance(&row->box, sim->view.position);
    texsim_instance_state state = {
        .look = t ? (texsim_look)t->shown.look : TEXSIM_LOOK_INACTIVE,
        .level = t && t->shown.wants_full ? TEXSIM_FULL : TEXSIM_LOW,
        .distance = distance,
        .d = distance * sim->view.fov_factor,
        .activation_range = rules_range(&sim->rules, row),
    };
    if (!is_per_asset(sim))
        state.thresholds = rules_thresholds(&sim->rules, row, NULL);
    rules_uses(&sim->rules, row, &state.use_count);
    return state;
}

texsim_use_state texsim_sim_use(const texsim_sim *sim, uint32_t instance, uint32_t use)
{
    const texsim_use_state none = {
        .use.asset = TEXSIM_NONE, .level = TEXSIM_LOW, .thresholds.switching = TEXSIM_STAYS_LOW};
    if (!is_index(sim, __func__, "instance", instance, sim->rules.scene->instance_count))
        return none;
    const texsim_instance *row = &sim->rules.scene->instances[instance];
    const tracked *t = tracked_set_find(&sim->instances, instance);
    bool is_active = t && t->active;
    uint32_t count;
    const model_use *shared = rules_uses(&sim->rules, row, &count);
    if (!is_index(sim, __func__, "use", use, count))
        return none;
    shared += use;
    return (texsim_use_state){
        .use = rules_place_use(&sim->rules, shared, row),
        .level = is_active ? tracked_level(t, tracked_level_of_use(t, use)) : TEXSIM_LOW,
        .thresholds = rules_thresholds(&sim->rules, row, is_per_asset(sim) ? shared : NULL),
        .look = is_active ? drawn_state_look_of_use(t, use, &sim->forms) : TEXSIM_LOOK_INACTIVE,
    };
}

texsim_slot_state texsim_sim_slot(const texsim_sim *sim, uint32_t instance, uint32_t slot)
{
    const texsim_scene *scene = sim->rules.scene;
    if (!is_index(sim, __func__, "instance", instance, scene->instance_count) ||
        !is_index(sim, __func__, "slot", slot,
                  scene->models[scene->instances[instance].model].slot_count))
        return (texsim_slot_state){.texture = TEXSIM_NONE};
    return sharpness_meter_describe(sim->sharpness, tracked_set_find(&sim->instances, instance),
                                    instance, slot);
}

texsim_form_state texsim_sim_form(const texsim_sim *sim, uint32_t asset, texsim_level form)
{
    if (!sim_has_form(sim, __func__, asset, form))
        return (texsim_form_state){.stage = TEXSIM_FORM_ABSENT, .requested = NAN};
    return residency_describe(sim->residency, form_id_of(asset, form));
}
