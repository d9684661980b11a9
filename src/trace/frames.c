/* The camera at each row and at each frame, and what cuts and map loads do to it. */
#include "trace/trace.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/limits.h"
#include "base/number.h"
#include "trace/span.h"

#include <stdlib.h>

static bool row_has(const texsim_trace *trace, size_t index, texsim_event_kind kind)
{
    const texsim_trace_row *row = &trace->rows[index];
    for (uint32_t i = 0; i < row->event_count; i++)
        if (trace->events[row->first_event + i].kind == kind)
            return true;
    return false;
}

/* The camera during the load that a row begins. */
static texsim_camera destination(const texsim_trace *trace, size_t begin)
{
    for (size_t i = begin + 1; i < trace->row_count; i++)
        if (row_has(trace, i, TEXSIM_EVENT_LOAD_END))
            return trace->rows[i].camera;
    return trace->rows[begin].camera;
}

bool trace_walk_next(trace_walk *walk)
{
    const texsim_trace *trace = walk->trace;
    if (walk->passed == trace->row_count)
        return false;
    size_t index = walk->passed++;
    const texsim_trace_row *row = &trace->rows[index];
    bool began = false;
    for (uint32_t i = 0; i < row->event_count; i++) {
        texsim_event_kind kind = trace->events[row->first_event + i].kind;
        if (kind == TEXSIM_EVENT_LOAD_BEGIN && !walk->loading)
            began = walk->loading = true;
        else if (kind == TEXSIM_EVENT_LOAD_END)
            walk->loading = false;
    }
    walk->time = row->time;
    if (!walk->loading)
        walk->camera = row->camera;
    else if (began)
        walk->camera = destination(trace, index);
    return true;
}

bool trace_walk_glides(const trace_walk *walk)
{
    return walk->passed && walk->passed < walk->trace->row_count && !walk->loading &&
           !row_has(walk->trace, walk->passed, TEXSIM_EVENT_CUT) &&
           !row_has(walk->trace, walk->passed, TEXSIM_EVENT_LOAD_BEGIN);
}

/* Frames. */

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

bool trace_check_time(const texsim_trace *trace, double time, texsim_error *error)
{
    if (trace->row_count == 0)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, trace->path, 0, "the trace has no rows");
    double first = trace->rows[0].time, last = trace->rows[trace->row_count - 1].time;
    return (time >= first - TEXSIM_TIME_EPSILON && time <= last + TEXSIM_TIME_EPSILON) ||
           FAIL_IN(error, TEXSIM_ERROR_USAGE, trace->path, 0,
                   "there is no frame at %s s; give a time from %s to %s", number_format(time).text,
                   number_format(first).text, number_format(last).text);
}
