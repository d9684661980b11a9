/* How urgently a full form is wanted: by its nearest user, for that user's threshold.
 *
 * The question comes four times a second. So an asset with many users keeps a shortlist of those
 * that could be the nearest from anywhere close to where the list was made. */
#include "engine/demand.h"

#include "base/geometry.h"

#include <math.h>
#include <stdlib.h>

/* Looking at fewer models and users than this costs no more than keeping a list. */
#define SHORTLIST_FROM 64
#define FIRST_RADIUS 16.0 /* metres */
#define ROUNDING_SHARE 1e-9

typedef struct listed_use {
    uint32_t instance, use;
} listed_use;

typedef struct shortlist {
    ARRAY(listed_use) uses; /* some may no longer want the form */
    bool is_valid;
    texsim_vec3 centre;
    double radius;
    double cutoff; /* from within the radius, every other user's distance over threshold is more */
    size_t visits; /* to listed uses, since it was made */
} shortlist;

/* Of a user at that distance. A level that is held full has no threshold, and is most urgent. */
static double urgency_at(const tracked *t, uint32_t use, double d)
{
    const texsim_thresholds *limits = &tracked_thresholds(t)[tracked_level_of_use(t, use)];
    double threshold = limits->enter * limits->scale;
    return limits->switching == TEXSIM_SWITCHES && threshold > 0 ? d / threshold : 0;
}

/* Walks the uses that want an asset's full form. */
typedef struct user_walk {
    const demand *demand;
    const asset_model *model, *end;
    const list_node *next;
    uint32_t left;
    const tracked *user; /* with `use`, the one that walk_on has reached */
    uint32_t use;
} user_walk;

static user_walk walk_of(const demand *d, uint32_t asset)
{
    const asset_demand *entry = &d->assets[asset];
    const asset_model *first = d->asset_models + entry->first_model;
    return (user_walk){d, first, first + entry->model_count, .left = entry->wanting_count};
}

static bool walk_on(user_walk *w)
{
    while (w->left > 0 && (w->next || w->model < w->end)) {
        if (!w->next) {
            w->use = w->model->use;
            w->next = w->demand->models[w->model++->model].wanting_full.first;
            continue;
        }
        w->user = demand_user(w->next);
        w->next = w->next->next;
        if (w->user->flags[w->use].wants_full) {
            w->left--;
            return true;
        }
    }
    return false;
}

/* Each distance has `margin` added, and is then multiplied by `factor`. */
static double least_of_all(const demand *d, uint32_t asset, texsim_vec3 from, double margin,
                           double factor)
{
    double least = INFINITY;
    for (user_walk w = walk_of(d, asset); walk_on(&w);) {
        double urgency =
            urgency_at(w.user, w.use, (box_distance(&w.user->box, from) + margin) * factor);
        least = MIN(least, urgency);
    }
    return least;
}

static double least_of_listed(const demand *d, shortlist *nearest, const viewpoint *view)
{
    double least = INFINITY;
    for (size_t i = 0; i < nearest->uses.count; i++) {
        listed_use listed = nearest->uses.items[i];
        const tracked *t = tracked_set_find(d->instances, listed.instance);
        if (!t || !t->flags[listed.use].wants_full)
            continue;
        double urgency =
            urgency_at(t, listed.use, box_distance(&t->box, view->position) * view->fov_factor);
        least = MIN(least, urgency);
    }
    nearest->visits += nearest->uses.count;
    return least;
}

/* A list is only a short cut, so one that cannot grow is given up without an error. */
static void add_to_list(shortlist *nearest, const tracked *t, uint32_t use)
{
    texsim_error ignored;
    if (nearest->is_valid &&
        !ARRAY_PUSH(&nearest->uses, ((listed_use){t->instance, use}), &ignored))
        nearest->is_valid = false;
}

/* The radius follows the camera's speed: it shrinks if reading the last list cost more than making
 * one does, and otherwise grows. */
static void make_list(const demand *d, uint32_t asset, shortlist *nearest, texsim_vec3 centre)
{
    const asset_demand *entry = &d->assets[asset];
    double change =
        nearest->visits > 2 * ((size_t)entry->wanting_count + entry->model_count) ? 0.5 : 2;
    nearest->radius = clamp_between(nearest->radius * change, 0.01, 1e4);
    nearest->centre = centre;
    nearest->cutoff = least_of_all(d, asset, centre, nearest->radius, 1 + ROUNDING_SHARE);
    nearest->uses.count = nearest->visits = 0;
    nearest->is_valid = true;
    for (user_walk w = walk_of(d, asset); walk_on(&w);) {
        double closest = box_distance(&w.user->box, centre) * (1 - ROUNDING_SHARE) -
                         nearest->radius * (1 + ROUNDING_SHARE);
        if (urgency_at(w.user, w.use, closest) <= nearest->cutoff)
            add_to_list(nearest, w.user, w.use);
    }
}

/* NULL for an asset with few users. */
static shortlist *shortlist_of(demand *d, uint32_t asset)
{
    asset_demand *entry = &d->assets[asset];
    if (!entry->has_shortlist && entry->wanting_count + entry->model_count >= SHORTLIST_FROM) {
        texsim_error ignored;
        d->shortlists[asset] = array_new(1, sizeof(shortlist), &ignored);
        entry->has_shortlist = d->shortlists[asset] != NULL;
        if (entry->has_shortlist)
            d->shortlists[asset]->radius = FIRST_RADIUS;
    }
    return entry->has_shortlist ? d->shortlists[asset] : NULL;
}

static double least_of_users(demand *d, uint32_t asset, const viewpoint *view)
{
    shortlist *nearest = shortlist_of(d, asset);
    if (nearest && nearest->is_valid &&
        texsim_distance(nearest->centre, view->position) <= nearest->radius) {
        double least = least_of_listed(d, nearest, view);
        /* It is more only if the users that set the cutoff have gone. */
        if (least <= nearest->cutoff * view->fov_factor)
            return least;
    }
    if (nearest)
        make_list(d, asset, nearest, view->position);
    return nearest && nearest->is_valid
               ? least_of_listed(d, nearest, view)
               : least_of_all(d, asset, view->position, 0, view->fov_factor);
}

double demand_urgency(demand *d, uint32_t asset, const viewpoint *view)
{
    const asset_demand *entry = &d->assets[asset];
    double held = entry->is_held[TEXSIM_FULL] ? d->hold_urgency[asset] : INFINITY;
    if (entry->wanting_count == 0)
        return held;
    if (entry->is_pinned)
        return 0;
    double least = least_of_users(d, asset, view);
    return MIN(held, least);
}

void urgency_note_user(demand *d, uint32_t asset, const tracked *t, uint32_t use)
{
    shortlist *nearest = d->shortlists[asset];
    /* Users that came and went while no one asked would otherwise fill it without end. */
    if (nearest->uses.count > (size_t)d->assets[asset].wanting_count + SHORTLIST_FROM)
        nearest->is_valid = false;
    add_to_list(nearest, t, use);
}

void urgency_free_shortlists(demand *d)
{
    for (uint32_t i = 0; d->shortlists && i < d->instances->rules->scene->asset_count; i++) {
        if (d->shortlists[i])
            free(d->shortlists[i]->uses.items);
        free(d->shortlists[i]);
    }
}
