/* Sampling a trace into frames. */
#include "base/error.h"
#include "base/geometry.h"
#include "base/limits.h"
#include "base/number.h"
#include "trace/walk.h"

#include <stdlib.h>

struct texsim_frames {
    trace_walk walk;
    double fps;
    uint64_t count, next;
    size_t events_given;
};

static bool count_frames(const texsim_trace *trace, double fps, uint64_t *count,
                         texsim_error *error)
{
    if (!trace->row_count)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, trace->path, 0,
                       "the trace has no rows; it needs at least one");
    if (fps == TEXSIM_FPS_TRACE) {
        *count = trace->row_count;
        return true;
    }
    if (!(fps > 0 && isfinite(fps)))
        return FAIL(error, TEXSIM_ERROR_USAGE, "the frame rate must be above 0");
    double duration = trace->rows[trace->row_count - 1].time - trace->rows[0].time;
    double frames = floor((duration + TEXSIM_TIME_EPSILON) * fps) + 1;
    if (frames > LIMIT_FRAMES)
        return FAIL_IN(error, TEXSIM_ERROR_LIMIT, trace->path, 0,
                       "%s s at %s fps is past the limit of %s frames; check that time is in "
                       "seconds, or lower --fps",
                       number_format(duration).text, number_format(fps).text,
                       number_format_count(LIMIT_FRAMES).text);
    *count = (uint64_t)frames;
    return true;
}

texsim_frames *texsim_frames_create(const texsim_trace *trace, double fps, texsim_error *error)
{
    uint64_t count;
    if (!count_frames(trace, fps, &count, error))
        return NULL;
    texsim_frames *frames = array_new(1, sizeof *frames, error);
    if (frames)
        *frames = (texsim_frames){.walk = {.trace = trace}, .fps = fps, .count = count};
    return frames;
}

uint64_t texsim_frames_count(const texsim_frames *frames)
{
    return frames->count;
}

void texsim_frames_free(texsim_frames *frames)
{
    free(frames);
}

static texsim_camera camera_at(trace_walk *walk, double time)
{
    const texsim_trace *trace = walk->trace;
    while (walk->passed < trace->row_count &&
           trace->rows[walk->passed].time <= time + TEXSIM_TIME_EPSILON)
        trace_walk_next(walk);
    texsim_camera from = walk->camera;
    if (time - walk->time <= TEXSIM_TIME_EPSILON || !trace_walk_glides(walk))
        return from;
    const texsim_trace_row *to = &trace->rows[walk->passed];
    return camera_between(from, to->camera, (time - walk->time) / (to->time - walk->time));
}

/* The events of the rows passed since the frame before. */
static void take_events(texsim_frames *frames, texsim_frame *frame)
{
    const texsim_trace *trace = frames->walk.trace;
    const texsim_trace_row *last = &trace->rows[frames->walk.passed - 1];
    frame->event_count = last->first_event + last->event_count - frames->events_given;
    frame->events = frame->event_count ? &trace->events[frames->events_given] : NULL;
    frames->events_given += frame->event_count;
}

bool texsim_frames_next(texsim_frames *frames, texsim_frame *frame)
{
    trace_walk *walk = &frames->walk;
    if (frames->next == frames->count)
        return false;
    if (frames->fps == TEXSIM_FPS_TRACE) {
        trace_walk_next(walk);
        frame->time = walk->time;
        frame->camera = walk->camera;
    } else {
        frame->time = walk->trace->rows[0].time + (double)frames->next / frames->fps;
        frame->camera = camera_at(walk, frame->time);
    }
    take_events(frames, frame);
    frames->next++;
    return true;
}
