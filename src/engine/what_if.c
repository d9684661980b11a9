/* Which full forms would be wanted if the factors were others. */
#include "engine/what_if.h"

#include "base/geometry.h"

#include <stdlib.h>
#include <string.h>

/* The candidates hold until the camera has gone this many metres, or the factors have grown by
 * this. */
#define CANDIDATE_RADIUS 400.0
#define CANDIDATE_HEADROOM 1.5
#define ROUNDING_MARGIN 1.0 /* metres */

static const texsim_scene *scene_of(const what_if *f)
{
    return f->users->instances->rules->scene;
}

bool what_if_create(what_if *f, const demand *users, texsim_error *error)
{
    *f = (what_if){.users = users};
    f->is_candidate = array_new(scene_of(f)->instance_count, sizeof *f->is_candidate, error);
    f->is_counted = array_new(scene_of(f)->asset_count, sizeof *f->is_counted, error);
    f->is_model_done = array_new(scene_of(f)->model_count, sizeof *f->is_model_done, error);
    return f->is_candidate && f->is_counted && f->is_model_done;
}

void what_if_free(what_if *f)
{
    free(f->is_candidate);
    free(f->is_counted);
    free(f->is_model_done);
}

void what_if_follow_changes(what_if *f)
{
    const tracked_set *instances = f->users->instances;
    for (size_t i = 0; f->has_candidates && i < instances->changed.count; i++)
        f->is_candidate[instances->changed.items[i]->instance] = 1;
}

static bool could_be_full(const what_if *f, const tracked *t)
{
    double closest = box_distance(&t->box, f->centre) - CANDIDATE_RADIUS - ROUNDING_MARGIN;
    for (uint32_t i = 0; i < t->level_count; i++) {
        const texsim_thresholds *limits = &tracked_thresholds(t)[i];
        if (level_step(TEXSIM_FULL, limits, closest, f->reach, f->reach) == TEXSIM_FULL ||
            level_step(TEXSIM_LOW, limits, closest, f->reach, f->reach) == TEXSIM_FULL)
            return true;
    }
    return false;
}

static void mark_candidates(what_if *f, const list *users)
{
    for (const list_node *node = users->first; node; node = node->next)
        if (could_be_full(f, demand_user(node)))
            f->is_candidate[demand_user(node)->instance] = 1;
}

static void find_candidates(what_if *f, texsim_vec3 centre, double reach)
{
    f->has_candidates = true;
    f->centre = centre;
    f->reach = reach;
    memset(f->is_candidate, 0, scene_of(f)->instance_count);
    for (uint32_t model = 0; model < scene_of(f)->model_count; model++) {
        mark_candidates(f, &f->users->models[model].wanting_full);
        mark_candidates(f, &f->users->models[model].others);
    }
}

static void count_instance(what_if *f, size_t instance, const viewpoint *view, double k)
{
    uint8_t *is_model_done = &f->is_model_done[scene_of(f)->instances[instance].model];
    const tracked *t = *is_model_done ? NULL : tracked_set_find(f->users->instances, instance);
    if (!t || !t->active)
        return;
    double d = box_distance(&t->box, view->position) * view->level_factor;
    uint32_t count;
    const model_use *uses = rules_model_uses(f->users->instances->rules, t->model, &count);
    *is_model_done = 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t level = tracked_level_of_use(t, i);
        if (level_step(tracked_level(t, level), &tracked_thresholds(t)[level], d, k, k) ==
            TEXSIM_FULL)
            f->is_counted[uses[i].use.asset] = 1;
        *is_model_done &= f->is_counted[uses[i].use.asset];
    }
}

uint64_t what_if_full_bytes(what_if *f, const viewpoint *view, double k)
{
    const texsim_scene *scene = scene_of(f);
    double reach = k / view->level_factor;
    if (!f->has_candidates || reach > f->reach ||
        vec3_length(vec3_subtract(view->position, f->centre)) > CANDIDATE_RADIUS)
        find_candidates(f, view->position, reach * CANDIDATE_HEADROOM);

    memset(f->is_counted, 0, scene->asset_count);
    memset(f->is_model_done, 0, scene->model_count);
    const uint8_t *end = f->is_candidate + scene->instance_count;
    for (const uint8_t *at = f->is_candidate; (at = memchr(at, 1, (size_t)(end - at))); at++)
        count_instance(f, (size_t)(at - f->is_candidate), view, k);

    uint64_t bytes = 0;
    for (uint32_t asset = 0; asset < scene->asset_count; asset++) {
        texsim_pin pin = scene->assets[asset].pin;
        bool is_wanted = pin == TEXSIM_PIN_NONE ? f->is_counted[asset] : pin == TEXSIM_PIN_FULL;
        if (is_wanted && demand_is_in_use(f->users, asset))
            bytes += rules_form_bytes(f->users->instances->rules, asset, TEXSIM_FULL);
    }
    return bytes;
}
