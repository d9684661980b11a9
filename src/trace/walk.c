/* What cuts and map loads do to the camera. */
#include "trace/walk.h"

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
