/* A scene's rules, reduced to what a survey asks: within which distance of an instance is a form
 * resident? */
#ifndef COMMANDS_SURVEY_NEEDS_H
#define COMMANDS_SURVEY_NEEDS_H

#include "base/array.h"
#include "texsim/sim.h"

/* A bundle is something that is needed whole. The first bundles are the single forms, and the
 * others are lists of them: what a model needs while it is active, and at level 0. */
static inline uint32_t needs_form(uint32_t asset, texsim_level level)
{
    return 2 * asset + level;
}

/* The bundle is needed while the distance to the instance's box is below `reach`. */
typedef struct need {
    double reach;
    uint32_t bundle;
} need;

/* An instance, with a run of its needs. The longest reach comes first. */
typedef struct needer {
    const texsim_box *box;
    uint32_t first, end;
} needer;

typedef enum needs_kind {
    NEEDS_ON_ARRIVAL, /* in the first frame, with the ramp over: the inner thresholds */
    NEEDS_AT_MOST     /* after any path: the outer thresholds, without pressure */
} needs_kind;

/* A zeroed one can be freed. It borrows the scene's boxes. */
typedef struct need_table {
    needs_kind kind;
    uint32_t form_count, bundle_count;
    uint64_t *form_bytes;
    uint64_t fixed_bytes;    /* the policy's own, at every place */
    uint32_t *first_member;  /* by bundle from `form_count` on, and one past the last */
    ARRAY(uint32_t) members; /* forms */
    ARRAY(need) needs;
    ARRAY(needer) needers; /* the instances that need anything */
    double longest_reach;  /* of those that have an end */
} need_table;

/* `sim` has stepped one frame, with a warm start and no budget. It can be freed afterwards. */
bool needs_gather(need_table *table, const texsim_sim *sim, needs_kind kind, texsim_error *error);
void needs_free(need_table *table);

#endif
