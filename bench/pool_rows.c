/* The pool, reading and decoding every load, against its codec on one thread. */
#include "corpus.h"

#include "base/limits.h"
#include "io/parallel.h"
#include "loader/fetcher.h"
#include "scene/form_reader.h"

#include <stdlib.h>

#define BYTES_A_THREAD (512 * MIB)
#define LEAST_SHARE 0.9

typedef struct trial {
    const texsim_scene *scene;
    uint64_t passes; /* over the scene, for each thread */
    bool baseline_reads;
    buffer *files; /* by asset */
    buffer path, reread, decoded;
    decompressor decompressor;
    fetcher *fetcher;
} trial;

static bool read_asset(trial *t, uint32_t asset, buffer *out, texsim_error *error)
{
    form_file file;
    if (!form_file_open(&file, t->scene->root, &t->scene->assets[asset].forms[TEXSIM_LOW], &t->path,
                        error))
        return false;
    bool ok = buffer_resize(out, file.size, error) &&
              form_file_read(&file, 0, out->data, file.size, error);
    form_file_close(&file);
    return ok;
}

static bool run_baseline(trial *t, texsim_error *error)
{
    for (uint64_t i = 0; i < t->passes * t->scene->asset_count; i++) {
        uint32_t asset = (uint32_t)(i % t->scene->asset_count);
        buffer *stored = t->baseline_reads ? &t->reread : &t->files[asset];
        payload p = form_payload(t->scene, asset, TEXSIM_LOW);
        payload_content content;
        if ((t->baseline_reads && !read_asset(t, asset, stored, error)) ||
            !payload_decode(&p, buffer_span(stored), &t->decompressor, &t->decoded, &content,
                            error))
            return false;
    }
    return true;
}

static bool run_pool(trial *t, texsim_error *error)
{
    for (uint64_t i = 0; i < t->passes * parallel_threads(0) * t->scene->asset_count; i++)
        fetcher_request(t->fetcher, form_id_of((uint32_t)(i % t->scene->asset_count), TEXSIM_LOW),
                        0);
    return fetcher_drain(t->fetcher, "decoding", error);
}

/* The two take turns, so that both see the same machine. */
static bool compare(bench *b, trial *t, const char *codec, uint64_t scene_bytes,
                    texsim_error *error)
{
    double alone = INFINITY, pooled = INFINITY;
    if (!run_pool(t, error))
        return false;
    fetcher_take_totals(t->fetcher);
    size_t allocations = 0;
    for (uint32_t run = 0; run < b->runs; run++) {
        double start = wall_seconds();
        if (!run_baseline(t, error))
            return false;
        double middle = wall_seconds();
        size_t before = bench_allocations();
        if (!run_pool(t, error))
            return false;
        allocations += bench_allocations() - before;
        alone = fmin(alone, middle - start);
        pooled = fmin(pooled, wall_seconds() - middle);
    }
    uint32_t threads = parallel_threads(0);
    double bytes = (double)(scene_bytes * t->passes * threads);
    fetch_totals totals = fetcher_take_totals(t->fetcher);
    if ((double)totals.decoded_bytes != bytes * b->runs)
        return FAIL(error, TEXSIM_ERROR_INPUT, "the pool did not decode every load");
    bench_report(b, (bench_row){.what = bench_text(b, "%s, read and decoded", codec),
                                .unit = TEXSIM_UNIT_BYTES_PER_SECOND,
                                .figure = bytes / pooled,
                                .against = bench_text(b, "%u x one thread %s", threads,
                                                      t->baseline_reads ? "reading" : "in memory"),
                                .baseline = bytes / alone,
                                .target = BENCH_AT_LEAST,
                                .bound = LEAST_SHARE});
    bench_report(b, (bench_row){.what = bench_text(b, "%s, allocations in %.0f warm jobs", codec,
                                                   (double)totals.loads),
                                .figure = (double)allocations,
                                .target = BENCH_UNDER});
    return true;
}

/* Takes over the scene, and reads NULL as the failure to make it. */
static bool measure(bench *b, texsim_scene *scene, texsim_codec codec, texsim_error *error)
{
    if (!scene)
        return false;
    trial t = {.scene = scene, .baseline_reads = codec == TEXSIM_CODEC_LZ4};
    t.files = array_new(scene->asset_count, sizeof *t.files, error);
    t.fetcher = fetcher_create(scene, FETCH_ALL, 0, NULL, error);
    bool ok = t.files && t.fetcher;
    uint64_t scene_bytes = 0;
    for (uint32_t asset = 0; ok && asset < scene->asset_count; asset++) {
        ok = read_asset(&t, asset, &t.files[asset], error);
        scene_bytes += scene->assets[asset].forms[TEXSIM_LOW].bytes;
    }
    t.passes = BYTES_A_THREAD / MAX(scene_bytes, 1) + 1;
    ok = ok && compare(b, &t, texsim_codec_name(codec), scene_bytes, error);
    fetcher_free(t.fetcher);
    for (uint32_t asset = 0; t.files && asset < scene->asset_count; asset++)
        buffer_free(&t.files[asset]);
    free(t.files);
    buffer_free(&t.path);
    buffer_free(&t.reread);
    buffer_free(&t.decoded);
    decompressor_free(&t.decompressor);
    texsim_scene_free(scene);
    return ok;
}

BENCH_ROWS(pool)
{
    if (!measure(b, corpus_paint(b, TEXSIM_CODEC_LZ4, error), TEXSIM_CODEC_LZ4, error) ||
        !measure(b, corpus_paint(b, TEXSIM_CODEC_ZSTD, error), TEXSIM_CODEC_ZSTD, error))
        return false;
    const char *packages = bench_shared(b, CORPUS_PACKAGES);
    return !packages || measure(b, corpus_list(packages, error), TEXSIM_CODEC_KRAKEN, error);
}
