/* Making the new packages and twins, on the pool. */
#include "games/elden_ring/fit/fitting.h"

#include "base/error.h"
#include "games/elden_ring/format/dcx_write.h"
#include "games/elden_ring/format/tpf_write.h"
#include "io/parallel.h"

#include <stdlib.h>
#include <uv.h>

typedef struct worker {
    game_reader reader;
    const char *path; /* whose content it holds */
    byte_span content;
    ARRAY(uint8_t) drops;
    buffer package, file;
} worker;

typedef struct writing {
    ARRAY(fit_package *) packages;
    worker *workers;
    output_set *set;
    uv_mutex_t set_lock;
} writing;

static bool cut_form(worker *w, const fit_package *package, texsim_level level, texsim_error *error)
{
    bool is_made = fit_form_is_made(package, level);
    texsim_level origin = is_made ? TEXSIM_FULL : level;
    const fit_form *form = &package->forms[origin];
    const char *path = package->source->taken[origin].file.path;
    if (w->path != path && !game_file_read(&w->reader, path, &w->content, error))
        return false;
    w->path = path;
    if (!ARRAY_RESERVE(&w->drops, form->count, error))
        return false;
    for (uint32_t i = 0; i < form->count; i++)
        w->drops.items[i] = is_made ? form->textures[i].twin_drop : form->textures[i].drop;
    w->package.size = 0;
    tpf_cut cut = {w->drops.items, form->count, is_made};
    return tpf_write_cut(w->content, cut, &w->package, error) || FAIL_FROM(error, path);
}

static bool put_form(writing *job, worker *w, fit_package *package, texsim_level level,
                     texsim_error *error)
{
    fit_form *form = &package->forms[level];
    if (!cut_form(w, package, level, error))
        return false;
    form->bytes = w->package.size;
    if (!job->set)
        return true;
    w->file.size = 0;
    if (!dcx_write_as_mods_do(buffer_span(&w->package), &w->file, error))
        return false;
    form->file = fit_stamp_of(buffer_span(&w->file));
    uv_mutex_lock(&job->set_lock);
    bool ok =
        output_set_put(job->set, fit_file_name(package, level).text, buffer_span(&w->file), error);
    uv_mutex_unlock(&job->set_lock);
    return ok;
}

static bool put_package(void *context, size_t index, uint32_t worker_index, texsim_error *error)
{
    writing *job = context;
    fit_package *package = job->packages.items[index];
    worker *w = &job->workers[worker_index];
    w->path = NULL;
    for (texsim_level level = TEXSIM_FULL; level <= TEXSIM_LOW; level++)
        if (package->forms[level].is_written && !put_form(job, w, package, level, error))
            return false;
    return true;
}

bool fit_put_packages(fitting *fit, output_set *set, texsim_error *error)
{
    uint32_t threads = parallel_threads(fit->game->request.threads);
    writing job = {.set = set};
    if (uv_mutex_init(&job.set_lock) != 0)
        return FAIL_MEMORY(error);
    job.workers = array_new(threads, sizeof *job.workers, error);
    bool ok = job.workers != NULL;
    for (size_t i = 0; ok && i < fit->package_count; i++) {
        fit_package *package = &fit->packages[i];
        if (package->forms[TEXSIM_FULL].is_written || package->forms[TEXSIM_LOW].is_written)
            ok = ARRAY_PUSH(&job.packages, package, error);
    }
    parallel_work work = {set ? "writing packages" : "trying the changes", job.packages.count,
                          threads, &job, put_package};
    ok = ok && parallel_run(&work, fit->game->monitor, error);

    for (uint32_t i = 0; job.workers && i < threads; i++) {
        game_reader_free(&job.workers[i].reader);
        free(job.workers[i].drops.items);
        buffer_free(&job.workers[i].package);
        buffer_free(&job.workers[i].file);
    }
    free(job.workers);
    free(job.packages.items);
    uv_mutex_destroy(&job.set_lock);
    return ok;
}
