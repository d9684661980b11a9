/* An odometer with alarms: a timer wheel whose time is distance.
 *
 * An alarm may ring early, by up to an eighth of its sleep, and never late. Its owner looks again
 * and sets a new one, so the wheel never has to move an alarm from a coarse slot to a fine one. */
#ifndef ENGINE_ODOMETER_H
#define ENGINE_ODOMETER_H

#include "base/list.h"

#include <stdint.h>

enum { ODOMETER_WHEELS = 10, ODOMETER_SLOTS = 64 };

/* Starts zeroed. An alarm is cancelled with list_remove. */
typedef struct odometer {
    uint64_t ticks; /* whole numbers, so that no error builds up */
    list next_time; /* alarms too near for any slot */
    list slots[ODOMETER_WHEELS][ODOMETER_SLOTS];
} odometer;

/* With no positive distance, the alarm rings at the next advance. */
void odometer_set_alarm(odometer *o, list_node *alarm, double metres);

/* Takes out the alarms that ring and returns their count. `rung` must have room for all. */
size_t odometer_advance(odometer *o, double metres, list_node **rung);

#endif
