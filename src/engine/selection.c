/* Selection: which instances are active, and at which levels. */
#include "engine/selection.h"

#include "base/cpu.h"
#include "base/geometry.h"
#include "engine/dormant.h"

#include <math.h>
#include <stdlib.h>

/* How far the camera may go from where the index was last searched. */
#define NEIGHBOURHOOD 24.0

/* Alarms are set this much early, far more than rounding can amount to within LIMIT_METRES. */
#define EARLY_METRES 1e-3
#define EARLY_SHARE 1e-9

/* Class c holds thresholds below 2^c metres, and the last class all that are larger. */
enum { SIZE_CLASSES = 41 };

enum { PREFETCH_AHEAD = 4 };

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
    ARRAY(odometer_alarm *) rung;
};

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
    if (method == TEXSIM_SELECTION_SCAN ? track_all(instances, error)
                                        : dormant_create(&s->dormant, instances->rules, error))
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
    free(s->rung.items);
    free(s);
}

static void scan(tracked_set *instances, const viewpoint *view)
{
    for (size_t i = 0; i < instances->all.count; i++) {
        tracked *t = instances->all.items[i];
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
        const texsim_thresholds *limits = &t->levels[i].thresholds;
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

static bool wake_levels(selection *s, tracked *t, double distance, texsim_error *error)
{
    if (tracked_step_levels(t, distance, &s->view))
        tracked_set_mark_changed(s->instances, t);

    bool switches = false;
    double slack = INFINITY;
    for (uint32_t i = 0; i < t->level_count; i++) {
        const texsim_thresholds *limits = &t->levels[i].thresholds;
        if (limits->switching != TEXSIM_SWITCHES)
            continue;
        double to_switch = t->levels[i].now == TEXSIM_FULL
                               ? s->ka_reach * limits->leave * limits->scale - distance
                               : distance - s->kb_reach * limits->enter * limits->scale;
        slack = isnan(to_switch) ? 0 : MIN(slack, to_switch);
        switches = true;
    }
    return !switches || odometer_set_alarm(s->level_travel[t->size_class], &t->level_alarm,
                                           early(slack, distance), error);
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
        odometer_cancel(s->level_travel[t->size_class], &t->level_alarm);
        if (t->active && !wake_levels(s, t, distance, error))
            return false;
    }
    double slack = t->active ? t->range + ACTIVATION_PLAY - distance : distance - t->range;
    if (is_out_of_reach(t, distance)) {
        if (!t->changed) {
            dormant_put_back(&s->dormant, t->index_place);
            tracked_set_remove(s->instances, t);
            return true;
        }
        slack = 0; /* it goes in the next frame, once its change has been recorded */
    }
    return odometer_set_alarm(&s->travel, &t->range_alarm, early(slack, distance), error);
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
    if (!ARRAY_RESERVE(&s->rung, s->instances->all.count + 1, error))
        return false;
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

static bool wake_class(selection *s, uint8_t size_class, double metres, texsim_error *error)
{
    size_t count = odometer_advance(s->level_travel[size_class], metres, s->rung.items);
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count) {
            const tracked *later =
                OWNER_OF(s->rung.items[i + PREFETCH_AHEAD], tracked, level_alarm);
            cpu_prefetch(&later->box);
            cpu_prefetch(&later->levels[0].now);
        }
        tracked *t = OWNER_OF(s->rung.items[i], tracked, level_alarm);
        if (!wake_levels(s, t, box_distance(&t->box, s->view.position), error))
            return false;
    }
    return true;
}

/* The levels' odometers go first, so that each alarm of this frame is set on an odometer that has
 * already moved. A level that is stepped just before its instance turns inactive is reset then. */
static bool wake_sleepers(selection *s, double travel, double drift, texsim_error *error)
{
    for (size_t c = 0; c < s->class_count; c++) {
        uint8_t size_class = s->classes_in_use[c];
        if (!wake_class(s, size_class,
                        drift > 0 ? travel + drift * size_of_class(size_class) : travel, error))
            return false;
    }
    size_t count = odometer_advance(&s->travel, travel, s->rung.items);
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count)
            cpu_prefetch(
                &OWNER_OF(s->rung.items[i + PREFETCH_AHEAD], tracked, range_alarm)->active);
        if (!wake_activation(s, OWNER_OF(s->rung.items[i], tracked, range_alarm), error))
            return false;
    }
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

    if (s->started && texsim_distance(s->anchor, view->position) < NEIGHBOURHOOD - EARLY_METRES)
        return true;
    s->started = true;
    s->anchor = view->position;
    dormant_search search = {s->anchor, NEIGHBOURHOOD, s, start_tracking};
    return dormant_take_near(&s->dormant, &search, error);
}
