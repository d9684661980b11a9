/* A simulation: putting it together, and one frame of it. */
#include "engine/sim.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/monitor.h"
#include "base/number.h"
#include "engine/drawn_state.h"
#include "engine/summary.h"
#include "scene/game.h"
#include "scene/repackage.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

const char *texsim_version(void)
{
    return TEXSIM_VERSION;
}

void sim_warn_of_other_games(const texsim_options *options, const char *game,
                             const texsim_monitor *monitor)
{
    for (size_t i = 0; i < texsim_option_count(); i++) {
        const texsim_option *option = texsim_option_at(i);
        if ((options->given >> i & 1) && option->game && strcmp(option->game, game) != 0)
            monitor_warn(monitor, "--%s is an option of %s, and does nothing under %s",
                         option->name, option->game, game);
    }
}

static bool check_packaging(const texsim_setup *setup, const texsim_options *options,
                            texsim_error *error)
{
    const texsim_scene *scene = setup->scene;
    if (!setup->policy)
        return !scene_needs_repackaging(scene, options) ||
               FAIL(error, TEXSIM_ERROR_USAGE,
                    "this rule needs the textures packaged its own way; pass the scene through "
                    "texsim_scene_repackage first");
    for (uint32_t i = 0; setup->policy != scene_game(scene)->policy && i < scene->asset_count; i++)
        if (scene_chain_place(scene, i))
            return FAIL(
                error, TEXSIM_ERROR_USAGE,
                "the scene is packaged for %s alone; give your policy the scene as it was loaded",
                scene->game);
    return true;
}

static bool take_setup(texsim_sim *sim, const texsim_setup *setup, texsim_error *error)
{
    if (!setup || !setup->scene || (setup->observer_count && !setup->observers))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "a setup needs a scene, and the observers it counts");
    const texsim_policy *policy =
        setup->policy ? setup->policy : texsim_policy_find(setup->scene->game, error);
    sim->options = setup->options ? *setup->options : texsim_options_default();
    if (!policy || !texsim_options_check(&sim->options, error) ||
        !check_packaging(setup, &sim->options, error))
        return false;
    if (policy->column_count && !policy->columns)
        return FAIL(error, TEXSIM_ERROR_USAGE, "the policy counts columns and names none");
    if (!setup->policy)
        sim_warn_of_other_games(&sim->options, policy->name, setup->monitor);
    if (sim->options.speed != 1 && sim->options.clock == TEXSIM_CLOCK_MODEL)
        monitor_warn(setup->monitor, "--speed does nothing without --clock live");
    if (!policy->can_keep_both)
        sim->options.residency = TEXSIM_RESIDENCY_ON_DEMAND;
    bool is_built_in_memory = !setup->scene->directory;
    sim->rules = (rules){
        .scene = setup->scene,
        .options = &sim->options,
        .policy = policy,
        .monitor = setup->monitor,
        .checks_thresholds = (setup->policy || is_built_in_memory) && sim->options.border_scale > 0,
    };
    if (is_built_in_memory)
        rules_check_ranges(&sim->rules);

    sim->counters.columns = sim->columns = array_new(policy->column_count, sizeof(double), error);
    sim->out.observers = array_new(setup->observer_count, sizeof *sim->out.observers, error);
    if (!sim->columns || !sim->out.observers)
        return false;
    for (; sim->out.observer_count < setup->observer_count; sim->out.observer_count++)
        sim->out.observers[sim->out.observer_count] = setup->observers[sim->out.observer_count];
    return true;
}

static bool create_residency(texsim_sim *sim, texsim_error *error)
{
    const texsim_scene *scene = sim->rules.scene;
    sim->forms = (store){.scene = scene,
                         .users = &sim->users,
                         .out = &sim->out,
                         .counters = &sim->counters,
                         .is_instant = sim->options.clock == TEXSIM_CLOCK_MODEL &&
                                       sim->options.device.instant};
    sim->forms.loads = loader_create(scene, &sim->options, sim->rules.monitor, error);
    if (!sim->forms.loads || !store_create(&sim->forms, error))
        return false;
    sim->out.sums = totals_create(scene, &sim->options, error);
    sim->residency = sim->out.sums ? residency_create(&sim->forms, &sim->options, error) : NULL;
    if (sim->residency)
        sim->sharpness =
            sharpness_meter_create(&sim->rules, &sim->view, &sim->counters, sim->out.sums, error);
    return sim->sharpness != NULL;
}

