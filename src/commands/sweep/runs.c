/* Making the runs of one shard, on all cores. */
#include "commands/sweep/sweep.h"

#include "base/error.h"
#include "base/number.h"
#include "commands/sweep/belady.h"
#include "engine/sim.h"
#include "io/parallel.h"
#include "report/figures.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

typedef struct runner {
    const texsim_sweep_setup *setup;
    const sweep_plan *plan;
    const sweep_scenes *scenes;
    bool is_measuring; /* real decodes or the live clock were asked for, so runs go one by one */
    bool has_budget;
    atomic_bool is_cancelled;
    uv_mutex_t grid_lock;
    sweep_grid *grid;
} runner;

/* What a run is watched for, beyond its summary. */
typedef struct watch {
    const texsim_options *options;
    double last_time;
    double wanted_seconds; /* at level 0, summed over instances */
    belady *baseline;      /* NULL without a budget */
} watch;

static bool on_frame(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                     texsim_error *error)
{
    (void)sim, (void)error;
    watch *w = context;
    double time = record->input.time;
    if (record->frame > 0 && window_holds(w->options, time))
        w->wanted_seconds += record->wanted_full * (time - w->last_time);
    w->last_time = time;
    return true;
}

/* One row, beside the names of its columns. */
typedef struct row {
    ARRAY(const char *) names, cells;
    arena memory;
} row;

static bool add_text(row *r, const char *name, const char *text, texsim_error *error)
{
    const char *cell = arena_text(&r->memory, text, error);
    return cell && ARRAY_PUSH(&r->names, name, error) && ARRAY_PUSH(&r->cells, cell, error);
}

static bool add_number(row *r, const char *name, double value, texsim_error *error)
{
    return add_text(r, name, isfinite(value) ? number_format_rounded(value, 9).text : "", error);
}

static bool add_settings(row *r, const sweep_plan *plan, size_t run, texsim_error *error)
{
    bool ok = add_number(r, "run", (double)run + 1, error);
    for (size_t axis = 0; ok && axis < plan->axes.count; axis++)
        ok = add_text(r, plan->axes.items[axis].name, plan_value(plan, run, axis), error);
    return ok;
}

static bool add_figures(row *r, const runner *all, const texsim_figure *first,
                        const texsim_figure *end, texsim_error *error)
{
    for (const texsim_figure *figure = first; figure < end; figure++)
        if ((all->is_measuring || !figure_is_measured(figure)) &&
            !add_number(r, figure->name, figure->value, error))
            return false;
    return true;
}

static bool add_baseline(row *r, const texsim_summary *summary, belady *baseline,
                         texsim_error *error)
{
    uint64_t bytes;
    return belady_read_bytes(baseline, &summary->options, &bytes, error) &&
           add_number(r, BASELINE_COLUMN, (double)bytes, error) &&
           add_number(r, "keeps_both", summary->options.residency == TEXSIM_RESIDENCY_BOTH, error);
}

/* Columns are only ever appended, so the engine's figures that came after the first release follow
 * `digest`. */
static bool add_results(row *r, const runner *all, const texsim_summary *summary, const watch *w,
                        texsim_error *error)
{
    const texsim_figure *figures = summary->figures;
    const texsim_figure *newer = texsim_summary_find(summary, "measured.late_frames") + 1;
    const texsim_figure *policy = figures + summary->first_policy_figure;
    return add_figures(r, all, figures, newer, error) &&
           add_figures(r, all, policy, figures + summary->figure_count, error) &&
           add_number(r, "wanted_full_instance_seconds", w->wanted_seconds, error) &&
           (!w->baseline || add_baseline(r, summary, w->baseline, error)) &&
           add_text(r, "digest", summary->digest, error) &&
           add_figures(r, all, newer, policy, error);
}

static bool add_notes(row *r, const texsim_scene *scene, texsim_error *error)
{
    for (size_t i = 0; i < MIN(scene->note_count, MOST_NOTES); i++) {
        const char *name = arena_printf(&r->memory, error, NOTE_COLUMN, i);
        if (!name || !add_text(r, name, scene->notes[i], error))
            return false;
    }
    return true;
}

