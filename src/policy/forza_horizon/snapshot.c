/* Keeps the clipmap of one frame of a replay, and saves its pictures. */
#include "texsim/rings.h"

#include "base/array.h"
#include "base/error.h"
#include "base/output.h"
#include "base/parallel.h"
#include "policy/forza_horizon/pictures.h"
#include "policy/forza_horizon/policy.h"

#include <math.h>
#include <stdlib.h>

struct texsim_rings {
    texsim_policy policy;
    clipmap_snapshot snapshot;
};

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

texsim_rings *texsim_rings_create(double time, texsim_error *error)
{
    if (!isfinite(time)) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "the time of the rings' pictures must be finite");
        return NULL;
    }
    texsim_rings *rings = array_new(1, sizeof *rings, error);
    if (!rings)
        return NULL;
    rings->snapshot.time = time;
    rings->policy = forza_horizon_policy;
    rings->policy.context = &rings->snapshot;
    return rings;
}

void texsim_rings_free(texsim_rings *rings)
{
    if (rings)
        free(rings->snapshot.ground);
    free(rings);
}

const texsim_policy *texsim_rings_policy(texsim_rings *rings)
{
    return &rings->policy;
}

typedef struct album {
    const clipmap *ground;
    size_t first; /* of the files that are wanted */
    buffer pngs[COUNT_OF(files)];
} album;

static bool draw_file(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    album *a = context;
    size_t i = a->first + index;
    image picture = {0};
    bool ok = files[i].draw(a->ground, files[i].ring, &picture, error) &&
              image_encode_png(&picture, &a->pngs[i], error);
    image_free(&picture);
    return ok;
}

static bool write_files(const album *a, const char *directory, texsim_error *error)
{
    output_set *set = output_set_create(directory, error);
    bool ok = set != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(files); i++)
        ok = i < a->first ? output_set_drop(set, files[i].name, error)
                          : output_set_put(set, files[i].name, buffer_span(&a->pngs[i]), error);
    ok = ok && output_set_commit(set, error);
    output_set_free(set);
    return ok;
}

bool texsim_rings_save(const texsim_rings *rings, const char *directory, bool each_ring,
                       texsim_error *error)
{
    if (!rings->snapshot.ground)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "there are no rings to save yet; replay with their policy first");
    album a = {.ground = rings->snapshot.ground, .first = each_ring ? 0 : RING_COUNT};
    parallel_work work = {.count = COUNT_OF(files) - a.first,
                          .threads = rings->snapshot.threads,
                          .context = &a,
                          .job = draw_file};
    bool ok = parallel_run(&work, NULL, error) && write_files(&a, directory, error);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        buffer_free(&a.pngs[i]);
    return ok;
}
