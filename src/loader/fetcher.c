/* Runs fetch jobs on a pool, and carries their results and failures back to the calling thread. */
#include "loader/fetcher.h"

#include "base/error.h"
#include "base/monitor.h"
#include "base/number.h"
#include "io/parallel.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define NAMED_FAILURES 10

/* A worker's job, between its run and its end. */
typedef struct fetch_outcome {
    fetch_result result;
    bool ok;
    texsim_error error;
} fetch_outcome;

typedef enum source_state { SOURCE_UNREAD, SOURCE_READ, SOURCE_FAILED } source_state;

/* Written under the pool's lock. A failure, once counted, is never written again. */
typedef struct fetch_log {
    uint8_t *states;    /* a source_state for each form that is a source */
    fetch_facts *facts; /* by source, once it is read */
    uint64_t files, failed_files;
    texsim_error failures[NAMED_FAILURES];
    size_t failure_count;
    bool out_of_memory;
} fetch_log;

struct fetcher {
    const texsim_scene *scene;
    const texsim_monitor *monitor;
    fetch_mode mode;
    uint32_t threads;
    pool *pool;
    form_id *sources;
    bool *requested;         /* by source */
    fetch_worker *workers;   /* by worker */
    fetch_outcome *outcomes; /* by worker */
    fetch_result *results;   /* by form, under FETCH_KEEP */
    fetch_log log;
    size_t failures_named;
};

typedef struct stored_form {
    const texsim_form *form;
    form_id id;
} stored_form;

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int compare_places(const texsim_form *a, const texsim_form *b)
{
    int order = compare_numbers(a->offset, b->offset);
    if (order == 0)
        order = compare_numbers(a->length, b->length);
    return order != 0 ? order : strcmp(a->file, b->file);
}

static int compare_stored_forms(const void *left, const void *right)
{
    const stored_form *a = left, *b = right;
    int order = compare_places(a->form, b->form);
    return order != 0 ? order : compare_numbers(a->id, b->id);
}

form_id *fetcher_find_sources(const texsim_scene *scene, texsim_error *error)
{
    form_id *sources = array_new(form_id_count(scene), sizeof *sources, error);
    stored_form *sorted = array_new(form_id_count(scene), sizeof *sorted, error);
    if (!sources || !sorted) {
        free(sources);
        free(sorted);
        return NULL;
    }
    size_t count = 0;
    for (form_id id = 0; id < form_id_count(scene); id++) {
        const texsim_form *form = form_id_form(scene, id);
        sources[id] = TEXSIM_NONE;
        if (form->exists && form->file)
            sorted[count++] = (stored_form){form, id};
    }
    array_sort(sorted, count, sizeof *sorted, compare_stored_forms);
    for (size_t i = 0, first = 0; i < count; i++) {
        if (compare_places(sorted[first].form, sorted[i].form) != 0)
            first = i;
        sources[sorted[i].id] = sorted[first].id;
    }
    free(sorted);
    return sources;
}

static uint64_t job_bytes(void *context, uint32_t job)
{
    const texsim_form *form = form_id_form(((const fetcher *)context)->scene, job);
    return form->stored + form->bytes;
}

static void run_job(void *context, uint32_t job, uint32_t worker)
{
    fetcher *f = context;
    fetch_outcome *outcome = &f->outcomes[worker];
    fetch_job load = {f->scene, job, f->mode == FETCH_KEEP, f->pool, f->workers, worker};
    outcome->ok = fetch_job_run(&load, &outcome->result, &outcome->error);
}

/* Every entry of a missing archive fails in the same way, so a file is named only once. */
static void note_failure(fetch_log *log, const texsim_error *error)
{
    log->failed_files++;
    for (size_t i = 0; i < log->failure_count; i++)
        if (strcmp(log->failures[i].file, error->file) == 0)
            return;
    if (log->failure_count < NAMED_FAILURES)
        log->failures[log->failure_count++] = *error;
}

