/* One real load, on a pool thread: read, decode, check and, if asked, keep. */
#ifndef LOADER_FETCH_JOB_H
#define LOADER_FETCH_JOB_H

#include "base/array.h"
#include "codec/decompress.h"
#include "loader/loader.h"
#include "loader/pool.h"

/* Bytes are those of loads that succeeded; seconds are summed over the threads. */
typedef struct fetch_totals {
    uint64_t loads, read_bytes, decoded_bytes;
    double read_seconds, decode_seconds, copy_seconds;
} fetch_totals;

void fetch_totals_add(fetch_totals *sum, fetch_totals part);

/* A worker's memory, which stops growing once it has met the largest file. Starts zeroed. */
typedef struct fetch_worker {
    buffer path, stored, decoded;
    decompressor decompressor;
    ARRAY(struct fetch_piece) pieces;
    fetch_totals totals;
} fetch_worker;

void fetch_worker_free(fetch_worker *w);

typedef struct fetch_job {
    const texsim_scene *scene;
    form_id form;
    bool keep;
    pool *pool;
    fetch_worker *workers; /* all of the pool's, since others may help */
    uint32_t worker;
} fetch_job;

/* Times are by wall_seconds, and are set even on failure. With `keep`, `*kept` becomes a copy of
 * the decoded bytes that the caller frees. */
bool fetch_job_run(const fetch_job *job, load_progress *times, void **kept, texsim_error *error);

#endif
