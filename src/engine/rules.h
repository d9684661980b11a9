/* What never changes about an instance during a simulation: its range, uses and thresholds. */
#ifndef ENGINE_RULES_H
#define ENGINE_RULES_H

#include "texsim/policy.h"

/* An active instance stays so for this much further than its range. */
#define ACTIVATION_PLAY 10.0

typedef struct model_use {
    texsim_use use; /* `span` is the largest that a slot states */
    bool spans_box; /* some slot states none */
    bool has_full;
} model_use;

typedef struct rules {
    const texsim_scene *scene;
    const texsim_options *options;
    const texsim_policy *policy;
    void *policy_state;
    const texsim_monitor *monitor;
    /* The policy or the scene is the caller's own work, and no slip in a threshold is known yet. */
    bool checks_thresholds;
    model_use *uses;     /* model by model, in the order of the assets */
    uint32_t *first_use; /* by model, and one past the last */
} rules;

/* The caller sets the fields before `uses`. */
bool rules_gather_uses(rules *r, texsim_error *error);
void rules_free(rules *r);

/* R; INFINITY if the instance is always active. */
double rules_range(const rules *r, const texsim_instance *instance);

const model_use *rules_uses(const rules *r, const texsim_instance *instance, uint32_t *count);
/* The place among its uses of an asset that the model uses. */
uint32_t rules_find_use(const rules *r, uint32_t model, uint32_t asset);
texsim_use rules_place_use(const rules *r, const model_use *use, const texsim_instance *instance);

/* `use` is NULL for the level of a whole instance. */
texsim_thresholds rules_thresholds(const rules *r, const texsim_instance *instance,
                                   const model_use *use);

/* Each warns, once, of a value that a caller has probably left at 0 or exchanged. */
void rules_check_ranges(const rules *r);
void rules_check_thresholds(rules *r, const texsim_instance *instance, texsim_thresholds limits);

#endif
