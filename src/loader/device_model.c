/* Workers take loads by urgency, and the drive serves their reads in the order they were taken.
 * So a later load never delays an earlier one, and all of a load's times are known at its start. */
#include "loader/device_model.h"

#include "base/array.h"
#include "base/heap.h"
#include "loader/device.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

struct device_model {
    const texsim_scene *scene;
    const texsim_device *device;
    heap queue;           /* forms, by urgency */
    heap busy;            /* workers, by the end of their load */
    heap idle;            /* workers, by number */
    heap lanes;           /* the reads that the drive serves at once, by when each is free */
    load_progress *loads; /* by worker; the form is TEXSIM_NONE once ended or cancelled */
    uint32_t worker_count;
};

device_model *device_model_create(const texsim_scene *scene, const texsim_device *device,
                                  texsim_error *error)
{
    device_model *m = array_new(1, sizeof *m, error);
    if (!m)
        return NULL;
    uint32_t workers = device->instant ? 0 : device->workers;
    uint32_t lanes = device->instant ? 0 : MAX(device->reads_at_once, 1);
    *m = (device_model){.scene = scene, .device = device, .worker_count = workers};
    m->loads = array_new(workers, sizeof *m->loads, error);
    if (!m->loads || !heap_create(&m->queue, form_id_count(scene), error) ||
        !heap_create(&m->busy, workers, error) || !heap_create(&m->idle, workers, error) ||
        !heap_create(&m->lanes, lanes, error)) {
        device_model_free(m);
        return NULL;
    }
    for (uint32_t worker = 0; worker < workers; worker++) {
        m->loads[worker].form = TEXSIM_NONE;
        heap_push(&m->idle, worker, worker);
    }
    for (uint32_t lane = 0; lane < lanes; lane++)
        heap_push(&m->lanes, lane, -INFINITY);
    return m;
}

void device_model_free(device_model *m)
{
    if (!m)
        return;
    heap_free(&m->queue);
    heap_free(&m->busy);
    heap_free(&m->idle);
    heap_free(&m->lanes);
    free(m->loads);
    free(m);
}

static double read_seconds(const texsim_device *device, const texsim_form *form)
{
    return device->access_latency + (double)form->stored / device->read_bytes_per_second;
}

static double decode_and_copy_seconds(const texsim_device *device, const texsim_form *form)
{
    double seconds = (double)form->bytes / device_decode_rate(device, form->codec);
    if (device->copy_bytes_per_second > 0)
        seconds += (double)form->bytes / device->copy_bytes_per_second;
    return seconds;
}

static void start_loads(device_model *m, double time)
{
    while (m->queue.count > 0 && m->idle.count > 0) {
        form_id id = heap_pop(&m->queue).id;
        uint32_t worker = heap_pop(&m->idle).id;
        const texsim_form *form = form_id_form(m->scene, id);
        heap_entry lane = m->lanes.entries[0];
        double read_ended = MAX(time, lane.key) + read_seconds(m->device, form);
        double ended = read_ended + decode_and_copy_seconds(m->device, form);
        heap_set_key(&m->lanes, lane.id, read_ended);
        heap_push(&m->busy, worker, ended);
        m->loads[worker] = (load_progress){id, time, read_ended, ended, worker};
    }
}

void device_model_dispatch(device_model *m, double now)
{
    start_loads(m, now);
}

bool device_model_next(device_model *m, double now, load_progress *completion)
{
    if (m->device->instant && m->queue.count > 0) {
        *completion = (load_progress){heap_pop(&m->queue).id, now, now, now, TEXSIM_NONE};
        return true;
    }
    while (m->busy.count > 0 && m->busy.entries[0].key <= now + TEXSIM_TIME_EPSILON) {
        uint32_t worker = heap_pop(&m->busy).id;
        load_progress load = m->loads[worker];
        m->loads[worker].form = TEXSIM_NONE;
        heap_push(&m->idle, worker, worker);
        start_loads(m, load.ended);
        if (load.form != TEXSIM_NONE) {
            *completion = load_progress_clamp(load, now);
            return true;
        }
    }
    return false;
}

void device_model_request(device_model *m, form_id form, double urgency)
{
    assert(form_id_form(m->scene, form)->exists && !heap_contains(&m->queue, form));
    heap_push(&m->queue, form, urgency);
}

void device_model_set_urgency(device_model *m, form_id form, double urgency)
{
    heap_set_key(&m->queue, form, urgency);
}

/* NULL unless a worker has it. */
static load_progress *find_load(const device_model *m, form_id form)
{
    if (!heap_contains(&m->queue, form))
        for (uint32_t worker = 0; worker < m->worker_count; worker++)
            if (m->loads[worker].form == form)
                return &m->loads[worker];
    return NULL;
}

void device_model_cancel(device_model *m, form_id form)
{
    load_progress *load = find_load(m, form);
    if (load)
        load->form = TEXSIM_NONE;
    heap_remove(&m->queue, form);
}

load_progress device_model_progress(const device_model *m, form_id form, double now)
{
    const load_progress *load = find_load(m, form);
    if (!load)
        return load_progress_queued(form);
    return (load_progress){form, MIN(load->started, now),
                           load->read_ended <= now ? load->read_ended : NAN, NAN, load->worker};
}

uint32_t device_model_loads_ahead(const device_model *m, form_id form)
{
    return heap_contains(&m->queue, form) ? m->busy.count + heap_rank(&m->queue, form) : 0;
}
