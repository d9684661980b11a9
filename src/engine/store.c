/* The store: which forms are in memory or on their way. */
#include "engine/store.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static size_t form_count(const store *s)
{
    return 2 * (size_t)s->scene->asset_count;
}

bool store_create(store *s, texsim_error *error)
{
    s->stages = array_new(form_count(s), sizeof *s->stages, error);
    s->was_resident = array_new(form_count(s), sizeof *s->was_resident, error);
    s->records = array_new(form_count(s), sizeof *s->records, error);
    return s->stages && s->was_resident && s->records &&
           ARRAY_RESERVE(&s->initial, form_count(s), error);
}

void store_free(store *s)
{
    free(s->stages);
    free(s->was_resident);
    free(s->records);
    free(s->initial.items);
}

static void note_progress(texsim_load_record *record, load_progress progress)
{
    record->started = progress.started;
    record->read_ended = progress.read_ended;
    record->ended = progress.ended;
    record->worker = progress.worker;
}

static void complete(store *s, load_progress completion)
{
    form_id form = completion.form;
    assert(s->stages[form] == STORE_PENDING);
    texsim_load_record *record = &s->records[form];
    note_progress(record, completion);
    s->stages[form] = STORE_RESIDENT;
    s->counters->pending_loads--;
    s->counters->loading_bytes -= record->bytes;
    s->counters->resident_bytes += record->bytes;
    if (!record->initial) {
        s->counters->read_bytes += record->stored;
        s->counters->decoded_bytes += record->decoded;
    }
    totals_arrival(s->out->sums, record, s->was_resident[form]);
    s->was_resident[form] = true;
    demand_note_residency(s->users, record->asset, record->form, true);
}

static void take_completions(store *s)
{
    for (load_progress completion; loader_take_completion(s->loads, &completion);)
        complete(s, completion);
}

bool store_begin_frame(store *s, texsim_error *error)
{
    texsim_frame_record *counters = s->counters;
    counters->read_bytes = counters->decoded_bytes = 0;
    counters->asked_read_bytes = counters->asked_decoded_bytes = 0;
    if (!s->started)
        return true;
    if (!loader_advance(s->loads, counters->input.time, error))
        return false;
    take_completions(s);
    return true;
}

bool store_end_frame(store *s, texsim_error *error)
{
    if (s->started) {
        if (!loader_dispatch(s->loads, error))
            return false;
        take_completions(s);
        return true;
    }
    double now = s->counters->input.time;
    s->started = true;
    for (size_t i = 0; i < s->initial.count; i++)
        complete(s, (load_progress){s->initial.items[i], now, now, now, TEXSIM_NONE});
    return loader_start(s->loads, s->initial.items, s->initial.count, now, error);
}

void store_request(store *s, form_id form, double urgency)
{
    const texsim_form *data = store_form(s, form);
    assert(data->exists && s->stages[form] == STORE_ABSENT);
    s->records[form] = (texsim_load_record){
        .asset = form_id_asset(form),
        .form = form_id_level(form),
        .bytes = store_bytes(s, form),
        .decoded = data->bytes,
        .stored = data->stored,
        .requested = s->counters->input.time,
        .evicted = NAN,
        .initial = !s->started,
    };
    s->stages[form] = STORE_PENDING;
    s->counters->pending_loads++;
    s->counters->loading_bytes += s->records[form].bytes;
    if (s->started) {
        s->counters->asked_read_bytes += data->stored;
        s->counters->asked_decoded_bytes += data->bytes;
        loader_request(s->loads, form, urgency);
    } else {
        s->initial.items[s->initial.count++] = form;
    }
}

bool store_has_started(const store *s, form_id form)
{
    return !isnan(loader_progress(s->loads, form).started);
}

/* A load that is still pending has not ended, whatever the device had planned for it. */
static void close_record(store *s, form_id form, texsim_load_reason reason)
{
    texsim_load_record *record = &s->records[form];
    if (s->stages[form] == STORE_PENDING) {
        note_progress(record, loader_progress(s->loads, form));
        record->ended = NAN;
    }
    record->reason = reason;
    record_sink_load(s->out, record);
}

void store_drop(store *s, form_id form, texsim_load_reason reason)
{
    assert(s->stages[form] != STORE_ABSENT);
    texsim_load_record *record = &s->records[form];
    bool is_resident = s->stages[form] == STORE_RESIDENT;
    record->evicted = is_resident ? s->counters->input.time : NAN;
    close_record(s, form, reason);
    totals_drop(s->out->sums, record);
    s->stages[form] = STORE_ABSENT;
    if (is_resident) {
        s->counters->resident_bytes -= record->bytes;
        loader_release(s->loads, form);
        demand_note_residency(s->users, record->asset, record->form, false);
    } else {
        s->counters->pending_loads--;
        s->counters->loading_bytes -= record->bytes;
        loader_cancel(s->loads, form);
    }
}

void store_finish(store *s)
{
    for (form_id form = 0; form < form_count(s); form++)
        if (s->stages[form] != STORE_ABSENT)
            close_record(s, form, TEXSIM_LOAD_END);
}
