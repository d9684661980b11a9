/* Demand: who uses each asset. */
#include "engine/demand.h"

#include "base/cpu.h"
#include "base/geometry.h"
#include "base/sort.h"
#include "scene/repackage.h"

#include <assert.h>
#include <stdlib.h>

bool demand_create(demand *d, tracked_set *instances, texsim_error *error)
{
    const texsim_scene *scene = instances->rules->scene;
    *d = (demand){.instances = instances};
    d->assets = array_new(scene->asset_count, sizeof *d->assets, error);
    d->changed = array_new(2 * (size_t)scene->asset_count, sizeof *d->changed, error);
    if (!d->assets || !d->changed)
        return false;
    for (uint32_t i = 0; i < scene->asset_count; i++)
        d->assets[i] = (asset_demand){.hold_urgency = {NAN, NAN},
                                      .has_full = scene->assets[i].forms[TEXSIM_FULL].exists,
                                      .chain_place = (uint8_t)scene_chain_place(scene, i),
                                      .chain_length = (uint8_t)scene_chain_length(scene, i),
                                      .pin = (uint8_t)scene->assets[i].pin};
    return true;
}

void demand_free(demand *d)
{
    free(d->assets);
    free(d->changed);
}

static void mark_asset(demand *d, uint32_t asset)
{
    if (!d->assets[asset].changed)
        d->changed[d->changed_count++] = asset;
    d->assets[asset].changed = true;
}

static void follow_use(demand *d, tracked_use *use, bool active)
{
    asset_demand *asset = &d->assets[use->asset];
    bool wants_full = active && demand_wants_full_at(asset, use->level->now);
    if (active == use->is_counted && wants_full == use->wants_full)
        return;

    bool was_in_use = asset->user_count > 0;
    bool was_wanted_full = asset->wanting_full.first != NULL;
    assert(was_in_use || !use->is_counted);
    asset->user_count += (uint32_t)(active - use->is_counted);
    use->is_counted = active;
    use->wants_full = wants_full;
    list_remove(&use->among_users);
    if (wants_full)
        list_add(&asset->wanting_full, &use->among_users);
    else if (active && (asset->chain_place ? asset->chain_place == 1 : !asset->has_low_resident))
        list_add(&asset->others, &use->among_users);
    if (was_in_use != (asset->user_count > 0) ||
        was_wanted_full != (asset->wanting_full.first != NULL))
        mark_asset(d, use->asset);
}

static void prefetch_assets(const demand *d, const tracked *t)
{
    for (uint32_t u = 0; u < t->use_count; u++)
        cpu_prefetch(&d->assets[t->uses[u].asset].user_count);
}

/* A frame has few changes, so the assets of several are prefetched together. */
void demand_follow_changes(demand *d)
{
    enum { BATCH = 8 };
    size_t count = d->instances->changed.count;
    for (size_t first = 0; first < count; first += BATCH) {
        size_t end = MIN(first + BATCH, count);
        for (size_t i = first; i < end; i++)
            prefetch_assets(d, tracked_set_change_at(d->instances, i));
        for (size_t i = first; i < end; i++) {
            tracked *t = d->instances->changed.items[i];
            for (uint32_t u = 0; u < t->use_count; u++)
                follow_use(d, &t->uses[u], t->active);
        }
    }
}

void demand_hold(demand *d, uint32_t asset, texsim_level form, double urgency)
{
    double *held = &d->assets[asset].hold_urgency[form];
    if (!isnan(*held) != !isnan(urgency))
        mark_asset(d, asset);
    *held = urgency;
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

bool demand_is_in_use(const demand *d, uint32_t asset)
{
    return d->assets[asset].user_count > 0;
}

bool demand_wants(const demand *d, uint32_t asset, texsim_level form)
{
    if (!isnan(d->assets[asset].hold_urgency[form]))
        return true;
    return form == TEXSIM_LOW ? demand_is_in_use(d, asset)
                              : d->assets[asset].wanting_full.first != NULL;
}

double demand_urgency(const demand *d, uint32_t asset, const viewpoint *view)
{
    const asset_demand *entry = &d->assets[asset];
    const list_node *first = entry->wanting_full.first;
    if (first && entry->pin == TEXSIM_PIN_FULL)
        return 0;
    double held = entry->hold_urgency[TEXSIM_FULL];
    double urgency = isnan(held) ? INFINITY : held;
    for (const list_node *node = first; node; node = node->next) {
        const tracked_use *use = OWNER_OF(node, const tracked_use, among_users);
        const texsim_thresholds *limits = &use->level->thresholds;
        double threshold = limits->enter * limits->scale;
        /* A level that is held full has no threshold, and is as good as pinned. */
        if (limits->switching != TEXSIM_SWITCHES || !(threshold > 0))
            return 0;
        double distance = box_distance(&use->owner->box, view->position);
        urgency = MIN(urgency, distance * view->fov_factor / threshold);
    }
    return urgency;
}

static void mark_owners(tracked_set *instances, const list *users)
{
    for (const list_node *node = users->first; node; node = node->next)
        tracked_set_mark_changed(instances, OWNER_OF(node, const tracked_use, among_users)->owner);
}

static void note_chain_residency(demand *d, uint32_t asset, texsim_level form, bool is_resident)
{
    uint32_t place = d->assets[asset].chain_place;
    const asset_demand *first = &d->assets[asset - (place - 1)];
    mark_owners(d->instances, &first->wanting_full);
    mark_owners(d->instances, &first->others);
    /* The next mip may have been waiting for this one. */
    if (is_resident && (form == TEXSIM_LOW || place < first->chain_length))
        mark_asset(d, form == TEXSIM_LOW ? asset : asset + 1);
}

void demand_note_residency(demand *d, uint32_t asset, texsim_level form, bool is_resident)
{
    asset_demand *entry = &d->assets[asset];
    if (entry->chain_place) {
        note_chain_residency(d, asset, form, is_resident);
        return;
    }
    mark_owners(d->instances, &entry->wanting_full);
    if (form == TEXSIM_FULL)
        return;
    entry->has_low_resident = is_resident;
    mark_owners(d->instances, &entry->others);
    while (entry->others.first)
        list_remove(entry->others.first);
}
