/* Residency: what to request and what to drop. All of these rules are assumed. */
#include "engine/residency.h"

#include "engine/ranking.h"
#include "scene/repackage.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#define URGENCY_REFRESH_SECONDS 0.25
/* An on-demand form yields to one of under half its urgency value. */
#define YIELD_RATIO 2.0
/* Without its low form an instance cannot be drawn at all, so that is read before any full form. */
#define LOW_FORM_URGENCY (-1.0)

typedef struct form_need {
    uint64_t bytes;
    bool exists, wanted, needed, in_use;
    bool lingering, is_waiting, is_admitted, is_fresh;
    form_id below, above; /* its neighbours in a chain of mips, or TEXSIM_NONE */
    form_id older, newer; /* its neighbours among the lingering */
    double unneeded_since;
    double urgency; /* of a needed on-demand form, as it is ranked */
} form_need;

struct residency {
    store *forms;
    texsim_frame_record *counters;
    const texsim_options *options;
    form_need *needs;
    uint64_t wanted_full_bytes;

    /* Not needed and not yet dropped: a ring in order of age, through a spare entry at the end. */
    form_id ring;
    uint64_t lingering_bytes;

    const viewpoint *view; /* of the frame that is being settled */

    /* Each needed on-demand form is in one of these, unless the mip below it has not arrived.
     * Without a budget nothing yields, so a form stays admitted only while it loads. */
    ranking admitted, waiting;
    size_t fresh_count; /* those that began to wait in this frame */
    form_id *fresh;
    form_id *yielding;         /* scratch */
    uint64_t smallest_waiting; /* no waiting form is smaller */
    double next_refresh;
    /* Until the camera or the demand changes, a refresh would find the same urgencies; and until
     * anything changes, a waiting form that did not fit still does not. */
    texsim_vec3 refreshed_from;
    double refreshed_fov_factor;
    bool may_serve;
};

static void link_chains(residency *r)
{
    const texsim_scene *scene = r->forms->scene;
    for (uint32_t asset = 0; asset < scene->asset_count; asset++) {
        uint32_t place = scene_chain_place(scene, asset);
        form_id form = form_id_of(asset, TEXSIM_FULL);
        if (place == 0 || !r->needs[form].exists)
            continue;
        form_id below =
            place == 1 ? form_id_of(asset, TEXSIM_LOW) : form_id_of(asset - 1, TEXSIM_FULL);
        r->needs[form].below = below;
        r->needs[below].above = form;
    }
}

residency *residency_create(store *forms, const texsim_options *options, texsim_error *error)
{
    residency *r = array_new(1, sizeof *r, error);
    if (!r)
        return NULL;
    size_t asset_count = forms->scene->asset_count;
    *r = (residency){forms, forms->counters, options, .ring = (form_id)(2 * asset_count),
                     .next_refresh = -INFINITY};
    r->needs = array_new(2 * asset_count + 1, sizeof *r->needs, error);
    r->fresh = array_new(asset_count, sizeof *r->fresh, error);
    r->yielding = array_new(asset_count, sizeof *r->yielding, error);
    if (!r->needs || !r->fresh || !r->yielding ||
        !ranking_create(&r->admitted, asset_count, error) ||
        !ranking_create(&r->waiting, asset_count, error)) {
        residency_free(r);
        return NULL;
    }
    for (form_id form = 0; form < r->ring; form++)
        r->needs[form] =
            (form_need){store_bytes(forms, form), .exists = store_form(forms, form)->exists,
                        .below = TEXSIM_NONE, .above = TEXSIM_NONE};
    link_chains(r);
    r->needs[r->ring].older = r->needs[r->ring].newer = r->ring;
    return r;
}

void residency_free(residency *r)
{
    if (!r)
        return;
    ranking_free(&r->admitted);
    ranking_free(&r->waiting);
    free(r->fresh);
    free(r->yielding);
    free(r->needs);
    free(r);
}

static double now(const residency *r)
{
    return r->counters->input.time;
}

