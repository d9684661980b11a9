/* A spatial index of the instances that are too far away to be tracked. */
#include "engine/dormant.h"

#include "base/cpu.h"
#include "base/sort.h"
#include "scene/geometry.h"

#include <stdlib.h>

/* A sort key is the size of the range above the Z-order of the box's centre on the ground. With
 * the size on top, one far-reaching instance does not keep its neighbours' leaf in every search. */
enum { AXIS_BITS = 14, SIZE_BITS = 5, KEY_BITS = 2 * AXIS_BITS + SIZE_BITS };
enum { INDEX_BITS = 64 - KEY_BITS };

static uint64_t spread_bits(double share)
{
    uint64_t bits = share > 0 ? (uint64_t)(int64_t)(MIN(share, 1) * ((1 << AXIS_BITS) - 1)) : 0;
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

static uint64_t sort_key(const rules *r, const texsim_instance *instance)
{
    const texsim_box *world = &r->scene->bounds;
    double side = MAX(MAX(world->max.x - world->min.x, world->max.z - world->min.z), 1);
    texsim_vec3 centre = vec3_between(instance->box.min, instance->box.max, 0.5);
    uint64_t size = (uint64_t)ilogb(MIN(rules_range(r, instance) + 1, 0x1p31));
    return size << (2 * AXIS_BITS) | spread_bits((centre.x - world->min.x) / side) << 1 |
           spread_bits((centre.z - world->min.z) / side);
}

static bool order_instances(dormant_index *index, texsim_error *error)
{
    const texsim_scene *scene = index->rules->scene;
    size_t count = scene->instance_count;
    index->instances = array_new(count, sizeof *index->instances, error);
    uint64_t *entries = index->instances ? array_new(2 * count, sizeof *entries, error) : NULL;
    if (!entries)
        return false;
    for (size_t i = 0; i < count; i++)
        entries[i] = sort_key(index->rules, &scene->instances[i]) << INDEX_BITS | i;
    const uint64_t *sorted = sort_by_high_bits(entries, entries + count, count, INDEX_BITS);
    for (size_t i = 0; i < count; i++)
        index->instances[i] = (uint32_t)(sorted[i] % (UINT64_C(1) << INDEX_BITS));
    free(entries);
    return true;
}

/* The node at a place of the tier below `tier`; below the leaves, an instance as a node. */
static dormant_node child_at(const dormant_index *index, uint32_t tier, size_t place)
{
    if (tier > 0)
        return index->tiers[tier - 1][place];
    const texsim_instance *instance = &index->rules->scene->instances[index->instances[place]];
    return (dormant_node){instance->box, rules_range(index->rules, instance), 0};
}

/* Neighbours in the index are anywhere in the scene's table, so their rows are asked for early. */
static void fetch_instance(const dormant_index *index, size_t place)
{
    const texsim_instance *instance = &index->rules->scene->instances[index->instances[place]];
    CPU_PREFETCH(&instance->model);
    CPU_PREFETCH(&instance->box.max);
    CPU_PREFETCH(&instance->range);
}

static void fill_tier(dormant_index *index, uint32_t tier, size_t child_count)
{
    for (size_t place = 0; place < child_count; place++) {
        if (tier == 0 && place + DORMANT_FAN_OUT < child_count)
            fetch_instance(index, place + DORMANT_FAN_OUT);
        dormant_node child = child_at(index, tier, place);
        dormant_node *node = &index->tiers[tier][place / DORMANT_FAN_OUT];
        node->bounds = node->occupied ? box_union(node->bounds, child.bounds) : child.bounds;
        node->range = MAX(node->range, child.range);
        node->occupied |= 1U << place % DORMANT_FAN_OUT;
    }
}

bool dormant_create(dormant_index *index, const rules *r, texsim_error *error)
{
    *index = (dormant_index){.rules = r};
    if (!order_instances(index, error))
        return false;
    size_t count = r->scene->instance_count;
    do {
        size_t child_count = count;
        count = (count + DORMANT_FAN_OUT - 1) / DORMANT_FAN_OUT;
        index->tiers[index->tier_count] = array_new(count, sizeof(dormant_node), error);
        if (!index->tiers[index->tier_count])
            return false;
        fill_tier(index, index->tier_count++, child_count);
    } while (count > 1);
    return true;
}

void dormant_free(dormant_index *index)
{
    free(index->instances);
    for (uint32_t tier = 0; tier < index->tier_count; tier++)
        free(index->tiers[tier]);
}

static bool take_below(dormant_index *index, uint32_t tier, size_t place,
                       const dormant_search *search, texsim_error *error)
{
    dormant_node *node = &index->tiers[tier][place];
    for (uint32_t bit = 0; tier == 0 && node->occupied >> bit; bit++)
        fetch_instance(index, place * DORMANT_FAN_OUT + bit);
    for (uint32_t bit = 0; node->occupied >> bit; bit++) {
        if (!(node->occupied >> bit & 1))
            continue;
        size_t below = place * DORMANT_FAN_OUT + bit;
        dormant_node child = child_at(index, tier, below);
        if (box_distance(&child.bounds, search->point) >= child.range + search->margin)
            continue;
        bool ok = tier > 0 ? take_below(index, tier - 1, below, search, error)
                           : search->take(search->context, index->instances[below], (uint32_t)below,
                                          error);
        if (!ok)
            return false;
        if (tier == 0 || !index->tiers[tier - 1][below].occupied)
            node->occupied &= ~(1U << bit);
    }
    return true;
}

bool dormant_take_near(dormant_index *index, const dormant_search *search, texsim_error *error)
{
    return take_below(index, index->tier_count - 1, 0, search, error);
}

void dormant_put_back(dormant_index *index, uint32_t place)
{
    for (uint32_t tier = 0; tier < index->tier_count; tier++, place /= DORMANT_FAN_OUT)
        index->tiers[tier][place / DORMANT_FAN_OUT].occupied |= 1U << place % DORMANT_FAN_OUT;
}
