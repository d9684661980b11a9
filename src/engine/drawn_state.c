/* Which form of each slot is drawn. */
#include "engine/drawn_state.h"

#include <assert.h>

static bool is_resident(const store *forms, uint32_t asset, texsim_level form)
{
    return store_stage_of(forms, form_id_of(asset, form)) == STORE_RESIDENT;
}

static bool lacks_low(const store *forms, uint32_t asset)
{
    return !is_resident(forms, asset, TEXSIM_LOW) &&
           forms->scene->assets[asset].forms[TEXSIM_LOW].exists;
}

static bool lacks_full(const store *forms, const tracked_use *use)
{
    return use->wants_full && !is_resident(forms, use->asset, TEXSIM_FULL);
}

static bool is_per_asset(const store *forms)
{
    return forms->users->instances->rules->policy->scope == TEXSIM_LEVEL_PER_ASSET;
}

static texsim_look look_of_instance(const tracked *t, bool wants_full, const store *forms)
{
    bool waits = false;
    for (uint32_t i = 0; i < t->use_count; i++) {
        if (lacks_low(forms, t->uses[i].asset))
            return TEXSIM_LOOK_MISSING;
        waits |= lacks_full(forms, &t->uses[i]);
    }
    return !wants_full ? TEXSIM_LOOK_LOW : waits ? TEXSIM_LOOK_WAITING : TEXSIM_LOOK_FULL;
}

/* With one level, the slots appear and turn full together; only a pinned one turns on its own. */
static texsim_look look_of_use(const tracked_use *use, texsim_look whole, const store *forms)
{
    bool on_its_own = is_per_asset(forms);
    if (on_its_own ? lacks_low(forms, use->asset) : whole == TEXSIM_LOOK_MISSING)
        return TEXSIM_LOOK_MISSING;
    if (!use->wants_full)
        return TEXSIM_LOOK_LOW;
    on_its_own |= forms->users->assets[use->asset].pin == TEXSIM_PIN_FULL;
    bool is_full = on_its_own ? !lacks_full(forms, use) : whole == TEXSIM_LOOK_FULL;
    return is_full ? TEXSIM_LOOK_FULL : TEXSIM_LOOK_WAITING;
}

texsim_look drawn_state_look_of_use(const tracked *t, const tracked_use *use, const store *forms)
{
    return look_of_use(use, t->shown.look, forms);
}

static drawn_state drawn_state_of(const tracked *t, const store *forms)
{
    drawn_state shown = {.look = TEXSIM_LOOK_INACTIVE};
    if (!t->active)
        return shown;
    for (uint32_t i = 0; i < t->level_count; i++)
        shown.wants_full |= t->levels[i].now == TEXSIM_FULL;
    shown.look = look_of_instance(t, shown.wants_full, forms);
    for (uint32_t i = 0; i < t->use_count; i++) {
        texsim_look look = look_of_use(&t->uses[i], shown.look, forms);
        if (look == TEXSIM_LOOK_FULL)
            shown.full_slots += t->uses[i].slots;
        else if (look != TEXSIM_LOOK_MISSING)
            shown.low_slots += t->uses[i].slots;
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

static void record_switches(tracked *t, const store *forms)
{
    for (uint32_t i = 0; i < t->level_count; i++) {
        tracked_level *level = &t->levels[i];
        if (level->now == level->reported)
            continue;
        level->reported = level->now;
        totals_switch(forms->out->sums, t->draw_param);
        uint32_t asset = is_per_asset(forms) ? t->uses[i].asset : TEXSIM_NONE;
        record_sink_switch(forms->out, &(texsim_switch_record){forms->counters->frame,
                                                               forms->counters->input.time,
                                                               t->instance, asset, level->now});
    }
}

/* Charges an instance's blur to the assets that it waits for, and times its wait. */
static void record_blur(tracked *t, drawn_state before, const store *forms)
{
    totals *sums = forms->out->sums;
    bool blurry = is_blurry(t->shown);
    for (uint32_t i = 0; i < t->use_count; i++) {
        tracked_use *use = &t->uses[i];
        bool counts = blurry && (lacks_full(forms, use) || lacks_low(forms, use->asset));
        if (counts != use->counts_as_blurry)
            totals_blur(sums, use->asset, counts ? 1 : -1);
        use->counts_as_blurry = counts;
    }
    if (blurry && !is_blurry(before))
        t->wait = totals_begin_wait(sums);
    if (!blurry)
        totals_end_wait(sums, t->instance, t->wait);
}

/* A slot on a chain draws its finest resident mip, whoever wanted it. */
static uint8_t drawn_form_of(const tracked *t, uint32_t index, const store *forms)
{
    const tracked_use *use = &t->uses[index];
    texsim_look look = look_of_use(use, t->shown.look, forms);
    const asset_demand *assets = forms->users->assets;
    if (look == TEXSIM_LOOK_MISSING || assets[use->asset].chain_place == 0)
        return look == TEXSIM_LOOK_MISSING ? DRAWN_MISSING
               : look == TEXSIM_LOOK_FULL  ? DRAWN_FULL
                                           : DRAWN_LOW;
    uint8_t mips = 0;
    while (mips < assets[use->asset].chain_length &&
           is_resident(forms, use->asset + mips, TEXSIM_FULL))
        mips++;
    return (uint8_t)(DRAWN_LOW + mips);
}

/* Says whether any slot draws something else than before. */
static bool update_drawn_forms(tracked *t, const store *forms)
{
    bool differs = false;
    for (uint32_t i = 0; i < t->use_count; i++) {
        tracked_use *use = &t->uses[i];
        if (use->slots == 0)
            continue;
        use->was_drawn = use->drawn;
        use->drawn = drawn_form_of(t, i, forms);
        differs |= use->drawn != use->was_drawn;
    }
    return differs;
}

void drawn_state_update(tracked_set *instances, const store *forms, sharpness_meter *meter)
{
    texsim_frame_record *counters = forms->counters;
    tracked_set_sort_changes(instances);
    for (size_t i = 0; i < instances->changed.count; i++) {
        tracked *t = tracked_set_change_at(instances, i);
        drawn_state before = t->shown;
        t->shown = drawn_state_of(t, forms);
        recount(counters, before, t->shown);
        record_switches(t, forms);
        if (is_blurry(before) || is_blurry(t->shown))
            record_blur(t, before, forms);
        if (meter &&
            (!t->active || update_drawn_forms(t, forms) || before.look == TEXSIM_LOOK_INACTIVE))
            sharpness_meter_follow(meter, t);
        if (t->shown.look != before.look)
            record_sink_look(forms->out,
                             &(texsim_look_record){counters->frame, counters->input.time,
                                                   t->instance, t->shown.look});
    }
    tracked_set_clear_changes(instances);
    assert(counters->active == counters->drawn_full + counters->drawn_low + counters->missing);
}

void drawn_state_finish(const tracked_set *instances, totals *sums)
{
    for (size_t i = 0; i < instances->all.count; i++) {
        const tracked *t = instances->all.items[i];
        if (is_blurry(t->shown))
            totals_end_wait(sums, t->instance, t->wait);
    }
}
