/* Forms that wait for room under a budget for a whole replay, against the same with no budget. */
#include "bench.h"

#include "base/limits.h"
#include "texsim/scene.h"
#include "texsim/trace.h"

#include <math.h>

#define STILL_SECONDS 120
#define MOST_TIMES_NO_BUDGET 3
/* Metres. Every instance is nearer, so all want their full forms. */
#define BORDER 1000

#define LOW_BYTES 256
#define TINY_BYTES (4 * KIB)
#define LARGE_BYTES (64 * MIB)

enum { FORMS_OF_A_SIZE = 5000, LARGE_THAT_FIT = 10, TINY_THAT_FIT = 4000 };
enum { SHARED_ASSETS = 4, USERS = 100000 };

/* An asset, and a model of the same index that uses it. */
static bool add_asset(bench *b, texsim_scene *scene, uint64_t bytes, texsim_error *error)
{
    texsim_slot slot = {.asset = scene->asset_count};
    texsim_asset asset = {.name = bench_text(b, "a%u", slot.asset)};
    asset.forms[TEXSIM_LOW] =
        (texsim_form){.exists = true, .bytes = LOW_BYTES, .stored = LOW_BYTES};
    asset.forms[TEXSIM_FULL] = (texsim_form){.exists = true, .bytes = bytes, .stored = bytes};
    return texsim_scene_add_asset(scene, &asset, error) &&
           texsim_scene_add_model(scene, &(texsim_model){asset.name, &slot, 1}, error);
}

static bool add_user(bench *b, texsim_scene *scene, uint32_t model, double distance,
                     texsim_error *error)
{
    texsim_instance instance = {.name = bench_text(b, "i%u", scene->instance_count),
                                .model = model,
                                .box = {{distance, 0, 0}, {distance + 1, 1, 1}},
                                .origin = {NAN, NAN, NAN},
                                .range = INFINITY};
    return texsim_scene_add_instance(scene, &instance, error);
}

static bool add_large_and_tiny(bench *b, texsim_scene *scene, texsim_error *error)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < 2 * FORMS_OF_A_SIZE; i++) {
        bool is_large = i < FORMS_OF_A_SIZE;
        ok = add_asset(b, scene, is_large ? LARGE_BYTES : TINY_BYTES, error) &&
             add_user(b, scene, i, (is_large ? 10 : 500) + i * 1e-3, error);
    }
    return ok;
}

static bool add_many_users(bench *b, texsim_scene *scene, texsim_error *error)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < SHARED_ASSETS; i++)
        ok = add_asset(b, scene, LARGE_BYTES, error);
    for (uint32_t i = 0; ok && i < USERS; i++)
        ok = add_user(b, scene, i % SHARED_ASSETS, 10 + i * 1e-3, error);
    return ok;
}

typedef struct corner {
    const char *name, *what;
    bool (*fill)(bench *b, texsim_scene *scene, texsim_error *error);
    uint64_t budget;
} corner;

static bool write_scene(bench *b, const corner *c, const char *path, texsim_error *error)
{
    texsim_scene *scene = texsim_scene_create("elden-ring", NULL, error);
    bool ok = scene &&
              texsim_scene_set_draw_param(scene, &(texsim_draw_param){0, BORDER, 1, 1, INFINITY},
                                          error) &&
              c->fill(b, scene, error) && texsim_scene_save(scene, path, error);
    texsim_scene_free(scene);
    return ok;
}

static bool write_still_trace(const char *path, texsim_error *error)
{
    texsim_camera camera = {{0, 0, 0}, TEXSIM_REFERENCE_FOV};
    texsim_trace *trace = texsim_trace_create(error);
    bool ok = trace && texsim_trace_add_row(trace, 0, camera, error) &&
              texsim_trace_add_row(trace, STILL_SECONDS, camera, error) &&
              texsim_trace_save(trace, path, error);
    texsim_trace_free(trace);
    return ok;
}

static bool replay(bench *b, const char *scene, const char *trace, const char *budget,
                   bench_usage *usage, texsim_error *error)
{
    return bench_texsim(b,
                        BENCH_ARGUMENTS("replay", scene, trace, "--residency", "on-demand",
                                        "--start", "warm", "--json", budget ? "--budget" : NULL,
                                        budget, "--pressure", "0"),
                        usage, error);
}

static bool compare(bench *b, const corner *c, const char *trace, texsim_error *error)
{
    const char *scene = bench_text(b, "%s/%s", b->work, c->name);
    bench_usage unlimited, limited;
    if ((b->round == 0 && !write_scene(b, c, scene, error)) ||
        !replay(b, scene, trace, NULL, &unlimited, error) ||
        !replay(b, scene, trace, bench_text(b, "%.0f", (double)c->budget), &limited, error))
        return false;
    bench_report(b, (bench_row){.what = c->what,
                                .unit = TEXSIM_UNIT_SECONDS,
                                .figure = limited.seconds,
                                .against = "no budget",
                                .baseline = unlimited.seconds,
                                .target = BENCH_AT_MOST,
                                .bound = MOST_TIMES_NO_BUDGET});
    return true;
}

BENCH_ROWS(budget)
{
    static const corner corners[] = {
        {"large-and-tiny", "5,000 large near forms and 5,000 tiny far ones", add_large_and_tiny,
         LARGE_THAT_FIT * LARGE_BYTES + TINY_THAT_FIT * TINY_BYTES +
             UINT64_C(2) * FORMS_OF_A_SIZE * LOW_BYTES},
        {"many-users", "100,000 users of four assets, one form refused", add_many_users,
         SHARED_ASSETS * LARGE_BYTES - 1},
    };
    const char *trace = bench_text(b, "%s/still.csv", b->work);
    bool ok = write_still_trace(trace, error);
    for (size_t i = 0; ok && i < COUNT_OF(corners); i++)
        ok = compare(b, &corners[i], trace, error);
    return ok;
}
