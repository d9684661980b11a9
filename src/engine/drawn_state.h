/* Which form of each slot is drawn, and the counters and records that follow. */
#ifndef ENGINE_DRAWN_STATE_H
#define ENGINE_DRAWN_STATE_H

#include "engine/sharpness_meter.h"
#include "engine/store.h"

/* Records the switches and looks of the changed instances, and clears the changes.
 * `meter` is NULL unless sharpness is measured. */
void drawn_state_update(tracked_set *instances, const store *forms, sharpness_meter *meter);

/* Ends the waits that are still open when the simulation does. */
void drawn_state_finish(const tracked_set *instances, totals *sums);

/* How one use of an active instance looks. */
texsim_look drawn_state_look_of_use(const tracked *t, const tracked_use *use, const store *forms);

#endif