static uint64_t bytes_of(const residency *r, form_id form)
{
    return r->needs[form].bytes;
}

static bool is_absent(const residency *r, form_id form)
{
    return store_stage_of(r->forms, form) == STORE_ABSENT;
}

static bool is_pending(const residency *r, form_id form)
{
    return store_stage_of(r->forms, form) == STORE_PENDING;
}

static bool has_budget(const residency *r)
{
    return r->options->budget != TEXSIM_NO_BUDGET;
}

static bool is_required(const residency *r, form_id form)
{
    return form_id_level(form) == TEXSIM_LOW || r->options->residency == TEXSIM_RESIDENCY_BOTH;
}

static bool has_mip_above(const residency *r, form_id form)
{
    return r->needs[form].above != TEXSIM_NONE && !is_absent(r, r->needs[form].above);
}

static double urgency_of(const residency *r, form_id form)
{
    if (form_id_level(form) == TEXSIM_LOW)
        return LOW_FORM_URGENCY;
    return demand_urgency(r->forms->users, form_id_asset(form), r->view);
}

/* Lingering */

static void start_lingering(residency *r, form_id form)
{
    form_need *need = &r->needs[form];
    assert(!need->lingering && !need->needed);
    need->lingering = true;
    need->unneeded_since = now(r);
    need->older = r->needs[r->ring].older;
    need->newer = r->ring;
    r->needs[need->older].newer = r->needs[r->ring].older = form;
    r->lingering_bytes += bytes_of(r, form);
}

static void stop_lingering(residency *r, form_id form)
{
    form_need *need = &r->needs[form];
    assert(need->lingering && r->lingering_bytes >= need->bytes);
    need->lingering = false;
    r->needs[need->older].newer = need->newer;
    r->needs[need->newer].older = need->older;
    r->lingering_bytes -= bytes_of(r, form);
}

/* The mips above an unneeded form are unneeded too, and go first. */
static void drop_unneeded(residency *r, form_id form, texsim_load_reason reason)
{
    if (has_mip_above(r, form))
        drop_unneeded(r, r->needs[form].above, reason);
    stop_lingering(r, form);
    store_drop(r->forms, form, reason);
}

/* A load that has started is left to end first, unless the mip below it expires. */
static void drop_expired(residency *r)
{
    double cutoff = now(r) - r->options->linger + TEXSIM_TIME_EPSILON;
    for (form_id form = r->needs[r->ring].newer, next;
         form != r->ring && r->needs[form].unneeded_since <= cutoff; form = next) {
        next = r->needs[form].newer;
        if (!is_pending(r, form))
            drop_unneeded(r, form, TEXSIM_LOAD_LINGER);
    }
}

/* Judging need */

static ranked_form ranked(const residency *r, form_id form)
{
    return (ranked_form){r->needs[form].urgency, bytes_of(r, form), form};
}

/* A mip ranks after the one below it, even if that one's urgency is older, so it yields first. */
static void take_urgency(residency *r, form_id form)
{
    form_need *need = &r->needs[form];
    r->forms->users->urgencies_changed = true;
    need->urgency = urgency_of(r, form);
    if (need->below != TEXSIM_NONE)
        need->urgency = MAX(need->urgency, r->needs[need->below].urgency);
}

static void start_waiting(residency *r, form_id form)
{
    r->needs[form].is_waiting = true;
    ranking_add(&r->waiting, ranked(r, form));
    r->smallest_waiting = MIN(r->smallest_waiting, bytes_of(r, form));
}

static void stop_waiting(residency *r, form_id form)
{
    r->needs[form].is_waiting = false;
    ranking_remove(&r->waiting, form, r->needs[form].urgency);
}

static void admit(residency *r, form_id form)
{
    r->needs[form].is_admitted = true;
    ranking_add(&r->admitted, ranked(r, form));
}

static bool can_load(const residency *r, form_id form)
{
    form_id below = r->needs[form].below;
    return below == TEXSIM_NONE || store_will_be_resident(r->forms, below);
}

