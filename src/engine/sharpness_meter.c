/* Measuring sharpness.
 *
 * A sample looks at every active instance. Most are too far away for any texture to be magnified,
 * and add only their weight. So what decides that lies in one dense array, and the rest is read
 * only for the near ones. The array changes in the order of the instances, so its sums are
 * repeatable. */
#include "engine/sharpness_meter.h"

#include "engine/histogram.h"
#include "engine/sharpness.h"
#include "scene/repackage.h"
#include "scene/textures.h"

#include <assert.h>
#include <stdlib.h>

#define SAMPLE_SECONDS 0.25

/* Sizes, spans and pixels are held as their base-2 logarithms, in which mips are differences. */
typedef struct sized_slot {
    uint32_t use, asset;
    double log_span; /* NAN if the slot states none */
    double log_full;
    const double *log_drawn; /* by drawn_form */
} sized_slot;

typedef struct sized_model {
    const sized_slot *slots;
    uint32_t count;
} sized_model;

typedef struct sample_bounds {
    texsim_box box;
    double weight_at_1m;  /* before its limit of 1 */
    double sharp_squared; /* the square of the d from which nothing is magnified */
} sample_bounds;

typedef struct sample_detail {
    tracked *owner;
    sized_model model;
    double log_scale, log_side;
} sample_detail;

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

    arena memory;
    const double **log_sizes; /* by texture, then by drawn_form */
    sized_model *models;
    uint64_t slot_count, sized_slot_count;

    ARRAY(sample_bounds) bounds;
    ARRAY(sample_detail) details; /* in the same order */
    double start_time;
    double next_sample; /* in quarters of a second from the start */
    mips_series mips_short, mips_magnified;

    /* One sample's weighted shortfall by asset, and the assets that have any. */
    double *shortfall;
    uint32_t *short_assets;
    size_t short_asset_count;
};

/* The scene's sizes */

static double log_size(texsim_texture_form form)
{
    return log2((double)form.width * form.height) / 2;
}

static bool list_sizes(sharpness_meter *m, uint32_t index, texsim_error *error)
{
    const texsim_scene *scene = m->rules->scene;
    const texsim_texture *texture = &scene->textures[index];
    uint32_t length = scene_chain_length(scene, texture->asset);
    double *sizes = arena_new(&m->memory, DRAWN_FULL + length, sizeof *sizes, error);
    if (!sizes)
        return false;
    sizes[DRAWN_LOW] = log_size(texture_drawn_at(scene, texture, TEXSIM_LOW));
    for (uint32_t i = 0; i < length; i++)
        sizes[DRAWN_FULL + i] =
            log_size(texture_form_from_mip(texture->forms[TEXSIM_FULL], length - 1 - i));
    m->log_sizes[index] = sizes;
    return true;
}

static bool list_sized_slots(sharpness_meter *m, uint32_t index, texsim_error *error)
{
    const texsim_scene *scene = m->rules->scene;
    const texsim_model *model = &scene->models[index];
    sized_slot *slots = arena_new(&m->memory, model->slot_count, sizeof *slots, error);
    if (!slots)
        return false;
    uint32_t count = 0;
    for (const texsim_slot *slot = model->slots; slot < model->slots + model->slot_count; slot++) {
        uint32_t texture = texsim_scene_find_texture(scene, slot);
        if (texture != TEXSIM_NONE)
            slots[count++] = (sized_slot){
                .use = rules_find_use(m->rules, index, slot->asset),
                .asset = slot->asset,
                .log_span = slot->span > 0 ? log2(slot->span) : NAN,
                .log_full = log_size(scene->textures[texture].forms[TEXSIM_FULL]),
                .log_drawn = m->log_sizes[texture],
            };
    }
    m->models[index] = (sized_model){slots, count};
    m->sized_slot_count += count;
    return true;
}

static bool read_scene(sharpness_meter *m, texsim_error *error)
{
    const texsim_scene *scene = m->rules->scene;
    for (uint32_t i = 0; i < scene->model_count; i++)
        m->slot_count += scene->models[i].slot_count;
    if (scene->texture_count == 0)
        return true;
    m->log_sizes = arena_new(&m->memory, scene->texture_count, sizeof *m->log_sizes, error);
    m->models = arena_new(&m->memory, scene->model_count, sizeof *m->models, error);
    m->shortfall = arena_new(&m->memory, scene->asset_count, sizeof *m->shortfall, error);
    m->short_assets = arena_new(&m->memory, scene->asset_count, sizeof *m->short_assets, error);
    bool ok = m->log_sizes && m->models && m->shortfall && m->short_assets;
    for (uint32_t i = 0; ok && i < scene->texture_count; i++)
        ok = list_sizes(m, i, error);
    for (uint32_t i = 0; ok && i < scene->model_count; i++)
        ok = list_sized_slots(m, i, error);
    return ok;
}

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
    if (read_scene(m, error))
        return m;
    sharpness_meter_free(m);
    return NULL;
}

