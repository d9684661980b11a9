/* Warnings about a trace that is valid but is probably not what its author meant. */
#ifndef TRACE_REVIEW_H
#define TRACE_REVIEW_H

#include "texsim/trace.h"

/* Metres a second. No camera in these games moves faster without a cut. */
#define TRACE_FASTEST_SPEED 200.0

/* At most one warning for each kind of doubt: jumps without a cut, angles that look like radians,
 * a load that never ends. */
void trace_review(const texsim_trace *trace, const texsim_monitor *monitor);

#endif