static bool create_selection(texsim_sim *sim, texsim_error *error)
{
    const texsim_policy *policy = sim->rules.policy;
    sim_init_host(sim);
    sim->rules.policy_state =
        policy->create ? policy->create(policy->context, &sim->host, error) : policy->context;
    if (policy->create && !sim->rules.policy_state)
        return false;
    sim->selection = selection_create(&sim->instances, sim->options.selection, error);
    return sim->selection != NULL;
}

texsim_sim *texsim_sim_create(const texsim_setup *setup, texsim_error *error)
{
    texsim_sim *sim = array_new(1, sizeof *sim, error);
    if (!sim)
        return NULL;
    sim->created = uv_hrtime();
    if (take_setup(sim, setup, error) && rules_prepare(&sim->rules, error) &&
        tracked_set_create(&sim->instances, &sim->rules, error) &&
        demand_create(&sim->users, &sim->instances, error) &&
        what_if_create(&sim->what_if, &sim->users, error) && create_residency(sim, error) &&
        create_selection(sim, error))
        return sim;
    texsim_sim_free(sim);
    return NULL;
}

void texsim_sim_free(texsim_sim *sim)
{
    if (!sim)
        return;
    if (sim->rules.policy_state && sim->rules.policy->destroy)
        sim->rules.policy->destroy(sim->rules.policy_state);
    selection_free(sim->selection);
    sharpness_meter_free(sim->sharpness);
    residency_free(sim->residency);
    totals_free(sim->out.sums);
    loader_free(sim->forms.loads);
    store_free(&sim->forms);
    what_if_free(&sim->what_if);
    demand_free(&sim->users);
    tracked_set_free(&sim->instances);
    rules_free(&sim->rules);
    free(sim->out.observers);
    free(sim->columns);
    free(sim);
}

static bool check_running(const texsim_sim *sim, texsim_error *error)
{
    return !sim->is_over ||
           FAIL(error, TEXSIM_ERROR_USAGE, "the simulation has finished or failed; create another");
}

static bool check_frame(const texsim_sim *sim, const texsim_frame *frame, texsim_error *error)
{
    if (!isfinite(frame->time) || (sim->frames_stepped && frame->time < sim->counters.input.time))
        return FAIL(error, TEXSIM_ERROR_USAGE, "a frame's time is %s; it must never decrease",
                    number_format(frame->time).text);
    if (!(frame->camera.fov_y > 0 && frame->camera.fov_y < 180))
        return FAIL(error, TEXSIM_ERROR_USAGE, "a field of view is %s; give degrees below 180",
                    number_format(frame->camera.fov_y).text);
    if (frame->event_count && !frame->events)
        return FAIL(error, TEXSIM_ERROR_USAGE, "a frame counts events and has none");
    for (size_t i = 0; i < frame->event_count; i++) {
        const texsim_event *event = &frame->events[i];
        if ((unsigned)event->kind > TEXSIM_EVENT_PRESSURE)
            return FAIL(error, TEXSIM_ERROR_USAGE, "event kind %d is unknown", (int)event->kind);
        if (event->kind == TEXSIM_EVENT_PRESSURE &&
            (event->step < 0 || event->step > TEXSIM_MAX_PRESSURE))
            return FAIL(error, TEXSIM_ERROR_USAGE, "a pressure step is %d; give 0 to %d",
                        event->step, TEXSIM_MAX_PRESSURE);
    }
    return geometry_check_point(frame->camera.position, "the camera", error);
}

static void take_frame(texsim_sim *sim, const texsim_frame *frame)
{
    texsim_frame_record *counters = &sim->counters;
    counters->frame = sim->frames_stepped++;
    counters->input = *frame;
    if (sim->options.fov != 0)
        counters->input.camera.fov_y = sim->options.fov;
    for (size_t i = 0; i < frame->event_count; i++) {
        texsim_event_kind kind = frame->events[i].kind;
        if (kind == TEXSIM_EVENT_LOAD_BEGIN || kind == TEXSIM_EVENT_LOAD_END)
            counters->in_map_load = kind == TEXSIM_EVENT_LOAD_BEGIN;
    }
}

