/* An odometer with alarms. */
#include "engine/odometer.h"

#include "base/array.h"

#include <assert.h>

#define TICKS_PER_METRE 1024.0

/* A slot of the finest wheel is 1/16 m, and each wheel's slots are eight times the last's. */
enum { FINEST_SHIFT = 6, WHEEL_SHIFT = 3 };
#define COARSEST_SHIFT (FINEST_SHIFT + WHEEL_SHIFT * (ODOMETER_WHEELS - 1))
#define LONGEST_SLEEP ((double)((uint64_t)(ODOMETER_SLOTS - 2) << COARSEST_SHIFT))
#define FULL_TURN ((double)((uint64_t)ODOMETER_SLOTS << COARSEST_SHIFT))

enum { BLOCK_ALARMS = 15 };

/* It fills from the end, so its first `room` entries are the unused ones. */
typedef struct odometer_block {
    odometer_alarm *entries[BLOCK_ALARMS];
    struct odometer_block *below;
} odometer_block;

void odometer_free(odometer *o)
{
    arena_free(&o->blocks);
}

static bool push_block(odometer *o, odometer_slot *slot, texsim_error *error)
{
    odometer_block *block = o->spare ? o->spare : arena_new(&o->blocks, 1, sizeof *block, error);
    if (!block)
        return false;
    o->spare = block->below;
    block->below = slot->top;
    *slot = (odometer_slot){block, BLOCK_ALARMS};
    return true;
}

static void pop_block(odometer *o, odometer_slot *slot)
{
    odometer_block *block = slot->top;
    *slot = (odometer_slot){block->below, 0};
    block->below = o->spare;
    o->spare = block;
}

bool odometer_set_alarm(odometer *o, odometer_alarm *alarm, double metres, texsim_error *error)
{
    assert(!alarm->slot);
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
    if (slot->room == 0 && !push_block(o, slot, error))
        return false;
    *alarm = (odometer_alarm){slot, &slot->top->entries[--slot->room]};
    *alarm->entry = alarm;
    return true;
}

void odometer_cancel(odometer *o, odometer_alarm *alarm)
{
    odometer_slot *slot = alarm->slot;
    if (!slot)
        return;
    odometer_alarm *last = slot->top->entries[slot->room++];
    last->entry = alarm->entry;
    *last->entry = last;
    alarm->slot = NULL;
    if (slot->room == BLOCK_ALARMS)
        pop_block(o, slot);
}

static size_t ring_all(odometer *o, odometer_slot *slot, odometer_alarm **rung, size_t count)
{
    for (; slot->top; pop_block(o, slot)) {
        for (size_t i = slot->room; i < BLOCK_ALARMS; i++) {
            slot->top->entries[i]->slot = NULL;
            rung[count++] = slot->top->entries[i];
        }
    }
    return count;
}

size_t odometer_advance(odometer *o, double metres, odometer_alarm **rung)
{
    assert(metres >= 0);
    size_t count = ring_all(o, &o->next_time, rung, 0);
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
            count = ring_all(o, &o->slots[wheel][(first + i) % ODOMETER_SLOTS], rung, count);
    }
    return count;
}
