/* Measuring sharpness.
 *
 * A sample looks at every active instance. Most are too far away for any texture to be magnified,
 * and add only their weight. So what decides that lies in dense columns, and the rest is read
 * only for the near ones. The columns change in the order of the instances, so its sums are
 * repeatable. */
#include "engine/sharpness_meter.h"

#include "base/cpu.h"
#include "engine/histogram.h"
#include "engine/sharpness.h"
#include "scene/textures.h"

#include <stdlib.h>

#define SAMPLE_SECONDS 0.25

/* A sized slot of an active instance, in base-2 logarithms. */
typedef struct sampled_slot {
    double log_span, log_drawn, log_full;
    uint32_t asset;
    uint32_t drawn; /* a drawn_form */
} sampled_slot;

typedef struct sampled_instance {
    tracked *owner;
    size_t count;
    sampled_slot slots[];
} sampled_instance;

enum { LANES = 4 };

/* Several active instances, side by side for vector code. A lane that is not in use has no weight.
 */
typedef struct sample_group {
    double min[3][LANES], max[3][LANES];
    double weight_at_1m[LANES];  /* before its limit of 1 */
    double sharp_squared[LANES]; /* the square of the d from which nothing is magnified */
} sample_group;

/* An instance that may have a magnified texture in this sample. */
typedef struct near_instance {
    const sampled_instance *instance;
    double d_squared, weight;
} near_instance;

typedef struct mips_series {
    double sum;
    histogram samples;
} mips_series;

struct sharpness_meter {
    const rules *rules;
    const viewpoint *view;
    texsim_frame_record *counters;
    totals *sums;
    double log_pixels_at_1m;

    sized_slots sized;

    uint8_t *drawn; /* by use, of the instance that is being followed */
    recycler instance_memory;
    ARRAY(sampled_instance *) instances; /* by sample_place */
    ARRAY(sample_group) groups;          /* in the same order */
    ARRAY(near_instance) nearby;
    double start_time;
    double next_sample; /* in quarters of a second from the start */
    mips_series mips_short, mips_magnified;

    double *shortfall; /* by asset: its part of the samples of `mips_short`, summed */
};

sharpness_meter *sharpness_meter_create(const rules *r, const viewpoint *view,
                                        texsim_frame_record *counters, totals *sums,
                                        texsim_error *error)
{
    sharpness_meter *m = array_new(1, sizeof *m, error);
    if (!m)
        return NULL;
    m->rules = r;
    m->view = view;
    m->counters = counters;
    m->sums = sums;
    m->log_pixels_at_1m = log2(sharpness_pixels(r->options->screen_height, 1));
    counters->mips_short = counters->mips_magnified = NAN;
    m->drawn = array_new(r->scene->asset_count, sizeof *m->drawn, error);
    m->shortfall = array_new(r->scene->asset_count, sizeof *m->shortfall, error);
    if (m->drawn && m->shortfall && sized_slots_list(&m->sized, r, error))
        return m;
    sharpness_meter_free(m);
    return NULL;
}

void sharpness_meter_free(sharpness_meter *m)
{
    if (!m)
        return;
    sized_slots_free(&m->sized);
    free(m->drawn);
    free(m->shortfall);
    recycler_free(&m->instance_memory);
    free(m->instances.items);
    free(m->groups.items);
    free(m->nearby.items);
    free(m);
}

static bool is_on(const sharpness_meter *m)
{
    return m->sized.count > 0;
}

/* One instance */

/* `log_screen` is the size that the screen could show. */
static double mips_magnified(double log_screen, double log_drawn)
{
    return MAX(log_screen - log_drawn, 0);
}

static double mips_short(double log_screen, double log_full, double log_drawn)
{
    return mips_magnified(MIN(log_screen, log_full), log_drawn);
}

static double d_squared(const viewpoint *view, const texsim_box *box)
{
    double squared =
        box_distance_squared(box, view->position) * view->fov_factor * view->fov_factor;
    return MAX(squared, 1);
}

static double log_pixels_at(const sharpness_meter *m, double squared)
{
    return m->log_pixels_at_1m - log2(squared) / 2;
}

static void find_sharp_distance(sharpness_meter *m, const sampled_instance *instance)
{
    double coarsest = -INFINITY;
    for (size_t i = 0; i < instance->count; i++)
        coarsest = MAX(coarsest, instance->slots[i].log_span - instance->slots[i].log_drawn);
    uint32_t place = instance->owner->sample_place;
    m->groups.items[place / LANES].sharp_squared[place % LANES] =
        exp2(2 * (m->log_pixels_at_1m + coarsest));
}

