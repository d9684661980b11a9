/* Percentiles of any number of values, in fixed memory. */
#include "engine/histogram.h"

#include "base/array.h"

#include <math.h>

void histogram_add(histogram *h, double value)
{
    int octave;
    double fraction = frexp(MAX(value * 1e6, 1), &octave);
    size_t step = (size_t)((2 * fraction - 1) * HISTOGRAM_STEPS);
    size_t bin = MIN((size_t)(octave - 1) * HISTOGRAM_STEPS + step, COUNT_OF(h->bins) - 1);
    h->bins[bin].count++;
    h->bins[bin].largest = MAX(h->bins[bin].largest, value);
    h->total++;
}

double histogram_percentile(const histogram *h, uint64_t percent)
{
    uint64_t rank = (h->total * percent + 99) / 100;
    uint64_t seen = 0;
    for (size_t bin = 0; bin < COUNT_OF(h->bins); bin++) {
        seen += h->bins[bin].count;
        if (seen > 0 && seen >= rank)
            return h->bins[bin].largest;
    }
    return NAN;
}
