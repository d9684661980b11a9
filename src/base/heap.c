/* A binary heap that records where each id is. */
#include "base/heap.h"

#include "base/array.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

bool heap_create(heap *h, size_t id_count, texsim_error *error)
{
    *h = (heap){.entries = array_new(id_count, sizeof *h->entries, error)};
    if (h->entries)
        h->places = array_new(id_count, sizeof *h->places, error);
    if (!h->places)
        heap_free(h);
    return h->places != NULL;
}

void heap_free(heap *h)
{
    free(h->entries);
    free(h->places);
    *h = (heap){0};
}

static bool precedes(const heap_entry *a, const heap_entry *b)
{
    return a->key < b->key || (a->key == b->key && a->sequence < b->sequence);
}

static void put(heap *h, size_t index, heap_entry entry)
{
    h->entries[index] = entry;
    h->places[entry.id] = (uint32_t)index + 1;
}

/* Moves a hole up or down to where `entry` belongs, and fills it. */
static void sift(heap *h, size_t hole, heap_entry entry)
{
    while (hole > 0 && precedes(&entry, &h->entries[(hole - 1) / 2])) {
        put(h, hole, h->entries[(hole - 1) / 2]);
        hole = (hole - 1) / 2;
    }
    for (size_t child = 2 * hole + 1; child < h->count; child = 2 * hole + 1) {
        if (child + 1 < h->count && precedes(&h->entries[child + 1], &h->entries[child]))
            child++;
        if (!precedes(&h->entries[child], &entry))
            break;
        put(h, hole, h->entries[child]);
        hole = child;
    }
    put(h, hole, entry);
}

void heap_push(heap *h, uint32_t id, double key)
{
    assert(!heap_contains(h, id) && !isnan(key));
    size_t hole = h->count++;
    sift(h, hole, (heap_entry){key, h->pushes++, id});
}

heap_entry heap_pop(heap *h)
{
    assert(h->count > 0);
    heap_entry first = h->entries[0];
    heap_remove(h, first.id);
    return first;
}

void heap_set_key(heap *h, uint32_t id, double key)
{
    if (!heap_contains(h, id))
        return;
    size_t index = h->places[id] - 1;
    sift(h, index, (heap_entry){key, h->entries[index].sequence, id});
}

void heap_remove(heap *h, uint32_t id)
{
    if (!heap_contains(h, id))
        return;
    size_t hole = h->places[id] - 1;
    h->places[id] = 0;
    if (hole < --h->count)
        sift(h, hole, h->entries[h->count]);
}

uint32_t heap_rank(const heap *h, uint32_t id)
{
    if (!heap_contains(h, id))
        return 0;
    uint32_t rank = 0;
    for (uint32_t i = 0; i < h->count; i++)
        rank += precedes(&h->entries[i], &h->entries[h->places[id] - 1]);
    return rank;
}
