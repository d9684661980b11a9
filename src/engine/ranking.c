/* Forms in order of urgency: a sorted array, since it is read far more than it is changed. */
#include "engine/ranking.h"

#include "base/array.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool ranking_create(ranking *r, size_t capacity, texsim_error *error)
{
    *r = (ranking){.items = array_new(capacity, sizeof *r->items, error), .capacity = capacity};
    return r->items != NULL;
}

void ranking_free(ranking *r)
{
    free(r->items);
}

static bool comes_before(const ranked_form *a, const ranked_form *b)
{
    return a->urgency < b->urgency || (a->urgency == b->urgency && a->form < b->form);
}

/* The first place whose item does not come before this one. */
static size_t place_of(const ranking *r, const ranked_form *item)
{
    size_t low = 0;
    for (size_t high = r->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (comes_before(&r->items[middle], item))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void ranking_add(ranking *r, ranked_form item)
{
    assert(r->count < r->capacity && !isnan(item.urgency));
    size_t place = place_of(r, &item);
    memmove(r->items + place + 1, r->items + place, (r->count++ - place) * sizeof item);
    r->items[place] = item;
}

void ranking_remove(ranking *r, form_id form, double urgency)
{
    size_t place = place_of(r, &(ranked_form){.urgency = urgency, .form = form});
    assert(place < r->count && r->items[place].form == form);
    memmove(r->items + place, r->items + place + 1, (--r->count - place) * sizeof *r->items);
}

static int compare_items(const void *a, const void *b)
{
    return comes_before(b, a) - comes_before(a, b);
}

void ranking_sort(ranking *r)
{
    array_sort(r->items, r->count, sizeof *r->items, compare_items);
}