/* An on-demand form waits for room while it is needed, absent and could be loaded. */
static void update_waiting(residency *r, form_id form)
{
    form_need *need = &r->needs[form];
    bool waits = need->needed && is_absent(r, form) && can_load(r, form);
    if (waits == need->is_waiting)
        return;
    if (!waits) {
        stop_waiting(r, form);
        return;
    }
    take_urgency(r, form);
    start_waiting(r, form);
    if (!need->is_fresh)
        r->fresh[r->fresh_count++] = form;
    need->is_fresh = true;
}

static void begin_need(residency *r, form_id form)
{
    if (r->needs[form].lingering)
        stop_lingering(r, form);
    if (is_required(r, form)) {
        if (is_absent(r, form))
            store_request(r->forms, form, urgency_of(r, form));
    } else if (is_pending(r, form) || (!is_absent(r, form) && has_budget(r))) {
        take_urgency(r, form);
        admit(r, form);
    }
}

static void end_need(residency *r, form_id form)
{
    if (is_absent(r, form))
        return;
    if (r->needs[form].is_admitted)
        ranking_remove(&r->admitted, form, r->needs[form].urgency);
    r->needs[form].is_admitted = false;
    if (is_pending(r, form) && !store_has_started(r->forms, form))
        store_drop(r->forms, form, TEXSIM_LOAD_CANCELLED);
    else
        start_lingering(r, form);
}

/* Sets a flag, keeps the sum of the bytes that have it, and says whether it changed. */
static bool set_flag(bool *flag, bool value, uint64_t *sum, uint64_t bytes)
{
    if (*flag == value)
        return false;
    *flag = value;
    *sum = value ? *sum + bytes : *sum - bytes;
    return true;
}

static void judge(residency *r, uint32_t asset, texsim_level level)
{
    form_id form = form_id_of(asset, level);
    if (!r->needs[form].exists)
        return;
    form_need *need = &r->needs[form];
    uint64_t bytes = bytes_of(r, form);
    bool wanted = demand_wants(r->forms->users, asset, level);
    bool in_use = wanted || demand_is_in_use(r->forms->users, asset);
    bool needed = r->options->residency == TEXSIM_RESIDENCY_BOTH ? in_use : wanted;

    /* The larger mip ends its need first, and so lingers out first. */
    if (need->needed && !needed && need->above != TEXSIM_NONE)
        judge(r, form_id_asset(need->above), TEXSIM_FULL);

    set_flag(&need->in_use, in_use, &r->counters->in_use_bytes, bytes);
    if (set_flag(&need->wanted, wanted, &r->counters->wanted_bytes, bytes) &&
        level == TEXSIM_FULL) {
        r->wanted_full_bytes = wanted ? r->wanted_full_bytes + bytes : r->wanted_full_bytes - bytes;
        if (wanted && is_pending(r, form))
            loader_set_urgency(r->forms->loads, form, urgency_of(r, form));
    }
    if (set_flag(&need->needed, needed, &r->counters->needed_bytes, bytes)) {
        record_sink_need(r->forms->out, &(texsim_need_record){r->counters->frame, now(r), asset,
                                                              level, needed, is_required(r, form)});
        if (needed)
            begin_need(r, form);
        else
            end_need(r, form);
    }
    if (!is_required(r, form))
        update_waiting(r, form);
}

/* The budget */

static void refresh_ranking(residency *r, ranking *forms)
{
    for (size_t i = 0; i < forms->count; i++) {
        ranked_form *item = &forms->items[i];
        item->urgency = r->needs[item->form].urgency = urgency_of(r, item->form);
        if (is_pending(r, item->form))
            loader_set_urgency(r->forms->loads, item->form, item->urgency);
    }
    ranking_sort(forms);
}

