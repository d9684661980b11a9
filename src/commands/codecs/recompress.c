/* Recompresses a sample of a scene's files on the pool, times their decoding, and estimates the
 * stored size of every form from them. */
#include "commands/codecs/codecs.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/monitor.h"
#include "base/random.h"
#include "codec/compress.h"
#include "io/parallel.h"
#include "loader/fetcher.h"
#include "loader/wall.h"
#include "report/quantity.h"
#include "scene/form_reader.h"

#include <stdlib.h>

#define DEFAULT_SAMPLE_BYTES (64 * MIB)
#define SAMPLE_SEED 1
/* Only the sample's first files stay in memory to be timed: more than a processor's caches hold. */
#define TIMED_BYTES (64 * MIB)
#define NAMED_FAILURES 10

/* One distinct file. The arrays are by candidate. */
typedef struct sample_file {
    form_id form;
    bool is_timed;
    texsim_error *failure; /* owned; NULL if it was decoded */
    bool is_packed;        /* as it is shipped */
    uint64_t bytes;
    uint64_t sizes[1 + MOST_TRIED];
    buffer streams[1 + MOST_TRIED];
    double seconds; /* of its last timed decode */
} sample_file;

typedef struct worker_memory {
    buffer path, decoded;
    decompressor decompressor;
} worker_memory;

typedef struct recompressor {
    codec_comparison *result;
    const texsim_scene *scene;
    form_id *sources;
    sample_file *files;
    size_t file_count, timed_count;
    worker_memory *workers;
    size_t timing; /* the candidate that the jobs decode */
} recompressor;

/* A seeded shuffle. A table is sorted by folder, so taking every nth file could be biased. */
static bool choose_sample(recompressor *r, texsim_error *error)
{
    form_id *order = array_new(form_id_count(r->scene), sizeof *order, error);
    if (!order)
        return false;
    uint32_t count = 0;
    for (form_id id = 0; id < form_id_count(r->scene); id++)
        if (r->sources[id] == id)
            order[count++] = id;
    r->result->files = count;

    uint64_t wanted = r->result->setup->sample_bytes, bytes = 0;
    rng random = {SAMPLE_SEED};
    uint32_t chosen = 0;
    for (; chosen < count && bytes < (wanted ? wanted : DEFAULT_SAMPLE_BYTES); chosen++) {
        uint32_t drawn = chosen + random_below(&random, count - chosen);
        form_id id = order[drawn];
        order[drawn] = order[chosen];
        order[chosen] = id;
        r->timed_count += bytes < TIMED_BYTES;
        bytes += MIN(form_id_form(r->scene, id)->bytes, LIMIT_DECODED_BYTES);
    }
    r->files = array_new(chosen, sizeof *r->files, error);
    for (; r->files && r->file_count < chosen; r->file_count++)
        r->files[r->file_count] =
            (sample_file){.form = order[r->file_count], .is_timed = r->file_count < r->timed_count};
    free(order);
    return r->files &&
           (chosen > 0 || FAIL_IN(error, TEXSIM_ERROR_INPUT, r->scene->directory, 0,
                                  "the scene names no asset files, so there is nothing to "
                                  "recompress; give an imported scene or one of the demo's"));
}

/* Recompressing */

static bool decode_shipped(const recompressor *r, const sample_file *file, worker_memory *w,
                           payload_content *content, texsim_error *error)
{
    payload p = form_payload(r->scene, form_id_asset(file->form), form_id_level(file->form));
    return payload_decode(&p, buffer_span(&file->streams[SHIPPED]), &w->decompressor, &w->decoded,
                          content, error);
}

static bool read_shipped(const recompressor *r, sample_file *file, worker_memory *w,
                         payload_content *content, texsim_error *error)
{
    form_file input;
    if (!form_file_open(&input, r->scene->root, form_id_form(r->scene, file->form), &w->path,
                        error))
        return false;
    buffer *stored = &file->streams[SHIPPED];
    bool ok = buffer_resize(stored, input.size, error) &&
              form_file_read(&input, 0, stored->data, input.size, error) &&
              (decode_shipped(r, file, w, content, error) || FAIL_FROM_FORM(error, &input));
    form_file_close(&input);
    return ok;
}

/* A bad file is left out of the sample; only a lack of memory ends the work. */
static bool keep_failure(sample_file *file, texsim_error *error)
{
    texsim_error cause = *error;
    if (cause.code != TEXSIM_ERROR_MEMORY)
        file->failure = array_new(1, sizeof cause, error);
    if (file->failure)
        *file->failure = cause;
    return file->failure != NULL;
}

static void free_streams(sample_file *file)
{
    for (size_t i = 0; i < COUNT_OF(file->streams); i++)
        buffer_free(&file->streams[i]);
}

