/* Demand: who uses each asset. */
#include "engine/demand.h"

#include "base/cpu.h"
#include "base/sort.h"
#include "scene/repackage.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static void list_models_by_asset(demand *d)
{
    const rules *r = d->instances->rules;
    for (uint32_t use = 0; use < r->first_use[r->scene->model_count]; use++)
        d->assets[r->uses[use].use.asset].model_count++;
    for (uint32_t asset = 0, first = 0; asset < r->scene->asset_count; asset++) {
        d->assets[asset].first_model = first;
        first += d->assets[asset].model_count;
        d->assets[asset].model_count = 0;
    }
    for (uint32_t model = 0; model < r->scene->model_count; model++) {
        uint32_t count;
        const model_use *uses = rules_model_uses(r, model, &count);
        for (uint32_t use = 0; use < count; use++) {
            asset_demand *asset = &d->assets[uses[use].use.asset];
            d->asset_models[asset->first_model + asset->model_count++] = (asset_model){model, use};
        }
    }
}

bool demand_create(demand *d, tracked_set *instances, texsim_error *error)
{
    const texsim_scene *scene = instances->rules->scene;
    size_t use_count = instances->rules->first_use[scene->model_count];
    *d = (demand){
        .instances = instances,
        .assets = array_new(scene->asset_count, sizeof *d->assets, error),
        .asset_models = array_new(use_count, sizeof *d->asset_models, error),
        .models = array_new(scene->model_count, sizeof *d->models, error),
        .hold_urgency = array_new(scene->asset_count, sizeof *d->hold_urgency, error),
        .shortlists = array_new(scene->asset_count, sizeof *d->shortlists, error),
        .changed = array_new(2 * (size_t)scene->asset_count, sizeof *d->changed, error),
    };
    if (!d->assets || !d->asset_models || !d->models || !d->hold_urgency || !d->shortlists ||
        !d->changed)
        return false;
    for (uint32_t i = 0; i < scene->asset_count; i++) {
        d->assets[i].chain_place = (uint8_t)scene_chain_place(scene, i);
        d->assets[i].is_pinned = scene->assets[i].pin != TEXSIM_PIN_NONE;
        d->assets[i].is_last_mip = scene_chain_place(scene, i + 1) <= 1;
    }
    list_models_by_asset(d);
    return true;
}

void demand_free(demand *d)
{
    urgency_free_shortlists(d);
    free(d->assets);
    free(d->asset_models);
    free(d->models);
    free(d->hold_urgency);
    free(d->shortlists);
    free(d->changed);
}

static void mark_asset(demand *d, uint32_t asset)
{
    if (!d->assets[asset].changed)
        d->changed[d->changed_count++] = asset;
    d->assets[asset].changed = true;
}

/* Counts one more or one fewer, and marks the asset when it gains its first or loses its last. */
static void count_user(demand *d, uint32_t asset, uint32_t *count, bool is_joining)
{
    assert(is_joining || *count > 0);
    *count += is_joining ? 1 : UINT32_MAX;
    if (*count == is_joining)
        mark_asset(d, asset);
}

static void follow_instance(demand *d, tracked *t)
{
    uint32_t count;
    const model_use *uses = rules_model_uses(d->instances->rules, t->model, &count);
    bool turned = t->active != t->is_counted, wanted_any = false, wants_any = false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t asset = uses[i].use.asset;
        bool wanted = t->flags[i].wants_full;
        bool wants =
            t->active && use_wants_full_at(&uses[i], tracked_level(t, tracked_level_of_use(t, i)));
        wanted_any |= wanted;
        wants_any |= wants;
        if (turned)
            count_user(d, asset, &d->assets[asset].user_count, t->active);
        if (wants == wanted)
            continue;
        t->flags[i].wants_full = wants;
        count_user(d, asset, &d->assets[asset].wanting_count, wants);
        d->urgencies_changed = true;
        if (wants && d->assets[asset].has_shortlist)
            urgency_note_user(d, asset, t, i);
    }
    if (!turned && wants_any == wanted_any)
        return;
    t->is_counted = t->active;
    list_remove(&t->among_users);
    model_demand *model = &d->models[t->model];
    if (t->active)
        list_add(wants_any ? &model->wanting_full : &model->others, &t->among_users);
}

void demand_follow_changes(demand *d)
{
    for (size_t i = 0; i < d->instances->changed.count; i++)
        follow_instance(d, d->instances->changed.items[i]);
}

void demand_hold(demand *d, uint32_t asset, texsim_level form, double urgency)
{
    if (d->assets[asset].is_held[form] == !!isnan(urgency))
        mark_asset(d, asset);
    d->assets[asset].is_held[form] = !isnan(urgency);
    if (form == TEXSIM_FULL)
        d->hold_urgency[asset] = urgency;
    d->urgencies_changed = true;
}

size_t demand_take_changes(demand *d, const uint64_t **assets)
{
    size_t count = d->changed_count;
    for (size_t i = 0; i < count; i++)
        d->assets[d->changed[i]].changed = false;
    d->changed_count = 0;
    *assets = sort_by_high_bits(d->changed, d->changed + count, count, 0);
    return count;
}

static void mark_users(demand *d, const asset_demand *asset, bool only_those_wanting)
{
    const asset_model *first = d->asset_models + asset->first_model;
    for (const asset_model *at = first; at < first + asset->model_count; at++) {
        const model_demand *model = &d->models[at->model];
        for (const list_node *node = model->wanting_full.first; node; node = node->next)
            if (!only_those_wanting || demand_user(node)->flags[at->use].wants_full)
                tracked_set_mark_changed(d->instances, demand_user(node));
        for (const list_node *node = model->others.first; node && !only_those_wanting;
             node = node->next)
            tracked_set_mark_changed(d->instances, demand_user(node));
    }
}

void demand_note_residency(demand *d, uint32_t asset, texsim_level form, bool is_resident)
{
    const asset_demand *entry = &d->assets[asset];
    /* The users of a chain draw whichever of its mips are resident, wanted or not. */
    bool only_those_wanting = form == TEXSIM_FULL && entry->chain_place == 0;
    if ((only_those_wanting ? entry->wanting_count : entry->user_count) > 0)
        mark_users(d, entry, only_those_wanting);
    /* The next mip may have been waiting for this one. */
    if (is_resident && entry->chain_place && (form == TEXSIM_LOW || !entry->is_last_mip)) {
        uint32_t next = form == TEXSIM_LOW ? asset : asset + 1;
        if (demand_wants(d, next, TEXSIM_FULL))
            mark_asset(d, next);
    }
}