static bool apply_events(texsim_sim *sim, texsim_error *error)
{
    const texsim_policy *policy = sim->rules.policy;
    const texsim_frame *frame = &sim->counters.input;
    texsim_factors factors = {.ka = 1, .kb = 1};
    if (policy->begin_frame &&
        !policy->begin_frame(sim->rules.policy_state, frame, &factors, error))
        return false;
    if (!(factors.ka >= 0 && factors.kb >= 0 && isfinite(factors.ka + factors.kb)))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the policy's factors must be finite, and 0 or more");
    double fov_factor = texsim_fov_factor(frame->camera.fov_y);
    sim->view = (viewpoint){frame->camera.position, fov_factor,
                            policy->ignores_fov ? 1 : fov_factor, factors};
    texsim_factors on_d = texsim_sim_factors(sim);
    sim->counters.ka = on_d.ka;
    sim->counters.kb = on_d.kb;
    return true;
}

static bool settle_residency(texsim_sim *sim, texsim_error *error)
{
    demand_follow_changes(&sim->users);
    what_if_follow_changes(&sim->what_if);
    residency_settle(sim->residency, &sim->view);
    return !sim->out.failed && store_end_frame(&sim->forms, error);
}

static policy_status status_of_policy(const texsim_sim *sim)
{
    const texsim_policy *policy = sim->rules.policy;
    const texsim_factors *factors = &sim->view.factors;
    return (policy_status){
        .is_holding_back = factors->ramping || factors->gate,
        .has_work_left = policy->is_settled && !policy->is_settled(sim->rules.policy_state),
        .asks_for_less = factors->ka < 1,
    };
}

static bool record_frame(texsim_sim *sim, bool is_measured, texsim_error *error)
{
    const texsim_policy *policy = sim->rules.policy;
    if (!drawn_state_update(&sim->instances, &sim->forms, sim->sharpness, error))
        return false;
    if (policy->end_frame && !policy->end_frame(sim->rules.policy_state, &sim->counters.input,
                                                is_measured, sim->columns, error))
        return false;
    if (!totals_end_frame(sim->out.sums, &sim->counters, status_of_policy(sim), error))
        return false;
    record_sink_frame(&sim->out, sim, &sim->counters, policy->column_count);
    return !sim->out.failed;
}

bool texsim_sim_step(texsim_sim *sim, const texsim_frame *frame, texsim_error *error)
{
    if (!check_running(sim, error) || !check_frame(sim, frame, error))
        return false;
    take_frame(sim, frame);
    sim->out.error = error;
    bool is_measured = totals_begin_frame(sim->out.sums, frame->time);
    bool ok = store_begin_frame(&sim->forms, error) && apply_events(sim, error) &&
              selection_step(sim->selection, &sim->view, error) && settle_residency(sim, error) &&
              record_frame(sim, is_measured, error);
    sim->is_over = !ok;
    return ok;
}

static bool complete_summary(texsim_summary *summary, const rules *r, texsim_error *error)
{
    const texsim_policy *policy = r->policy;
    return summary_set_game(summary, policy->name ? policy->name : r->scene->game, error) &&
           summary_list_figures(summary, r->scene, error) &&
           summary_add_caveats(summary, r, error) &&
           (!policy->summarise || policy->summarise(r->policy_state, summary, error));
}

texsim_summary *texsim_sim_finish(texsim_sim *sim, texsim_error *error)
{
    if (!check_running(sim, error))
        return NULL;
    sim->is_over = true;
    sim->out.error = error;
    store_finish(&sim->forms);
    texsim_measured measured = {0};
    if (sim->out.failed || !loader_finish(sim->forms.loads, &measured, error))
        return NULL;
    measured.wall_seconds = (double)(uv_hrtime() - sim->created) * 1e-9;

    totals_close_last_frame(sim->out.sums);
    drawn_state_finish(&sim->users, sim->out.sums);
    texsim_summary *summary = totals_take_summary(sim->out.sums);
    summary->measured = measured;
    sharpness_meter_summarise(sim->sharpness, summary);
    snprintf(summary->digest, sizeof summary->digest, "%016" PRIx64, sim->out.digest);
    if (complete_summary(summary, &sim->rules, error))
        return summary;
    texsim_summary_free(summary);
    return NULL;
}