static bool recompress_file(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    const recompressor *r = context;
    sample_file *file = &r->files[index];
    payload_content content;
    if (!read_shipped(r, file, &r->workers[worker], &content, error)) {
        free_streams(file);
        return keep_failure(file, error);
    }
    file->bytes = content.resident.size;
    file->is_packed = content.codec != TEXSIM_CODEC_NONE;
    file->sizes[SHIPPED] = file->streams[SHIPPED].size;
    for (size_t i = SHIPPED + 1; i < r->result->count; i++) {
        const candidate *tried = &r->result->candidates[i];
        if (tried->method == COMPRESSION_NONE)
            continue;
        if (!compress_append(tried->method, tried->level, content.resident, &file->streams[i],
                             error))
            return false;
        file->sizes[i] = file->streams[i].size;
    }
    if (!file->is_timed)
        free_streams(file);
    return true;
}

static bool count_sample(const recompressor *r, texsim_error *error)
{
    codec_comparison *c = r->result;
    for (const sample_file *file = r->files; file < r->files + r->file_count; file++) {
        char text[TEXSIM_ERROR_TEXT_SIZE];
        c->sampled_files += !file->failure;
        c->sampled_bytes += file->bytes;
        if (file->failure && ++c->failed_files <= NAMED_FAILURES)
            monitor_warn(c->setup->monitor, "%s", texsim_error_describe(file->failure, text));
    }
    if (c->failed_files > NAMED_FAILURES)
        monitor_warn(c->setup->monitor, "%s more asset files failed",
                     AS_COUNT(c->failed_files - NAMED_FAILURES));
    return c->sampled_bytes > 0 ||
           FAIL_IN(error, TEXSIM_ERROR_INPUT, r->scene->directory, 0,
                   "no file of the sample could be decoded, so there is nothing to recompress");
}

/* Timing */

static bool needs_decoding(const recompressor *r, const sample_file *file)
{
    return file->bytes > 0 && (r->timing == SHIPPED ? file->is_packed : file->sizes[r->timing] > 0);
}

static bool time_file(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    const recompressor *r = context;
    sample_file *file = &r->files[index];
    worker_memory *w = &r->workers[worker];
    if (!needs_decoding(r, file))
        return true;
    packed_stream stream = {r->result->candidates[r->timing].method,
                            buffer_span(&file->streams[r->timing]), file->bytes, 0};
    payload_content content;
    double start = wall_seconds();
    bool ok = r->timing == SHIPPED
                  ? decode_shipped(r, file, w, &content, error)
                  : decompress_to_buffer(&w->decompressor, &stream, &w->decoded, error);
    file->seconds = wall_seconds() - start;
    return ok;
}

/* One candidate's pass over the timed files, by the codec that the model will take each for. */
typedef struct timed_pass {
    double bytes[TEXSIM_CODEC_COUNT], seconds[TEXSIM_CODEC_COUNT];
    double all_bytes, all_seconds;
} timed_pass;

static bool run_pass(recompressor *r, size_t index, timed_pass *pass, texsim_error *error)
{
    const codec_comparison *c = r->result;
    r->timing = index;
    parallel_work work = {"timing", r->timed_count, c->options.threads, r, time_file};
    if (!parallel_run(&work, c->setup->monitor, error))
        return false;
    *pass = (timed_pass){0};
    for (const sample_file *file = r->files; file < r->files + r->timed_count; file++) {
        if (!needs_decoding(r, file))
            continue;
        texsim_codec codec = codec_under(c, index, file->form);
        pass->bytes[codec] += (double)file->bytes;
        pass->seconds[codec] += file->seconds;
        pass->all_bytes += (double)file->bytes;
        pass->all_seconds += file->seconds;
    }
    return true;
}

static int compare_passes(const void *left, const void *right)
{
    const timed_pass *a = left, *b = right;
    return (a->all_seconds > b->all_seconds) - (a->all_seconds < b->all_seconds);
}

static double rate_of(const timed_pass *pass)
{
    return pass->all_seconds > 0 ? pass->all_bytes / pass->all_seconds : NAN;
}

static void take_median(candidate *tried, timed_pass passes[TIMED_ROUNDS])
{
    array_sort(passes, TIMED_ROUNDS, sizeof *passes, compare_passes);
    const timed_pass *median = &passes[TIMED_ROUNDS / 2];
    tried->rate =
        (decode_rate){rate_of(median), rate_of(&passes[TIMED_ROUNDS - 1]), rate_of(&passes[0])};
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        if (median->seconds[codec] > 0)
            tried->rates[codec] = fmax(1, median->bytes[codec] / median->seconds[codec]);
}

