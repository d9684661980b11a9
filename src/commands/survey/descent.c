/* The descent of a k-d tree over the places.
 *
 * A node is handed the needs that its parent could not decide. One that reaches all of the node's
 * places is marked, and stays so until the node is left. One that reaches none of them is dropped,
 * and so is one whose bundle is marked already. The rest go down to both children.
 *
 * Rounding never makes a larger gap give a smaller distance, so these tests need no margin. In a
 * leaf the nearest and the farthest place are the same, and the distance is the engine's own. */
#include "commands/survey/descent.h"

#include "base/geometry.h"
#include "io/parallel.h"

#include <stdlib.h>

/* Every job starts from all the instances, so there should be few jobs. */
enum { JOBS_PER_THREAD = 4, FEWEST_JOBS = 16, SMALLEST_JOB = 4096 };

/* One thread's state. A zeroed one can be freed. */
typedef struct descent {
    const need_table *table;
    const place_list *places;
    uint64_t *place_bytes; /* the result; may be NULL */
    form_visitor *visit;   /* may be NULL */
    void *context;

    bool *is_marked, *was_marked; /* by bundle: now, and at any time */
    uint32_t *marks;              /* in the order that they were made */
    size_t mark_count;
    uint64_t bytes;          /* of the marked forms, and the policy's own */
    ARRAY(needer) undecided; /* a list for each node, from the top to the current one */
} descent;

static bool descent_prepare(descent *d, texsim_error *error)
{
    size_t count = d->table->bundle_count;
    d->bytes = d->table->fixed_bytes;
    d->is_marked = array_new(count, sizeof *d->is_marked, error);
    d->was_marked = array_new(count, sizeof *d->was_marked, error);
    d->marks = array_new(count, sizeof *d->marks, error);
    return d->is_marked && d->was_marked && d->marks;
}

static void descent_free(descent *d)
{
    free(d->is_marked);
    free(d->was_marked);
    free(d->marks);
    free(d->undecided.items);
}

static void mark(descent *d, uint32_t bundle)
{
    if (d->is_marked[bundle])
        return;
    const need_table *table = d->table;
    d->is_marked[bundle] = d->was_marked[bundle] = true;
    d->marks[d->mark_count++] = bundle;
    if (bundle < table->form_count) {
        d->bytes += table->form_bytes[bundle];
        return;
    }
    const uint32_t *first = &table->first_member[bundle - table->form_count];
    for (uint32_t i = first[0]; i < first[1]; i++)
        mark(d, table->members.items[i]);
}

/* The boxes round the lowest and round the highest corners of a node's cubes. Where distances are
 * from the centres, both are the box round those. */
typedef struct node_corners {
    texsim_box low, high;
} node_corners;

static node_corners corners_of(const descent *d, place_run node)
{
    cube ends[2];
    places_span(d->places, node, ends);
    bool is_cube = d->table->kind == NEEDS_AT_MOST;
    return (node_corners){places_box(d->places, ends, is_cube ? 0 : 0.5),
                          places_box(d->places, ends, is_cube ? 1 : 0.5)};
}

static inline double gap(double box_min, double box_max, double low, double high)
{
    double wider = MAX(box_min - high, low - box_max);
    return MAX(wider, 0);
}

static inline double distance_between(const texsim_box *box, texsim_vec3 low, texsim_vec3 high)
{
    return vec3_length((texsim_vec3){gap(box->min.x, box->max.x, low.x, high.x),
                                     gap(box->min.y, box->max.y, low.y, high.y),
                                     gap(box->min.z, box->max.z, low.z, high.z)});
}

/* Decides what it can of a list, and appends the rest to the undecided, which have the room. */
static void narrow(descent *d, const needer *list, size_t count, node_corners node)
{
    const need *needs = d->table->needs.items;
    for (size_t i = 0; i < count; i++) {
        needer n = list[i];
        while (n.first < n.end && d->is_marked[needs[n.first].bundle])
            n.first++;
        if (n.first == n.end)
            continue;
        double nearest = distance_between(n.box, node.low.min, node.high.max);
        if (nearest >= needs[n.first].reach)
            continue;
        double farthest = distance_between(n.box, node.low.max, node.high.min);
        while (n.first < n.end && farthest < needs[n.first].reach)
            mark(d, needs[n.first++].bundle);
        while (n.first < n.end &&
               (nearest >= needs[n.end - 1].reach || d->is_marked[needs[n.end - 1].bundle]))
            n.end--;
        if (n.first < n.end)
            d->undecided.items[d->undecided.count++] = n;
    }
}

