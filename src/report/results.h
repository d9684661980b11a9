/* All that is known of a finished replay, and the outputs that are drawn from it. */
#ifndef REPORT_RESULTS_H
#define REPORT_RESULTS_H

#include "io/output.h"
#include "report/look_log.h"
#include "report/timeline.h"

/* The sentence that goes with every memory figure. */
#define MEMORY_COVERS \
    "Memory covers the scene's textures under the assumed activation, not all of the game's " \
    "video memory."

/* The timeline has at least one moment. */
typedef struct results {
    const texsim_scene *scene;
    const texsim_summary *summary;
    const timeline *timeline;
    const look_log *looks;
} results;

bool timeline_png_write(const results *r, output_set *set, const char *name, texsim_error *error);
bool map_png_write(const results *r, output_set *set, const char *name, texsim_error *error);
bool page_write(const results *r, output_set *set, const char *name, texsim_error *error);

#endif
