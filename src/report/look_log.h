/* How each instance looked in each moment of the timeline, for the maps.
 *
 * The log holds a fixed number of changes. Whenever it fills, it stops following half of its
 * instances, picked by a hash, so what remains is an even sample with whole histories. */
#ifndef REPORT_LOOK_LOG_H
#define REPORT_LOOK_LOG_H

#include "base/array.h"
#include "texsim/records.h"

#define LOOK_LOG_CHANGES 1000000

typedef struct look_change {
    uint32_t instance;
    uint32_t previous; /* the instance's change before this one, or TEXSIM_NONE */
    uint16_t moment;
    uint8_t during; /* a texsim_look: the last in the moment, unless one was waiting or missing */
    uint8_t after;
} look_change;

/* What the log knows of an instance without reading its changes. */
typedef struct look_history {
    uint32_t latest; /* its last change, or TEXSIM_NONE */
    uint16_t moment; /* of that change */
    uint8_t ever;    /* as look_log_ever gives it */
} look_history;

typedef struct look_log {
    ARRAY(look_change) changes;
    size_t limit;
    look_history *histories; /* by instance */
    uint32_t instance_count;
    uint32_t one_in; /* a power of two: the share of instances that is still followed */
} look_log;

/* Free it even if this fails. `limit` is at least the number of moments. */
bool look_log_create(look_log *log, uint32_t instance_count, size_t limit, texsim_error *error);
void look_log_free(look_log *log);

bool look_log_add(look_log *log, uint32_t instance, uint32_t moment, texsim_look look,
                  texsim_error *error);

typedef struct look_step {
    uint32_t instance;
    uint16_t moment;
    uint8_t look; /* a texsim_look */
} look_step;

bool look_log_add_steps(look_log *log, const look_step *steps, size_t count, texsim_error *error);

/* Follows timeline_join_pairs. */
void look_log_join_pairs(look_log *log);

bool look_log_follows(const look_log *log, uint32_t instance);
/* An instance's changes, latest first. NULL after the earliest. */
const look_change *look_log_latest(const look_log *log, uint32_t instance);
const look_change *look_log_before(const look_log *log, const look_change *change);

texsim_look look_log_at(const look_log *log, uint32_t instance, uint32_t moment);
/* The looks that an instance was ever given while it was followed, as bits by texsim_look. */
unsigned look_log_ever(const look_log *log, uint32_t instance);
#define LOOKS_AT_LEVEL_0 (1U << TEXSIM_LOOK_WAITING | 1U << TEXSIM_LOOK_FULL)

#endif
