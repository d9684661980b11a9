/* The stretch of time that a trace covers. */
#ifndef TRACE_SPAN_H
#define TRACE_SPAN_H

#include "texsim/trace.h"

/* Refuses a time that a user asked about, if it is before the first row or after the last. */
bool trace_check_time(const texsim_trace *trace, double time, texsim_error *error);

#endif
