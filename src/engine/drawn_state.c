/* Which form of each slot is drawn. */
#include "engine/drawn_state.h"

#include <assert.h>

static bool is_resident(const store *forms, uint32_t asset, texsim_level form)
{
    return store_stage_of(forms, form_id_of(asset, form)) == STORE_RESIDENT;
}

/* What decides how one instance is drawn. */
typedef struct drawing {
    const store *forms;
    const model_use *uses;
    uint32_t use_count;
    bool is_per_asset;
} drawing;

static drawing drawing_of(const tracked *t, const store *forms)
{
    const rules *r = forms->users->instances->rules;
    drawing d = {forms, .is_per_asset = r->policy->scope == TEXSIM_LEVEL_PER_ASSET};
    d.uses = rules_model_uses(r, t->model, &d.use_count);
    return d;
}

static bool lacks_low(const drawing *d, uint32_t use)
{
    return d->uses[use].has_low && !is_resident(d->forms, d->uses[use].use.asset, TEXSIM_LOW);
}

static bool lacks_full(const drawing *d, const tracked *t, uint32_t use)
{
    return t->flags[use].wants_full && !is_resident(d->forms, d->uses[use].use.asset, TEXSIM_FULL);
}

static texsim_look look_of_instance(const drawing *d, const tracked *t, bool wants_full)
{
    bool waits = false;
    for (uint32_t i = 0; i < d->use_count; i++) {
        if (lacks_low(d, i))
            return TEXSIM_LOOK_MISSING;
        waits |= lacks_full(d, t, i);
    }
    return !wants_full ? TEXSIM_LOOK_LOW : waits ? TEXSIM_LOOK_WAITING : TEXSIM_LOOK_FULL;
}

/* With one level, the slots appear and turn full together; only a pinned one turns on its own. */
static texsim_look look_of_use(const drawing *d, const tracked *t, uint32_t use, texsim_look whole)
{
    if (d->is_per_asset ? lacks_low(d, use) : whole == TEXSIM_LOOK_MISSING)
        return TEXSIM_LOOK_MISSING;
    if (!t->flags[use].wants_full)
        return TEXSIM_LOOK_LOW;
    bool on_its_own = d->is_per_asset || d->uses[use].pin == TEXSIM_PIN_FULL;
    bool is_full = on_its_own ? !lacks_full(d, t, use) : whole == TEXSIM_LOOK_FULL;
    return is_full ? TEXSIM_LOOK_FULL : TEXSIM_LOOK_WAITING;
}

texsim_look drawn_state_look_of_use(const tracked *t, uint32_t use, const store *forms)
{
    drawing d = drawing_of(t, forms);
    return look_of_use(&d, t, use, t->shown.look);
}

/* A slot on a chain draws its finest resident mip, whoever wanted it. */
static uint8_t form_drawn(const drawing *d, uint32_t index, texsim_look look)
{
    const model_use *use = &d->uses[index];
    if (look == TEXSIM_LOOK_MISSING)
        return DRAWN_MISSING;
    if (use->chain_length == 0)
        return look == TEXSIM_LOOK_FULL ? DRAWN_FULL : DRAWN_LOW;
    uint8_t mips = 0;
    while (mips < use->chain_length && is_resident(d->forms, use->use.asset + mips, TEXSIM_FULL))
        mips++;
    return (uint8_t)(DRAWN_LOW + mips);
}

/* Unless `drawn` is NULL, it gets a drawn_form for each use that has slots. */
static drawn_state drawn_state_of(const drawing *d, const tracked *t, uint8_t *drawn)
{
    drawn_state shown = {.look = TEXSIM_LOOK_INACTIVE};
    if (!t->active)
        return shown;
    for (uint32_t i = 0; i < t->level_count; i++)
        shown.wants_full |= t->flags[i].is_full;
    shown.look = (uint8_t)look_of_instance(d, t, shown.wants_full);
    for (uint32_t i = 0; i < d->use_count; i += MAX(d->uses[i].chain_length, 1U)) {
        texsim_look look = look_of_use(d, t, i, shown.look);
        if (look == TEXSIM_LOOK_FULL)
            shown.full_slots += d->uses[i].use.slots;
        else if (look != TEXSIM_LOOK_MISSING)
            shown.low_slots += d->uses[i].use.slots;
        if (drawn)
            drawn[i] = form_drawn(d, i, look);
    }
    return shown;
}

static bool is_blurry(drawn_state shown)
{
    return shown.wants_full && shown.look != TEXSIM_LOOK_FULL;
}

