/* What the ground adds to a report: pictures of the clipmap in one frame, and its own blur. */
#include "games/forza_horizon/snapshot.h"

#include "base/array.h"
#include "base/error.h"
#include "draw/png.h"
#include "games/forza_horizon/game.h"
#include "games/forza_horizon/pictures.h"
#include "io/parallel.h"
#include "report/game_report.h"
#include "trace/span.h"

#include <stdlib.h>

typedef struct picture_file {
    const char *name;
    bool (*draw)(const clipmap *ground, uint32_t number, image *picture, texsim_error *error);
    uint32_t ring;
} picture_file;

static const picture_file files[] = {
    {"ring-0.png", clipmap_draw_ring, 0},        {"ring-1.png", clipmap_draw_ring, 1},
    {"ring-2.png", clipmap_draw_ring, 2},        {"ring-3.png", clipmap_draw_ring, 3},
    {"ring-4.png", clipmap_draw_ring, 4},        {"ring-5.png", clipmap_draw_ring, 5},
    {"ring-6.png", clipmap_draw_ring, 6},        {"ground-32m.png", clipmap_draw_ground, 2},
    {"ground-128m.png", clipmap_draw_ground, 4}, {"ground.png", clipmap_draw_ground, 6}};

texsim_rings *texsim_rings_create(const texsim_trace *trace, double time, bool each_ring,
                                  texsim_error *error)
{
    if (!trace) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "the rings need a trace");
        return NULL;
    }
    texsim_rings *rings =
        trace_check_time(trace, time, error) ? array_new(1, sizeof *rings, error) : NULL;
    if (!rings)
        return NULL;
    *rings = (texsim_rings){forza_horizon_policy, time, .each_ring = each_ring};
    rings->policy.context = rings;
    return rings;
}

void texsim_rings_free(texsim_rings *rings)
{
    if (rings)
        free(rings->ground);
    free(rings);
}

const texsim_policy *texsim_rings_policy(texsim_rings *rings)
{
    return rings ? &rings->policy : NULL;
}

typedef struct picture_set {
    const clipmap *ground;
    size_t first; /* of the files that are wanted */
    buffer pngs[COUNT_OF(files)];
} picture_set;

static bool draw_file(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    picture_set *drawn = context;
    size_t i = drawn->first + index;
    image picture = {0};
    bool ok = files[i].draw(drawn->ground, files[i].ring, &picture, error) &&
              image_encode_png(&picture, &drawn->pngs[i], error);
    image_free(&picture);
    return ok;
}

static bool draw_pictures(const texsim_rings *rings, picture_set *drawn, texsim_error *error)
{
    if (!rings->ground)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the rings saw no frame; pass their policy to the replay");
    *drawn = (picture_set){rings->ground, .first = rings->each_ring ? 0 : RING_COUNT};
    parallel_work work = {NULL, COUNT_OF(files) - drawn->first, rings->threads, drawn, draw_file};
    return parallel_run(&work, NULL, error);
}

/* Drops the pictures that are not wanted: all, if `rings` is NULL. */
static bool put_files(const texsim_rings *rings, output_set *set, texsim_error *error)
{
    picture_set drawn = {.first = COUNT_OF(files)};
    bool ok = !rings || draw_pictures(rings, &drawn, error);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        ok = ok && (i < drawn.first
                        ? output_set_drop(set, files[i].name, error)
                        : output_set_put(set, files[i].name, buffer_span(&drawn.pngs[i]), error));
        buffer_free(&drawn.pngs[i]);
    }
    return ok;
}

static bool put_pictures(const texsim_report_setup *setup, output_set *set, texsim_error *error)
{
    return !setup->rings || put_files(setup->rings, set, error);
}

static bool drop_pictures(output_set *set, texsim_error *error)
{
    return put_files(NULL, set, error);
}

/* The ground is blurry where its tiles are stale, whichever files have arrived. */
static const game_blur stale_ground = {
    .figure = "stale_frames",
    .out_of = "frames",
    .heading = "stale frames",
    .axis = "frames with stale tiles",
    .meaning = "The ground's blur is its frames with stale tiles.",
    .if_none = "the ground keeps up",
    .if_some = "the ground falls behind in",
    .noun = "frame",
    .title = "Frames with stale ground",
    .details = {{"At worst ", "peak_stale_tiles", " tiles are stale."},
                {"The device sustains ", "highest_speed.device", "."},
                {"The tile limit sustains ", "highest_speed.tile_limit", "."}},
    .unsettled = "tiles were still stale",
};

static const game_words words = {
    "cell", "coarse", "detailed",
    "The ground is drawn from seven rings around the camera, and ring 0 is the finest. A cell's "
    "files come in two forms: it is coarse with its chain files, and detailed with the top files "
    "that rings 0 and 1 need."};

static const game_chart charts[] = {
    {"tiles_written", "Tiles written", "in a frame",
     .help = "A tile is written when it enters a ring and its cell's files have arrived."},
    {"stale_tiles", "Stale tiles", "in all rings",
     .help = "Tiles that have entered a ring and are not yet written."},
    {"finest_ring", "Finest ring", "under the camera",
     "The sharpest ring that has a written tile there. Ring 0 is the best.", .none_at = RING_COUNT,
     .figure = "worst_finest_ring"},
    {0}};

#define TILE_METRES(number) ((double)(RING_TILE_TEXELS << (number)) / RING_0_TEXELS_PER_METRE)
#define RING_SQUARE(number) \
    { \
        "ring " #number, RING_TILES *TILE_METRES(number), TILE_METRES(number) \
    }

static const game_square squares[RING_COUNT + 1] = {RING_SQUARE(0), RING_SQUARE(1), RING_SQUARE(2),
                                                    RING_SQUARE(3), RING_SQUARE(4), RING_SQUARE(5),
                                                    RING_SQUARE(6)};

const game_report forza_horizon_report = {.words = &words,
                                          .charts = charts,
                                          .squares = squares,
                                          .blur = &stale_ground,
                                          .put_pictures = put_pictures,
                                          .drop_pictures = drop_pictures};
