/* A sort whose result does not depend on the C library's. */
#include "report/rank.h"

#include "base/array.h"

#include <assert.h>
#include <math.h>

static int compare_ranked(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

ranked *rank_by(double (*score)(const void *context, size_t index), const void *context,
                size_t count, texsim_error *error)
{
    ranked *order = array_new(count, sizeof *order, error);
    if (!order)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        order[i] = (ranked){score(context, i), i};
        assert(!isnan(order[i].score));
    }
    array_sort(order, count, sizeof *order, compare_ranked);
    return order;
}
