/* The loader: the modelled device and the real pool, behind one interface.
 *
 * Each frame the engine calls loader_advance, takes the completions, requests and cancels, calls
 * loader_dispatch and takes the completions again, which only an instant device has by then.
 * A request completes exactly once, unless it is cancelled first. All times are the trace's. */
#ifndef LOADER_LOADER_H
#define LOADER_LOADER_H

#include "texsim/summary.h"

#include <math.h>

typedef struct loader loader;

/* Numbers every form of a scene. */
typedef uint32_t form_id;

static inline form_id form_id_of(uint32_t asset, texsim_level form)
{
    return asset * 2 + (uint32_t)form;
}

static inline uint32_t form_id_asset(form_id id)
{
    return id / 2;
}

static inline texsim_level form_id_level(form_id id)
{
    return (texsim_level)(id % 2);
}

static inline size_t form_id_count(const texsim_scene *scene)
{
    return (size_t)scene->asset_count * 2;
}

static inline const texsim_form *form_id_form(const texsim_scene *scene, form_id id)
{
    return &scene->assets[form_id_asset(id)].forms[form_id_level(id)];
}

/* Times that have not come are NAN. */
typedef struct load_progress {
    form_id form;
    double started, read_ended, ended;
    uint32_t worker; /* TEXSIM_NONE if it has none */
} load_progress;

static inline load_progress load_progress_queued(form_id form)
{
    return (load_progress){form, NAN, NAN, NAN, TEXSIM_NONE};
}

/* A load may end within the time tolerance after `now`; it is then reported as ending at `now`. */
static inline load_progress load_progress_clamp(load_progress load, double now)
{
    load.started = load.started > now ? now : load.started;
    load.read_ended = load.read_ended > now ? now : load.read_ended;
    load.ended = load.ended > now ? now : load.ended;
    return load;
}

/* The arguments must outlive the loader. */
loader *loader_create(const texsim_scene *scene, const texsim_options *options,
                      const texsim_monitor *monitor, texsim_error *error);
void loader_free(loader *l);

/* The initial load: the forms are resident on return, and the clock starts at `start_time`.
 * Called once, in the first frame, in place of loader_advance and before any request. */
bool loader_start(loader *l, const form_id *forms, size_t count, double start_time,
                  texsim_error *error);

/* Moves on to `time`; under the live clock, by waiting for it. */
bool loader_advance(loader *l, double time, texsim_error *error);
/* In the order that they ended. False when no more are due. */
bool loader_take_completion(loader *l, load_progress *completion);

/* Queues a form that is neither pending nor resident. A smaller urgency starts sooner, and among
 * equals the earlier request. */
void loader_request(loader *l, form_id form, double urgency);
/* Reorders a pending load among those that wait with it. */
void loader_set_urgency(loader *l, form_id form, double urgency);
/* Forgets a pending load, which then never completes; work already begun still takes its time.
 * The form may be requested again at once. */
void loader_cancel(loader *l, form_id form);
/* Starts what can start, now that all of the frame's requests are known. */
bool loader_dispatch(loader *l, texsim_error *error);
/* A resident form was evicted. */
void loader_release(loader *l, form_id form);

/* Of a pending load. */
load_progress loader_progress(const loader *l, form_id form);
uint32_t loader_loads_ahead(const loader *l, form_id form);

/* Waits for the real work, and fills in all of `measured` but `wall_seconds`. */
bool loader_finish(loader *l, texsim_measured *measured, texsim_error *error);

#endif