static bool visit_marks(const descent *d, size_t first_mark, place_run node, texsim_error *error)
{
    for (size_t i = first_mark; d->visit && i < d->mark_count; i++)
        if (d->marks[i] < d->table->form_count && !d->visit(d->context, d->marks[i], node, error))
            return false;
    return true;
}

/* The parent's list is the undecided from `handed` on. The top node, which finds none, takes the
 * whole table. */
static bool descend(descent *d, place_run node, size_t handed, texsim_error *error)
{
    size_t own = d->undecided.count, first_mark = d->mark_count;
    uint64_t bytes_above = d->bytes;
    size_t count = own ? own - handed : d->table->needers.count;
    if (!ARRAY_RESERVE(&d->undecided, own + count, error))
        return false;
    narrow(d, own ? d->undecided.items + handed : d->table->needers.items, count,
           corners_of(d, node));

    bool ok = visit_marks(d, first_mark, node, error);
    if (d->undecided.count > own) {
        uint32_t split = places_split(d->places, node);
        ok = ok && descend(d, (place_run){node.first, split}, own, error) &&
             descend(d, (place_run){split, node.end}, own, error);
    } else if (d->place_bytes) {
        for (uint32_t place = node.first; place < node.end; place++)
            d->place_bytes[place] = d->bytes;
    }

    while (d->mark_count > first_mark)
        d->is_marked[d->marks[--d->mark_count]] = false;
    d->bytes = bytes_above;
    d->undecided.count = own;
    return ok;
}

bool descent_visit(const need_table *table, const place_list *places, place_run node,
                   form_visitor *visit, void *context, texsim_error *error)
{
    descent d = {table, places, .visit = visit, .context = context};
    bool ok = node.first == node.end || (descent_prepare(&d, error) && descend(&d, node, 0, error));
    descent_free(&d);
    return ok;
}

/* Subtrees as jobs */

typedef struct subtrees {
    ARRAY(place_run) nodes;
    descent *workers;
} subtrees;

static bool divide(subtrees *work, const place_list *places, place_run node, uint32_t largest,
                   texsim_error *error)
{
    if (node.end - node.first <= largest)
        return node.first == node.end || ARRAY_PUSH(&work->nodes, node, error);
    uint32_t split = places_split(places, node);
    return divide(work, places, (place_run){node.first, split}, largest, error) &&
           divide(work, places, (place_run){split, node.end}, largest, error);
}

static bool descend_subtree(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    const subtrees *work = context;
    descent *d = &work->workers[worker];
    return (d->is_marked || descent_prepare(d, error)) &&
           descend(d, work->nodes.items[index], 0, error);
}

bool descent_sum(const need_table *table, const place_list *places, uint32_t threads,
                 const texsim_monitor *monitor, uint64_t *bytes, bool *is_needed,
                 texsim_error *error)
{
    threads = parallel_threads(threads);
    uint32_t largest = places->count / MAX(FEWEST_JOBS, JOBS_PER_THREAD * threads);
    subtrees work = {.workers = array_new(threads, sizeof *work.workers, error)};
    if (!work.workers)
        return false;
    for (uint32_t i = 0; i < threads; i++) {
        work.workers[i] = (descent){.table = table, .places = places};
        work.workers[i].place_bytes = bytes;
    }
    const char *task = table->kind == NEEDS_AT_MOST ? "finding the bounds" : "surveying";
    bool ok =
        divide(&work, places, (place_run){0, places->count}, MAX(largest, SMALLEST_JOB), error) &&
        parallel_run(&(parallel_work){task, work.nodes.count, threads, &work, descend_subtree},
                     monitor, error);
    for (descent *d = work.workers; d < work.workers + threads; d++) {
        for (uint32_t form = 0; is_needed && d->was_marked && form < table->form_count; form++)
            is_needed[form] |= d->was_marked[form];
        descent_free(d);
    }
    free(work.workers);
    free(work.nodes.items);
    return ok;
}
