/* Choosing the mips to drop.
 *
 * A step takes one texture down to its next sound size. Its gain is what it takes off the excess,
 * summed over the places that are over the budget. The step with the most gain for its visible loss
 * goes first, until no place is over or no step gains. A gain only falls as others are taken, so a
 * step is judged again only when it comes to the front. Last, the steps that later ones made
 * needless are undone. */
#include "games/elden_ring/fit/fitting.h"

#include "base/heap.h"
#include "base/monitor.h"
#include "base/sort.h"

#include <stdlib.h>

/* Added to each loss, so that of the steps that nobody would see, the largest goes first. */
#define LEAST_LOSS 1e-6

typedef struct candidate {
    fit_package *package;
    fit_texture *texture;
    const run_list *crowded; /* the package's places that were over, by index into `excess` */
} candidate;

typedef struct step {
    uint32_t candidate;
    uint8_t from, to; /* what is chosen */
} step;

typedef struct planner {
    fitting *fit;
    ARRAY(uint32_t) crowded; /* the places that were over at the start; no other can become so */
    int64_t *excess;         /* over the budget, at each of those; negative once there is room */
    size_t over_count;
    run_list *runs; /* by package */
    ARRAY(candidate) candidates;
    heap queue;
    ARRAY(step) taken;
} planner;

static int compare_places(const void *left, const void *right)
{
    return ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

static uint32_t crowded_before(const planner *p, uint32_t place)
{
    return (uint32_t)sorted_lower_bound(p->crowded.items, p->crowded.count, sizeof place, &place,
                                        compare_places);
}

static bool find_crowded(planner *p, texsim_error *error)
{
    const fitting *fit = p->fit;
    for (uint32_t place = 0; place < fit->place_count; place++)
        if (fit->bytes[place] > fit->game->budget && !ARRAY_PUSH(&p->crowded, place, error))
            return false;
    p->over_count = p->crowded.count;
    p->excess = array_new(p->crowded.count, sizeof *p->excess, error);
    for (size_t i = 0; p->excess && i < p->crowded.count; i++)
        p->excess[i] = (int64_t)(fit->bytes[p->crowded.items[i]] - fit->game->budget);
    return p->excess != NULL;
}

static bool add_candidates(planner *p, fit_package *package, run_list *runs, texsim_error *error)
{
    for (size_t i = 0; i < package->places.count; i++) {
        place_run run = {crowded_before(p, package->places.items[i].first),
                         crowded_before(p, package->places.items[i].end)};
        if (runs->count > 0 && runs->items[runs->count - 1].end == run.first)
            runs->items[runs->count - 1].end = run.end;
        else if (run.first < run.end && !ARRAY_PUSH(runs, run, error))
            return false;
    }
    for (texsim_level form = TEXSIM_FULL; runs->count > 0 && form <= TEXSIM_LOW; form++) {
        for (uint32_t i = 0; i < package->forms[form].count; i++) {
            candidate c = {package, &package->forms[form].textures[i], runs};
            if (c.texture->most_drop > 0 && !ARRAY_PUSH(&p->candidates, c, error))
                return false;
        }
    }
    return true;
}

/* Returns the bytes that the package loses, which may be negative. */
static int64_t choose(const candidate *c, uint32_t drop)
{
    uint64_t before = fit_package_bytes(c->package);
    c->texture->chosen = (uint8_t)drop;
    fit_package_settle(c->package);
    return (int64_t)before - (int64_t)fit_package_bytes(c->package);
}

/* What choosing that drop would save, with all left as it is. */
static int64_t saving_of(const candidate *c, uint32_t drop)
{
    uint32_t chosen = c->texture->chosen;
    int64_t saving = choose(c, drop);
    choose(c, chosen);
    return saving;
}

static void take(planner *p, const candidate *c, uint32_t drop)
{
    int64_t saving = choose(c, drop);
    for (size_t r = 0; r < c->crowded->count; r++) {
        for (uint32_t i = c->crowded->items[r].first; i < c->crowded->items[r].end; i++) {
            p->over_count -= p->excess[i] > 0;
            p->excess[i] -= saving;
            p->over_count += p->excess[i] > 0;
        }
    }
}

/* The gain of the texture's next step for each unit of loss; 0 if it has no step that gains. */
static double worth_of(const planner *p, const candidate *c)
{
    uint32_t drop = c->texture->drop, next = fit_next_drop(c->texture, drop);
    if (next == drop || next > c->texture->most_drop)
        return 0;
    int64_t saving = saving_of(c, next);
    double gain = 0;
    for (size_t r = 0; saving > 0 && r < c->crowded->count; r++)
        for (uint32_t i = c->crowded->items[r].first; i < c->crowded->items[r].end; i++)
            gain += (double)MIN(MAX(p->excess[i], 0), saving);
    return gain / (fit_visible_loss(c->texture, drop, next) + LEAST_LOSS);
}

static void offer(planner *p, uint32_t index, double worth)
{
    if (worth > 0)
        heap_push(&p->queue, index, -worth);
}

static bool take_steps(planner *p, texsim_error *error)
{
    for (uint32_t i = 0; i < p->candidates.count; i++)
        offer(p, i, worth_of(p, &p->candidates.items[i]));
    while (p->over_count > 0 && p->queue.count > 0) {
        uint32_t index = heap_pop(&p->queue).id;
        const candidate *c = &p->candidates.items[index];
        double worth = worth_of(p, c);
        if (worth > 0 && (p->queue.count == 0 || worth >= -p->queue.entries[0].key)) {
            step s = {index, c->texture->chosen,
                      (uint8_t)fit_next_drop(c->texture, c->texture->drop)};
            take(p, c, s.to);
            worth = worth_of(p, c);
            if (!ARRAY_PUSH(&p->taken, s, error) ||
                !monitor_progress(p->fit->game->monitor, "choosing mips",
                                  p->crowded.count - p->over_count, p->crowded.count, error))
                return false;
        }
        offer(p, index, worth);
    }
    return true;
}

static bool has_room(const planner *p, const candidate *c, int64_t growth)
{
    for (size_t r = 0; growth > 0 && r < c->crowded->count; r++)
        for (uint32_t i = c->crowded->items[r].first; i < c->crowded->items[r].end; i++)
            if (p->excess[i] + growth > 0)
                return false;
    return true;
}

/* The last steps cost most, so they get the room first. */
static void undo_needless_steps(planner *p)
{
    for (size_t i = p->taken.count; i-- > 0;) {
        step s = p->taken.items[i];
        const candidate *c = &p->candidates.items[s.candidate];
        if (c->texture->chosen == s.to && has_room(p, c, -saving_of(c, s.from)))
            take(p, c, s.from);
    }
}

bool fit_choose_drops(fitting *fit, texsim_error *error)
{
    planner p = {.fit = fit, .runs = array_new(fit->package_count, sizeof *p.runs, error)};
    fit_sum_places(fit);
    bool ok = p.runs && find_crowded(&p, error);
    for (size_t i = 0; ok && i < fit->package_count; i++)
        ok = add_candidates(&p, &fit->packages[i], &p.runs[i], error);
    ok = ok && heap_create(&p.queue, p.candidates.count, error) && take_steps(&p, error);
    if (ok)
        undo_needless_steps(&p);

    for (size_t i = 0; p.runs && i < fit->package_count; i++)
        free(p.runs[i].items);
    free(p.runs);
    free(p.crowded.items);
    free(p.excess);
    free(p.candidates.items);
    free(p.taken.items);
    heap_free(&p.queue);
    return ok;
}