void sharpness_meter_free(sharpness_meter *m)
{
    if (!m)
        return;
    arena_free(&m->memory);
    free(m->bounds.items);
    free(m->details.items);
    free(m);
}

bool sharpness_meter_is_on(const sharpness_meter *m)
{
    return m->sized_slot_count > 0;
}

/* One instance */

static double log_span_of(const sample_detail *instance, const sized_slot *slot)
{
    return isnan(slot->log_span) ? instance->log_side : slot->log_span + instance->log_scale;
}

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

static double sharp_squared(const sharpness_meter *m, const sample_detail *instance)
{
    double coarsest = -INFINITY;
    for (uint32_t i = 0; i < instance->model.count; i++) {
        const sized_slot *slot = &instance->model.slots[i];
        double log_drawn = slot->log_drawn[instance->owner->uses[slot->use].drawn];
        coarsest = MAX(coarsest, log_span_of(instance, slot) - log_drawn);
    }
    return exp2(2 * (m->log_pixels_at_1m + coarsest));
}

static void start_sampling(sharpness_meter *m, tracked *t)
{
    const texsim_scene *scene = m->rules->scene;
    sample_detail detail = {.owner = t, .model = m->models[t->model]};
    if (detail.model.count == 0)
        return;
    detail.log_scale = log2(texsim_scene_span_scale(scene, t->instance));
    detail.log_side = log2(sharpness_box_side(&t->box));
    double share_of_screen = 1 / sharpness_view_height(); /* that a metre takes at 1 m */
    assert(m->bounds.count < m->bounds.capacity);
    t->sample_place = (uint32_t)m->bounds.count;
    m->details.items[m->details.count++] = detail;
    m->bounds.items[m->bounds.count++] =
        (sample_bounds){t->box, sharpness_box_area(&t->box) * share_of_screen * share_of_screen,
                        sharp_squared(m, &detail)};
}

static void stop_sampling(sharpness_meter *m, tracked *t)
{
    uint32_t place = t->sample_place;
    m->bounds.items[place] = m->bounds.items[--m->bounds.count];
    m->details.items[place] = m->details.items[--m->details.count];
    m->details.items[place].owner->sample_place = place;
    t->sample_place = TEXSIM_NONE;
}

/* Both forms are judged from this frame's camera, so that only the switch makes the difference. */
static void note_switch(sharpness_meter *m, const sample_detail *instance)
{
    tracked *t = instance->owner;
    double log_pixels = log_pixels_at(m, d_squared(m->view, &t->box));
    bool is_visible = false;
    for (uint32_t i = 0; i < instance->model.count; i++) {
        const sized_slot *slot = &instance->model.slots[i];
        tracked_use *use = &t->uses[slot->use];
        double log_screen = log_pixels + log_span_of(instance, slot);
        double change = mips_short(log_screen, slot->log_full, slot->log_drawn[use->drawn]) -
                        mips_short(log_screen, slot->log_full, slot->log_drawn[use->was_drawn]);
        if (fabs(change) < SHARPNESS_VISIBLE_MIPS)
            continue;
        is_visible = true;
        totals_visible_asset(m->sums, slot->asset);
        use->was_drawn = use->drawn; /* so that the asset's other slots do not count it again */
    }
    if (is_visible) {
        m->counters->visible_switches++;
        totals_visible_switch(m->sums, t->draw_param);
    }
}

bool sharpness_meter_begin_frame(sharpness_meter *m, size_t tracked_count, texsim_error *error)
{
    m->counters->visible_switches = 0;
    return ARRAY_RESERVE(&m->bounds, tracked_count, error) &&
           ARRAY_RESERVE(&m->details, tracked_count, error);
}

void sharpness_meter_follow(sharpness_meter *m, tracked *t)
{
    if (t->sample_place == TEXSIM_NONE) {
        if (t->active)
            start_sampling(m, t);
    } else if (!t->active) {
        stop_sampling(m, t);
    } else {
        const sample_detail *instance = &m->details.items[t->sample_place];
        m->bounds.items[t->sample_place].sharp_squared = sharp_squared(m, instance);
        if (!m->counters->in_map_load)
            note_switch(m, instance);
    }
}

