/* Events as the `event` column spells them. */
#ifndef TRACE_EVENTS_H
#define TRACE_EVENTS_H

#include "base/bytes.h"
#include "texsim/trace.h"

/* Adds the events that a cell lists to the trace's last row. */
bool trace_add_events(texsim_trace *trace, const char *cell, texsim_error *error);

/* Whether the cell lists an event of this kind. */
bool trace_lists_event(const char *cell, texsim_event_kind kind);

/* Appends the events of a row as one CSV cell. */
void trace_write_events(buffer *out, const texsim_trace *trace, const texsim_trace_row *row);

#endif