static void note_outcome(fetch_log *log, form_id source, const fetch_outcome *outcome)
{
    texsim_code code = outcome->ok ? TEXSIM_OK : outcome->error.code;
    log->out_of_memory |= code == TEXSIM_ERROR_MEMORY;
    uint8_t *state = &log->states[source];
    if (code == TEXSIM_ERROR_MEMORY || code == TEXSIM_ERROR_CANCELLED || *state == SOURCE_FAILED)
        return;
    log->files += *state == SOURCE_UNREAD;
    *state = outcome->ok ? SOURCE_READ : SOURCE_FAILED;
    if (outcome->ok)
        log->facts[source] = outcome->result.facts;
    else
        note_failure(log, &outcome->error);
}

static void end_job(void *context, uint32_t job, uint32_t worker, bool cancelled)
{
    fetcher *f = context;
    const fetch_outcome *outcome = &f->outcomes[worker];
    note_outcome(&f->log, f->sources[job], outcome);
    if (f->mode == FETCH_KEEP && !cancelled)
        f->results[job] = outcome->result;
    else
        free(outcome->result.kept);
}

static bool create_parts(fetcher *f, texsim_error *error)
{
    size_t forms = form_id_count(f->scene);
    f->sources = fetcher_find_sources(f->scene, error);
    f->requested = array_new(forms, sizeof *f->requested, error);
    f->log.states = array_new(forms, sizeof *f->log.states, error);
    f->log.facts = array_new(forms, sizeof *f->log.facts, error);
    f->results = array_new(f->mode == FETCH_KEEP ? forms : 0, sizeof *f->results, error);
    f->workers = array_new(f->threads, sizeof *f->workers, error);
    f->outcomes = array_new(f->threads, sizeof *f->outcomes, error);
    if (!f->sources || !f->requested || !f->log.states || !f->log.facts || !f->results ||
        !f->workers || !f->outcomes)
        return false;
    pool_work work = {forms, f->threads, LIMIT_BYTES_IN_FLIGHT, f, job_bytes, run_job, end_job};
    f->pool = pool_create(&work, error);
    return f->pool != NULL;
}

fetcher *fetcher_create(const texsim_scene *scene, fetch_mode mode, uint32_t threads,
                        const texsim_monitor *monitor, texsim_error *error)
{
    fetcher *f = array_new(1, sizeof *f, error);
    if (!f)
        return NULL;
    f->scene = scene;
    f->monitor = monitor;
    f->mode = mode;
    f->threads = parallel_threads(threads);
    if (create_parts(f, error))
        return f;
    fetcher_free(f);
    return NULL;
}

void fetcher_free(fetcher *f)
{
    if (!f)
        return;
    pool_free(f->pool);
    for (uint32_t worker = 0; f->workers && worker < f->threads; worker++)
        fetch_worker_free(&f->workers[worker]);
    if (f->results && f->mode == FETCH_KEEP)
        for (form_id form = 0; form < form_id_count(f->scene); form++)
            fetcher_release(f, form);
    free(f->sources);
    free(f->requested);
    free(f->log.states);
    free(f->log.facts);
    free(f->results);
    free(f->workers);
    free(f->outcomes);
    free(f);
}

void fetcher_request(fetcher *f, form_id form, double urgency)
{
    assert(f->sources[form] != TEXSIM_NONE);
    bool *requested = &f->requested[f->sources[form]];
    if (f->mode != FETCH_ONCE || !*requested)
        pool_submit(f->pool, form, urgency);
    *requested = true;
}

static bool report_failures(fetcher *f, texsim_error *error)
{
    pool_lock(f->pool);
    size_t count = f->log.failure_count;
    bool out_of_memory = f->log.out_of_memory;
    pool_unlock(f->pool);
    for (; f->failures_named < count; f->failures_named++) {
        char text[TEXSIM_ERROR_TEXT_SIZE];
        monitor_warn(f->monitor, "%s",
                     texsim_error_describe(&f->log.failures[f->failures_named], text));
    }
    return !out_of_memory || FAIL_MEMORY(error);
}

bool fetcher_dispatch(fetcher *f, texsim_error *error)
{
    pool_dispatch(f->pool);
    return report_failures(f, error);
}

bool fetcher_drain(fetcher *f, const char *task, texsim_error *error)
{
    return pool_drain(f->pool, task, f->monitor, error) && report_failures(f, error);
}

void fetcher_set_urgency(fetcher *f, form_id form, double urgency)
{
    pool_set_urgency(f->pool, form, urgency);
}

