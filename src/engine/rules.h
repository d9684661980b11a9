/* What never changes about an instance during a simulation: its range, uses and thresholds. */
#ifndef ENGINE_RULES_H
#define ENGINE_RULES_H

#include "texsim/policy.h"

/* An active instance stays so for this much further than its range. */
#define ACTIVATION_PLAY 10.0

typedef struct model_use {
    texsim_use use; /* `span` is the largest that a slot states */
    bool spans_box; /* some slot states none */
    bool has_low, has_full;
    uint8_t pin;          /* a texsim_pin */
    uint8_t chain_length; /* of the chain of mips that the asset starts; otherwise 0 */
} model_use;

/* Whether an active use, at that level, wants its asset's full form. */
static inline bool use_wants_full_at(const model_use *use, texsim_level level)
{
    return use->has_full &&
           (use->pin == TEXSIM_PIN_NONE ? level == TEXSIM_FULL : use->pin == TEXSIM_PIN_FULL);
}

typedef struct rules {
    const texsim_scene *scene;
    const texsim_options *options;
    const texsim_policy *policy;
    void *policy_state;
    const texsim_monitor *monitor;
    /* The policy or the scene is the caller's own work, and no slip in a threshold is known yet. */
    bool checks_thresholds;
    model_use *uses;      /* model by model, in the order of the assets */
    uint32_t *first_use;  /* by model, and one past the last */
    uint64_t *form_bytes; /* by asset, then by level */
} rules;

/* The caller sets the fields before `uses`. */
bool rules_prepare(rules *r, texsim_error *error);
void rules_free(rules *r);

/* R; INFINITY if the instance is always active. */
double rules_range(const rules *r, const texsim_instance *instance);

/* What a form takes in memory, after the option `alignment`. */
static inline uint64_t rules_form_bytes(const rules *r, uint32_t asset, texsim_level level)
{
    return r->form_bytes[2 * (size_t)asset + level];
}

static inline const model_use *rules_model_uses(const rules *r, uint32_t model, uint32_t *count)
{
    *count = r->first_use[model + 1] - r->first_use[model];
    return r->uses + r->first_use[model];
}

static inline const model_use *rules_uses(const rules *r, const texsim_instance *instance,
                                          uint32_t *count)
{
    return rules_model_uses(r, instance->model, count);
}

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
