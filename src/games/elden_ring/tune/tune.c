/* Finding the least border at which a row's instances turn full before the player could tell. */
#include "games/elden_ring/tune/tuning.h"

#include "base/error.h"
#include "base/sort.h"
#include "engine/sharpness.h"
#include "games/elden_ring/draw_row.h"
#include "games/elden_ring/game.h"
#include "scene/repackage.h"
#include "scene/textures.h"
#include "texsim/sim.h"

#include <stdlib.h>

#define BORDER_STEPS_PER_METRE 10.0
#define ROUNDING_SLACK 1e-9

/* The d from which none of an instance's low forms is magnified. */
typedef struct instance_need {
    uint32_t row;
    double distance;
} instance_need;

typedef ARRAY(instance_need) need_list;

/* NAN if the instance has no sized slot, and 0 if turning full gains it nothing. */
static double needed_distance(const tuning *t, uint32_t instance)
{
    const texsim_scene *scene = t->scene;
    const texsim_model *model = &scene->models[scene->instances[instance].model];
    double distance = NAN;
    for (uint32_t i = 0; i < model->slot_count; i++) {
        const texsim_slot *slot = &model->slots[i];
        uint32_t texture = texsim_scene_find_texture(scene, slot);
        if (texture == TEXSIM_NONE)
            continue;
        double low = sharpness_size(texture_drawn_at(scene, &scene->textures[texture], TEXSIM_LOW));
        double full =
            sharpness_size(texture_drawn_at(scene, &scene->textures[texture], TEXSIM_FULL));
        double within = sharpness_magnified_within(t->options.screen_height,
                                                   sharpness_span(scene, instance, slot), low);
        /* Sharpness takes nothing to be nearer than 1 m. */
        bool gains = full > low && scene->assets[slot->asset].pin == TEXSIM_PIN_NONE && within > 1;
        distance = fmax(distance, gains ? within : 0);
    }
    return distance;
}

static int compare_needs(const void *left, const void *right)
{
    const instance_need *a = left, *b = right;
    return a->row != b->row ? ORDER(a->row, b->row) : ORDER(a->distance, b->distance);
}

/* Lists the measured instances by row and then by distance, and counts each row's. */
static bool list_needs(tuning *t, need_list *needs, texsim_error *error)
{
    for (uint32_t i = 0; i < t->scene->instance_count; i++) {
        uint32_t row = t->scene->instances[i].draw_param;
        if (row == TEXSIM_NONE)
            continue;
        instance_need need = {row, needed_distance(t, i)};
        t->rows[row].instances++;
        if (isnan(need.distance))
            continue;
        t->rows[row].measured++;
        if (!ARRAY_PUSH(needs, need, error))
            return false;
    }
    array_sort(needs->items, needs->count, sizeof *needs->items, compare_needs);
    return needs->count > 0 ||
           FAIL(error, TEXSIM_ERROR_INPUT,
                "no instance has both a draw row and a texture size, so nothing can be tuned; "
                "import the scene again to get its textures.csv");
}

static double least_border(const texsim_draw_param *row, double distance)
{
    double border = MAX(distance, 1) / row->scale + row->play;
    border = ceil(border * BORDER_STEPS_PER_METRE - ROUNDING_SLACK) / BORDER_STEPS_PER_METRE;
    return MIN(border, DRAW_ROW_ALWAYS_FULL);
}

static uint32_t count_sharp(const texsim_draw_param *row, const instance_need *needs,
                            uint32_t count)
{
    uint32_t sharp = 0;
    while (sharp < count && needs[sharp].distance <= draw_row_full_within(row) + ROUNDING_SLACK)
        sharp++;
    return sharp;
}

