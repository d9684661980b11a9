/* Selection: which instances are active, and at which levels. */
#include "engine/selection.h"

#include "base/cpu.h"
#include "base/geometry.h"
#include "engine/dormant.h"
#include "engine/odometer.h"

#include <math.h>
#include <stdlib.h>

/* How far the camera may go from where the index was last searched. */
#define NEIGHBOURHOOD 24.0

/* Alarms are set this much early, far more than rounding can amount to within LIMIT_METRES. */
#define EARLY_METRES 1e-3
#define EARLY_SHARE 1e-9

/* Class c holds thresholds below 2^c metres, and the last class all that are larger. */
enum { SIZE_CLASSES = 41 };

struct selection {
    tracked_set *instances;
    texsim_selection method;
    bool started;
    viewpoint view;
    double ka_reach, kb_reach; /* each factor over that of the field of view */

    dormant_index dormant;
    texsim_vec3 anchor;
    odometer travel;
    odometer *level_travel[SIZE_CLASSES]; /* NULL until a class is met */
    uint8_t classes_in_use[SIZE_CLASSES];
    size_t class_count;
    uint32_t last_stamp;
};

/* Otherwise no instance is ever dormant. */
static bool has_ranges(const selection *s)
{
    return s->instances->rules->options->activation == TEXSIM_ACTIVATION_RANGE;
}

static bool track_all(tracked_set *instances, texsim_error *error)
{
    for (uint32_t i = 0; i < instances->rules->scene->instance_count; i++)
        if (!tracked_set_add(instances, i, error))
            return false;
    return true;
}

selection *selection_create(tracked_set *instances, texsim_selection method, texsim_error *error)
{
    selection *s = array_new(1, sizeof *s, error);
    if (!s)
        return NULL;
    s->instances = instances;
    s->method = method;
    if (method == TEXSIM_SELECTION_SCAN
            ? track_all(instances, error)
            : !has_ranges(s) || dormant_create(&s->dormant, instances->rules, error))
        return s;
    selection_free(s);
    return NULL;
}

void selection_free(selection *s)
{
    if (!s)
        return;
    dormant_free(&s->dormant);
    odometer_free(&s->travel);
    for (size_t c = 0; c < s->class_count; c++) {
        odometer_free(s->level_travel[s->classes_in_use[c]]);
        free(s->level_travel[s->classes_in_use[c]]);
    }
    free(s);
}

static void scan(tracked_set *instances, const viewpoint *view)
{
    for (size_t i = 0; i < instances->count; i++) {
        tracked *t = tracked_set_find(instances, i);
        double distance = box_distance(&t->box, view->position);
        if (tracked_step_activation(t, distance))
            tracked_set_mark_changed(instances, t);
        if (t->active && tracked_step_levels(t, distance, view))
            tracked_set_mark_changed(instances, t);
    }
}

static uint8_t size_class_of(const tracked *t)
{
    double size = 1;
    for (uint32_t i = 0; i < t->level_count; i++) {
        const texsim_thresholds *limits = &tracked_thresholds(t)[i];
        if (limits->switching == TEXSIM_SWITCHES)
            size = MAX(size, MAX(fabs(limits->leave), fabs(limits->enter)) * fabs(limits->scale));
    }
    return size < 0x1p38 ? (uint8_t)(ilogb(size) + 1) : SIZE_CLASSES - 1;
}

static double size_of_class(uint8_t size_class)
{
    return size_class == SIZE_CLASSES - 1 ? INFINITY : (double)(INT64_C(1) << size_class);
}

static double early(double slack, double distance)
{
    return slack * (1 - EARLY_SHARE) - distance * EARLY_SHARE - EARLY_METRES;
}

/* Metres until a level could switch. A side without a threshold is not a number, and loses. */
static double level_slack(const selection *s, const tracked *t, double distance)
{
    double slack = MIN(s->ka_reach * t->least_leave - distance, INFINITY);
    return early(MIN(distance - s->kb_reach * t->greatest_enter, slack), distance);
}

/* Most wakes come early, and only set the next alarm. */
static bool wake_levels(selection *s, tracked *t, double distance, bool must_step,
                        texsim_error *error)
{
    double slack = must_step ? 0 : level_slack(s, t, distance);
    if (slack <= 0) {
        if (tracked_step_levels(t, distance, &s->view))
            tracked_set_mark_changed(s->instances, t);
        slack = level_slack(s, t, distance);
    }
    s->last_stamp += s->last_stamp == UINT32_MAX ? 2 : 1;
    t->level_stamp = s->last_stamp;
    /* An alarm outlives an instance that turns inactive, but only by that instance's range. */
    return odometer_set_alarm(s->level_travel[t->size_class], t, t->level_stamp,
                              MIN(slack, t->range + ACTIVATION_PLAY), error);
}

/* From here the camera cannot come in range without leaving the anchor's neighbourhood. */
static bool is_out_of_reach(const tracked *t, double distance)
{
    return distance >= t->range + 2 * NEIGHBOURHOOD;
}

