/* The parts of a simulation. */
#ifndef ENGINE_SIM_H
#define ENGINE_SIM_H

#include "engine/residency.h"
#include "engine/selection.h"
#include "engine/sharpness_meter.h"
#include "engine/what_if.h"
#include "texsim/sim.h"

struct texsim_sim {
    texsim_options options;
    texsim_policy_host host;
    rules rules;
    tracked_set instances;
    selection *selection;
    demand users;
    what_if what_if;
    store forms;
    residency *residency;
    sharpness_meter *sharpness;
    record_sink out;

    viewpoint view;
    texsim_frame_record counters;
    double *columns;
    uint64_t frames_stepped;
    uint64_t created; /* nanoseconds */
    bool is_over;     /* it has finished or failed */
};

/* Warns of each option that was set and belongs to another game. */
void sim_warn_of_other_games(const texsim_options *options, const char *game,
                             const texsim_monitor *monitor);

/* What the last frame's levels were stepped with. Its factors are the policy's own. */
const viewpoint *sim_view(const texsim_sim *sim);

/* Whether the scene has the form. If not, it warns that the caller's `function` was misused. */
bool sim_has_form(const texsim_sim *sim, const char *function, uint32_t asset, texsim_level form);

/* Fills in `host`, through which the policy calls the engine. */
void sim_init_host(texsim_sim *sim);

#endif