static bool is_drawn_low(drawn_state shown)
{
    return shown.look == TEXSIM_LOOK_LOW || shown.look == TEXSIM_LOOK_WAITING;
}

/* The counters are unsigned, so a decrease wraps round to the right value. */
static void recount(texsim_frame_record *c, drawn_state before, drawn_state after)
{
    c->active +=
        (uint32_t)((after.look != TEXSIM_LOOK_INACTIVE) - (before.look != TEXSIM_LOOK_INACTIVE));
    c->wanted_full += (uint32_t)(after.wants_full - before.wants_full);
    c->drawn_full +=
        (uint32_t)((after.look == TEXSIM_LOOK_FULL) - (before.look == TEXSIM_LOOK_FULL));
    c->drawn_low += (uint32_t)(is_drawn_low(after) - is_drawn_low(before));
    c->missing +=
        (uint32_t)((after.look == TEXSIM_LOOK_MISSING) - (before.look == TEXSIM_LOOK_MISSING));
    c->blurry += (uint32_t)(is_blurry(after) - is_blurry(before));
    c->full_slots += (uint64_t)after.full_slots - before.full_slots;
    c->low_slots += (uint64_t)after.low_slots - before.low_slots;
}

static void record_switches(const drawing *d, tracked *t)
{
    const texsim_frame_record *frame = d->forms->counters;
    for (uint32_t i = 0; i < t->level_count; i++) {
        if (t->flags[i].is_full == t->flags[i].was_full)
            continue;
        t->flags[i].was_full = t->flags[i].is_full;
        totals_switch(d->forms->out->sums, t->draw_param);
        uint32_t asset = d->is_per_asset ? d->uses[i].use.asset : TEXSIM_NONE;
        record_sink_switch(d->forms->out,
                           &(texsim_switch_record){frame->frame, frame->input.time, t->instance,
                                                   asset, tracked_level(t, i)});
    }
}

/* Charges an instance's blur to the assets that it waits for, and times its wait. */
static void record_blur(const drawing *d, tracked *t, drawn_state before)
{
    totals *sums = d->forms->out->sums;
    bool blurry = is_blurry(t->shown);
    for (uint32_t i = 0; i < d->use_count; i++) {
        bool counts = blurry && (lacks_full(d, t, i) || lacks_low(d, i));
        if (counts == t->flags[i].counts_as_blurry)
            continue;
        totals_blur(sums, d->uses[i].use.asset, counts ? 1 : -1);
        t->flags[i].counts_as_blurry = counts;
    }
    if (blurry && !is_blurry(before))
        t->wait = totals_begin_wait(sums);
    if (!blurry)
        totals_end_wait(sums, t->instance, t->wait);
}

bool drawn_state_update(tracked_set *instances, const store *forms, sharpness_meter *meter,
                        texsim_error *error)
{
    texsim_frame_record *counters = forms->counters;
    uint8_t *drawn = sharpness_meter_begin_frame(meter);
    tracked_set_sort_changes(instances);
    for (size_t i = 0; i < instances->changed.count; i++) {
        tracked *t = instances->changed.items[i];
        drawing d = drawing_of(t, forms);
        drawn_state before = t->shown;
        t->shown = drawn_state_of(&d, t, drawn);
        recount(counters, before, t->shown);
        record_switches(&d, t);
        if (is_blurry(before) || is_blurry(t->shown))
            record_blur(&d, t, before);
        if (drawn && !sharpness_meter_follow(meter, t, error))
            return false;
        if (t->shown.look != before.look)
            record_sink_look(forms->out,
                             &(texsim_look_record){counters->frame, counters->input.time,
                                                   t->instance, t->shown.look});
    }
    tracked_set_clear_changes(instances);
    assert(counters->active == counters->drawn_full + counters->drawn_low + counters->missing);
    if (drawn)
        sharpness_meter_end_frame(meter);
    return true;
}

static void end_waits(const list *users, totals *sums)
{
    for (const list_node *node = users->first; node; node = node->next)
        if (is_blurry(demand_user(node)->shown))
            totals_end_wait(sums, demand_user(node)->instance, demand_user(node)->wait);
}

void drawn_state_finish(const demand *users, totals *sums)
{
    for (uint32_t model = 0; model < users->instances->rules->scene->model_count; model++) {
        end_waits(&users->models[model].wanting_full, sums);
        end_waits(&users->models[model].others, sums);
    }
}