static bool keep_row(runner *all, size_t run, const row *r, texsim_error *error)
{
    uv_mutex_lock(&all->grid_lock);
    grid_row cells = {{r->names.items, r->names.count}, r->cells.items};
    bool ok = grid_set_row(all->grid, run, cells, error);
    uv_mutex_unlock(&all->grid_lock);
    return ok;
}

/* Only the calling thread may use the caller's monitor, and tells the others to stop. */
static bool poll_caller(void *context)
{
    runner *all = context;
    const texsim_monitor *monitor = all->setup->monitor;
    if (monitor && monitor->cancelled && monitor->cancelled(monitor->context))
        atomic_store(&all->is_cancelled, true);
    return atomic_load(&all->is_cancelled);
}

static bool poll_flag(void *context)
{
    return atomic_load(&((runner *)context)->is_cancelled);
}

static bool make_run(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    runner *all = context;
    size_t run = all->plan->shard - 1 + index * all->plan->shard_count;
    texsim_options options;
    if (!plan_options(all->plan, run, &options, error))
        return false;
    if (!all->is_measuring)
        options.decode = TEXSIM_DECODE_NONE;
    const texsim_scene *scene = all->scenes->by_run[run];
    watch w = {&options, .baseline = all->has_budget ? belady_create(scene, error) : NULL};
    if (all->has_budget && !w.baseline)
        return false;

    texsim_observer observers[] = {{&w, .on_frame = on_frame}, belady_observer(w.baseline)};
    texsim_monitor quiet = {all, .cancelled = worker == 0 ? poll_caller : poll_flag};
    texsim_setup setup = {.scene = scene,
                          .options = &options,
                          .policy = all->setup->policy,
                          .observers = observers,
                          .observer_count = w.baseline ? 2 : 1,
                          .monitor = all->is_measuring ? all->setup->monitor : &quiet};
    texsim_summary *summary = texsim_replay(&setup, all->setup->trace, error);
    row r = {0};
    bool ok = summary && add_settings(&r, all->plan, run, error) &&
              add_results(&r, all, summary, &w, error) && add_notes(&r, scene, error) &&
              keep_row(all, run, &r, error);
    free(r.names.items);
    free(r.cells.items);
    arena_free(&r.memory);
    texsim_summary_free(summary);
    belady_free(w.baseline);
    return ok;
}

/* Of the options that belong to a game under which no run is made. */
static void warn_of_idle_options(const runner *all, texsim_options options)
{
    for (size_t i = 0; i < texsim_option_count(); i++) {
        const char *game = texsim_option_at(i)->game;
        for (size_t run = 0; game && run < all->plan->run_count; run++)
            if (strcmp(all->scenes->by_run[run]->game, game) == 0)
                options.given &= ~(UINT64_C(1) << i);
    }
    sim_warn_of_other_games(&options, all->scenes->by_run[0]->game, all->setup->monitor);
}

bool runs_make(const texsim_sweep_setup *setup, const sweep_plan *plan, const sweep_scenes *scenes,
               sweep_grid *grid, texsim_error *error)
{
    runner all = {
        .setup = setup,
        .plan = plan,
        .scenes = scenes,
        .is_measuring = plan->base.clock == TEXSIM_CLOCK_LIVE || plan_varies(plan, "clock") ||
                        plan->base.decode == TEXSIM_DECODE_ALL || plan_varies(plan, "decode") ||
                        plan_varies(plan, "threads"),
        .has_budget = plan->base.budget != TEXSIM_NO_BUDGET || plan_varies(plan, "budget"),
        .grid = grid,
    };
    texsim_options first;
    if (!plan_options(plan, 0, &first, error) || !grid_set_size(grid, plan->run_count, error))
        return false;
    if (!all.is_measuring && !setup->policy)
        warn_of_idle_options(&all, first);
    if (uv_mutex_init(&all.grid_lock) != 0)
        return FAIL_MEMORY(error);
    parallel_work work = {
        .task = "sweeping",
        .count = (plan->run_count + plan->shard_count - plan->shard) / plan->shard_count,
        .threads = all.is_measuring ? 1 : plan->base.threads,
        .context = &all,
        .job = make_run,
    };
    bool ok = parallel_run(&work, setup->monitor, error);
    uv_mutex_destroy(&all.grid_lock);
    return ok;
}