static void put_in_group(sharpness_meter *m, const tracked *t)
{
    sample_group *group = &m->groups.items[t->sample_place / LANES];
    size_t lane = t->sample_place % LANES;
    const double min[3] = {t->box.min.x, t->box.min.y, t->box.min.z};
    const double max[3] = {t->box.max.x, t->box.max.y, t->box.max.z};
    for (size_t axis = 0; axis < 3; axis++) {
        group->min[axis][lane] = min[axis];
        group->max[axis][lane] = max[axis];
    }
    double share_of_screen = 1 / sharpness_view_height(); /* that a metre takes at 1 m */
    group->weight_at_1m[lane] = sharpness_box_area(&t->box) * share_of_screen * share_of_screen;
}

static bool start_sampling(sharpness_meter *m, tracked *t, texsim_error *error)
{
    sized_model model = m->sized.models[t->model];
    if (model.count == 0)
        return true;
    size_t place = m->instances.count;
    sampled_instance *instance =
        recycler_take(&m->instance_memory, model.count,
                      sizeof *instance + model.count * sizeof *instance->slots, error);
    if (!instance || !ARRAY_RESERVE(&m->nearby, place + LANES, error) ||
        (place % LANES == 0 && !ARRAY_PUSH(&m->groups, (sample_group){0}, error)) ||
        !ARRAY_PUSH(&m->instances, instance, error))
        return false;
    instance->owner = t;
    instance->count = model.count;
    span_source source = span_source_of(m->rules->scene, t->instance, &t->box);
    for (uint32_t i = 0; i < model.count; i++) {
        const sized_slot *slot = &model.slots[i];
        uint8_t drawn = m->drawn[slot->use];
        instance->slots[i] = (sampled_slot){log_span_of(source, slot), slot->log_drawn[drawn],
                                            slot->log_full, slot->asset, drawn};
    }
    t->sample_place = (uint32_t)place;
    put_in_group(m, t);
    find_sharp_distance(m, instance);
    return true;
}

/* The last instance takes its place. */
static void stop_sampling(sharpness_meter *m, tracked *t)
{
    size_t place = t->sample_place, last = --m->instances.count;
    sampled_instance *leaving = m->instances.items[place];
    sample_group *to = &m->groups.items[place / LANES], *from = &m->groups.items[last / LANES];
    for (size_t axis = 0; axis < 3; axis++) {
        to->min[axis][place % LANES] = from->min[axis][last % LANES];
        to->max[axis][place % LANES] = from->max[axis][last % LANES];
    }
    to->weight_at_1m[place % LANES] = from->weight_at_1m[last % LANES];
    to->sharp_squared[place % LANES] = from->sharp_squared[last % LANES];
    from->weight_at_1m[last % LANES] = from->sharp_squared[last % LANES] = 0;
    m->groups.count -= last % LANES == 0;

    m->instances.items[place] = m->instances.items[last];
    m->instances.items[place]->owner->sample_place = (uint32_t)place;
    t->sample_place = TEXSIM_NONE;
    recycler_give(&m->instance_memory, leaving->count, leaving);
}

/* Both forms are judged from this frame's camera, so that only the switch makes the difference. */
static bool is_visible(const sharpness_meter *m, const tracked *t, const sampled_slot *slot,
                       double log_drawn)
{
    if (m->counters->in_map_load)
        return false;
    double log_screen = log_pixels_at(m, d_squared(m->view, &t->box)) + slot->log_span;
    return fabs(mips_short(log_screen, slot->log_full, log_drawn) -
                mips_short(log_screen, slot->log_full, slot->log_drawn)) >= SHARPNESS_VISIBLE_MIPS;
}

static void follow_switch(sharpness_meter *m, const tracked *t)
{
    sampled_instance *instance = m->instances.items[t->sample_place];
    const sized_slot *sized = m->sized.models[t->model].slots;
    uint32_t visible_asset = TEXSIM_NONE; /* an asset's slots are next to each other */
    bool differs = false;
    for (sampled_slot *slot = instance->slots; slot < instance->slots + instance->count;
         slot++, sized++) {
        uint8_t drawn = m->drawn[sized->use];
        if (drawn == slot->drawn)
            continue;
        differs = true;
        if (slot->asset != visible_asset && is_visible(m, t, slot, sized->log_drawn[drawn])) {
            visible_asset = slot->asset;
            totals_visible_asset(m->sums, slot->asset);
        }
        slot->drawn = drawn;
        slot->log_drawn = sized->log_drawn[drawn];
    }
    if (differs)
        find_sharp_distance(m, instance);
    if (visible_asset != TEXSIM_NONE) {
        m->counters->visible_switches++;
        totals_visible_switch(m->sums, t->draw_param);
    }
}

