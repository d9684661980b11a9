/* A sweep from start to end, and joining its shards. */
#include "base/error.h"
#include "base/text.h"
#include "commands/sweep/results.h"
#include "io/file.h"

#include <inttypes.h>

#define SHARD_NAME "shard-%u-of-%u.csv"
#define ANY_SHARD "shard-*-of-*.csv"

static bool put_table(const sweep_grid *grid, bool as_shard, output_set *set, const char *name,
                      texsim_error *error)
{
    buffer csv = {0};
    bool ok = name && grid_write_csv(grid, as_shard, &csv, error) &&
              output_set_put(set, name, buffer_span(&csv), error);
    buffer_free(&csv);
    return ok && output_set_commit(set, error);
}

static bool put_results(const sweep_grid *grid, output_set *set, const char *directory,
                        buffer *text, texsim_error *error)
{
    sweep_results results = {0};
    bool ok = results_make(&results, grid, error) &&
              results_put_plot(&results, set, "sweep.png", error) &&
              put_table(grid, false, set, "sweep.csv", error);
    if (ok)
        results_write_text(text, &results, directory);
    results_free(&results);
    return ok;
}

static bool publish(const sweep_grid *grid, const char *directory, buffer *text,
                    texsim_error *error)
{
    output_set *set = output_set_create(directory, error);
    bool ok = set && put_results(grid, set, directory, text, error);
    output_set_free(set);
    return ok;
}

static bool read_shard(sweep_grid *grid, const char *path, bool skips_foreign, texsim_error *error)
{
    bool is_foreign;
    if (!path || !grid_read_shard(grid, path, &is_foreign, error))
        return false;
    return !is_foreign || skips_foreign ||
           FAIL_IN(error, TEXSIM_ERROR_INPUT, path, 0,
                   "this shard is of another sweep, scene or trace than those before it; leave one "
                   "out");
}

static bool read_folder(sweep_grid *grid, const char *directory, bool skips_foreign,
                        texsim_error *error)
{
    directory_listing listing = {0};
    bool ok = directory_list(directory, &listing, error);
    for (size_t i = 0; ok && i < listing.entries.count; i++) {
        const char *name = listing.entries.items[i].name;
        if (text_matches(ANY_SHARD, name))
            ok = read_shard(grid, arena_printf(&listing.names, error, "%s/%s", directory, name),
                            skips_foreign, error);
    }
    directory_listing_free(&listing);
    return ok;
}

static bool is_whole(const sweep_grid *grid)
{
    return grid->run_count > 0 && grid_rows_present(grid) == grid->run_count;
}

/* The plot of an earlier sweep would pass for this one's. */
static bool publish_part(const sweep_grid *grid, const char *directory, texsim_error *error)
{
    output_set *set = output_set_create(directory, error);
    bool ok = set && output_set_drop(set, "sweep.png", error) &&
              put_table(grid, false, set, "sweep.csv", error);
    output_set_free(set);
    return ok;
}

/* Shards may end together. Each looks at the folder again after writing a part of the table, so the
 * last table to be written has every run. */
static bool finish_shard(sweep_grid *grid, const sweep_plan *plan, output_set *set,
                         const char *directory, buffer *text, texsim_error *error)
{
    const char *name =
        arena_printf(&grid->memory, error, SHARD_NAME, plan->shard, plan->shard_count);
    if (!put_table(grid, true, set, name, error))
        return false;
    for (size_t written = SIZE_MAX;; written = grid_rows_present(grid)) {
        if (!read_folder(grid, directory, true, error))
            return false;
        if (is_whole(grid))
            return publish(grid, directory, text, error);
        if (grid_rows_present(grid) == written)
            break;
        if (!publish_part(grid, directory, error))
            return false;
    }
    buffer_printf(text,
                  "Wrote %s. sweep.csv has %zu of %zu runs, and is whole once every shard has "
                  "ended there.\nShards in other folders are joined by texsim merge.\n",
                  name, grid_rows_present(grid), plan->run_count);
    return true;
}

static bool sweep(const texsim_sweep_setup *setup, const sweep_plan *plan,
                  const sweep_scenes *scenes, sweep_grid *grid, buffer *text, texsim_error *error)
{
    if (!setup->directory)
        return FAIL(error, TEXSIM_ERROR_USAGE, "a sweep needs a folder for its results");
    uint64_t hash;
    if (!plan_fingerprint(plan, setup, scenes, &hash, error))
        return false;
    grid->fingerprint = arena_printf(&grid->memory, error, "x%016" PRIx64, hash);
    /* Made first, so that a folder that cannot be written is found before the work. */
    output_set *set = grid->fingerprint ? output_set_create(setup->directory, error) : NULL;
    bool ok = set && runs_make(setup, plan, scenes, grid, error) &&
              (setup->shard ? finish_shard(grid, plan, set, setup->directory, text, error)
                            : put_results(grid, set, setup->directory, text, error));
    output_set_free(set);
    return ok;
}

static char *take_text(bool ok, sweep_grid *grid, buffer *text, texsim_error *error)
{
    grid_free(grid);
    if (ok)
        return buffer_take_text(text, error);
    buffer_free(text);
    return NULL;
}

static bool check_setup(const texsim_sweep_setup *setup, texsim_error *error)
{
    if (!setup || !setup->scene || !setup->trace || (setup->varied_count > 0 && !setup->varied))
        return FAIL(error, TEXSIM_ERROR_USAGE, "a sweep needs a scene, a trace and what to vary");
    return true;
}

char *texsim_sweep(const texsim_sweep_setup *setup, texsim_error *error)
{
    sweep_plan plan = {0};
    sweep_scenes scenes = {0};
    sweep_grid grid = {0};
    buffer text = {0};
    bool ok = check_setup(setup, error) && plan_make(&plan, setup, error) &&
              scenes_make(&scenes, setup, &plan, error) &&
              sweep(setup, &plan, &scenes, &grid, &text, error);
    scenes_free(&scenes);
    plan_free(&plan);
    return take_text(ok, &grid, &text, error);
}

char *texsim_sweep_merge(const char *const *paths, size_t path_count, const char *directory,
                         texsim_error *error)
{
    sweep_grid grid = {0};
    buffer text = {0};
    bool ok = (directory && (paths || path_count == 0)) ||
              FAIL(error, TEXSIM_ERROR_USAGE, "a merge needs shards, and a folder for its results");
    for (size_t i = 0; ok && i < path_count; i++)
        ok = file_examine(paths[i]).kind == FILE_DIRECTORY
                 ? read_folder(&grid, paths[i], false, error)
                 : read_shard(&grid, paths[i], false, error);
    if (ok && grid.run_count == 0)
        ok = FAIL(error, TEXSIM_ERROR_INPUT,
                  "no runs were found; name the " ANY_SHARD " files, or their folders");
    if (ok && !is_whole(&grid))
        ok = FAIL(error, TEXSIM_ERROR_INPUT, "these shards hold %zu of %zu runs; name them all",
                  grid_rows_present(&grid), grid.run_count);
    return take_text(ok && publish(&grid, directory, &text, error), &grid, &text, error);
}
