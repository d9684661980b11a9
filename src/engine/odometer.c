/* An odometer with alarms. */
#include "engine/odometer.h"

#include "base/array.h"

#include <assert.h>

#define TICKS_PER_METRE 1024.0

/* A slot of the finest wheel is 1/16 m, and each wheel's slots are eight times the last's. */
enum { FINEST_SHIFT = 6, WHEEL_SHIFT = 3, USUAL_WHEELS = 4 };
#define COARSEST_SHIFT (FINEST_SHIFT + WHEEL_SHIFT * (ODOMETER_WHEELS - 1))
#define LONGEST_SLEEP ((double)((uint64_t)(ODOMETER_SLOTS - 2) << COARSEST_SHIFT))
#define FULL_TURN ((double)((uint64_t)ODOMETER_SLOTS << COARSEST_SHIFT))

/* The sleep, in ticks, that is too long for a wheel. */
static uint64_t turn_of(unsigned wheel)
{
    return (uint64_t)(ODOMETER_SLOTS - 1) << (FINEST_SHIFT + WHEEL_SHIFT * wheel);
}

void odometer_free(odometer *o)
{
    arena_free(&o->blocks);
}

static bool push_block(odometer *o, odometer_block **slot, texsim_error *error)
{
    odometer_block *block = o->spare ? o->spare : arena_new(&o->blocks, 1, sizeof *block, error);
    if (!block)
        return false;
    o->spare = block->below;
    block->below = *slot;
    block->count = 0;
    *slot = block;
    return true;
}

odometer_block *odometer_recycle(odometer *o, odometer_block *block)
{
    odometer_block *next = block->below;
    block->below = o->spare;
    o->spare = block;
    return next;
}

bool odometer_set_alarm(odometer *o, void *owner, uint32_t stamp, double metres,
                        texsim_error *error)
{
    double exact = metres * TICKS_PER_METRE;
    uint64_t sleep = exact > 0 ? (uint64_t)(int64_t)MIN(exact, LONGEST_SLEEP) : 0;

    /* The finest wheel on which the sleep is less than a turn. A sleep is too random for the
     * processor to predict a branch on it, so the usual wheels are counted without one. */
    unsigned wheel = 0;
    for (unsigned finer = 0; finer < USUAL_WHEELS; finer++)
        wheel += sleep >= turn_of(finer);
    while (wheel >= USUAL_WHEELS && sleep >= turn_of(wheel))
        wheel++;

    unsigned shift = FINEST_SHIFT + WHEEL_SHIFT * wheel;
    uint64_t due = (o->ticks + sleep) >> shift;
    odometer_block **slot =
        due == o->ticks >> shift ? &o->next_time : &o->slots[wheel][due % ODOMETER_SLOTS];
    if ((!*slot || (*slot)->count == ODOMETER_BLOCK) && !push_block(o, slot, error))
        return false;
    odometer_block *block = *slot;
    block->owners[block->count] = owner;
    block->stamps[block->count++] = stamp;
    return true;
}

/* Empties the slot onto the stack. */
static odometer_block *ring_all(odometer_block **slot, odometer_block *rung)
{
    while (*slot) {
        odometer_block *block = *slot;
        *slot = block->below;
        block->below = rung;
        rung = block;
    }
    return rung;
}

odometer_block *odometer_advance(odometer *o, double metres)
{
    assert(metres >= 0);
    odometer_block *rung = ring_all(&o->next_time, NULL);
    if (metres == 0)
        return rung;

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
            rung = ring_all(&o->slots[wheel][(first + i) % ODOMETER_SLOTS], rung);
    }
    return rung;
}
