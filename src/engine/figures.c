/* Completing a summary. */
#include "engine/figures.h"

#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "engine/capacity.h"
#include "engine/summary.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A field's name in the struct is its name in summary.json. */
/* clang-format off */
#define FIGURE(field, unit) {#field, TEXSIM_UNIT_##unit, (double)s->field}
/* clang-format on */

static double rate(uint64_t bytes, double seconds)
{
    return seconds > 0 ? (double)bytes / seconds : 0;
}

/* A load's bytes all count in the frame that it ends in, however long it took. A second with more
 * than the device can do holds work that began before it, at the device's full speed. */
static void stop_peaks_at_device(texsim_summary *s, const texsim_scene *scene)
{
    capacity limits = capacity_of(s, scene);
    /* fmin passes over NAN, which is no limit. */
    s->peak_read_bytes_per_second =
        fmin(s->peak_read_bytes_per_second, limits.read_bytes_per_second);
    s->peak_decode_bytes_per_second =
        fmin(s->peak_decode_bytes_per_second, limits.decode_bytes_per_second);
}

static bool add_figures(texsim_summary *s, texsim_error *error)
{
    const texsim_measured *real = &s->measured;
    const texsim_figure figures[] = {
        FIGURE(frames, COUNT),
        FIGURE(switches, COUNT),
        FIGURE(start_time, SECONDS),
        FIGURE(end_time, SECONDS),
        FIGURE(peak_wanted_bytes, BYTES),
        FIGURE(peak_needed_bytes, BYTES),
        FIGURE(peak_resident_bytes, BYTES),
        FIGURE(peak_resident_time, SECONDS),
        FIGURE(peak_in_use_bytes, BYTES),
        FIGURE(peak_over_budget_bytes, BYTES),
        FIGURE(read_bytes, BYTES),
        FIGURE(decoded_bytes, BYTES),
        FIGURE(initial_load.read_bytes, BYTES),
        FIGURE(initial_load.decoded_bytes, BYTES),
        FIGURE(peak_read_bytes_per_second, BYTES_PER_SECOND),
        FIGURE(peak_decode_bytes_per_second, BYTES_PER_SECOND),
        FIGURE(peak_asked_read_bytes_per_second, BYTES_PER_SECOND),
        FIGURE(peak_asked_decode_bytes_per_second, BYTES_PER_SECOND),
        FIGURE(loads, COUNT),
        FIGURE(reloads, COUNT),
        FIGURE(cancelled_loads, COUNT),
        FIGURE(evictions, COUNT),
        FIGURE(refusals, COUNT),
        FIGURE(load_latency.p50, SECONDS),
        FIGURE(load_latency.p95, SECONDS),
        FIGURE(load_latency.p99, SECONDS),
        FIGURE(load_latency.max, SECONDS),
        FIGURE(blurry_instance_seconds, SECONDS),
        FIGURE(missing_instance_seconds, SECONDS),
        FIGURE(longest_settle_seconds, SECONDS),
        {"worst_pop_in_seconds", TEXSIM_UNIT_SECONDS, s->worst_pop_in.seconds},
        FIGURE(measured.wall_seconds, SECONDS),
        FIGURE(measured.threads, COUNT),
        FIGURE(measured.files, COUNT),
        FIGURE(measured.failed_files, COUNT),
        FIGURE(measured.read_bytes, BYTES),
        FIGURE(measured.decoded_bytes, BYTES),
        FIGURE(measured.read_seconds, SECONDS),
        FIGURE(measured.decode_seconds, SECONDS),
        FIGURE(measured.busy_seconds, SECONDS),
        {"measured.decode_bytes_per_second", TEXSIM_UNIT_BYTES_PER_SECOND,
         rate(real->decoded_bytes, real->busy_seconds)},
        {"measured.decode_bytes_per_thread_second", TEXSIM_UNIT_BYTES_PER_SECOND,
         rate(real->decoded_bytes, real->decode_seconds)},
        FIGURE(measured.late_frames, COUNT),
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (!texsim_summary_add_figure(s, figures[i], error))
            return false;
    s->first_policy_figure = s->figure_count;
    return true;
}

static bool has_range(const rules *r)
{
    for (uint32_t i = 0; i < r->scene->instance_count; i++)
        if (isfinite(rules_range(r, &r->scene->instances[i])))
            return true;
    return false;
}

static bool has_pin(const texsim_scene *scene)
{
    for (uint32_t i = 0; i < scene->asset_count; i++)
        if (scene->assets[i].pin != TEXSIM_PIN_NONE)
            return true;
    return false;
}

static bool add_assumptions(texsim_summary *s, const rules *r, texsim_error *error)
{
    const texsim_options *options = r->options;
    const struct {
        bool applies;
        const char *name, *text;
    } assumed[] = {
        {true, "activation",
         has_range(r) ? "an instance is active within its draw distance and its range"
                      : "every instance is always active"},
        {true, "linger", "a form that is no longer needed stays for the linger time"},
        {options->budget != TEXSIM_NO_BUDGET, "budget",
         "unneeded forms go first, then the least urgent; required forms are never refused"},
        {options->clock == TEXSIM_CLOCK_MODEL, "device",
         options->device.calibrated ? "loads take the time of a model with measured figures"
                                    : "loads take the time of a model with assumed figures"},
        {has_pin(r->scene), "pins", "the slots of a pinned asset ignore the level"},
    };
    for (size_t i = 0; i < COUNT_OF(assumed); i++)
        if (assumed[i].applies &&
            !texsim_summary_add_assumption(s, assumed[i].name, assumed[i].text, error))
            return false;
    return true;
}

static bool note_excess(texsim_summary *s, texsim_error *error)
{
    if (s->peak_over_budget_bytes == 0)
        return true;
    char note[128];
    snprintf(note, sizeof note, "Forms that must be resident exceed the budget by up to %s.",
             number_format_bytes((double)s->peak_over_budget_bytes).text);
    return texsim_summary_add_note(s, note, error);
}

/* A model misspelt in one row of its table is a new model, and the real one loses that slot. */
static bool note_unplaced_models(texsim_summary *s, const texsim_scene *scene, texsim_error *error)
{
    bool *is_placed = array_new(scene->model_count, sizeof *is_placed, error);
    if (!is_placed)
        return false;
    uint32_t unplaced = scene->model_count;
    for (uint32_t i = 0; unplaced > 0 && i < scene->instance_count; i++) {
        unplaced -= !is_placed[scene->instances[i].model];
        is_placed[scene->instances[i].model] = true;
    }
    uint32_t first = 0;
    while (unplaced > 0 && is_placed[first])
        first++;
    free(is_placed);
    if (unplaced == 0)
        return true;
    char *note =
        text_printf(error, "Models that no instance uses cost nothing: %s, the first being \"%s\".",
                    number_format_count(unplaced).text, scene->models[first].name);
    bool ok = note && texsim_summary_add_note(s, note, error);
    free(note);
    return ok;
}

bool figures_complete(texsim_summary *summary, const rules *r, texsim_error *error)
{
    const texsim_policy *policy = r->policy;
    stop_peaks_at_device(summary, r->scene);
    return summary_set_game(summary, policy->name ? policy->name : r->scene->game, error) &&
           add_figures(summary, error) && add_assumptions(summary, r, error) &&
           note_excess(summary, error) && note_unplaced_models(summary, r->scene, error) &&
           (!policy->summarise || policy->summarise(r->policy_state, summary, error));
}
