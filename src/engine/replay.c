/* Replaying a trace. */
#include "engine/replay.h"

#include "base/array.h"
#include "base/error.h"
#include "base/monitor.h"
#include "base/number.h"
#include "base/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { FRAMES_PER_REPORT = 16 };

static bool sets_pressure(const texsim_trace *trace)
{
    for (size_t i = 0; i < trace->event_count; i++)
        if (trace->events[i].kind == TEXSIM_EVENT_PRESSURE)
            return true;
    return false;
}

texsim_sim *replay_until(const texsim_setup *setup, const texsim_trace *trace,
                         replay_watcher *watch, void *context, texsim_error *error)
{
    if (!setup || !trace) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "a replay needs a setup and a trace");
        return NULL;
    }
    texsim_options options = setup->options ? *setup->options : texsim_options_default();
    /* A trace that sets the step anywhere has it from the start, in place of the balancer. */
    if (options.pressure == TEXSIM_PRESSURE_AUTO && sets_pressure(trace))
        options.pressure = 0;
    texsim_setup applied = *setup;
    applied.options = &options;

    texsim_frames *frames = texsim_frames_create(trace, options.fps, error);
    texsim_sim *sim = frames ? texsim_sim_create(&applied, error) : NULL;
    bool ok = sim != NULL;
    bool is_done = false;
    texsim_frame frame;
    for (uint64_t count = 0; ok && !is_done && texsim_frames_next(frames, &frame); count++)
        ok = (count % FRAMES_PER_REPORT != 0 ||
              monitor_progress(setup->monitor, "replaying", count, texsim_frames_count(frames),
                               error)) &&
             texsim_sim_step(sim, &frame, error) &&
             (!watch || watch(context, sim, &is_done, error));
    texsim_frames_free(frames);
    if (ok)
        return sim;
    texsim_sim_free(sim);
    return NULL;
}

static uint64_t hash_with(uint64_t hash, double value)
{
    uint64_t bits;
    value += 0.0; /* -0 becomes 0 */
    memcpy(&bits, &value, sizeof bits);
    return random_mix(hash + bits + 1);
}

static uint64_t hash_of(const texsim_trace *trace)
{
    uint64_t hash = 0;
    for (const texsim_trace_row *row = trace->rows; row < trace->rows + trace->row_count; row++) {
        texsim_vec3 at = row->camera.position;
        const double values[] = {row->time, at.x, at.y, at.z, row->camera.fov_y, row->event_count};
        for (size_t i = 0; i < COUNT_OF(values); i++)
            hash = hash_with(hash, values[i]);
    }
    for (size_t i = 0; i < trace->event_count; i++)
        hash = hash_with(hash_with(hash, trace->events[i].kind), trace->events[i].step);
    return hash;
}

texsim_summary *texsim_replay(const texsim_setup *setup, const texsim_trace *trace,
                              texsim_error *error)
{
    texsim_sim *sim = replay_until(setup, trace, NULL, NULL, error);
    texsim_summary *summary = sim ? texsim_sim_finish(sim, error) : NULL;
    texsim_sim_free(sim);
    if (summary)
        snprintf(summary->trace_hash, sizeof summary->trace_hash, "%016" PRIx64, hash_of(trace));
    if (!summary || summary->frames > 0)
        return summary;

    /* The figures of no frames at all would pass any limit. */
    texsim_summary_free(summary);
    error_set_in(error, TEXSIM_ERROR_USAGE, trace->path, 0,
                 "no frame lies between --from and --to; the trace runs from %s to %s s",
                 number_format(trace->rows[0].time).text,
                 number_format(trace->rows[trace->row_count - 1].time).text);
    return NULL;
}
