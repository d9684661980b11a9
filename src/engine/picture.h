/* The picture: which form of each slot is drawn, and the counters and records that follow. */
#ifndef ENGINE_PICTURE_H
#define ENGINE_PICTURE_H

#include "engine/store.h"

/* Records the switches and looks of the roster's changed instances, and clears the changes. */
void picture_record_changes(roster *instances, const store *forms);

/* Ends the waits that are still open when the simulation does. */
void picture_finish(const roster *instances, tally *totals);

/* How one use of an active instance looks. */
texsim_look picture_look_of_use(const tracked *t, const tracked_use *use, const store *forms);

#endif
