/* Replaying a whole trace. */
#include "base/error.h"
#include "base/monitor.h"
#include "base/number.h"
#include "texsim/sim.h"

enum { FRAMES_PER_REPORT = 16 };

static bool sets_pressure(const texsim_trace *trace)
{
    for (size_t i = 0; i < trace->event_count; i++)
        if (trace->events[i].kind == TEXSIM_EVENT_PRESSURE)
            return true;
    return false;
}

static bool step_all(texsim_sim *sim, texsim_frames *frames, const texsim_monitor *monitor,
                     texsim_error *error)
{
    texsim_frame frame;
    for (uint64_t done = 0; texsim_frames_next(frames, &frame); done++) {
        if (done % FRAMES_PER_REPORT == 0 &&
            !monitor_progress(monitor, "replaying", done, texsim_frames_count(frames), error))
            return false;
        if (!texsim_sim_step(sim, &frame, error))
            return false;
    }
    return true;
}

/* Figures of no frames at all would pass any limit. */
static bool refuse_window(const texsim_trace *trace, texsim_error *error)
{
    return FAIL_IN(error, TEXSIM_ERROR_USAGE, trace->path, 0,
                   "no frame lies between --from and --to; the trace runs from %s to %s s",
                   number_format(trace->rows[0].time).text,
                   number_format(trace->rows[trace->row_count - 1].time).text);
}

static bool check_window(const texsim_options *options, const texsim_trace *trace,
                         texsim_error *error)
{
    return (options->from <= trace->rows[trace->row_count - 1].time + TEXSIM_TIME_EPSILON &&
            options->to >= trace->rows[0].time - TEXSIM_TIME_EPSILON) ||
           refuse_window(trace, error);
}

texsim_summary *texsim_replay(const texsim_setup *setup, const texsim_trace *trace,
                              texsim_error *error)
{
    texsim_options options = setup->options ? *setup->options : texsim_options_default();
    /* A trace that sets the step anywhere has it from the start, in place of the balancer. */
    if (options.pressure == TEXSIM_PRESSURE_AUTO && sets_pressure(trace))
        options.pressure = 0;
    texsim_setup applied = *setup;
    applied.options = &options;

    texsim_frames *frames = texsim_frames_create(trace, options.fps, error);
    texsim_sim *sim =
        frames && check_window(&options, trace, error) ? texsim_sim_create(&applied, error) : NULL;
    texsim_summary *summary =
        sim && step_all(sim, frames, setup->monitor, error) ? texsim_sim_finish(sim, error) : NULL;
    texsim_sim_free(sim);
    texsim_frames_free(frames);
    if (summary && summary->frames == 0) {
        refuse_window(trace, error);
        texsim_summary_free(summary);
        return NULL;
    }
    return summary;
}