/* A sample */

typedef struct weighted_sums {
    double weight, mips_short, mips_magnified;
} weighted_sums;

static void add_near_instance(sharpness_meter *m, const sample_detail *instance, double squared,
                              double weight, weighted_sums *sums)
{
    double log_pixels = log_pixels_at(m, squared);
    double slot_weight = weight / instance->model.count;
    for (uint32_t i = 0; i < instance->model.count; i++) {
        const sized_slot *slot = &instance->model.slots[i];
        double log_screen = log_pixels + log_span_of(instance, slot);
        double log_drawn = slot->log_drawn[instance->owner->uses[slot->use].drawn];
        double shortfall = slot_weight * mips_short(log_screen, slot->log_full, log_drawn);
        sums->mips_magnified += slot_weight * mips_magnified(log_screen, log_drawn);
        if (shortfall == 0)
            continue;
        sums->mips_short += shortfall;
        if (m->shortfall[slot->asset] == 0)
            m->short_assets[m->short_asset_count++] = slot->asset;
        m->shortfall[slot->asset] += shortfall;
    }
}

static weighted_sums sum_over_instances(sharpness_meter *m)
{
    const viewpoint view = *m->view;
    weighted_sums sums = {0};
    double total_weight = 0;
    for (size_t i = 0; i < m->bounds.count; i++) {
        const sample_bounds *bounds = &m->bounds.items[i];
        double squared = d_squared(&view, &bounds->box);
        double weight = MIN(bounds->weight_at_1m / squared, 1);
        total_weight += weight;
        if (squared < bounds->sharp_squared)
            add_near_instance(m, &m->details.items[i], squared, weight, &sums);
    }
    sums.weight = total_weight;
    return sums;
}

static void series_add(mips_series *series, double mips)
{
    series->sum += mips;
    histogram_add(&series->samples, mips);
}

static void take_sample(sharpness_meter *m)
{
    weighted_sums sums = sum_over_instances(m);
    texsim_frame_record *counters = m->counters;
    counters->mips_short = sums.weight > 0 ? sums.mips_short / sums.weight : NAN;
    counters->mips_magnified = sums.weight > 0 ? sums.mips_magnified / sums.weight : NAN;
    bool counts = sums.weight > 0 && !counters->in_map_load && totals_is_measured(m->sums);
    if (counts) {
        series_add(&m->mips_short, counters->mips_short);
        series_add(&m->mips_magnified, counters->mips_magnified);
    }
    for (; m->short_asset_count > 0; m->short_asset_count--) {
        uint32_t asset = m->short_assets[m->short_asset_count - 1];
        if (counts)
            totals_of_asset(m->sums, asset)->mips_short += m->shortfall[asset] / sums.weight;
        m->shortfall[asset] = 0;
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
    sample_detail detail = {.log_scale = log2(texsim_scene_span_scale(scene, instance)),
                            .log_side = log2(sharpness_box_side(&scene->instances[instance].box))};
    double coarsest = -INFINITY;
    for (const sized_slot *slot = model.slots; slot < model.slots + model.count; slot++) {
        double log_low = slot->log_drawn[DRAWN_LOW];
        if (slot->log_full - log_low >= SHARPNESS_VISIBLE_MIPS &&
            scene->assets[slot->asset].pin == TEXSIM_PIN_NONE)
            coarsest = MAX(coarsest, log_span_of(&detail, slot) - log_low);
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
        if (sharpness_meter_is_on(m) && m->models[instance->model].count > 0)
            row->invisible_from =
                fmax(row->invisible_from, invisible_from(m, i, m->models[instance->model]));
    }
}

static const char *why_unmeasured(const sharpness_meter *m)
{
    if (m->rules->scene->texture_count == 0)
        return "the scene has no texture sizes (textures.csv)";
    if (!sharpness_meter_is_on(m))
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
    summary->slots = m->slot_count;
    summary->sized_slots = m->sized_slot_count;
    for (uint32_t i = 0; m->mips_short.samples.total && i < m->rules->scene->asset_count; i++)
        totals_of_asset(m->sums, i)->mips_short /= (double)m->mips_short.samples.total;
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
    uint32_t use = rules_find_use(m->rules, row->model, named->asset);
    double log_drawn =
        m->log_sizes[state.texture][t && t->active ? t->uses[use].drawn : DRAWN_MISSING];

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
