/* What a replay's peaks are judged against. Each is NAN where nothing sets a limit. */
#ifndef ENGINE_CAPACITY_H
#define ENGINE_CAPACITY_H

#include "texsim/summary.h"

typedef struct capacity {
    double budget_bytes;
    double read_bytes_per_second;
    /* Of all workers, with copying, on the mix of codecs that was loaded. */
    double decode_bytes_per_second;
} capacity;

capacity capacity_of(const texsim_summary *summary, const texsim_scene *scene);

#endif
