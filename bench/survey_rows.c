/* A survey of Elden Ring's real open world, with generated models and sizes. */
#include "bench.h"

#include "base/geometry.h"
#include "base/limits.h"
#include "base/random.h"
#include "commands/survey/survey.h"

#include <stdlib.h>
#include <string.h>

#define MOST_SECONDS 5
#define TIMES_FASTER 10

enum { PACKAGES = 8000, SHARED_PACKAGES = 200, MOST_SLOTS = 6 };
/* The scan of all places would take minutes, and each costs the same. */
enum { SCANNED_ONE_IN = 100 };

/* The scene */

static bool add_packages(bench *b, texsim_scene *scene, rng *r, texsim_error *error)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < PACKAGES; i++) {
        uint64_t bytes = (uint64_t)(128 * KIB * exp2(random_between(r, 0, 6)));
        texsim_asset asset = {.name = bench_text(b, "aet%03u_%03u", i / 1000, i % 1000)};
        asset.forms[TEXSIM_FULL] = (texsim_form){true, bytes, .stored = bytes / 2};
        asset.forms[TEXSIM_LOW] = (texsim_form){true, bytes / 16, .stored = bytes / 32};
        ok = texsim_scene_add_asset(scene, &asset, error);
    }
    return ok;
}

/* A third of the slots are on a few packages that many models share. */
static bool add_models(texsim_scene *scene, const texsim_scene *layout, rng *r, texsim_error *error)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < layout->model_count; i++) {
        texsim_slot slots[MOST_SLOTS] = {0};
        for (size_t slot = 0; slot < MOST_SLOTS; slot++)
            slots[slot].asset = random_below(r, random_below(r, 3) ? PACKAGES : SHARED_PACKAGES);
        texsim_model model = {layout->models[i].name, slots, 1 + random_below(r, MOST_SLOTS)};
        ok = texsim_scene_add_model(scene, &model, error);
    }
    return ok;
}

/* Each model gets a cube of 1 to 32 m. */
static bool add_instances(texsim_scene *scene, const texsim_scene *layout, texsim_error *error)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < layout->draw_param_count; i++)
        ok = texsim_scene_set_draw_param(scene, &layout->draw_params[i], error);
    for (uint32_t i = 0; ok && i < layout->instance_count; i++) {
        texsim_instance instance = layout->instances[i];
        double half = exp2(random_between(&(rng){instance.model}, -1, 4));
        texsim_vec3 centre = box_centre(&instance.box), corner = {half, half, half};
        instance.box = (texsim_box){vec3_subtract(centre, corner), vec3_add(centre, corner)};
        ok = texsim_scene_add_instance(scene, &instance, error);
    }
    return ok;
}

static texsim_scene *furnish_world(bench *b, const char *install, const char *path,
                                   texsim_error *error)
{
    rng r = {60};
    bench_usage unused;
    const char *imported = bench_text(b, "%s/open-world", b->work);
    if (!bench_texsim(b,
                      BENCH_ARGUMENTS("import", "elden-ring", install, "--map", "m60_*",
                                      "--stand-in", "--out", imported),
                      &unused, error))
        return NULL;
    texsim_scene *layout = texsim_scene_load(imported, NULL, NULL, error);
    texsim_scene *scene = layout ? texsim_scene_create(layout->game, NULL, error) : NULL;
    bool ok = scene && add_packages(b, scene, &r, error) && add_models(scene, layout, &r, error) &&
              add_instances(scene, layout, error) && texsim_scene_save(scene, path, error);
    texsim_scene_free(layout);
    if (ok)
        return scene;
    texsim_scene_free(scene);
    return NULL;
}

/* The baseline */

