/* A track of loads for each worker, a track of the trace's events, and the counters. */
#include "report/writers.h"

#include "base/array.h"
#include "io/json.h"

#include <math.h>
#include <stdlib.h>

#define PROCESS 1
#define EVENTS_TRACK 1
#define FIRST_WORKER_TRACK 2
#define MICROSECONDS 1e6

typedef struct counter {
    const char *name;
    double value;
} counter;

struct perfetto {
    const texsim_scene *scene;
    output_file *file;
    double start_time; /* of the first frame */
    buffer line;
    bool has_events;
    uint32_t named_workers;
    ARRAY(double) counters; /* as last written, since only changes are */
};

/* Takes over `event`. */
static bool write_event(perfetto *p, json_t *event, texsim_error *error)
{
    p->line.size = 0;
    buffer_text(&p->line, p->has_events ? ",\n" : "{\"traceEvents\":[\n");
    p->has_events = true;
    json_take_compact(json_with(event, "pid", json_integer(PROCESS)), &p->line);
    return buffer_check(&p->line, error) &&
           output_write(p->file, p->line.data, p->line.size, error);
}

/* `what` is "process_name" or "thread_name". */
static bool write_name(perfetto *p, const char *what, uint32_t track, json_t *name,
                       texsim_error *error)
{
    return write_event(p,
                       json_pack("{ss ss sI s{so}}", "ph", "M", "name", what, "tid",
                                 (json_int_t)track, "args", "name", name),
                       error);
}

perfetto *perfetto_create(output_set *set, const char *name, const texsim_scene *scene,
                          texsim_error *error)
{
    perfetto *p = array_new(1, sizeof *p, error);
    if (!p)
        return NULL;
    *p = (perfetto){scene, .file = output_set_open(set, name, error)};
    if (p->file && write_name(p, "process_name", 0, json_user_text(scene->game), error) &&
        write_name(p, "thread_name", EVENTS_TRACK, json_string("events"), error))
        return p;
    perfetto_free(p);
    return NULL;
}

void perfetto_free(perfetto *p)
{
    if (!p)
        return;
    buffer_free(&p->line);
    free(p->counters.items);
    free(p);
}

/* Whole, so that a slice ends exactly where the next begins. */
static double microseconds(const perfetto *p, double time)
{
    return round((time - p->start_time) * MICROSECONDS);
}

static bool write_counter(perfetto *p, size_t index, counter now, double time, texsim_error *error)
{
    if (index == p->counters.count && !ARRAY_PUSH(&p->counters, NAN, error))
        return false;
    if (now.value == p->counters.items[index] || !isfinite(now.value))
        return true;
    p->counters.items[index] = now.value;
    return write_event(p,
                       json_pack("{ss so so s{so}}", "ph", "C", "name", json_user_text(now.name),
                                 "ts", json_quantity(microseconds(p, time)), "args", "value",
                                 json_quantity(now.value)),
                       error);
}

static bool write_trace_event(perfetto *p, const texsim_event *event, double time,
                              texsim_error *error)
{
    const char *kind = texsim_event_name(event->kind);
    json_t *name = event->kind == TEXSIM_EVENT_PRESSURE ? json_sprintf("%s=%d", kind, event->step)
                                                        : json_string(kind);
    return write_event(p,
                       json_pack("{ss so so si}", "ph", "i", "name", name, "ts",
                                 json_quantity(microseconds(p, time)), "tid", EVENTS_TRACK),
                       error);
}

bool perfetto_add_frame(perfetto *p, const texsim_policy *policy, const texsim_frame_record *record,
                        texsim_error *error)
{
    const counter counters[] = {
        {"wanted_bytes", (double)record->wanted_bytes},
        {"resident_bytes", (double)record->resident_bytes},
        {"loading_bytes", (double)record->loading_bytes},
        {"pending_loads", record->pending_loads},
        {"drawn_full", record->drawn_full},
        {"drawn_low", record->drawn_low},
        {"waiting", record->blurry},
        {"missing", record->missing},
        {"ka", record->ka},
        {"kb", record->kb},
        {"mips_short", record->mips_short},
        {"mips_magnified", record->mips_magnified},
    };
    double time = record->input.time;
    if (record->frame == 0)
        p->start_time = time;
    bool ok = true;
    for (size_t i = 0; ok && i < record->input.event_count; i++)
        ok = write_trace_event(p, &record->input.events[i], time, error);
    for (size_t i = 0; ok && i < COUNT_OF(counters); i++)
        ok = write_counter(p, i, counters[i], time, error);
    for (size_t i = 0; ok && i < policy->column_count; i++) {
        counter own = {policy->columns[i], record->columns[i]};
        ok = write_counter(p, COUNT_OF(counters) + i, own, time, error);
    }
    return ok;
}

static json_t *slice(const perfetto *p, json_t *name, uint32_t worker, double from, double to)
{
    double start = microseconds(p, from);
    return json_pack("{ss so so so sI}", "ph", "X", "name", name, "ts", json_quantity(start), "dur",
                     json_quantity(microseconds(p, to) - start), "tid",
                     (json_int_t)FIRST_WORKER_TRACK + worker);
}

static json_t *load_slice(const perfetto *p, const texsim_load_record *load)
{
    json_t *name = json_user_text(p->scene->assets[load->asset].name);
    json_t *arguments = json_pack(
        "{ss sI sI so}", "form", texsim_level_name(load->form), "bytes", (json_int_t)load->bytes,
        "stored", (json_int_t)load->stored, "queued_microseconds",
        json_quantity(microseconds(p, load->started) - microseconds(p, load->requested)));
    return json_with(slice(p, name, load->worker, load->started, load->ended), "args", arguments);
}

static bool name_workers(perfetto *p, uint32_t last, texsim_error *error)
{
    for (; p->named_workers <= last; p->named_workers++)
        if (!write_name(p, "thread_name", FIRST_WORKER_TRACK + p->named_workers,
                        json_sprintf("worker %u", p->named_workers), error))
            return false;
    return true;
}

bool perfetto_add_load(perfetto *p, const texsim_load_record *record, texsim_error *error)
{
    uint32_t worker = record->worker;
    if (record->initial || worker == TEXSIM_NONE || isnan(record->ended))
        return true;
    if (!name_workers(p, worker, error) || !write_event(p, load_slice(p, record), error))
        return false;
    if (isnan(record->read_ended))
        return true;
    double started = record->started, read = record->read_ended, ended = record->ended;
    return write_event(p, slice(p, json_string("read"), worker, started, read), error) &&
           write_event(p, slice(p, json_string("decode"), worker, read, ended), error);
}

bool perfetto_finish(perfetto *p, texsim_error *error)
{
    byte_span end = span_of_text("\n]}\n");
    return output_write(p->file, end.data, end.size, error);
}
