/* Decides, for each load, what says when it ends.
 *
 * Under the model clock that is the modelled device, and a load that ends is then also made for
 * real, in the background, where it can change nothing. Under the live clock it is the real load,
 * and the modelled device stands in only for forms that have nothing to read. */
#include "loader/loader.h"

#include "base/heap.h"
#include "base/monitor.h"
#include "base/number.h"
#include "io/parallel.h"
#include "loader/device_model.h"
#include "loader/fetcher.h"
#include "loader/wall.h"

#include <stdlib.h>

struct loader {
    const texsim_scene *scene;
    const texsim_options *options;
    const texsim_monitor *monitor;
    device_model *model;
    fetcher *fetcher; /* NULL if nothing is really read */
    pacer *pacer;     /* NULL under the model clock */
    double now;
    heap due;                   /* forms whose loads have ended, by when */
    load_progress *completions; /* by form */
};

static bool is_really_read(const loader *l, form_id form)
{
    return l->fetcher && form_id_form(l->scene, form)->file;
}

static bool is_live(const loader *l, form_id form)
{
    return l->pacer && is_really_read(l, form);
}

typedef struct form_counts {
    uint64_t with_file, without_file;
    bool uses_codec[TEXSIM_CODEC_COUNT];
} form_counts;

static form_counts count_forms(const texsim_scene *scene)
{
    form_counts counts = {0};
    for (form_id id = 0; id < form_id_count(scene); id++) {
        const texsim_form *form = form_id_form(scene, id);
        if (form->exists) {
            counts.with_file += form->file != NULL;
            counts.without_file += form->file == NULL;
            counts.uses_codec[form->codec] = true;
        }
    }
    return counts;
}

static void warn_of_assumed_times(const loader *l, const form_counts *counts)
{
    const texsim_device *device = &l->options->device;
    uint64_t modelled = counts->without_file + (l->fetcher ? 0 : counts->with_file);
    if (l->pacer && modelled > 0)
        monitor_warn(
            l->monitor,
            "%s forms are not read from a file, so device '%s' times their loads, not this "
            "machine",
            number_format_count(modelled).text, device->name);
    if (l->pacer || device->instant)
        return;
    for (texsim_codec codec = TEXSIM_CODEC_NONE + 1; codec < TEXSIM_CODEC_COUNT; codec++)
        if (counts->uses_codec[codec] && device->decode_bytes_per_second[codec] == 0)
            monitor_warn(l->monitor,
                         "device '%s' has no rate for %s, so the assumed one is used; calibrate on "
                         "this scene to measure it",
                         device->name, texsim_codec_name(codec));
}

static fetch_mode fetch_mode_of(const texsim_options *options)
{
    if (options->clock == TEXSIM_CLOCK_LIVE)
        return FETCH_KEEP;
    return options->decode == TEXSIM_DECODE_ALL ? FETCH_ALL : FETCH_ONCE;
}

static bool create_parts(loader *l, texsim_error *error)
{
    const texsim_options *options = l->options;
    form_counts counts = count_forms(l->scene);
    if (!texsim_device_check(&options->device, error) ||
        !heap_create(&l->due, form_id_count(l->scene), error))
        return false;
    l->completions = array_new(form_id_count(l->scene), sizeof *l->completions, error);
    l->model = device_model_create(l->scene, &options->device, error);
    if (!l->completions || !l->model)
        return false;
    if (options->clock == TEXSIM_CLOCK_LIVE) {
        l->pacer = pacer_create(options->speed, error);
        if (!l->pacer)
            return false;
    }
    if (options->decode != TEXSIM_DECODE_NONE && counts.with_file > 0) {
        l->fetcher =
            fetcher_create(l->scene, fetch_mode_of(options), options->threads, l->monitor, error);
        if (!l->fetcher)
            return false;
    }
    warn_of_assumed_times(l, &counts);
    return true;
}

loader *loader_create(const texsim_scene *scene, const texsim_options *options,
                      const texsim_monitor *monitor, texsim_error *error)
{
    loader *l = array_new(1, sizeof *l, error);
    if (!l)
        return NULL;
    *l = (loader){.scene = scene, .options = options, .monitor = monitor};
    if (create_parts(l, error))
        return l;
    loader_free(l);
    return NULL;
}