static bool wake_activation(selection *s, tracked *t, texsim_error *error)
{
    double distance = box_distance(&t->box, s->view.position);
    if (tracked_step_activation(t, distance)) {
        tracked_set_mark_changed(s->instances, t);
        t->level_stamp = 0;
        if (t->active && !wake_levels(s, t, distance, true, error))
            return false;
    }
    if (t->range == INFINITY)
        return true;
    double slack = t->active ? t->range + ACTIVATION_PLAY - distance : distance - t->range;
    if (is_out_of_reach(t, distance)) {
        if (!t->changed) {
            dormant_put_back(&s->dormant, t->index_place);
            tracked_set_remove(s->instances, t);
            return true;
        }
        slack = 0; /* it goes in the next frame, once its change has been recorded */
    }
    return odometer_set_alarm(&s->travel, t, 0, early(slack, distance), error);
}

static bool add_class(selection *s, uint8_t size_class, texsim_error *error)
{
    if (s->level_travel[size_class])
        return true;
    s->level_travel[size_class] = array_new(1, sizeof(odometer), error);
    if (!s->level_travel[size_class])
        return false;
    s->classes_in_use[s->class_count++] = size_class;
    return true;
}

static bool start_tracking(void *context, uint32_t instance, uint32_t place, texsim_error *error)
{
    selection *s = context;
    tracked *t = tracked_set_add(s->instances, instance, error);
    if (!t)
        return false;
    t->index_place = place;
    t->size_class = size_class_of(t);
    return add_class(s, t->size_class, error) && wake_activation(s, t, error);
}

/* Returns how far a threshold of one metre has moved. */
static double take_view(selection *s, const viewpoint *view)
{
    double ka_reach = view->factors.ka / view->level_factor;
    double kb_reach = view->factors.kb / view->level_factor;
    double drift = MAX(fabs(ka_reach - s->ka_reach), fabs(kb_reach - s->kb_reach));
    s->view = *view;
    s->ka_reach = ka_reach;
    s->kb_reach = kb_reach;
    return view->factors.turned_off ? INFINITY : drift;
}

static void prefetch_owners(const odometer_block *rung)
{
    for (size_t i = 0; rung && i < rung->count; i++) {
        const tracked *t = rung->owners[i];
        cpu_prefetch(&t->box);
        cpu_prefetch(&t->greatest_enter);
    }
}

static bool wake_class(selection *s, odometer *travel, double metres, texsim_error *error)
{
    odometer_block *rung = odometer_advance(travel, metres);
    for (prefetch_owners(rung); rung; rung = odometer_recycle(travel, rung)) {
        prefetch_owners(rung->below);
        for (size_t i = 0; i < rung->count; i++) {
            tracked *t = rung->owners[i];
            if (t->level_stamp == rung->stamps[i] &&
                !wake_levels(s, t, box_distance(&t->box, s->view.position),
                             s->view.factors.turned_off, error))
                return false;
        }
    }
    return true;
}

/* The levels' odometers go first, so that each alarm of this frame is set on an odometer that has
 * already moved. A level that is stepped just before its instance turns inactive is reset then. */
static bool wake_sleepers(selection *s, double travel, double drift, texsim_error *error)
{
    for (size_t c = 0; c < s->class_count; c++) {
        uint8_t size_class = s->classes_in_use[c];
        if (!wake_class(s, s->level_travel[size_class],
                        drift > 0 ? travel + drift * size_of_class(size_class) : travel, error))
            return false;
    }
    odometer_block *rung = odometer_advance(&s->travel, travel);
    for (prefetch_owners(rung); rung; rung = odometer_recycle(&s->travel, rung)) {
        prefetch_owners(rung->below);
        for (size_t i = 0; i < rung->count; i++)
            if (!wake_activation(s, rung->owners[i], error))
                return false;
    }
    return true;
}

static bool start_tracking_all(selection *s, texsim_error *error)
{
    for (uint32_t i = 0; i < s->instances->rules->scene->instance_count; i++)
        if (!start_tracking(s, i, TEXSIM_NONE, error))
            return false;
    return true;
}

bool selection_step(selection *s, const viewpoint *view, texsim_error *error)
{
    if (s->method == TEXSIM_SELECTION_SCAN) {
        scan(s->instances, view);
        return true;
    }
    double travel = texsim_distance(s->view.position, view->position);
    if (!wake_sleepers(s, travel, take_view(s, view), error))
        return false;

    bool is_first = !s->started;
    s->started = true;
    if (!has_ranges(s))
        return !is_first || start_tracking_all(s, error);
    if (!is_first && texsim_distance(s->anchor, view->position) < NEIGHBOURHOOD - EARLY_METRES)
        return true;
    s->anchor = view->position;
    dormant_search search = {s->anchor, NEIGHBOURHOOD, s, start_tracking};
    return dormant_take_near(&s->dormant, &search, error);
}