static void refresh_urgencies(residency *r)
{
    const viewpoint *view = r->view;
    r->next_refresh = now(r) + URGENCY_REFRESH_SECONDS - TEXSIM_TIME_EPSILON;
    if (!r->forms->users->urgencies_changed && view->fov_factor == r->refreshed_fov_factor &&
        texsim_distance(view->position, r->refreshed_from) == 0)
        return;
    refresh_ranking(r, &r->admitted);
    refresh_ranking(r, &r->waiting);
    r->forms->users->urgencies_changed = false;
    r->refreshed_from = view->position;
    r->refreshed_fov_factor = view->fov_factor;
    r->may_serve = true;
}

static void forget_arrived(residency *r)
{
    size_t kept = 0;
    for (size_t i = 0; i < r->admitted.count; i++) {
        ranked_form item = r->admitted.items[i];
        r->needs[item.form].is_admitted = is_pending(r, item.form);
        if (is_pending(r, item.form))
            r->admitted.items[kept++] = item;
    }
    r->admitted.count = kept;
}

static bool is_over_budget(const residency *r, uint64_t extra_bytes)
{
    return store_committed_bytes(r->forms) + extra_bytes > r->options->budget;
}

static bool has_room(const residency *r, uint64_t bytes, uint64_t yielded_bytes)
{
    return store_committed_bytes(r->forms) - r->lingering_bytes - yielded_bytes + bytes <=
           r->options->budget;
}

/* The mips above a form are less urgent and no smaller, so they are yielding too. They go first. */
static void yield(residency *r, form_id form)
{
    form_id above = r->needs[form].above;
    if (has_mip_above(r, form))
        yield(r, above);
    r->needs[form].is_admitted = false;
    store_drop(r->forms, form, TEXSIM_LOAD_YIELD);
    start_waiting(r, form);
    totals_refusal(r->forms->out->sums);
    if (above != TEXSIM_NONE)
        update_waiting(r, above);
}

/* The least urgent forms go until `bytes` fit. One of them that fits beside the rest after all is
 * spared, or it would be dropped and read again in the same frame. */
static void yield_room(residency *r, uint64_t bytes)
{
    ranking *admitted = &r->admitted;
    size_t end = admitted->count, yielding_count = 0;
    uint64_t yielded_bytes = 0;
    while (admitted->count > 0 && !has_room(r, bytes, yielded_bytes))
        yielded_bytes += admitted->items[--admitted->count].bytes;

    for (size_t i = admitted->count; i < end; i++) {
        ranked_form item = admitted->items[i];
        if (has_room(r, bytes, yielded_bytes - item.bytes)) {
            yielded_bytes -= item.bytes;
            admitted->items[admitted->count++] = item;
        } else {
            r->yielding[yielding_count++] = item.form;
        }
    }
    for (size_t i = 0; i < yielding_count; i++)
        if (!is_absent(r, r->yielding[i]))
            yield(r, r->yielding[i]);
}

/* First the lingering forms go, the oldest first; then the least urgent on-demand forms. */
static void make_room(residency *r, uint64_t bytes)
{
    while (is_over_budget(r, bytes) && r->needs[r->ring].newer != r->ring)
        drop_unneeded(r, r->needs[r->ring].newer, TEXSIM_LOAD_BUDGET);
    if (is_over_budget(r, bytes))
        yield_room(r, bytes);
}

/* The admitted forms from `first` on, which are those that would yield to some urgency. */
typedef struct yielders {
    size_t first;
    uint64_t bytes;
} yielders;

static bool yields_to(const residency *r, size_t place, double urgency)
{
    return urgency * YIELD_RATIO < r->admitted.items[place].urgency;
}

/* Whether `bytes` fit once the lingering forms, and those that yield to `urgency`, have gone. A
 * pass asks with rising urgencies, so `known` is carried along and not found again each time. */
static bool can_fit(const residency *r, uint64_t bytes, double urgency, yielders *known)
{
    while (known->first < r->admitted.count && !yields_to(r, known->first, urgency))
        known->bytes -= r->admitted.items[known->first++].bytes;
    while (!has_room(r, bytes, known->bytes)) {
        if (known->first == 0 || !yields_to(r, known->first - 1, urgency))
            return false;
        known->bytes += r->admitted.items[--known->first].bytes;
    }
    return true;
}

