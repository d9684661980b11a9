/* Belady's rule, applied to the records of a run. */
#include "commands/sweep/belady.h"

#include "base/array.h"
#include "base/heap.h"
#include "base/sort.h"
#include "engine/sim.h"
#include "loader/loader.h"

#include <math.h>
#include <stdlib.h>

typedef struct interval {
    form_id form;
    double from, until;
} interval;

typedef ARRAY(interval) intervals;

/* The start or the end of an interval in which a form was both needed and resident. */
typedef struct edge {
    double time;
    form_id form;
    bool is_start;
    double next_start; /* of an end; INFINITY for the form's last */
} edge;

struct belady {
    const texsim_scene *scene;
    uint64_t *form_bytes; /* in memory, after the option `alignment` */
    size_t *open_need;    /* by form: its last among the needs */
    intervals needs, residencies;
    ARRAY(edge) edges;
    double start_time;
    uint64_t reserved_bytes; /* the policy's own */
};

static const texsim_form *form_of(const belady *b, form_id form)
{
    return &b->scene->assets[form_id_asset(form)].forms[form_id_level(form)];
}

belady *belady_create(const texsim_scene *scene, texsim_error *error)
{
    belady *b = array_new(1, sizeof *b, error);
    if (!b)
        return NULL;
    b->scene = scene;
    b->open_need = array_new(form_id_count(scene), sizeof *b->open_need, error);
    b->form_bytes = array_new(form_id_count(scene), sizeof *b->form_bytes, error);
    if (b->open_need && b->form_bytes)
        return b;
    belady_free(b);
    return NULL;
}

void belady_free(belady *b)
{
    if (!b)
        return;
    free(b->open_need);
    free(b->form_bytes);
    free(b->needs.items);
    free(b->residencies.items);
    free(b->edges.items);
    free(b);
}

static bool on_need(void *context, const texsim_need_record *record, texsim_error *error)
{
    belady *b = context;
    form_id form = form_id_of(record->asset, record->form);
    if (!record->needed) {
        b->needs.items[b->open_need[form]].until = record->time;
        return true;
    }
    b->open_need[form] = b->needs.count;
    return ARRAY_PUSH(&b->needs, ((interval){form, record->time, INFINITY}), error);
}

static bool on_load(void *context, const texsim_load_record *record, texsim_error *error)
{
    belady *b = context;
    interval resident = {form_id_of(record->asset, record->form), record->ended,
                         isnan(record->evicted) ? INFINITY : record->evicted};
    return isnan(record->ended) || ARRAY_PUSH(&b->residencies, resident, error);
}

static bool on_frame(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                     texsim_error *error)
{
    (void)error;
    belady *b = context;
    if (record->frame > 0)
        return true;
    b->start_time = record->input.time;
    for (form_id form = 0; form < form_id_count(b->scene); form++)
        b->form_bytes[form] =
            rules_form_bytes(&sim->rules, form_id_asset(form), form_id_level(form));
    b->reserved_bytes = record->needed_bytes;
    for (size_t i = 0; i < b->needs.count; i++)
        b->reserved_bytes -= b->form_bytes[b->needs.items[i].form];
    return true;
}

texsim_observer belady_observer(belady *b)
{
    return (texsim_observer){b, .on_need = on_need, .on_load = on_load, .on_frame = on_frame};
}

static int compare_intervals(const void *left, const void *right)
{
    const interval *a = left;
    const interval *b = right;
    if (a->form != b->form)
        return ORDER(a->form, b->form);
    return a->from != b->from ? ORDER(a->from, b->from) : ORDER(a->until, b->until);
}

/* At one time, room is freed before it is taken. */
static int compare_edges(const void *left, const void *right)
{
    const edge *a = left;
    const edge *b = right;
    if (a->time != b->time)
        return ORDER(a->time, b->time);
    return a->is_start != b->is_start ? a->is_start - b->is_start : ORDER(a->form, b->form);
}

static bool add_edges(belady *b, interval held, texsim_error *error)
{
    if (b->edges.count > 0 && b->edges.items[b->edges.count - 1].form == held.form)
        b->edges.items[b->edges.count - 1].next_start = held.from;
    return ARRAY_PUSH(&b->edges, ((edge){held.from, held.form, true, 0}), error) &&
           ARRAY_PUSH(&b->edges, ((edge){held.until, held.form, false, INFINITY}), error);
}

static bool find_edges(belady *b, texsim_error *error)
{
    array_sort(b->needs.items, b->needs.count, sizeof(interval), compare_intervals);
    array_sort(b->residencies.items, b->residencies.count, sizeof(interval), compare_intervals);
    for (size_t n = 0, s = 0; n < b->needs.count && s < b->residencies.count;) {
        interval need = b->needs.items[n];
        interval resident = b->residencies.items[s];
        interval both = {need.form, MAX(need.from, resident.from), MIN(need.until, resident.until)};
        if (need.form == resident.form && both.from < both.until && !add_edges(b, both, error))
            return false;
        if (need.form != resident.form ? need.form < resident.form : need.until < resident.until)
            n++;
        else
            s++;
    }
    array_sort(b->edges.items, b->edges.count, sizeof(edge), compare_edges);
    return true;
}

bool belady_read_bytes(belady *b, const texsim_options *options, uint64_t *bytes,
                       texsim_error *error)
{
    heap idle = {0}; /* kept and not in use, the one whose next use is furthest first */
    bool ok = find_edges(b, error) && heap_create(&idle, form_id_count(b->scene), error);
    uint64_t kept_bytes = b->reserved_bytes;
    *bytes = 0;
    for (size_t i = 0; ok && i < b->edges.count; i++) {
        const edge *t = &b->edges.items[i];
        if (!t->is_start) {
            heap_push(&idle, t->form, -t->next_start);
        } else if (heap_contains(&idle, t->form)) {
            heap_remove(&idle, t->form);
        } else {
            kept_bytes += b->form_bytes[t->form];
            if (t->time > b->start_time && window_holds(options, t->time))
                *bytes += form_of(b, t->form)->stored;
            while (kept_bytes > options->budget && idle.count > 0)
                kept_bytes -= b->form_bytes[heap_pop(&idle).id];
        }
    }
    heap_free(&idle);
    return ok;
}
