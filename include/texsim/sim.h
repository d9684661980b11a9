/* A simulation, stepped one frame at a time. */
#ifndef TEXSIM_SIM_H
#define TEXSIM_SIM_H

#include "texsim/policy.h"
#include "texsim/records.h"

TEXSIM_BEGIN

/* The options and the list of observers are copied; the rest must outlive the simulation. */
typedef struct texsim_setup {
    /* The scene to simulate. Required. */
    const texsim_scene *scene;
    /* Default NULL: texsim_options_default. */
    const texsim_options *options;
    /* Default NULL: the policy of the scene's game. */
    const texsim_policy *policy;
    /* Who gets the records, and how many of them there are. Default none. */
    const texsim_observer *observers;
    size_t observer_count;
    /* Who gets warnings and progress. Default NULL: no one. */
    const texsim_monitor *monitor;
} texsim_setup;

/* A simulation before its first frame. */
TEXSIM_API texsim_sim *texsim_sim_create(const texsim_setup *setup, texsim_error *error);
/* Frees a simulation, whether or not it has finished. */
TEXSIM_API void texsim_sim_free(texsim_sim *sim);

/* Runs one frame. Time must not decrease. After a failure the simulation can only be freed. */
TEXSIM_API bool texsim_sim_step(texsim_sim *sim, const texsim_frame *frame, texsim_error *error);

/* Ends the simulation, which can then only be freed. The summary is the caller's. */
TEXSIM_API texsim_summary *texsim_sim_finish(texsim_sim *sim, texsim_error *error);

/* Steps a new simulation through every frame of a trace. The summary is the caller's. */
TEXSIM_API texsim_summary *texsim_replay(const texsim_setup *setup, const texsim_trace *trace,
                                         texsim_error *error);

/* The rest describes the last frame stepped. Given an index that the scene lacks, a function warns
 * through the monitor, and describes something inactive or absent. */

/* The frame's counters, which last until the next step. */
TEXSIM_API const texsim_frame_record *texsim_sim_counters(const texsim_sim *sim);
/* The frame's factors, as they act on d. Under `ignores_fov` they are therefore the policy's times
 * the field-of-view factor. */
TEXSIM_API texsim_factors texsim_sim_factors(const texsim_sim *sim);
/* The policy in use. */
TEXSIM_API const texsim_policy *texsim_sim_policy(const texsim_sim *sim);

/* One instance in one frame. */
typedef struct texsim_instance_state {
    /* How it is drawn. */
    texsim_look look;
    /* Full if any of its levels is. */
    texsim_level level;
    /* Metres from the camera to its box, and that times the field-of-view factor. */
    double distance, d;
    /* Metres within which it turns active; INFINITY if it always is. */
    double activation_range;
    /* Those of its one level, under TEXSIM_LEVEL_PER_INSTANCE. */
    texsim_thresholds thresholds;
    /* How many distinct assets it uses. */
    uint32_t use_count;
    TEXSIM_RESERVED(8);
} texsim_instance_state;

/* Describes the instance of that index. */
TEXSIM_API texsim_instance_state texsim_sim_instance(const texsim_sim *sim, uint32_t instance);

/* One instance's use of one asset, in one frame. */
typedef struct texsim_use_state {
    /* The asset and its slots. */
    texsim_use use;
    /* The level that it follows, before any pin. */
    texsim_level level;
    /* That level's thresholds, with the option `border_scale` in their scale. */
    texsim_thresholds thresholds;
    /* How its slots are drawn, after any pin. */
    texsim_look look;
    TEXSIM_RESERVED(8);
} texsim_use_state;

/* Describes a use, counted from 0 in the order of the scene's assets. */
TEXSIM_API texsim_use_state texsim_sim_use(const texsim_sim *sim, uint32_t instance, uint32_t use);

/* How sharp one slot of an instance is, in one frame. A size is the square root of a width times a
 * height, in texels. */
typedef struct texsim_slot_state {
    /* The index of its texture. If it is TEXSIM_NONE, the slot has no size and the rest is 0. */
    uint32_t texture;
    /* Metres that one repeat covers on this instance. */
    double span;
    /* The size that it draws, which is 1 if it is missing or inactive, and those of its forms. */
    double drawn_size, low_size, full_size;
    /* The size that the screen could show from here. */
    double screen_size;
    /* Mips that streaming withholds, and all that the screen could use and does not get. */
    double mips_short, mips_magnified;
    /* The d, in metres, from which the low form is not magnified. */
    double low_enough_from;
    TEXSIM_RESERVED(4);
} texsim_slot_state;

/* Describes a slot, counted from 0 in the order of the instance's model. */
TEXSIM_API texsim_slot_state texsim_sim_slot(const texsim_sim *sim, uint32_t instance,
                                             uint32_t slot);

/* How far a form is on its way to memory. */
typedef enum texsim_form_stage {
    TEXSIM_FORM_ABSENT,  /* not needed, and not there */
    TEXSIM_FORM_REFUSED, /* needed, and kept out by the budget */
    TEXSIM_FORM_QUEUED,  /* requested, and waiting for the device */
    TEXSIM_FORM_LOADING, /* being read or decoded */
    TEXSIM_FORM_RESIDENT /* in memory */
} texsim_form_stage;

/* One form in one frame. */
typedef struct texsim_form_state {
    /* Where it is. */
    texsim_form_stage stage;
    /* Whether a level wants it, and whether it should be resident. */
    bool wanted, needed;
    /* The time of its request, in seconds; NAN unless it is queued, loading or resident. */
    double requested;
    /* For a queued form: the loads in flight or before it in the queue. */
    uint32_t loads_ahead;
    TEXSIM_RESERVED(8);
} texsim_form_state;

/* Describes a form of the asset of that index. */
TEXSIM_API texsim_form_state texsim_sim_form(const texsim_sim *sim, uint32_t asset,
                                             texsim_level form);

TEXSIM_END
#endif
