/* Choosing a sweep's measure of blur, and finding each policy's Pareto front. */
#include "commands/sweep/results.h"

#include "base/error.h"
#include "base/sort.h"
#include "report/game_report.h"
#include "scene/incomplete.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const blur_measure in_mips = {"mips_short.mean", "mips short",
                                     "mips short of the screen (mean; 0 is sharp)",
                                     "Mips short is the detail that the screen could show but "
                                     "streaming did not provide (mean; assumed)."};

static const blur_measure in_waiting = {"blurry_instance_seconds", "blur",
                                        "blur, waited or forgone (instance-seconds)",
                                        "Blur is the instance-seconds spent at level 0 and not "
                                        "drawn full. Sharpness was not measured."};

static bool every_run_has(const sweep_grid *grid, const char *figure)
{
    for (size_t run = 0; run < grid->run_count; run++)
        if (isnan(grid_number(grid, run, figure)))
            return false;
    return true;
}

/* Shards name no game, so a game's own figure is recognised by its column. */
static blur_measure choose_measure(const sweep_grid *grid)
{
    for (const game_descriptor *const *game = game_registry; *game; game++) {
        const game_blur *own = (*game)->report ? (*game)->report->blur : NULL;
        if (own && every_run_has(grid, own->figure))
            return (blur_measure){own->figure, own->heading, own->axis, own->meaning};
    }
    return every_run_has(grid, in_mips.figure) ? in_mips : in_waiting;
}

/* 0 for an empty cell. */
static double amount(const sweep_grid *grid, size_t run, const char *column)
{
    return fmax(grid_number(grid, run, column), 0);
}

typedef struct window_demand {
    const char *from, *to;
    size_t run;
    double wanted; /* instance-seconds at level 0 */
} window_demand;

static int compare_windows(const window_demand *a, const window_demand *b)
{
    int order = strcmp(a->from, b->from);
    return order ? order : strcmp(a->to, b->to);
}

static int most_wanted_first(const void *left, const void *right)
{
    const window_demand *a = left, *b = right;
    int order = compare_windows(a, b);
    return order ? order : ORDER(b->wanted, a->wanted);
}

/* A run that wants less, under pressure or within closer borders, waits less and looks worse. So
 * what it forgoes counts as blur too, against the run that wants most in the same window. */
static bool add_forgone(sweep_results *r, texsim_error *error)
{
    const sweep_grid *grid = r->grid;
    window_demand *all = array_new(grid->run_count, sizeof *all, error);
    if (!all)
        return false;
    for (size_t run = 0; run < grid->run_count; run++)
        all[run] = (window_demand){grid_text(grid, run, "from"), grid_text(grid, run, "to"), run,
                                   amount(grid, run, "wanted_full_instance_seconds")};
    array_sort(all, grid->run_count, sizeof *all, most_wanted_first);
    for (const window_demand *d = all, *most = all; d < all + grid->run_count; d++) {
        most = compare_windows(most, d) == 0 ? most : d;
        sweep_point *p = &r->points[d->run];
        p->forgone = most->wanted - d->wanted;
        p->blur += p->forgone;
        r->has_forgone |= p->forgone > 0;
    }
    free(all);
    return true;
}

static sweep_curve curve_of(const sweep_results *r, size_t run)
{
    const char *policy = grid_text(r->grid, run, "policy");
    const char *height = grid_text(r->grid, run, "screen-height");
    sweep_curve curve = {0};
    if (height[0] && r->is_in_mips && !r->mixes_screens)
        (void)snprintf(curve.name, sizeof curve.name, "%s at %s lines",
                       policy[0] ? policy : "the scene", height);
    else
        (void)snprintf(curve.name, sizeof curve.name, "%s", policy);
    return curve;
}