static uint64_t scan_place(const need_table *table, texsim_vec3 position, bool *is_needed)
{
    memset(is_needed, 0, table->bundle_count);
    for (size_t i = 0; i < table->needers.count; i++) {
        const needer *n = &table->needers.items[i];
        double distance = box_distance(n->box, position);
        for (uint32_t k = n->first; k < n->end && distance < table->needs.items[k].reach; k++)
            is_needed[table->needs.items[k].bundle] = true;
    }
    for (uint32_t list = 0; list < table->bundle_count - table->form_count; list++)
        if (is_needed[table->form_count + list])
            for (uint32_t k = table->first_member[list]; k < table->first_member[list + 1]; k++)
                is_needed[table->members.items[k]] = true;
    uint64_t bytes = table->fixed_bytes;
    for (uint32_t form = 0; form < table->form_count; form++)
        bytes += is_needed[form] ? table->form_bytes[form] : 0;
    return bytes;
}

/* It finds only the bytes, and no bound. */
static bool scan_sample(void *context, texsim_error *error)
{
    const survey *s = context;
    bool *is_needed = array_new(s->needs.bundle_count, sizeof *is_needed, error);
    bool ok = is_needed != NULL;
    for (uint32_t place = 0; ok && place < s->places.count; place += SCANNED_ONE_IN)
        ok = scan_place(&s->needs, places_position(&s->places, place), is_needed) ==
                 s->bytes[place] ||
             FAIL(error, TEXSIM_ERROR_INPUT, "the scan and the survey differ at place %u", place);
    free(is_needed);
    return ok;
}

static bool survey_once(void *setup, texsim_error *error)
{
    survey *s = survey_create(setup, error);
    bool ok = s != NULL;
    survey_free(s);
    return ok;
}

static bool compare_with_scan(bench *b, const texsim_scene *scene, const char *residency,
                              texsim_error *error)
{
    texsim_options options = texsim_options_default();
    options.threads = 1;
    survey_setup setup = {.scene = scene, .options = &options};
    survey *s = texsim_options_set(&options, "residency", residency, error)
                    ? survey_create(&setup, error)
                    : NULL;
    double seconds, sample_seconds;
    bool ok = s && bench_time(survey_once, &setup, &seconds, error) &&
              bench_time(scan_sample, s, &sample_seconds, error);
    if (ok)
        bench_report(b, (bench_row){.what = bench_text(b, "%u places on one thread, %s",
                                                       s->places.count, residency),
                                    .unit = TEXSIM_UNIT_SECONDS,
                                    .figure = seconds,
                                    .against = "a scan, scaled from 1 place in 100",
                                    .baseline = sample_seconds * SCANNED_ONE_IN,
                                    .target = BENCH_TIMES_FASTER,
                                    .bound = TIMES_FASTER});
    survey_free(s);
    return ok;
}

static bool time_command(bench *b, const char *path, const char *residency, texsim_error *error)
{
    bench_usage usage;
    const char *out = bench_text(b, "%s/surveyed", b->work);
    if (!bench_texsim(b, BENCH_ARGUMENTS("survey", path, "--residency", residency, "--out", out),
                      &usage, error))
        return false;
    bench_report(b, (bench_row){.what = bench_text(b, "survey m60_* with --out, %s", residency),
                                .unit = TEXSIM_UNIT_SECONDS,
                                .figure = usage.seconds,
                                .target = BENCH_UNDER,
                                .bound = MOST_SECONDS});
    return true;
}

BENCH_ROWS(survey)
{
    const char *install = bench_shared(b, "real/elden-ring");
    if (!install)
        return true;
    const char *path = bench_text(b, "%s/furnished-world", b->work);
    texsim_scene *scene = b->round == 0 ? furnish_world(b, install, path, error)
                                        : texsim_scene_load(path, NULL, NULL, error);
    bool ok = scene && time_command(b, path, "both", error) &&
              time_command(b, path, "on-demand", error) &&
              compare_with_scan(b, scene, "both", error) &&
              compare_with_scan(b, scene, "on-demand", error);
    texsim_scene_free(scene);
    return ok;
}
