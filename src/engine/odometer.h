/* An odometer with alarms: a timer wheel whose time is distance.
 *
 * An alarm may ring early, by up to an eighth of its sleep, and never late. Its owner looks again
 * and sets a new one, so the wheel never has to move an alarm from a coarse slot to a fine one. */
#ifndef ENGINE_ODOMETER_H
#define ENGINE_ODOMETER_H

#include "base/arena.h"

enum { ODOMETER_WHEELS = 10, ODOMETER_SLOTS = 64 };

/* Lives inside its owner. Zeroed, it is not set. */
typedef struct odometer_alarm {
    struct odometer_slot *slot;
    struct odometer_alarm **entry; /* in that slot */
} odometer_alarm;

/* A stack of small blocks. Unlike a list's, a block's alarms can be prefetched together; unlike
 * an array for each slot, the blocks of all slots lie on a few pages. */
typedef struct odometer_slot {
    struct odometer_block *top;
    size_t room; /* in the top block, which is never empty */
} odometer_slot;

/* Starts zeroed. */
typedef struct odometer {
    uint64_t ticks;          /* whole numbers, so that no error builds up */
    odometer_slot next_time; /* alarms too near for any slot */
    odometer_slot slots[ODOMETER_WHEELS][ODOMETER_SLOTS];
    struct odometer_block *spare;
    arena blocks;
} odometer;

void odometer_free(odometer *o);

/* With no positive distance, the alarm rings at the next advance. */
bool odometer_set_alarm(odometer *o, odometer_alarm *alarm, double metres, texsim_error *error);
/* Does nothing to an alarm that is not set. */
void odometer_cancel(odometer *o, odometer_alarm *alarm);

/* Takes out the alarms that ring and returns their count. `rung` must have room for all. */
size_t odometer_advance(odometer *o, double metres, odometer_alarm **rung);

#endif
