/* What a group of rows is given. bench/NAME_rows.c defines BENCH_ROWS(NAME), which is one round: it
 * measures each figure and its baseline once, close together, and calls bench_report for each row.
 * The table gives the medians of the rounds, so every round reports the same rows in one order. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "loader/wall.h"
#include "texsim/summary.h"

typedef struct bench {
    const char *work;   /* a folder for generated inputs, which are kept between runs */
    const char *shared; /* the folder of real files */
    uint32_t rounds;
    uint32_t round;                  /* the one that is running, from 0 */
    double speed;                    /* of the live clock */
    double live_seconds;             /* the longest that a trace takes on the live clock */
    const char *group;               /* the one that is running */
    ARRAY(struct bench_row) samples; /* the group's, round after round */
    uint32_t missed;
    arena text;
} bench;

#define BENCH_ROWS(name) \
    bool name##_rows(bench *b, texsim_error *error); \
    bool name##_rows(bench *b, texsim_error *error)

/* Lasts until the program ends, which it does at once if memory runs out. */
const char *bench_text(bench *b, const char *format, ...) TEXSIM_PRINTF(2, 3);

/* A path under `shared`. If it is absent: NULL, after a row that says so; return true. */
const char *bench_shared(bench *b, const char *name);

typedef enum bench_target {
    BENCH_REPORTED,     /* there is no target */
    BENCH_TIMES_FASTER, /* baseline / figure is at least `bound` */
    BENCH_AT_LEAST,     /* figure / baseline is at least `bound` */
    BENCH_AT_MOST,      /* figure / baseline is at most `bound` */
    BENCH_WITHIN,       /* figure / baseline is within `bound` of 1, or the two within `slack` */
    BENCH_UNDER         /* the figure itself is at most `bound` */
} bench_target;

typedef struct bench_row {
    const char *what;
    texsim_unit unit; /* of the figure and the baseline */
    double figure;
    const char *against; /* what the baseline is; NULL if there is none */
    double baseline;
    bench_target target;
    double bound, slack;
} bench_row;

void bench_report(bench *b, bench_row row);

/* The time of one call. */
bool bench_time(bool (*action)(void *context, texsim_error *error), void *context, double *seconds,
                texsim_error *error);

/* Of a whole process, from its start to its exit. */
typedef struct bench_usage {
    double seconds;
    double peak_bytes;
} bench_usage;

/* Runs the texsim program once. `arguments` ends with NULL. Standard output is left in the file
 * `bench_output(b)`. */
bool bench_texsim(bench *b, const char *const *arguments, bench_usage *usage, texsim_error *error);
const char *bench_output(bench *b);

#define BENCH_ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* How many allocations the project's own code has made. */
size_t bench_allocations(void);

#endif
