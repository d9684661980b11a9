/* A sort whose result does not depend on the C library's. */
#include "report/rank.h"

#include "base/array.h"
#include "base/random.h"

#include <assert.h>
#include <math.h>

static int compare_ranked(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Moves the `most` highest to the front, in no order: Hoare's selection. */
static void select_top(ranked *items, size_t count, size_t most)
{
    rng draw = {count};
    for (size_t low = 0, high = count; low < most && most < high;) {
        ranked pivot = items[low + random_bits(&draw) % (high - low)];
        size_t end = low; /* of those that are not below the pivot */
        for (size_t i = low; i < high; i++) {
            ranked item = items[i];
            if (compare_ranked(&item, &pivot) > 0)
                continue;
            items[i] = items[end];
            items[end++] = item;
        }
        if (end <= most)
            low = end;
        else
            high = end;
    }
}

ranked *rank_top(double (*score)(const void *context, size_t index), const void *context,
                 size_t count, size_t most, texsim_error *error)
{
    ranked *order = array_new(count, sizeof *order, error);
    if (!order)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        order[i] = (ranked){score(context, i), i};
        assert(!isnan(order[i].score));
    }
    select_top(order, count, most);
    array_sort(order, MIN(count, most), sizeof *order, compare_ranked);
    return order;
}

ranked *rank_by(double (*score)(const void *context, size_t index), const void *context,
                size_t count, texsim_error *error)
{
    return rank_top(score, context, count, count, error);
}
