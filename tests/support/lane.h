/* A replay small enough to work out by hand, with names that try to be markup and formulas.
 *
 * The camera goes from x = 0 to x = 100 in 10 s at 1 fps, and is cut back to 0 at 12 s. Two points
 * at x = 50 and x = 90 turn full within 15 m. Each has an asset of 1,000 bytes low and 1 MiB full,
 * loaded on demand from a device that takes 1.5 s for a full form. */
#ifndef SUPPORT_LANE_H
#define SUPPORT_LANE_H

#include "texsim/sim.h"

#define LANE_NEAR_INSTANCE "</script><b>near\x1B[31m"
#define LANE_FAR_INSTANCE "far, \"quoted\""
#define LANE_NEAR_ASSET "=1+1"

/* The test may edit the options and set a policy before it replays. */
typedef struct lane {
    texsim_scene *scene;
    texsim_trace *trace;
    texsim_options options;
    const texsim_policy *policy;
    texsim_summary *summary;
} lane;

lane lane_create(void);
void lane_free(lane *l);
/* `observer` may be NULL. */
bool lane_replay(lane *l, const texsim_observer *observer, texsim_error *error);

/* Never switches. It has the columns ring_0, ring_1 and cache_bytes, and the figures rings.0,
 * rings.1, speed.top and measured.lane_seconds. */
extern const texsim_policy lane_policy;

#endif
