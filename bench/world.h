/* The generated worlds and camera paths of the replay rows. */
#ifndef BENCH_WORLD_H
#define BENCH_WORLD_H

#include "bench.h"

#define WORLD_INSTANCES 1000000 /* over 8 x 8 km; more spread further, at the same density */
#define WORLD_FPS 60

typedef enum world_path { PATH_STEADY, PATH_ZOOMING, PATH_CUTTING } world_path;

/* The scene's textures.csv: none, the sizes of its forms, or 2,048 texels for every asset. */
typedef enum world_sizes { SIZES_NONE, SIZES_OF_FORMS, SIZES_2048 } world_sizes;

/* Each gives a path under the work folder, and writes it if it is not there. NULL on failure. */
const char *world_scene(bench *b, const char *game, uint32_t instances, world_sizes sizes,
                        texsim_error *error);
const char *world_trace(bench *b, world_path path, uint32_t hours, texsim_error *error);

typedef struct world_run {
    const char *game;   /* NULL for Elden Ring */
    uint32_t instances; /* 0 for WORLD_INSTANCES */
    world_sizes sizes;
    world_path path;
    uint32_t hours;           /* 0 for 1 */
    const char *flag, *value; /* one more option; NULL for none */
} world_run;

/* The whole process of `texsim replay --decode none --json`. */
bool world_replay(bench *b, world_run run, bench_usage *usage, texsim_error *error);

#endif
