/* What the trace layer's files and the games' camera readers share, beyond the public functions. */
#ifndef TRACE_TRACE_H
#define TRACE_TRACE_H

#include "table/table.h"
#include "texsim/scene.h"
#include "texsim/trace.h"

/* Building: builder.c. */

/* Either side of zero. Dates in Unix seconds fit, and a double still tells microseconds apart. */
#define LIMIT_TRACE_SECONDS 8e9

bool trace_set_path(texsim_trace *trace, const char *path, texsim_error *error);

/* Records a file that the trace was converted from, which saving must not replace. */
bool trace_add_source(texsim_trace *trace, const char *path, texsim_error *error);
/* NULL past the last. */
const char *trace_source(const texsim_trace *trace, size_t index);

/* The trace table: trace_table.c. */

/* Adds the table's rows to an empty trace, and gives no warning about the camera. */
bool trace_table_read(const table_source *source, texsim_trace *trace, texsim_error *error);

/* Adds the events that a cell lists to the trace's last row. */
bool trace_add_events(texsim_trace *trace, const char *cell, texsim_error *error);

/* Going through a trace row by row, with the camera that each row really gives: frames.c. */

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

/* Warnings about a trace that is valid but probably wrong: review.c. */

/* Metres a second. No camera in these games moves faster without a cut. */
#define TRACE_FASTEST_SPEED 200.0

/* At most one warning for each kind of doubt: jumps without a cut, angles that look like radians,
 * a load that never ends. */
void trace_review(const texsim_trace *trace, const texsim_monitor *monitor);

/* Warns if the camera never comes near an instance. */
void trace_check_nearness(const texsim_trace *trace, const texsim_scene *scene,
                          const texsim_monitor *monitor);

#endif
