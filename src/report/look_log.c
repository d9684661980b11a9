/* A bounded log of changes, chained by instance. */
#include "report/look_log.h"

#include "base/cpu.h"
#include "base/random.h"

#include <assert.h>
#include <stdlib.h>

#define FETCH_AHEAD 16 /* steps */

static void forget_latest(look_log *log)
{
    for (uint32_t i = 0; i < log->instance_count; i++)
        log->histories[i].latest = TEXSIM_NONE;
}

bool look_log_create(look_log *log, uint32_t instance_count, size_t limit, texsim_error *error)
{
    *log = (look_log){.limit = limit, .instance_count = instance_count, .one_in = 1};
    log->histories = array_new(instance_count, sizeof *log->histories, error);
    if (!log->histories)
        return false;
    forget_latest(log);
    return true;
}

void look_log_free(look_log *log)
{
    free(log->changes.items);
    free(log->histories);
}

bool look_log_follows(const look_log *log, uint32_t instance)
{
    return (random_mix(instance) & (log->one_in - 1)) == 0;
}

/* The look that stands for a moment with both. A short wait would otherwise leave no sign. */
static uint8_t look_to_show(uint8_t earlier, uint8_t later)
{
    bool keeps_earlier = earlier == TEXSIM_LOOK_MISSING ||
                         (earlier == TEXSIM_LOOK_WAITING && later != TEXSIM_LOOK_MISSING);
    return keeps_earlier ? earlier : later;
}

/* A change in the same moment as the instance's last is merged into that one. */
static void append(look_log *log, look_change change)
{
    assert(log->changes.items && log->changes.count < log->changes.capacity);
    look_history *history = &log->histories[change.instance];
    if (history->latest != TEXSIM_NONE && history->moment == change.moment) {
        look_change *last = &log->changes.items[history->latest];
        last->during = look_to_show(last->during, change.during);
        last->after = change.after;
        return;
    }
    change.previous = history->latest;
    history->latest = (uint32_t)log->changes.count;
    history->moment = change.moment;
    log->changes.items[log->changes.count++] = change;
}

/* In place: keeps the instances that are followed, and divides each moment's number. */
static void rebuild(look_log *log, uint16_t divisor)
{
    size_t count = log->changes.count;
    log->changes.count = 0;
    forget_latest(log);
    for (size_t i = 0; i < count; i++) {
        look_change change = log->changes.items[i];
        change.moment /= divisor;
        if (look_log_follows(log, change.instance))
            append(log, change);
    }
}

bool look_log_add(look_log *log, uint32_t instance, uint32_t moment, texsim_look look,
                  texsim_error *error)
{
    assert(instance < log->instance_count && moment <= UINT16_MAX);
    if (!look_log_follows(log, instance))
        return true;
    if (!ARRAY_RESERVE(&log->changes, log->changes.count + 1, error))
        return false;
    log->histories[instance].ever |= (uint8_t)(1U << look);
    append(log, (look_change){instance, 0, (uint16_t)moment, (uint8_t)look, (uint8_t)look});
    while (log->changes.count > log->limit) {
        log->one_in *= 2;
        rebuild(log, 1);
    }
    return true;
}

bool look_log_add_steps(look_log *log, const look_step *steps, size_t count, texsim_error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count)
            cpu_prefetch(&log->histories[steps[i + FETCH_AHEAD].instance]);
        if (!look_log_add(log, steps[i].instance, steps[i].moment, steps[i].look, error))
            return false;
    }
    return true;
}

void look_log_join_pairs(look_log *log)
{
    rebuild(log, 2);
}

static const look_change *change_at(const look_log *log, uint32_t index)
{
    return index == TEXSIM_NONE ? NULL : &log->changes.items[index];
}

const look_change *look_log_latest(const look_log *log, uint32_t instance)
{
    return change_at(log, log->histories[instance].latest);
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
    return log->histories[instance].ever;
}
