/* The functions through which a policy calls the engine. */
#include "engine/sim.h"

#include <math.h>

static uint64_t wanted_bytes(const void *engine)
{
    return ((const texsim_sim *)engine)->counters.wanted_bytes;
}

static uint64_t wanted_bytes_at(void *engine, double k)
{
    texsim_sim *sim = engine;
    return residency_wanted_low_bytes(sim->residency) +
           what_if_full_bytes(&sim->what_if, &sim->view, k);
}

static bool is_resident(const void *engine, uint32_t asset, texsim_level form)
{
    const texsim_sim *sim = engine;
    return sim_has_form(sim, __func__, asset, form) &&
           store_stage_of(&sim->forms, form_id_of(asset, form)) == STORE_RESIDENT;
}

static void hold(void *engine, uint32_t asset, texsim_level form, double urgency)
{
    texsim_sim *sim = engine;
    if (sim_has_form(sim, __func__, asset, form))
        demand_hold(&sim->users, asset, form, urgency > 0 ? urgency : 0);
}

static void release(void *engine, uint32_t asset, texsim_level form)
{
    texsim_sim *sim = engine;
    if (sim_has_form(sim, __func__, asset, form))
        demand_hold(&sim->users, asset, form, NAN);
}

static void reserve(void *engine, uint64_t bytes)
{
    texsim_frame_record *counters = &((texsim_sim *)engine)->counters;
    counters->wanted_bytes += bytes;
    counters->needed_bytes += bytes;
    counters->in_use_bytes += bytes;
    counters->resident_bytes += bytes;
}

void sim_init_host(texsim_sim *sim)
{
    sim->host = (texsim_policy_host){
        .scene = sim->rules.scene,
        .options = &sim->options,
        .monitor = sim->rules.monitor,
        .engine = sim,
        .wanted_bytes_at = wanted_bytes_at,
        .wanted_bytes = wanted_bytes,
        .is_resident = is_resident,
        .hold = hold,
        .release = release,
        .reserve = reserve,
    };
}
