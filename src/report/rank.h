/* Putting rows in order of a score. */
#ifndef REPORT_RANK_H
#define REPORT_RANK_H

#include "texsim/error.h"

typedef struct ranked {
    double score;
    size_t index;
} ranked;

/* All `count` indices, highest score first and in their own order among equals. No score may be
 * NAN. The caller frees the result. */
ranked *rank_by(double (*score)(const void *context, size_t index), const void *context,
                size_t count, texsim_error *error);
/* Only the first `most` of those, at less cost. */
ranked *rank_top(double (*score)(const void *context, size_t index), const void *context,
                 size_t count, size_t most, texsim_error *error);

#endif
