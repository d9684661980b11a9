/* Choosing the instances of a question, and following them through a replay. */
#include "base/error.h"
#include "base/text.h"
#include "commands/explain/explanation.h"
#include "engine/replay.h"
#include "engine/sim.h"
#include "scene/repackage.h"
#include "trace/span.h"

#include <math.h>
#include <stdlib.h>

static bool add_subject(texsim_explanation *e, const texsim_question *question, uint32_t instance,
                        texsim_error *error)
{
    e->match_count++;
    return e->subjects.count == (question->limit ? question->limit : DEFAULT_SUBJECTS) ||
           ARRAY_PUSH(&e->subjects, ((subject){instance, .full_at = NAN}), error);
}

static bool choose_subjects(texsim_explanation *e, const texsim_question *question,
                            texsim_error *error)
{
    const texsim_scene *scene = e->scene;
    const char *pattern = question->instance ? question->instance : "*";
    uint32_t chosen = texsim_scene_find_instance(scene, pattern);
    bool is_pattern = chosen == TEXSIM_NONE;
    double nearest = INFINITY;
    for (uint32_t i = 0; is_pattern && i < scene->instance_count; i++) {
        if (!text_matches(pattern, scene->instances[i].name))
            continue;
        if (!question->near) {
            if (!add_subject(e, question, i, error))
                return false;
        } else if (texsim_box_distance(&scene->instances[i].box, *question->near) < nearest) {
            nearest = texsim_box_distance(&scene->instances[i].box, *question->near);
            chosen = i;
        }
    }
    if (chosen != TEXSIM_NONE)
        return add_subject(e, question, chosen, error);
    return e->subjects.count > 0 ||
           FAIL_IN(error, TEXSIM_ERROR_USAGE, scene->directory, 0,
                   "no instance is named '%s'; try a part of the name between two *, or --near "
                   "X,Y,Z",
                   pattern);
}

static bool has_same_reason(const texsim_explanation *e, const finding *a, const finding *b)
{
    bool is_about_a_mip = e->streams_mips && a->look != TEXSIM_LOOK_INACTIVE;
    return a->look == b->look && a->why == b->why && (!is_about_a_mip || a->asset == b->asset);
}

static bool take_slots(const texsim_explanation *e, subject *s, const texsim_sim *sim,
                       texsim_error *error)
{
    const texsim_model *model = &e->scene->models[e->scene->instances[s->instance].model];
    for (uint32_t i = 0; i < model->slot_count; i++) {
        texsim_slot_state slot = texsim_sim_slot(sim, s->instance, i);
        if (slot.texture != TEXSIM_NONE && !ARRAY_PUSH(&s->slots, slot, error))
            return false;
    }
    return true;
}

subject_sharpness subject_sharpness_of(const texsim_explanation *e, const subject *s)
{
    if (!s->slots.count)
        return (subject_sharpness){NAN, NAN, NAN};
    subject_sharpness whole = {0};
    for (size_t i = 0; i < s->slots.count; i++) {
        const texsim_slot_state *slot = &s->slots.items[i];
        whole.mips_short += slot->mips_short / (double)s->slots.count;
        whole.mips_magnified += slot->mips_magnified / (double)s->slots.count;
        if (slot->full_size > slot->low_size)
            whole.low_enough_from = fmax(whole.low_enough_from, slot->low_enough_from);
    }
    if (!e->is_moment || s->history.items[0].look == TEXSIM_LOOK_INACTIVE)
        whole.mips_short = whole.mips_magnified = NAN;
    return whole;
}

static bool follow_history(texsim_explanation *e, subject *s, const texsim_sim *sim,
                           texsim_error *error)
{
    finding now = finding_of_instance(sim, s->instance);
    if (s->history.count > 0 && has_same_reason(e, &s->history.items[s->history.count - 1], &now))
        return true;
    if (s->history.count == 0 && !take_slots(e, s, sim, error))
        return false;
    return finding_keep(&now, sim, s->instance, &e->memory, error) &&
           ARRAY_PUSH(&s->history, now, error);
}

static bool take_textures(texsim_explanation *e, subject *s, const texsim_sim *sim,
                          texsim_error *error)
{
    for (uint32_t i = 0; i < texsim_sim_instance(sim, s->instance).use_count; i++) {
        texsim_use use = texsim_sim_use(sim, s->instance, i).use;
        if (scene_chain_place(e->scene, use.asset) > 1)
            continue;
        texture_finding texture = {use, finding_of_texture(sim, s->instance, i)};
        if (!finding_keep(&texture.found, sim, s->instance, &e->memory, error) ||
            !ARRAY_PUSH(&s->textures, texture, error))
            return false;
    }
    return true;
}

static bool take_columns(texsim_explanation *e, subject *s, const texsim_sim *sim,
                         texsim_error *error)
{
    const texsim_policy *policy = texsim_sim_policy(sim);
    for (size_t i = 0; i < policy->column_count; i++) {
        texsim_figure column = {arena_text(&e->memory, policy->columns[i], error),
                                TEXSIM_UNIT_RATIO, texsim_sim_counters(sim)->columns[i]};
        if (!column.name || !ARRAY_PUSH(&s->columns, column, error))
            return false;
    }
    return true;
}

static bool take_moment(texsim_explanation *e, subject *s, const texsim_sim *sim,
                        texsim_error *error)
{
    return follow_history(e, s, sim, error) && take_textures(e, s, sim, error) &&
           take_columns(e, s, sim, error);
}