/* `needs` are the row's own, nearest first. */
static row_outcome choose_border(const tuning *t, bool may_lower, const instance_need *needs,
                                 tuned_row *row)
{
    const texsim_draw_param *before = &row->before;
    if (before->border == 0)
        return ROW_NEVER_SWITCHES;
    if (before->border >= DRAW_ROW_ALWAYS_FULL)
        return ROW_ALWAYS_FULL;
    if (before->scale == 0)
        return ROW_WITHOUT_SCALE;
    if (row->measured == 0)
        return ROW_NOT_MEASURED;
    uint32_t wanted = (uint32_t)MAX(ceil(t->share * row->measured - ROUNDING_SLACK), 1);
    double border = least_border(before, needs[wanted - 1].distance);
    bool is_enough = count_sharp(before, needs, row->measured) >= wanted;
    if (is_enough && !(may_lower && border < before->border))
        return ROW_WIDE_ENOUGH;
    row->after.border = border;
    return is_enough ? ROW_LOWERED : ROW_RAISED;
}

static bool propose(tuning *t, bool may_lower, texsim_error *error)
{
    need_list needs = {0};
    t->rows = array_new(t->scene->draw_param_count, sizeof *t->rows, error);
    bool ok = t->rows && list_needs(t, &needs, error);
    const instance_need *next = needs.items;
    for (uint32_t i = 0; ok && i < t->scene->draw_param_count; i++) {
        tuned_row *row = &t->rows[i];
        row->before = row->after = t->scene->draw_params[i];
        row->outcome = choose_border(t, may_lower, next, row);
        row->sharp_before = count_sharp(&row->before, next, row->measured);
        row->sharp_after = count_sharp(&row->after, next, row->measured);
        next += row->measured;
    }
    free(needs.items);
    return ok;
}

static bool replay_both_ways(tuning *t, const texsim_trace *trace, const texsim_monitor *monitor,
                             texsim_error *error)
{
    texsim_scene *tuned = scene_copy(t->scene, error);
    bool ok = tuned != NULL;
    for (uint32_t i = 0; ok && i < t->scene->draw_param_count; i++)
        ok = texsim_scene_set_draw_param(tuned, &t->rows[i].after, error);

    /* All four replays would give the same warnings, so only the first gives any. */
    texsim_monitor quiet = monitor ? *monitor : (texsim_monitor){0};
    quiet.warn = NULL;
    texsim_options options = t->options;
    options.decode = TEXSIM_DECODE_NONE;
    for (texsim_residency mode = TEXSIM_RESIDENCY_BOTH; ok && mode <= TEXSIM_RESIDENCY_ON_DEMAND;
         mode++) {
        options.residency = mode;
        texsim_setup setup = {
            .scene = t->scene, .options = &options, .monitor = t->before[0] ? &quiet : monitor};
        t->before[mode] = texsim_replay(&setup, trace, error);
        setup.scene = tuned;
        setup.monitor = &quiet;
        t->after[mode] = t->before[mode] ? texsim_replay(&setup, trace, error) : NULL;
        ok = t->after[mode] != NULL;
    }
    texsim_scene_free(tuned);
    return ok;
}

static bool check_setup(const tuning *t, texsim_error *error)
{
    if (!(t->share > 0 && t->share <= 1))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the share must be above 0 and at most 1, such as 0.9");
    if (!texsim_options_check(&t->options, error))
        return false;
    if (scene_game(t->scene) != &elden_ring_game || scene_needs_repackaging(t->scene, &t->options))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "only an Elden Ring scene under its own policy has borders to tune");
    return true;
}

char *texsim_tune(const texsim_tune_setup *setup, const char *directory,
                  const texsim_monitor *monitor, texsim_error *error)
{
    if (!setup || !setup->scene || !directory) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "tuning needs a scene and a folder to write to");
        return NULL;
    }
    tuning t = {.scene = setup->scene,
                .options = setup->options ? *setup->options : texsim_options_default(),
                .share = setup->share == 0 ? TEXSIM_TUNE_SHARE : setup->share};
    char *text = NULL;
    if (check_setup(&t, error) && propose(&t, setup->may_lower, error) &&
        (!setup->trace || replay_both_ways(&t, setup->trace, monitor, error)))
        text = setup->json ? tuning_json(&t, error) : tuning_text(&t, directory, error);
    if (text && !tuning_save(&t, directory, error)) {
        free(text);
        text = NULL;
    }
    for (size_t mode = 0; mode < RESIDENCY_MODES; mode++) {
        texsim_summary_free(t.before[mode]);
        texsim_summary_free(t.after[mode]);
    }
    free(t.rows);
    return text;
}
