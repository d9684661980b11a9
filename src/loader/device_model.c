/* A load passes through up to three stages, each with its own queue and its own units:
 *
 *     read slots  ->  workers  ->  the upload link
 *
 * Without a queue depth there are no slots, and the worker reads. Without an upload rate there is
 * no link. A free unit takes the most urgent load that waits for it; the link takes the earliest.
 * The drive serves reads in the order that they were taken, so when a unit takes a load, it is
 * known when the unit will be free again. */
#include "loader/device_model.h"

#include "base/array.h"
#include "base/heap.h"
#include "loader/device.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

typedef enum stage_kind { STAGE_READ, STAGE_DECODE, STAGE_UPLOAD, STAGE_KINDS } stage_kind;

typedef struct stage {
    stage_kind kind;
    heap waiting;    /* forms */
    heap busy;       /* units, by when each is free */
    heap idle;       /* units, by number */
    form_id *served; /* by busy unit; TEXSIM_NONE once that load is cancelled */
} stage;

typedef struct modelled_load {
    load_progress times;
    double urgency;
    double earliest; /* that it can start */
    stage *at;       /* NULL unless it is pending */
    uint32_t unit;   /* TEXSIM_NONE while it waits */
} modelled_load;

struct device_model {
    const texsim_scene *scene;
    const texsim_device *device;
    stage stages[STAGE_KINDS]; /* those that the device has, in order */
    size_t stage_count;
    heap lanes;           /* the reads that the drive serves at once, by when each is free */
    double drive_free;    /* when the total rate lets the next read's bytes through */
    modelled_load *loads; /* by form */
};

static bool add_stage(device_model *m, stage_kind kind, uint32_t units, texsim_error *error)
{
    stage *s = &m->stages[m->stage_count++];
    s->kind = kind;
    s->served = array_new(units, sizeof *s->served, error);
    if (!s->served || !heap_create(&s->waiting, form_id_count(m->scene), error) ||
        !heap_create(&s->busy, units, error) || !heap_create(&s->idle, units, error))
        return false;
    for (uint32_t unit = 0; unit < units; unit++)
        heap_push(&s->idle, unit, unit);
    return true;
}

static bool create_parts(device_model *m, texsim_error *error)
{
    const texsim_device *device = m->device;
    m->loads = array_new(form_id_count(m->scene), sizeof *m->loads, error);
    if (!m->loads)
        return false;
    if (device->instant)
        return add_stage(m, STAGE_DECODE, 0, error);
    uint32_t lanes = device_reads_at_once(device);
    if (!heap_create(&m->lanes, lanes, error))
        return false;
    for (uint32_t lane = 0; lane < lanes; lane++)
        heap_push(&m->lanes, lane, -INFINITY);
    return (device->queue_depth == 0 || add_stage(m, STAGE_READ, device->queue_depth, error)) &&
           add_stage(m, STAGE_DECODE, device->workers, error) &&
           (device->upload_bytes_per_second == 0 || add_stage(m, STAGE_UPLOAD, 1, error));
}

device_model *device_model_create(const texsim_scene *scene, const texsim_device *device,
                                  texsim_error *error)
{
    device_model *m = array_new(1, sizeof *m, error);
    if (!m)
        return NULL;
    *m = (device_model){.scene = scene, .device = device, .drive_free = -INFINITY};
    if (create_parts(m, error))
        return m;
    device_model_free(m);
    return NULL;
}

void device_model_free(device_model *m)
{
    if (!m)
        return;
    for (stage *s = m->stages; s < m->stages + m->stage_count; s++) {
        heap_free(&s->waiting);
        heap_free(&s->busy);
        heap_free(&s->idle);
        free(s->served);
    }
    heap_free(&m->lanes);
    free(m->loads);
    free(m);
}

/* When a read that is issued at `time` ends. Queued reads wait out their latency together, before
 * they take a lane; a worker's own read holds its lane for that too. */
static double schedule_read(device_model *m, const texsim_form *form, double time)
{
    const texsim_device *device = m->device;
    heap_entry lane = m->lanes.entries[0];
    double latency_in_lane = device->queue_depth > 0 ? 0 : device->access_latency;
    double lane_taken = MAX(time + (device->access_latency - latency_in_lane), lane.key);
    double ended =
        lane_taken + (latency_in_lane + (double)form->stored / device->read_bytes_per_second);
    if (device->total_read_bytes_per_second > 0) {
        m->drive_free = MAX(m->drive_free, lane_taken + latency_in_lane) +
                        (double)form->stored / device->total_read_bytes_per_second;
        ended = MAX(ended, m->drive_free);
    }
    heap_set_key(&m->lanes, lane.id, ended);
    return ended;
}

