/* An odometer with alarms: a timer wheel whose time is distance.
 *
 * An alarm may ring early, by up to an eighth of its sleep, and never late. Its owner looks again
 * and sets a new one, so the wheel never has to move an alarm from a coarse slot to a fine one.
 *
 * An alarm cannot be cancelled, so that the wheel never touches an owner's memory. It carries a
 * stamp instead, by which an owner knows an alarm that it no longer wants. */
#ifndef ENGINE_ODOMETER_H
#define ENGINE_ODOMETER_H

#include "base/arena.h"

enum { ODOMETER_WHEELS = 10, ODOMETER_SLOTS = 64, ODOMETER_BLOCK = 20 };

/* A slot is a stack of blocks. Unlike a list's, a block's owners can be prefetched together; unlike
 * an array for each slot, the blocks of all slots lie on a few pages. */
typedef struct odometer_block {
    struct odometer_block *below;
    size_t count;
    uint32_t stamps[ODOMETER_BLOCK];
    void *owners[ODOMETER_BLOCK];
} odometer_block;

/* Starts zeroed. */
typedef struct odometer {
    uint64_t ticks;            /* whole numbers, so that no error builds up */
    odometer_block *next_time; /* alarms too near for any slot */
    odometer_block *slots[ODOMETER_WHEELS][ODOMETER_SLOTS];
    odometer_block *spare;
    arena blocks;
} odometer;

void odometer_free(odometer *o);

/* With no positive distance, the alarm rings at the next advance. */
bool odometer_set_alarm(odometer *o, void *owner, uint32_t stamp, double metres,
                        texsim_error *error);

/* Takes out the alarms that ring, as a stack of blocks. New alarms may be set while it is read. */
odometer_block *odometer_advance(odometer *o, double metres);
/* Gives back the top block of that stack, and returns the next. */
odometer_block *odometer_recycle(odometer *o, odometer_block *block);

#endif
