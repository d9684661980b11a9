/* A spatial index of the instances that are too far away to be tracked. */
#include "engine/dormant.h"

#include "base/cpu.h"
#include "base/geometry.h"
#include "base/sort.h"
#include "io/parallel.h"

#include <assert.h>
#include <stdlib.h>

/* A sort key is the size of the range, in quarter octaves, above the Z-order of the box's centre on
 * the ground. With the size on top, one far-reaching instance does not keep its neighbours' leaf in
 * every search. */
enum { AXIS_BITS = 13, SIZE_BITS = 7, KEY_BITS = 2 * AXIS_BITS + SIZE_BITS };
enum { INDEX_BITS = 64 - KEY_BITS };

enum { PREFETCH_AHEAD = 12, INSTANCES_PER_JOB = 32768 };

/* More than rounding to a float can move a number, as a share of it. */
#define FLOAT_ERROR 0x1p-22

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
    texsim_vec3 centre = box_centre(&instance->box);
    double range = MIN(rules_range(r, instance) + 1, 0x1p31);
    uint64_t size = (uint64_t)ilogb(range * range * range * range);
    return size << (2 * AXIS_BITS) | spread_bits((centre.x - world->min.x) / side) << 1 |
           spread_bits((centre.z - world->min.z) / side);
}

static dormant_entry entry_of(const rules *r, uint32_t instance)
{
    const texsim_instance *row = &r->scene->instances[instance];
    texsim_vec3 centre = box_centre(&row->box);
    texsim_vec3 to_corner = {row->box.max.x - centre.x, 0, row->box.max.z - centre.z};
    double reach = rules_range(r, row) + vec3_length(to_corner);
    reach += (reach + fabs(centre.x) + fabs(centre.z)) * FLOAT_ERROR;
    return (dormant_entry){(float)centre.x, (float)centre.z, (float)reach, instance};
}

/* Neighbours in the index are anywhere in the scene's table, so their rows are prefetched. */
static void prefetch_instance(const rules *r, uint32_t instance)
{
    const texsim_instance *row = &r->scene->instances[instance];
    cpu_prefetch(&row->model);
    cpu_prefetch(&row->box.max);
    cpu_prefetch(&row->range);
}

static uint32_t instance_of(uint64_t key)
{
    return (uint32_t)(key % (UINT64_C(1) << INDEX_BITS));
}

typedef struct ordering {
    dormant_index *index;
    uint64_t *keys;      /* in the room of the entries, until those are made */
    uint32_t *instances; /* in the order of the keys */
    size_t count;
} ordering;

static bool make_keys(void *context, size_t job, uint32_t worker, texsim_error *error)
{
    (void)worker, (void)error;
    const ordering *o = context;
    const rules *r = o->index->rules;
    size_t end = MIN((job + 1) * INSTANCES_PER_JOB, o->count);
    for (size_t i = job * INSTANCES_PER_JOB; i < end; i++)
        o->keys[i] = sort_key(r, &r->scene->instances[i]) << INDEX_BITS | i;
    return true;
}

static bool make_entries(void *context, size_t job, uint32_t worker, texsim_error *error)
{
    (void)worker, (void)error;
    const ordering *o = context;
    const rules *r = o->index->rules;
    size_t end = MIN((job + 1) * INSTANCES_PER_JOB, o->count);
    for (size_t i = job * INSTANCES_PER_JOB; i < end; i++) {
        if (i + PREFETCH_AHEAD < end)
            prefetch_instance(r, o->instances[i + PREFETCH_AHEAD]);
        o->index->entries[i] = entry_of(r, o->instances[i]);
    }
    return true;
}

static bool order_instances(dormant_index *index, texsim_error *error)
{
    size_t count = index->rules->scene->instance_count;
    _Static_assert(sizeof(dormant_entry) == 2 * sizeof(uint64_t),
                   "an entry has room to sort a key");
    void *room = array_new(count, sizeof *index->entries, error);
    ordering o = {index, room, room ? array_new(count, sizeof *o.instances, error) : NULL, count};
    index->entries = room;
    parallel_work work = {.count = (count + INSTANCES_PER_JOB - 1) / INSTANCES_PER_JOB,
                          .threads = index->rules->options->threads,
                          .context = &o,
                          .job = make_keys};
    bool ok = o.instances && parallel_run(&work, NULL, error);
    if (ok) {
        const uint64_t *sorted = sort_by_high_bits(o.keys, o.keys + count, count, INDEX_BITS);
        for (size_t i = 0; i < count; i++)
            o.instances[i] = instance_of(sorted[i]);
        work.job = make_entries;
        ok = parallel_run(&work, NULL, error);
    }
    free(o.instances);
    return ok;
}

