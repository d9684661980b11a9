/* The forecast: which full forms other factors would want. */
#include "engine/forecast.h"

#include "base/geometry.h"

#include <stdlib.h>
#include <string.h>

/* A survey lasts until the camera has gone this many metres, or the factors have grown by this. */
#define SURVEY_RADIUS 400.0
#define SURVEY_HEADROOM 1.5
#define ROUNDING_MARGIN 1.0 /* metres */

static const texsim_scene *scene_of(const forecast *f)
{
    return f->users->instances->rules->scene;
}

bool forecast_create(forecast *f, const demand *users, texsim_error *error)
{
    *f = (forecast){.users = users};
    f->is_near = array_new(scene_of(f)->instance_count, sizeof *f->is_near, error);
    f->is_counted = array_new(scene_of(f)->asset_count, sizeof *f->is_counted, error);
    f->is_spent = array_new(scene_of(f)->model_count, sizeof *f->is_spent, error);
    return f->is_near && f->is_counted && f->is_spent;
}

void forecast_free(forecast *f)
{
    free(f->is_near);
    free(f->is_counted);
    free(f->is_spent);
}

void forecast_follow_changes(forecast *f)
{
    const roster *instances = f->users->instances;
    for (size_t i = 0; f->has_survey && i < instances->changed.count; i++)
        f->is_near[instances->changed.items[i]->instance] = 1;
}

static bool could_be_full(const forecast *f, const tracked *t)
{
    double closest = box_distance(&t->box, f->centre) - SURVEY_RADIUS - ROUNDING_MARGIN;
    for (uint32_t i = 0; i < t->level_count; i++) {
        const texsim_thresholds *limits = &t->levels[i].thresholds;
        if (level_step(TEXSIM_FULL, limits, closest, f->reach, f->reach) == TEXSIM_FULL ||
            level_step(TEXSIM_LOW, limits, closest, f->reach, f->reach) == TEXSIM_FULL)
            return true;
    }
    return false;
}

static void survey(forecast *f, texsim_vec3 centre, double reach)
{
    const roster *instances = f->users->instances;
    f->has_survey = true;
    f->centre = centre;
    f->reach = reach;
    memset(f->is_near, 0, scene_of(f)->instance_count);
    for (size_t i = 0; i < instances->all.count; i++)
        if (could_be_full(f, instances->all.items[i]))
            f->is_near[instances->all.items[i]->instance] = 1;
}

static void count_instance(forecast *f, size_t instance, const viewpoint *view, double k)
{
    uint8_t *is_spent = &f->is_spent[scene_of(f)->instances[instance].model];
    const tracked *t = *is_spent ? NULL : f->users->instances->by_instance[instance];
    if (!t || !t->active)
        return;
    double d = box_distance(&t->box, view->position) * view->level_factor;
    *is_spent = 1;
    for (const tracked_use *use = t->uses; use < t->uses + t->use_count; use++) {
        if (level_step(use->level->now, &use->level->thresholds, d, k, k) == TEXSIM_FULL)
            f->is_counted[use->asset] = 1;
        *is_spent &= f->is_counted[use->asset];
    }
}

uint64_t forecast_full_bytes(forecast *f, const viewpoint *view, double k)
{
    const texsim_scene *scene = scene_of(f);
    double reach = k / view->level_factor;
    if (!f->has_survey || reach > f->reach ||
        vec3_length(vec3_subtract(view->position, f->centre)) > SURVEY_RADIUS)
        survey(f, view->position, reach * SURVEY_HEADROOM);

    memset(f->is_counted, 0, scene->asset_count);
    memset(f->is_spent, 0, scene->model_count);
    const uint8_t *end = f->is_near + scene->instance_count;
    for (const uint8_t *at = f->is_near; (at = memchr(at, 1, (size_t)(end - at))); at++)
        count_instance(f, (size_t)(at - f->is_near), view, k);

    uint64_t bytes = 0;
    for (uint32_t asset = 0; asset < scene->asset_count; asset++) {
        texsim_level level = f->is_counted[asset] ? TEXSIM_FULL : TEXSIM_LOW;
        if (demand_is_in_use(f->users, asset) &&
            demand_wants_full_at(&f->users->assets[asset], level))
            bytes += scene->assets[asset].forms[TEXSIM_FULL].bytes;
    }
    return bytes;
}