static bool take_policy(texsim_explanation *e, const texsim_sim *sim, texsim_error *error)
{
    const texsim_policy *policy = texsim_sim_policy(sim);
    e->is_per_asset = policy->scope == TEXSIM_LEVEL_PER_ASSET;
    e->ignores_fov = policy->ignores_fov;
    e->policy_name = arena_text(&e->memory, policy->name ? policy->name : "the policy", error);
    return e->policy_name != NULL;
}

typedef struct follower {
    texsim_explanation *explanation;
    double at;
    uint64_t frames_left;
} follower;

static bool is_answered(const subject *s)
{
    return s->history.count > 0 && !isnan(s->full_at);
}

static bool follow_moment(const follower *f, subject *s, const texsim_sim *sim, texsim_error *error)
{
    if (is_answered(s))
        return true;
    double time = texsim_sim_counters(sim)->input.time;
    if (finding_look(sim, s->instance) != TEXSIM_LOOK_FULL)
        s->full_at = NAN;
    else if (isnan(s->full_at))
        s->full_at = time;
    /* The trace may end between two frames; the last one stays on screen until then. */
    bool is_early = time < f->at - TEXSIM_TIME_EPSILON && f->frames_left > 0;
    return s->history.count > 0 || is_early || take_moment(f->explanation, s, sim, error);
}

static bool follow_frame(void *context, const texsim_sim *sim, bool *is_done, texsim_error *error)
{
    follower *f = context;
    f->frames_left--;
    texsim_explanation *e = f->explanation;
    *is_done = true;
    for (size_t i = 0; i < e->subjects.count; i++) {
        subject *s = &e->subjects.items[i];
        if (!(e->is_moment ? follow_moment(f, s, sim, error) : follow_history(e, s, sim, error)))
            return false;
        *is_done &= is_answered(s);
    }
    return true;
}

static bool follow(texsim_explanation *e, const texsim_setup *setup, const texsim_trace *trace,
                   double at, texsim_error *error)
{
    /* Under the model clock, real decodes would change nothing. */
    texsim_options options = setup->options ? *setup->options : texsim_options_default();
    if (options.clock == TEXSIM_CLOCK_MODEL)
        options.decode = TEXSIM_DECODE_NONE;
    texsim_setup quick = *setup;
    quick.options = &options;

    texsim_frames *frames = texsim_frames_create(trace, options.fps, error);
    if (!frames)
        return false;
    follower f = {e, at, texsim_frames_count(frames)};
    texsim_frames_free(frames);
    if (e->is_moment && !trace_check_time(trace, at, error))
        return false;
    texsim_sim *sim = replay_until(&quick, trace, follow_frame, &f, error);
    bool ok = sim && take_policy(e, sim, error);
    texsim_sim_free(sim);
    return ok;
}

static texsim_explanation *begin_explanation(const texsim_scene *scene,
                                             const texsim_question *question, texsim_error *error)
{
    texsim_explanation *e = array_new(1, sizeof *e, error);
    if (!e)
        return NULL;
    e->scene = scene;
    for (uint32_t i = 0; i < scene->asset_count; i++)
        e->streams_mips |= scene_chain_place(scene, i) > 0;
    if (choose_subjects(e, question, error))
        return e;
    texsim_explanation_free(e);
    return NULL;
}

texsim_explanation *texsim_explain(const texsim_setup *setup, const texsim_trace *trace,
                                   const texsim_question *question, texsim_error *error)
{
    if (!setup || !setup->scene || !trace || !question) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "explaining needs a scene, a trace and a question");
        return NULL;
    }
    texsim_explanation *e = begin_explanation(setup->scene, question, error);
    if (!e)
        return NULL;
    e->is_moment = question->at != NULL;
    e->knows_full_at = true;
    if (follow(e, setup, trace, question->at ? *question->at : NAN, error))
        return e;
    texsim_explanation_free(e);
    return NULL;
}

static bool check_running(const texsim_sim *sim, const texsim_question *question,
                          texsim_error *error)
{
    if (!sim || !question)
        return FAIL(error, TEXSIM_ERROR_USAGE, "explaining needs a simulation and a question");
    if (question->at)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "a running simulation knows only its last frame; leave `at` NULL");
    return (sim->frames_stepped > 0 && !sim->is_over) ||
           FAIL(error, TEXSIM_ERROR_USAGE,
                "the simulation is not running; explain after a step, and before it is finished");
}

texsim_explanation *texsim_explain_now(const texsim_sim *sim, const texsim_question *question,
                                       texsim_error *error)
{
    if (!check_running(sim, question, error))
        return NULL;
    texsim_explanation *e = begin_explanation(sim->rules.scene, question, error);
    if (!e)
        return NULL;
    e->is_moment = true;
    bool ok = take_policy(e, sim, error);
    for (size_t i = 0; ok && i < e->subjects.count; i++)
        ok = take_moment(e, &e->subjects.items[i], sim, error);
    if (ok)
        return e;
    texsim_explanation_free(e);
    return NULL;
}

void texsim_explanation_free(texsim_explanation *explanation)
{
    if (!explanation)
        return;
    for (size_t i = 0; i < explanation->subjects.count; i++) {
        free(explanation->subjects.items[i].history.items);
        free(explanation->subjects.items[i].slots.items);
        free(explanation->subjects.items[i].textures.items);
        free(explanation->subjects.items[i].columns.items);
    }
    free(explanation->subjects.items);
    arena_free(&explanation->memory);
    free(explanation);
}
