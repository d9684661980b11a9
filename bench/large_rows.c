/* One large Kraken file: two threads against one, and an urgent load that arrives meanwhile. */
#include "corpus.h"

#include "base/limits.h"
#include "games/elden_ring/format/dcx.h"
#include "games/elden_ring/format/dcx_write.h"
#include "io/file.h"
#include "io/output.h"
#include "loader/fetcher.h"

#include <uv.h>

#define LARGE_BYTES (64 * MIB)
#define BLOCK_BYTES (256 * KIB)
/* A package of one texture, whose header stays valid whatever follows it. */
#define FIRST_PACKAGE "aet230_227.tpf.dcx"
#define URGENT_PACKAGE "aet230_227_l.tpf.dcx"
#define URGENT_AFTER_MILLISECONDS 5
/* A try is short, so each round is the mean of several. */
#define TRIES 5

enum { LARGE_ASSET, URGENT_ASSET };

/* Appends those of a package's blocks that are full, while `joined` is short of LARGE_BYTES. */
static bool append_blocks(const char *path, buffer *stored, packed_stream *joined,
                          texsim_error *error)
{
    buffer file = {0};
    dcx_header header;
    bool ok = file_read(path, LIMIT_DECODED_BYTES, &file, error) &&
              dcx_read_header(buffer_span(&file), file.size, &header, error);
    packed_stream rest = ok ? dcx_payload(buffer_span(&file), &header) : (packed_stream){0};
    while (rest.size >= BLOCK_BYTES && joined->size < LARGE_BYTES) {
        packed_stream block = decompress_split(&rest, BLOCK_BYTES);
        if (block.size == BLOCK_BYTES) {
            buffer_append(stored, block.stored.data, block.stored.size);
            joined->size += block.size;
        }
    }
    buffer_free(&file);
    joined->stored = buffer_span(stored);
    return ok && buffer_check(stored, error);
}

static bool write_large(bench *b, const char *packages, const char *path, texsim_error *error)
{
    buffer stored = {0}, file = {0};
    packed_stream joined = {.method = COMPRESSION_KRAKEN};
    texsim_scene *all = corpus_list(packages, error);
    bool ok =
        all && append_blocks(bench_text(b, "%s/" FIRST_PACKAGE, packages), &stored, &joined, error);
    for (uint32_t i = 0; ok && joined.size < LARGE_BYTES; i = (i + 1) % all->asset_count)
        ok = append_blocks(bench_text(b, "%s/%s", packages, all->assets[i].name), &stored, &joined,
                           error);
    ok = ok && dcx_wrap(&joined, &file, error) && output_put(path, buffer_span(&file), error);
    texsim_scene_free(all);
    buffer_free(&stored);
    buffer_free(&file);
    return ok;
}

static bool time_large(fetcher *f, double *mean, texsim_error *error)
{
    double start = wall_seconds();
    fetcher_request(f, form_id_of(LARGE_ASSET, TEXSIM_LOW), 1);
    if (!fetcher_drain(f, "decoding", error))
        return false;
    *mean += (wall_seconds() - start) / TRIES;
    return fetcher_take_totals(f).decoded_bytes == LARGE_BYTES ||
           FAIL(error, TEXSIM_ERROR_INPUT, "the large file did not decode");
}

static bool time_urgent(fetcher *f, double *worst, texsim_error *error)
{
    fetcher_request(f, form_id_of(LARGE_ASSET, TEXSIM_LOW), 1);
    if (!fetcher_dispatch(f, error))
        return false;
    uv_sleep(URGENT_AFTER_MILLISECONDS);
    double requested = wall_seconds();
    fetcher_request(f, form_id_of(URGENT_ASSET, TEXSIM_LOW), 0);
    if (!fetcher_drain(f, "decoding", error))
        return false;
    for (load_progress load; fetcher_take_completion(f, &load); fetcher_release(f, load.form))
        if (form_id_asset(load.form) == URGENT_ASSET)
            *worst = fmax(*worst, load.ended - requested);
    return true;
}

static bool measure(bench *b, const texsim_scene *scene, texsim_error *error)
{
    fetcher *one = fetcher_create(scene, FETCH_ALL, 1, NULL, error);
    fetcher *two = fetcher_create(scene, FETCH_ALL, 2, NULL, error);
    fetcher *live = fetcher_create(scene, FETCH_KEEP, 2, NULL, error);
    double warm_up = 0, on_one = 0, on_two = 0, urgent = 0;
    bool ok =
        one && two && live && time_large(one, &warm_up, error) && time_large(two, &warm_up, error);
    for (uint32_t i = 0; ok && i < TRIES; i++)
        ok = time_large(one, &on_one, error) && time_large(two, &on_two, error) &&
             time_urgent(live, &urgent, error);
    fetcher_free(one);
    fetcher_free(two);
    fetcher_free(live);
    if (!ok)
        return false;
    bench_report(b, (bench_row){.what = "a 64 MiB Kraken file on two threads",
                                .unit = TEXSIM_UNIT_SECONDS,
                                .figure = on_two,
                                .against = "on one",
                                .baseline = on_one,
                                .target = BENCH_TIMES_FASTER,
                                .bound = 1.8});
    bench_report(b, (bench_row){.what = "an urgent load meanwhile, at worst",
                                .unit = TEXSIM_UNIT_SECONDS,
                                .figure = urgent,
                                .against = "the large file",
                                .baseline = on_two,
                                .target = BENCH_AT_MOST,
                                .bound = 0.25});
    return true;
}

BENCH_ROWS(large)
{
    const char *packages = bench_shared(b, CORPUS_PACKAGES);
    if (!packages)
        return true;
    const char *large = bench_text(b, "%s/large.tpf.dcx", b->work);
    texsim_scene *scene = texsim_scene_create("elden-ring", NULL, error);
    bool ok = scene && (b->round > 0 || write_large(b, packages, large, error)) &&
              corpus_add_file(scene, large, error) &&
              corpus_add_file(scene, bench_text(b, "%s/" URGENT_PACKAGE, packages), error) &&
              measure(b, scene, error);
    texsim_scene_free(scene);
    return ok;
}
