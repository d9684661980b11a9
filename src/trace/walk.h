/* Going through a trace row by row, with the camera that each row really gives. */
#ifndef TRACE_WALK_H
#define TRACE_WALK_H

#include "texsim/trace.h"

/* Start it as {.trace = trace}. The other fields describe the row last passed. */
typedef struct trace_walk {
    const texsim_trace *trace;
    size_t passed; /* how many rows */
    double time;
    texsim_camera camera; /* during a load, that of its end */
    bool loading;
} trace_walk;

/* Passes one row; false if there is none left. */
bool trace_walk_next(trace_walk *walk);

/* Whether the camera moves smoothly from the row last passed to another. If not, it holds. */
bool trace_walk_glides(const trace_walk *walk);

#endif
