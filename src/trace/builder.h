/* What the readers of traces need of the builder, beyond the public functions. */
#ifndef TRACE_BUILDER_H
#define TRACE_BUILDER_H

#include "texsim/trace.h"

/* Either side of zero. Dates in Unix seconds fit, and a double still tells microseconds apart. */
#define LIMIT_TRACE_SECONDS 8e9

bool trace_set_path(texsim_trace *trace, const char *path, texsim_error *error);

/* Marks the trace's path as another tool's file, which saving must not replace. */
void trace_mark_converted(texsim_trace *trace);
bool trace_is_converted(const texsim_trace *trace);

#endif
