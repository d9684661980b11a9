/* A bounded log of changes, chained by instance. */
#include "report/look_log.h"

#include "base/random.h"

#include <stdlib.h>

static void forget_latest(look_log *log)
{
    for (uint32_t i = 0; i < log->instance_count; i++)
        log->latest[i] = TEXSIM_NONE;
}

bool look_log_create(look_log *log, uint32_t instance_count, size_t limit, texsim_error *error)
{
    *log = (look_log){.limit = limit, .instance_count = instance_count, .one_in = 1};
    log->latest = array_new(instance_count, sizeof *log->latest, error);
    if (!log->latest)
        return false;
    forget_latest(log);
    return true;
}

void look_log_free(look_log *log)
{
    free(log->changes.items);
    free(log->latest);
}

bool look_log_follows(const look_log *log, uint32_t instance)
{
    return (random_mix(instance) & (log->one_in - 1)) == 0;
}

/* There is room. */
static void append(look_log *log, look_change change)
{
    change.previous = log->latest[change.instance];
    log->latest[change.instance] = (uint32_t)log->changes.count;
    log->changes.items[log->changes.count++] = change;
}

static void follow_half(look_log *log)
{
    size_t count = log->changes.count;
    log->one_in *= 2;
    log->changes.count = 0;
    forget_latest(log);
    for (size_t i = 0; i < count; i++)
        if (look_log_follows(log, log->changes.items[i].instance))
            append(log, log->changes.items[i]);
}

/* A wait shorter than a moment would otherwise leave no sign. */
static uint8_t more_telling(uint8_t earlier, uint8_t later)
{
    bool stands = earlier == TEXSIM_LOOK_MISSING ||
                  (earlier == TEXSIM_LOOK_WAITING && later != TEXSIM_LOOK_MISSING);
    return stands ? earlier : later;
}

bool look_log_add(look_log *log, uint32_t instance, uint32_t moment, texsim_look look,
                  texsim_error *error)
{
    if (!look_log_follows(log, instance))
        return true;
    uint32_t latest = log->latest[instance];
    if (latest != TEXSIM_NONE && log->changes.items[latest].moment == moment) {
        look_change *change = &log->changes.items[latest];
        change->during = more_telling(change->during, (uint8_t)look);
        change->after = (uint8_t)look;
        return true;
    }
    if (!ARRAY_RESERVE(&log->changes, log->changes.count + 1, error))
        return false;
    append(log, (look_change){instance, 0, (uint16_t)moment, (uint8_t)look, (uint8_t)look});
    while (log->changes.count > log->limit)
        follow_half(log);
    return true;
}

static const look_change *change_at(const look_log *log, uint32_t index)
{
    return index == TEXSIM_NONE ? NULL : &log->changes.items[index];
}

const look_change *look_log_latest(const look_log *log, uint32_t instance)
{
    return change_at(log, log->latest[instance]);
}

const look_change *look_log_before(const look_log *log, const look_change *change)
{
    return change_at(log, change->previous);
}

texsim_look look_log_at(const look_log *log, uint32_t instance, uint32_t moment)
{
    const look_change *change = look_log_latest(log, instance);
    while (change && change->moment > moment)
        change = look_log_before(log, change);
    if (!change)
        return TEXSIM_LOOK_INACTIVE;
    return (texsim_look)(change->moment == moment ? change->during : change->after);
}

unsigned look_log_ever(const look_log *log, uint32_t instance)
{
    unsigned looks = 0;
    for (const look_change *c = look_log_latest(log, instance); c; c = look_log_before(log, c))
        looks |= 1U << c->during | 1U << c->after;
    return looks;
}
