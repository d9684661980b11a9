/* Percentiles of any number of values, in fixed memory. */
#ifndef ENGINE_HISTOGRAM_H
#define ENGINE_HISTOGRAM_H

#include <stdint.h>

/* From a millionth to a million, in steps of under 1 %. */
enum { HISTOGRAM_OCTAVES = 40, HISTOGRAM_STEPS = 128 };

/* Starts zeroed. */
typedef struct histogram {
    uint64_t total;
    struct {
        uint64_t count;
        double largest;
    } bins[HISTOGRAM_OCTAVES * HISTOGRAM_STEPS];
} histogram;

void histogram_add(histogram *h, double value);

/* A value that was added, at most 1 % above the exact percentile; NAN if there are none. */
double histogram_percentile(const histogram *h, uint64_t percent);

#endif
