/* The pool, reading and decoding every load, against a thread a core that only decodes. */
#include "corpus.h"

#include "base/limits.h"
#include "io/parallel.h"
#include "loader/fetcher.h"
#include "scene/form_reader.h"

#include <stdlib.h>

#define BYTES_A_THREAD (128 * MIB)
/* The two take turns within a round, so that both see the same machine. */
#define TURNS 4
#define LEAST_SHARE 0.9

/* The memory of one of the baseline's threads. */
typedef struct decoder {
    buffer path, reread, decoded;
    decompressor decompressor;
} decoder;

typedef struct trial {
    const texsim_scene *scene;
    uint32_t threads;
    uint64_t loads; /* in a turn */
    bool baseline_reads;
    buffer *files;     /* by asset */
    decoder *decoders; /* by thread */
    fetcher *fetcher;
} trial;

static bool read_asset(const trial *t, decoder *d, uint32_t asset, buffer *out, texsim_error *error)
{
    form_file file;
    if (!form_file_open(&file, t->scene->root, &t->scene->assets[asset].forms[TEXSIM_LOW], &d->path,
                        error))
        return false;
    bool ok = buffer_resize(out, file.size, error) &&
              form_file_read(&file, 0, out->data, file.size, error);
    form_file_close(&file);
    return ok;
}

static bool decode_load(void *context, size_t load, uint32_t thread, texsim_error *error)
{
    const trial *t = context;
    decoder *d = &t->decoders[thread];
    uint32_t asset = (uint32_t)(load % t->scene->asset_count);
    buffer *stored = t->baseline_reads ? &d->reread : &t->files[asset];
    payload p = form_payload(t->scene, asset, TEXSIM_LOW);
    payload_content content;
    return (!t->baseline_reads || read_asset(t, d, asset, stored, error)) &&
           payload_decode(&p, buffer_span(stored), &d->decompressor, &d->decoded, &content, error);
}

static bool run_baseline(trial *t, texsim_error *error)
{
    return parallel_run(&(parallel_work){"decoding", t->loads, t->threads, t, decode_load}, NULL,
                        error);
}

static bool run_pool(trial *t, texsim_error *error)
{
    for (uint64_t i = 0; i < t->loads; i++)
        fetcher_request(t->fetcher, form_id_of((uint32_t)(i % t->scene->asset_count), TEXSIM_LOW),
                        0);
    return fetcher_drain(t->fetcher, "decoding", error);
}

static bool compare(bench *b, trial *t, const char *codec, uint64_t scene_bytes,
                    texsim_error *error)
{
    double alone = 0, pooled = 0;
    if (!run_baseline(t, error) || !run_pool(t, error))
        return false;
    fetcher_take_totals(t->fetcher);
    size_t allocations = 0;
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        double start = wall_seconds();
        if (!run_baseline(t, error))
            return false;
        double middle = wall_seconds();
        size_t before = bench_allocations();
        if (!run_pool(t, error))
            return false;
        allocations += bench_allocations() - before;
        alone += middle - start;
        pooled += wall_seconds() - middle;
    }
    uint64_t bytes = scene_bytes * (t->loads / t->scene->asset_count) * TURNS;
    fetch_totals totals = fetcher_take_totals(t->fetcher);
    if (totals.decoded_bytes != bytes)
        return FAIL(error, TEXSIM_ERROR_INPUT, "the pool did not decode every load");
    bench_report(b,
                 (bench_row){.what = bench_text(b, "%s, read and decoded", codec),
                             .unit = TEXSIM_UNIT_BYTES_PER_SECOND,
                             .figure = (double)bytes / pooled,
                             .against = bench_text(b, "%u threads %s", t->threads,
                                                   t->baseline_reads ? "reading" : "from memory"),
                             .baseline = (double)bytes / alone,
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
    trial t = {.scene = scene,
               .threads = parallel_threads(0),
               .baseline_reads = codec == TEXSIM_CODEC_LZ4};
    t.files = array_new(scene->asset_count, sizeof *t.files, error);
    t.decoders = array_new(t.threads, sizeof *t.decoders, error);
    t.fetcher = fetcher_create(scene, FETCH_ALL, 0, NULL, error);
    bool ok = t.files && t.decoders && t.fetcher;
    uint64_t scene_bytes = 0;
    for (uint32_t asset = 0; ok && asset < scene->asset_count; asset++) {
        ok = read_asset(&t, t.decoders, asset, &t.files[asset], error);
        scene_bytes += scene->assets[asset].forms[TEXSIM_LOW].bytes;
    }
    t.loads = (BYTES_A_THREAD / MAX(scene_bytes, 1) + 1) * t.threads * scene->asset_count;
    ok = ok && compare(b, &t, texsim_codec_name(codec), scene_bytes, error);
    fetcher_free(t.fetcher);
    for (uint32_t asset = 0; t.files && asset < scene->asset_count; asset++)
        buffer_free(&t.files[asset]);
    free(t.files);
    for (uint32_t i = 0; t.decoders && i < t.threads; i++) {
        buffer_free(&t.decoders[i].path);
        buffer_free(&t.decoders[i].reread);
        buffer_free(&t.decoders[i].decoded);
        decompressor_free(&t.decoders[i].decompressor);
    }
    free(t.decoders);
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