static void serve(residency *r, ranked_form next)
{
    stop_waiting(r, next.form);
    make_room(r, next.bytes);
    assert(!is_over_budget(r, next.bytes));
    store_request(r->forms, next.form, next.urgency);
    admit(r, next.form);
    if (r->needs[next.form].above != TEXSIM_NONE)
        update_waiting(r, r->needs[next.form].above);
}

/* A form that yields is less urgent than the one it yields to, so it is met later in this pass. */
static void serve_waiting(residency *r)
{
    yielders known = {.first = r->admitted.count};
    r->may_serve = false;
    for (size_t i = 0; i < r->waiting.count;) {
        ranked_form next = r->waiting.items[i];
        if (can_fit(r, next.bytes, next.urgency, &known)) {
            serve(r, next);
            known = (yielders){.first = r->admitted.count};
            r->may_serve = true; /* what yielded may have left room for one that was passed */
        } else if (can_fit(r, r->smallest_waiting, next.urgency, &known)) {
            i++;
        } else {
            return;
        }
    }
    if (r->waiting.count == 0)
        r->smallest_waiting = UINT64_MAX / 2;
}

void residency_settle(residency *r, const viewpoint *view)
{
    r->view = view;
    if (!has_budget(r) && r->admitted.count > r->counters->pending_loads)
        forget_arrived(r);
    bool loads_wait = r->counters->pending_loads > 0;
    const uint64_t *assets;
    size_t count = demand_take_changes(r->forms->users, &assets);
    for (size_t i = 0; i < count; i++) {
        uint32_t asset = (uint32_t)assets[i];
        judge(r, asset, TEXSIM_LOW);
        judge(r, asset, TEXSIM_FULL);
        totals_use(r->forms->out->sums, asset, demand_is_in_use(r->forms->users, asset));
    }
    drop_expired(r);

    if ((loads_wait || r->counters->needed_bytes > r->options->budget) && now(r) >= r->next_refresh)
        refresh_urgencies(r);
    make_room(r, 0);
    if (count > 0 || r->may_serve)
        serve_waiting(r);

    for (; r->fresh_count > 0; r->fresh_count--) {
        form_need *need = &r->needs[r->fresh[r->fresh_count - 1]];
        need->is_fresh = false;
        if (need->is_waiting)
            totals_refusal(r->forms->out->sums);
    }
    r->counters->refused_forms = (uint32_t)r->waiting.count;
}

uint64_t residency_wanted_low_bytes(const residency *r)
{
    return r->counters->wanted_bytes - r->wanted_full_bytes;
}

texsim_form_state residency_describe(const residency *r, form_id form)
{
    const form_need *need = &r->needs[form];
    texsim_form_state state = {.stage = TEXSIM_FORM_RESIDENT,
                               .wanted = need->wanted,
                               .needed = need->needed,
                               .requested = r->forms->records[form].requested};
    if (is_absent(r, form) && need->needed && !need->is_waiting) {
        /* It shares the fate of the mip below, which it waits for. */
        texsim_form_state below = residency_describe(r, need->below);
        state.stage = below.stage == TEXSIM_FORM_REFUSED ? TEXSIM_FORM_REFUSED : TEXSIM_FORM_QUEUED;
        state.requested = NAN;
        state.loads_ahead = state.stage == TEXSIM_FORM_QUEUED ? below.loads_ahead + 1 : 0;
    } else if (is_absent(r, form)) {
        state.stage = need->needed ? TEXSIM_FORM_REFUSED : TEXSIM_FORM_ABSENT;
        state.requested = NAN;
    } else if (is_pending(r, form) && store_has_started(r->forms, form)) {
        state.stage = TEXSIM_FORM_LOADING;
    } else if (is_pending(r, form)) {
        state.stage = TEXSIM_FORM_QUEUED;
        state.loads_ahead = loader_loads_ahead(r->forms->loads, form);
    }
    return state;
}