void loader_free(loader *l)
{
    if (!l)
        return;
    fetcher_free(l->fetcher);
    pacer_free(l->pacer);
    device_model_free(l->model);
    heap_free(&l->due);
    free(l->completions);
    free(l);
}

bool loader_start(loader *l, const form_id *forms, size_t count, double start_time,
                  texsim_error *error)
{
    l->now = start_time;
    for (size_t i = 0; i < count; i++)
        if (is_really_read(l, forms[i]))
            fetcher_request(l->fetcher, forms[i], 0);
    if (!l->pacer)
        return loader_dispatch(l, error);
    if (l->fetcher) {
        if (!fetcher_drain(l->fetcher, "initial load", error))
            return false;
        load_progress before_the_clock;
        while (fetcher_take_completion(l->fetcher, &before_the_clock))
            continue;
    }
    pacer_start(l->pacer, start_time);
    return true;
}

/* A frame that runs late sees all that has really ended, even after its own time. */
static load_progress in_trace_time(const loader *l, load_progress load)
{
    load.started = pacer_time_at(l->pacer, load.started);
    load.read_ended = pacer_time_at(l->pacer, load.read_ended);
    load.ended = pacer_time_at(l->pacer, load.ended);
    return load_progress_clamp(load, l->now);
}

static void make_due(loader *l, load_progress load)
{
    l->completions[load.form] = load;
    heap_push(&l->due, load.form, load.ended);
}

static void collect_modelled(loader *l)
{
    load_progress load;
    while (device_model_next(l->model, l->now, &load)) {
        make_due(l, load);
        if (is_really_read(l, load.form))
            fetcher_request(l->fetcher, load.form, 0);
    }
}

bool loader_advance(loader *l, double time, texsim_error *error)
{
    if (l->pacer && !pacer_wait(l->pacer, time, l->monitor, error))
        return false;
    l->now = time;
    collect_modelled(l);
    load_progress load;
    while (l->pacer && l->fetcher && fetcher_take_completion(l->fetcher, &load))
        make_due(l, in_trace_time(l, load));
    return true;
}

bool loader_take_completion(loader *l, load_progress *completion)
{
    if (l->due.count == 0)
        return false;
    *completion = l->completions[heap_pop(&l->due).id];
    return true;
}

void loader_request(loader *l, form_id form, double urgency)
{
    if (is_live(l, form))
        fetcher_request(l->fetcher, form, urgency);
    else
        device_model_request(l->model, form, urgency, l->now);
}

void loader_set_urgency(loader *l, form_id form, double urgency)
{
    if (is_live(l, form))
        fetcher_set_urgency(l->fetcher, form, urgency);
    else
        device_model_set_urgency(l->model, form, urgency);
}

void loader_cancel(loader *l, form_id form)
{
    heap_remove(&l->due, form);
    if (is_live(l, form))
        fetcher_cancel(l->fetcher, form);
    else
        device_model_cancel(l->model, form);
}

bool loader_dispatch(loader *l, texsim_error *error)
{
    if (l->options->device.instant)
        collect_modelled(l);
    else
        device_model_dispatch(l->model, l->now);
    return !l->fetcher || fetcher_dispatch(l->fetcher, error);
}

void loader_release(loader *l, form_id form)
{
    if (is_live(l, form))
        fetcher_release(l->fetcher, form);
}

load_progress loader_progress(const loader *l, form_id form)
{
    if (is_live(l, form))
        return in_trace_time(l, fetcher_progress(l->fetcher, form));
    return device_model_progress(l->model, form, l->now);
}

uint32_t loader_loads_ahead(const loader *l, form_id form)
{
    if (is_live(l, form))
        return fetcher_loads_ahead(l->fetcher, form);
    return device_model_loads_ahead(l->model, form);
}

bool loader_finish(loader *l, texsim_measured *measured, texsim_error *error)
{
    *measured = (texsim_measured){.wall_seconds = measured->wall_seconds,
                                  .threads = parallel_threads(l->options->threads),
                                  .late_frames = l->pacer ? pacer_late_frames(l->pacer) : 0};
    if (!l->fetcher)
        return true;
    /* The replay is over, so nothing needs the live loads that are still pending. */
    for (form_id form = 0; l->pacer && form < form_id_count(l->scene); form++)
        fetcher_cancel(l->fetcher, form);
    if (!fetcher_drain(l->fetcher, "decoding", error))
        return false;
    fetcher_finish(l->fetcher, measured);
    return true;
}
