/* Checking a time against a trace's first and last rows. */
#include "trace/span.h"

#include "base/error.h"
#include "base/number.h"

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
