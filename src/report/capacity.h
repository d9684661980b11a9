/* What a replay's peaks are judged against. Each is NAN where nothing sets a limit. */
#ifndef REPORT_CAPACITY_H
#define REPORT_CAPACITY_H

#include "texsim/summary.h"

typedef struct capacity {
    double budget_bytes;
    double read_bytes_per_second;
    double decode_bytes_per_second; /* of all workers, on the mix of codecs that was loaded */
} capacity;

capacity capacity_of(const texsim_summary *summary, const texsim_scene *scene);

/* The sentence that goes with every memory figure. */
#define MEMORY_COVERS \
    "Memory covers the scene's textures under the assumed activation, not all of the game's " \
    "video memory."

#endif
