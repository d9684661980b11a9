/* Finding the pressure step under which a capture is most likely, and how sure that is. */
#include "base/sort.h"
#include "commands/validate/validation.h"

#include <math.h>
#include <stdlib.h>

/* The share of slots that broke the rule in the published frames. */
#define STRAY_SHARE 0.07
/* A lead is decisive at this many standard deviations of tossing a coin for each vote. */
#define DECISIVE_DEVIATIONS 2.0

/* One slot's verdict under each step. */
typedef struct evidence {
    uint32_t frame, instance;
    texsim_verdict verdicts[PRESSURE_STEPS];
} evidence;

typedef struct evidence_list {
    evidence *items;
    size_t count;
} evidence_list;

typedef struct votes {
    uint64_t in_favour, against;
} votes;

static int compare_evidence(const void *left, const void *right)
{
    const evidence *a = left, *b = right;
    return a->frame != b->frame ? ORDER(a->frame, b->frame) : ORDER(a->instance, b->instance);
}

/* Steps have bands of different widths, so a slot in the band counts too: as a coin toss. */
static double log_likelihood(const texsim_tally *t)
{
    return (double)t->slots[TEXSIM_VERDICT_AGREE] * log(1 - STRAY_SHARE) +
           (double)tally_wrong(t) * log(STRAY_SHARE) +
           (double)t->slots[TEXSIM_VERDICT_IN_BAND] * log(0.5);
}

/* Among equals, `favourite`, or else the lowest. */
static int likeliest_step(const evidence *items, size_t count, int favourite)
{
    texsim_tally steps[PRESSURE_STEPS] = {0};
    for (size_t i = 0; i < count; i++)
        for (int step = 0; step < PRESSURE_STEPS; step++)
            steps[step].slots[items[i].verdicts[step]]++;
    int best = favourite;
    for (int step = 0; step < PRESSURE_STEPS; step++)
        if (log_likelihood(&steps[step]) > log_likelihood(&steps[best]))
            best = step;
    return best;
}

/* The slots of a drawn instance share a level, so together they have one vote. */
static votes count_votes(evidence_list all, int step, int rival)
{
    votes count = {0, 0};
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        int64_t lead = 0;
        for (; end < all.count && compare_evidence(&all.items[first], &all.items[end]) == 0;
             end++) {
            texsim_verdict ours = all.items[end].verdicts[step];
            texsim_verdict theirs = all.items[end].verdicts[rival];
            if (verdict_is_compared(ours) && verdict_is_compared(theirs))
                lead += (ours == TEXSIM_VERDICT_AGREE) - (theirs == TEXSIM_VERDICT_AGREE);
        }
        count.in_favour += lead > 0;
        count.against += lead < 0;
    }
    return count;
}

static double deviations(votes count)
{
    double cast = (double)(count.in_favour + count.against);
    return cast > 0 ? ((double)count.in_favour - (double)count.against) / sqrt(cast) : 0;
}

static void find_rival(pressure_fit *fit, evidence_list all)
{
    double least = INFINITY;
    for (int step = 0; step < PRESSURE_STEPS; step++) {
        votes count = count_votes(all, fit->best, step);
        if (step == fit->best || deviations(count) >= least)
            continue;
        least = deviations(count);
        fit->rival = step;
        fit->for_best = count.in_favour;
        fit->for_rival = count.against;
    }
    fit->decisive = least >= DECISIVE_DEVIATIONS;
}

static void fit_frames(texsim_validation *v, evidence_list all)
{
    for (size_t i = 0; i < v->capture->frames.count; i++)
        v->fit.frame_best[i] = -1;
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        uint32_t frame = all.items[first].frame;
        while (end < all.count && all.items[end].frame == frame)
            end++;
        v->fit.frame_best[frame] = likeliest_step(&all.items[first], end - first, v->fit.best);
    }
}

static void gather_evidence(texsim_validation *v, evidence_list *all)
{
    for (size_t i = 0; i < v->capture->rows.count; i++) {
        const capture_row *row = &v->capture->rows.items[i];
        if (row->batch > 1 || v->slots[i].obstacle)
            continue;
        evidence *e = &all->items[all->count++];
        *e = (evidence){.frame = row->frame, .instance = v->slots[i].instance};
        for (int step = 0; step < PRESSURE_STEPS; step++) {
            e->verdicts[step] = validation_judge(v, &v->slots[i], step, WITH_ALL);
            v->fit.steps[step].slots[e->verdicts[step]]++;
        }
    }
    array_sort(all->items, all->count, sizeof *all->items, compare_evidence);
}

bool validation_fit(texsim_validation *v, texsim_error *error)
{
    v->fit.frame_best = arena_new(&v->memory, v->capture->frames.count, sizeof(int), error);
    if (!v->fit.frame_best)
        return false;
    evidence_list all = {array_new(v->capture->rows.count, sizeof(evidence), error), 0};
    if (!all.items)
        return false;
    gather_evidence(v, &all);
    v->fit.best = likeliest_step(all.items, all.count, 0);
    find_rival(&v->fit, all);
    fit_frames(v, all);
    free(all.items);
    return true;
}
