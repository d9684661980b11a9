/* The parts of a simulation. */
#ifndef ENGINE_SIM_H
#define ENGINE_SIM_H

#include "engine/forecast.h"
#include "engine/residency.h"
#include "engine/selection.h"
#include "texsim/sim.h"

struct texsim_sim {
    texsim_options options;
    texsim_policy_host host;
    rules rules;
    roster instances;
    selection *selection;
    demand users;
    forecast forecast;
    store forms;
    residency *residency;
    outlet out;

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

/* Fills in the services that the simulation lends its policy. */
void sim_lend_host(texsim_sim *sim, const texsim_monitor *monitor);

#endif
