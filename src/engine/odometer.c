/* An odometer with alarms. */
#include "engine/odometer.h"

#include <stdlib.h>

#define TICKS_PER_METRE 1024.0

/* A slot of the finest wheel is 1/16 m, and each wheel's slots are eight times the last's. */
enum { FINEST_SHIFT = 6, WHEEL_SHIFT = 3 };
#define COARSEST_SHIFT (FINEST_SHIFT + WHEEL_SHIFT * (ODOMETER_WHEELS - 1))
#define LONGEST_SLEEP ((double)((uint64_t)(ODOMETER_SLOTS - 2) << COARSEST_SHIFT))
#define FULL_TURN ((double)((uint64_t)ODOMETER_SLOTS << COARSEST_SHIFT))

void odometer_free(odometer *o)
{
    free(o->next_time.items);
    for (size_t wheel = 0; wheel < ODOMETER_WHEELS; wheel++)
        for (size_t slot = 0; slot < ODOMETER_SLOTS; slot++)
            free(o->slots[wheel][slot].items);
}

bool odometer_set_alarm(odometer *o, odometer_alarm *alarm, double metres, texsim_error *error)
{
    double exact = metres * TICKS_PER_METRE;
    uint64_t sleep = exact > 0 ? (uint64_t)(int64_t)MIN(exact, LONGEST_SLEEP) : 0;

    /* The finest wheel on which the sleep is less than a turn. */
    unsigned wheel = 0;
    unsigned shift = FINEST_SHIFT;
    for (; sleep >> shift >= ODOMETER_SLOTS - 1; shift += WHEEL_SHIFT)
        wheel++;

    uint64_t due = (o->ticks + sleep) >> shift;
    odometer_slot *slot =
        due == o->ticks >> shift ? &o->next_time : &o->slots[wheel][due % ODOMETER_SLOTS];
    if (!ARRAY_PUSH(slot, alarm, error))
        return false;
    *alarm = (odometer_alarm){slot, slot->count - 1};
    return true;
}

void odometer_cancel(odometer_alarm *alarm)
{
    odometer_slot *slot = alarm->slot;
    if (!slot)
        return;
    odometer_alarm *last = slot->items[--slot->count];
    last->place = alarm->place;
    slot->items[alarm->place] = last;
    alarm->slot = NULL;
}

static size_t ring_all(odometer_slot *slot, odometer_alarm **rung, size_t count)
{
    for (size_t i = slot->count; i-- > 0;) {
        slot->items[i]->slot = NULL;
        rung[count++] = slot->items[i];
    }
    slot->count = 0;
    return count;
}

size_t odometer_advance(odometer *o, double metres, odometer_alarm **rung)
{
    size_t count = ring_all(&o->next_time, rung, 0);
    if (metres == 0)
        return count;

    double exact = metres * TICKS_PER_METRE;
    uint64_t before = o->ticks;
    o->ticks += (uint64_t)(int64_t)(exact < FULL_TURN ? exact : FULL_TURN) + 1;

    for (unsigned wheel = 0, shift = FINEST_SHIFT; wheel < ODOMETER_WHEELS;
         wheel++, shift += WHEEL_SHIFT) {
        uint64_t first = before >> shift;
        uint64_t passed = MIN((o->ticks >> shift) - first, ODOMETER_SLOTS);
        if (passed == 0)
            break;
        for (uint64_t i = 1; i <= passed; i++)
            count = ring_all(&o->slots[wheel][(first + i) % ODOMETER_SLOTS], rung, count);
    }
    return count;
}