void fetcher_cancel(fetcher *f, form_id form)
{
    pool_cancel(f->pool, form);
    fetcher_release(f, form); /* it may have ended, and not been taken */
}

void fetcher_release(fetcher *f, form_id form)
{
    assert(f->mode == FETCH_KEEP);
    free(f->results[form].kept);
    f->results[form].kept = NULL;
}

bool fetcher_take_completion(fetcher *f, load_progress *completion)
{
    form_id form;
    if (!pool_take(f->pool, &form))
        return false;
    *completion = f->results[form].times;
    return true;
}

load_progress fetcher_progress(fetcher *f, form_id form)
{
    pool_status status = pool_status_of(f->pool, form);
    load_progress progress = load_progress_queued(form);
    if (status.ended) {
        progress = f->results[form].times;
        progress.ended = NAN; /* it has not ended for the engine until it is taken */
    } else if (status.worker != TEXSIM_NONE) {
        progress.started = status.started;
        progress.worker = status.worker;
    }
    return progress;
}

uint32_t fetcher_loads_ahead(fetcher *f, form_id form)
{
    return pool_jobs_ahead(f->pool, form);
}

fetch_totals fetcher_take_totals(fetcher *f)
{
    fetch_totals sum = {0};
    for (uint32_t worker = 0; worker < f->threads; worker++) {
        fetch_totals_add(&sum, f->workers[worker].totals);
        f->workers[worker].totals = (fetch_totals){0};
    }
    return sum;
}

const fetch_facts *fetcher_facts(const fetcher *f, form_id form)
{
    form_id source = f->sources[form];
    return source != TEXSIM_NONE && f->log.states[source] == SOURCE_READ ? &f->log.facts[source]
                                                                         : NULL;
}

static void report_wrong_sizes(const fetcher *f, texsim_measured *measured)
{
    uint64_t count = 0;
    for (form_id id = 0; id < form_id_count(f->scene); id++) {
        const fetch_facts *facts = fetcher_facts(f, id);
        const texsim_form *form = form_id_form(f->scene, id);
        if (!facts || facts->bytes == form->bytes)
            continue;
        measured->uncounted_bytes += facts->bytes - MIN(form->bytes, facts->bytes);
        if (++count <= NAMED_FAILURES)
            monitor_warn(f->monitor,
                         "%s decodes to %s bytes, but the results count the %s that the scene "
                         "gives asset '%s'; correct assets.csv, or import the scene again",
                         form->file, number_format_count(facts->bytes).text,
                         number_format_count(form->bytes).text,
                         f->scene->assets[form_id_asset(id)].name);
    }
    if (count > NAMED_FAILURES)
        monitor_warn(f->monitor, "%s more forms decode to another size than the scene gives",
                     number_format_count(count - NAMED_FAILURES).text);
    measured->wrong_size_forms = count;
}

static void report_odd_files(const fetcher *f)
{
    uint64_t count = 0;
    for (form_id id = 0; id < form_id_count(f->scene); id++) {
        const fetch_facts *facts = f->sources[id] == id ? fetcher_facts(f, id) : NULL;
        if (facts && facts->warning && ++count <= NAMED_FAILURES)
            monitor_warn(f->monitor, "%s: %s", form_id_form(f->scene, id)->file, facts->warning);
    }
    if (count > NAMED_FAILURES)
        monitor_warn(f->monitor, "%s more asset files were read with a warning",
                     number_format_count(count - NAMED_FAILURES).text);
}

void fetcher_finish(fetcher *f, texsim_measured *measured)
{
    fetch_totals totals = fetcher_take_totals(f);
    measured->files = f->log.files;
    measured->failed_files = f->log.failed_files;
    measured->read_bytes = totals.read_bytes;
    measured->decoded_bytes = totals.decoded_bytes;
    measured->read_seconds = totals.read_seconds;
    measured->decode_seconds = totals.decode_seconds;
    measured->busy_seconds = pool_busy_seconds(f->pool);
    report_wrong_sizes(f, measured);
    report_odd_files(f);
    if (f->log.failed_files > f->failures_named)
        monitor_warn(f->monitor,
                     "%s more asset files or archive entries failed; to replay without the files, "
                     "give --decode none",
                     number_format_count(f->log.failed_files - f->failures_named).text);
}
