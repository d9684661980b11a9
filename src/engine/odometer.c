/* An odometer with alarms. */
#include "engine/odometer.h"

#include "base/array.h"

#define TICKS_PER_METRE 1024.0

/* A slot of the finest wheel is 1/16 m, and each wheel's slots are eight times the last's. */
enum { FINEST_SHIFT = 6, WHEEL_SHIFT = 3 };
#define COARSEST_SHIFT (FINEST_SHIFT + WHEEL_SHIFT * (ODOMETER_WHEELS - 1))
#define LONGEST_SLEEP ((double)((uint64_t)(ODOMETER_SLOTS - 2) << COARSEST_SHIFT))
#define FULL_TURN ((double)((uint64_t)ODOMETER_SLOTS << COARSEST_SHIFT))

void odometer_set_alarm(odometer *o, list_node *alarm, double metres)
{
    double exact = metres * TICKS_PER_METRE;
    uint64_t sleep = exact > 0 ? (uint64_t)(int64_t)MIN(exact, LONGEST_SLEEP) : 0;

    /* The finest wheel on which the sleep is less than a turn. */
    unsigned wheel = 0;
    unsigned shift = FINEST_SHIFT;
    for (; sleep >> shift >= ODOMETER_SLOTS - 1; shift += WHEEL_SHIFT)
        wheel++;

    uint64_t slot = (o->ticks + sleep) >> shift;
    list_add(slot == o->ticks >> shift ? &o->next_time : &o->slots[wheel][slot % ODOMETER_SLOTS],
             alarm);
}

static size_t ring_all(list *alarms, list_node **rung, size_t count)
{
    for (list_node *alarm = alarms->first; alarm; alarm = alarm->next) {
        alarm->link = NULL;
        rung[count++] = alarm;
    }
    alarms->first = NULL;
    return count;
}

size_t odometer_advance(odometer *o, double metres, list_node **rung)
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
