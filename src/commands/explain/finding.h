/* The one reason for a form in one frame, with the numbers behind it. */
#ifndef COMMANDS_EXPLAIN_FINDING_H
#define COMMANDS_EXPLAIN_FINDING_H

#include "base/bytes.h"
#include "texsim/sim.h"

typedef enum reason {
    REASON_INACTIVE,
    REASON_NEAR,
    REASON_TOO_FAR,
    REASON_IN_BAND,
    REASON_RAMPING,
    REASON_GATED,
    REASON_PRESSURE,
    REASON_UNSWITCHED,
    REASON_PINNED,
    REASON_ONE_FORM,
    REASON_WAITING,
    REASON_REFUSED
} reason;

typedef enum rule_kind {
    RULE_BORDER,    /* one level an instance, from its draw parameters, kA and kB */
    RULE_PER_ASSET, /* one for each of its assets, from a threshold T */
    RULE_GROUND     /* one level a cell, from its plain distance */
} rule_kind;

rule_kind rule_of(const texsim_sim *sim);

typedef struct finding {
    uint64_t frame;
    double time;
    texsim_look look;
    texsim_level level;
    reason why;
    uint32_t asset; /* that the reason is about; TEXSIM_NONE if the whole instance */
    uint32_t loads_ahead;
    double distance, d, range, fov_y;
    texsim_thresholds thresholds;
    texsim_factors factors;
} finding;

finding finding_of_instance(const texsim_sim *sim, const texsim_scene *scene, uint32_t instance);
finding finding_of_use(const texsim_sim *sim, const texsim_scene *scene, uint32_t instance,
                       uint32_t use);

/* The values of d below which the level turns full, and from which it turns low. */
double finding_full_below(const finding *f);
double finding_low_from(const finding *f);

#endif