/* It is false if the runs make too many curves. */
static bool place_runs(sweep_results *r)
{
    r->curves.count = 0;
    for (size_t run = 0; run < r->grid->run_count; run++) {
        sweep_curve own = curve_of(r, run);
        size_t curve = 0;
        while (curve < r->curves.count && strcmp(r->curves.items[curve].name, own.name) != 0)
            curve++;
        if (curve == MOST_CURVES)
            return false;
        if (curve == r->curves.count)
            r->curves.items[r->curves.count++] = own;
        r->points[run] = (sweep_point){.run = run,
                                       .curve = curve,
                                       .memory = amount(r->grid, run, "peak_resident_bytes"),
                                       .blur = amount(r->grid, run, r->measure.figure)};
    }
    return true;
}

static int compare_points(const void *left, const void *right)
{
    const sweep_point *a = left, *b = right;
    if (a->curve != b->curve)
        return ORDER(a->curve, b->curve);
    if (a->memory != b->memory)
        return ORDER(a->memory, b->memory);
    return a->blur != b->blur ? ORDER(a->blur, b->blur) : ORDER(a->run, b->run);
}

static void find_fronts(sweep_results *r)
{
    array_sort(r->points, r->grid->run_count, sizeof *r->points, compare_points);
    for (sweep_point *p = r->points; p < r->points + r->grid->run_count; p++) {
        sweep_curve *curve = &r->curves.items[p->curve];
        if (!curve->sharpest || p->blur < curve->sharpest->blur)
            curve->sharpest = p;
        p->is_on_front = p->blur == curve->sharpest->blur && p->memory == curve->sharpest->memory;
        if (results_choose_runs(r) && !curve->cheapest && p->blur <= SHARP_MIPS)
            curve->cheapest = p;
    }
}

static bool add_note(sweep_results *r, const char *note, texsim_error *error)
{
    for (size_t i = 0; i < r->notes.count; i++)
        if (strcmp(r->notes.items[i], note) == 0)
            return true;
    return r->notes.count == MOST_NOTES || ARRAY_PUSH(&r->notes, note, error);
}

static bool gather_caveats(sweep_results *r, size_t run, texsim_error *error)
{
    char column[64];
    for (size_t i = 0; i < INCOMPLETE_COUNTS; i++) {
        (void)snprintf(column, sizeof column, "incomplete.%s", incomplete_counts[i].name);
        uint64_t count = grid_count(r->grid, run, column);
        incomplete_set(&r->incomplete, i, MAX(count, incomplete_get(&r->incomplete, i)));
        r->records_incomplete |= grid_text(r->grid, run, column)[0] != '\0';
    }
    for (size_t i = 0;; i++) {
        (void)snprintf(column, sizeof column, NOTE_COLUMN, i);
        const char *note = grid_text(r->grid, run, column);
        if (!note[0])
            return true;
        if (!add_note(r, note, error))
            return false;
    }
}

bool results_make(sweep_results *r, const sweep_grid *grid, texsim_error *error)
{
    assert(grid->run_count > 0 && grid_rows_present(grid) == grid->run_count);
    r->grid = grid;
    r->measure = choose_measure(grid);
    r->is_in_mips = r->measure.figure == in_mips.figure;
    r->points = array_new(grid->run_count, sizeof *r->points, error);
    if (!r->points || !ARRAY_RESERVE(&r->curves, MOST_CURVES, error))
        return false;
    r->mixes_screens = !place_runs(r);
    if (r->mixes_screens && !place_runs(r))
        return FAIL(error, TEXSIM_ERROR_INPUT, "the runs name more than %d policies", MOST_CURVES);
    for (size_t run = 0; run < grid->run_count; run++)
        if (!gather_caveats(r, run, error))
            return false;
    r->at_least = texsim_incomplete_lowers_memory(&r->incomplete) ? "at least " : "";
    if (r->measure.figure == in_waiting.figure && !add_forgone(r, error))
        return false;
    find_fronts(r);
    return true;
}

void results_free(sweep_results *r)
{
    free(r->points);
    free(r->notes.items);
    free(r->curves.items);
}

double results_read_in_all(const sweep_grid *grid, size_t run, const char *column)
{
    return grid_number(grid, run, column) + grid_number(grid, run, "initial_load.read_bytes");
}