uint8_t *sharpness_meter_begin_frame(sharpness_meter *m)
{
    m->counters->visible_switches = 0;
    return is_on(m) ? m->drawn : NULL;
}

bool sharpness_meter_follow(sharpness_meter *m, tracked *t, texsim_error *error)
{
    if (t->sample_place == TEXSIM_NONE)
        return !t->active || start_sampling(m, t, error);
    if (t->active)
        follow_switch(m, t);
    else
        stop_sampling(m, t);
    return true;
}

/* A sample */

/* Lists the near instances, and returns the weight of all. The lanes have no branch and their own
 * sums, so the compiler makes vector code of them, with the same result at any width. */
CPU_INLINE double weigh_instances(sharpness_meter *m)
{
    const double camera[3] = {m->view->position.x, m->view->position.y, m->view->position.z};
    double factor_squared = m->view->fov_factor * m->view->fov_factor;
    double sums[LANES] = {0};
    size_t near_count = 0;
    for (size_t g = 0; g < m->groups.count; g++) {
        const sample_group *group = &m->groups.items[g];
        double squared[LANES] = {0}, weight[LANES];
        int64_t is_any_near = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            for (size_t lane = 0; lane < LANES; lane++) {
                double gap = camera[axis] - clamp_between(camera[axis], group->min[axis][lane],
                                                          group->max[axis][lane]);
                squared[lane] += gap * gap;
            }
        }
        for (size_t lane = 0; lane < LANES; lane++) {
            squared[lane] = MAX(squared[lane] * factor_squared, 1);
            weight[lane] = MIN(group->weight_at_1m[lane] / squared[lane], 1);
            sums[lane] += weight[lane];
            is_any_near |= squared[lane] < group->sharp_squared[lane];
        }
        for (size_t lane = 0; is_any_near && lane < LANES; lane++) {
            if (squared[lane] >= group->sharp_squared[lane])
                continue;
            const sampled_instance *instance = m->instances.items[g * LANES + lane];
            cpu_prefetch(instance);
            cpu_prefetch((const char *)instance + CPU_CACHE_LINE);
            m->nearby.items[near_count++] = (near_instance){instance, squared[lane], weight[lane]};
        }
    }
    m->nearby.count = near_count;
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

#if CPU_X86_64
CPU_AVX2 static double weigh_instances_avx2(sharpness_meter *m)
{
    return weigh_instances(m);
}
#endif

typedef struct weighted_sums {
    double weight, mips_short, mips_magnified;
} weighted_sums;

/* `share` is what a unit of weight adds to an asset's shortfall. */
static void add_near_instance(sharpness_meter *m, const near_instance *nearby, double share,
                              weighted_sums *sums)
{
    const sampled_instance *instance = nearby->instance;
    double log_pixels = log_pixels_at(m, nearby->d_squared);
    double slot_weight = nearby->weight / (double)instance->count;
    for (const sampled_slot *slot = instance->slots; slot < instance->slots + instance->count;
         slot++) {
        double log_screen = log_pixels + slot->log_span;
        double shortfall = slot_weight * mips_short(log_screen, slot->log_full, slot->log_drawn);
        sums->mips_magnified += slot_weight * mips_magnified(log_screen, slot->log_drawn);
        sums->mips_short += shortfall;
        m->shortfall[slot->asset] += shortfall * share;
    }
}

static double total_weight(sharpness_meter *m)
{
#if CPU_X86_64
    if (cpu_has_avx2())
        return weigh_instances_avx2(m);
#endif
    return weigh_instances(m);
}

static void series_add(mips_series *series, double mips)
{
    series->sum += mips;
    histogram_add(&series->samples, mips);
}

static void take_sample(sharpness_meter *m)
{
    texsim_frame_record *counters = m->counters;
    weighted_sums sums = {.weight = total_weight(m)};
    bool counts = sums.weight > 0 && !counters->in_map_load && totals_is_measured(m->sums);
    for (size_t i = 0; i < m->nearby.count; i++)
        add_near_instance(m, &m->nearby.items[i], counts ? 1 / sums.weight : 0, &sums);
    counters->mips_short = sums.weight > 0 ? sums.mips_short / sums.weight : NAN;
    counters->mips_magnified = sums.weight > 0 ? sums.mips_magnified / sums.weight : NAN;
    if (counts) {
        series_add(&m->mips_short, counters->mips_short);
        series_add(&m->mips_magnified, counters->mips_magnified);
    }
}

void sharpness_meter_end_frame(sharpness_meter *m)
{
    double time = m->counters->input.time;
    if (m->counters->frame == 0)
        m->start_time = time;
    double quarters = floor((time - m->start_time + TEXSIM_TIME_EPSILON) / SAMPLE_SECONDS);
    if (quarters < m->next_sample)
        return;
    m->next_sample = quarters + 1;
    take_sample(m);
}