/* The candidates take turns, so that a busy spell of the machine falls on all of them. */
static bool time_candidates(recompressor *r, texsim_error *error)
{
    codec_comparison *c = r->result;
    timed_pass passes[1 + MOST_TRIED][TIMED_ROUNDS];
    /* A pass that is not counted grows the workers' buffers. */
    for (size_t i = 0; i < c->count; i++)
        if (!run_pass(r, i, &passes[i][0], error))
            return false;
    double work_seconds = 0, core_before = wall_core_seconds();
    for (size_t round = 0; round < TIMED_ROUNDS; round++) {
        for (size_t i = 0; i < c->count; i++) {
            if (!run_pass(r, i, &passes[i][round], error))
                return false;
            work_seconds += passes[i][round].all_seconds;
        }
    }
    c->disturbed = wall_was_disturbed(work_seconds, wall_core_seconds() - core_before);
    for (size_t i = 0; i < c->count; i++)
        take_median(&c->candidates[i], passes[i]);
    return true;
}

/* Estimating */

/* Sums over some of the sample. */
typedef struct size_sums {
    double bytes, sizes[1 + MOST_TRIED];
} size_sums;

static void add_sizes(size_sums *sums, const sample_file *file)
{
    sums->bytes += (double)file->bytes;
    for (size_t i = 0; i < COUNT_OF(sums->sizes); i++)
        sums->sizes[i] += (double)file->sizes[i];
}

/* A form's shipped size already shows how well it compresses, so it is scaled as the sample's forms
 * of that codec were. Without any such form, only its decoded size is left to go by. */
static uint64_t estimate_size(const texsim_form *form, const size_sums *alike, const size_sums *all,
                              size_t index)
{
    double size = alike->sizes[SHIPPED] > 0
                      ? (double)form->stored * alike->sizes[index] / alike->sizes[SHIPPED]
                      : (double)form->bytes * all->sizes[index] / all->bytes;
    return (uint64_t)round(fmin(size, (double)form->bytes));
}

static bool size_forms(const recompressor *r, texsim_error *error)
{
    codec_comparison *c = r->result;
    const sample_file **by_source = array_new(form_id_count(r->scene), sizeof(void *), error);
    if (!by_source)
        return false;
    size_sums by_codec[TEXSIM_CODEC_COUNT] = {0}, all = {0};
    for (const sample_file *file = r->files; file < r->files + r->file_count; file++) {
        by_source[file->form] = file->failure ? NULL : file;
        add_sizes(&by_codec[form_id_form(r->scene, file->form)->codec], file);
        add_sizes(&all, file);
    }
    for (form_id id = 0; id < form_id_count(r->scene); id++) {
        const texsim_form *form = form_id_form(r->scene, id);
        if (!form->exists)
            continue;
        const sample_file *own = r->sources[id] == TEXSIM_NONE ? NULL : by_source[r->sources[id]];
        c->estimated_forms += !own;
        c->candidates[SHIPPED].stored[id] = form->stored;
        for (size_t i = SHIPPED + 1; i < c->count; i++) {
            uint64_t *stored = &c->candidates[i].stored[id];
            if (c->candidates[i].method == COMPRESSION_NONE)
                *stored = form->bytes;
            else
                *stored =
                    own ? own->sizes[i] : estimate_size(form, &by_codec[form->codec], &all, i);
        }
    }
    free(by_source);
    return true;
}

static bool measure(recompressor *r, texsim_error *error)
{
    codec_comparison *c = r->result;
    for (size_t i = 0; i < c->count; i++) {
        c->candidates[i].stored = array_new(form_id_count(r->scene), sizeof(uint64_t), error);
        if (!c->candidates[i].stored)
            return false;
    }
    parallel_work work = {"recompressing", r->file_count, c->options.threads, r, recompress_file};
    return parallel_run(&work, c->setup->monitor, error) && count_sample(r, error) &&
           time_candidates(r, error) && size_forms(r, error);
}

bool codecs_recompress(codec_comparison *c, texsim_error *error)
{
    uint32_t threads = parallel_threads(c->options.threads);
    recompressor r = {.result = c, .scene = c->setup->scene};
    r.sources = fetcher_find_sources(r.scene, error);
    r.workers = array_new(threads, sizeof *r.workers, error);
    bool ok = r.sources && r.workers && choose_sample(&r, error) && measure(&r, error);
    for (size_t i = 0; i < r.file_count; i++) {
        free_streams(&r.files[i]);
        free(r.files[i].failure);
    }
    for (uint32_t i = 0; r.workers && i < threads; i++) {
        buffer_free(&r.workers[i].path);
        buffer_free(&r.workers[i].decoded);
        decompressor_free(&r.workers[i].decompressor);
    }
    free(r.files);
    free(r.workers);
    free(r.sources);
    return ok;
}
