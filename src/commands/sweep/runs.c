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
#include <uv.h>

typedef struct runner {
    const texsim_sweep_setup *setup;
    const sweep_plan *plan;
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
        ok = add_text(r, texsim_option_at(plan->axes.items[axis].option)->name,
                      plan_value(plan, run, axis), error);
    return ok;
}

static bool add_results(row *r, const runner *all, const texsim_summary *summary, const watch *w,
                        texsim_error *error)
{
    for (size_t i = 0; i < summary->figure_count; i++) {
        const texsim_figure *figure = &summary->figures[i];
        if ((all->is_measuring || !figure_is_measured(figure)) &&
            !add_number(r, figure->name, figure->value, error))
            return false;
    }
    uint64_t least_read;
    bool keeps_both = summary->options.residency == TEXSIM_RESIDENCY_BOTH;
    if (!add_number(r, "wanted_full_instance_seconds", w->wanted_seconds, error))
        return false;
    if (w->baseline && !(belady_read_bytes(w->baseline, &summary->options, &least_read, error) &&
                         add_number(r, "foresight_read_bytes", (double)least_read, error) &&
                         add_number(r, "keeps_both", keeps_both, error)))
        return false;
    return add_text(r, "digest", summary->digest, error);
}

static bool keep_row(runner *all, size_t run, const row *r, texsim_error *error)
{
    sweep_grid *grid = all->grid;
    uv_mutex_lock(&all->grid_lock);
    bool ok = grid->columns ||
              grid_set_columns(grid, r->names.items, r->names.count, all->plan->run_count, error);
    if (ok && grid->column_count != r->cells.count)
        ok = FAIL(error, TEXSIM_ERROR_USAGE, "these runs have different figures; sweep them apart");
    ok = ok && grid_set_row(grid, run, r->cells.items, error);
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
    watch w = {&options,
               .baseline = all->has_budget ? belady_create(all->setup->scene, error) : NULL};
    if (all->has_budget && !w.baseline)
        return false;

    texsim_observer observers[] = {{&w, .on_frame = on_frame}, belady_observer(w.baseline)};
    texsim_monitor quiet = {all, .cancelled = worker == 0 ? poll_caller : poll_flag};
    texsim_setup setup = {.scene = all->setup->scene,
                          .options = &options,
                          .policy = all->setup->policy,
                          .observers = observers,
                          .observer_count = w.baseline ? 2 : 1,
                          .monitor = all->is_measuring ? all->setup->monitor : &quiet};
    texsim_summary *summary = texsim_replay(&setup, all->setup->trace, error);
    row r = {0};
    bool ok = summary && add_settings(&r, all->plan, run, error) &&
              add_results(&r, all, summary, &w, error) && keep_row(all, run, &r, error);
    free(r.names.items);
    free(r.cells.items);
    arena_free(&r.memory);
    texsim_summary_free(summary);
    belady_free(w.baseline);
    return ok;
}

bool runs_make(const texsim_sweep_setup *setup, const sweep_plan *plan, sweep_grid *grid,
               texsim_error *error)
{
    runner all = {
        .setup = setup,
        .plan = plan,
        .is_measuring = plan->base.clock == TEXSIM_CLOCK_LIVE || plan_varies(plan, "clock") ||
                        plan->base.decode == TEXSIM_DECODE_ALL || plan_varies(plan, "decode") ||
                        plan_varies(plan, "threads"),
        .has_budget = plan->base.budget != TEXSIM_NO_BUDGET || plan_varies(plan, "budget"),
        .grid = grid,
    };
    texsim_options first;
    if (!plan_options(plan, 0, &first, error))
        return false;
    if (!all.is_measuring && !setup->policy)
        sim_warn_of_other_games(&first, setup->scene->game, setup->monitor);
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