static double decode_and_copy_seconds(const texsim_device *device, const texsim_form *form)
{
    double seconds = (double)form->bytes / device_decode_rate(device, form->codec);
    if (device->copy_bytes_per_second > 0)
        seconds += (double)form->bytes / device->copy_bytes_per_second;
    return seconds;
}

/* When the unit that takes the load at `time` is done with it. */
static double serve(device_model *m, const stage *s, modelled_load *load, double time)
{
    const texsim_form *form = form_id_form(m->scene, load->times.form);
    if (s == m->stages) {
        load->times.started = MAX(time, load->earliest);
        load->times.read_ended = time = schedule_read(m, form, load->times.started);
    }
    if (s->kind == STAGE_DECODE) {
        load->times.worker = load->unit;
        return time + decode_and_copy_seconds(m->device, form);
    }
    if (s->kind == STAGE_UPLOAD)
        return time + (double)form->bytes / m->device->upload_bytes_per_second;
    return time;
}

static void start_waiting_loads(device_model *m, double time)
{
    for (stage *s = m->stages; s < m->stages + m->stage_count; s++) {
        while (s->waiting.count > 0 && s->idle.count > 0) {
            form_id form = heap_pop(&s->waiting).id;
            modelled_load *load = &m->loads[form];
            load->unit = heap_pop(&s->idle).id;
            s->served[load->unit] = form;
            heap_push(&s->busy, load->unit, serve(m, s, load, time));
        }
    }
}

static void enqueue(modelled_load *load, stage *s)
{
    load->at = s;
    load->unit = TEXSIM_NONE;
    heap_push(&s->waiting, load->times.form, s->kind == STAGE_UPLOAD ? 0 : load->urgency);
}

void device_model_request(device_model *m, form_id form, double urgency, double now)
{
    modelled_load *load = &m->loads[form];
    assert(form_id_form(m->scene, form)->exists && !load->at);
    *load = (modelled_load){.times = load_progress_queued(form),
                            .urgency = urgency,
                            .earliest = now + m->device->dispatch_latency};
    enqueue(load, m->stages);
}

void device_model_dispatch(device_model *m, double now)
{
    start_waiting_loads(m, now);
}

/* The stage whose unit is free first, by `limit`; NULL if there is none. */
static stage *next_to_finish(device_model *m, double limit)
{
    stage *first = NULL;
    for (stage *s = m->stages; s < m->stages + m->stage_count; s++)
        if (s->busy.count > 0 && s->busy.entries[0].key <= limit &&
            (!first || s->busy.entries[0].key < first->busy.entries[0].key))
            first = s;
    return first;
}

bool device_model_next(device_model *m, double now, load_progress *completion)
{
    if (m->device->instant && m->stages->waiting.count > 0) {
        form_id form = heap_pop(&m->stages->waiting).id;
        m->loads[form].at = NULL;
        *completion = (load_progress){form, now, now, now, TEXSIM_NONE};
        return true;
    }
    for (stage *s; (s = next_to_finish(m, now + TEXSIM_TIME_EPSILON));) {
        heap_entry freed = heap_pop(&s->busy);
        form_id form = s->served[freed.id];
        bool is_last = s + 1 == m->stages + m->stage_count;
        heap_push(&s->idle, freed.id, freed.id);
        if (form != TEXSIM_NONE && !is_last)
            enqueue(&m->loads[form], s + 1);
        start_waiting_loads(m, freed.key);
        if (form != TEXSIM_NONE && is_last) {
            m->loads[form].at = NULL;
            m->loads[form].times.ended = freed.key;
            *completion = load_progress_clamp(m->loads[form].times, now);
            return true;
        }
    }
    return false;
}

void device_model_set_urgency(device_model *m, form_id form, double urgency)
{
    modelled_load *load = &m->loads[form];
    load->urgency = urgency;
    if (load->at && load->at->kind != STAGE_UPLOAD)
        heap_set_key(&load->at->waiting, form, urgency);
}

void device_model_cancel(device_model *m, form_id form)
{
    modelled_load *load = &m->loads[form];
    if (!load->at)
        return;
    if (load->unit == TEXSIM_NONE)
        heap_remove(&load->at->waiting, form);
    else
        load->at->served[load->unit] = TEXSIM_NONE;
    load->at = NULL;
}

load_progress device_model_progress(const device_model *m, form_id form, double now)
{
    const modelled_load *load = &m->loads[form];
    if (!load->at)
        return load_progress_queued(form);
    load_progress times = load->times;
    if (times.read_ended > now)
        times.read_ended = NAN;
    return load_progress_clamp(times, now);
}

uint32_t device_model_loads_ahead(const device_model *m, form_id form)
{
    const modelled_load *load = &m->loads[form];
    if (!load->at || load->unit != TEXSIM_NONE)
        return 0;
    return load->at->busy.count + heap_rank(&load->at->waiting, form);
}
