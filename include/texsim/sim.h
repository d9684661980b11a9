/* A simulation, stepped one frame at a time. */
#ifndef TEXSIM_SIM_H
#define TEXSIM_SIM_H

#include "texsim/policy.h"
#include "texsim/records.h"

TEXSIM_BEGIN

/* The options and the list of observers are copied; the rest must outlive the simulation. */
typedef struct texsim_setup {
    const texsim_scene *scene;
    const texsim_options *options; /* NULL for the defaults */
    const texsim_policy *policy;   /* NULL for that of the scene's game */
    const texsim_observer *observers;
    size_t observer_count;
    const texsim_monitor *monitor;
} texsim_setup;

TEXSIM_API texsim_sim *texsim_sim_create(const texsim_setup *setup, texsim_error *error);
TEXSIM_API void texsim_sim_free(texsim_sim *sim);

/* Time must not decrease. After a failure the simulation can only be freed. */
TEXSIM_API bool texsim_sim_step(texsim_sim *sim, const texsim_frame *frame, texsim_error *error);

/* Ends the simulation, which can then only be freed. The summary is the caller's. */
TEXSIM_API texsim_summary *texsim_sim_finish(texsim_sim *sim, texsim_error *error);

/* Steps a new simulation through every frame of a trace. */
TEXSIM_API texsim_summary *texsim_replay(const texsim_setup *setup, const texsim_trace *trace,
                                         texsim_error *error);

/* The rest describes the last frame stepped. */

TEXSIM_API const texsim_frame_record *texsim_sim_counters(const texsim_sim *sim);
TEXSIM_API texsim_factors texsim_sim_factors(const texsim_sim *sim);
TEXSIM_API const texsim_policy *texsim_sim_policy(const texsim_sim *sim);

typedef struct texsim_instance_state {
    texsim_look look;
    texsim_level level; /* full if any of its levels is */
    double distance, d;
    double activation_range;      /* R; INFINITY if it is always active */
    texsim_thresholds thresholds; /* of its one level, under TEXSIM_LEVEL_PER_INSTANCE */
    uint32_t use_count;
} texsim_instance_state;

TEXSIM_API texsim_instance_state texsim_sim_instance(const texsim_sim *sim, uint32_t instance);

typedef struct texsim_use_state {
    texsim_use use;
    texsim_level level;           /* the level it follows, before any pin */
    texsim_thresholds thresholds; /* of that level, with `border_scale` in the scale */
    texsim_look look;             /* of its slots, after any pin */
} texsim_use_state;

/* An instance's uses are in the order of the scene's assets. */
TEXSIM_API texsim_use_state texsim_sim_use(const texsim_sim *sim, uint32_t instance, uint32_t use);

typedef enum texsim_form_stage {
    TEXSIM_FORM_ABSENT,
    TEXSIM_FORM_REFUSED, /* needed, and kept out by the budget */
    TEXSIM_FORM_QUEUED,
    TEXSIM_FORM_LOADING,
    TEXSIM_FORM_RESIDENT
} texsim_form_stage;

typedef struct texsim_form_state {
    texsim_form_stage stage;
    bool wanted, needed;
    double requested;     /* NAN unless queued, loading or resident */
    uint32_t loads_ahead; /* of a queued form: those in flight or before it in the queue */
} texsim_form_state;

TEXSIM_API texsim_form_state texsim_sim_form(const texsim_sim *sim, uint32_t asset,
                                             texsim_level form);

TEXSIM_END
#endif