/* The node at a place of the tier below `tier`; below the leaves, an entry as a node. */
static dormant_node child_at(const dormant_index *index, uint32_t tier, size_t place)
{
    if (tier > 0)
        return index->tiers[tier - 1][place];
    const dormant_entry *e = &index->entries[place];
    return (dormant_node){e->x, e->z, e->x, e->z, e->reach, 0};
}

static dormant_node join(dormant_node a, dormant_node b)
{
    return (dormant_node){MIN(a.min_x, b.min_x), MIN(a.min_z, b.min_z), MAX(a.max_x, b.max_x),
                          MAX(a.max_z, b.max_z), MAX(a.reach, b.reach), 0};
}

static void fill_tier(dormant_index *index, uint32_t tier, size_t child_count)
{
    for (size_t first = 0; first < child_count; first += DORMANT_FAN_OUT) {
        size_t count = MIN(child_count - first, DORMANT_FAN_OUT);
        dormant_node node = child_at(index, tier, first);
        for (size_t i = 1; i < count; i++)
            node = join(node, child_at(index, tier, first + i));
        node.occupied = (1U << count) - 1;
        index->tiers[tier][first / DORMANT_FAN_OUT] = node;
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
    free(index->entries);
    free(index->candidates.items);
    for (uint32_t tier = 0; tier < index->tier_count; tier++)
        free(index->tiers[tier]);
}

static bool may_reach(dormant_node node, const dormant_search *search)
{
    double x = search->point.x - clamp_between(search->point.x, node.min_x, node.max_x);
    double z = search->point.z - clamp_between(search->point.z, node.min_z, node.max_z);
    double reach = node.reach + search->margin;
    return x * x + z * z <= reach * reach;
}

/* The processor cannot predict which entries are taken, so the loop has no branch on it. */
static bool take_from_leaf(dormant_index *index, size_t place, const dormant_search *search,
                           texsim_error *error)
{
    if (!ARRAY_RESERVE(&index->candidates, index->candidates.count + DORMANT_FAN_OUT, error))
        return false;
    uint32_t occupied = index->tiers[0][place].occupied;
    uint32_t left = occupied;
    for (uint32_t bit = 0; occupied >> bit; bit++) {
        size_t below = place * DORMANT_FAN_OUT + bit;
        uint32_t is_taken = occupied >> bit & may_reach(child_at(index, 0, below), search);
        index->candidates.items[index->candidates.count] = (uint32_t)below;
        index->candidates.count += is_taken;
        left -= is_taken << bit;
    }
    index->tiers[0][place].occupied = left;
    return true;
}

static bool take_candidates(dormant_index *index, uint32_t tier, size_t place,
                            const dormant_search *search, texsim_error *error)
{
    if (tier == 0)
        return take_from_leaf(index, place, search, error);
    dormant_node *node = &index->tiers[tier][place];
    for (uint32_t bit = 0; node->occupied >> bit; bit++) {
        size_t below = place * DORMANT_FAN_OUT + bit;
        if (!(node->occupied >> bit & 1) || !may_reach(child_at(index, tier, below), search))
            continue;
        if (!take_candidates(index, tier - 1, below, search, error))
            return false;
        if (!index->tiers[tier - 1][below].occupied)
            node->occupied &= ~(1U << bit);
    }
    return true;
}

bool dormant_take_near(dormant_index *index, const dormant_search *search, texsim_error *error)
{
    const rules *r = index->rules;
    index->candidates.count = 0;
    if (!take_candidates(index, index->tier_count - 1, 0, search, error))
        return false;
    const uint32_t *places = index->candidates.items;
    for (size_t i = 0; i < index->candidates.count; i++) {
        if (i + PREFETCH_AHEAD < index->candidates.count)
            prefetch_instance(r, index->entries[places[i + PREFETCH_AHEAD]].instance);
        uint32_t instance = index->entries[places[i]].instance;
        const texsim_instance *row = &r->scene->instances[instance];
        if (box_distance(&row->box, search->point) >= rules_range(r, row) + search->margin)
            dormant_put_back(index, places[i]);
        else if (!search->take(search->context, instance, places[i], error))
            return false;
    }
    return true;
}

void dormant_put_back(dormant_index *index, uint32_t place)
{
    assert(!(index->tiers[0][place / DORMANT_FAN_OUT].occupied >> place % DORMANT_FAN_OUT & 1));
    for (uint32_t tier = 0; tier < index->tier_count; tier++, place /= DORMANT_FAN_OUT)
        index->tiers[tier][place / DORMANT_FAN_OUT].occupied |= 1U << place % DORMANT_FAN_OUT;
}
