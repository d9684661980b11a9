/* What a whole sweep shows, worked out from its grid alone, so that merged shards show the same. */
#ifndef COMMANDS_SWEEP_RESULTS_H
#define COMMANDS_SWEEP_RESULTS_H

#include "commands/sweep/sweep.h"
#include "io/output.h"

/* A run looks sharp while its mean mips_short is at most this. */
#define SHARP_MIPS 0.1

enum { MOST_CURVES = 16 };

/* A run's place in the plot of memory against blur. */
typedef struct sweep_point {
    size_t run, curve;
    double memory;
    double blur;      /* by the results' measure, with `forgone` in it */
    double forgone;   /* instance-seconds at level 0 in the run that wants most, and not in this */
    bool is_on_front; /* no run of its curve is better in one and as good in the other */
} sweep_point;

/* The runs of one policy on one screen. Mips short of different screens do not compare. */
typedef struct sweep_curve {
    char name[96];               /* its policy and screen; "" if neither is varied */
    const sweep_point *cheapest; /* the least memory within SHARP_MIPS; NULL if none is */
    const sweep_point *sharpest;
} sweep_curve;

/* The figure that stands for blur, and its words. */
typedef struct blur_measure {
    const char *figure;
    const char *heading, *axis, *meaning;
} blur_measure;

/* Starts zeroed, and is freed whether or not it was made. */
typedef struct sweep_results {
    const sweep_grid *grid;
    blur_measure measure;
    bool is_in_mips, has_forgone;
    bool mixes_screens;  /* there were too many for a curve each, so no run is chosen */
    sweep_point *points; /* one for each run, by curve and then by memory */
    ARRAY(sweep_curve) curves;
    ARRAY(const char *) notes;    /* those of all scenes, each once */
    texsim_incomplete incomplete; /* the most of any run */
    bool records_incomplete;      /* earlier versions did not */
    const char *at_least;         /* "at least " while memory is understated, or else "" */
} sweep_results;

/* The grid must have every run. */
bool results_make(sweep_results *results, const sweep_grid *grid, texsim_error *error);
void results_free(sweep_results *results);

/* Whether each curve has an answer: the least memory that looks sharp. */
static inline bool results_choose_runs(const sweep_results *results)
{
    return results->is_in_mips && !results->mixes_screens;
}

/* A figure of bytes read, with the initial load. Without that, a run that loads everything before
 * the clock starts would read least. */
double results_read_in_all(const sweep_grid *grid, size_t run, const char *column);

/* Appends a run's varied values, such as "budget 256 MiB, device hdd". `except` may be NULL. */
void results_write_settings(buffer *out, const sweep_grid *grid, size_t run, const char *except);

bool results_put_plot(const sweep_results *results, output_set *set, const char *name,
                      texsim_error *error);
/* `directory` is where the table and the plot were written. */
void results_write_text(buffer *out, const sweep_results *results, const char *directory);

#endif
