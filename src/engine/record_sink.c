/* Where every record goes. The digest covers the columns of frames.csv, switches.csv and
 * loads.csv. */
#include "engine/record_sink.h"

#include "base/array.h"
#include "base/random.h"

#include <math.h>
#include <string.h>

#define NOTIFY(out, function, ...) \
    for (size_t i = 0; i < (out)->observer_count && !(out)->failed; i++) \
    (out)->failed = \
        (out)->observers[i].function && \
        !(out)->observers[i].function((out)->observers[i].context, __VA_ARGS__, (out)->error)

static uint64_t bits_of(double value)
{
    uint64_t bits = UINT64_MAX;
    if (!isnan(value))
        memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Each field is hashed on its own, with its position, so the processor can do several at once. */
static void absorb(record_sink *out, const uint64_t *fields, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += random_mix(fields[i] + (i + 1) * UINT64_C(0x9E3779B97F4A7C15));
    out->digest = random_mix(out->digest ^ sum);
}

void record_sink_switch(record_sink *out, const texsim_switch_record *record)
{
    uint64_t fields[] = {record->frame, record->instance, record->asset, record->level};
    absorb(out, fields, COUNT_OF(fields));
    NOTIFY(out, on_switch, record);
}

void record_sink_look(record_sink *out, const texsim_look_record *record)
{
    NOTIFY(out, on_look, record);
}

void record_sink_need(record_sink *out, const texsim_need_record *record)
{
    NOTIFY(out, on_need, record);
}

void record_sink_load(record_sink *out, const texsim_load_record *record)
{
    uint64_t fields[] = {record->asset,
                         record->form,
                         record->bytes,
                         bits_of(record->requested),
                         bits_of(record->started),
                         bits_of(record->ended),
                         bits_of(record->evicted),
                         record->reason};
    absorb(out, fields, COUNT_OF(fields));
    NOTIFY(out, on_load, record);
}

void record_sink_frame(record_sink *out, const texsim_sim *sim, const texsim_frame_record *record,
                       size_t column_count)
{
    const texsim_frame_record *r = record;
    uint64_t fields[] = {bits_of(r->input.time), r->active,         r->wanted_full,   r->drawn_full,
                         r->drawn_low,           r->missing,        r->full_slots,    r->low_slots,
                         r->wanted_bytes,        r->resident_bytes, r->loading_bytes, r->read_bytes,
                         r->decoded_bytes,       bits_of(r->ka),    bits_of(r->kb)};
    absorb(out, fields, COUNT_OF(fields));
    for (size_t column = 0; column < column_count; column++)
        absorb(out, &(uint64_t){bits_of(r->columns[column])}, 1);
    NOTIFY(out, on_frame, sim, record);
}

const char *texsim_level_name(texsim_level level)
{
    return level == TEXSIM_FULL ? "full" : level == TEXSIM_LOW ? "low" : "unknown";
}

const char *texsim_look_name(texsim_look look)
{
    static const char *const names[] = {"inactive", "low", "waiting", "full", "missing"};
    return (size_t)look < COUNT_OF(names) ? names[look] : "unknown";
}

const char *texsim_load_reason_name(texsim_load_reason reason)
{
    static const char *const names[] = {"linger", "budget", "yield", "cancelled", "end"};
    return (size_t)reason < COUNT_OF(names) ? names[reason] : "unknown";
}