/* Results */

static texsim_mips series_result(const mips_series *series)
{
    const histogram *samples = &series->samples;
    return (texsim_mips){samples->total ? series->sum / (double)samples->total : NAN,
                         histogram_percentile(samples, 95), histogram_percentile(samples, 100)};
}

/* A switch is visible where the low form is half a mip short or more. */
static double invisible_from(const sharpness_meter *m, uint32_t instance, sized_model model)
{
    const texsim_scene *scene = m->rules->scene;
    span_source source = span_source_of(scene, instance, &scene->instances[instance].box);
    double coarsest = -INFINITY;
    for (const sized_slot *slot = model.slots; slot < model.slots + model.count; slot++) {
        double log_low = slot->log_drawn[DRAWN_LOW];
        if (slot->log_full - log_low >= SHARPNESS_VISIBLE_MIPS &&
            scene->assets[slot->asset].pin == TEXSIM_PIN_NONE)
            coarsest = MAX(coarsest, log_span_of(source, slot) - log_low);
    }
    double d = exp2(m->log_pixels_at_1m + coarsest - SHARPNESS_VISIBLE_MIPS);
    return d < 1 ? 0 : d;
}

static void summarise_rows(const sharpness_meter *m)
{
    const texsim_scene *scene = m->rules->scene;
    for (uint32_t i = 0; scene->draw_param_count > 0 && i < scene->instance_count; i++) {
        const texsim_instance *instance = &scene->instances[i];
        if (instance->draw_param == TEXSIM_NONE)
            continue;
        texsim_draw_param_totals *row = totals_of_row(m->sums, instance->draw_param);
        row->instances++;
        if (is_on(m) && m->sized.models[instance->model].count > 0)
            row->invisible_from =
                fmax(row->invisible_from, invisible_from(m, i, m->sized.models[instance->model]));
    }
}

static const char *why_unmeasured(const sharpness_meter *m)
{
    if (m->rules->scene->texture_count == 0)
        return "the scene has no texture sizes (textures.csv)";
    if (!is_on(m))
        return "no slot of models.csv names a texture of textures.csv";
    if (m->mips_short.samples.total == 0)
        return "no active instance had both a sized texture and a box with an area";
    return NULL;
}

void sharpness_meter_summarise(const sharpness_meter *m, texsim_summary *summary)
{
    summary->mips_short = series_result(&m->mips_short);
    summary->mips_magnified = series_result(&m->mips_magnified);
    summary->sharpness_unmeasured = why_unmeasured(m);
    summary->slots = m->sized.count + m->sized.unsized_count;
    summary->sized_slots = m->sized.count;
    for (uint32_t i = 0; m->mips_short.samples.total && i < m->rules->scene->asset_count; i++)
        totals_of_asset(m->sums, i)->mips_short =
            m->shortfall[i] / (double)m->mips_short.samples.total;
    summarise_rows(m);
}

texsim_slot_state sharpness_meter_describe(const sharpness_meter *m, const tracked *t,
                                           uint32_t instance, uint32_t slot)
{
    const texsim_scene *scene = m->rules->scene;
    const texsim_instance *row = &scene->instances[instance];
    const texsim_slot *named = &scene->models[row->model].slots[slot];
    texsim_slot_state state = {.texture = texsim_scene_find_texture(scene, named)};
    if (state.texture == TEXSIM_NONE)
        return state;
    const texsim_texture *texture = &scene->textures[state.texture];
    double height = m->rules->options->screen_height;
    double log_drawn = 0;
    sized_model model = m->sized.models[row->model];
    for (uint32_t i = 0; t && t->sample_place != TEXSIM_NONE && i < model.count; i++)
        if (model.slots[i].slot == slot)
            log_drawn = m->instances.items[t->sample_place]->slots[i].log_drawn;

    state.span = sharpness_span(scene, instance, named);
    state.drawn_size = exp2(log_drawn);
    state.low_size = sharpness_size(texture_drawn_at(scene, texture, TEXSIM_LOW));
    state.full_size = sharpness_size(texture->forms[TEXSIM_FULL]);
    state.screen_size = sharpness_pixels(height, sqrt(d_squared(m->view, &row->box))) * state.span;
    state.mips_short = mips_short(log2(state.screen_size), log2(state.full_size), log_drawn);
    state.mips_magnified = mips_magnified(log2(state.screen_size), log_drawn);
    state.low_enough_from = sharpness_magnified_within(height, state.span, state.low_size);
    return state;
}
