/* Which form of each slot is drawn, and the counters and records that follow. */
#ifndef ENGINE_DRAWN_STATE_H
#define ENGINE_DRAWN_STATE_H

#include "engine/sharpness_meter.h"
#include "engine/store.h"

/* Records the switches, looks and sharpness of the changed instances, and clears the changes. */
bool drawn_state_update(tracked_set *instances, const store *forms, sharpness_meter *meter,
                        texsim_error *error);

/* Ends the waits that are still open when the simulation does. */
void drawn_state_finish(const demand *users, totals *sums);

/* How one use of an active instance looks. */
texsim_look drawn_state_look_of_use(const tracked *t, uint32_t use, const store *forms);

#endif
