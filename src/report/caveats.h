/* The sentences that qualify a result, so that the terminal and the page say the same.
 *
 * Each function appends whole sentences, or nothing if there is nothing to say. */
#ifndef REPORT_CAVEATS_H
#define REPORT_CAVEATS_H

#include "base/bytes.h"
#include "texsim/summary.h"

/* The sentence that goes with every memory figure. */
#define MEMORY_COVERS \
    "Memory covers the scene's textures under the assumed activation, not all of the game's " \
    "video memory. Environment probes, characters and effects are not counted."

/* Only a list, for another sentence: "205,321 instances without textures, 3 missing models". */
void incomplete_write(buffer *out, const texsim_incomplete *incomplete);
/* That list, and what it means for the memory figures. */
void caveat_left_out(buffer *out, const texsim_incomplete *incomplete);

/* Why a budget that was not exceeded may still be too small, though the scene is complete. It is a
 * clause, or NULL. */
const char *budget_doubt(const texsim_summary *summary);

/* Whether the device kept up, by how long its loads took. Rates alone cannot tell: a slow access
 * keeps a drive far below its top speed while loads queue. */
typedef enum device_pace {
    PACE_UNKNOWN, /* no load ended, or loads take no time */
    PACE_KEPT_UP,
    PACE_SOME_LATE, /* at most 5 % of the loads */
    PACE_BEHIND
} device_pace;

device_pace device_pace_of(const texsim_summary *summary);
/* That verdict, and the figures that it rests on. */
void caveat_device(buffer *out, const texsim_summary *summary);
/* The most that one frame asked for. */
void caveat_burst(buffer *out, const texsim_summary *summary);

/* How much of the scene the path used. */
void caveat_coverage(buffer *out, const texsim_summary *summary);
/* Why more was resident than all that was in use. */
void caveat_lingering(buffer *out, const texsim_summary *summary);
/* That blur is understated, since the policy asked for less. */
void caveat_pressure(buffer *out, const texsim_summary *summary);
/* That streaming came to rest before the picture was complete. */
void caveat_settles(buffer *out, const texsim_summary *summary, const texsim_scene *scene);
/* What sharpness was measured on, or why it was not. */
void caveat_sharpness(buffer *out, const texsim_summary *summary);

#endif
