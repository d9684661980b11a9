/* What an evictor that knows the future would have read. */
#include "commands/sweep/foresight.h"

#include "base/array.h"
#include "base/heap.h"
#include "base/sort.h"
#include "loader/loader.h"

#include <math.h>
#include <stdlib.h>

typedef struct stretch {
    form_id form;
    double from, until;
} stretch;

typedef ARRAY(stretch) stretches;

/* The start or the end of a stretch in which a form was both needed and resident. */
typedef struct turn {
    double time;
    form_id form;
    bool is_start;
    double next_start; /* of an end; INFINITY for the form's last */
} turn;

struct foresight {
    const texsim_scene *scene;
    size_t *open_need; /* by form: its last among the needs */
    stretches needs, stays;
    ARRAY(turn) turns;
    double start_time;
    uint64_t needed_bytes;
    uint64_t reserved_bytes; /* the policy's own */
};

static const texsim_form *form_of(const foresight *f, form_id form)
{
    return &f->scene->assets[form_id_asset(form)].forms[form_id_level(form)];
}

foresight *foresight_create(const texsim_scene *scene, texsim_error *error)
{
    foresight *f = array_new(1, sizeof *f, error);
    if (!f)
        return NULL;
    f->scene = scene;
    f->open_need = array_new(form_id_count(scene), sizeof *f->open_need, error);
    if (f->open_need)
        return f;
    free(f);
    return NULL;
}

void foresight_free(foresight *f)
{
    if (!f)
        return;
    free(f->open_need);
    free(f->needs.items);
    free(f->stays.items);
    free(f->turns.items);
    free(f);
}

static bool on_need(void *context, const texsim_need_record *record, texsim_error *error)
{
    foresight *f = context;
    form_id form = form_id_of(record->asset, record->form);
    if (!record->needed) {
        f->needed_bytes -= form_of(f, form)->bytes;
        f->needs.items[f->open_need[form]].until = record->time;
        return true;
    }
    f->needed_bytes += form_of(f, form)->bytes;
    f->open_need[form] = f->needs.count;
    return ARRAY_PUSH(&f->needs, ((stretch){form, record->time, INFINITY}), error);
}

static bool on_load(void *context, const texsim_load_record *record, texsim_error *error)
{
    foresight *f = context;
    stretch stay = {form_id_of(record->asset, record->form), record->ended,
                    isnan(record->evicted) ? INFINITY : record->evicted};
    return isnan(record->ended) || ARRAY_PUSH(&f->stays, stay, error);
}

static bool on_frame(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                     texsim_error *error)
{
    (void)sim, (void)error;
    foresight *f = context;
    f->reserved_bytes = record->needed_bytes - f->needed_bytes;
    if (record->frame == 0)
        f->start_time = record->input.time;
    return true;
}

texsim_observer foresight_observer(foresight *f)
{
    return (texsim_observer){f, .on_need = on_need, .on_load = on_load, .on_frame = on_frame};
}

static int compare_stretches(const void *left, const void *right)
{
    const stretch *a = left;
    const stretch *b = right;
    if (a->form != b->form)
        return ORDER(a->form, b->form);
    return a->from != b->from ? ORDER(a->from, b->from) : ORDER(a->until, b->until);
}

/* At one time, room is freed before it is taken. */
static int compare_turns(const void *left, const void *right)
{
    const turn *a = left;
    const turn *b = right;
    if (a->time != b->time)
        return ORDER(a->time, b->time);
    return a->is_start != b->is_start ? a->is_start - b->is_start : ORDER(a->form, b->form);
}

static bool add_turns(foresight *f, stretch held, texsim_error *error)
{
    if (f->turns.count > 0 && f->turns.items[f->turns.count - 1].form == held.form)
        f->turns.items[f->turns.count - 1].next_start = held.from;
    return ARRAY_PUSH(&f->turns, ((turn){held.from, held.form, true, 0}), error) &&
           ARRAY_PUSH(&f->turns, ((turn){held.until, held.form, false, INFINITY}), error);
}

static bool find_turns(foresight *f, texsim_error *error)
{
    array_sort(f->needs.items, f->needs.count, sizeof(stretch), compare_stretches);
    array_sort(f->stays.items, f->stays.count, sizeof(stretch), compare_stretches);
    for (size_t n = 0, s = 0; n < f->needs.count && s < f->stays.count;) {
        stretch need = f->needs.items[n];
        stretch stay = f->stays.items[s];
        stretch both = {need.form, MAX(need.from, stay.from), MIN(need.until, stay.until)};
        if (need.form == stay.form && both.from < both.until && !add_turns(f, both, error))
            return false;
        if (need.form != stay.form ? need.form < stay.form : need.until < stay.until)
            n++;
        else
            s++;
    }
    array_sort(f->turns.items, f->turns.count, sizeof(turn), compare_turns);
    return true;
}

bool foresight_read_bytes(foresight *f, const texsim_options *options, uint64_t *bytes,
                          texsim_error *error)
{
    heap idle = {0}; /* kept and not in use, the one whose next use is furthest first */
    bool ok = find_turns(f, error) && heap_create(&idle, form_id_count(f->scene), error);
    uint64_t kept_bytes = f->reserved_bytes;
    *bytes = 0;
    for (size_t i = 0; ok && i < f->turns.count; i++) {
        const turn *t = &f->turns.items[i];
        if (!t->is_start) {
            heap_push(&idle, t->form, -t->next_start);
        } else if (heap_contains(&idle, t->form)) {
            heap_remove(&idle, t->form);
        } else {
            kept_bytes += form_of(f, t->form)->bytes;
            if (t->time > f->start_time && window_holds(options, t->time))
                *bytes += form_of(f, t->form)->stored;
            while (kept_bytes > options->budget && idle.count > 0)
                kept_bytes -= form_of(f, heap_pop(&idle).id)->bytes;
        }
    }
    heap_free(&idle);
    return ok;
}
