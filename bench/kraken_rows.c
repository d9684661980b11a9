/* Our Kraken decoder on the real texture packages, against libzstd on the same bytes. */
#include "corpus.h"

#include "base/limits.h"
#include "codec/compress.h"
#include "codec/kraken/kraken.h"
#include "games/elden_ring/format/dcx.h"
#include "io/file.h"
#include "io/output.h"

#include <stdlib.h>

#define ZSTD_LEVEL 19
#define TARGET 2.05
/* A pass is short, so each round is several. */
#define PASSES 10

enum { KRAKEN, PORTABLE_KRAKEN, ZSTD, DECODERS };

typedef struct package {
    buffer file, repacked;
    packed_stream streams[DECODERS];
} package;

typedef struct contest {
    package *packages;
    size_t count;
    double bytes;
    decompressor decoders[DECODERS];
    buffer out;
} contest;

/* Compressing takes far longer than the contest, so the first round does it for all. */
static bool repack(bench *b, const char *name, byte_span bytes, buffer *out, texsim_error *error)
{
    const char *path = bench_text(b, "%s/%s.zst", b->work, name);
    if (b->round > 0)
        return file_read(path, LIMIT_DECODED_BYTES, out, error);
    return compress_append(COMPRESSION_ZSTD, ZSTD_LEVEL, bytes, out, error) &&
           output_put(path, buffer_span(out), error);
}

static bool prepare(bench *b, contest *c, const char *folder, const char *name, texsim_error *error)
{
    const char *path = bench_text(b, "%s/%s", folder, name);
    package *p = &c->packages[c->count];
    dcx_header header;
    if (!file_read(path, LIMIT_DECODED_BYTES, &p->file, error) ||
        !dcx_read_header(buffer_span(&p->file), p->file.size, &header, error))
        return FAIL_FROM(error, path);
    p->streams[KRAKEN] = p->streams[PORTABLE_KRAKEN] = dcx_payload(buffer_span(&p->file), &header);
    if (!decompress_to_buffer(&c->decoders[KRAKEN], &p->streams[KRAKEN], &c->out, error) ||
        !repack(b, name, buffer_span(&c->out), &p->repacked, error))
        return FAIL_FROM(error, path);
    p->streams[ZSTD] = (packed_stream){COMPRESSION_ZSTD, buffer_span(&p->repacked), header.size, 0};
    c->bytes += (double)header.size;
    return true;
}

/* The decoders take turns, so that a busy spell of the machine falls on all of them. */
static bool find_rates(contest *c, double rates[DECODERS], texsim_error *error)
{
    double seconds[DECODERS] = {0};
    for (uint32_t pass = 0; pass < PASSES * DECODERS; pass++) {
        uint32_t decoder = pass % DECODERS;
        double start = wall_seconds();
        for (size_t i = 0; i < c->count; i++)
            if (!decompress_to_buffer(&c->decoders[decoder], &c->packages[i].streams[decoder],
                                      &c->out, error))
                return false;
        seconds[decoder] += wall_seconds() - start;
    }
    for (size_t decoder = 0; decoder < DECODERS; decoder++)
        rates[decoder] = c->bytes * PASSES / seconds[decoder];
    return true;
}

static bool measure(bench *b, contest *c, texsim_error *error)
{
    c->decoders[PORTABLE_KRAKEN].kraken = kraken_scratch_create(error);
    if (!c->decoders[PORTABLE_KRAKEN].kraken)
        return false;
    kraken_scratch_force_portable(c->decoders[PORTABLE_KRAKEN].kraken);
    double rates[DECODERS];
    if (!find_rates(c, rates, error))
        return false;
    bench_row row = {.what = "Kraken, one thread, the real aet packages",
                     .unit = TEXSIM_UNIT_BYTES_PER_SECOND,
                     .figure = rates[KRAKEN],
                     .against = bench_text(b, "libzstd from level %d", ZSTD_LEVEL),
                     .baseline = rates[ZSTD],
                     .target = BENCH_AT_LEAST,
                     .bound = TARGET};
    bench_report(b, row);
    row.what = "The same without AVX2";
    row.figure = rates[PORTABLE_KRAKEN];
    row.target = BENCH_REPORTED;
    bench_report(b, row);
    return true;
}

BENCH_ROWS(kraken)
{
    const char *folder = bench_shared(b, CORPUS_PACKAGES);
    if (!folder)
        return true;
    texsim_scene *list = corpus_list(folder, error);
    if (!list)
        return false;
    contest c = {.packages = array_new(list->asset_count, sizeof *c.packages, error)};
    bool ok = c.packages != NULL;
    for (; ok && c.count < list->asset_count; c.count++)
        ok = prepare(b, &c, folder, list->assets[c.count].name, error);
    ok = ok && measure(b, &c, error);

    for (size_t i = 0; i < c.count; i++) {
        buffer_free(&c.packages[i].file);
        buffer_free(&c.packages[i].repacked);
    }
    for (size_t i = 0; i < DECODERS; i++)
        decompressor_free(&c.decoders[i]);
    free(c.packages);
    buffer_free(&c.out);
    texsim_scene_free(list);
    return ok;
}
