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
    size_t touched; /* the bytes of `decoded` that have been written to */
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

/* What a form's file really holds, whatever the scene says. */
typedef struct fetch_facts {
    uint64_t bytes;
    texsim_codec codec;
    const char *warning; /* a constant, or NULL */
} fetch_facts;

typedef struct fetch_result {
    load_progress times; /* by wall_seconds; set even on failure */
    void *kept;          /* with `keep`, a copy of the decoded bytes that the caller frees */
    fetch_facts facts;
} fetch_result;

bool fetch_job_run(const fetch_job *job, fetch_result *result, texsim_error *error);

#endif
