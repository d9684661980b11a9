/* Choosing the instances of a question, and following them through a replay. */
#include "base/error.h"
#include "base/text.h"
#include "commands/explain/explanation.h"
#include "engine/replay.h"
#include "trace/span.h"

#include <math.h>
#include <stdlib.h>

static void add_subject(texsim_explanation *e, uint32_t instance)
{
    e->match_count++;
    if (e->subject_count < MOST_SUBJECTS)
        e->subjects[e->subject_count++] = (subject){instance, .full_at = NAN};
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
            add_subject(e, i);
        } else if (texsim_box_distance(&scene->instances[i].box, *question->near) < nearest) {
            nearest = texsim_box_distance(&scene->instances[i].box, *question->near);
            chosen = i;
        }
    }
    if (chosen != TEXSIM_NONE)
        add_subject(e, chosen);
    return e->subject_count > 0 ||
           FAIL_IN(error, TEXSIM_ERROR_USAGE, scene->directory, 0,
                   "no instance is named '%s'; try a part of the name between two *, or --near "
                   "X,Y,Z",
                   pattern);
}

/* The gate's text is the policy's, and may not outlast the frame. */
static bool keep_gate(texsim_explanation *e, finding *f, texsim_error *error)
{
    if (!f->factors.gate)
        return true;
    f->factors.gate = arena_text(&e->memory, f->factors.gate, error);
    return f->factors.gate != NULL;
}

static bool is_same_story(const finding *a, const finding *b)
{
    return a->look == b->look && a->why == b->why;
}

static bool follow_history(texsim_explanation *e, subject *s, finding now, texsim_error *error)
{
    if (s->history.count > 0 && is_same_story(&s->history.items[s->history.count - 1], &now))
        return true;
    return keep_gate(e, &now, error) && ARRAY_PUSH(&s->history, now, error);
}

static bool take_textures(texsim_explanation *e, subject *s, const texsim_sim *sim,
                          texsim_error *error)
{
    for (uint32_t i = 0; i < texsim_sim_instance(sim, s->instance).use_count; i++) {
        texture_finding texture = {texsim_sim_use(sim, s->instance, i).use,
                                   finding_of_use(sim, e->scene, s->instance, i)};
        if (!keep_gate(e, &texture.found, error) || !ARRAY_PUSH(&s->textures, texture, error))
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

typedef struct follower {
    texsim_explanation *explanation;
    double at;
    uint64_t frames_left;
} follower;

static bool follow_moment(const follower *f, subject *s, const texsim_sim *sim, finding now,
                          texsim_error *error)
{
    bool is_full = now.look == TEXSIM_LOOK_FULL;
    if (is_full && isnan(s->full_at))
        s->full_at = now.time;
    if (s->history.count > 0)
        return true;
    if (!is_full)
        s->full_at = NAN;
    /* The trace may end between two frames; the last one stays on screen until then. */
    return (now.time < f->at - TEXSIM_TIME_EPSILON && f->frames_left > 0) ||
           (follow_history(f->explanation, s, now, error) &&
            take_textures(f->explanation, s, sim, error) &&
            take_columns(f->explanation, s, sim, error));
}

static bool is_answered(const subject *s)
{
    return s->history.count > 0 && !isnan(s->full_at);
}

static bool follow_frame(void *context, const texsim_sim *sim, bool *is_done, texsim_error *error)
{
    follower *f = context;
    f->frames_left--;
    texsim_explanation *e = f->explanation;
    e->rule = rule_of(sim);
    *is_done = true;
    for (size_t i = 0; i < e->subject_count; i++) {
        subject *s = &e->subjects[i];
        finding now = finding_of_instance(sim, e->scene, s->instance);
        if (!(e->is_moment ? follow_moment(f, s, sim, now, error)
                           : follow_history(e, s, now, error)))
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
    bool ok = sim != NULL;
    texsim_sim_free(sim);
    return ok;
}

texsim_explanation *texsim_explain(const texsim_setup *setup, const texsim_trace *trace,
                                   const texsim_question *question, texsim_error *error)
{
    texsim_explanation *e = array_new(1, sizeof *e, error);
    if (!e)
        return NULL;
    e->scene = setup->scene;
    e->is_moment = question->at != NULL;
    if (choose_subjects(e, question, error) &&
        follow(e, setup, trace, question->at ? *question->at : NAN, error))
        return e;
    texsim_explanation_free(e);
    return NULL;
}

void texsim_explanation_free(texsim_explanation *explanation)
{
    if (!explanation)
        return;
    for (size_t i = 0; i < explanation->subject_count; i++) {
        free(explanation->subjects[i].history.items);
        free(explanation->subjects[i].textures.items);
        free(explanation->subjects[i].columns.items);
    }
    arena_free(&explanation->memory);
    free(explanation);
}
